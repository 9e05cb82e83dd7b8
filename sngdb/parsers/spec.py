"""What identifies a parser."""

from dataclasses import dataclass, field

PARSERS = ("spacy", "stanza")


@dataclass(frozen=True)
class ParserSpec:
    """A parser and its model. Equal specs give equal parses, on any machine."""

    parser: str
    model: str
    version: str
    language: str
    # The folder that the user gave, or None for a model that each machine finds by its name.
    location: str | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return f"{self.parser} {self.model} {self.version} ({self.language})"
