-- Cuts a table's pairs into runs with a bounded number of words, and of word pairs, in each.
WITH
    lengths AS (
        SELECT sentence_id, count(*) AS length FROM words SEMI JOIN sentences_of($among) USING (sentence_id) GROUP BY ALL
    ),
    running AS (
        SELECT pair_id, sum(coalesce(one.length, 0) * coalesce(two.length, 0) + 600) OVER (ORDER BY pair_id) AS work
        FROM query_table($among)
        LEFT JOIN lengths AS one ON one.sentence_id = sentence1_id
        LEFT JOIN lengths AS two ON two.sentence_id = sentence2_id
    )
SELECT min(pair_id) AS first, max(pair_id) AS last, count(*) AS pairs FROM running GROUP BY work // $work ORDER BY first;
