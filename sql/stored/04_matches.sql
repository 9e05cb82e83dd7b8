-- Matching, for all 64 combinations of options at once. Two words get the mask of the combinations
-- under which they match; two grams get the AND of their positions' masks.
-- Here `among` names a relation with pair_id, corpus, sentence1_id and sentence2_id.

CREATE OR REPLACE MACRO sentences_of(among) AS TABLE
SELECT DISTINCT unnest([sentence1_id, sentence2_id]) AS sentence_id FROM query_table(among);

-- Materialize this before joining it. Otherwise the planner may hash every word in the file for a few pairs.
CREATE OR REPLACE MACRO pair_nodes(kind, element, tree, among) AS TABLE
FROM word_nodes(kind, element, tree) SEMI JOIN sentences_of(among) USING (sentence_id);

-- Every two words, one from each side, that some option relates. Ingest stores this as `alignments`.
CREATE OR REPLACE MACRO align_words(among) AS TABLE
WITH
    paired_words AS MATERIALIZED (
        SELECT sentence_id, position, word, lemma, stem, stop, negated FROM words SEMI JOIN sentences_of(among) USING (sentence_id)
    ),
    sides AS (
        SELECT pair_id, language = 'en' AS english, unnest([1, 2]) AS side, unnest([sentence1_id, sentence2_id]) AS sentence_id
        FROM query_table(among) JOIN corpora USING (corpus)
    ),
    -- Each distinct word of a side meets each of the other's once, however often a long text repeats it.
    side_words AS MATERIALIZED (
        SELECT
            pair_id, side, english, sentence_id, word, lemma, stem, stop,
            if(english, coalesce(synonym, word), word) AS synonym,
            if(english, coalesce(synonym_stem, stem), stem) AS synonym_stem
        FROM sides
        JOIN (SELECT DISTINCT sentence_id, word, lemma, stem, stop FROM paired_words) USING (sentence_id)
        LEFT JOIN synonyms USING (word)
    ),
    word_pairs AS (
        SELECT
            one.pair_id,
            one.sentence_id AS text1, one.word AS word1, one.lemma AS lemma1,
            two.sentence_id AS text2, two.word AS word2, two.lemma AS lemma2,
            one.word = two.word AS equal,
            one.lemma = two.lemma AS same_lemma,
            one.stem = two.stem AS same_stem,
            one.word IN (two.word, two.synonym) OR one.synonym IN (two.word, two.synonym) AS synonym,
            one.stem IN (two.stem, two.synonym_stem) OR one.synonym_stem IN (two.stem, two.synonym_stem) AS stem_synonym,
            one.english AND hypernyms.word IS NOT NULL AS hypernym,
            if(one.english, lin_similarity.similarity, NULL) AS lin,
            one.stop OR two.stop AS stop
        FROM (FROM side_words WHERE side = 1) AS one
        JOIN (FROM side_words WHERE side = 2) AS two USING (pair_id)
        LEFT JOIN hypernyms ON hypernyms.word = two.word AND hypernyms.hypernym = one.lemma
        LEFT JOIN lin_similarity ON lin_similarity.word1 = one.word AND lin_similarity.word2 = two.word
    )
SELECT
    pair_id, one.position AS position1, two.position AS position2, equal, same_lemma, same_stem, synonym, stem_synonym,
    hypernym, lin, one.negated <> two.negated AS negation_differs, related.stop
FROM (FROM word_pairs WHERE same_lemma OR synonym OR stem_synonym OR hypernym OR lin IS NOT NULL) AS related
-- Each has its places. LEFT keeps the planner to this order.
LEFT JOIN paired_words AS one ON one.sentence_id = text1 AND one.word = word1 AND one.lemma = lemma1
LEFT JOIN paired_words AS two ON two.sentence_id = text2 AND two.word = word2 AND two.lemma = lemma2;

CREATE OR REPLACE MACRO mask_if(condition, mask) AS if(condition, mask, 0::UBIGINT);

-- The combinations that the two restricting options leave.
CREATE OR REPLACE MACRO unrestricted(negation_differs, stop) AS
    ~(mask_if(negation_differs, combinations_with('negation')) | mask_if(stop, combinations_with('stop')));

CREATE OR REPLACE MACRO alignment_mask(link, element, lin) AS (
    mask_if(if(element = 'lemma', link.same_lemma, link.equal), every_combination())
    | mask_if(link.same_stem, combinations_with('stem'))
    | mask_if(link.synonym, combinations_with('synonyms'))
    | mask_if(link.stem_synonym, combinations_with('stem') & combinations_with('synonyms'))
    | mask_if(link.lin >= lin, combinations_with('lin'))
    | mask_if(link.hypernym, combinations_with('hypernyms'))
) & unrestricted(link.negation_differs, link.stop);

-- The nodes that match, with their masks. Tags and relations match only when equal.
CREATE OR REPLACE MACRO node_matches(element, tree, lin, among, aligned) AS TABLE
WITH
    related_words AS (
        SELECT pair_id, sentence1_id, sentence2_id, position1, position2, alignment_mask(link, element, lin) AS mask
        FROM query_table(aligned) AS link JOIN query_table(among) USING (pair_id)
    ),
    labelled_nodes AS MATERIALIZED (SELECT sentence_id, position, node, negated, stop FROM pair_nodes('dep', element, tree, among)),
    equal_labels AS (
        SELECT
            pair_id, sentence1_id, sentence2_id, one.position AS position1, two.position AS position2,
            unrestricted(one.negated <> two.negated, one.stop OR two.stop) AS mask
        FROM query_table(among)
        JOIN labelled_nodes AS one ON one.sentence_id = sentence1_id
        JOIN labelled_nodes AS two ON two.sentence_id = sentence2_id AND two.node = one.node
    )
