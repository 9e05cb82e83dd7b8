-- Deals the tuning pairs into five folds of near equal size. `components` groups the pairs that share
-- a text; each stays whole unless it is too large for a fold, and is then divided by first text.
UPDATE pairs SET fold = new_fold
FROM (
    WITH
        linked AS (
            SELECT pair_id, if(
                count(*) OVER same_component > (SELECT greatest(count(*) / 4, least(count(*) / 2, 20)) FROM corpus_pairs WHERE tunes),
                hash1,
                min(least(hash1, hash2)) OVER same_component
            ) AS bundle_hash
            FROM corpus_pairs JOIN components USING (pair_id)
            WINDOW same_component AS (PARTITION BY component)
        ),
        bundles AS (
            SELECT pair_id, fold, md5(coalesce(bundle_hash, least(hash1, hash2))::VARCHAR)::UUID AS bundle
            FROM corpus_pairs LEFT JOIN linked USING (pair_id)
            WHERE tunes
        )
    SELECT pair_id, 1 + 5 * (rank() OVER (ORDER BY bundle) - 1) // count(*) OVER () AS new_fold FROM bundles QUALIFY new_fold <> fold
    UNION ALL
    SELECT pair_id, 0 FROM corpus_pairs WHERE fold > 0 AND NOT tunes
) AS dealt
WHERE pairs.pair_id = dealt.pair_id;
