-- Trained systems, last step: from features to contributions, scores and decisions.

-- One row, or an error for a system that is missing or was made for other features.
CREATE OR REPLACE MACRO trained_model(name) AS TABLE
SELECT
    settings->>'task' AS task, settings->>'data' AS data, (settings->>'graded')::BOOLEAN AS graded,
    (settings->>'lowest')::DOUBLE AS lowest, (settings->>'highest')::DOUBLE AS highest,
    (settings->>'dependencies')::BOOLEAN AS dependencies
FROM (SELECT any_value(settings) AS settings FROM systems WHERE system = name AND origin = 'trained')
WHERE CASE
    WHEN settings IS NULL THEN error(concat('There is no trained system "', name, '".'))
    ELSE demand((settings->>'features') = feature_version()::VARCHAR, concat(
        name, ' was trained on version ', settings->>'features', ' of the features, and this sngdb has version ',
        feature_version(), '. Train it again.'
    ))
END;

-- The pairs of one corpus, or of all, that a model can score. Having no corpus that suits it is an error.
CREATE OR REPLACE MACRO scorable_pairs(name, chosen) AS TABLE
SELECT pair_id, corpus, split, fold, label, identical, sentence1_id, sentence2_id
FROM pairs JOIN (
    SELECT corpus FROM corpora, trained_model(name)
    WHERE chosen IS NULL OR corpus = chosen
    QUALIFY CASE
        WHEN bool_or(has_dependencies OR NOT dependencies) OVER () THEN has_dependencies OR NOT dependencies
        ELSE error(concat(name, ' reads dependency trees, and ', corpus, ' has none. Train a system on that corpus, or ingest its CoNLL-U too.'))
    END
) USING (corpus);

CREATE OR REPLACE MACRO model_contributions(name, among) AS TABLE
WITH
    valued AS MATERIALIZED (FROM model_features(name, among)),
    terms AS (FROM model_terms WHERE system = name),
    gram_weights AS (FROM model_grams WHERE system = name)
SELECT pair_id, feature, gram, value, slope * (least(greatest(value, low), high) - centre) AS contribution
FROM valued JOIN terms USING (fold, feature)
UNION ALL
SELECT pair_id, feature, gram, value, weight FROM valued JOIN gram_weights USING (fold, feature, gram);

-- A probability, or a grade within the scale. Rounding hides the order in which the terms were added.
CREATE OR REPLACE MACRO score_of(total, model) AS
    round(if(model.graded, least(greatest(total, model.lowest), model.highest), 1 / (1 + exp(-total))), 9);

CREATE OR REPLACE MACRO model_scores(name, among) AS TABLE
SELECT pair_id, score_of(total, model) AS score
FROM (SELECT pair_id, sum(contribution) AS total FROM model_contributions(name, among) GROUP BY pair_id), trained_model(name) AS model;

-- The scorable pairs whose score training did not keep.
CREATE OR REPLACE MACRO unscored_pairs(name, chosen) AS TABLE
FROM scorable_pairs(name, chosen) ANTI JOIN (FROM system_scores WHERE system = name) USING (pair_id);

CREATE OR REPLACE MACRO asks_for_tuning(fixed, objective, balanced) AS
    fixed IS NULL AND coalesce(objective::VARCHAR, balanced::VARCHAR) IS NOT NULL;

-- The decisions on the kept scores, and on those in `fresh`.
-- The threshold is the middle of the scale unless one is given, or `objective` or `balanced` asks for tuning.
-- Whatever the probability, identical texts are yes, and a text with no words is no.
CREATE OR REPLACE MACRO model_decisions(name, chosen, fixed, objective, balanced, fresh) AS TABLE
WITH
    decided_pairs AS MATERIALIZED (FROM scorable_pairs(name, chosen)),
    kept_scores AS (SELECT pair_id, score FROM system_scores WHERE system = name),
    every_score AS (FROM kept_scores UNION ALL FROM query_table(fresh)),
    worded_texts AS (SELECT sentence_id FROM words WHERE previous IS NULL),
    model_scored AS MATERIALIZED (
        SELECT
            decided_pairs.*, 1 AS system, 0::DOUBLE AS variant, score,
            if(graded, NULL, fixed_verdict(identical, sentence1_id IN (FROM worded_texts) AND sentence2_id IN (FROM worded_texts), score)) AS verdict
        FROM query_table(if(check_tuning(NULL, objective), 'every_score', NULL))
        JOIN decided_pairs USING (pair_id), trained_model(name)
    ),
    model_policy AS MATERIALIZED (
        SELECT
            corpus, 1 AS system, false AS lower_is_yes, objective_for(objective, model.task) AS objective,
            coalesce(balanced, false) AS balanced, 0::DOUBLE AS default_variant,
            coalesce(fixed::DOUBLE, (lowest + highest) / 2) AS default_threshold,
            asks_for_tuning(fixed, objective, balanced) AS swept,
            if(swept, list_transform(swept_thresholds(), lambda step: lowest + step * (highest - lowest)), [default_threshold]) AS thresholds,
            swept OR corpora.digest = model.data
                OR corpus IN (SELECT corpus FROM decided_pairs SEMI JOIN kept_scores USING (pair_id)) AS learned_here
        FROM corpora, trained_model(name) AS model
    )
SELECT * EXCLUDE (variant, learned_here) REPLACE (tuned AND learned_here AS tuned), 0::DOUBLE AS slack, NULL::DOUBLE[] AS weights
FROM judge('model_scored', 'model_policy', false) JOIN (SELECT corpus, learned_here FROM model_policy) USING (corpus);

CREATE OR REPLACE MACRO trained_predictions(system, threshold := NULL, tune := NULL, balance := NULL, corpus := NULL) AS TABLE
WITH
    pairs_to_score AS MATERIALIZED (FROM unscored_pairs(system, corpus)),
    new_scores AS (FROM model_scores(system, 'pairs_to_score'))
FROM model_decisions(system, corpus, threshold, tune, balance, 'new_scores')
WHERE own_file();

COMMENT ON MACRO TABLE trained_predictions IS
'Each pair''s decision by a trained system, with the columns of `predictions`. `score` is a probability, or a grade. A pair that trained the system is scored by the model that left it out.';

-- The same for people to read: a row for each feature of each pair, with what it means.
CREATE OR REPLACE MACRO described_contributions(name, among) AS TABLE
SELECT pair_id, concat_ws(': ', feature, gram) AS feature, concat_ws(': ', description, gram) AS description, value, contribution
FROM (SELECT pair_id, feature, gram, value, sum(contribution) AS contribution FROM model_contributions(name, among) GROUP BY ALL)
JOIN features USING (feature);

CREATE OR REPLACE MACRO contributions(name, explained_id) AS TABLE
WITH explained_pair AS MATERIALIZED (
    FROM scorable_pairs(name, (SELECT corpus FROM pairs WHERE pair_id = explained_id)) WHERE pair_id = explained_id
)
SELECT * EXCLUDE (pair_id) FROM described_contributions(name, 'explained_pair')
WHERE own_file()
ORDER BY abs(contribution) DESC, feature;

COMMENT ON MACRO TABLE contributions IS
'What each feature of one pair adds to a trained system''s logit, or to its grade: `feature description value contribution`. The intercept is a row.';
