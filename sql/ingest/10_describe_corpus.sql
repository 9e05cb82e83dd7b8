-- The corpus's row. Thresholds are tuned on train, or on dev where there is only dev and test, and
-- reported on test, else dev. Without two such splits, the labelled pairs are cross-validated.
DELETE FROM corpora WHERE corpus = $corpus;

-- Hashes of the texts, not ids, so that folds and digest are the same in every file and under every parser.
CREATE OR REPLACE TEMP TABLE corpus_texts AS
SELECT sentence_id, short_hash(text) AS text_hash, projected, has_dependencies
FROM sentences SEMI JOIN (FROM corpus_sentences WHERE corpus = $corpus) USING (sentence_id);

CREATE OR REPLACE TEMP TABLE corpus_pairs AS
SELECT pair_id, split, label, grade, fold, one.text_hash AS hash1, two.text_hash AS hash2
FROM pairs
JOIN corpus_texts AS one ON one.sentence_id = sentence1_id
JOIN corpus_texts AS two ON two.sentence_id = sentence2_id
WHERE corpus = $corpus;

INSERT INTO corpora BY NAME
WITH
    judged AS (SELECT coalesce(list(DISTINCT split_name(split)), []) AS splits FROM corpus_pairs WHERE coalesce(label, grade) IS NOT NULL),
    roles AS (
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
        FROM judged
    )
SELECT
    $corpus AS corpus, $task AS task, $parser_id AS parser_id, $language AS language, tuning_split, report_split,
    if($language = 'en', 63, if($has_stemmer, option_bit('stem'), 0)
        | if($language IN (SELECT language FROM stop_words), option_bit('stop'), 0)) AS options,
    (SELECT bool_and(has_dependencies) FROM corpus_texts) AS has_dependencies,
    (SELECT bool_or(projected) FROM corpus_texts) AS projected,
    md5(concat(
        (SELECT sum(short_hash(concat_ws(' ', hash1, hash2, label, grade, split))) FROM corpus_pairs),
        (SELECT sum(text_hash) FROM corpus_texts)
    ))[:8] AS digest
FROM roles;

CREATE OR REPLACE TEMP TABLE tuning_pairs AS
SELECT pair_id, hash1, hash2
FROM corpus_pairs, (FROM corpora WHERE corpus = $corpus)
WHERE coalesce(label, grade) IS NOT NULL AND (tuning_split IS NULL OR split = tuning_split);

FROM tuning_pairs;
