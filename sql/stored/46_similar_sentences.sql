-- Similar sentences: all pairs of them, and the nearest to a query.

CREATE OR REPLACE MACRO check_likeness(measure, threshold) AS
    one_of('measure', measure, ['jaccard', 'overlap'])
    AND demand(threshold > 0 AND threshold <= 1, concat('The threshold must be above 0 and at most 1, not ', threshold, '.'));

-- One row, or an error where no stored corpus has that name, or none of that name has that split.
-- DuckDB refuses a parameter that is named as a column of a view that the macro reads.
CREATE OR REPLACE MACRO check_place(in_corpus, in_split) AS TABLE
SELECT
    demand(
        in_corpus IS NULL OR list_contains(list(corpus), in_corpus),
        concat('There is no corpus "', in_corpus, '". Stored: ', string_agg(DISTINCT corpus, ', ' ORDER BY corpus), '.')
    )
    AND (in_split IS NULL OR one_of(
        'split', in_split, list_sort(list_distinct(list(part) FILTER (in_corpus IS NULL OR corpus = in_corpus)))
    )) AS checked
FROM (
    SELECT corpus, NULL AS part FROM corpora
    UNION
    SELECT corpus, lower(split_name(split)) FROM corpus_sentences WHERE in_split IS NOT NULL
);

-- The distinct sentences of a split; with none named, of all but `other_than`.
CREATE OR REPLACE MACRO sentences_in(in_corpus, in_split, other_than, on_dependencies, stop) AS TABLE
SELECT DISTINCT sentence_id
FROM corpus_sentences SEMI JOIN usable_corpora(in_corpus, if(stop, option_bit('stop'), 0), on_dependencies) USING (corpus)
WHERE coalesce(lower(split_name(split)) = lower(in_split), lower(split_name(split)) <> lower(other_than), true)
UNION ALL
SELECT NULL FROM check_place(in_corpus, in_split) WHERE NOT checked;

-- `members` names a relation with `sentence_id`, and `side`: 1, or with `across` 1 or -1.
CREATE OR REPLACE MACRO similar_members(members, across, kind, n, threshold, measure, element, tree, stop) AS TABLE
WITH
    compared_grams AS (SELECT sentence_id AS member, gram FROM grams(kind, n, element, tree, members) WHERE NOT (stop AND has_stop)),
    sided_grams AS (SELECT side * member AS member, gram FROM compared_grams JOIN query_table(members) ON sentence_id = member)
SELECT abs(member1) AS sentence1_id, abs(member2) AS sentence2_id, similarity, shared, size1, size2
FROM similar_bags(if(across, 'sided_grams', 'compared_grams'), lower(measure), threshold::DOUBLE, across);

CREATE OR REPLACE MACRO is_across(against, against_split) AS against IS NOT NULL OR against_split IS NOT NULL;

CREATE OR REPLACE MACRO in_one_corpus(corpus, against) AS against IS NULL OR against IS NOT DISTINCT FROM corpus;

CREATE OR REPLACE MACRO similar_pairs(
    kind, n, threshold, measure := 'jaccard', element := 'word', tree := 'collapsed', stop := false,
    corpus := NULL, split := NULL, against := NULL, against_split := NULL, unpaired := false
) AS TABLE
WITH
    one_side AS (
        SELECT sentence_id, 1 AS side
        FROM sentences_in(
            corpus, split, if(in_one_corpus(corpus, against), against_split, NULL), needs_dependencies(kind, n, element), stop
        )
    ),
    both_sides AS (
        FROM one_side
        UNION ALL
        SELECT sentence_id, -1
        FROM sentences_in(
            coalesce(against, corpus), against_split, if(in_one_corpus(corpus, against), split, NULL),
            needs_dependencies(kind, n, element), stop
        )
    ),
    compared_sentences AS MATERIALIZED (
        FROM query_table(CASE
            WHEN NOT check_likeness(measure, threshold) THEN NULL
            WHEN NOT is_across(against, against_split) THEN 'one_side'
            WHEN demand(
                NOT in_one_corpus(corpus, against) OR lower(split) IS DISTINCT FROM lower(against_split),
                'Both sides are the same sentences. To compare these with each other, name nothing to compare against.'
            ) THEN 'both_sides'
        END)
    ),
    every_pair AS (
        FROM similar_members('compared_sentences', is_across(against, against_split), kind, n, threshold, measure, element, tree, stop)
    ),
    known_pairs AS (
        SELECT unnest([pairs.sentence1_id, pairs.sentence2_id]) AS sentence1_id, unnest([pairs.sentence2_id, pairs.sentence1_id]) AS sentence2_id
        FROM pairs
        WHERE corpus IS NULL OR pairs.corpus IN (corpus, against)
    ),
    unknown_pairs AS (FROM every_pair ANTI JOIN known_pairs USING (sentence1_id, sentence2_id))
