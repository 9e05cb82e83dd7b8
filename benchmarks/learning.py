"""Trained systems: training against ingest, `predict` against parsing, and how well they judge.

    python -m benchmarks.learning DATABASE

prints the ablation of the one corpus in a database, which it leaves as it is.
"""

import shutil
import sys
import tempfile

import sngdb
from benchmarks.harness import Figure, parsing_alone

# Each corpus, the split that is scored (None for cross-validation), and the target.
JUDGED = (
    ("msrp", "test", "79.0 / 85.0"),
    ("rte3", "test", "69.2"),
    ("paws_wiki", None, "79"),
    ("sick", "train", "82"),
    ("stsbenchmark", "dev", "none"),
)


def speed(bench):
    path, folder = bench.fresh("trained"), bench.corpora / "msrp"
    ingest = bench.command(path, "ingest", folder, "--parser", "spacy")
    train = bench.command(path, "train", "--name", "model")
    yield Figure("`train` on MSRP", train, "`ingest`", ingest, 1)

    parsing = parsing_alone(bench.texts_of(path))
    predict = bench.command(path, "predict", folder, "--system", "model", "--format", "csv")
    yield Figure("`predict` on MSRP as new text", predict, "parsing alone", parsing, 1.3)
    yield bench.against_import("`eval` of a trained system", path, "eval", "--system", "model")


def figures(result):
    def with_interval(key, scale, digits):
        low, high = (f"{scale * end:.{digits}f}" for end in getattr(result, f"{key}_interval"))
        return f"{key} {scale * getattr(result, key):.{digits}f} ({low} to {high})"

    if result.accuracy is None:
        return ", ".join(with_interval(key, 1, 3) for key in ("pearson", "spearman"))
    return ", ".join(with_interval(key, 100, 1) for key in ("accuracy", "f1"))


def run(bench):
    yield from speed(bench)
    for corpus, split, target in JUDGED:
        db = sngdb.connect(shutil.copy(bench.database(corpus), bench.fresh("judged")), quiet=True)
        db.train("model")
        result = db.eval("model", split=split)
        where = "cross-validated" if result.cross_validated else split
        yield Figure(f"{corpus}, {where}", None, note=f"{figures(result)}; target {target}")


def ablation(db):
    families = db.sql("SELECT DISTINCT family FROM features WHERE family <> 'intercept'")
    print("| without | cross-validated accuracy | log loss | reported split |")
    print("| --- " * 4 + "|")
    for family in [None, *sorted(row["family"] for row in families)]:
        trained = db.train("ablated", without=family or ())
        validated = f"{100 * trained.accuracy:.1f} | {trained.log_loss:.3f}"
        print(f"| {family or ''} | {validated} | {figures(db.eval('ablated'))} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        ablation(sngdb.connect(shutil.copy(sys.argv[1], folder), quiet=True))
