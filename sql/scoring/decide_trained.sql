-- A trained system's decisions.
CREATE OR REPLACE TEMP TABLE decisions AS FROM model_decisions($system, $corpus, $threshold, $tune, $balance, 'fresh_scores');
