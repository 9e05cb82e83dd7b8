-- The four counts that carry every score: size1, size2, matched1 and matched2.

CREATE OR REPLACE MACRO count_under(masks, combination) AS
    coalesce(len(list_filter(masks, lambda mask: holds_under(mask, combination))), 0)::INTEGER;

-- Counts for each pair of `among`, each size in the list `sizes`, and each row of `combinations`.
-- `gram_rows` has sentence_id, n and has_stop; `match_rows` is shaped as `gram_matches`.
CREATE OR REPLACE MACRO count_matches(gram_rows, match_rows, sizes, combinations, lin, among) AS TABLE
WITH
    gram_totals AS MATERIALIZED (
        SELECT sentence_id, n, count(*)::INTEGER AS total, count_if(NOT has_stop)::INTEGER AS stop_free
        FROM query_table(gram_rows)
        GROUP BY ALL
    ),
    -- A gram's mask is the OR over its partners.
    gram_masks AS (
        SELECT pair_id, n, gram1 IS NOT NULL AS on_first, bit_or(mask) AS mask
        FROM query_table(match_rows)
        GROUP BY GROUPING SETS ((pair_id, n, gram1), (pair_id, n, gram2))
    ),
    side_masks AS (
        SELECT pair_id, n, list(mask) FILTER (on_first) AS masks1, list(mask) FILTER (NOT on_first) AS masks2
        FROM gram_masks
        GROUP BY ALL
    ),
    shared_words AS (
        SELECT pair_id, bit_or(mask) AS word_mask
        FROM node_matches('word', 'plain', lin, among, 'alignments')
        GROUP BY ALL
    ),
    tallies AS MATERIALIZED (
        SELECT
            pair.pair_id, size.n, masks1, masks2, coalesce(word_mask, 0) AS word_mask,
            coalesce(one.total, 0) AS total1, coalesce(one.stop_free, 0) AS stop_free1,
            coalesce(two.total, 0) AS total2, coalesce(two.stop_free, 0) AS stop_free2
        FROM query_table(among) AS pair
        CROSS JOIN (SELECT unnest(sizes) AS n) AS size
        LEFT JOIN shared_words ON shared_words.pair_id = pair.pair_id
        LEFT JOIN side_masks ON side_masks.pair_id = pair.pair_id AND side_masks.n = size.n
        LEFT JOIN gram_totals AS one ON one.sentence_id = sentence1_id AND one.n = size.n
        LEFT JOIN gram_totals AS two ON two.sentence_id = sentence2_id AND two.n = size.n
    )
SELECT
    pair_id,
    n,
    wanted.*,
    if(combination & option_bit('stop') > 0, stop_free1, total1) AS size1,
    if(combination & option_bit('stop') > 0, stop_free2, total2) AS size2,
    count_under(masks1, combination) AS matched1,
    count_under(masks2, combination) AS matched2,
    holds_under(word_mask, combination) AS share_a_word
FROM tallies CROSS JOIN query_table(combinations) AS wanted;

CREATE OR REPLACE MACRO default_lin() AS 0.8;

CREATE OR REPLACE MACRO has_stored_counts(kind, n, tech, element, tree, lin) AS
    is_stored(kind, n, element, tree) AND key_of(combination_of(tech)) IS NOT NULL AND lin = default_lin();

-- Counts under one configuration: read from `pair_counts` where ingest stored it, and worked out otherwise.
CREATE OR REPLACE MACRO counts(kind, n, tech, element, tree, lin, among) AS TABLE
WITH
    read_counts AS (
        FROM pair_counts
        WHERE pair_counts.kind = lower(kind) AND pair_counts.n = n AND pair_counts.tech = key_of(combination_of(tech))
    ),
    counted_sentences AS (FROM sentences_of(among)),
    counted_grams AS (SELECT sentence_id, n AS n, has_stop FROM grams(kind, n, element, tree, 'counted_sentences')),
    counted_matches AS (FROM gram_matches(kind, n, element, tree, lin, among)),
    one_combination AS (SELECT combination_of(tech) AS combination),
    worked_counts AS (FROM count_matches('counted_grams', 'counted_matches', [n], 'one_combination', lin, among))
SELECT pair_id, size1, size2, matched1, matched2, share_a_word
FROM query_table(CASE
    WHEN NOT (check_grams(kind, n, element, tree) AND check_matching(tech, lin)) THEN NULL
    WHEN has_stored_counts(kind, n, tech, element, tree, lin) THEN 'read_counts'
    ELSE 'worked_counts'
END);
