-- The similarity matrix, aᵀWb / (|a||b|), and the soft cosine, aᵀWb / √(aᵀWa · bᵀWb). The vectors mark
-- each side's distinct grams. W is 0 for two grams that do not match, and otherwise the product of
-- their words' similarities: the Lin value where only Lin relates two words, and 1 elsewhere.

CREATE OR REPLACE MACRO is_matrix(measure) AS lower(measure) IN ('matrix', 'softcosine');

-- aᵀWb for each pair of `among`, over the grams in `distinct_grams`.
CREATE OR REPLACE MACRO matrix_products(kind, n, tech, element, tree, lin, among, aligned, distinct_grams) AS TABLE
WITH
    lin_links AS (
        SELECT pair_id, position1 AS top1, position2 AS top2, link.lin AS word_similarity
        FROM query_table(aligned) AS link
        WHERE NOT holds_under(alignment_mask(link, last_element(element), lin), combination_of(tech) & ~option_bit('lin'))
    ),
    cells AS (
        SELECT
            pair_id, gram1, gram2,
            product(coalesce(CASE
                WHEN if(walked.n = 1, last_element(element), upper_element(element)) IN ('word', 'lemma')
                THEN word_similarity
            END, 1)) AS weight
        FROM walk_matches(lower(kind), n, element, lower(tree), lin, among, aligned) AS walked
        LEFT JOIN lin_links USING (pair_id, top1, top2)
        WHERE holds_under(mask, combination_of(tech))
        GROUP BY pair_id, gram1, gram2
        HAVING max(walked.n) = n
    )
-- A decimal sum does not depend on the order of its terms.
SELECT pair_id, sum(weight::DECIMAL(18, 12))::DOUBLE AS product
FROM cells
JOIN query_table(among) USING (pair_id)
-- With plain joins, the planner would first cross one side's grams with the other's.
SEMI JOIN query_table(distinct_grams) AS one ON one.sentence_id = sentence1_id AND one.gram_id = gram1
SEMI JOIN query_table(distinct_grams) AS two ON two.sentence_id = sentence2_id AND two.gram_id = gram2
GROUP BY pair_id;

CREATE OR REPLACE MACRO matrix_scores(kind, n, tech, element, tree, lin, soft, among) AS TABLE
WITH
    matrix_sentences AS (FROM sentences_of(among)),
    vector_grams AS MATERIALIZED (
        SELECT sentence_id, min(gram_id) AS gram_id
        FROM grams(kind, n, element, tree, 'matrix_sentences') JOIN words USING (sentence_id, position)
        WHERE NOT (has_stop AND combination_of(tech) & option_bit('stop') > 0)
        GROUP BY sentence_id, gram, negated AND combination_of(tech) & option_bit('negation') > 0
    ),
    plain_norms AS (SELECT sentence_id, count(*) AS squared_norm FROM vector_grams GROUP BY ALL),
    self_pairs AS MATERIALIZED (
        SELECT sentence_id AS pair_id, min(corpus) AS corpus, sentence_id AS sentence1_id, sentence_id AS sentence2_id
        FROM (SELECT corpus, unnest([sentence1_id, sentence2_id]) AS sentence_id FROM query_table(among))
        GROUP BY sentence_id
    ),
    self_alignments AS MATERIALIZED (FROM align_words('self_pairs')),
    soft_norms AS (
        SELECT pair_id AS sentence_id, product AS squared_norm
        FROM matrix_products(kind, n, tech, element, tree, lin, 'self_pairs', 'self_alignments', 'vector_grams')
    ),
    norms AS MATERIALIZED (
        FROM query_table(CASE
            WHEN is_shaped(kind, n) THEN error('The matrix measures take kind dep, const or seq.')
            WHEN soft THEN 'soft_norms'
            ELSE 'plain_norms'
        END)
    )
SELECT
    pair.pair_id, share_a_word, product, one.squared_norm AS squared_norm1, two.squared_norm AS squared_norm2,
    coalesce(product, 0) / sqrt(one.squared_norm * two.squared_norm) AS score
FROM query_table(among) AS pair
JOIN counts('seq', 1, tech, 'word', 'collapsed', lin, among) USING (pair_id)
LEFT JOIN matrix_products(kind, n, tech, element, tree, lin, among, 'alignments', 'vector_grams') USING (pair_id)
LEFT JOIN norms AS one ON one.sentence_id = sentence1_id
LEFT JOIN norms AS two ON two.sentence_id = sentence2_id;
