-- Numbers the pairs and then the unpaired sentences in the order of their files, to be written in runs.
CREATE OR REPLACE TEMP TABLE exported_rows AS
SELECT
    row_number() OVER (ORDER BY pair_id IS NULL, file_id, ordinal) AS number,
    * EXCLUDE (corpus, file_id, ordinal, identical, fold, line) REPLACE (if(pair_id IS NULL, source_id, source_id1) AS source_id1)
FROM pairs_and_passages()
WHERE corpus = $corpus AND $split IN ('all', split_name(split))
ORDER BY number;
