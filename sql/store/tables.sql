-- The tables of a new file. Written by scripts/write_reference.py from the migrations.

CREATE TABLE alembic_version(version_num VARCHAR, PRIMARY KEY(version_num));
COMMENT ON TABLE alembic_version IS 'One row, with the file''s format.';
COMMENT ON COLUMN alembic_version.version_num IS 'The last migration that was applied.';

CREATE TABLE alignments(pair_id INTEGER NOT NULL, position1 INTEGER NOT NULL, position2 INTEGER NOT NULL, equal BOOLEAN NOT NULL, same_lemma BOOLEAN NOT NULL, same_stem BOOLEAN NOT NULL, synonym BOOLEAN NOT NULL, stem_synonym BOOLEAN NOT NULL, hypernym BOOLEAN NOT NULL, lin DOUBLE, negation_differs BOOLEAN NOT NULL, stop BOOLEAN NOT NULL);
COMMENT ON TABLE alignments IS 'Each two words of a pair, one from each side, that some option relates.';
COMMENT ON COLUMN alignments.pair_id IS 'The pair, in `pairs`.';
COMMENT ON COLUMN alignments.position1 IS 'The word of the first text.';
COMMENT ON COLUMN alignments.position2 IS 'The word of the second text.';
COMMENT ON COLUMN alignments.equal IS 'They are the same word.';
COMMENT ON COLUMN alignments.same_lemma IS 'They have the same lemma.';
COMMENT ON COLUMN alignments.same_stem IS 'They have the same stem.';
COMMENT ON COLUMN alignments.synonym IS 'Each taken with its synonym, they share a member.';
COMMENT ON COLUMN alignments.stem_synonym IS 'The same, comparing stems.';
COMMENT ON COLUMN alignments.hypernym IS 'The first one''s lemma names a hypernym of the second.';
COMMENT ON COLUMN alignments.lin IS 'Their Lin similarity, where it is 0.5 or more.';
COMMENT ON COLUMN alignments.negation_differs IS 'Just one of them is negated.';
COMMENT ON COLUMN alignments.stop IS 'At least one is a stop word.';

CREATE TABLE constituents(sentence_id INTEGER NOT NULL, constituent INTEGER NOT NULL, parent INTEGER NOT NULL, "label" VARCHAR NOT NULL, "first" INTEGER NOT NULL, "last" INTEGER NOT NULL);
COMMENT ON TABLE constituents IS 'The phrases of each text, between ROOT and the tags.';
COMMENT ON COLUMN constituents.sentence_id IS 'The text, in `sentences`.';
COMMENT ON COLUMN constituents.constituent IS 'Its number in the text, from 1, in preorder.';
COMMENT ON COLUMN constituents.parent IS 'The constituent above; 0 for ROOT.';
COMMENT ON COLUMN constituents.label IS 'Such as `NP`, with any function tag (`NP-SBJ`).';
COMMENT ON COLUMN constituents.first IS 'The position of its first token.';
COMMENT ON COLUMN constituents.last IS 'The position of its last token.';

CREATE TABLE corpora(corpus VARCHAR NOT NULL, task VARCHAR NOT NULL, parser_id INTEGER NOT NULL, "language" VARCHAR NOT NULL, "options" INTEGER NOT NULL, has_dependencies BOOLEAN NOT NULL, projected BOOLEAN NOT NULL, tuning_split VARCHAR, report_split VARCHAR, digest VARCHAR NOT NULL);
COMMENT ON TABLE corpora IS 'Each corpus. One appears here only when it is whole.';
COMMENT ON COLUMN corpora.corpus IS 'The corpus''s name.';
COMMENT ON COLUMN corpora.task IS '`paraphrase` or `entailment`: it sets the default measure.';
COMMENT ON COLUMN corpora.parser_id IS 'Its one parser, in `parsers`.';
COMMENT ON COLUMN corpora.language IS 'A language code such as `en`.';
COMMENT ON COLUMN corpora.options IS 'The options that its language has, as the bits of `option_bit`.';
COMMENT ON COLUMN corpora.has_dependencies IS 'Whether every text has a dependency tree.';
COMMENT ON COLUMN corpora.projected IS 'Whether any text''s phrases were projected.';
COMMENT ON COLUMN corpora.tuning_split IS 'The split that tunes; NULL where all splits cross-validate.';
COMMENT ON COLUMN corpora.report_split IS 'The split that `eval` scores; NULL for cross-validation.';
COMMENT ON COLUMN corpora.digest IS 'A short digest of the texts, labels and splits, for signatures.';

