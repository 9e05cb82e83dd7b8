"""`similar` where it meets ingest: new text, other corpora, and saving pairs."""

import json

import pytest

import sngdb
from tests.support import column, conllu, ingest_parsed_pairs

BARKS = "The/DT/2/det dog/NN/3/nsubj barks/VBZ/0/root"
BARKS_LOUDLY = BARKS + " loudly/RB/3/advmod"
SLEEPS = "A/DT/2/det cat/NN/3/nsubj sleeps/VBZ/0/root"
NEW_TEXT = "A fire destroyed the cinema on Sunday.\nNobody was hurt."


def ingest_parses(db, path, *sentences):
    path.write_text(conllu(*sentences))
    db.ingest(path)


def test_new_texts_find_what_they_would_find_if_stored_and_change_no_file(example, copy_of):
    import pyarrow as pa

    texts = [NEW_TEXT, "The classrooms are too cold, teachers say.", "?!", "'); DROP TABLE pairs"]
    example.info()  # The first opening brings a cached file's macros up to date.
    before = example.path.read_bytes()
    found = example.similar(texts, kind="dep", limit=100)
    assert example.path.read_bytes() == before

    db = copy_of(example)
    db.ingest(pa.table({"text1": texts, "text2": texts}), name="asked", parser="spacy")
    expected = db.similar(corpus="asked", against="harbour", kind="dep", threshold=0.001)
    assert {row["query"] for row in found} == set(texts[:2])
    assert sorted((r["query"], r["text"], r["similarity"]) for r in found) == sorted(
        (r["text1"], r["text2"], r["similarity"]) for r in expected
    )


def test_the_nearest_sentence_comes_with_its_place(example, cli):
    text = "A fire destroyed the boathouse early on Sunday."
    (row,) = json.loads(cli(example, "similar", text, "--threshold", 1, "--format", "json").stdout)
    assert (row["text"], row["place"], row["occurrences"]) == (text, "harbour_test.txt:4", 2)


def test_saved_pairs_are_judged_like_any_others_with_nothing_parsed(example, copy_of):
    db = copy_of(example)
    settings = {"kind": "const", "n": 2, "measure": "overlap", "threshold": 0.3, "limit": 20}
    found = list(db.similar(**settings))
    sentences = column(db, "SELECT count(*) FROM sentences")
    summary = db.similar(save="found", **settings)
    assert (summary.pairs, summary.parsed) == (20, 0)
    assert column(db, "SELECT count(*) FROM sentences") == sentences
    saved = db.sql(
        """SELECT sentence1_id, sentence2_id, overlap, (metadata->>'similarity')::DOUBLE, label
        FROM scores('const', 2, 'A', corpus := 'found') JOIN pairs USING (pair_id)
        ORDER BY pair_id"""
    )
    assert [tuple(row.values()) for row in saved] == [
        (r["sentence1_id"], r["sentence2_id"], r["similarity"], r["similarity"], None)
        for r in found
    ]
    judged = "SELECT count(prediction) FROM predictions('const', 2, 'O', corpus := 'found')"
    assert column(db, judged) == [20]

    db.remove("harbour")
    assert column(db, judged) == [20]


def test_own_parses_are_saved_across_corpora(db, tmp_path, cli):
    ingest_parses(db, tmp_path / "old.conllu", BARKS, SLEEPS)
    ingest_parses(db, tmp_path / "new.conllu", BARKS_LOUDLY, SLEEPS)
    sides = ["--corpus", "new", "--against", "old"]
    saved = cli(db, "similar", *sides, "--kind", "dep", "--threshold", 0.75, "--save", "both")
    assert "2 paraphrase pairs" in saved.stdout
    assert column(db, "SELECT [text1, text2] FROM pair_texts ORDER BY pair_id") == [
        ["A cat sleeps", "A cat sleeps"],
        ["The dog barks loudly", "The dog barks"],
    ]
    assert column(db, "SELECT overlap FROM scores('dep', 2, 'A') ORDER BY pair_id") == [1, 0.75]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"save": "own"}, "is taken"),
        ({"save": " "}, "cannot be blank"),
        ({"save": "a@b"}, "or hold @"),
        ({"save": "x", "threshold": 1, "kind": "seq", "n": 7}, "nothing to save"),
        ({"save": "x", "against": "own"}, "one parser"),
    ],
)
def test_a_refused_save_stores_nothing(example, copy_of, tmp_path, settings, message):
    db = copy_of(example)
    ingest_parsed_pairs(db, tmp_path / "own", [(BARKS, SLEEPS, 0)], name="own")
    before = list(db.info())
    with pytest.raises(sngdb.UsageError, match=message):
        db.similar(corpus="harbour", **settings)
    assert list(db.info()) == before


def test_exact_repeats_count_once_and_a_notice_says_so(db, tmp_path, cli):
    ingest_parses(db, tmp_path / "dogs.conllu", BARKS, BARKS, BARKS_LOUDLY, SLEEPS)
    shown = cli(db, "similar", "--threshold", 0.75, "--clusters", "--format", "json")
    assert [(row["text"], row["occurrences"]) for row in json.loads(shown.stdout)] == [
        ("The dog barks", 2),
        ("The dog barks loudly", 1),
    ]
    assert "exact repeats, of which there are 1" in shown.stderr


def test_dependency_grams_are_refused_where_there_are_only_phrases(db, tmp_path):
    (tmp_path / "trees.ptb").write_text(
        "(S (NP (NN dogs)) (VP (VBP bark)))\n(S (NP (NN dogs)) (VP (VBP bite)))\n"
    )
    db.ingest(tmp_path / "trees.ptb")
    assert [row["similarity"] for row in db.similar(threshold=0.3)] == [1 / 3]
    with pytest.raises(sngdb.UsageError, match="no dependency trees"):
        db.similar(kind="dep")
