-- The same pairs' counts for one kind, under every size and every technique that the language allows.
INSERT INTO pair_counts BY NAME
WITH
    batch_grams AS (
        SELECT sentence_id, n, has_stop FROM sngrams SEMI JOIN run_sentences USING (sentence_id) WHERE kind = $kind
    ),
    batch_matches AS (FROM walk_matches($kind, 4, 'word', 'collapsed', default_lin(), 'run_pairs', 'alignments')),
    allowed AS (SELECT tech, combination FROM techniques, corpora WHERE corpus = $corpus AND combination & ~corpora.options = 0)
SELECT * EXCLUDE (combination), $kind AS kind
FROM count_matches('batch_grams', 'batch_matches', [1, 2, 3, 4], 'allowed', default_lin(), 'run_pairs')
ORDER BY n, combination, pair_id;
