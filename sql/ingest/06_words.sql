-- The new sentences' words: their stems, negation, and places in the plain, collapsed and phrase trees.
INSERT INTO vocabulary
SELECT $language, word, stem, word IN (SELECT word FROM stop_words WHERE language = $language)
FROM new_words JOIN stems USING (word)
ORDER BY word;

INSERT INTO synonyms
SELECT new_synonyms.word, synonym, stem FROM new_synonyms JOIN stems ON stems.word = synonym ORDER BY ALL;

-- For each node that is left out, the nearest node above it that stays. `left_out` has sentence_id, position, head.
CREATE OR REPLACE TEMP MACRO bypasses(left_out) AS TABLE
WITH RECURSIVE climb AS (
    SELECT sentence_id, position, head, 0 AS steps FROM query_table(left_out)
    UNION ALL
    SELECT climb.sentence_id, climb.position, above.head, steps + 1
    FROM climb JOIN query_table(left_out) AS above ON above.sentence_id = climb.sentence_id AND above.position = climb.head
)
SELECT sentence_id, position AS head, arg_max(climb.head, steps) AS new_head FROM climb GROUP BY sentence_id, position;

CREATE OR REPLACE TEMP TABLE plain_words AS
WITH
    punctuation AS (FROM new_tokens WHERE NOT is_word),
    -- Each token that opens or closes a negation, which holds until the next such token.
    negations AS (
        SELECT sentence_id, position, word IN ('not', 'n''t', 'n’t') AS opens,
               lead(position, 1, 2147483647) OVER (PARTITION BY sentence_id ORDER BY position) AS until
        FROM new_tokens
        WHERE $language = 'en' AND word IN ('not', 'n''t', 'n’t', ',', '.', ':', ';')
    )
SELECT
    token.* EXCLUDE (is_word) REPLACE (coalesce(new_head, token.head) AS head),
    split_part(lower(relation), ':', 1) AS role,
    negation.opens IS NOT NULL AS negated,
    lag(token.position) OVER (PARTITION BY token.sentence_id ORDER BY token.position) AS previous
FROM new_tokens AS token
LEFT JOIN bypasses('punctuation') USING (sentence_id, head)
LEFT JOIN (FROM negations WHERE opens) AS negation
    ON negation.sentence_id = token.sentence_id AND token.position > negation.position AND token.position <= negation.until
WHERE is_word;

-- What collapsing drops: prepositions that have an object, conjunctions and possessive markers.
CREATE OR REPLACE TEMP TABLE dropped_words AS
WITH RECURSIVE
    objects AS (SELECT sentence_id, head AS position FROM plain_words WHERE role IN ('pobj', 'pcomp')),
    markers AS (
        FROM plain_words WHERE role IN ('case', 'cc')
        UNION ALL
        FROM plain_words SEMI JOIN objects USING (sentence_id, position)
        WHERE role IN ('prep', 'agent', 'dative', 'pcomp') OR (upos = 'ADP' AND role NOT IN ('case', 'cc'))
    ),
    -- A preposition of several words goes as a whole: first the words above its last one (out of)...
    with_openings AS (
        FROM markers
        UNION
        SELECT opening.*
        FROM with_openings AS marker
        JOIN plain_words AS opening ON opening.sentence_id = marker.sentence_id AND opening.position = marker.head
        WHERE marker.role IN ('prep', 'pcomp') AND opening.position = marker.position - 1 AND (
            opening.upos = 'ADP' OR opening.role IN ('prep', 'agent', 'dative')
            OR opening.word IN ('ahead', 'apart', 'aside', 'due', 'instead', 'next', 'out', 'prior', 'regardless')
        )
    )
FROM with_openings
UNION
-- ...then the words below it (because of, such as, as well as).
SELECT part.*
FROM with_openings AS marker
JOIN plain_words AS part ON part.sentence_id = marker.sentence_id AND part.head = marker.position
WHERE part.role IN ('fixed', 'mwe')
    OR (part.role = 'pcomp' AND part.tag IN ('IN', 'TO'))
    OR (part.role IN ('advmod', 'amod') AND marker.position - part.position IN (1, 2)
        AND part.word IN ('as', 'instead', 'prior', 'rather', 'such', 'well'));

INSERT INTO words BY NAME
WITH
    new_phrases AS MATERIALIZED (
        SELECT sentence_id, constituent, parent, bare_label(label) AS label FROM constituents SEMI JOIN new_sentences USING (sentence_id)
        UNION ALL
        SELECT sentence_id, 0, NULL, 'ROOT' FROM new_sentences
    ),
    -- The dropped preposition names the relation that it marked: prep_on, or nmod_on in Universal Dependencies.
    case_markers AS (
        SELECT sentence_id, head AS position, string_agg(word, '_' ORDER BY dropped_words.position) AS marker
        FROM dropped_words
        WHERE role = 'case' AND tag <> 'POS'
        GROUP BY sentence_id, head
    )
SELECT
    plain.sentence_id, plain.position, plain.word, coalesce(lower(nullif(plain.lemma, '')), plain.word) AS lemma,
    stem, plain.upos, plain.tag, stop, plain.negated, plain.previous, plain.head, plain.relation,
    if(dropped.position IS NULL, coalesce(new_head, plain.head), NULL) AS collapsed_head,
    CASE
        WHEN dropped.position IS NOT NULL THEN NULL
        WHEN plain.role IN ('pobj', 'pcomp') AND dropped_head.word IS NOT NULL THEN 'prep_' || dropped_head.word
        ELSE concat_ws('_', plain.relation, marker)
    END AS collapsed_relation,
    list_filter([plain.tag, up1.label, up2.label, up3.label, up4.label, up5.label], lambda each: each IS NOT NULL) AS phrases
FROM plain_words AS plain
JOIN (FROM vocabulary WHERE language = $language) AS entry ON entry.word = plain.word
LEFT JOIN new_phrases AS up1 ON up1.sentence_id = plain.sentence_id AND up1.constituent = plain.phrase
LEFT JOIN new_phrases AS up2 ON up2.sentence_id = plain.sentence_id AND up2.constituent = up1.parent
LEFT JOIN new_phrases AS up3 ON up3.sentence_id = plain.sentence_id AND up3.constituent = up2.parent
LEFT JOIN new_phrases AS up4 ON up4.sentence_id = plain.sentence_id AND up4.constituent = up3.parent
LEFT JOIN new_phrases AS up5 ON up5.sentence_id = plain.sentence_id AND up5.constituent = up4.parent
LEFT JOIN dropped_words AS dropped ON dropped.sentence_id = plain.sentence_id AND dropped.position = plain.position
LEFT JOIN dropped_words AS dropped_head ON dropped_head.sentence_id = plain.sentence_id AND dropped_head.position = plain.head
LEFT JOIN bypasses('dropped_words') AS bypass ON bypass.sentence_id = plain.sentence_id AND bypass.head = plain.head
LEFT JOIN case_markers ON case_markers.sentence_id = plain.sentence_id AND case_markers.position = plain.position
ORDER BY plain.sentence_id, plain.position;
