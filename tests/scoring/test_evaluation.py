import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

import sngdb
from tests.support import EXAMPLE, column, shared

THRESHOLDS = [step / 20 for step in range(1, 20)]


def example_frame():
    files = [EXAMPLE / f"harbour_{split}.txt" for split in ("train", "test")]
    frame = pd.concat([pd.read_csv(file, sep="\t") for file in files], keys=["train", "test"])
    frame = frame.iloc[:, [3, 4, 0]].set_axis(["sentence1", "sentence2", "label"], axis=1)
    return frame.rename_axis(["split", "row"]).reset_index("split").reset_index(drop=True)


def test_the_papers_best_configuration_on_msrp(msrp):
    result = msrp.eval(kind="const", n=2, tech="O")
    assert (result.threshold, result.slack, result.pairs) == (0.5, 1, 1725)
    assert result.accuracy >= 0.713
    assert result.f1 >= 0.815
    assert (result.baseline_accuracy, result.beats_baseline) == (1147 / 1725, True)
    for part in ("msrp/test", "en_core_web_sm", "const2:O", "threshold:0.5", sngdb.__version__):
        assert part in result.signature


def test_entailment_on_rte3(rte3):
    words, edges = rte3.eval("seq1:stem+stop"), rte3.eval("dep2:stem")
    assert (words.tuned_on, words.split, words.system) == ("dev", "test", "seq1:J")
    assert words.accuracy >= 0.66
    assert edges.accuracy >= 0.585


def test_rates_and_intervals_are_those_of_scikit_learn_and_scipy(msrp):
    result = msrp.eval("dep2:O")
    rows = msrp.sql("FROM predictions('dep', 2, 'O') WHERE split = 'test'").to_pandas()
    truth, answers = rows.label, rows.prediction
    assert result.accuracy == pytest.approx(metrics.accuracy_score(truth, answers))
    assert result.precision == pytest.approx(metrics.precision_score(truth, answers))
    assert result.recall == pytest.approx(metrics.recall_score(truth, answers))
    assert result.f1 == pytest.approx(metrics.f1_score(truth, answers))
    assert result.auc == pytest.approx(metrics.roc_auc_score(truth, rows.similarity))
    wilson = stats.binomtest(result.tp + result.tn, result.pairs).proportion_ci(method="wilson")
    assert result.accuracy_interval == pytest.approx(tuple(wilson))

    def f1(t, a):
        return 2 * (t * a).sum() / (t.sum() + a.sum())

    def auc(t, s):
        return (stats.rankdata(s)[t == 1].mean() - (t.sum() + 1) / 2) / (1 - t).sum()

    for ours, statistic, values in (
        (result.f1_interval, f1, answers),
        (result.auc_interval, auc, rows.similarity),
    ):
        sample = (truth.to_numpy(int), values.to_numpy(float))
        resampled = stats.bootstrap(
            sample, statistic, paired=True, n_resamples=999, method="percentile", rng=1
        )
        assert ours == pytest.approx(tuple(resampled.confidence_interval), abs=0.004)


@pytest.mark.parametrize("balance", [False, True])
@pytest.mark.parametrize("tune", ["f1", "accuracy"])
def test_tuning_picks_what_a_search_by_scikit_learn_picks(msrp, tune, balance):
    train = msrp.sql(
        """SELECT label, greatest(size1 - matched1, size2 - matched2) AS d,
            greatest(size1, size2) AS size, share_a_word
        FROM pair_counts JOIN pairs USING (pair_id)
        WHERE (kind, n, tech, split) = ('dep', 2, 'B', 'train')"""
    ).to_pandas()
    weights = np.where(train.label, 1323, 2753) if balance else None
    merit = metrics.f1_score if tune == "f1" else metrics.accuracy_score
    merits = {
        (slack, threshold): merit(
            train.label,
            ((train.d - slack) / train["size"] <= threshold) & train.share_a_word,
            sample_weight=weights,
        )
        for slack in (0, 1)
        for threshold in THRESHOLDS
    }
    result = msrp.eval("dep2:B", tune=tune, balance=balance)
    assert (result.slack, result.threshold) == max(merits, key=merits.get)


def test_the_linear_search_finds_the_best_weighting_on_train(example):
    def train_f1(weights, threshold):
        result = example.eval("linear:B", weights=weights, threshold=threshold, split="train")
        return result.f1

    best = example.eval("linear:B", balance=False)
    rivals = [(0.5, 0.3, 0.2), (0, 0.1, 0.9), (0.1, 0.9, 0)]
    assert all(
        train_f1(best.weights, best.threshold) >= train_f1(weights, threshold)
        for weights in rivals
        for threshold in (0.05, 0.2, 0.5)
    )


