-- Imported scores as systems. Inside, scores and thresholds are multiplied by `direction`, so that they rise toward yes.

-- One row, or an error for a system that is missing or has lost step with its corpus.
CREATE OR REPLACE MACRO imported_system(name) AS TABLE
WITH
    gaps AS (
        SELECT split_name(split) AS split, count(*) - count(score) AS missing
        FROM pairs LEFT JOIN (FROM system_scores WHERE system = name) USING (pair_id)
        WHERE coalesce(label, grade) IS NOT NULL
        GROUP BY corpus, split
        HAVING count(score) > 0 AND missing > 0
    ),
    stored AS (SELECT any_value(corpus) AS corpus, any_value(settings) AS settings FROM systems WHERE system = name AND origin = 'imported')
SELECT
    corpus, settings->>'scale' AS scale, (settings->>'threshold')::DOUBLE AS own_threshold,
    if((settings->>'lower_is_yes')::BOOLEAN, -1, 1) AS direction
FROM stored LEFT JOIN (FROM gaps ORDER BY split LIMIT 1) ON true
WHERE CASE
    WHEN settings IS NULL THEN error(concat('There is no imported system "', name, '". For a trained one, `outcomes` needs trained := true.'))
    ELSE demand(missing IS NULL, concat(
        name, ' has no score for ', missing, ' pairs of split ', split, ', since corpus ', corpus,
        ' has changed. Import its scores again, with --replace.'
    ))
END;

-- To the six digits in which thresholds are printed, so that a printed one gives the same decisions.
CREATE OR REPLACE MACRO midway(low, high) AS printf('%.6g', low / 2 + high / 2)::DOUBLE;

-- Thresholds are tuned on the training pairs where those have scores. Otherwise labels, probabilities and
-- logits are cut at their middle, and any other score is cross-validated.
CREATE OR REPLACE MACRO imported_decisions(name, fixed, objective, balanced) AS TABLE
WITH
    given_scores AS MATERIALIZED (
        SELECT pair_id, split, label, fold, sentence1_id, score FROM pairs JOIN system_scores USING (pair_id) WHERE system = name
    ),
    plan AS MATERIALIZED (
        SELECT
            corpus, task, direction, has_folds,
            coalesce(fixed::DOUBLE, own_threshold) IS NULL AND scale <> 'labels' AND (
                (has_folds AND tuning_split IS NOT NULL) OR scale = 'scores' OR coalesce(objective::VARCHAR, balanced::VARCHAR) IS NOT NULL
            ) AS tunable,
            direction * coalesce(fixed::DOUBLE, own_threshold, CASE scale WHEN 'scores' THEN middle WHEN 'logits' THEN 0 ELSE 0.5 END) AS untuned
        FROM imported_system(name) JOIN corpora USING (corpus),
             (SELECT bool_or(fold > 0) AS has_folds, midway(min(score), max(score)) AS middle FROM given_scores)
    ),
    dealt AS MATERIALIZED (
        SELECT
            pair_id, corpus, split, label, score, direction * score AS rising,
            if(tunable AND NOT has_folds AND label IS NOT NULL, 1 + short_hash(text) % 5, fold)::SMALLINT AS fold
        FROM given_scores JOIN sentences ON sentence_id = sentence1_id, plan
    ),
    -- Midway between neighbouring quantiles, so that a gap between the classes is cut in its middle.
    cuts AS MATERIALIZED (
        SELECT untuned AS cut FROM plan
        UNION
        SELECT midway(level, lead(level) OVER (ORDER BY level))
        FROM (
            SELECT DISTINCT unnest(quantile_disc(rising, list_transform(range(201), lambda step: step / 200))) AS level
            FROM dealt, plan WHERE fold > 0 AND tunable
        )
        QUALIFY lead(level) OVER (ORDER BY level) IS NOT NULL
    ),
    -- The cut just below a score stands in for it, so that the sweep counts bins rather than pairs.
    binned_scores AS MATERIALIZED (
        SELECT dealt.* EXCLUDE (score), dealt.score AS given, 1 AS system, 0::DOUBLE AS variant, coalesce(cut, '-inf') AS score, NULL::BOOLEAN AS verdict
        FROM dealt ASOF LEFT JOIN cuts ON rising >= cut
    ),
    imported_policy AS MATERIALIZED (
        SELECT
            corpus, 1 AS system, false AS lower_is_yes, objective_for(objective, task) AS objective, coalesce(balanced, false) AS balanced,
            (SELECT list(cut) FROM cuts) AS thresholds, 0::DOUBLE AS default_variant, untuned AS default_threshold
        FROM plan
    )
SELECT
    judged.* EXCLUDE (variant) REPLACE (
        direction * threshold + 0 AS threshold, tuned AND tunable AS tuned, given AS score,
        if(direction < 0, 1 - given, given) AS similarity, rising - threshold AS margin
    ),
    0::DOUBLE AS slack, NULL::DOUBLE[] AS weights
FROM judge('binned_scores', 'imported_policy', false) AS judged JOIN binned_scores USING (pair_id), plan;

CREATE OR REPLACE MACRO imported_predictions(system, threshold := NULL, tune := NULL, balance := NULL) AS TABLE
WITH imported AS (FROM imported_decisions(system, threshold, tune, balance))
FROM query_table(if(check_tuning(NULL, tune), 'imported', NULL))
WHERE own_file();

COMMENT ON MACRO TABLE imported_predictions IS
'The decision for each pair that has an imported score, with the columns of `predictions`. A threshold is tuned on the training pairs'' scores or by cross-validation, never on the pair itself.';
