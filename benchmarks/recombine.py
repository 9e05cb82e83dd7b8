"""Any number of parsed pairs, made from a corpus's by swapping nouns and adjectives for others."""

import sngdb

# A word gets the same stand-in on both sides of a pair, so that overlaps stay as they were.
TREES = """
CREATE TEMP TABLE trees AS
WITH
    stand_ins AS (
        SELECT xpos, form, lemma, row_number() OVER (PARTITION BY xpos ORDER BY form) - 1 AS pick
        FROM (
            SELECT DISTINCT ON (xpos, form) xpos, form, lemma FROM tokens
            WHERE xpos IN ('NN', 'NNS', 'NNP', 'JJ') ORDER BY xpos, form, lemma
        )
    ),
    choices AS (SELECT xpos, count(*) AS options FROM stand_ins GROUP BY xpos),
    swapped AS (
        SELECT pair_id, side, tokens.*, md5_number_lower(concat(lower(form), pair_id, '/', $copy)) % options AS pick
        FROM corpus_sentences JOIN tokens USING (sentence_id) LEFT JOIN choices USING (xpos)
    ),
    lines AS (
        SELECT
            pair_id, side, position, coalesce(new.form, swapped.form) AS written,
            concat_ws(e'\\t', position, written, coalesce(new.lemma, swapped.lemma), upos, xpos, '_', head, relation, '_', '_') AS line
        FROM swapped LEFT JOIN stand_ins AS new USING (xpos, pick)
    )
SELECT pair_id, side, string_agg(written, ' ' ORDER BY position) AS text, string_agg(line, e'\\n' ORDER BY position) AS block
FROM lines GROUP BY ALL
"""
PAIRS = """
SELECT split, label, one.text AS text1, two.text AS text2, one.block AS block1, two.block AS block2
FROM pairs
JOIN (FROM trees WHERE side = 1) AS one USING (pair_id)
JOIN (FROM trees WHERE side = 2) AS two USING (pair_id)
ORDER BY md5(pair_id::VARCHAR)
"""
PARTS = ("first.conllu", "second.conllu", "labels.txt")


def _pairs(source):
    seen = set()
    with sngdb.connect(source) as db:
        for copy in range(10**6):
            db.sql("DROP TABLE IF EXISTS trees;" + TREES, {"copy": copy})
            for pair in db.sql(PAIRS):
                texts = {hash(pair["text1"]), hash(pair["text2"])}
                if len(texts) == 2 and seen.isdisjoint(texts):
                    seen |= texts
                    yield pair


def write_pairs(source, folder, count):
    """Aligned files for a train and a test split, with no text twice. Returns them by split."""
    files = {split: [folder / f"{split}.{part}" for part in PARTS] for split in ("train", "test")}
    done = folder / "done"
    if not done.exists():
        folder.mkdir(exist_ok=True)
        opened = {s: [path.open("w", encoding="utf-8") for path in files[s]] for s in files}
        for _, pair in zip(range(count), _pairs(source), strict=False):
            first, second, labels = opened["test" if pair["split"] == "test" else "train"]
            first.write(f"# text = {pair['text1']}\n{pair['block1']}\n\n")
            second.write(f"# text = {pair['text2']}\n{pair['block2']}\n\n")
            labels.write(f"{pair['label']}\n")
        for out in (*opened["train"], *opened["test"]):
            out.close()
        done.touch()
    return files