def test_no_pair_is_judged_by_a_rule_that_saw_its_label(copy_of, example):
    query = (
        "SELECT threshold + slack FROM predictions('const', 2, 'O') WHERE fold = ? ORDER BY pair_id"
    )
    db = copy_of(example)
    for fold in (0, 3):
        before, others = column(db, query, [fold]), column(db, query, [1])
        db.sql("UPDATE pairs SET label = 1 - label WHERE fold = ?", [fold], write=True)
        assert before
        assert column(db, query, [fold]) == before
    assert column(db, query, [1]) != others


def test_without_a_training_split_it_cross_validates_and_says_so(copy_of, example):
    db = copy_of(example)
    db.ingest(example_frame().drop(columns="split"), name="whole", parser="spacy")
    result = db.eval(corpus="whole")
    assert (result.pairs, result.cross_validated, result.split) == (48, True, None)
    assert "cross-validation" in repr(result)
    assert not db.eval(corpus="whole", threshold=0.5).cross_validated


def test_pairs_that_share_a_text_share_a_fold_and_folds_are_even(msrp):
    straddling = """SELECT count(DISTINCT fold) FROM corpus_sentences JOIN pairs USING (pair_id)
        WHERE fold > 0 GROUP BY sentence_id"""
    assert set(column(msrp, straddling)) == {1}
    sizes = column(msrp, "SELECT count(*) FROM pairs WHERE fold > 0 GROUP BY fold")
    assert len(sizes) == 5
    assert max(sizes) - min(sizes) < 10


def test_grades_get_scipys_correlations(copy_of, example):
    db, frame = copy_of(example), example_frame()
    noise = np.random.default_rng(0).integers(0, 5, len(frame)) / 2
    graded = frame.assign(score=frame.label * 3 + noise).drop(columns="label")
    db.ingest(graded, name="graded", parser="spacy")
    result = db.eval(corpus="graded")
    rows = db.sql(
        """SELECT similarity, grade FROM predictions('const', 2, 'O', corpus := 'graded') AS p
        JOIN pairs USING (pair_id) WHERE p.split = 'test'"""
    ).to_pandas()
    pearson = stats.pearsonr(rows.similarity, rows.grade)
    assert result.pearson == pytest.approx(pearson.statistic)
    assert result.pearson_interval == pytest.approx(tuple(pearson.confidence_interval()))
    assert result.spearman == pytest.approx(stats.spearmanr(rows.similarity, rows.grade).statistic)
    assert result.accuracy is None
    (row,) = db.grid(corpus="graded", kind="const", n=2, tech="O")
    assert row["pearson"] == pytest.approx(result.pearson)
    comparison = db.compare("const2:O", "dep4:A", corpus="graded")
    assert comparison.pearson_1 == pytest.approx(result.pearson)
    assert 0 < comparison.p_value < 1


def test_it_points_out_labels_that_run_against_the_scores(copy_of, example):
    db = copy_of(example)
    db.ingest(example_frame().drop(columns="split"), name="flipped", yes=0, parser="spacy")
    text = repr(db.eval(corpus="flipped"))
    assert "run against the labels" in text
    assert "does not beat the baseline" in text


def test_a_name_reads_back_as_the_same_system(example):
    result = example.eval(kind="Dep", n=3, tech="lin+stem", lin=0.7, element="lemma", balance=False)
    assert result.system == "dep3:M,element=lemma,lin=0.7,balance=off"
    assert example.eval(result.system) == result


def test_it_points_that_out_under_a_weak_system_too(db):
    db.ingest(shared("corpora/glue_rte/dev.tsv"), parser="spacy")
    assert "run against the labels" in repr(db.eval("dep2:O"))


@pytest.mark.parametrize(
    ("system", "arguments"),
    [
        ("subtree3:O", "'subtree', 3, 'O'"),
        ("dep2:O,element=lemma,lin=0.6", "'dep', 2, 'O', element := 'lemma', lin := 0.6"),
        ("matrix:C", "'dep', 2, 'C', measure := 'matrix'"),
        ("softcosine:C", "'dep', 2, 'C', measure := 'softcosine'"),
    ],
)
def test_working_in_runs_decides_as_one_query_does(example, monkeypatch, system, arguments):
    monkeypatch.setattr("sngdb.store.runs.RUN_WORK", 12_000)
    with example:
        example.eval(system)
        assert 0 < len(example.sql("FROM run_pairs")) < 24
        ours = list(example.sql("FROM decisions ORDER BY pair_id"))
        assert ours == list(example.sql(f"FROM predictions({arguments}) ORDER BY pair_id"))