FROM query_table(if(unpaired, 'unknown_pairs', 'every_pair'))
WHERE own_file();

COMMENT ON MACRO TABLE similar_pairs IS
'Every two sentences whose `jaccard` or `overlap` reaches the threshold: `sentence1_id sentence2_id similarity shared size1 size2`. With `against` (a corpus) or `against_split`, the second sentence comes from there. `stop` leaves out grams that hold a stop word, and `unpaired` the pairs that the corpus already holds.';

-- Each sentence's distinct grams, with what each adds to the four counts.
CREATE OR REPLACE MACRO weighed_grams(gram_rows, measure, stop) AS TABLE
SELECT sentence_id, gram, if(lower(measure) = 'jaccard', 1, count(*)::INTEGER) AS weight
FROM query_table(gram_rows)
WHERE NOT (stop AND has_stop)
GROUP BY sentence_id, gram;

CREATE OR REPLACE MACRO nearest_sentences(
    queries, kind, n, measure := 'jaccard', element := 'word', tree := 'collapsed', stop := false,
    corpus := NULL, split := NULL
) AS TABLE
WITH
    searched_sentences AS MATERIALIZED (FROM sentences_in(corpus, split, NULL, needs_dependencies(kind, n, element), stop)),
    searched_grams AS (
        SELECT sentence_id, gram, has_stop FROM grams(kind, n, element, tree, 'searched_sentences')
    ),
    searched_bags AS MATERIALIZED (FROM weighed_grams('searched_grams', measure, stop)),
    query_bags AS MATERIALIZED (FROM weighed_grams(queries, measure, stop)),
    query_matches AS (
        SELECT asked.sentence_id AS query_id, found.sentence_id, sum(asked.weight) AS matched1, sum(found.weight) AS matched2
        FROM searched_bags AS found JOIN query_bags AS asked USING (gram)
        GROUP BY ALL
    ),
    query_counts AS (
        FROM query_matches
        JOIN (SELECT sentence_id AS query_id, sum(weight)::INTEGER AS size1 FROM query_bags GROUP BY ALL) USING (query_id)
        JOIN (SELECT sentence_id, sum(weight)::INTEGER AS size2 FROM searched_bags GROUP BY ALL) USING (sentence_id)
    )
SELECT
    query_id, sentence_id, bag_similarity(lower(measure), counted) AS similarity,
    shared_grams(counted)::INTEGER AS shared, size1, size2
FROM query_table(if(check_likeness(measure, 1), 'query_counts', NULL)) AS counted
WHERE own_file();

COMMENT ON MACRO TABLE nearest_sentences IS
'The similarity of each query to each sentence that shares a gram with it: `query_id sentence_id similarity shared size1 size2`. `queries` names a table or CTE shaped as `grams`, whose `sentence_id` becomes `query_id`.';

-- Where each sentence of `among` first stands in the corpora listed, and how often it occurs there.
CREATE OR REPLACE MACRO first_places(among, corpus_names) AS TABLE
WITH found_rows AS (SELECT corpus, unnest([sentence1_id, sentence2_id]) AS sentence_id, file_id, line, ordinal FROM pairs_and_passages())
SELECT sentence_id, count(*) AS occurrences, arg_min(concat(name, ':', line), (file_id, ordinal)) AS place
FROM found_rows SEMI JOIN query_table(among) USING (sentence_id) JOIN files USING (file_id)
WHERE list_contains(corpus_names, found_rows.corpus)
GROUP BY sentence_id;
