-- The pairs that a trained system has yet to score, for one pair or one split. Tuning needs them all,
-- and so does the system's own data, to be reported as that.
CREATE OR REPLACE TEMP TABLE needed_pairs AS
FROM unscored_pairs($system, $corpus) AS pair
WHERE coalesce(pair_id = $pair_id, is_reported(pair, $split))
    OR asks_for_tuning($threshold, $tune, $balance)
    OR corpus IN (SELECT corpus FROM corpora, trained_model($system) WHERE digest = data);
