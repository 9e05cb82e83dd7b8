-- A run of `exported_rows` with its texts, under the column names of `export parquet`.
WITH run AS (FROM exported_rows WHERE number BETWEEN $first AND $last)
SELECT
    pair_id, one.text AS sentence1, two.text AS sentence2, one.text AS text, label, source_label, grade, split, document,
    source_id AS id, source_id1 AS id1, source_id2 AS id2, metadata
FROM run
JOIN sentences AS one ON one.sentence_id = sentence1_id
JOIN sentences AS two ON two.sentence_id = coalesce(sentence2_id, sentence1_id)
ORDER BY number;
