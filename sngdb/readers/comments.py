"""The comments above a CoNLL-U sentence or a tree, and the pairs that an export notes there."""

import json
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from sngdb.parse import Parse
from sngdb.readers.checks import RowError, check_characters
from sngdb.readers.files import storable
from sngdb.readers.table import plain
from sngdb.records import Pair, Record, Rejected, Text

NOTE = "sngdb"  # The comment, in JSON, that holds what the format has no place for.
ORDER = "#order"  # Metadata: the comments' order, where it is not the usual one.
DOCUMENT_KEYS = ("newdoc id", "newdoc_id", "newdoc")
_CARRIED = "\0note"  # Where a Text holds its note until `paired`. No user's key has a NUL.
_NOTE_TYPES: dict[str, type] = {
    **dict.fromkeys(("pair", "side", "label", "trees"), int),
    **dict.fromkeys(("task", "lang", "split", "id", "source_label"), str),
    **dict.fromkeys(("sent_id", "document", "text"), str),
    "grade": float,
    "projected": bool,
    "metadata": dict,
}


def read_comments(comments: list[str]) -> dict[str, Any]:
    """`# key = value` lines by key. A bare comment is True, and a repeated key has a list."""
    found: dict[str, Any] = {}
    for comment in comments:
        name, equals, rest = comment[1:].partition("=")
        name, value = name.strip(), rest.strip() if equals else True
        if name not in found:
            found[name] = value
        elif isinstance(found[name], list):
            found[name].append(value)
        else:
            found[name] = [found[name], value]
    return found


def take_comment(comments: dict[str, Any], name: str) -> str | None:
    value = comments.pop(name, None)
    value = value[-1] if isinstance(value, list) else value
    return value if isinstance(value, str) and value else None


def _rank(name: str) -> int:
    if name in DOCUMENT_KEYS:
        return 0
    if name in ("newpar", "newpar_block") or name.startswith(("global.", "meta::")):
        return 1
    if name.startswith(("text_", "translit")):
        return 5
    return {"sent_id": 2, "text": 4, "constituency": 6, NOTE: 7}.get(name, 3)


@lru_cache(maxsize=256)
def usual_order(names: tuple[str, ...]) -> tuple[str, ...]:
    """As the Universal Dependencies treebanks mostly have them."""
    return tuple(sorted(names, key=_rank))


def read_note(found: dict[str, Any]) -> dict[str, Any]:
    if NOTE not in found:
        return {}
    try:
        note = json.loads(found[NOTE])
        if isinstance(note.get("grade"), int):
            note["grade"] = float(note["grade"])
        sound = all(
            value is None or type(value) is _NOTE_TYPES.get(name, type(value))
            for name, value in note.items()
        )
        if sound and note.get("label") in (None, 0, 1) and math.isfinite(note.get("grade") or 0):
            check_characters(note.get("text") or "")
            return {name: plain(value) for name, value in note.items()}
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        pass
    raise RowError(f"the comment `# {NOTE}` is not as `sngdb export` writes it")


class Commented:
    """Makes a Text of each parse of a file, as its comments describe it."""

    def __init__(self, stem: str, split: str | None) -> None:
        self._stem, self._split = stem, split
        self._document: str | None = None

    def read(self, line: int, comments: list[str]) -> dict[str, Any]:
        """Call this for every sentence, sound or not: a document outlasts a rejected one."""
        found = read_comments(comments)
        if (names := tuple(found)) != usual_order(names):
            found[ORDER] = list(names)
        for name in DOCUMENT_KEYS:
            if name in found:
                self._document = storable(take_comment(found, name) or f"{self._stem}-{line}")
        return found

    def text(self, line: int, parse: Parse, found: dict[str, Any], note: dict[str, Any]) -> Text:
        source_id = take_comment(found, "sent_id")
        if not note:
            return Text(line, parse, self._document, self._split, source_id, found or None)
        del found[NOTE]
        parse.text = note.get("text") or parse.text
        parse.projected = bool(note.get("projected") and parse.leaves)
        self._document = note.get("document", self._document)
        metadata = found | (note.get("metadata") or {}) | {_CARRIED: note}
        return Text(
            line, parse, self._document, self._split, note.get("sent_id", source_id), metadata
        )


def note_of(record: Text | Rejected | None) -> dict[str, Any]:
    note = record.metadata.get(_CARRIED) if isinstance(record, Text) and record.metadata else None
    return note if isinstance(note, dict) else {}


def _without_note(text: Text) -> dict[str, object] | None:
    return {
        name: value for name, value in (text.metadata or {}).items() if name != _CARRIED
    } or None


def _alone(text: Text) -> Rejected:
    assert isinstance(text.content, Parse)
    reason = f"pair {note_of(text).get('pair')} lacks its other side"
    return Rejected(text.line, reason, text.content.text)


def paired(records: Iterable[Text | Rejected], split: str | None) -> Iterator[Record]:
    """Joins the sides of an export's pairs. `split` is the user's, which outranks the file's."""
    first: Text | None = None
    for record in records:
        note, about = note_of(record), note_of(first)
        if first and (note.get("side"), note.get("pair")) != (2, about.get("pair")):
            yield _alone(first)
            first = None
        if not note or isinstance(record, Rejected):
            yield record
        elif first:
            yield Pair(
                first.line,
                first.content,
                record.content,
                about.get("label"),
                about.get("source_label"),
                about.get("grade"),
                split or about.get("split"),
                about.get("id"),
                first.source_id,
                record.source_id,
                _without_note(first),
            )
            first = None
        elif note.get("side") == 1:
            first = record
        elif note.get("side"):
            yield _alone(record)
        else:
            yield record._replace(split=split or note.get("split"), metadata=_without_note(record))
    if first:
        yield _alone(first)