CREATE TABLE files(file_id INTEGER NOT NULL, corpus VARCHAR NOT NULL, "name" VARCHAR NOT NULL, path VARCHAR, digest VARCHAR NOT NULL);
COMMENT ON TABLE files IS 'Each file or table that a corpus was read from.';
COMMENT ON COLUMN files.file_id IS 'Unique in the database.';
COMMENT ON COLUMN files.corpus IS 'The corpus''s name.';
COMMENT ON COLUMN files.name IS 'Its name in messages.';
COMMENT ON COLUMN files.path IS 'Where it was last read; NULL for standard input or a data frame.';
COMMENT ON COLUMN files.digest IS 'A digest of its content.';

CREATE TABLE gram_paths(sentence_id INTEGER NOT NULL, "position" INTEGER NOT NULL, kind VARCHAR NOT NULL, node1 VARCHAR NOT NULL, node2 VARCHAR, node3 VARCHAR, node4 VARCHAR, longest SMALLINT NOT NULL, stop_free SMALLINT NOT NULL);
COMMENT ON TABLE gram_paths IS 'The sn-grams of sizes 1 to 4 that end at each word, in one row. `sngrams` spells them out.';
COMMENT ON COLUMN gram_paths.sentence_id IS 'The text, in `sentences`.';
COMMENT ON COLUMN gram_paths.position IS 'The token''s place in the text, from 1.';
COMMENT ON COLUMN gram_paths.kind IS '`dep`, `const` or `seq`.';
COMMENT ON COLUMN gram_paths.node1 IS 'The word: the last node of each of its grams.';
COMMENT ON COLUMN gram_paths.node2 IS 'The node above or before `node1`.';
COMMENT ON COLUMN gram_paths.node3 IS 'The node above or before `node2`.';
COMMENT ON COLUMN gram_paths.node4 IS 'The node above or before `node3`.';
COMMENT ON COLUMN gram_paths.longest IS 'The size of the longest of these grams.';
COMMENT ON COLUMN gram_paths.stop_free IS 'The size of the longest that holds no stop word.';

CREATE TABLE hypernyms(word VARCHAR NOT NULL, hypernym VARCHAR NOT NULL);
COMMENT ON TABLE hypernyms IS 'The names of the direct hypernyms of each English word''s first sense.';
COMMENT ON COLUMN hypernyms.word IS 'A word of the vocabulary.';
COMMENT ON COLUMN hypernyms.hypernym IS 'A one-word lemma of a direct hypernym.';

CREATE TABLE lin_similarity(word1 VARCHAR NOT NULL, word2 VARCHAR NOT NULL, similarity DOUBLE NOT NULL);
COMMENT ON TABLE lin_similarity IS 'Lin similarities of 0.5 or more between English words that meet in a pair, in both orders. A missing row does not mean dissimilar: the two may never have met.';
COMMENT ON COLUMN lin_similarity.word1 IS 'One word.';
COMMENT ON COLUMN lin_similarity.word2 IS 'Another word.';
COMMENT ON COLUMN lin_similarity.similarity IS 'The highest over their noun-noun and verb-verb senses.';

CREATE TABLE model_grams("system" VARCHAR NOT NULL, fold SMALLINT NOT NULL, feature VARCHAR NOT NULL, gram VARCHAR NOT NULL, weight DOUBLE NOT NULL);
COMMENT ON TABLE model_grams IS 'What each gram adds to the logit, where a feature finds it in a pair.';
COMMENT ON COLUMN model_grams.system IS 'The system, in `systems`.';
COMMENT ON COLUMN model_grams.fold IS '0 for the model itself; else the fold that it left out.';
COMMENT ON COLUMN model_grams.feature IS 'The feature, in `features`.';
COMMENT ON COLUMN model_grams.gram IS 'Words, tags or relations, as the feature spells them.';
COMMENT ON COLUMN model_grams.weight IS 'What it adds.';

