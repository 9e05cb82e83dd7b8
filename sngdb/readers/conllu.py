"""CoNLL-U. A sentence is cut into columns at once, since a loop over tokens costs twice as much."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, repeat
from operator import itemgetter
from typing import Any

from sngdb.parse import MAX_DEPTH, MAX_WORDS, Parse, Token
from sngdb.readers.checks import TOO_DEEP, RowError, check_characters, check_length
from sngdb.readers.comments import NOTE, Commented, read_comments, read_note, take_comment
from sngdb.readers.files import File
from sngdb.readers.trees import parse_tree
from sngdb.records import Rejected, Text

_IDS = [str(position) for position in range(1, MAX_WORDS + 1)]
_HEADS = {str(position): position for position in range(MAX_WORDS + 1)}
_unless_blank = {"_": None, "": None}.get
_new_token: Any = partial(tuple.__new__, Token)
_EXTRA_ID = re.compile(r"(\d{1,9})([-.])(\d{1,9})\t", re.ASCII)
_Block = tuple[int, list[str], list[str]]
_NUMBER = re.compile(r"(?<![.\d])[1-9]\d{0,8}", re.ASCII)


def _blocks(file: File) -> Iterator[_Block]:
    """Each sentence's first line number, comments and other lines."""
    comments: list[str] = []
    lines: list[str] = []
    number = 0
    with file.text() as stream:
        for number, line in enumerate(stream, 1):
            if "0" <= line < ":":
                lines.append(line)
            elif (line := line.lstrip(" \ufeff")).startswith("#"):
                if lines and line.startswith(("# sent_id", "# text ")):  # The blank line is lost.
                    yield number - len(lines) - len(comments), comments, lines
                    comments, lines = [], []
                comments.append(line)
            elif line.strip():
                lines.append(line)
            elif lines:
                yield number - len(lines) - len(comments), comments, lines
                comments, lines = [], []
    if lines:
        lines[-1] = lines[-1].rstrip("\n") + "\n"
        yield number + 1 - len(lines) - len(comments), comments, lines


def _trees_noted(comments: list[str]) -> int:
    """An export gives each tree of a text a sentence of its own, and notes how many there are."""
    if NOTE in "".join(comments):
        with suppress(RowError):
            trees: int = read_note(read_comments(comments)).get("trees") or 1
            return trees if 1 < trees <= MAX_WORDS else 1
    return 1


def _texts(file: File) -> Iterator[tuple[_Block, int, list[_Block]]]:
    """Each text's first sentence, how many it should have, and the others."""
    blocks = _blocks(file)
    for block in blocks:
        trees = _trees_noted(block[1])
        yield block, trees, list(islice(blocks, trees - 1))


def count_conllu(file: File) -> int:
    """How many records `read_conllu` yields."""
    return sum(1 for _ in _texts(file))


def _fields(lines: list[str]) -> list[str]:
    text = "".join(lines)
    if " \n" in text:
        text = "".join(line.rstrip(" \n") + "\n" for line in lines)
    return text.replace("\n", "\t").split("\t")[:-1]


def _separate(lines: list[str]) -> tuple[list[str], list[tuple[int, str]]]:
    """Parts the tokens from multiword ranges and empty nodes, and names what is wrong."""
    words: list[str] = []
    extra: list[tuple[int, str]] = []
    for line in lines:
        if line.count("\t") != 9:
            line = line.rstrip() + "\n"
            if (columns := line.count("\t") + 1) != 10:
                raise RowError(f"a token line has {columns} tab-separated columns, not 10")
        position = len(words) + 1
        if line.startswith(f"{position}\t"):
            words.append(line)
        elif _EXTRA_ID.match(line):
            extra.append((position, line[:-1]))
        else:
            raise RowError(f"token {position} has the id {line.split(chr(9))[0][:20]!r}")
    if not words:
        raise RowError("the sentence has no tokens")
    check_length(len(words))
    return words, extra


def _check_tree(heads: list[int]) -> None:
    if max(heads) > len(heads):
        raise RowError(f"the head {max(heads)} is past the sentence's last token")
    # Each round doubles how far up every token has climbed; ROOT climbs to itself.
    above: Sequence[int] = (0, *heads)
    for _ in range(len(heads).bit_length()):
        above = itemgetter(*above)(above)
        if not any(above):
            break
    else:
        raise RowError("the heads form a cycle")
    if len(heads) > MAX_DEPTH:
        above = parents = (0, *heads)
        for _ in range(MAX_DEPTH - 1):
            if not any(above):
                break
            above = itemgetter(*above)(parents)
        if any(above):
            raise RowError(TOO_DEEP)


