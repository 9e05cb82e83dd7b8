-- The similar pairs with their texts, most similar first.
WITH
    found AS MATERIALIZED (
        FROM similar_pairs($kind, $n, $threshold, $measure, $element, $tree, $stop, $corpus, $split, $against, $against_split, $unpaired)
    ),
    texts AS MATERIALIZED (SELECT sentence_id, text FROM sentences WHERE sentence_id IN (FROM sentences_of('found')))
SELECT similarity, sentence1_id, sentence2_id, one.text AS text1, two.text AS text2, shared, size1, size2
FROM found
JOIN texts AS one ON one.sentence_id = sentence1_id
JOIN texts AS two ON two.sentence_id = sentence2_id
ORDER BY similarity DESC, sentence1_id, sentence2_id
LIMIT $limit;
