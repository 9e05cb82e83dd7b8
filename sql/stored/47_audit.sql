-- The audit of a data set: rows that repeat or contradict an earlier one, and rows that leak from an
-- earlier split. A row is a pair or a passage. Texts are compared as written, whatever their parses.

-- Train comes first and test last. All of the corpus that is audited against comes before these.
CREATE OR REPLACE MACRO split_order(split) AS CASE split WHEN 'train' THEN 1 WHEN 'dev' THEN 2 WHEN 'test' THEN 4 ELSE 3 END;

-- The rows in order. A text is known by its lowest `sentence_id`, and a passage's `text2` is 0.
CREATE OR REPLACE MACRO audited_rows(in_corpus, against) AS TABLE
WITH
    stored_rows AS MATERIALIZED (
        SELECT listed.corpus AS owner, split, pair_id, label, sentence1_id, sentence2_id, file_id, line, ordinal
        FROM pairs_and_passages() AS listed
        WHERE owner IN (in_corpus, against)
    ),
    text_ids AS MATERIALIZED (
        SELECT sentence_id, min(sentence_id) OVER (PARTITION BY text) AS text_id
        FROM sentences SEMI JOIN sentences_of('stored_rows') USING (sentence_id)
    )
SELECT
    owner = in_corpus AS audited,
    if(audited, split_name(split), concat_ws('/', owner, split)) AS part,
    dense_rank() OVER (ORDER BY audited, split_order(split), part) AS stage,
    row_number() OVER (ORDER BY audited, split_order(split), part, file_id, ordinal) AS row_id,
    pair_id, label, file_id, line, task = 'entailment' AS directed,
    one.text_id AS text1, coalesce(two.text_id, 0) AS text2
FROM stored_rows
JOIN corpora ON corpora.corpus = in_corpus
JOIN text_ids AS one ON one.sentence_id = sentence1_id
LEFT JOIN text_ids AS two ON two.sentence_id = sentence2_id
WHERE (SELECT bool_and(checked) FROM (FROM check_place(in_corpus, NULL) UNION ALL FROM check_place(against, NULL)));

-- Each finding names the first row that gives rise to it, so that they grow no faster than the rows.
CREATE OR REPLACE MACRO repeat_findings(listed) AS TABLE
WITH
    firsts AS MATERIALIZED (SELECT stage, text1, text2, min(row_id) AS other_row FROM query_table(listed) GROUP BY ALL),
    -- Entailment in one direction says nothing of the other.
    questions AS (
        SELECT row_id, label, if(directed OR text1 < text2, [text1, text2], [text2, text1]) AS question
        FROM query_table(listed)
        WHERE label IS NOT NULL
    ),
    answers AS (SELECT question, 1 - label AS label, min(row_id) AS other_row FROM questions GROUP BY ALL)
SELECT if(text2 = 0, 'repeated_sentence', 'repeated_pair') AS finding, row_id, other_row
FROM query_table(listed) JOIN firsts USING (stage, text1, text2)
WHERE other_row < row_id
UNION ALL
SELECT 'swapped_pair', row_id, other_row
FROM query_table(listed) AS later
JOIN firsts ON firsts.stage = later.stage AND firsts.text1 = later.text2 AND firsts.text2 = later.text1
WHERE other_row < row_id AND later.text1 <> later.text2
UNION ALL
SELECT 'conflicting_label', row_id, other_row FROM questions JOIN answers USING (question, label) WHERE other_row < row_id
UNION ALL
SELECT 'identical_sides', row_id, NULL FROM query_table(listed) WHERE text1 = text2;

-- A row has at most one finding of each name for each earlier split.
CREATE OR REPLACE MACRO leak_findings(listed, threshold) AS TABLE
WITH
    row_pairs AS (
        SELECT row_id, stage, least(text1, text2) AS lower, greatest(text1, text2) AS higher FROM query_table(listed) WHERE text2 > 0
    ),
    first_pairs AS (SELECT stage AS other_stage, lower, higher, min(row_id) AS other_row FROM row_pairs GROUP BY ALL),
    row_texts AS MATERIALIZED (
        FROM (SELECT row_id, audited, stage, unnest([text1, text2]) AS text_id FROM query_table(listed)) WHERE text_id > 0
    ),
    first_texts AS MATERIALIZED (SELECT stage AS other_stage, text_id, min(row_id) AS other_row FROM row_texts GROUP BY ALL),
    leak_sides AS MATERIALIZED (
        SELECT text_id AS sentence_id, 1 AS side FROM row_texts WHERE audited AND stage > 1
        UNION
        SELECT text_id, -1 FROM row_texts WHERE stage < (SELECT max(stage) FROM row_texts)
    ),
    -- A text's best match in each split: itself if it is there, and otherwise the most similar.
    text_matches AS (
        SELECT text_id, other_stage, {inexact: false, distance: -1::DOUBLE, other_row: other_row} AS best FROM first_texts
        UNION ALL
        SELECT sentence1_id, other_stage, min({inexact: true, distance: -similarity, other_row: other_row})
        FROM similar_members('leak_sides', true, 'seq', 1, threshold, 'jaccard', 'word', 'collapsed', false)
        JOIN first_texts ON text_id = sentence2_id
        GROUP BY ALL
    ),
    row_matches AS (
        SELECT row_id, min(best) AS best FROM row_texts JOIN text_matches USING (text_id)
        WHERE other_stage < stage
        GROUP BY row_id, other_stage
    )
SELECT 'leaked_pair' AS finding, row_id, other_row, NULL::DOUBLE AS similarity
FROM row_pairs JOIN first_pairs USING (lower, higher)
WHERE other_stage < stage
UNION ALL
SELECT if(best.inexact, 'similar_sentence', 'shared_sentence'), row_id, best.other_row, if(best.inexact, -best.distance, NULL)
FROM row_matches;

CREATE OR REPLACE MACRO audit_findings(corpus, threshold := 0.8, against := NULL) AS TABLE
WITH
    listed_rows AS MATERIALIZED (FROM audited_rows(corpus, against)),
    findings AS (FROM repeat_findings('listed_rows') UNION ALL BY NAME FROM leak_findings('listed_rows', threshold)),
    placed_rows AS NOT MATERIALIZED (
        SELECT listed_rows.*, concat(name, ':', line) AS place FROM listed_rows JOIN files USING (file_id)
    )
SELECT
    finding, this.part AS split, this.place, this.pair_id, this.label,
    this.text1 AS sentence1_id, nullif(this.text2, 0) AS sentence2_id,
    other.part AS other_split, other.place AS other_place, other.pair_id AS other_pair_id, other.label AS other_label,
    other.text1 AS other_sentence1_id, nullif(other.text2, 0) AS other_sentence2_id,
    similarity, this.row_id AS row_number
FROM query_table(if(check_likeness('jaccard', threshold), 'findings', NULL)) AS found
JOIN placed_rows AS this USING (row_id)
LEFT JOIN placed_rows AS other ON other.row_id = other_row
WHERE this.audited AND own_file();

COMMENT ON MACRO TABLE audit_findings IS
'Each row of a corpus that repeats, contradicts or leaks from an earlier one: `finding split place pair_id label sentence1_id sentence2_id`, the same of the earlier row with `other_` before them, `similarity` and `row_number`. `against` names a corpus that counts as earlier than all of this one.';
