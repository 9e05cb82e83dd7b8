-- Each side of each pair of `run_pairs`, with its grams in the order of their last word.
WITH
    sides AS (
        SELECT pair_id, label, unnest([1, 2]) AS side, unnest([source_id1, source_id2]) AS source_id, unnest([sentence1_id, sentence2_id]) AS sentence_id
        FROM run_pairs
    ),
    listed AS (
        SELECT sentence_id, list_sort(list((position, gram_id, gram))) AS entries
        FROM grams($kind, $n, $element, $tree, 'sides')
        GROUP BY sentence_id
    )
SELECT side, label, coalesce(source_id, sentence_id::VARCHAR), text, list_transform(entries, lambda entry: entry[3])
FROM sides JOIN sentences USING (sentence_id) LEFT JOIN listed USING (sentence_id)
ORDER BY pair_id, side;
