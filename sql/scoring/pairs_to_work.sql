-- A corpus's pairs, and the tables that work_counts.sql and work_matrix_scores.sql fill for them.
CREATE OR REPLACE TEMP TABLE pairs_to_work AS
SELECT pair_id, corpus, sentence1_id, sentence2_id
FROM pairs SEMI JOIN usable_corpora($corpus, combination_of($tech), needs_dependencies($kind, $n, $element)) USING (corpus);

CREATE OR REPLACE TEMP TABLE fresh_counts (pair_id INTEGER, size1 INTEGER, size2 INTEGER, matched1 INTEGER, matched2 INTEGER, share_a_word BOOLEAN);
CREATE OR REPLACE TEMP TABLE fresh_matrix_scores (pair_id INTEGER, share_a_word BOOLEAN, score DOUBLE);
