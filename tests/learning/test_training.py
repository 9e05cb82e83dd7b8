import json
import math
import random

import numpy as np
import pytest
from scipy import sparse

from sngdb.errors import UsageError
from sngdb.learning import fitting, training
from sngdb.learning.design import Curves
from tests.learning.support import MODEL_TABLES, clause, model_of, omissions, scores_of, swaps
from tests.support import column


def test_changing_the_test_labels_changes_no_model(trained, copy_of):
    db = copy_of(trained)
    db.sql("UPDATE pairs SET label = 1 - label WHERE split = 'test'", write=True)
    db.train("model")
    assert model_of(db) == model_of(trained)
    assert scores_of(db) == scores_of(trained)
    assert db.eval("model").accuracy == 1 - trained.eval("model").accuracy


def test_a_folds_model_has_seen_none_of_its_labels(trained, copy_of):
    db = copy_of(trained)
    db.sql("UPDATE pairs SET label = 1 - label WHERE fold = 2", write=True)
    db.train("model")
    assert model_of(db, fold=2) == model_of(trained, fold=2)
    assert model_of(db, fold=0) != model_of(trained, fold=0)


def test_rarities_come_from_the_training_text_alone(trained):
    known = set(column(trained, "SELECT word1 FROM model_lexicon WHERE relation = 'rarity'"))
    stems = "SELECT stem FROM words JOIN corpus_sentences USING (sentence_id) WHERE split = ?"
    assert known == set(column(trained, stems, ["train"]))
    assert set(column(trained, stems, ["test"])) - known


def test_the_sql_gives_the_librarys_probabilities(example, copy_of, monkeypatch):
    """One setting and no calibration, so that the stored model is two plain scikit-learn fits."""
    db, fitted, seen = copy_of(example), [], []
    make_estimator, make_fitter = fitting.Fitter.estimator, training.Fitter

    def estimator(*arguments):
        fitted.append(make_estimator(*arguments))
        return fitted[-1]

    def model(fitter, fold, pool):
        return fitter._fit(frozenset({fold} - {0}), 0.05, 0.5)

    monkeypatch.setattr(fitting.Fitter, "estimator", estimator)
    monkeypatch.setattr(fitting.Fitter, "model", model)
    monkeypatch.setattr(training, "Fitter", lambda *a: seen.append(a) or make_fitter(*a))
    db.train("model")
    pair_ids = column(db, "SELECT pair_id FROM pairs WHERE fold > 0")
    ((examples, _, folds, _),) = seen
    basis = Curves(examples.features, examples.values).basis
    expected = []
    for fold in range(1, 6):
        on_curves, on_grams = fitted[2 * fold : 2 * fold + 2]
        total = fitting.TOTAL_SCALE * on_curves.decision_function(basis)[:, None]
        inputs = sparse.hstack([total, examples.present], format="csr")
        expected += on_grams.predict_proba(inputs)[folds == fold, 1].tolist()

    db.sql("DELETE FROM system_scores", write=True)
    scores = scores_of(db)
    assert sorted(scores[pair] for pair in pair_ids) == pytest.approx(sorted(expected), abs=1e-5)
    assert np.std(expected) > 0.1


def test_the_scores_that_training_keeps_are_those_that_the_sql_works_out(trained, copy_of):
    db = copy_of(trained)
    db.sql("DELETE FROM system_scores", write=True)
    assert scores_of(db) == pytest.approx(scores_of(trained), abs=1e-6)
    assert db.eval("model").to_dict() == trained.eval("model").to_dict()


def test_training_reports_what_eval_finds_by_cross_validation(made_up):
    db = made_up(swaps)
    summary, result = db.train("model"), db.eval("model")
    assert result.cross_validated
    assert summary.accuracy == result.accuracy == 1
    (settings,) = column(db, "SELECT settings FROM systems")
    assert settings["cross_validated"]["f1"] == result.f1
    assert db.eval("seq1:A").accuracy == 0.5


def test_random_labels_give_chance_scores_and_modest_probabilities(made_up):
    coin = random.Random(1)
    db = made_up(lambda yes, *words: (*swaps(yes, *words)[:2], coin.randrange(2)), 300)
    summary = db.train("model")
    assert summary.accuracy < 0.6
    assert summary.log_loss == pytest.approx(math.log(2), abs=0.02)


def test_an_entailment_model_is_directed_and_a_paraphrase_model_cannot_be(made_up):
    db = made_up(omissions, task="entailment")
    assert db.train("directed").accuracy == 1
    assert db.train("symmetric", task="paraphrase").accuracy < 0.65


