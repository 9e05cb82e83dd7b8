-- One run of pair_runs.sql.
CREATE OR REPLACE TEMP TABLE run_pairs AS FROM query_table($among) WHERE pair_id BETWEEN $first AND $last;
