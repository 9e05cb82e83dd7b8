"""Parse on a Dask cluster that someone has already started."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from typing import Any
from uuid import uuid4

from sngdb import process
from sngdb.errors import ParserError
from sngdb.parsers.batch import ParsedBatch
from sngdb.parsers.executors import BATCHES_PER_WORKER, Workers
from sngdb.parsers.spec import ParserSpec
from sngdb.parsers.worker import locate, parse_batch
from sngdb.version import VERSION

CONNECT_SECONDS = 10
# How long a cluster may have no worker: time enough for a dead one to be restarted.
EMPTY_SECONDS = 60


@contextmanager
def cluster_workers(spec: ParserSpec, address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError as error:
        raise ParserError("--scheduler needs Dask. Run `pip install 'sngdb[dask]'`.") from error
    dask: Any = distributed
    if process.is_ours:  # It logs a traceback for what is reported here in a line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        # A client that is given a malformed address hangs as it is discarded.
        dask.comm.get_address_host_port(address)
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ParserError(f"No Dask scheduler answers at {address}: {error}") from error

    def submit(texts: Sequence[str]) -> Callable[[], ParsedBatch]:
        # The texts travel inside the task, which the scheduler keeps, so it can run them again
        # when a worker dies. In a partial, Dask does not search them for keys.
        future = client.submit(partial(_parse_on_worker, spec, texts), key=f"sngdb-{uuid4().hex}")
        return partial(result, future)

    def result(future: Any) -> ParsedBatch:
        while True:
            try:
                batch: ParsedBatch = future.result(timeout=1)
                return batch
            except TimeoutError:
                _wait_for_a_worker(client, address)
            except dask.KilledWorker as error:
                raise ParserError(
                    "One batch has killed several Dask workers, most often for lack of memory."
                ) from error

    with client:
        try:
            _wait_for_a_worker(client, address)
            _check_workers(client, spec)
            yield Workers(submit, lambda: BATCHES_PER_WORKER * max(1, len(client.nthreads())))
        except (OSError, CancelledError, dask.client.ClosedClientError) as error:
            raise ParserError(f"Lost the Dask scheduler at {address}.") from error


def _parse_on_worker(spec: ParserSpec, texts: Sequence[str]) -> ParsedBatch:
    from distributed import get_worker

    try:
        return parse_batch(spec, texts)
    except ParserError as error:
        raise ParserError(f"On the Dask worker {get_worker().address}: {error}") from error


def _wait_for_a_worker(client: Any, address: str) -> None:
    deadline = time.monotonic() + EMPTY_SECONDS
    while not client.nthreads():
        if time.monotonic() > deadline:
            raise ParserError(f"The Dask cluster at {address} has had no worker for a minute.")
        time.sleep(0.2)


def _check_workers(client: Any, spec: ParserSpec) -> None:
    answers = client.run(_check_this_worker, spec, VERSION, on_error="return")
    if faults := [f"\n  {worker}: {fault}" for worker, fault in sorted(answers.items()) if fault]:
        raise ParserError(
            f"Every Dask worker needs sngdb {VERSION} and the model {spec}:{''.join(faults)}"
        )


def _check_this_worker(spec: ParserSpec, version: str) -> str | None:
    if version != VERSION:
        return f"It has sngdb {VERSION}."
    try:
        locate(spec)
    except ParserError as error:
        return str(error)
    return None
