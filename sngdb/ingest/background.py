"""Writing one batch while the next is read. DuckDB works without Python's global lock."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Self

from sngdb.store.session import Session


class Background:
    """Runs one job at a time on a session, in another thread. None outlasts the `with` block."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._pool = ThreadPoolExecutor(1)
        self._job: Future[None] | None = None

    def __enter__(self) -> Self:
        return self

    def start(self, job: Callable[[], None]) -> None:
        self.wait()
        self._job = self._pool.submit(job)

    def wait(self) -> None:
        """Raises what the last job raised."""
        if self._job:
            self._job.result()

    def __exit__(self, *_: object) -> None:
        if self._job and not self._job.done():
            with self._session.stopping():
                # The connection must not be closed under a job, however often Ctrl-C is pressed.
                while not self._job.done():
                    with suppress(KeyboardInterrupt):
                        self._job.exception()
        self._pool.shutdown()
