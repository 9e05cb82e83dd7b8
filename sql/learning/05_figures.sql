-- Records the chosen settings and the cross-validated figures, and yields the figures.
UPDATE systems SET settings = json_merge_patch(settings, {curve_freedom: $curve_freedom, gram_freedom: $gram_freedom}::JSON)
WHERE system = $system;

CREATE OR REPLACE TEMP TABLE training_figures AS
WITH
    held_scores AS (
        SELECT score AS x, target AS y, graded, prediction AS yes
        FROM training_pairs JOIN model_decisions($system, $corpus, NULL, NULL, NULL, 'fresh_scores') USING (pair_id), trained_model($system)
    ),
    graded_scores AS (SELECT 1 AS series, x, y FROM held_scores WHERE graded),
    confusion AS (
        SELECT
            count_if(yes AND y = 1) AS tp, count_if(yes AND y = 0) AS fp, count_if(NOT yes AND y = 0) AS tn, count_if(NOT yes AND y = 1) AS fn,
            -avg(ln(greatest(if(y = 1, x, 1 - x), 1e-9))) AS log_loss
        FROM held_scores WHERE NOT graded
    )
SELECT accuracy, f1, baseline_accuracy, log_loss, pearson, spearman FROM with_rates('confusion', $task) LEFT JOIN correlations('graded_scores') ON true;

UPDATE systems SET settings = json_merge_patch(settings, {cross_validated: (SELECT figures FROM training_figures AS figures)}::JSON)
WHERE system = $system;

SELECT figures::JSON AS cross_validated FROM training_figures AS figures;
