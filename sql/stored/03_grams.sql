-- Grams. A path gram is known by its last word: a word ends at most one gram of each kind and size.
-- `among` is always the name of a table, view or CTE that limits the work.

CREATE OR REPLACE VIEW edges AS
SELECT sentence_id, head, position AS dependent, relation FROM tokens WHERE head IS NOT NULL;

COMMENT ON VIEW edges IS 'The dependency edges, punctuation included, as the parser gave them.';
COMMENT ON COLUMN edges.sentence_id IS 'The text, in `sentences`.';
COMMENT ON COLUMN edges.head IS 'The position of the head, from 1; 0 for ROOT.';
COMMENT ON COLUMN edges.dependent IS 'The position of the dependent.';
COMMENT ON COLUMN edges.relation IS 'The relation between them.';

-- The words as nodes: what each shows for an element, and the position that a gram reaches next.
CREATE OR REPLACE MACRO word_nodes(kind, element, tree) AS TABLE
SELECT
    sentence_id,
    position,
    CASE element
        WHEN 'word' THEN word
        WHEN 'lemma' THEN lemma
        WHEN 'pos' THEN tag
        WHEN 'upos' THEN coalesce(upos, tag)
        WHEN 'relation' THEN coalesce(if(tree = 'plain', NULL, collapsed_relation), relation, '_')
    END AS node,
    CASE kind
        WHEN 'seq' THEN previous
        WHEN 'const' THEN NULL
        ELSE if(tree = 'plain', head, collapsed_head)
    END AS above,
    phrases,
    stop,
    negated
FROM words;

-- Takes each path one step further. `reached` is the node there, or NULL where the path has ended.
CREATE OR REPLACE MACRO longer_paths(paths, nodes) AS TABLE
SELECT
    path.* REPLACE (
        next.node AS reached,
        next.above AS above,
        path.longest + (next.position IS NOT NULL)::INTEGER AS longest,
        path.stop_free + (path.stop_free = path.longest AND next.stop IS FALSE)::INTEGER AS stop_free,
        path.rooted OR path.above IS NOT DISTINCT FROM 0 AS rooted
    )
FROM query_table(paths) AS path
LEFT JOIN query_table(nodes) AS next ON next.sentence_id = path.sentence_id AND next.position = path.above;

-- The dep, const or seq grams that end at each word, up to a size, in one row as in `gram_paths`.
-- `rooted` says that the longest of them starts at ROOT.
CREATE OR REPLACE MACRO walk_paths(kind, largest, element, tree, among) AS TABLE
WITH
    last_nodes AS NOT MATERIALIZED (
        FROM word_nodes(kind, last_element(element), tree) SEMI JOIN query_table(among) USING (sentence_id)
    ),
    upper_nodes AS MATERIALIZED (
        SELECT sentence_id, position, node, above, stop
        FROM word_nodes(kind, upper_element(element), tree) SEMI JOIN query_table(among) USING (sentence_id)
        UNION ALL
        SELECT DISTINCT sentence_id, 0, 'root', NULL, false FROM query_table(among)
    ),
    paths1 AS (
        SELECT
            sentence_id, position, node AS node1, 1 AS longest, (NOT stop)::INTEGER AS stop_free, false AS rooted, above, node AS reached,
            NULL::VARCHAR AS node2, node2 AS node3, node2 AS node4, node2 AS node5, node2 AS node6, node2 AS node7
        FROM last_nodes
    ),
    paths2 AS (SELECT * REPLACE (reached AS node2) FROM longer_paths('paths1', 'upper_nodes')),
    paths3 AS (SELECT * REPLACE (reached AS node3) FROM longer_paths('paths2', 'upper_nodes')),
    paths4 AS (SELECT * REPLACE (reached AS node4) FROM longer_paths('paths3', 'upper_nodes')),
    paths5 AS (SELECT * REPLACE (reached AS node5) FROM longer_paths('paths4', 'upper_nodes')),
    paths6 AS (SELECT * REPLACE (reached AS node6) FROM longer_paths('paths5', 'upper_nodes')),
    paths7 AS (SELECT * REPLACE (reached AS node7) FROM longer_paths('paths6', 'upper_nodes')),
    phrase_paths AS (
        SELECT
            sentence_id, position, node AS node1, phrases[1] AS node2, phrases[2] AS node3, phrases[3] AS node4,
            phrases[4] AS node5, phrases[5] AS node6, phrases[6] AS node7,
            least(len(phrases) + 1, largest)::INTEGER AS longest, if(stop, 0, longest) AS stop_free, false AS rooted
        FROM last_nodes
    )
SELECT sentence_id, position, node1, node2, node3, node4, node5, node6, node7, longest, stop_free, rooted
FROM query_table(if(kind = 'const', 'phrase_paths', 'paths' || largest));

-- The grams of size n in `paths`. `first_node` is the one that each starts with.
CREATE OR REPLACE MACRO spelled_paths(paths, n) AS TABLE
SELECT
    path.*,
    concat_ws(
        ':', if(n > 6, node7, NULL), if(n > 5, node6, NULL), if(n > 4, node5, NULL),
        if(n > 3, node4, NULL), if(n > 2, node3, NULL), if(n > 1, node2, NULL), node1
    ) AS gram,
    CASE n WHEN 1 THEN node1 WHEN 2 THEN node2 WHEN 3 THEN node3 WHEN 4 THEN node4 WHEN 5 THEN node5 WHEN 6 THEN node6 ELSE node7 END AS first_node,
    n > stop_free AS has_stop