FROM query_table(if(element IN ('word', 'lemma'), 'related_words', 'equal_labels'))
WHERE mask > 0;

-- The same, with where each side's gram goes next.
CREATE OR REPLACE MACRO node_steps(kind, element, tree, lin, among, aligned) AS TABLE
WITH stepped_nodes AS MATERIALIZED (
    SELECT sentence_id, position, above, if(kind = 'const', phrases, NULL) AS phrases FROM pair_nodes(kind, element, tree, among)
)
SELECT
    pair_id, position1, position2, mask,
    one.above AS above1, two.above AS above2, one.phrases AS phrases1, two.phrases AS phrases2
FROM node_matches(element, tree, lin, among, aligned)
JOIN stepped_nodes AS one ON one.sentence_id = sentence1_id AND one.position = position1
JOIN stepped_nodes AS two ON two.sentence_id = sentence2_id AND two.position = position2;

-- Every two path grams, up to a size, that match under some combination. top1 and top2 are their first words.
CREATE OR REPLACE MACRO walk_matches(kind, longest, element, tree, lin, among, aligned) AS TABLE
WITH RECURSIVE
    last_steps AS (FROM node_steps(kind, last_element(element), tree, lin, among, aligned)),
    other_steps AS (FROM node_steps(kind, upper_element(element), tree, lin, among, aligned)),
    upper_steps AS MATERIALIZED (
        SELECT pair_id, position1, position2, mask, above1, above2
        FROM query_table(if(upper_element(element) = last_element(element), 'last_steps', 'other_steps'))
        UNION ALL
        SELECT pair_id, 0, 0, every_combination(), NULL, NULL FROM query_table(among)
    ),
    word_walk AS (
        SELECT pair_id, 1 AS n, position1, position2, mask, position1 AS top1, position2 AS top2, above1, above2
        FROM last_steps
        UNION ALL
        SELECT
            walk.pair_id, walk.n + 1, walk.position1, walk.position2, walk.mask & step.mask,
            step.position1, step.position2, step.above1, step.above2
        FROM word_walk AS walk
        JOIN upper_steps AS step
            ON step.pair_id = walk.pair_id AND step.position1 = walk.above1 AND step.position2 = walk.above2
        WHERE walk.n < longest AND walk.mask & step.mask > 0
    ),
    -- Two words' phrase grams match up to the size at which their labels first differ.
    phrase_walk AS (
        SELECT pair_id, n::INTEGER AS n, position1, position2, mask, if(n = 1, position1, NULL) AS top1, if(n = 1, position2, NULL) AS top2
        FROM (
            SELECT pair_id, position1, position2, mask, unnest(generate_series(1, list_position(
                list_transform(range(1, longest + 1), lambda level: level < longest AND coalesce(phrases1[level] = phrases2[level], false)), false
            ))) AS n
            FROM last_steps
        )
    )
SELECT pair_id, n, position1 AS gram1, position2 AS gram2, mask, top1, top2
FROM query_table(if(kind = 'const', 'phrase_walk', 'word_walk'));

-- Every two shaped grams that match under some combination.
CREATE OR REPLACE MACRO shaped_matches(kind, n, element, tree, lin, among, aligned) AS TABLE
WITH
    shaped_sentences AS (FROM sentences_of(among)),
    shaped AS MATERIALIZED (FROM shaped_grams(kind, n, element, tree, 'shaped_sentences')),
    links AS MATERIALIZED (FROM node_matches(last_element(element), tree, lin, among, aligned)),
    -- Starting from a matching first word keeps this from trying every gram against every other.
    -- Materialized, or DuckDB may join the two sides on their shape alone.
    started AS MATERIALIZED (
        SELECT pair_id, sentence2_id, position2 AS start2, gram_id, shape, slots
        FROM links JOIN shaped ON sentence_id = sentence1_id AND slots[1] = position1
    ),
    slotless AS MATERIALIZED (
        SELECT pair_id, sentence2_id, gram_id, shape
        FROM query_table(among) JOIN shaped ON sentence_id = sentence1_id AND len(slots) = 0
    ),
    slot_pairs AS (
        SELECT
            pair_id, one.gram_id AS gram1, two.gram_id AS gram2, len(one.slots) AS slot_count,
            unnest(one.slots) AS position1, unnest(two.slots) AS position2
        FROM started AS one
        JOIN shaped AS two ON two.sentence_id = sentence2_id AND two.slots[1] = start2 AND two.shape = one.shape
    )
SELECT pair_id, n AS n, gram1, gram2, bit_and(mask) AS mask
FROM slot_pairs JOIN links USING (pair_id, position1, position2)
GROUP BY pair_id, gram1, gram2, slot_count
HAVING count(*) = slot_count
UNION ALL
SELECT pair_id, n, one.gram_id, two.gram_id, every_combination()
FROM slotless AS one
JOIN shaped AS two ON two.sentence_id = sentence2_id AND two.shape = one.shape;

-- The matching grams of any kind and one size. gram1 and gram2 are `gram_id`s of `grams`.
CREATE OR REPLACE MACRO gram_matches(kind, n, element, tree, lin, among, aligned := 'alignments') AS TABLE
WITH
    walked_matches AS (
        FROM walk_matches(lower(kind), n, element, lower(tree), lin, among, aligned) AS walked
        WHERE walked.n = n
    ),
    built_matches AS (FROM shaped_matches(kind, n, element, lower(tree), lin, among, aligned))
SELECT pair_id, found.n, gram1, gram2, mask
FROM query_table(if(is_shaped(kind, n), 'built_matches', 'walked_matches')) AS found;
