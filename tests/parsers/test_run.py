import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from sngdb.errors import ParserError, UsageError
from sngdb.parsers import concat, parse_texts, run
from tests.parsers.support import parse, varied_texts
from tests.tiny_stanza import SENTENCES

# It has no __main__ guard, on purpose.
ENDLESS = """
import itertools, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits it ignored.
from sngdb.parsers import parse_texts, resolve_parser
def texts():
    yield from ["First."] * 1500  # More than the first batch, which is read before they start.
    print("started", flush=True)
    yield from itertools.repeat("The dog barks at the moon.")
try:
    for batch in parse_texts(resolve_parser("spacy"), texts(), count=10**6, jobs=2):
        print("parsed", {"spacy", "torch"} & set(sys.modules), flush=True)
except KeyboardInterrupt:
    sys.exit(130)
"""


def workers_of(process):
    return [child for child in process.children() if "LokyProcess" in " ".join(child.cmdline())]


def all_end(processes):
    def running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 20
    while any(map(running, processes)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return not any(map(running, processes))


@pytest.fixture
def script(english, tmp_path):
    (tmp_path / "script.py").write_text(ENDLESS)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with psutil.Popen(
        [sys.executable, tmp_path / "script.py"], process_group=0, **pipes
    ) as process:
        assert process.stdout.readline() == "started\n"
        yield process
        if process.poll() is None:
            process.kill()


def test_workers_give_what_this_process_gives(english):
    texts = varied_texts(800)
    assert run.worker_count(english, len(texts), 2) == 2
    assert parse(english, texts, jobs=2) == parse(english, texts, jobs=1)


def test_stanzas_workers_give_what_this_process_gives(tiny):
    texts = SENTENCES * 30
    assert parse(tiny, texts, jobs=2) == parse(tiny, texts, jobs=1)


def test_a_dead_worker_is_a_clear_error_and_texts_are_pulled_lazily(english):
    texts = iter(varied_texts(60_000))
    batches = parse_texts(english, texts, count=60_000, jobs=2)
    next(batches)
    assert texts.__length_hint__() > 30_000
    workers = workers_of(psutil.Process())
    workers[0].kill()
    with pytest.raises(ParserError, match="process died"):
        concat(batches)
    assert all_end(workers)


def test_a_worker_that_dies_while_its_result_is_unread_is_a_clear_error(script):
    script.stdout.readline()
    workers = workers_of(script)
    script.suspend()
    while any(worker.cpu_percent(0.2) for worker in workers):
        pass
    for worker in workers:
        worker.kill()
    script.resume()
    assert "A parsing process died" in script.communicate(timeout=20)[1]


def test_workers_need_no_main_guard_nor_torch_and_die_with_a_killed_parent(script):
    assert script.stdout.readline() == "parsed set()\n"
    workers = workers_of(script)
    assert len(workers) == 2
    if sys.platform == "linux":
        assert not any("torch" in part.path for each in workers for part in each.memory_maps())
    script.kill()
    assert all_end(workers)


@pytest.mark.parametrize("lines", [0, 1], ids=["starting", "parsing"])
def test_ctrl_c_is_quiet_and_leaves_no_process(script, lines):
    for _ in range(lines):
        script.stdout.readline()
    children = script.children()
    os.killpg(script.pid, signal.SIGINT)
    assert script.communicate(timeout=20)[1] == ""
    assert script.returncode == 130
    assert all_end(children)


def test_the_number_of_workers_follows_the_work(english, tiny, monkeypatch):
    monkeypatch.setattr("loky.cpu_count", lambda: 64)
    memory = psutil.virtual_memory()._replace(available=12e9)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    counts = [run.worker_count(english, count, None) for count in (50, 1000, 11_000, 10**6)]
    assert counts == [1, 2, 5, 20]
    assert run.worker_count(english, 11_000, 16) == 16
    monkeypatch.setattr(run, "has_gpu", lambda: True)
    assert run.worker_count(tiny, 10**6, 8) == 1


def test_few_texts_get_workers_only_if_they_are_long(english, monkeypatch):
    started = []
    monkeypatch.setattr(
        run, "local_workers", lambda spec, jobs: started.append(jobs) or run.this_process(spec)
    )
    next(parse_texts(english, ["The dog barks."], count=200, jobs=2))
    assert started == []
    next(parse_texts(english, ["The dog barks. " * 100], count=200, jobs=2))
    assert started == [2]
    assert list(parse_texts(english, [], count=0)) == []


def test_no_jobs_at_all_is_refused(english):
    with pytest.raises(UsageError, match="--jobs"):
        parse(english, ["Hello."], jobs=0)