FROM query_table(paths) AS path
WHERE n <= longest;

-- Every dep, const or seq gram whose size is in a range.
CREATE OR REPLACE MACRO walk_grams(kind, smallest, largest, element, tree, among) AS TABLE
WITH sized_paths AS NOT MATERIALIZED (
    SELECT *, unnest(range(smallest, largest + 1))::INTEGER AS size FROM walk_paths(kind, largest, element, tree, among)
)
SELECT sentence_id, position, size AS n, first_node, gram, has_stop, rooted AND size = longest AS has_root
FROM spelled_paths('sized_paths', size);

-- The grams that ingest stored, of one size.
CREATE OR REPLACE MACRO stored_grams(n) AS TABLE
WITH stored_paths AS NOT MATERIALIZED (SELECT *, NULL::VARCHAR AS node5, node5 AS node6, node5 AS node7 FROM gram_paths)
SELECT sentence_id, kind, n::INTEGER AS n, gram, position, has_stop FROM spelled_paths('stored_paths', n);

CREATE OR REPLACE VIEW sngrams AS
FROM stored_grams(1) UNION ALL FROM stored_grams(2) UNION ALL FROM stored_grams(3) UNION ALL FROM stored_grams(4);

COMMENT ON VIEW sngrams IS 'Every gram of words of sizes 1 to 4, repeats included.';
COMMENT ON COLUMN sngrams.sentence_id IS 'The text, in `sentences`.';
COMMENT ON COLUMN sngrams.kind IS '`dep`, `const` or `seq`.';
COMMENT ON COLUMN sngrams.n IS 'The number of nodes.';
COMMENT ON COLUMN sngrams.gram IS 'The nodes joined by colons: `root:have`, `NP:NN:forum`.';
COMMENT ON COLUMN sngrams.position IS 'The position of its last word.';
COMMENT ON COLUMN sngrams.has_stop IS 'Whether it holds a stop word.';

CREATE OR REPLACE MACRO is_stored(kind, n, element, tree) AS
    lower(kind) IN ('dep', 'const', 'seq') AND n <= 4
    AND upper_element(element) = 'word' AND last_element(element) = 'word' AND lower(tree) = 'collapsed';

-- Shaped grams are those that are no path. Each has a `shape`, which must be equal for a match, and
-- `slots`, the positions of the words that must match one for one.
CREATE OR REPLACE MACRO phrase_edges(element, among) AS TABLE
WITH
    phrase AS (FROM constituents SEMI JOIN query_table(among) USING (sentence_id)),
    children AS (
        SELECT sentence_id, parent, bare_label(label) AS label, first AS position, constituent AS place FROM phrase
        UNION ALL
        SELECT tokens.sentence_id, tokens.phrase, words.tag, tokens.position, -2 * tokens.position
        FROM tokens JOIN words USING (sentence_id, position) SEMI JOIN query_table(among) USING (sentence_id)
    )
SELECT
    children.sentence_id, place AS gram_id, children.position,
    coalesce(bare_label(phrase.label), 'ROOT') || ':' || children.label AS gram,
    false AS has_stop, gram AS shape, []::INTEGER[] AS slots
FROM children LEFT JOIN phrase ON phrase.sentence_id = children.sentence_id AND phrase.constituent = children.parent
UNION ALL
SELECT sentence_id, 1 - 2 * position, position, gram, has_stop, first_node || ':', [position]
FROM walk_grams('const', 2, 2, element, 'plain', among);

-- NP-SBJ is NP.
CREATE OR REPLACE MACRO bare_label(label) AS regexp_replace(label, '^([^-=]+)[-=].*$', '\1');

CREATE OR REPLACE MACRO is_shaped(kind, n) AS lower(kind) IN ('subtree', 'constedges') AND n > 1;

CREATE OR REPLACE MACRO shaped_grams(kind, n, element, tree, among) AS TABLE
WITH
    constedges AS (FROM phrase_edges(element, among)),
    subtree AS (FROM subtree_grams(n, element, lower(tree), among))
SELECT sentence_id, gram_id, position, gram, has_stop, shape, slots FROM query_table(lower(kind));

CREATE OR REPLACE MACRO grams(kind, n, element := 'word', tree := 'collapsed', among := 'sentences') AS TABLE
WITH
    read_grams AS (
        SELECT *, position AS gram_id
        FROM stored_grams(n) AS stored SEMI JOIN query_table(among) USING (sentence_id)
        WHERE stored.kind = lower(kind)
    ),
    walked_grams AS (SELECT *, position AS gram_id FROM walk_grams(lower(kind), n, n, element, lower(tree), among)),
    built_grams AS (FROM shaped_grams(kind, n, element, tree, among))
SELECT sentence_id, gram_id, position, gram, has_stop
FROM query_table(CASE
    WHEN NOT check_grams(kind, n, element, tree) THEN NULL
    WHEN is_stored(kind, n, element, tree) THEN 'read_grams'
    WHEN is_shaped(kind, n) THEN 'built_grams'
    ELSE 'walked_grams'
END)
WHERE own_file();

COMMENT ON MACRO TABLE grams IS
'The grams of any kind, size and element: `sentence_id gram_id position gram has_stop`. `among` names a table or CTE with the `sentence_id`s to keep.';
