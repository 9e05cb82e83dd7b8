-- Cuts the ids of `searched_occurrences` into runs of about so many tokens, and always gives one.
-- Tokens are stored in the order of their ids, so every so-manyth row marks a start.
WITH
    span AS (SELECT coalesce(min(sentence_id), 0) AS lowest, coalesce(max(sentence_id), 0) AS highest FROM searched_occurrences),
    starts AS (
        SELECT lowest AS first FROM span
        UNION
        SELECT sentence_id FROM (SELECT sentence_id FROM tokens WHERE rowid % $tokens = 0), span WHERE sentence_id BETWEEN lowest AND highest
    )
SELECT first, coalesce(lead(first) OVER (ORDER BY first) - 1, highest) AS last FROM starts, span ORDER BY first;
