-- A trained system's scores for a run of pairs.
INSERT INTO fresh_scores FROM model_scores($system, 'run_pairs');