def test_grades_get_a_regression(made_up):
    def graded(yes, *words):
        return *swaps(yes, *words)[:2], 4.5 if yes else 1.2

    db = made_up(graded)
    summary = db.train("model")
    assert summary.graded
    assert summary.accuracy is None
    assert db.eval("model").pearson == pytest.approx(summary.pearson)
    assert summary.pearson > 0.95
    scores = scores_of(db).values()
    assert 1.2 <= min(scores) < 1.5
    assert 4.2 < max(scores) <= 4.5


def test_another_language_trains_without_wordnet(made_up):
    db = made_up(swaps, lang="fi")
    assert db.train("model").accuracy == 1
    assert column(db, "SELECT DISTINCT relation FROM model_lexicon") == ["rarity"]


def test_bracketed_trees_train_on_what_they_have(made_up, tmp_path):
    db = made_up(swaps)
    db.train("syntactic")
    pairs = list(db.sql("FROM pair_texts"))
    for side in ("text1", "text2"):
        trees = ["".join(f"(NN {word})" for word in pair[side].split()) for pair in pairs]
        (tmp_path / f"{side}.ptb").write_text("".join(f"(ROOT (S {t}))\n" for t in trees))
    (tmp_path / "labels.txt").write_text("".join(f"{pair['label']}\n" for pair in pairs))
    files = [tmp_path / name for name in ("text1.ptb", "text2.ptb", "labels.txt")]
    db.ingest(*files, name="trees", aligned=True)

    assert db.train("flat", corpus="trees").accuracy == 1
    with pytest.raises(UsageError, match="syntactic reads dependency trees, and trees has none"):
        db.eval("syntactic", corpus="trees")
    assert len(scores_of(db, "syntactic")) == len(pairs)


def test_a_model_is_the_same_however_its_pairs_are_batched(trained, copy_of, monkeypatch):
    db = copy_of(trained)
    monkeypatch.setattr("sngdb.store.runs.RUN_WORK", 7000)  # About ten pairs.
    db.train("model")
    assert model_of(db) == model_of(trained)


def test_a_family_of_features_can_be_left_out(made_up):
    db = made_up(swaps)
    db.train("model", without=["syntax", "Order", "grams"])
    used = set(column(db, "SELECT family FROM model_terms JOIN features USING (feature)"))
    assert used
    assert not used & {"syntax", "order"}
    assert not model_of(db)["model_grams"]
    with pytest.raises(UsageError, match=r"no family of features 'sintax'\. Choose from"):
        db.train("model", without="sintax")


@pytest.mark.parametrize(
    ("make", "count", "complaint"),
    [
        (swaps, 6, "has 6 labelled pairs, and training needs at least 10"),
        (lambda _, *words: swaps(1, *words), 20, "20 pairs labelled yes and 0 labelled no"),
        (lambda yes, *words: (clause("a", "b", "c"), clause(*words), yes), 12, "share a text"),
        (lambda yes, *words: (*swaps(yes, *words)[:2], 2.5), 12, "the same grade"),
    ],
)
def test_too_little_to_learn_from_is_refused(made_up, make, count, complaint):
    db = made_up(make, count)
    with pytest.raises(UsageError, match=complaint):
        db.train("model")
    assert not column(db, "FROM systems")


def test_a_rare_class_gives_a_sound_model(made_up):
    labels = iter([1, 1, 1] + [0] * 7)
    db = made_up(lambda _, *words: swaps(next(labels), *words), 10)
    db.train("model")
    assert all(0 < score < 1 for score in scores_of(db).values())


def test_a_failed_training_leaves_the_old_model(trained, copy_of, monkeypatch):
    db = copy_of(trained)

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(fitting.Fitter, "model", interrupt)
    with pytest.raises(KeyboardInterrupt):
        db.train("model", without="syntax")
    assert model_of(db) == model_of(trained)


def test_training_never_replaces_imported_scores(trained, copy_of):
    db = copy_of(trained)
    db.sql("INSERT INTO systems VALUES ('theirs', 'imported', 'harbour', '{}')", write=True)
    with pytest.raises(UsageError, match="names imported scores"):
        db.train("theirs")


def test_remove_deletes_the_whole_model(trained, copy_of):
    db = copy_of(trained)
    db.remove("model")
    for table in (*MODEL_TABLES, "systems", "system_scores"):
        assert column(db, "SELECT count(*) FROM query_table(?)", [table]) == [0]


def test_the_command_prints_its_figures(example, copy_of, cli):
    result = cli(copy_of(example), "train", "--name", "m", "--format", "json")
    summary = json.loads(result.stdout)
    assert (summary["system"], summary["split"], summary["pairs"]) == ("m", "train", 32)
    assert summary["accuracy"] > summary["baseline_accuracy"]
