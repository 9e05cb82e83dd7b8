-- The papers' configurations as systems: their defaults, and each pair's decision.

CREATE OR REPLACE MACRO measure_for(measure, task) AS coalesce(lower(measure), if(task = 'entailment', 'coverage', 'difference'));

CREATE OR REPLACE MACRO objective_for(tune, task) AS coalesce(lower(tune), if(task = 'entailment', 'accuracy', 'f1'));

-- How each corpus of `chosen` tunes each system of `configurations` (system, kind, n).
CREATE OR REPLACE MACRO configuration_policies(chosen, configurations, measure, threshold, slack, tune, balance) AS TABLE
SELECT
    corpus,
    system,
    measure_for(measure, task) AS used_measure,
    used_measure = 'difference' AS lower_is_yes,
    objective_for(tune, task) AS objective,
    -- Unbalanced, F1 drives dependency grams to always answering yes.
    coalesce(balance, objective = 'f1' AND kind IN ('dep', 'subtree') AND n > 1) AS balanced,
    if(threshold IS NULL, swept_thresholds(), [threshold::DOUBLE]) AS thresholds,
    coalesce(threshold::DOUBLE, CASE used_measure WHEN 'difference' THEN 0.55 WHEN 'coverage' THEN 0.65 ELSE 0.45 END) AS default_threshold,
    if(lower_is_yes, coalesce(slack::DOUBLE, 0), 0) AS default_variant,
    -- A fixed threshold with no split to train on is a fixed rule.
    if(lower_is_yes AND slack IS NULL AND (threshold IS NULL OR tuning_split IS NOT NULL), [0, 1], [default_variant]) AS slacks
FROM query_table(chosen) CROSS JOIN query_table(configurations);

-- `counted` has pair_id, system and the counts. Naming the measure saves looking it up for each row.
CREATE OR REPLACE MACRO slack_scores(counted, policies, measure, among) AS TABLE
WITH measured_pairs AS (
    SELECT
        pair_id, corpus, split, fold, label, system, variant, identical, share_a_word,
        measured(coalesce(lower(measure), used_measure), counts, variant) AS score
    FROM query_table(counted) AS counts
    JOIN query_table(among) USING (pair_id)
    -- Every row has a policy. LEFT stops the planner from first crossing the pairs with the policies.
    LEFT JOIN (SELECT corpus, system, used_measure, unnest(slacks) AS variant FROM query_table(policies)) USING (corpus, system)
)
SELECT * EXCLUDE (identical, share_a_word), fixed_verdict(identical, share_a_word, score) AS verdict FROM measured_pairs;

-- `worked` may name a table that already has the pairs' `counts`, or for a matrix measure their `matrix_scores`.
CREATE OR REPLACE MACRO configuration_predictions(
    kind, n, tech, measure, threshold, slack, weights, element, tree, lin, tune, balance, corpus, worked := NULL
) AS TABLE
WITH
    judged_corpora AS MATERIALIZED (FROM usable_corpora(corpus, combination_of(tech), needs_dependencies(kind, n, element))),
    judged_pairs AS MATERIALIZED (
        SELECT pair_id, pairs.corpus, split, fold, label, identical, sentence1_id, sentence2_id
        FROM pairs SEMI JOIN judged_corpora USING (corpus)
    ),
    one_system AS (SELECT 1 AS system, lower(kind) AS kind, n AS n),
    policy AS MATERIALIZED (FROM configuration_policies('judged_corpora', 'one_system', measure, threshold, slack, tune, balance)),

    all_counts AS (FROM counts(kind, n, tech, element, tree, lin, 'judged_pairs')),
    all_matrix_scores AS (FROM matrix_scores(kind, n, tech, element, tree, lin, lower(measure) = 'softcosine', 'judged_pairs')),
    judged_counts AS (SELECT *, 1 AS system FROM query_table(coalesce(worked, 'all_counts'))),
    by_counts AS (FROM slack_scores('judged_counts', 'policy', measure, 'judged_pairs')),
    by_matrix AS (
        SELECT judged_pairs.*, 1 AS system, 0::DOUBLE AS variant, score, fixed_verdict(identical, share_a_word, score) AS verdict
        FROM query_table(coalesce(worked, 'all_matrix_scores')) JOIN judged_pairs USING (pair_id)
    ),
    with_slack AS MATERIALIZED (FROM query_table(if(is_matrix(measure), 'by_matrix', 'by_counts'))),
    slack_decisions AS (
        SELECT * EXCLUDE (variant), variant AS slack, NULL::DOUBLE[] AS weights
        FROM judge('with_slack', 'policy', threshold IS NULL)
    ),

    weighted AS NOT MATERIALIZED (
        SELECT
            judged_pairs.*, 1 AS system, array_to_string(weighting, ' ') AS variant, score,
            fixed_verdict(identical, share_a_word, score) AS verdict
        FROM linear_scores(kind, tech, element, tree, lin, weights, 'judged_pairs') JOIN judged_pairs USING (pair_id)
    ),
    weighted_policy AS (
        SELECT * REPLACE (
            array_to_string(coalesce(weights, [0.1, 0.3, 0.6])::DECIMAL(4, 3)[], ' ') AS default_variant,
            coalesce(threshold::DOUBLE, 0.2) AS default_threshold
        )
        FROM policy
    ),
    weighted_decisions AS (
        SELECT * EXCLUDE (variant), 0::DOUBLE AS slack, string_split(variant, ' ')::DOUBLE[] AS weights
        FROM judge('weighted', 'weighted_policy', threshold IS NULL)
    )
FROM query_table(if(check_tuning(measure, tune) AND check_threshold(threshold) AND lower(measure) = 'linear', 'weighted_decisions', 'slack_decisions'));

CREATE OR REPLACE MACRO predictions(
    kind, n, tech, measure := NULL, threshold := NULL, slack := NULL, weights := NULL, element := 'word',
    tree := 'collapsed', lin := 0.8, tune := NULL, balance := NULL, corpus := NULL
) AS TABLE
FROM configuration_predictions(kind, n, tech, measure, threshold, slack, weights, element, tree, lin, tune, balance, corpus)
WHERE own_file();

COMMENT ON MACRO TABLE predictions IS
'Each pair''s decision, as `eval` makes it: `pair_id corpus split label fold threshold tuned score prediction outcome similarity margin slack weights`. What is not given is tuned, never on the pair itself.';

CREATE OR REPLACE MACRO split_name(split) AS coalesce(split, 'unnamed');

-- Whether a pair is among those reported on: a split, all, or for NULL the pairs that are cross-validated.
CREATE OR REPLACE MACRO is_reported(pair, wanted) AS
    CASE WHEN wanted IS NULL THEN pair.fold > 0 ELSE wanted IN ('all', split_name(pair.split)) END;
