-- Where score_run.sql puts its scores.
CREATE OR REPLACE TEMP TABLE fresh_scores (pair_id INTEGER, score DOUBLE);
