"""Every command and its Python call, on inputs that nothing was tuned to."""

import csv
import multiprocessing
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

import sngdb
from benchmarks.formatting import heading, line, memory, seconds
from benchmarks.harness import Figure, parsing_alone, process, watched
from benchmarks.recombine import write_pairs
from tests.support import serving

LARGE = 30_000
READING_ALONE = """
import sys
from itertools import islice
from sngdb import process
from sngdb.parsers import to_batch
from sngdb.readers import ReadOptions, find_sources
process.claim()
for source in find_sources(sys.argv[1:], ReadOptions(aligned=True)):
    pairs = source.records()
    while to_batch(side for pair in islice(pairs, 100) for side in pair[1:3]): pass
"""
TWO_TEXTS = ["The ferry was cancelled.", "They cancelled the ferry."]


def write_table(path, rows):
    with path.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows([("sentence1", "sentence2", "label"), *rows])
    return path


def long_texts(bench):
    """40 pairs of about 1,000 words a side, made of RTE-3's texts."""
    query = "SELECT text1 FROM pair_texts ORDER BY pair_id"
    texts = [row["text1"] for row in sngdb.connect(bench.database("rte3")).sql(query)]
    joined = [" ".join(texts[start : start + 30]) for start in range(0, 1500, 10)]
    rows = [(joined[3 * i], joined[3 * i + 2 - i % 2], i % 2) for i in range(40)]
    return write_table(bench.work / "long.csv", rows)


def repetitive_texts(bench):
    """300 pairs of 100 words a side, drawn from eight words."""
    rng = random.Random(0)
    words = ["the", "dog", "saw", "a", "cat", "and", "ran", "home"]
    rows = [
        (*(" ".join(rng.choices(words, k=100)) for _ in range(2)), rng.randint(0, 1))
        for _ in range(300)
    ]
    return write_table(bench.work / "repetitive.csv", rows)


def inputs(bench):
    """Each one's name, files and reading options."""
    yield "small", [bench.corpora / "quora" / "sample_train.csv"], {}
    yield "usual", [bench.corpora / "snli"], {}
    files = write_pairs(bench.database("rte3"), bench.work / f"rte3_{LARGE}", LARGE)
    yield "large", files["train"], {"aligned": True}
    yield "long", [long_texts(bench)], {}
    yield "repetitive", [repetitive_texts(bench)], {}


def commands(files, reading, work):
    """Each command, with its arguments and options."""
    out = work / "out"
    yield "ingest", files, reading
    yield "info", [], {}
    yield "sql", ["SELECT avg(overlap) FROM scores('dep', 2, 'O')"], {}
    yield "eval", [], {}
    yield "grid", [], {}
    yield "compare", ["const2:O", "dep2:O"], {}
    yield "explain", [1], {}
    yield "errors", [], {}
    yield "report", [], {"output": out}
    yield "import-scores", [work / "scores.csv"], {"name": "imported"}
    yield "train", [], {"name": "model"}
    yield "predict", files, {"system": "model", **reading}
    yield "copy-system", ["model", work / "copied.duckdb"], {}
    yield "search", ["{upos:VERB} >nsubj {}"], {}
    yield "count", [], {"kind": "dep", "n": 3}
    yield "similar", [], {"threshold": 0.8}
    yield "audit", [], {}
    for form in ("separator", "conllu", "trees", "parquet"):
        yield f"export {form}", [], {"output": out}
    yield "export features", [], {"output": out.with_suffix(".npz")}
    yield "remove", ["model"], {}


def write_scores(bench, database):
    query = "SELECT pair_id, overlap AS score FROM scores('seq', 1, 'A')"
    sngdb.connect(database).sql(query).to_pandas().fillna(0).to_csv(
        bench.work / "scores.csv", index=False
    )


def flags(options):
    for name, value in options.items():
        yield from [f"--{name}"] if value is True else [f"--{name}", value]


def python_call(database, name, arguments, options):
    method = getattr(sngdb.connect(database, quiet=True), name.replace(" ", "_").replace("-", "_"))
    return watched(lambda: method(*arguments, **options))


@contextmanager
def timing_both(bench, by_command, in_python):
    """Gives a function that times a command, and then its call in one new Python session."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as session:

        def both(name, arguments, options):
            bench.fresh("copied")
            command = bench.command(by_command, *name.split(), *arguments, *flags(options))
            bench.fresh("copied")
            return command, session.submit(
                python_call, in_python, name, arguments, options
            ).result()

        yield both


def import_duckdb():
    return "import duckdb", process(sys.executable, "-c", "import duckdb", repeat=3)


def on_one_input(bench, title, files, reading):
    database = bench.fresh("by_command")
    with timing_both(bench, database, bench.fresh("in_python")) as both:
        for name, arguments, options in commands(files, reading, bench.work):
            command, python = both(name, arguments, options)
            if name == "ingest":
                write_scores(bench, database)
                ingest = "ingest", command
                parsing = (
                    ("parsing alone", process(sys.executable, "-c", READING_ALONE, *files))
                    if reading
                    else ("parsing alone", parsing_alone(bench.texts_of(database)))
                )
            beside = {"ingest": parsing, "predict": parsing, "train": ingest}.get(name)
            yield title, Figure(f"`{name}`", command, *(beside or import_duckdb())), python


def on_their_own_input(bench):
    """The commands that have one input only. They go in the column of the usual one."""
    msrp, texts = bench.database("msrp"), bench.work / "texts.txt"
    with timing_both(bench, msrp, msrp) as both, serving(bench.corpora / "glue_mrpc") as mirror:
        texts.write_text("\n".join(TWO_TEXTS))
        parsing = "parsing alone", parsing_alone(texts)
        fetching = {"output": bench.work / "fetched", "mirror": mirror}
        for work, name, arguments, options, beside in (
            ("`explain`, two texts", "explain", TWO_TEXTS, {}, parsing),
            ("`reproduce`, MSRP", "reproduce", [], {}, None),
            ("`fetch`, MSRP from loopback", "fetch", ["msrp"], fetching, None),
        ):
            command, python = both(name, arguments, options)
            yield "usual", Figure(work, command, *(beside or import_duckdb())), python


def run(bench):
    """Yields the input's name, the command's figure, and the timing of the Python call."""
    for title, files, reading in inputs(bench):
        yield from on_one_input(bench, title, files, reading)
    yield from on_their_own_input(bench)


def lines(results):
    """A table for the commands and one for their calls, with a column for each input."""
    peers, by_command, in_python = {}, {}, {}
    for title, figure, python in results:
        peers[figure.work] = figure.peer
        print(
            title, figure.work, *map(seconds, (figure.ours, python, figure.theirs)), file=sys.stderr
        )
        for cells, timing in ((by_command, figure.ours), (in_python, python)):
            ratio = timing.seconds / figure.theirs.seconds
            cells[figure.work, title] = f"{seconds(timing)}, {ratio:.1f}×, {memory(timing)}"
    titles = list(dict.fromkeys(title for _, title in by_command))
    for what, cells in (("command", by_command), ("Python call", in_python)):
        yield heading(what, "beside", *titles)
        for work, peer in peers.items():
            yield line([work, peer, *(cells.get((work, title), "") for title in titles)])
        yield ""
