"""Users' own parses: dependencies and trees of the same sentences, and pairs that cite them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sngdb.errors import InputError
from sngdb.parse import Constituent, Leaf, Parse
from sngdb.progress import Notify
from sngdb.readers import names
from sngdb.readers.checks import RowError
from sngdb.readers.conllu import read_conllu
from sngdb.readers.files import File, combined_digest
from sngdb.readers.pairs import PairTable, cell_text
from sngdb.readers.table import Row
from sngdb.readers.trees import read_trees
from sngdb.records import Pair, Rejected, Text


@dataclass
class Treebank:
    """A CoNLL-U file, a file of trees, or one of each over the same sentences."""

    conllu: File | None = None
    trees: File | None = None

    @property
    def file(self) -> File:
        file = self.conllu or self.trees
        assert file
        return file

    @property
    def digest(self) -> str:
        if self.conllu and self.trees:
            return combined_digest(self.conllu.digest, self.trees.digest)
        return self.file.digest

    def records(self, split: str | None = None) -> Iterator[Text | Rejected]:
        if self.conllu and self.trees:
            return _merged(self.conllu, self.trees, split)
        return (read_conllu if self.conllu else read_trees)(self.file, split)


def _letters(parse: Parse) -> list[str]:
    """The words, without the punctuation that treebanks spell in several ways."""
    return [re.sub(r"-[LR][RSC]B-|[\W_]", "", token.form) for token in parse.tokens]


def _append(parse: Parse, more: Parse) -> None:
    words, phrases = len(parse.tokens), len(parse.constituents)
    parse.constituents += [
        Constituent(parent and parent + phrases, label, first + words, last + words)
        for parent, label, first, last in more.constituents
    ]
    parse.leaves += [Leaf(phrase and phrase + phrases, tag) for phrase, tag in more.leaves]
    parse.tokens += more.tokens


def _parse_of(text: Text) -> Parse:
    assert isinstance(text.content, Parse)
    return text.content


def _merged(conllu: File, trees: File, split: str | None) -> Iterator[Text | Rejected]:
    bracketed = read_trees(trees, split)
    for sentence in read_conllu(conllu, split, need_heads=False):
        tree = next(bracketed, None)
        if tree is None:
            raise InputError(f"{trees.name} has no tree for {conllu.name}, line {sentence.line}.")
        if isinstance(sentence, Rejected):
            yield sentence
            continue
        if isinstance(tree, Rejected):
            reason = f"{trees.name}, line {tree.line}: {tree.reason}"
            yield Rejected(sentence.line, reason, tree.content)
            continue
        parse, phrases = _parse_of(sentence), _parse_of(tree)
        for _ in range(parse.tokens[-1].tree - 1):
            if len(phrases.tokens) < len(parse.tokens):
                more = next(bracketed, None)
                if isinstance(more, Text):
                    _append(phrases, _parse_of(more))
        same = [token.form for token in parse.tokens] == [token.form for token in phrases.tokens]
        if not same and _letters(parse) != _letters(phrases):
            raise InputError(
                f"{conllu.name}, line {sentence.line} and {trees.name}, line {tree.line} do not"
                f" have the same words: {parse.text[:60]!r} ({len(parse.tokens)} words) and"
                f" {phrases.text[:60]!r} ({len(phrases.tokens)})."
            )
        parse.constituents, parse.leaves = phrases.constituents, phrases.leaves
        yield sentence
    if left := next(bracketed, None):
        raise InputError(f"{conllu.name} has no sentence for {trees.name}, line {left.line}.")


def _opening(treebank: Treebank) -> str | None:
    first = next(treebank.records(), None)
    return "".join(_letters(_parse_of(first))) if isinstance(first, Text) else None


def match_treebanks(conllu: list[File], trees: list[File]) -> list[Treebank]:
    """Files go together if they have the same name, or else if they open with the same words."""
    banks = [Treebank(file) for file in conllu]
    if not conllu or not trees:
        return banks + [Treebank(trees=file) for file in trees]
    by_stem: dict[str, list[Treebank]] = {}
    by_opening: dict[str | None, list[Treebank]] = {}
    for bank in banks:
        by_stem.setdefault(bank.file.stem, []).append(bank)
        by_opening.setdefault(_opening(bank), []).append(bank)
    by_opening.pop(None, None)
    for file in sorted(trees, key=lambda file: file.stem not in by_stem):
        alone = Treebank(trees=file)
        found = by_stem.get(file.stem, [])
        if len(found) != 1:
            alike = by_opening.get(_opening(alone), [])
            found = [bank for bank in alike if bank in found] or alike or found
        if partner := next((bank for bank in found if bank.trees is None), None):
            partner.trees = file
        else:
            banks.append(alone)
    return banks


def _spaceless(text: str) -> str:
    return "".join(text.split())


def pairs_over(pairs: PairTable, banks: list[Treebank]) -> Iterator[Pair | Rejected]:
    """Pairs whose cells are the sent_ids or the texts of parses. Only cited parses are held."""
    cited = _cited(pairs)
    by_id: dict[str, list[Parse]] = {}
    by_text: dict[str, Parse] = {}
    by_exact_text: dict[str, Parse] = {}
    faults: list[str] = []
    for bank in banks:
        for record in bank.records():
            if isinstance(record, Rejected):
                faults = faults or [f" ({bank.file.name}, line {record.line}: {record.reason})"]
                continue
            parse = _parse_of(record)
            if _spaceless(record.source_id or "") in cited and record.source_id:
                by_id.setdefault(record.source_id, []).append(parse)
            for text in _spellings(parse) & cited:
                by_text.setdefault(text, parse)
                by_exact_text.setdefault(parse.text, parse)

    def resolve(cell: str, source_id: str | None) -> Parse:
        if found := by_id.get(cell):
            if found[-1] != found[0] or any(other != found[0] for other in found[1:-1]):
                raise RowError(f"{len(found)} different parses have the sent_id {cell!r}")
            return found[0]
        text = _spaceless(cell)
        # A text may have been parsed twice; the side's id says which parse is its own.
        own = [parse for parse in by_id.get(source_id or "", []) if text in _spellings(parse)]
        own.sort(key=lambda parse: parse.text != cell)
        if parse := own[0] if own else by_exact_text.get(cell) or by_text.get(text):
            return parse
        raise RowError(f"no parse given has the sent_id or text {cell[:60]!r}{''.join(faults)}")

    return pairs.records(resolve)


def _spellings(parse: Parse) -> set[str]:
    return {_spaceless(parse.text), _spaceless("".join(token.form for token in parse.tokens))}


def _cited(pairs: PairTable) -> set[str]:
    columns = [*pairs.sides, pairs.roles.id1, pairs.roles.id2]
    return {
        _spaceless(cell)
        for row in pairs.table.rows()
        if isinstance(row, Row)
        for column in columns
        if (cell := cell_text(row, column))
    }


def banks_for(pairs: PairTable, banks: list[Treebank], notify: Notify) -> list[Treebank]:
    """The parses of the table's own split, where each split has some: ids often start again."""
    splits = [names.split_in(bank.file.stem, bank.file.folders) for bank in banks]
    if pairs.split and None not in splits and pairs.split in splits:
        banks = [bank for bank, split in zip(banks, splits, strict=True) if split == pairs.split]
    which = banks[0].file.name if len(banks) == 1 else f"{len(banks)} files"
    notify(f"{pairs.table.name} takes its parses from {which}; only those it cites are stored.")
    return banks
