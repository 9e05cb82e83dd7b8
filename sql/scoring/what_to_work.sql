-- What a configuration needs for each pair that ingest did not store, if anything.
SELECT CASE
    WHEN is_matrix($measure) THEN 'matrix_scores'
    WHEN $measure IS DISTINCT FROM 'linear' AND NOT has_stored_counts($kind, $n, $tech, $element, $tree, $lin) THEN 'counts'
END AS wanted;
