-- How often pairs go wrong in each group, against the pairs outside it. `lift` is the ratio of the two
-- rates, and its 95% interval is Katz's. `fp_lift` is the same among the pairs labelled no; `fn_lift`, yes.
WITH
    summed AS MATERIALIZED (
        SELECT pair_id, wrong, causes, label, split, source_label, grade, greatest(length1, length2) AS length
        FROM cases JOIN judged USING (pair_id)
    ),
    lengths AS (
        SELECT pair_id, CASE WHEN length <= 40 THEN (length - 1) // 10 * 10 WHEN length <= 80 THEN 40 ELSE 80 END AS floor FROM summed
    ),
    memberships AS (
        SELECT pair_id, 'cause' AS grouping, unnest(if(causes = [], ['none'], causes)) AS value, NULL::DOUBLE AS rank FROM summed
        UNION ALL
        SELECT pair_id, 'length', CASE floor WHEN 80 THEN 'over 80' ELSE concat(floor + 1, ' to ', if(floor = 40, 80, floor + 10)) END || ' words', floor
        FROM lengths
        UNION ALL
        SELECT pair_id, unnest(['split', 'label', 'source_label', 'grade']),
               unnest([split, label::VARCHAR, source_label, floor(grade)::BIGINT::VARCHAR]) AS value, try_cast(value AS DOUBLE)
        FROM summed
        UNION ALL
        SELECT pair_id, 'metadata.' || key, value, try_cast(value AS DOUBLE) FROM stored_values
    ),
    groups AS (
        SELECT
            grouping, value, any_value(rank) AS rank, count(*) AS pairs, count(*) FILTER (label = 0) AS noes,
            count(*) FILTER (wrong AND label = 0) AS fp, count(*) FILTER (wrong AND label = 1) AS fn
        FROM memberships JOIN summed USING (pair_id)
        WHERE grouping IN $groupings AND value IS NOT NULL
        GROUP BY grouping, value
    ),
    whole AS (
        SELECT
            count(*) AS all_pairs, count(*) FILTER (label = 0) AS all_noes,
            count(*) FILTER (wrong AND label = 0) AS all_fp, count(*) FILTER (wrong AND label = 1) AS all_fn
        FROM summed
    ),
    rated AS (
        SELECT
            *, fp + fn AS errors, all_fp + all_fn - errors AS other_errors,
            errors / pairs AS error_rate, other_errors / nullif(all_pairs - pairs, 0) AS rate_without,
            error_rate / nullif(rate_without, 0) AS lift,
            exp(1.959964 * sqrt(greatest(
                1 / nullif(errors, 0) - 1 / pairs + 1 / nullif(other_errors, 0) - 1 / nullif(all_pairs - pairs, 0), 0
            ))) AS spread
        FROM groups, whole
    )
SELECT
    grouping AS "by", value, pairs, errors, fp, fn, error_rate, rate_without, lift,
    nullif(lift, 0) / spread AS lift_low, nullif(lift, 0) * spread AS lift_high,
    (fp / nullif(noes, 0)) / nullif((all_fp - fp) / nullif(all_noes - noes, 0), 0) AS fp_lift,
    (fn / nullif(pairs - noes, 0)) / nullif((all_fn - fn) / nullif(all_pairs - all_noes - pairs + noes, 0), 0) AS fn_lift
FROM rated
ORDER BY list_position($groupings, grouping), value = 'none' AND grouping = 'cause', rank, lift DESC, value
LIMIT $limit;
