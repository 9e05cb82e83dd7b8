-- The corpora, as people read them.

-- The value of `md5_number_lower`, which takes twice as long.
CREATE OR REPLACE MACRO short_hash(text) AS (md5_number(text) >> 64)::UBIGINT;

CREATE OR REPLACE VIEW pair_texts AS
SELECT pair_id, corpus, split, label, one.text AS text1, two.text AS text2
FROM pairs
JOIN sentences AS one ON one.sentence_id = sentence1_id
JOIN sentences AS two ON two.sentence_id = sentence2_id;

COMMENT ON VIEW pair_texts IS 'Each pair with its two texts.';
COMMENT ON COLUMN pair_texts.pair_id IS 'The pair, in `pairs`.';
COMMENT ON COLUMN pair_texts.corpus IS 'The corpus''s name.';
COMMENT ON COLUMN pair_texts.split IS 'Such as `train`, `dev` or `test`.';
COMMENT ON COLUMN pair_texts.label IS '1 for yes, 0 for no, NULL for none.';
COMMENT ON COLUMN pair_texts.text1 IS 'The first text.';
COMMENT ON COLUMN pair_texts.text2 IS 'The second text.';

-- Pairs and passages together. A passage's text is `sentence1_id`, and it has no `pair_id`.
CREATE OR REPLACE MACRO pairs_and_passages() AS TABLE
FROM pairs UNION ALL BY NAME SELECT * RENAME (sentence_id AS sentence1_id) FROM passages;

CREATE OR REPLACE VIEW corpus_sentences AS
SELECT corpus, split, sentence1_id AS sentence_id, pair_id, 1 AS side, NULL::VARCHAR AS document, source_id1 AS source_id, metadata FROM pairs
UNION ALL
SELECT corpus, split, sentence2_id, pair_id, 2, NULL, source_id2, metadata FROM pairs
UNION ALL
SELECT corpus, split, sentence_id, NULL, NULL, document, source_id, metadata FROM passages;

COMMENT ON VIEW corpus_sentences IS 'Each occurrence of a text in a corpus: as a side of a pair, or as a passage.';
COMMENT ON COLUMN corpus_sentences.corpus IS 'The corpus''s name.';
COMMENT ON COLUMN corpus_sentences.split IS 'Such as `train`, `dev` or `test`.';
COMMENT ON COLUMN corpus_sentences.sentence_id IS 'The text, in `sentences`.';
COMMENT ON COLUMN corpus_sentences.pair_id IS 'The pair that holds it, if any.';
COMMENT ON COLUMN corpus_sentences.side IS '1 or 2, in a pair.';
COMMENT ON COLUMN corpus_sentences.document IS 'The document that holds it, if any.';
COMMENT ON COLUMN corpus_sentences.source_id IS 'The source''s own id for it.';
COMMENT ON COLUMN corpus_sentences.metadata IS 'The source''s other columns.';