CREATE TABLE model_lexicon("system" VARCHAR NOT NULL, fold SMALLINT NOT NULL, relation VARCHAR NOT NULL, word1 VARCHAR NOT NULL, word2 VARCHAR, "value" DOUBLE);
COMMENT ON TABLE model_lexicon IS 'What a model knows of words, frozen at training: rarities, and relations from WordNet.';
COMMENT ON COLUMN model_lexicon.system IS 'The system, in `systems`.';
COMMENT ON COLUMN model_lexicon.fold IS '0 for the model itself; else the fold that it left out.';
COMMENT ON COLUMN model_lexicon.relation IS 'Such as `rarity`, `antonym` or `derivation`.';
COMMENT ON COLUMN model_lexicon.word1 IS 'A stem for a rarity, and otherwise a lemma.';
COMMENT ON COLUMN model_lexicon.word2 IS 'The other lemma of a relation.';
COMMENT ON COLUMN model_lexicon.value IS 'A rarity: near 0 for a word in every text, and 1 for one in none.';

CREATE TABLE model_pairs("system" VARCHAR NOT NULL, digest UUID NOT NULL, fold SMALLINT NOT NULL);
COMMENT ON TABLE model_pairs IS 'The pairs that trained a model. Each is scored, in any corpus, by the model that left it out.';
COMMENT ON COLUMN model_pairs.system IS 'The system, in `systems`.';
COMMENT ON COLUMN model_pairs.digest IS 'MD5 of its two texts.';
COMMENT ON COLUMN model_pairs.fold IS 'Its fold, 1 to 5.';

CREATE TABLE model_terms("system" VARCHAR NOT NULL, fold SMALLINT NOT NULL, feature VARCHAR NOT NULL, low DOUBLE NOT NULL, high DOUBLE NOT NULL, centre DOUBLE NOT NULL, slope DOUBLE NOT NULL);
COMMENT ON TABLE model_terms IS 'The pieces of each feature''s curve. A piece adds slope × (value − centre) to the logit, with the value held between `low` and `high`. The intercept is a feature whose value is 1.';
COMMENT ON COLUMN model_terms.system IS 'The system, in `systems`.';
COMMENT ON COLUMN model_terms.fold IS '0 for the model itself; else the fold that it left out.';
COMMENT ON COLUMN model_terms.feature IS 'The feature, in `features`.';
COMMENT ON COLUMN model_terms.low IS 'Where the piece begins.';
COMMENT ON COLUMN model_terms.high IS 'Where it ends.';
COMMENT ON COLUMN model_terms.centre IS 'The held value''s mean in training, at which it adds nothing.';
COMMENT ON COLUMN model_terms.slope IS 'What a unit of the value adds.';

CREATE TABLE pair_counts(pair_id INTEGER NOT NULL, kind VARCHAR NOT NULL, n SMALLINT NOT NULL, tech VARCHAR NOT NULL, size1 INTEGER NOT NULL, size2 INTEGER NOT NULL, matched1 INTEGER NOT NULL, matched2 INTEGER NOT NULL, share_a_word BOOLEAN NOT NULL);
COMMENT ON TABLE pair_counts IS 'The four counts of every pair under each of the papers'' configurations.';
COMMENT ON COLUMN pair_counts.pair_id IS 'The pair, in `pairs`.';
COMMENT ON COLUMN pair_counts.kind IS '`dep`, `const` or `seq`.';
COMMENT ON COLUMN pair_counts.n IS 'The size of the grams, 1 to 4.';
COMMENT ON COLUMN pair_counts.tech IS 'The technique''s key, `A` to `U`.';
COMMENT ON COLUMN pair_counts.size1 IS 'The grams of the first text, repeats included.';
COMMENT ON COLUMN pair_counts.size2 IS 'The grams of the second text.';
COMMENT ON COLUMN pair_counts.matched1 IS 'The first text''s grams that match one of the second''s.';
COMMENT ON COLUMN pair_counts.matched2 IS 'The second text''s grams that match one of the first''s.';
COMMENT ON COLUMN pair_counts.share_a_word IS 'Whether any two words match under the technique.';

