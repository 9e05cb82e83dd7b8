-- The features of a run of pairs, less the families that are left out. They go through a table because
-- DuckDB 1.5 can wait for ever when it streams a large result out of these unions.
CREATE OR REPLACE TEMP TABLE batch_features AS
SELECT pair_id, feature, gram, value
FROM model_features($system, 'run_pairs')
ANTI JOIN (FROM features WHERE list_contains($without::VARCHAR[], family)) USING (feature);

FROM batch_features;
