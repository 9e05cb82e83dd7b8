"""An ingest that is killed, interrupted or out of disk loses nothing, and can be run again."""

import json
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pyarrow as pa
import pytest

import sngdb
from sngdb.errors import InputError, ParserError
from sngdb.ingest import sentences
from sngdb.store.file import in_memory
from tests.ingest import toy
from tests.support import column, conllu

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and POSIX signals")
TEXTS = 30


def struck(source, plans):
    command = [sys.executable, Path(__file__).with_name("struck.py"), source]
    done = subprocess.run(command, input=json.dumps(plans), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    """A file with an earlier corpus, and what a clean ingest of a second one does to it."""
    folder = tmp_path_factory.mktemp("faults")
    earlier = sngdb.connect(folder / "earlier.duckdb", quiet=True)
    with pytest.MonkeyPatch.context() as patch:
        toy.install(patch.setattr)
        earlier.ingest(toy.write(folder / "first.tsv", range(100, 104)))
    source = toy.write(folder / "second.tsv", range(TEXTS // 2))
    clean = sngdb.connect(shutil.copy(earlier.path, folder / "clean.duckdb"))
    (run,) = struck(source, [{"db": str(clean.path)}])
    assert run["status"] == 0, run["output"]
    return SimpleNamespace(
        earlier=earlier.path,
        source=source,
        steps=run["steps"],
        before=scores(earlier),
        after=scores(clean),
        content=toy.content(clean),
    )


def scores(db):
    scored = "FROM pairs FULL JOIN pair_counts USING (pair_id)"
    return column(db, f"SELECT sum(hash(pairs, pair_counts)) {scored}")


def run_all(stage, folder, plans):
    for number, plan in enumerate(plans):
        (folder / str(number)).mkdir()
        plan["db"] = str(shutil.copy(stage.earlier, folder / str(number) / "a.duckdb"))
    runs = struck(stage.source, plans)
    return [(sngdb.connect(plan["db"], quiet=True), r) for plan, r in zip(plans, runs, strict=True)]


def at_seeded_moments(stage, count, fault):
    """One in each stretch of the statements that a clean run executes."""
    rng, stretch = random.Random(fault), len(stage.steps) / count
    return [
        {
            "signal": fault,
            "statement": 1 + int((number + rng.random()) * stretch),
            "delay": rng.uniform(0, 0.003),
        }
        for number in range(count)
    ]


def assert_goes_on(db, stage, parsed):
    """Returns how many parses had been kept."""
    with db:
        whole = "second" in column(db, "SELECT corpus FROM corpora")
        assert scores(db) == (stage.after if whole else stage.before)
        kept = column(db, "SELECT count(*) - 8 FROM sentences")[0]
    parsed.clear()
    db.ingest(stage.source)
    assert len(parsed) == TEXTS - kept
    assert scores(db) == stage.after
    assert toy.content(db) == stage.content
    assert [path.name for path in db.path.parent.iterdir()] == [db.path.name]
    return kept


def test_an_ingest_killed_at_20_moments_ends_as_a_clean_one(stage, tmp_path, toy_parser):
    runs = run_all(stage, tmp_path, at_seeded_moments(stage, 20, signal.SIGKILL))
    assert sum(run["status"] == -signal.SIGKILL for _, run in runs) >= 19
    assert len({run["steps"][-1] for _, run in runs}) >= 8
    assert {assert_goes_on(db, stage, toy_parser) for db, _ in runs} == {0, 20, TEXTS}


def test_ctrl_c_leaves_no_traceback_and_no_litter(stage, tmp_path, toy_parser):
    for db, run in run_all(stage, tmp_path, at_seeded_moments(stage, 5, signal.SIGINT)):
        assert run["output"].endswith("Aborted!\n") and "Traceback" not in run["output"]
        # DuckDB's log is part of the database until the next writer folds it in.
        assert {path.name for path in db.path.parent.iterdir()} <= {"a.duckdb", "a.duckdb.wal"}
        assert_goes_on(db, stage, toy_parser)


def test_ctrl_c_is_still_ctrl_c_when_it_comes_in_a_call_from_duckdb_to_arrow(monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    session = in_memory()
    with session.tables(numbers=pa.table({"n": [1, 2]})), pytest.raises(KeyboardInterrupt):
        monkeypatch.setattr("pyarrow.dataset.scalar", interrupted)
        session.execute("FROM numbers WHERE n = 1").fetchall()


def test_a_full_disk_gets_a_message(stage, tmp_path, toy_parser):
    limits = [{"bytes": size} for size in (2_000, 25_000, 60_000, stage.earlier.stat().st_size)]
    runs = run_all(stage, tmp_path, limits)
    assert runs[0][1]["status"] == 1
    for db, run in runs:
        assert run["status"] in (0, 1) and "Traceback" not in run["output"]
        assert run["status"] == 0 or "File too large" in run["output"]
        assert_goes_on(db, stage, toy_parser)


def test_a_new_file_is_whole_or_absent(stage, tmp_path, toy_parser):
    db = sngdb.connect(tmp_path / "a.duckdb", quiet=True)
    (full,) = struck(stage.source, [{"db": str(db.path), "bytes": 20_000}])
    assert full["status"] == 1 and "Traceback" not in full["output"]
    assert not list(tmp_path.iterdir())
    kill = {"db": str(db.path), "signal": signal.SIGKILL, "statement": 5, "delay": 0}
    struck(stage.source, [kill])
    assert list(tmp_path.iterdir()) and not db.path.exists()
    (tmp_path / "a.duckdb.1.tmp").mkdir()
    assert db.ingest(stage.source).pairs == TEXTS // 2
    assert list(tmp_path.iterdir()) == [db.path]


@pytest.mark.parametrize("fault", [ParserError, KeyboardInterrupt])
def test_parses_outlast_a_failure_until_removed(stage, db, toy_parser, monkeypatch, copy_of, fault):
    def failing(*arguments, parse_texts=sentences.parse_texts, **options):
        yield next(parse_texts(*arguments, **options))
        raise fault

    with monkeypatch.context() as patch, pytest.raises(fault):
        patch.setattr(sentences, "parse_texts", failing)
        db.ingest(stage.source)
    assert not db.info()
    (swept := copy_of(db)).remove("@unused")
    assert not any(toy.content(swept).values())
    assert db.ingest(stage.source).parsed == TEXTS - 20


def test_a_dead_worker_gets_a_message(stage, tmp_path):
    db = sngdb.connect(shutil.copy(stage.earlier, tmp_path))
    source = toy.write(tmp_path / "many.tsv", range(3000))
    command = ["ingest", source, "--db", db.path, "--parser", "spacy", "--jobs", "2"]
    running = psutil.Popen([sys.executable, "-m", "sngdb", *command], stderr=subprocess.PIPE)
    workers = []
    while not workers and running.poll() is None:
        time.sleep(0.05)
        workers = [child for child in running.children() if "LokyProcess" in str(child.cmdline())]
    workers[0].kill()
    said = running.communicate()[1].decode()
    assert "A parsing process died" in said and "Traceback" not in said
    assert scores(db) == stage.before


def test_a_refused_treebank_leaves_no_parses(stage, tmp_path, monkeypatch):
    db = sngdb.connect(shutil.copy(stage.earlier, tmp_path), quiet=True)
    before = toy.content(db)
    monkeypatch.setattr("sngdb.ingest.staging.BATCH_RECORDS", 1)
    (file := tmp_path / "bad.conllu").write_text(conllu("Run/VB/0/root", *["Go/VB/7/root"] * 2))
    with pytest.raises(InputError, match="2 of its 3 rows"):
        db.ingest(file)
    assert toy.content(db) == before
