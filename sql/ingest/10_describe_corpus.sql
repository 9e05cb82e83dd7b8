-- The corpus's row. Thresholds are tuned on train, or on dev where there is only dev and test, and
-- reported on test, else dev. Without two such splits, the labelled pairs are cross-validated.
DELETE FROM corpora WHERE corpus = $corpus;

CREATE OR REPLACE TEMP TABLE split_roles AS
SELECT
    CASE
        WHEN 'train' IN splits AND len(splits) > 1 THEN 'train'
        WHEN 'dev' IN splits AND 'test' IN splits THEN 'dev'
    END AS tuning_split,
    CASE
        WHEN tuning_split IS NULL THEN NULL
        WHEN 'test' IN splits THEN 'test'
        WHEN 'dev' IN splits THEN 'dev'
        ELSE list_min(list_filter(splits, lambda named: named <> 'train'))
    END AS report_split
FROM (
    SELECT coalesce(list(DISTINCT split_name(split)), []) AS splits FROM pairs WHERE corpus = $corpus AND coalesce(label, grade) IS NOT NULL
);

-- Hashes of the texts, not ids, so that folds and digest are the same in every file and under every parser.
CREATE OR REPLACE TEMP TABLE corpus_texts AS
SELECT sentence_id, short_hash(text) AS text_hash, projected, has_dependencies
FROM sentences SEMI JOIN (FROM corpus_sentences WHERE corpus = $corpus) USING (sentence_id);

CREATE OR REPLACE TEMP TABLE corpus_pairs AS
SELECT
    pair_id, fold, one.text_hash AS hash1, two.text_hash AS hash2,
    short_hash(concat_ws(' ', hash1, hash2, label, grade, split)) AS pair_hash,
    coalesce(label, grade) IS NOT NULL AND (tuning_split IS NULL OR split IS NOT DISTINCT FROM tuning_split) AS tunes
FROM (SELECT *, (SELECT tuning_split FROM split_roles) AS tuning_split FROM pairs WHERE corpus = $corpus)
-- Every pair has its texts. LEFT stops the planner, which takes uncommitted tables for empty, from crossing the two.
LEFT JOIN corpus_texts AS one ON one.sentence_id = sentence1_id
LEFT JOIN corpus_texts AS two ON two.sentence_id = sentence2_id;

INSERT INTO corpora BY NAME
SELECT
    $corpus AS corpus, $task AS task, $parser_id AS parser_id, $language AS language, tuning_split, report_split,
    if($language = 'en', 63, if($has_stemmer, option_bit('stem'), 0)
        | if($language IN (SELECT language FROM stop_words), option_bit('stop'), 0)) AS options,
    (SELECT bool_and(has_dependencies) FROM corpus_texts) AS has_dependencies,
    (SELECT bool_or(projected) FROM corpus_texts) AS projected,
    md5(concat((SELECT sum(pair_hash) FROM corpus_pairs), (SELECT sum(text_hash) FROM corpus_texts)))[:8] AS digest
FROM split_roles;

SELECT NOT EXISTS (FROM corpus_pairs WHERE tunes <> (fold > 0)) AS dealt;
