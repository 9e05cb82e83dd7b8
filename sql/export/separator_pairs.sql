-- The pairs to write.
CREATE OR REPLACE TEMP TABLE separator_pairs AS FROM pairs WHERE corpus = $corpus AND is_reported(pairs, $split) ORDER BY pair_id;
