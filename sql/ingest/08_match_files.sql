-- Decides what the staged sources mean for the corpus's stored files, in `yielding_files`:
--   replaced  its rows go, unless a source still holds them
--   loose     a source's row is one of its rows even under another split or document
-- A file that yields without being replaced gives up the rows that a source holds, and keeps the rest.
-- `file_states` says which stored files are gone from the disk, and which were emptied or superseded.
CREATE OR REPLACE TEMP TABLE incoming AS
WITH known AS MATERIALIZED (
    SELECT digest, sentence_id, text FROM sentences
    WHERE parser_id = $parser_id AND digest IN (SELECT unnest([digest1, digest2]) FROM staged_records)
)
SELECT
    staged.* EXCLUDE (digest1, digest2, text1, text2),
    one.sentence_id AS sentence1_id, two.sentence_id AS sentence2_id, one.text = two.text AS identical
FROM staged_records AS staged
JOIN known AS one ON one.digest = digest1
LEFT JOIN known AS two ON two.digest = digest2;

DROP TABLE staged_records;

-- `texts` is one number for a pair's two texts, or for an unpaired sentence.
CREATE OR REPLACE TEMP MACRO texts_key(one, two) AS (one::BIGINT << 32) + coalesce(two, 0);

-- Only the stored rows that share their texts with an incoming one, so that a few rows are quick to add.
CREATE OR REPLACE TEMP TABLE stored_rows AS
SELECT * EXCLUDE (identical, fold), texts_key(sentence1_id, sentence2_id) AS texts
FROM pairs_and_passages()
WHERE corpus = $corpus AND texts IN (SELECT texts_key(sentence1_id, sentence2_id) FROM incoming);

CREATE OR REPLACE TEMP TABLE file_sizes AS
SELECT file_id, count(*) AS size, max(ordinal) AS last_ordinal FROM pairs_and_passages() WHERE corpus = $corpus GROUP BY file_id;

-- The incoming rows that may be stored already. There are none for a new corpus.
CREATE OR REPLACE TEMP TABLE familiar_rows AS
SELECT source, ordinal, texts_key(sentence1_id, sentence2_id) AS texts, split, document, label, source_id, path
FROM incoming JOIN staged_sources USING (source)
WHERE texts IN (SELECT texts FROM stored_rows);

CREATE OR REPLACE TEMP TABLE yielding_files AS
WITH
    from_files AS (SELECT DISTINCT texts, split, document, parse_filename(path) AS filename FROM familiar_rows WHERE path IS NOT NULL),
    stored AS (
        SELECT file_id, path, texts, split, document, parse_filename(path) AS filename FROM stored_rows JOIN files USING (file_id)
    ),
    shares AS (
        SELECT
            file_id,
            count_if(texts IN (SELECT texts FROM from_files)) > size / 2 AS mostly_anywhere,
            count_if((texts, filename) IN (SELECT (texts, filename) FROM from_files)) > size / 2 AS mostly_in_namesake,
            count_if({texts: texts, place: [split, document, filename]} IN (
                SELECT {texts: texts, place: [split, document, filename]} FROM from_files
            )) > size / 2 AS mostly_in_place_in_namesake,
            count_if({texts: texts, place: [split, document]} IN (
                SELECT {texts: texts, place: [split, document]} FROM from_files
            )) = size AS wholly_in_place
        FROM stored JOIN file_sizes USING (file_id)
        GROUP BY file_id, size
    ),
    states AS (
        SELECT
            *, coalesce(state = 'gone', false) AS gone,
            path IS NOT NULL AND path NOT IN (SELECT unnest($paths::VARCHAR[])) AS elsewhere,
            path IN (SELECT path FROM staged_sources) AS read_again
        FROM files LEFT JOIN shares USING (file_id) LEFT JOIN file_states USING (path)
        WHERE corpus = $corpus
    )
-- A file of the same name and mostly the same rows, in another folder, is a new version too.
SELECT
    file_id,
    coalesce(read_again OR state = 'void' OR (elsewhere AND if(gone, mostly_in_namesake, mostly_in_place_in_namesake)), false) AS replaced,
    replaced OR (gone AND mostly_anywhere) AS loose,
    path IS NULL AS placeless
FROM states
WHERE replaced OR gone OR placeless OR (elsewhere AND wholly_in_place);

-- A new file that holds only rows of files that stay is left out.
CREATE OR REPLACE TEMP TABLE repeating_sources AS
WITH
    staying AS (SELECT DISTINCT texts, split, document, label FROM stored_rows ANTI JOIN yielding_files USING (file_id)),
    repeated AS (
        SELECT source, count(*) AS rows
        FROM familiar_rows AS new
        SEMI JOIN staying AS old ON new.texts = old.texts AND new.split IS NOT DISTINCT FROM old.split
            AND new.document IS NOT DISTINCT FROM old.document AND new.label IS NOT DISTINCT FROM old.label
        WHERE path NOT IN (SELECT path FROM files WHERE corpus = $corpus AND path IS NOT NULL)
        GROUP BY source
    )
SELECT source, name
FROM repeated JOIN (SELECT source, count(*) AS rows FROM incoming GROUP BY source) USING (source, rows)
JOIN staged_sources USING (source)
WHERE path IS NOT NULL;

-- Standard input and data frames have no place to be known by, so all of a corpus's count as one file.
CREATE OR REPLACE TEMP TABLE incoming_files AS
SELECT
    source, new.name, new.path, new.digest,
    coalesce(
        file_id,
        (SELECT coalesce(max(file_id), 0) FROM files) + min(source) OVER (PARTITION BY new.path)
    )::INTEGER AS file_id
FROM staged_sources AS new
ANTI JOIN repeating_sources USING (source)
LEFT JOIN (FROM files WHERE corpus = $corpus) AS old ON old.path IS NOT DISTINCT FROM new.path;

DELETE FROM files WHERE file_id IN (SELECT file_id FROM incoming_files);
INSERT INTO files SELECT DISTINCT ON (file_id) file_id, $corpus, name, path, digest FROM incoming_files ORDER BY file_id, source;

DELETE FROM rejected_rows WHERE file_id IN (SELECT file_id FROM yielding_files WHERE replaced);
INSERT INTO rejected_rows
FROM (
    SELECT $corpus, file_id, name, line, reason, content FROM staged_rejects JOIN incoming_files USING (source)
    EXCEPT ALL
    FROM rejected_rows
)
ORDER BY ALL;
