-- Merges the incoming rows into the corpus. A row that was stored before keeps its pair_id. Rows from
-- standard input or a data frame only ever add or update, and what they leave blank stays as it was.
-- Leaves `new_pairs` to be scored, and `gone_pairs` and `released_sentences` for sql/store/forget.sql.
CREATE OR REPLACE TEMP TABLE matched_rows (source INTEGER, ordinal INTEGER, old_file_id INTEGER, old_ordinal INTEGER);

-- Couples incoming and stored rows with the same texts, one to one and in order. Strictness 2 also wants
-- the same split and document, and 3 the same label and id, which tells a repeated pair's rows apart.
CREATE OR REPLACE TEMP MACRO more_matches(piped, strictness) AS TABLE
WITH
    new AS (
        SELECT source, ordinal, texts, [split, document, label::VARCHAR, source_id][:2 * strictness - 2] AS traits,
               row_number() OVER (PARTITION BY texts, traits ORDER BY source, ordinal) AS repeat
        FROM familiar_rows ANTI JOIN matched_rows USING (source, ordinal) ANTI JOIN repeating_sources USING (source)
        WHERE (path IS NULL) = piped AND (strictness > 1 OR NOT piped OR (split IS NULL AND document IS NULL))
    ),
    old AS (
        SELECT file_id, ordinal, texts, [split, document, label::VARCHAR, source_id][:2 * strictness - 2] AS traits,
               row_number() OVER (PARTITION BY texts, traits ORDER BY replaced <> (strictness > 1), file_id, ordinal) AS repeat
        FROM stored_rows
        SEMI JOIN new USING (texts)
        ANTI JOIN matched_rows ON file_id = old_file_id AND stored_rows.ordinal = old_ordinal
        LEFT JOIN yielding_files USING (file_id)
        WHERE if(
            piped,
            replaced IS NOT TRUE,
            replaced IS NOT NULL AND (strictness > 1 OR loose OR (placeless AND split IS NULL AND pair_id IS NOT NULL))
        )
    )
SELECT source, new.ordinal, file_id, old.ordinal FROM new JOIN old USING (texts, traits, repeat);

INSERT INTO matched_rows FROM more_matches(false, 3);
INSERT INTO matched_rows FROM more_matches(false, 2);
INSERT INTO matched_rows FROM more_matches(false, 1);
INSERT INTO matched_rows FROM more_matches(true, 3);
INSERT INTO matched_rows FROM more_matches(true, 2);
INSERT INTO matched_rows FROM more_matches(true, 1);

CREATE OR REPLACE TEMP TABLE merged AS
WITH
    starts AS (
        SELECT source, file_id, path IS NULL AS piped, if(
            piped, coalesce(last_ordinal, 0) + sum(records) OVER (PARTITION BY file_id ORDER BY source) - records, 0
        )::INTEGER AS start
        FROM incoming_files
        JOIN (SELECT source, max(ordinal) AS records FROM incoming GROUP BY source) USING (source)
        LEFT JOIN file_sizes USING (file_id)
    ),
    coupled AS (
        SELECT new.*, starts.* EXCLUDE (source), old, if(piped, old, NULL) AS kept
        FROM incoming AS new
        JOIN starts USING (source)
        LEFT JOIN matched_rows USING (source, ordinal)
        LEFT JOIN stored_rows AS old ON old.file_id = old_file_id AND old.ordinal = old_ordinal
    )
SELECT
    sentence1_id, sentence2_id, identical, document, old.pair_id AS old_pair_id, old.file_id IS NULL AS is_new,
    coalesce(kept.file_id, file_id) AS file_id, coalesce(kept.ordinal, start + ordinal) AS ordinal, coalesce(kept.line, line) AS line,
    coalesce(split, kept.split) AS split, coalesce(label, kept.label) AS label, coalesce(grade, kept.grade) AS grade,
    if(coupled.label IS NULL, coalesce(source_label, kept.source_label), source_label) AS source_label,
    coalesce(source_id, kept.source_id) AS source_id, coalesce(metadata, kept.metadata) AS metadata,
    coalesce(source_id1, kept.source_id1) AS source_id1, coalesce(source_id2, kept.source_id2) AS source_id2,
    old.split AS old_split, old.label AS old_label, old.grade AS old_grade
