-- The tuning pairs that share a text with another.
WITH
    sides AS NOT MATERIALIZED (SELECT pair_id, hash1, hash2, unnest([hash1, hash2]) AS text_hash FROM corpus_pairs WHERE tunes),
    shared AS (SELECT text_hash FROM sides GROUP BY text_hash HAVING count(*) > 1)
SELECT DISTINCT pair_id, hash1, hash2 FROM sides SEMI JOIN shared USING (text_hash);
