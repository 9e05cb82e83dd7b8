import json
import math
from collections import Counter

import pytest

import sngdb
from sngdb.analysis.explain import explanations
from sngdb.scoring.systems import decide, find_system
from tests.support import column, ingest_parsed_pairs


def explain_split(db, name, split="test"):
    """What `explain` gives for every pair of a split, by the one function that it calls."""
    ids = column(db, "SELECT pair_id FROM pairs WHERE $split IN ('all', split)", {"split": split})
    with db._reading() as session:
        system, corpus = find_system(session, name, None, {})
        decide(session, system, corpus, split)
        return explanations(session, system, corpus, ids)


def recount(explained, n):
    """The four counts, from the grams that the explanation lists."""
    grams = Counter((g["side"], g["status"]) for g in explained.grams if g["n"] == n)
    matched = [grams[side, "matched"] for side in (1, 2)]
    return [matched[0] + grams[1, "unmatched"], matched[1] + grams[2, "unmatched"], *matched]


def answer_by_hand(explained):
    size1, size2, matched1, matched2 = recount(explained, explained.counts[0]["n"])
    if explained.text1 == explained.text2:
        return True
    if not explained.words or not size2:
        return False
    if explained.measure == "coverage":
        return matched2 / size2 >= explained.threshold
    differences = max(size1 - matched1, size2 - matched2)
    return (differences - explained.slack) / max(size1, size2) <= explained.threshold


@pytest.mark.parametrize(
    ("corpus", "name"), [("msrp", None), ("msrp", "dep2:S"), ("rte3", None), ("rte3", "dep2:B")]
)
def test_explain_agrees_with_eval_on_every_test_pair(request, corpus, name):
    db = request.getfixturevalue(corpus)
    evaluation, explained = db.eval(name), explain_split(db, name)
    assert len(explained) == evaluation.pairs
    for pair in explained:
        assert answer_by_hand(pair) == pair.prediction
        assert (pair.threshold, pair.slack) == (evaluation.threshold, evaluation.slack)
    outcomes = Counter(pair.outcome for pair in explained)
    assert outcomes == {key: getattr(evaluation, key) for key in ("tp", "fp", "tn", "fn")}
    assert db.explain(explained[7].pair_id, system=name) == explained[7]


@pytest.mark.parametrize(
    "name",
    [
        "seq3:stem+hypernyms+stop",
        "const5:U",
        "dep2:C,lin=0.6,tree=plain,measure=overlap",
        "dep3:M,element=mixed",
        "dep2:E,element=word/relation",
        "const2:A,element=lemma",
        "constedges2:P",
        "subtree3:N",
        "linear:O",
        "matrix:M",
        "softcosine:C",
    ],
)
def test_the_listed_grams_add_up_to_the_counts_in_any_configuration(example, name):
    explained = explain_split(example, name, "all")
    assert any(pair.matches for pair in explained)
    for pair in explained:
        for counted in pair.counts:
            counts = [counted[key] for key in ("size1", "size2", "matched1", "matched2")]
            assert recount(pair, counted["n"]) == counts
        assert f"the answer is {'yes' if pair.prediction else 'no'}" in pair.arithmetic[-1]
    scores = column(example, "SELECT score FROM outcomes(?) ORDER BY pair_id", [name])
    assert [pair.score for pair in sorted(explained, key=lambda pair: pair.pair_id)] == scores


@pytest.fixture(scope="module")
def related(tmp_path_factory):
    db = sngdb.connect(":memory:", quiet=True)
    one = "The/DT/2/det canine/NN/3/nsubj played/VBD/0/root car/NN/3/obj disaster/NN/3/obl"
    two = "The/DT/2/det dog/NN/3/nsubj playing/VBG/0/root auto/NN/3/obj accident/NN/3/obl"
    apart = ("Cats/NNS/2/nsubj sleep/VBP/0/root", "Markets/NNS/2/nsubj crash/VBP/0/root", 0)
    pairs = [(one, two, 1), apart, ("Go/VB/0/root", "Go/VB/0/root", 1)]
    ingest_parsed_pairs(db, tmp_path_factory.mktemp("related"), pairs)
    return db


def test_each_match_has_its_reason(related):
    explained = related.explain(1, system="seq1:stem+synonyms+lin")
    why = {(match["gram1"], match["gram2"]): match["why"] for match in explained.matches}
    assert why["the", "the"] == "equal"
    assert why["played", "playing"] == "stem"
    assert why["car", "auto"] == "synonym"
    assert why["disaster", "accident"] == "Lin 0.884"
    (match,) = related.explain(1, system="dep2:stem+hypernyms").matches[1:2]
    assert match["why"] == "hypernym (canine, dog), stem (played, playing)"


