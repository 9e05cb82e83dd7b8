-- Lin similarities and word alignments for the new pairs in `run_pairs`.
--
-- lin = 2·IC(a) / (c1 + c2) at its highest over shared ancestors a, where c is the least information
-- content among a word's senses under a. To reach a floor t, IC(a) must be at least c·t / (2 − t).
CREATE OR REPLACE TEMP TABLE run_sentences AS FROM sentences_of('run_pairs');

INSERT INTO lin_similarity
WITH
    pair_words AS MATERIALIZED (
        SELECT DISTINCT pair_id, word
        FROM (SELECT pair_id, unnest([sentence1_id, sentence2_id]) AS sentence_id FROM run_pairs WHERE $language = 'en')
        JOIN words USING (sentence_id)
    ),
    numbered AS MATERIALIZED (SELECT word, row_number() OVER ()::INTEGER AS word_id FROM (SELECT DISTINCT word FROM pair_words)),
    batch_senses AS MATERIALIZED (SELECT word_id, synset FROM senses_of('numbered') JOIN numbered USING (word) WHERE pos IN ('n', 'v')),
    -- The semi-joins keep the planner from joining all of WordNet to itself first.
    lineages AS MATERIALIZED (SELECT synset, ancestor FROM wordnet_ancestors SEMI JOIN batch_senses USING (synset)),
    contents AS MATERIALIZED (
        SELECT synset, information_content FROM wordnet_synsets WHERE synset IN (SELECT ancestor FROM lineages)
    ),
    word_ancestors AS MATERIALIZED (
        SELECT word_id, ancestor, any_value(above.information_content) AS shared, min(sense.information_content) AS own
        FROM batch_senses
        JOIN lineages USING (synset)
        LEFT JOIN contents AS sense USING (synset)
        LEFT JOIN contents AS above ON above.synset = ancestor
        GROUP BY word_id, ancestor
        HAVING shared > 0 AND shared >= own * lin_floor() / (2 - lin_floor()) - 1e-9
    ),
    meetings AS MATERIALIZED (
        SELECT pair_id, word_id, ancestor, shared, own
        FROM pair_words JOIN numbered USING (word) JOIN word_ancestors USING (word_id)
    ),
    similar_words AS (
        SELECT one.word_id AS id1, two.word_id AS id2, max(2 * one.shared / (one.own + two.own)) AS similarity
        FROM meetings AS one JOIN meetings AS two USING (pair_id, ancestor)
        WHERE one.word_id < two.word_id AND 2 * one.shared / (one.own + two.own) >= lin_floor()
        GROUP BY ALL
    )
SELECT one.word, two.word, similarity
FROM (SELECT unnest([id1, id2]) AS id1, unnest([id2, id1]) AS id2, similarity FROM similar_words)
JOIN numbered AS one ON one.word_id = id1
JOIN numbered AS two ON two.word_id = id2
ANTI JOIN lin_similarity ON word1 = one.word AND word2 = two.word
ORDER BY ALL;

INSERT INTO alignments BY NAME FROM align_words('run_pairs') ORDER BY pair_id, position1, position2;
