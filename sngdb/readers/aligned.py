"""Line-aligned files: one for each side, as text or as parses, and perhaps one of labels."""

from collections.abc import Iterator
from itertools import zip_longest

from sngdb.errors import InputError, UsageError
from sngdb.parse import Parse
from sngdb.readers.conllu import count_conllu
from sngdb.readers.files import File
from sngdb.readers.formats import format_of
from sngdb.readers.table import Row, Table, is_blank
from sngdb.readers.treebanks import Treebank
from sngdb.readers.trees import count_trees
from sngdb.records import Rejected, Text

_Entry = Text | Rejected


def _entries(file: File) -> Iterator[_Entry]:
    kind = format_of(file)
    if kind in ("conllu", "trees"):
        return Treebank(**{kind: file}).records()
    if kind not in ("text", "csv", "tsv"):
        raise InputError(f"{file.name} is {kind}; --aligned takes plain text, CoNLL-U or trees.")
    return (Text(line, text.strip()) for line, text in file.lines())


def _count(file: File) -> tuple[int, int]:
    """How many entries the file has, without and with the blank lines at its end."""
    if count := {"conllu": count_conllu, "trees": count_trees}.get(format_of(file)):
        return (total := count(file)), total
    filled = total = 0
    for total, entry in enumerate(_entries(file), 1):
        if entry.content:
            filled = total
    return filled, total


def aligned_table(files: list[File]) -> Table:
    if len(files) not in (2, 3):
        raise UsageError("--aligned takes two or three files: side 1, side 2 and their labels.")
    counts = [_count(file) for file in files]
    if max(filled for filled, _ in counts) > min(total for _, total in counts):
        each = (f"{file.name} has {n:,}" for file, (n, _) in zip(files, counts, strict=True))
        raise InputError(f"Aligned files need the same number of lines: {', '.join(each)}.")
    columns = ["sentence1", "sentence2", "label"][: len(files)]

    def rows() -> Iterator[Row | Rejected]:
        for entries in zip_longest(*map(_entries, files), fillvalue=Text(0, "")):
            cells: dict[str, str | Parse | None] = {}
            for place, entry in enumerate(entries):
                if isinstance(entry, Rejected):
                    reason = f"{files[place].name}, line {entry.line}: {entry.reason}"
                    yield Rejected(entries[0].line, reason, entry.content)
                    break
                cells[columns[place]] = entry.content
                if place < 2:
                    cells[f"id{place + 1}"] = entry.source_id
            else:
                if not all(map(is_blank, cells.values())):
                    yield Row(entries[0].line, cells)

    def labels() -> Iterator[Row | Rejected]:
        return (Row(entry.line, {"label": entry.content}) for entry in _entries(files[2]))

    name = " + ".join(file.name for file in files)
    return Table(name, [*columns, "id1", "id2"], rows, apart={"label": labels})
