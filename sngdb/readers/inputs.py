"""Lists the files that paths and folders stand for, and opens a single table."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from sngdb.errors import InputError
from sngdb.readers.arrow_tables import read_frame
from sngdb.readers.files import File, storable, uncompressed_name
from sngdb.readers.formats import SUFFIXES, TABLE_READERS, format_of
from sngdb.readers.options import ReadOptions
from sngdb.readers.table import Table, only_table

_PAPERWORK = re.compile(
    r"(^|[\W_])read_?me($|[\W_])|^licen[cs]e([-_]\w+)?$"
    r"|^(copying|copyright|changelog|citation|contributing|dataset_infos?|dataset_dict)$",
    re.I,
)


def as_path(given: object) -> Path | None:
    return Path(given).expanduser() if isinstance(given, str | os.PathLike) else None


def existing(path: Path) -> Path:
    if str(path) != "-" and not os.path.exists(path):  # noqa: PTH110 (never raises)
        raise InputError(f"{storable(str(path))}: no such file or folder.")
    return path


def is_paperwork(file: File) -> bool:
    return bool(_PAPERWORK.search(file.stem))


def has_known_suffix(file: File) -> bool:
    # train, corpus.en and wsj.23 say nothing against being data.
    vague = re.fullmatch(r"(\.(\d+|train|dev|test|valid|data))?", file.suffix)
    own = file.suffix == f".{file.options.lang}"
    return file.suffix in SUFFIXES or bool(vague or own or file.options.input_format)


def files_in(folder: Path, options: ReadOptions) -> Iterator[File]:
    def refuse(error: OSError) -> None:
        raise InputError(f"{storable(str(error.filename))} cannot be read: {error.strerror}.")

    seen = set()
    for root, folders, files in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := Path(root).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        for name in sorted(files):
            path = Path(root, name)
            if not name.startswith((".", "~$")) and existing(path).is_file():
                yield File(path, options, folder)


def read_table(given: object, options: ReadOptions | None = None) -> Table:
    """One table in any format, from a path, "-" or a data frame, whatever its columns."""
    if (path := as_path(given)) is None:
        return read_frame(given, "the data frame")
    file = File(existing(path), options or ReadOptions())
    read = TABLE_READERS.get(format_of(file), TABLE_READERS["csv"])
    return only_table(read(file), file.name)


def default_name(inputs: Sequence[object]) -> str:
    """The stem of the folder or file; for several files, the name of the folder that holds them."""
    paths = [as_path(given) for given in inputs]
    # Unlike resolve, abspath keeps the name of a link.
    real = [os.path.abspath(path) for path in paths if path and str(path) != "-"]  # noqa: PTH100
    if not real:
        return "stdin" if any(paths) else "corpus"
    stems = {
        path.name if path.is_dir() else uncompressed_name(path).stem for path in map(Path, real)
    }
    name = stems.pop() if len(stems) == 1 else Path(os.path.commonpath(real)).name
    return storable(name) or "corpus"
