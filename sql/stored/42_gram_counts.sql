-- Frequency lists, and the statistics that go with them.

-- Every token in the form of `words`, for grams that keep punctuation.
CREATE OR REPLACE MACRO tokens_as_words() AS TABLE
SELECT
    sentence_id, position, lower(form) AS word, lower(coalesce(nullif(lemma, ''), form)) AS lemma, upos,
    coalesce(tag, xpos, upos, 'X') AS tag, relation, head, nullif(position - 1, 0) AS previous,
    relation AS collapsed_relation, head AS collapsed_head, NULL::VARCHAR[] AS phrases, false AS stop, false AS negated,
    form, lemma AS given_lemma, feats, phrase, tree AS tree_number
FROM tokens;

CREATE OR REPLACE MACRO check_listing(kind, smallest, largest, element, tree, punctuation, root) AS
    check_grams(kind, smallest, element, tree) AND check_grams(kind, largest, element, tree)
    AND demand(smallest <= largest, 'Give the smaller size first, as in 2-4.')
    AND demand(NOT punctuation OR lower(kind) IN ('dep', 'seq', 'subtree'), 'Only dep, seq and subtree grams can keep punctuation.')
    AND demand(NOT punctuation OR lower(tree) = 'plain', 'The collapsed tree has no punctuation. Use the plain tree.')
    AND demand(root OR lower(kind) NOT IN ('const', 'constedges'), 'Only dep and subtree grams can leave out ROOT.');

-- Each occurrence of a gram whose size is in a range. `first_node` may be NULL unless `with_first`.
CREATE OR REPLACE MACRO listed_grams(kind, smallest, largest, element, tree, punctuation, root, with_first, among) AS TABLE
WITH
    without_punctuation AS NOT MATERIALIZED (FROM main.words),
    with_punctuation AS NOT MATERIALIZED (FROM tokens_as_words()),
    -- This hides the table from the macros below, so that the same definitions run over tokens.
    words AS NOT MATERIALIZED (FROM query_table(if(punctuation, 'with_punctuation', 'without_punctuation'))),
    listed_stored AS (
        SELECT sentence_id, n, gram, has_stop, NULL::VARCHAR AS first_node
        FROM sngrams SEMI JOIN query_table(among) USING (sentence_id)
        WHERE sngrams.kind = lower(kind) AND n BETWEEN smallest AND largest
    ),
    listed_paths AS (
        SELECT sentence_id, n, if(lower(kind) = 'subtree', escaped_node(gram), gram) AS gram, has_stop, first_node
        FROM walk_grams(lower(kind), smallest, if(lower(kind) = 'subtree', 1, largest), element, lower(tree), among)
        WHERE root OR NOT has_root
    ),
    listed_subtrees AS (
        SELECT sentence_id, n, gram, has_stop, first_node FROM subtrees(smallest, largest, element, lower(tree), root, false, among)
    ),
    listed_words_and_subtrees AS (FROM listed_paths UNION ALL FROM listed_subtrees),
    listed_edges AS (SELECT sentence_id, 2 AS n, gram, has_stop, split_part(gram, ':', 1) AS first_node FROM phrase_edges(element, among))
FROM query_table(CASE
    WHEN NOT check_listing(kind, smallest, largest, element, tree, punctuation, root) THEN NULL
    WHEN is_stored(kind, largest, element, tree) AND root AND NOT with_first THEN 'listed_stored'
    WHEN NOT is_shaped(kind, largest) THEN 'listed_paths'
    WHEN lower(kind) = 'constedges' THEN 'listed_edges'
    WHEN smallest = 1 THEN 'listed_words_and_subtrees'
    ELSE 'listed_subtrees'
END);

CREATE OR REPLACE MACRO gram_counts(
    kind, n, element := 'word', tree := NULL, punctuation := false, root := true, corpus := NULL, split := NULL, among := 'corpus_sentences'
) AS TABLE
WITH counted_texts AS MATERIALIZED (
    SELECT sentence_id, count(*) AS times
    FROM query_table(among) AS occurrence, check_place(corpus, split)
    WHERE checked AND (corpus IS NULL OR occurrence.corpus = corpus)
        AND (split IS NULL OR lower(split_name(occurrence.split)) = lower(split))
    GROUP BY sentence_id
)
SELECT gram, sum(times)::BIGINT AS frequency
FROM listed_grams(kind, n, n, element, coalesce(tree, if(punctuation, 'plain', 'collapsed')), punctuation, root, false, 'counted_texts')
JOIN counted_texts USING (sentence_id)
WHERE own_file()
GROUP BY gram;

COMMENT ON MACRO TABLE gram_counts IS
'A frequency list: `gram frequency`. A text counts each time it occurs. `among` names a table or CTE with the rows of `corpus_sentences` to count.';

CREATE OR REPLACE MACRO likelihood_term(observed, expected) AS if(observed > 0, observed * ln(observed / expected), 0);

CREATE OR REPLACE MACRO log_likelihood(together, first_total, second_total, total) AS
    2 * sign(together::DOUBLE * total - first_total::DOUBLE * second_total) * (
        likelihood_term(together, first_total / total * second_total)
        + likelihood_term(first_total - together, first_total / total * (total - second_total))
        + likelihood_term(second_total - together, (total - first_total) / total * second_total)
        + likelihood_term(total - first_total - second_total + together, (total - first_total) / total * (total - second_total))
    );

COMMENT ON MACRO log_likelihood IS
'G² of a 2 × 2 table, from one cell, its row and column totals, and the whole. It is negative where the cell is below its expected value.';

CREATE OR REPLACE MACRO association(measure, together, first_total, second_total, total) AS CASE lower(measure)
    WHEN 'pmi' THEN log2(together / first_total * total / second_total)
    WHEN 'logdice' THEN 14 + log2(2 * together / (first_total + second_total))
    WHEN 't' THEN (together - first_total / total * second_total) / sqrt(together)
    WHEN 'g2' THEN log_likelihood(together, first_total, second_total, total)
    ELSE error(concat('Unknown association measure "', measure, '". Choose from g2, pmi, logdice, t.'))
END;

COMMENT ON MACRO association IS
'How strongly two things attract: `g2`, `pmi`, `logdice` or `t`, from their frequency together, each one''s own, and the total.';
