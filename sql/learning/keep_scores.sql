-- Keeps the scores of a run of pairs.
INSERT INTO system_scores SELECT $system, pair_id, score FROM model_scores($system, 'run_pairs') ORDER BY pair_id;