CREATE TABLE pairs(pair_id INTEGER NOT NULL, corpus VARCHAR NOT NULL, split VARCHAR, "label" SMALLINT, sentence1_id INTEGER NOT NULL, sentence2_id INTEGER NOT NULL, source_id VARCHAR, source_id1 VARCHAR, source_id2 VARCHAR, source_label VARCHAR, grade DOUBLE, identical BOOLEAN NOT NULL, fold SMALLINT NOT NULL, metadata JSON, file_id INTEGER NOT NULL, line INTEGER NOT NULL, ordinal INTEGER NOT NULL);
COMMENT ON TABLE pairs IS 'Each pair of texts. For entailment the first is the text and the second the hypothesis.';
COMMENT ON COLUMN pairs.pair_id IS 'Unique in the file, and kept when the corpus is ingested again.';
COMMENT ON COLUMN pairs.corpus IS 'The corpus''s name.';
COMMENT ON COLUMN pairs.split IS 'Such as `train`, `dev` or `test`.';
COMMENT ON COLUMN pairs.label IS '1 for yes, 0 for no, NULL for none.';
COMMENT ON COLUMN pairs.sentence1_id IS 'The first text, in `sentences`.';
COMMENT ON COLUMN pairs.sentence2_id IS 'The second text, in `sentences`.';
COMMENT ON COLUMN pairs.source_id IS 'The source''s own id for the pair.';
COMMENT ON COLUMN pairs.source_id1 IS 'The source''s own id for the first text.';
COMMENT ON COLUMN pairs.source_id2 IS 'The source''s own id for the second text.';
COMMENT ON COLUMN pairs.source_label IS 'The label in the source''s words, such as `neutral`.';
COMMENT ON COLUMN pairs.grade IS 'A graded label.';
COMMENT ON COLUMN pairs.identical IS 'Whether the two texts are the same.';
COMMENT ON COLUMN pairs.fold IS '1 to 5 for the pairs that tune thresholds; 0 for the rest.';
COMMENT ON COLUMN pairs.metadata IS 'The source''s other columns: `metadata->>''task''`.';
COMMENT ON COLUMN pairs.file_id IS 'The source, in `files`.';
COMMENT ON COLUMN pairs.line IS 'Its line or row in the source.';
COMMENT ON COLUMN pairs.ordinal IS 'Its order in the source, from 1.';

CREATE TABLE parsers(parser_id INTEGER NOT NULL, "parser" VARCHAR NOT NULL, model VARCHAR NOT NULL, "version" VARCHAR NOT NULL, "language" VARCHAR NOT NULL, folder VARCHAR);
COMMENT ON TABLE parsers IS 'Each parser, model version and language that has parsed a text.';
COMMENT ON COLUMN parsers.parser_id IS 'Unique in the file.';
COMMENT ON COLUMN parsers.parser IS '`spacy`, `stanza`, or `given` for parses that were supplied.';
COMMENT ON COLUMN parsers.model IS 'The model''s name; empty for supplied parses.';
COMMENT ON COLUMN parsers.version IS 'The model''s version; empty for supplied parses.';
COMMENT ON COLUMN parsers.language IS 'A language code such as `en`.';
COMMENT ON COLUMN parsers.folder IS 'The model''s folder, where it was named by one.';

CREATE TABLE passages(corpus VARCHAR NOT NULL, split VARCHAR, sentence_id INTEGER NOT NULL, "document" VARCHAR, source_id VARCHAR, metadata JSON, file_id INTEGER NOT NULL, line INTEGER NOT NULL, ordinal INTEGER NOT NULL);
COMMENT ON TABLE passages IS 'Each sentence of an unpaired corpus, in its document.';
COMMENT ON COLUMN passages.corpus IS 'The corpus''s name.';
COMMENT ON COLUMN passages.split IS 'Such as `train`, `dev` or `test`.';
COMMENT ON COLUMN passages.sentence_id IS 'The text, in `sentences`.';
COMMENT ON COLUMN passages.document IS 'The document that holds it.';
COMMENT ON COLUMN passages.source_id IS 'The source''s own id for it.';
COMMENT ON COLUMN passages.metadata IS 'The source''s other columns: `metadata->>''task''`.';
COMMENT ON COLUMN passages.file_id IS 'The source, in `files`.';
COMMENT ON COLUMN passages.line IS 'Its line or row in the source.';
COMMENT ON COLUMN passages.ordinal IS 'Its order in the source, from 1.';

CREATE TABLE reading_options(corpus VARCHAR NOT NULL, number INTEGER NOT NULL, inputs JSON NOT NULL, "options" JSON NOT NULL);
COMMENT ON TABLE reading_options IS 'The options that a corpus''s paths were last read with, which later ingests reuse.';
COMMENT ON COLUMN reading_options.corpus IS 'The corpus''s name.';
COMMENT ON COLUMN reading_options.number IS 'Higher for later ingests.';
COMMENT ON COLUMN reading_options.inputs IS 'The paths that were named.';
COMMENT ON COLUMN reading_options.options IS 'The reading options that were used.';

