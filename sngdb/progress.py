"""Notices and progress bars, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sngdb.display import printable

Notify = Callable[[str], object]


class Reporter:
    def __init__(self, quiet: bool = False) -> None:
        self.quiet = quiet

    def notify(self, message: str) -> None:
        if not self.quiet:
            print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)

    @contextmanager
    def progress(self, action: str, total: int | None) -> Iterator[Callable[[int], None]]:
        """Yields the function that advances the bar."""
        if self.quiet or not (sys.stderr.isatty() or "IPython" in sys.modules):
            yield lambda steps: None
            return
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        console = Console(stderr=True)
        hidden = not (console.is_terminal or console.is_jupyter)
        columns = [*Progress.get_default_columns(), MofNCompleteColumn()]
        with Progress(*columns, console=console, disable=hidden, transient=True) as bar:
            task = bar.add_task(action, total=total)
            yield lambda steps: bar.advance(task, steps)
