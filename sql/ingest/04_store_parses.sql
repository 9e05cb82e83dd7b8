-- Stores the parses of a batch that the file lacks, and leaves their ids in `new_sentences`.
-- A parser's text is known by itself, and a supplied parse by all that it holds.
CREATE OR REPLACE TEMP TABLE batch_digests AS
WITH parts AS (
    SELECT row, to_json(token)::VARCHAR AS part FROM (SELECT row, struct_pack(*COLUMNS(* EXCLUDE row)) AS token FROM batch_tokens WHERE $given)
    UNION ALL
    SELECT row, concat_ws(' ', constituent, parent, label) FROM batch_constituents WHERE $given
    UNION ALL
    SELECT row, concat(projected, to_json(extra_lines)) FROM batch_sentences WHERE $given
)
SELECT row, md5(concat(text, fingerprint))::UUID AS digest
FROM batch_sentences
LEFT JOIN (SELECT row, sum(short_hash(part)) AS fingerprint FROM parts GROUP BY row) USING (row);

CREATE OR REPLACE TEMP TABLE new_sentences AS
SELECT
    min(row) AS row, digest,
    ((SELECT coalesce(max(sentence_id), 0) FROM sentences) + row_number() OVER (ORDER BY min(row)))::INTEGER AS sentence_id
FROM batch_digests ANTI JOIN (SELECT digest FROM sentences WHERE parser_id = $parser_id) USING (digest)
GROUP BY digest;

INSERT INTO sentences BY NAME
SELECT
    sentence_id, text, $parser_id AS parser_id, digest, projected,
    row NOT IN (SELECT row FROM batch_tokens WHERE head IS NULL) AS has_dependencies,
    if(len(extra_lines) > 0, to_json(extra_lines), NULL) AS extra_lines
FROM batch_sentences JOIN new_sentences USING (row)
ORDER BY sentence_id;

INSERT INTO tokens BY NAME
SELECT sentence_id, batch_tokens.* EXCLUDE (row) FROM batch_tokens JOIN new_sentences USING (row)
ORDER BY sentence_id, position;

INSERT INTO constituents BY NAME
SELECT sentence_id, batch_constituents.* EXCLUDE (row) FROM batch_constituents JOIN new_sentences USING (row)
ORDER BY sentence_id, constituent;
