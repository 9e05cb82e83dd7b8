"""The part of a corpus that is searched or counted: a split, and conditions on its columns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from sngdb.arguments import as_list
from sngdb.errors import UsageError
from sngdb.store.catalog import Corpus, find_corpus
from sngdb.store.session import Session

# `author=vance` or `author!=vance`, several of those, or {"author": a value or a list of values}.
Where = str | Sequence[str] | Mapping[str, Any] | None
_CONDITION = re.compile(r"\s*(.+?)\s*(!?)==?\s*(.*?)\s*", re.DOTALL)
_CHOICES_SHOWN = 12


@dataclass(frozen=True)
class Condition:
    name: str
    among: list[str]
    negated: bool = False


def conditions_in(where: Where) -> list[Condition]:
    """Values given for the same column are alternatives."""
    values: dict[tuple[str, bool], list[str]] = {}
    if isinstance(where, Mapping):
        for name, given in where.items():
            several = isinstance(given, list | tuple | set)
            values[name, False] = [str(value) for value in (given if several else [given])]
    else:
        for text in as_list(where or ()):
            if not (found := _CONDITION.fullmatch(text)):
                raise UsageError(f"Write a condition as COLUMN=VALUE or COLUMN!=VALUE: {text!r}.")
            values.setdefault((found[1], bool(found[2])), []).append(found[3])
    return [Condition(name, among, negated) for (name, negated), among in values.items()]


def column_names(session: Session, corpus: Corpus) -> list[str]:
    return [row["name"] for row in session.all("index/occurrence_columns", corpus=corpus.corpus)]


def find_column(session: Session, corpus: Corpus, name: str) -> str:
    names = ["split"] if name == "split" else column_names(session, corpus)
    for candidate in [name] if name in names else names:
        if candidate.lower() == name.lower():
            return candidate
    raise UsageError(f"Corpus {corpus.corpus} has no column {name!r}. It has {', '.join(names)}.")


def _checked(session: Session, corpus: Corpus, condition: Condition) -> Condition:
    """In the corpus's own spelling. A value that it lacks is more likely a slip than a question."""
    name = find_column(session, corpus, condition.name)
    rows = session.all(
        "index/occurrence_values", corpus=corpus.corpus, name=name, values=condition.among
    )
    for row in rows:
        if not row["meant"]:
            choices = row["choices"] or []
            shown = ", ".join(choices[:_CHOICES_SHOWN] + ["…"] * (len(choices) > _CHOICES_SHOWN))
            raise UsageError(
                f"Corpus {corpus.corpus} has no {name} {row['asked']!r}. Choose from {shown}."
            )
    return replace(condition, name=name, among=[value for row in rows for value in row["meant"]])


@dataclass(frozen=True)
class Selection:
    corpus: Corpus
    conditions: Sequence[Condition] = ()
    once: bool = False

    @classmethod
    def of(
        cls, session: Session, corpus: str | None, split: str | None, where: Where, once: bool
    ) -> Self:
        found = find_corpus(session, corpus)
        conditions = conditions_in(where)
        if split and split.lower() != "all":
            conditions.append(Condition("split", [split]))
        return cls(found, [_checked(session, found, each) for each in conditions], once)

    @property
    def parameters(self) -> dict[str, Any]:
        """The arguments of the `chosen_occurrences` macro."""
        conditions = list(map(asdict, self.conditions))
        return {"corpus": self.corpus.corpus, "conditions": conditions, "once": self.once}

    def contrast(self, session: Session, against: Where) -> tuple[Self, Self]:
        """This part and the one to compare it with: a corpus, or other values of its columns."""
        if isinstance(against, Sequence):
            against = [text if "=" in text else f"corpus={text}" for text in as_list(against)]
        asked = conditions_in(against)
        named = [each for each in asked if each.name == "corpus"]
        if any(each.negated or len(each.among) != 1 for each in named):
            raise UsageError("Name one corpus to compare with.")
        corpus = find_corpus(session, named[0].among[0]) if named else self.corpus
        asked = [_checked(session, corpus, each) for each in asked if each not in named]
        if corpus != self.corpus:
            return self, replace(self, corpus=corpus, conditions=asked)
        if not asked:
            raise UsageError(f"Compare {corpus.corpus} with another corpus, or with COLUMN=VALUE.")

        changed = {each.name for each in asked}
        shared = [each for each in self.conditions if each.name not in changed]
        other = replace(self, conditions=[*shared, *asked])
        if len(shared) < len(self.conditions):
            return self, other
        if len(asked) > 1:
            raise UsageError("Say with --where or --split which part to compare with that one.")
        rest = replace(asked[0], negated=not asked[0].negated)
        return replace(self, conditions=[*shared, rest]), other
