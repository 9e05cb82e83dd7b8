"""The limits on a text, and the rule that a file of mostly bad rows is refused whole."""

import re
from collections.abc import Iterable, Iterator

from sngdb.errors import InputError
from sngdb.parse import MAX_DEPTH, MAX_WORDS
from sngdb.readers.files import storable
from sngdb.records import Record, Rejected

# Catches a text with no spaces to count words by. Real words average a tenth of this length.
MAX_CHARACTERS = 50 * MAX_WORDS
TOO_DEEP = f"the tree is deeper than the limit of {MAX_DEPTH} levels"
_SURROGATE = re.compile("[\ud800-\udfff]")


class NoRowsError(InputError):
    """A table has a header and nothing else."""


class RowError(Exception):
    """Why one row cannot be read. Readers turn it into a Rejected."""


def check_characters(text: str) -> None:
    if "\0" in text:
        raise RowError("the text holds a NUL character")
    if not text.isascii() and _SURROGATE.search(text):
        raise RowError("the text holds bytes that are no character (see --encoding)")


def check_length(words: int) -> None:
    if words > MAX_WORDS:
        raise RowError(f"the text has {words:,} words, over the limit of {MAX_WORDS:,}")


def checked_text(text: str) -> str:
    check_characters(text)
    if len(text) > 2 * MAX_WORDS:
        check_length(len(text.split()))
        if len(text) > MAX_CHARACTERS:
            raise RowError(f"the text is over the limit of {MAX_CHARACTERS:,} characters")
    return text


def mostly_sound(name: str, records: Iterable[Record]) -> Iterator[Record]:
    first: Rejected | None = None
    total = bad = 0
    for record in records:
        total += 1
        if isinstance(record, Rejected):
            record = Rejected(record.line, storable(record.reason), storable(record.content))
            first = first or record
            bad += 1
        yield record
    if not total:
        raise NoRowsError(f"{name} holds no pairs or sentences.")
    if first and 2 * bad > total:
        share = f" {bad:,} of its {total:,} rows cannot be read." if total > 1 else ""
        raise InputError(f"{name}, line {first.line}: {first.reason}.{share}")
