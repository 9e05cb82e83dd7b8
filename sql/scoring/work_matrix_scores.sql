-- A matrix measure's scores for a run of pairs.
INSERT INTO fresh_matrix_scores
SELECT pair_id, share_a_word, score FROM matrix_scores($kind, $n, $tech, $element, $tree, $lin, $measure = 'softcosine', 'run_pairs');
