-- Stages the similar pairs as if a reader had yielded them, most similar first.
INSERT INTO staged_sources VALUES (1, $name, NULL, $digest);

INSERT INTO staged_records BY NAME
WITH ranked AS (
    SELECT *, row_number() OVER (ORDER BY similarity DESC, sentence1_id, sentence2_id) AS ordinal
    FROM similar_pairs($kind, $n, $threshold, $measure, $element, $tree, $stop, $corpus, $split, $against, $against_split, $unpaired)
    QUALIFY ordinal <= coalesce($limit, ordinal)
)
SELECT
    1 AS source, ordinal, ordinal AS line, one.digest AS digest1, two.digest AS digest2,
    json_object('similarity', similarity) AS metadata
FROM ranked
JOIN sentences AS one ON one.sentence_id = sentence1_id
JOIN sentences AS two ON two.sentence_id = sentence2_id;