FROM coupled;

DROP TABLE incoming;

CREATE OR REPLACE TEMP TABLE leaving_rows AS
SELECT file_id, old.ordinal, pair_id, sentence1_id, sentence2_id, source IS NULL AS dropped
FROM pairs_and_passages() AS old LEFT JOIN matched_rows ON file_id = old_file_id AND old.ordinal = old_ordinal
WHERE source IS NOT NULL OR file_id IN (SELECT file_id FROM yielding_files WHERE replaced);

DROP TABLE stored_rows;

CREATE OR REPLACE TEMP TABLE gone_pairs AS SELECT pair_id FROM leaving_rows WHERE dropped AND pair_id IS NOT NULL;
CREATE OR REPLACE TEMP TABLE released_sentences AS
SELECT sentence1_id AS sentence_id FROM leaving_rows WHERE dropped
UNION
SELECT sentence2_id FROM leaving_rows WHERE dropped AND pair_id IS NOT NULL;

CREATE OR REPLACE TEMP TABLE new_pairs AS
SELECT
    ((SELECT coalesce(max(pair_id), 0) FROM pairs) + row_number() OVER (ORDER BY file_id, ordinal))::INTEGER AS pair_id,
    $corpus AS corpus, file_id, ordinal, sentence1_id, sentence2_id
FROM merged
WHERE sentence2_id IS NOT NULL AND is_new
ORDER BY pair_id;

DELETE FROM pairs WHERE pair_id IN (SELECT pair_id FROM leaving_rows);
DELETE FROM passages USING leaving_rows WHERE passages.file_id = leaving_rows.file_id AND passages.ordinal = leaving_rows.ordinal;

INSERT INTO pairs BY NAME
SELECT
    coalesce(old_pair_id, new_pairs.pair_id) AS pair_id, $corpus AS corpus, split, label,
    merged.sentence1_id, merged.sentence2_id, source_id, source_id1, source_id2, source_label, grade,
    identical, 0 AS fold, metadata, file_id, line, ordinal
FROM merged LEFT JOIN new_pairs USING (file_id, ordinal)
WHERE merged.sentence2_id IS NOT NULL
ORDER BY 1;

INSERT INTO passages BY NAME
SELECT $corpus AS corpus, split, sentence1_id AS sentence_id, document, source_id, metadata, file_id, line, ordinal
FROM merged
WHERE sentence2_id IS NULL
ORDER BY file_id, ordinal;

-- A file that has given up all its rows is forgotten.
CREATE OR REPLACE TEMP TABLE spent_files AS
SELECT file_id FROM yielding_files
EXCEPT SELECT file_id FROM incoming_files
EXCEPT SELECT file_id FROM pairs
EXCEPT SELECT file_id FROM passages;

DELETE FROM files WHERE file_id IN (FROM spent_files);
DELETE FROM rejected_rows WHERE file_id IN (FROM spent_files);

SELECT error(concat('That would leave nothing in ', $corpus, '. To drop it, run `sngdb remove ', $corpus, '`.'))
WHERE NOT EXISTS (FROM files WHERE corpus = $corpus);

SELECT
    (SELECT count(*) FROM new_pairs) AS new_pairs,
    count(*) FILTER (sentence2_id IS NULL AND is_new) AS new_passages,
    count(*) FILTER (NOT is_new AND (old_split, old_label, old_grade) IS DISTINCT FROM (split, label, grade)) AS changed,
    (SELECT count(*) FROM leaving_rows WHERE dropped) AS dropped,
    (SELECT coalesce(list(name ORDER BY source), []) FROM repeating_sources) AS repeating_files
FROM merged;
