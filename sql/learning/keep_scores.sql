-- Keeps the scores of the pairs that did not train the model.
INSERT INTO system_scores SELECT $system, pair_id, score FROM fresh_scores ORDER BY pair_id;
DELETE FROM fresh_scores;
