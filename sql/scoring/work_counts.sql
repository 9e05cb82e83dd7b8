-- A configuration's counts for a run of pairs.
INSERT INTO fresh_counts BY NAME FROM counts($kind, $n, $tech, $element, $tree, $lin, 'run_pairs');