CREATE TABLE rejected_rows(corpus VARCHAR NOT NULL, file_id INTEGER NOT NULL, file VARCHAR NOT NULL, line INTEGER NOT NULL, reason VARCHAR NOT NULL, "content" VARCHAR NOT NULL);
COMMENT ON TABLE rejected_rows IS 'Each row that could not be read.';
COMMENT ON COLUMN rejected_rows.corpus IS 'The corpus''s name.';
COMMENT ON COLUMN rejected_rows.file_id IS 'The source, in `files`.';
COMMENT ON COLUMN rejected_rows.file IS 'The source''s name.';
COMMENT ON COLUMN rejected_rows.line IS 'Its line or row in the source.';
COMMENT ON COLUMN rejected_rows.reason IS 'Why it could not be read.';
COMMENT ON COLUMN rejected_rows.content IS 'What it held.';

CREATE TABLE sentences(sentence_id INTEGER NOT NULL, "text" VARCHAR NOT NULL, parser_id INTEGER NOT NULL, digest UUID NOT NULL, projected BOOLEAN NOT NULL, has_dependencies BOOLEAN NOT NULL, extra_lines JSON);
COMMENT ON TABLE sentences IS 'Each distinct text under one parser. It may hold several trees.';
COMMENT ON COLUMN sentences.sentence_id IS 'Unique in the file.';
COMMENT ON COLUMN sentences.text IS 'The text as it was read.';
COMMENT ON COLUMN sentences.parser_id IS 'The parser, in `parsers`.';
COMMENT ON COLUMN sentences.digest IS 'MD5 of the text, or of the whole parse where it was supplied.';
COMMENT ON COLUMN sentences.projected IS 'Whether the phrases were projected from the dependencies.';
COMMENT ON COLUMN sentences.has_dependencies IS 'False where only a bracketed tree was supplied.';
COMMENT ON COLUMN sentences.extra_lines IS 'CoNLL-U lines for multiword tokens and empty nodes.';

CREATE TABLE sngdb_file("version" VARCHAR NOT NULL, definitions VARCHAR NOT NULL, stamp VARCHAR NOT NULL);
COMMENT ON TABLE sngdb_file IS 'One row, on the views and macros that the file holds.';
COMMENT ON COLUMN sngdb_file.version IS 'The version of sngdb that last wrote them.';
COMMENT ON COLUMN sngdb_file.definitions IS 'A digest of their SQL.';
COMMENT ON COLUMN sngdb_file.stamp IS 'Ties the macros to this file, so that they read no other.';

CREATE TABLE synonyms(word VARCHAR NOT NULL, synonym VARCHAR NOT NULL, synonym_stem VARCHAR NOT NULL);
COMMENT ON TABLE synonyms IS 'The one WordNet synonym by which the papers expand an English word.';
COMMENT ON COLUMN synonyms.word IS 'A word of the vocabulary.';
COMMENT ON COLUMN synonyms.synonym IS 'The first other one-word lemma, going through its senses.';
COMMENT ON COLUMN synonyms.synonym_stem IS 'The synonym''s stem.';

CREATE TABLE system_scores("system" VARCHAR NOT NULL, pair_id INTEGER NOT NULL, score DOUBLE NOT NULL);
COMMENT ON TABLE system_scores IS 'Imported scores, and a trained system''s for its own corpus: out of fold if it saw them.';
COMMENT ON COLUMN system_scores.system IS 'The system, in `systems`.';
COMMENT ON COLUMN system_scores.pair_id IS 'The pair, in `pairs`.';
COMMENT ON COLUMN system_scores.score IS 'The system''s score for the pair.';

CREATE TABLE systems("system" VARCHAR NOT NULL, origin VARCHAR NOT NULL, corpus VARCHAR NOT NULL, settings JSON NOT NULL);
COMMENT ON TABLE systems IS 'Each imported or trained system. The papers'' configurations need no row.';
COMMENT ON COLUMN systems.system IS 'Its name.';
COMMENT ON COLUMN systems.origin IS '`imported` or `trained`.';
COMMENT ON COLUMN systems.corpus IS 'The corpus that it was imported for or trained on.';
COMMENT ON COLUMN systems.settings IS 'How it decides, and how it was made.';

