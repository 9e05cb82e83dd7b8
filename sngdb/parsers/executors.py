"""The places on this machine where batches are parsed: this process, or workers of its own."""

import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sngdb import process
from sngdb.errors import ParserError
from sngdb.parsers.batch import ParsedBatch
from sngdb.parsers.spec import ParserSpec
from sngdb.parsers.worker import parse_batch

# Enough for the workers to keep going for ten seconds or so while the caller writes.
BATCHES_PER_WORKER = 32

_ENVIRONMENT = {
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "BLIS")},
    "VECLIB_MAXIMUM_THREADS": "1",
    # By default loky takes one long sentence's memory for a leak, and loads the model anew.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "2e9",
}


class Workers(NamedTuple):
    """`submit` starts a batch and returns the call that waits for it."""

    submit: Callable[[Sequence[str]], Callable[[], ParsedBatch]]
    in_flight: Callable[[], int]  # How many batches keep them busy. A cluster's size can change.


@contextmanager
def this_process(spec: ParserSpec) -> Iterator[Workers]:
    yield Workers(lambda texts: partial(parse_batch, spec, texts), lambda: 1)


@contextmanager
def local_workers(spec: ParserSpec, jobs: int) -> Iterator[Workers]:
    # Unlike multiprocessing, loky neither forks a process that has DuckDB's threads nor runs the
    # user's script again in each worker.
    from loky import ProcessPoolExecutor

    folder = tempfile.mkdtemp(prefix="sngdb-parses-")
    pool = ProcessPoolExecutor(
        jobs, initializer=_start_worker, initargs=(os.getpid(), folder), env=_ENVIRONMENT
    )

    def submit(texts: Sequence[str]) -> Callable[[], ParsedBatch]:
        future: Future[Path] = pool.submit(_parse_to_file, spec, texts, folder)
        return lambda: _take(future.result())

    try:
        with _interrupts_held():
            pool.submit(os.getpid)  # The first task starts the workers.
        yield Workers(submit, lambda: BATCHES_PER_WORKER * jobs)
    except BrokenExecutor as error:
        raise ParserError(
            "A parsing process died, most often for lack of memory. Try again with fewer --jobs."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)
        shutil.rmtree(folder, ignore_errors=True)


def _parse_to_file(spec: ParserSpec, texts: Sequence[str], folder: str) -> Path:
    """If a worker died part way through sending a large result, the pool would wait for ever."""
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
        pickle.dump(parse_batch(spec, texts), file)
    return Path(file.name)


def _take(path: Path) -> ParsedBatch:
    batch: ParsedBatch = pickle.loads(path.read_bytes())
    path.unlink()
    return batch


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started in here is deaf to Ctrl-C from its first instant, so prints no trace."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it later would lift the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(parent: int, folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    process.claim()
    threading.Thread(target=_exit_with, args=(parent, folder), daemon=True).start()


def _exit_with(parent: int, folder: str) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)
