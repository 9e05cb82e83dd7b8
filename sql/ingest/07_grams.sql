-- The new sentences' grams of one kind.
INSERT INTO gram_paths
SELECT sentence_id, position, $kind, node1, node2, node3, node4, longest, stop_free
FROM walk_paths($kind, 4, 'word', 'collapsed', 'new_sentences')
ORDER BY sentence_id, position;
