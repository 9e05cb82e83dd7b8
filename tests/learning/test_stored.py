import math

import duckdb
import pytest

import sngdb
from sngdb.errors import UsageError
from tests.learning.support import made_up_pairs, model_of, scores_of, swaps
from tests.support import column, ingest_parsed_pairs


def test_plain_duckdb_gives_the_decisions_of_eval(trained, copy_of):
    db = copy_of(trained)
    db.sql("DELETE FROM system_scores", write=True)
    with duckdb.connect(db.path, True, {"enable_external_access": False}) as plain:
        ours = plain.sql("FROM trained_predictions('model') WHERE split = 'test'")
        assert ours.columns == plain.sql("FROM predictions('dep', 2, 'A')").columns
        outcomes = dict(ours.aggregate("outcome, count(*)").fetchall())
    result = trained.eval("model").to_dict()
    assert outcomes == {key: result[key] for key in ("tp", "fp", "tn", "fn") if result[key]}


@pytest.mark.parametrize("split", ["train", "test"])
def test_contributions_add_up_to_the_score(trained, split):
    (pair_id,) = column(trained, "SELECT min(pair_id) FROM pairs WHERE split = ?", [split])
    rows = list(trained.sql("FROM contributions('model', ?)", [pair_id]))
    logit = sum(row["contribution"] for row in rows)
    assert 1 / (1 + math.exp(-logit)) == pytest.approx(scores_of(trained)[pair_id], abs=1e-6)
    names = [row["feature"] for row in rows]
    assert "intercept" in names
    assert len(set(names)) == len(names)


def test_the_threshold_is_a_half_unless_it_is_set_or_tuned(trained, copy_of):
    assert trained.eval("model").threshold == 0.5
    assert trained.eval("model,threshold=0.99").recall < trained.eval("model").recall
    timid = copy_of(trained)
    timid.sql("UPDATE system_scores SET score = score / 2", write=True)
    assert timid.eval("model", tune="f1").threshold < 0.35


def test_a_model_outlives_its_corpus_and_still_knows_its_pairs(made_up):
    db = made_up(swaps)
    db.train("model")
    held_out = sorted(scores_of(db).values())
    db.remove("pairs")
    made_up(swaps, name="again")
    assert sorted(scores_of(db).values()) == pytest.approx(held_out, abs=1e-6)


def test_a_pairs_score_does_not_depend_on_what_is_ingested_later(made_up):
    db = made_up(swaps, 30, lang="fi")
    db.train("model")
    made_up(
        lambda yes, s, v, p: swaps(yes, s, v, p)[:1] + swaps(yes, "canine", v, p)[1:],
        name="new",
        lang="fi",
    )
    before = scores_of(db, corpus="new")
    made_up(lambda yes, s, v, _: swaps(yes, s, v, "canine"), name="english")
    assert scores_of(db, corpus="new") == before


def test_a_model_is_carried_to_another_database(trained, tmp_path, capsys):
    other = sngdb.connect(tmp_path / "other.duckdb", quiet=True)
    ingest_parsed_pairs(other, tmp_path / "pairs", made_up_pairs(swaps, 10))
    sngdb.connect(trained.path).copy_system("model", other.path)
    assert "trained on parses by spacy/" in capsys.readouterr().err
    assert model_of(other) == model_of(trained)
    result = other.eval("model")
    assert (result.pairs, result.tuned_on, result.cross_validated) == (10, None, False)


def test_a_copy_replaces_nothing(trained, tmp_path, cli):
    target = tmp_path / "model.duckdb"
    assert cli(trained, "copy-system", "model", target).exit_code == 0
    assert "already has a system 'model'" in cli(trained, "copy-system", "model", target).stderr
    assert cli(trained, "copy-system", "model", target, "--name", "twin").exit_code == 0
    assert column(sngdb.connect(target), "SELECT system FROM systems") == ["model", "twin"]
    assert "the database itself" in cli(trained, "copy-system", "model", trained.path).stderr
    assert "no trained system 'x'" in cli(trained, "copy-system", "x", tmp_path / "no").stderr
    assert not (tmp_path / "no").exists()


def test_a_model_of_other_features_is_refused(trained, copy_of):
    db = copy_of(trained)
    db.sql(
        "UPDATE systems SET settings = json_merge_patch(settings, '{\"features\": 0}')", write=True
    )
    for use in (
        lambda: db.eval("model"),
        lambda: scores_of(db),
        lambda: list(db.sql("FROM contributions('model', 1)")),
        lambda: db.predict([("A dog.", "A cat.")], system="model"),
    ):
        with pytest.raises(UsageError, match=r"version 0 of the features.*Train it again"):
            use()


def test_the_macros_refuse_an_unknown_system(trained):
    with pytest.raises(UsageError, match='no trained system "other"'):
        scores_of(trained, "other")


def test_copy_system_says_what_it_did(trained, cli, tmp_path):
    said = cli(trained, "copy-system", "model", tmp_path / "to.duckdb", "--name", "twin").stderr
    assert f"Copied model to {tmp_path / 'to.duckdb'} as twin." in said


def test_predict_refuses_a_threshold_that_is_no_probability(trained):
    with pytest.raises(UsageError, match="must be from 0 to 1, not 5"):
        trained.predict([("A dog barks.", "A cat purrs.")], system="model", threshold=5)


@pytest.mark.parametrize(
    ("lang", "caution"), [("en", "trained on parses by"), ("fi", "trained on language 'en'")]
)
def test_eval_cautions_about_another_parser_or_language(trained, copy_of, tmp_path, lang, caution):
    db = copy_of(trained)
    ingest_parsed_pairs(db, tmp_path / "other", made_up_pairs(swaps, 10), "other", lang=lang)
    assert any(caution in note for note in db.eval("model", corpus="other").notes)
    assert not any("was trained on" in note for note in db.eval("model").notes)


def test_another_corpus_is_scored_in_runs_and_only_as_far_as_needed(
    trained, copy_of, tmp_path, monkeypatch
):
    monkeypatch.setattr("sngdb.store.runs.RUN_WORK", 2000)
    db, pairs = copy_of(trained), made_up_pairs(swaps, 30)
    for split, part in (("train", pairs[:20]), ("test", pairs[20:])):
        ingest_parsed_pairs(db, tmp_path / split, part, "other", split=split)
    whole = "FROM trained_predictions('model', corpus := 'other', tune := ?) WHERE split = 'test'"
    with db:
        for tune, scored in ((None, 10), ("f1", 30)):
            db.eval("model", corpus="other", tune=tune)
            assert column(db, "SELECT count(*) FROM fresh_scores") == [scored]
            decided = "SELECT [pair_id, score, threshold, prediction::INT] FROM ({}) ORDER BY 1"
            ours = column(db, decided.format("FROM reported"))
            assert ours == column(db, decided.format(whole), [tune])
        last = max(scores := scores_of(db, corpus="other"))
        assert db.explain(last, system="model").score == scores[last]
        assert column(db, "SELECT pair_id FROM fresh_scores") == [last]