def test_grams_with_a_stop_word_are_shown_as_left_out(related):
    explained = related.explain(1, system="dep2:J")
    assert [g["gram"] for g in explained.grams if g["status"] == "stop"] == [
        "canine:the",
        "dog:the",
    ]
    assert "Left out for a stop word in text 1: canine:the" in repr(explained)


@pytest.mark.parametrize(
    ("pair", "name", "said"),
    [
        (2, "seq1:A,threshold=1", "share no matching word, so the answer is no"),
        (2, "seq3:A", "too few grams"),
        (3, "seq3:A", "identical, so the answer is yes"),
        (1, "seq1:B,threshold=0.4,slack=1", "(3 − 1) / 5 = 0.4"),
    ],
)
def test_the_arithmetic_names_what_decided(related, pair, name, said):
    assert said in " ".join(related.explain(pair, system=name).arithmetic)


def test_two_texts_need_no_database(db, cli):
    texts = ["The cat sleeps on the mat.", "The cat sleeps on a mat."]
    explained = json.loads(cli(db, "explain", *texts, "--format", "json").stdout)
    assert explained["prediction"] is True
    assert (explained["system"], explained["threshold"], explained["slack"]) == (
        "const2:O",
        0.55,
        0,
    )
    assert "default" in explained["notes"][0]
    assert not db.path.exists()


def test_two_texts_get_the_rule_and_the_answer_of_a_stored_pair(example):
    (pair_id,) = column(example, "SELECT min(pair_id) FROM pairs WHERE split = 'test'")
    stored = example.explain(pair_id, system="dep2:B")
    new = example.explain(stored.text1, stored.text2, system="dep2:B")
    assert (new.system, new.grams, new.arithmetic) == (
        stored.system,
        stored.grams,
        stored.arithmetic,
    )
    assert new.tuned_on == "harbour"


def test_with_several_corpora_two_texts_get_the_default_rule(example, copy_of, tmp_path):
    db = copy_of(example)
    ingest_parsed_pairs(db, tmp_path / "more", [("A/DT/0/root", "B/NN/0/root", 0)], name="more")
    explained = db.explain("It rains.", "It pours.")
    assert explained.tuned_on is None
    assert "--corpus tunes it on harbour or more" in explained.notes[0]


def test_a_trained_system_is_explained_by_its_contributions(trained):
    explained = explain_split(trained, "model", "all")
    for pair in explained:
        logit = sum(row["contribution"] for row in pair.contributions)
        assert 1 / (1 + math.exp(-logit)) == pytest.approx(pair.score, abs=1e-6)
    pair = next(pair for pair in explained if pair.split == "test")
    theirs = trained.sql("FROM contributions('model', ?)", [pair.pair_id])
    assert {row["feature"]: row["description"] for row in pair.contributions} == {
        row["feature"]: row["description"] for row in theirs
    }
    assert pair.contributions[0]["feature"] in repr(pair)
    new = trained.explain(pair.text1, pair.text2, system="model")
    assert new.score == pytest.approx(pair.score)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["9999"], "There is no pair 9999"),
        (["9" * 30], "There is no pair"),
        (["only one text"], "a pair's id, which is a number, or two texts"),
        (["1", "--lang", "es"], "--lang is for two texts"),
        (["A text.", " "], "Neither text may be empty"),
        (["1", "--system", "nobody"], "There is no system 'nobody'"),
    ],
)
def test_a_wrong_request_gets_a_clear_error(example, cli, arguments, said):
    result = cli(example, "explain", *arguments)
    assert result.exit_code == 1
    assert said in result.stderr


def test_a_notebook_shows_trees_and_keeps_markup_as_text(ferries):
    (pair_id,) = column(ferries, "SELECT pair_id FROM pair_texts WHERE contains(text1, '<img')")
    shown = ferries.explain(pair_id)._repr_html_()
    assert shown.count("<svg") == 4
    assert "<img" not in shown
    assert "</script" not in shown
    assert "&lt;" in shown
    assert "&lt;img" in ferries.errors()._repr_html_()


def test_as_a_table_an_explanation_has_a_row_for_each_gram(related):
    frame = related.explain(1, system="dep2:B").to_pandas()
    assert list(frame[frame.status == "matched"].gram) == ["root:played", "root:playing"]


def test_the_heading_has_the_pairs_split_and_source_id(example, copy_of):
    db = copy_of(example)
    (pair_id,) = column(db, "SELECT min(pair_id) FROM pairs WHERE split = 'test'")
    db.sql("UPDATE pairs SET source_id = 'own-' || pair_id", write=True)
    assert f" test (source id own-{pair_id}): " in db.explain(pair_id).heading()
