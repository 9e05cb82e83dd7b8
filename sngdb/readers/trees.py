"""Bracketed trees in the style of the Penn Treebank, read without recursion."""

import re
from collections.abc import Iterator

from sngdb.parse import MAX_DEPTH, Constituent, Leaf, Parse, Token
from sngdb.readers.checks import TOO_DEEP, RowError, check_characters, check_length
from sngdb.readers.comments import Commented, read_note, take_comment
from sngdb.readers.files import File
from sngdb.records import Rejected, Text

# A tag with its word, an opening bracket with its label, or anything else. Only ASCII spaces
# part words: some treebanks keep a no-break space inside one.
_PIECE = re.compile(
    r"\(\s*+([^\s()]++)\s++([^\s()]++)\s*+\)|(\()\s*+([^\s()]*+)|(\)|[^\s()]+)", re.A
)
_NEW_TREE = re.compile(r"\((?:ROOT|TOP)\b|\( ?\(")
_WRAPPERS = {"", "ROOT", "TOP", "S1", "VROOT"}
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES |= {"\\/": "/", "\\*": "*"}
# The treebanks have no escape for a space, or for a bracket in a tag, so exports add -U+0020-.
_CODE = re.compile(r"-U\+00(0[BC]|[2-7][0-9A-F])-")
_ESCAPE = re.compile("|".join([_CODE.pattern, *map(re.escape, _ESCAPES)]))


def _character(found: re.Match[str]) -> str:
    return chr(int(found[1], 16)) if found[1] else _ESCAPES[found[0]]


def _code(found: re.Match[str]) -> str:
    return f"-U+{ord(found[0]):04X}-"


def escaped_word(word: str) -> str:
    """What `parse_tree` reads back as this word."""
    usual = re.sub(r"(?a)\s", _code, word).replace("(", "-LRB-").replace(")", "-RRB-")
    if _ESCAPE.sub(_character, usual) == word:
        return usual
    return re.sub(r"(?a)[-\\\s()]", _code, word)


def escaped_label(label: str) -> str:
    return re.sub(r"(?a)[\s()]|-(?=U\+)|^-(?=NONE-$)", _code, label)


def parse_tree(source: str) -> Parse:
    """One text from its bracketed tree, or from its several trees one after another."""
    check_characters(source)
    tokens: list[Token] = []
    leaves: list[Leaf] = []
    nodes: list[Constituent] = []
    path: list[int] = []  # The open constituents' numbers, with 0 for a wrapper.
    tree = depth = 0
    coded = "-U+" in source
    for tag, word, opening, label, other in _PIECE.findall(source):
        if not path and not other:
            tree = tokens[-1].tree + 1 if tokens else 1
        parent = path[-1] if path else 0
        if tag:
            if tag != "-NONE-":
                if "-" in word or "\\" in word:
                    word = _ESCAPE.sub(_character, word)
                tag = _CODE.sub(_character, tag) if coded else tag
                tokens.append(Token(word, xpos=tag, tree=tree))
                leaves.append(Leaf(parent, tag))
        elif opening and not parent and label.upper() in _WRAPPERS and len(path) < 3:
            path.append(0)
        elif opening:
            if not label:
                raise RowError("a phrase of the tree has no label")
            if (depth := depth + 1) > MAX_DEPTH:
                raise RowError(TOO_DEEP)
            label = _CODE.sub(_character, label) if coded else label
            nodes.append(Constituent(parent, label, len(tokens) + 1, 0))
            path.append(len(nodes))
        elif other != ")":
            raise RowError(f"{other[:30]!r} is not in a (TAG word) bracket of its own")
        elif not path:
            raise RowError("the tree has a closing bracket too many")
        elif number := path.pop():
            depth -= 1
            above, name, first, _ = nodes[number - 1]
            if first > len(tokens):
                nodes.pop()  # It held only empty elements.
            else:
                nodes[number - 1] = Constituent(above, name, first, len(tokens))
    if path:
        raise RowError("the tree has a bracket that is never closed")
    if not tokens:
        raise RowError("the tree has no words")
    check_length(len(tokens))
    return Parse(" ".join([token.form for token in tokens]), tokens, nodes, leaves)


def _chunks(file: File) -> Iterator[tuple[int, list[str], str]]:
    """Each text's first line number, comments and brackets. A text ends with a line."""
    comments: list[str] = []
    lines: list[str] = []
    start = depth = 0
    gap = False
    for number, line in file.lines():
        if line.isspace():
            gap = True
            continue
        change = line.count("(") - line.count(")")
        if lines and line[0] in "(#":
            # An unclosed tree must not take the rest of the file with it.
            whole = not change and len(lines) == 1 and lines[0].rstrip().endswith(")")
            if gap or whole or _NEW_TREE.match(line) or line.startswith("# sent_id"):
                yield start, comments, "".join(lines)
                comments, lines, depth = [], [], 0
        gap = False
        if not lines:
            if line.startswith("#"):
                comments.append(line)
            if line.startswith(("#", "*x*")):  # The second opens the Penn Treebank's notices.
                continue
            start = number
        lines.append(line)
        depth += change
        if depth <= 0:
            yield start, comments, "".join(lines)
            comments, lines, depth = [], [], 0
    if lines:
        yield start, comments, "".join(lines)


def count_trees(file: File) -> int:
    """How many records `read_trees` yields."""
    return sum(1 for _ in _chunks(file))


def read_trees(file: File, split: str | None) -> Iterator[Text | Rejected]:
    commented = Commented(file.stem, split)
    for line, comments, source in _chunks(file):
        found = commented.read(line, comments)
        try:
            check_characters("".join(comments))
            parse, note = parse_tree(source), read_note(found)
        except RowError as error:
            yield Rejected(line, str(error), source.rstrip("\n"))
            continue
        parse.text = take_comment(found, "text") or parse.text
        yield commented.text(line, parse, found, note)