def _tree_numbers(heads: list[int]) -> list[int]:
    """Several roots make several trees, if each covers a stretch of the text."""
    above = [0, *(head or position for position, head in enumerate(heads, 1))]
    for _ in range(len(heads).bit_length()):
        above = [above[position] for position in above]
    roots = above[1:]
    if roots != sorted(roots):
        return [1] * len(heads)
    numbers = {root: number for number, root in enumerate(dict.fromkeys(roots), 1)}
    return [numbers[root] for root in roots]


def _parse(lines: list[str], text: str | None) -> Parse:
    given, fields = lines, _fields(lines)
    extra: list[tuple[int, str]] = []
    if len(fields) != 10 * len(lines) or fields[::10] != _IDS[: len(lines)]:
        lines, extra = _separate(lines)
        fields = _fields(lines)
    if "" in fields[1::10]:
        raise RowError("a token has no form")
    heads: list[Any] = list(map(_HEADS.get, fields[6::10]))
    trees: Any = repeat(1)
    if None not in heads:
        _check_tree(heads)
        if heads.count(0) > 1:
            trees = _tree_numbers(heads)
    elif set(fields[6::10]) != {"_"}:
        position = heads.index(None)
        raise RowError(f"token {position + 1} has the head {fields[10 * position + 6][:20]!r}")
    cells = list(map(_unless_blank, fields, fields))
    rows = zip(
        fields[1::10],
        cells[2::10],
        cells[3::10],
        cells[4::10],
        cells[5::10],
        heads,
        cells[7::10],
        cells[8::10],
        cells[9::10],
        trees,
        strict=False,
    )
    tokens = list(map(_new_token, rows))
    return Parse(text or surface_text(given), tokens, extra_lines=extra)


def shifted(line: str, offset: int) -> str:
    """A token line with its id and head moved, as when a text's trees are parted or joined."""
    cells = line.split("\t")
    if len(cells) == 10:
        for column in (0, 6):
            cells[column] = _NUMBER.sub(lambda found: str(int(found[0]) + offset), cells[column])
    return "\t".join(cells)


def surface_text(lines: list[str]) -> str:
    """The text that these token lines spell."""
    pieces, covered = [], 0
    for line in lines:
        number, form, *_, misc = line.rstrip(" \n").split("\t")[:10]
        if "." not in number and int(number.partition("-")[0]) > covered:
            covered = int(number.rpartition("-")[2])
            pieces.append(form if "SpaceAfter=No" in misc else form + " ")
    return "".join(pieces).strip()


def _join_trees(lines: list[str], found: dict[str, Any], rest: list[_Block]) -> None:
    for _, comments, more in rest:
        words = sum(line.partition("\t")[0].isdecimal() for line in lines)
        check_length(words)
        lines += [shifted(line, words) for line in more]
        theirs = read_comments(comments)
        for name in ("text", "constituency"):
            if name in found:
                found[name] = f"{found[name]} {theirs.get(name, '')}"


def _add_phrases(parse: Parse, found: dict[str, Any]) -> None:
    """Stanza writes each sentence's tree in a comment. One that does not fit stays a comment."""
    with suppress(RowError):
        tree = parse_tree(str(found["constituency"]))
        if len(tree.tokens) == len(parse.tokens):
            parse.constituents, parse.leaves = tree.constituents, tree.leaves
            del found["constituency"]


def read_conllu(
    file: File, split: str | None, *, need_heads: bool = True
) -> Iterator[Text | Rejected]:
    commented = Commented(file.stem, split)
    for (line, comments, lines), trees, rest in _texts(file):
        block = "".join(comments + lines)
        for _, above, more in rest:
            block += f"\n{''.join(above + more)}"
        found = commented.read(line, comments)
        try:
            check_characters(block)
            note = read_note(found)
            if trees > 1:
                if len(rest) < trees - 1 or any(NOTE in read_comments(part[1]) for part in rest):
                    raise RowError(f"the text lacks some of its {trees} trees")
                _join_trees(lines, found, rest)
            parse = _parse(lines, take_comment(found, "text"))
            if "constituency" in found:
                _add_phrases(parse, found)
            if need_heads and parse.tokens[0].head is None and not parse.leaves:
                raise RowError("the sentence has no heads, so it is not parsed")
        except RowError as error:
            yield Rejected(line, str(error), block.rstrip("\n"))
            continue
        yield commented.text(line, parse, found, note)
