"""Finding a stored corpus by name."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sngdb.display import printable
from sngdb.errors import UsageError
from sngdb.readers.names import usual_split
from sngdb.records import Task
from sngdb.store.session import Session

GIVEN = "given"  # The parser of parses that the user supplied.


@dataclass(frozen=True)
class Corpus:
    """A row of `corpora`, with its parser."""

    corpus: str
    task: Task
    parser_id: int
    language: str
    options: int
    has_dependencies: bool
    projected: bool
    tuning_split: str | None
    report_split: str | None
    digest: str
    parser: str
    model: str
    version: str
    folder: str | None

    @property
    def parser_name(self) -> str:
        name = "/".join(filter(None, [self.parser, self.model, self.version, self.language]))
        return name + ("+projected" if self.projected else "")

    @property
    def parsing(self) -> dict[str, Any]:
        """The keywords of `ingest` that parse new text as this corpus was parsed."""
        if self.parser == GIVEN:
            return {"lang": self.language}
        return {"lang": self.language, "parser": self.parser, "model": self.folder or self.model}


def all_corpora(session: Session) -> dict[str, Corpus]:
    return {row["corpus"]: Corpus(**row) for row in session.all("store/corpora")}


def check_corpus_name(session: Session, name: str) -> None:
    if not name.strip() or "@" in name or printable(name) != name:
        raise UsageError(
            f"A corpus's name cannot be blank or hold @ or a control character: {name!r}."
        )
    if name in [row["system"] for row in session.all("store/systems")]:
        raise UsageError(f"{name} is the name of a stored system. Give the corpus another name.")


def find_split(corpus: Corpus, asked: str, splits: Iterable[str]) -> str:
    """One of the corpus's `splits`, or "all", in any letter case or by any of its usual names."""
    choices = [*sorted(splits), "all"]
    by_lower_case = {choice.lower(): choice for choice in choices}
    found = by_lower_case.get(asked.lower()) or by_lower_case.get(usual_split(asked))
    if not found:
        raise UsageError(
            f"Corpus {corpus.corpus} has no split {asked!r}. Choose from {', '.join(choices)}."
        )
    return asked if asked in choices else found


def find_corpus(session: Session, name: str | None) -> Corpus:
    """The corpus of that name, or the only one."""
    corpora = all_corpora(session)
    if not corpora:
        raise UsageError("The database holds no corpus. Run `sngdb ingest`, or finish running it.")
    if name is None and len(corpora) == 1:
        return next(iter(corpora.values()))
    if name is None:
        raise UsageError(f"Choose a corpus with --corpus: {', '.join(corpora)}.")
    if name not in corpora:
        raise UsageError(f"There is no corpus {name!r}. Stored: {', '.join(corpora)}.")
    return corpora[name]
