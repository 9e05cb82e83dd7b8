"""From 50,000 pairs to 500,000, and 100,000 real sentences against their parsing alone."""

from functools import partial

from benchmarks.formatting import seconds
from benchmarks.harness import Figure, Timing, parsing_alone
from benchmarks.recombine import PARTS, write_pairs

SMALL, LARGE = 50_000, 500_000
MOST_MB = 4000
COMMANDS = {
    "eval": ["eval"],
    "eval --kind subtree --n 3": ["eval", "--kind", "subtree", "--n", 3],
    "grid": ["grid"],
    "errors": ["errors"],
    "count": ["count", "--kind", "dep", "--n", 3],
    "search": ["search", "{lemma:say} >nsubj {tag:NNP}"],
}


def ingest_pairs(bench, size):
    files = write_pairs(bench.database("msrp"), bench.work / f"pairs_{size}", size)
    path = bench.fresh(f"pairs_{size}")
    runs = [
        bench.command(path, "ingest", *paths, "--aligned", "--name", "pairs", "--split", split)
        for split, paths in files.items()
    ]
    return path, Timing(sum(run.seconds for run in runs), max(run.peak_mb for run in runs))


def add_a_few(bench, path, corpus):
    """Twenty parsed pairs that the file does not hold yet."""
    folder = bench.work / f"few_{corpus}"
    folder.mkdir(exist_ok=True)
    tree = "1\t{0}{1}\t_\tNOUN\tNN\t_\t2\tnsubj\t_\t_\n2\t{2}\t_\tVERB\tVBD\t_\t0\troot\t_\t_\n\n"
    for name, verb in (("first", "sank"), ("second", "sailed")):
        trees = (tree.format(corpus, number, verb) for number in range(20))
        (folder / f"{name}.conllu").write_text("".join(trees))
    (folder / "labels.txt").write_text("0\n1\n" * 10)
    files = [folder / name for name in PARTS]
    return bench.command(path, "ingest", *files, "--aligned", "--name", corpus, "--split", "train")


def flanked(work, measure, peer, measure_peer, limit):
    """A long run, beside the mean of its peer's times just before and just after."""
    before, ours, after = measure_peer(), measure(), measure_peer()
    note = f"beside it, {seconds(before)} before and {seconds(after)} after"
    return Figure(work, ours, peer, Timing((before.seconds + after.seconds) / 2), limit, note)


def growth(work, measure):
    figure = flanked(work, partial(measure, LARGE), "50,000", partial(measure, SMALL), 12)
    verdict = "met" if figure.ours.peak_mb < MOST_MB else "**missed**"
    return figure._replace(note=f"under 4 GB: {verdict}")


def run(bench):
    texts, options = bench.real_sentences, ("--parser", "spacy", "--text-layout", "lines")
    yield flanked(
        "`ingest`, 100,000 real sentences",
        lambda: bench.command(bench.fresh("real_sentences"), "ingest", texts, *options),
        "parsing alone",
        partial(parsing_alone, texts),
        1.25,
    )

    def path(size):
        return bench.work / f"pairs_{size}.duckdb"

    ingest = growth("`ingest`, 500,000 parsed pairs", lambda size: ingest_pairs(bench, size)[1])
    yield ingest._replace(
        note=f"{ingest.note}; the file is {path(LARGE).stat().st_size / 1e9:.1f} GB"
    )
    for name, arguments in COMMANDS.items():
        yield growth(f"`{name}`, 500,000 pairs", lambda n, a=arguments: bench.command(path(n), *a))
    for corpus, where in (("pairs", "to the corpus of"), ("other", "as a new corpus beside")):
        fewer, more = (add_a_few(bench, path(size), corpus) for size in (SMALL, LARGE))
        yield Figure(f"adding 20 pairs {where} 500,000", more, "50,000", fewer)
