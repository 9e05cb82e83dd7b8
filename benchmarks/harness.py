"""What every benchmark uses: timing, peak memory, and databases that are built once."""

import itertools
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import psutil

import sngdb

SNGDB = str(Path(sys.executable).with_name("sngdb"))
PARSING_ALONE = """
import sys
from sngdb import process
from sngdb.parsers import parse_texts, resolve_parser
process.claim()
texts = open(sys.argv[1], encoding="utf-8").read().splitlines()
jobs = int(sys.argv[2]) or None
for batch in parse_texts(resolve_parser("spacy"), texts, count=len(texts), jobs=jobs): pass
"""


class Timing(NamedTuple):
    seconds: float
    peak_mb: float | None = None


class Figure(NamedTuple):
    """One row of the results. `limit` is the most that ours may be, as a multiple of the peer's."""

    work: str
    ours: Timing | None
    peer: str = ""
    theirs: Timing | None = None
    limit: float | None = None
    note: str = ""


def _median(timings):
    peaks = [timing.peak_mb for timing in timings if timing.peak_mb]
    return Timing(statistics.median(t.seconds for t in timings), max(peaks, default=None))


def call(function, repeat=1):
    """The median time of a call in this process."""
    timings = []
    for _ in range(repeat):
        started = time.perf_counter()
        function()
        timings.append(Timing(time.perf_counter() - started))
    return _median(timings)


def process(*command, repeat=1):
    """The median time of a whole process, and the peak memory of it and its children together."""
    return _median([_run([str(part) for part in command]) for _ in range(repeat)])


def parsing_alone(texts, jobs=0):
    """sngdb's parser and workers on a file of lines, with nothing stored."""
    return process(sys.executable, "-c", PARSING_ALONE, texts, jobs)


def watched(function, pid=None):
    """The time of a call, and the peak memory of a process and its children during it."""
    parent, peaks, finished = psutil.Process(pid), [0], threading.Event()

    def watch():
        family = [parent]
        for tick in itertools.count(1):
            with suppress(psutil.Error):
                # Listing children reads every process, which would slow what is being timed.
                if tick % 40 == 0:
                    family = [parent, *parent.children(recursive=True)]
                peaks.append(sum(member.memory_info().rss for member in family))
            if finished.wait(0.025):
                return

    threading.Thread(target=watch).start()
    try:
        return Timing(call(function).seconds, max(peaks) / 1e6)
    finally:
        finished.set()


def _run(command):
    started = time.perf_counter()
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors) as running,
    ):
        peak = watched(running.wait, running.pid).peak_mb
        seconds = time.perf_counter() - started
        if running.returncode:
            errors.seek(0)
            raise RuntimeError(f"{' '.join(command)} failed:\n{errors.read().decode()}")
    return Timing(seconds, peak)


@dataclass
class Bench:
    corpora: Path  # Holds msrp/, rte3/ and the other public corpora.
    nltk_data: Path | None
    work: Path

    def database(self, corpus):
        """A file that holds one public corpus, parsed by spaCy."""
        path = self.work / f"{corpus}.duckdb"
        if not path.exists():
            sngdb.connect(path, quiet=True).ingest(self.corpora / corpus, parser="spacy")
        return path

    def command(self, database, *arguments, repeat=1):
        return process(SNGDB, "--db", database, *arguments, repeat=repeat)

    def texts_of(self, database):
        """A file of a database's texts, one a line."""
        path = self.work / "texts.txt"
        rows = sngdb.connect(database).sql("SELECT text FROM sentences ORDER BY sentence_id")
        path.write_text("\n".join(" ".join(row["text"].split()) for row in rows), "utf-8")
        return path

    def fresh(self, name):
        """The path of a database that does not exist."""
        path = self.work / f"{name}.duckdb"
        path.unlink(missing_ok=True)
        return path

    def against_import(self, work, database, *arguments, limit=None):
        """A command against the floor for any program on DuckDB, timed in turns."""
        self.command(database, *arguments)
        turns = [
            (self.command(database, *arguments), process(sys.executable, "-c", "import duckdb"))
            for _ in range(9)
        ]
        ours, floor = map(_median, zip(*turns, strict=True))
        return Figure(work, ours, "import duckdb", floor, limit)

    @cached_property
    def real_sentences(self):
        """A file of 100,000 distinct sentences from NLTK's Brown, Reuters and Gutenberg corpora."""
        path = self.work / "real_sentences.txt"
        if not path.exists():
            path.write_text("\n".join(_nltk_sentences(self.nltk_data)[:100_000]) + "\n", "utf-8")
        return path

    @cached_property
    def real_database(self):
        path = self.work / "real_sentences.duckdb"
        if not path.exists():
            sngdb.connect(path).ingest(self.real_sentences, parser="spacy", text_layout="lines")
        return path


def _nltk_sentences(folder):
    import nltk
    import sentencex
    from nltk.corpus import brown, gutenberg, reuters

    if folder is None:
        raise SystemExit("This benchmark needs --nltk-data, with brown, reuters and gutenberg.")
    nltk.data.path.insert(0, str(folder))
    sentences = [" ".join(words) for words in brown.sents()]
    for corpus in (reuters, gutenberg):
        for name in corpus.fileids():
            sentences += sentencex.segment("en", " ".join(corpus.raw(name).split()))
    kept = (s.strip() for s in sentences if 4 <= len(s.split()) <= 80 and s.isprintable())
    return list(dict.fromkeys(kept))
