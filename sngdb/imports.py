"""Keeping libraries from importing slow optional parts that sngdb does not use."""

import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from sngdb import process


def _importer() -> str:
    """The package whose Python code asked for an import, itself or through a compiled library."""
    modules = (
        frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(sys._getframe())
    )
    asking = (name for name in modules if name != __name__ and "_bootstrap" not in name)
    return str(next(asking, "")).partition(".")[0]


class _Refusal:
    """An import hook that refuses some modules, in the thread that made it and no other."""

    def __init__(self, names: tuple[str, ...], to: tuple[str, ...]) -> None:
        self.names, self.to = names, to
        self.thread = threading.get_ident()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        applies = name in self.names and threading.get_ident() == self.thread
        if applies and (not self.to or _importer() in self.to):
            raise ModuleNotFoundError(name=name)


@contextmanager
def refusing(*names: str, to: tuple[str, ...] = ()) -> Iterator[None]:
    """Within this, those of the modules that are not loaded yet seem not to be installed.

    With `to`, only those packages are refused, and any other may load the modules.
    """
    refusal = _Refusal(names, to)
    # New lists, since another thread may be part way through the old one.
    sys.meta_path = [refusal, *sys.meta_path]
    try:
        yield
    finally:
        sys.meta_path = [finder for finder in sys.meta_path if finder is not refusal]


def refusing_if_ours(*names: str) -> AbstractContextManager[None]:
    """For a library that remembers the refusal, which in a user's program would cripple it."""
    return refusing(*names) if process.is_ours else nullcontext()