CREATE TABLE tokens(sentence_id INTEGER NOT NULL, "position" INTEGER NOT NULL, form VARCHAR NOT NULL, lemma VARCHAR, upos VARCHAR, xpos VARCHAR, feats VARCHAR, head INTEGER, relation VARCHAR, deps VARCHAR, misc VARCHAR, tree INTEGER NOT NULL, phrase INTEGER, tag VARCHAR);
COMMENT ON TABLE tokens IS 'Every token, punctuation included, as the parser gave it.';
COMMENT ON COLUMN tokens.sentence_id IS 'The text, in `sentences`.';
COMMENT ON COLUMN tokens.position IS 'The token''s place in the text, from 1.';
COMMENT ON COLUMN tokens.form IS 'The token as written.';
COMMENT ON COLUMN tokens.lemma IS 'Its lemma.';
COMMENT ON COLUMN tokens.upos IS 'Its universal part of speech.';
COMMENT ON COLUMN tokens.xpos IS 'Its language-specific tag: the Penn tag in English.';
COMMENT ON COLUMN tokens.feats IS 'Morphological features, as in CoNLL-U.';
COMMENT ON COLUMN tokens.head IS 'The position of its head; 0 for ROOT.';
COMMENT ON COLUMN tokens.relation IS 'Its relation to the head.';
COMMENT ON COLUMN tokens.deps IS 'Enhanced dependencies, as in CoNLL-U.';
COMMENT ON COLUMN tokens.misc IS 'Other annotation, as in CoNLL-U, such as `SpaceAfter=No`.';
COMMENT ON COLUMN tokens.tree IS 'Which of the text''s trees holds it, from 1.';
COMMENT ON COLUMN tokens.phrase IS 'The constituent just above its tag; 0 for ROOT.';
COMMENT ON COLUMN tokens.tag IS 'Its tag in the phrase-structure tree.';

CREATE TABLE vocabulary("language" VARCHAR NOT NULL, word VARCHAR NOT NULL, stem VARCHAR NOT NULL, stop BOOLEAN NOT NULL);
COMMENT ON TABLE vocabulary IS 'Each distinct word of each language.';
COMMENT ON COLUMN vocabulary.language IS 'A language code such as `en`.';
COMMENT ON COLUMN vocabulary.word IS 'In lower case.';
COMMENT ON COLUMN vocabulary.stem IS 'Porter''s original stem in English, Snowball''s elsewhere.';
COMMENT ON COLUMN vocabulary.stop IS 'Whether it is a stop word.';

CREATE TABLE words(sentence_id INTEGER NOT NULL, "position" INTEGER NOT NULL, word VARCHAR NOT NULL, lemma VARCHAR NOT NULL, stem VARCHAR NOT NULL, upos VARCHAR, tag VARCHAR NOT NULL, stop BOOLEAN NOT NULL, negated BOOLEAN NOT NULL, previous INTEGER, head INTEGER, relation VARCHAR, collapsed_head INTEGER, collapsed_relation VARCHAR, phrases VARCHAR[] NOT NULL);
COMMENT ON TABLE words IS 'The tokens that enter grams: those with a letter, a digit, `$` or `%`.';
COMMENT ON COLUMN words.sentence_id IS 'The text, in `sentences`.';
COMMENT ON COLUMN words.position IS 'The token''s place in the text, from 1.';
COMMENT ON COLUMN words.word IS 'The form in lower case.';
COMMENT ON COLUMN words.lemma IS 'The lemma in lower case, or the word where there is none.';
COMMENT ON COLUMN words.stem IS 'The word''s stem.';
COMMENT ON COLUMN words.upos IS 'Its universal part of speech.';
COMMENT ON COLUMN words.tag IS 'Its tag in the phrase-structure tree: the Penn tag in English.';
COMMENT ON COLUMN words.stop IS 'Whether it is a stop word.';
COMMENT ON COLUMN words.negated IS 'Whether it follows `not` or `n''t` with no `, . : ;` between.';
COMMENT ON COLUMN words.previous IS 'The position of the word before it.';
COMMENT ON COLUMN words.head IS 'The position of the nearest word above it; 0 for ROOT.';
COMMENT ON COLUMN words.relation IS 'Its relation to its head.';
COMMENT ON COLUMN words.collapsed_head IS 'Its head in the collapsed tree; NULL if it is dropped.';
COMMENT ON COLUMN words.collapsed_relation IS 'Its relation there, such as `prep_on`.';
COMMENT ON COLUMN words.phrases IS 'Its tag and the phrases above, upward: six at most.';

INSERT INTO alembic_version VALUES ('0003');
