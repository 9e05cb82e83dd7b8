"""What to compare and how: the settings of `similar`, with their defaults."""

from dataclasses import asdict, dataclass
from typing import Any, Self, TypedDict

from sngdb.arguments import at_least, check_keywords
from sngdb.scoring.configuration import typed
from sngdb.store.catalog import Corpus, find_corpus
from sngdb.store.session import Session

DEFAULT_THRESHOLD = 0.8
DEFAULT_NEAREST = 10


class SearchSettings(TypedDict, total=False):
    """The keywords of `similar`. None leaves one at its default."""

    threshold: float | None
    kind: str | None
    n: int | None
    measure: str | None
    element: str | None
    tree: str | None
    stop: bool
    corpus: str | None
    split: str | None
    against: str | None
    against_split: str | None
    unpaired: bool
    limit: int | None


@dataclass(frozen=True)
class Search:
    """Its fields, but for `limit`, are the arguments of the `similar_pairs` macro."""

    corpus: str
    kind: str = "dep"
    n: int = 1
    threshold: float | None = None
    measure: str = "jaccard"
    element: str = "word"
    tree: str = "collapsed"
    stop: bool = False
    split: str | None = None
    against: str | None = None
    against_split: str | None = None
    unpaired: bool = False
    limit: int | None = None

    @classmethod
    def of(cls, session: Session, settings: SearchSettings, *, nearest: bool = False) -> Self:
        """With no kind, words are compared; with a kind and no n, its bigrams."""
        check_keywords(settings, SearchSettings.__annotations__, "setting")
        given: dict[str, Any] = {key: value for key, value in settings.items() if value is not None}
        of_grams = ("kind", "n", "threshold", "measure", "element", "tree")
        given |= typed({key: given.get(key) for key in of_grams})
        given["corpus"] = find_corpus(session, given.get("corpus")).corpus
        at_least(1, limit=given.get("limit"))
        defaults = {"limit": DEFAULT_NEAREST} if nearest else {"threshold": DEFAULT_THRESHOLD}
        return cls(**defaults | {"n": 2 if "kind" in given else 1} | given)

    @property
    def across(self) -> bool:
        return self.against is not None or self.against_split is not None

    @property
    def parameters(self) -> dict[str, Any]:
        return asdict(self)

    def sides(self, session: Session) -> tuple[Corpus, Corpus]:
        """The corpus of the first sentences and that of the second."""
        first = find_corpus(session, self.corpus)
        return first, first if self.against is None else find_corpus(session, self.against)

    def __str__(self) -> str:
        grams = f"{self.kind} {self.n}-grams" if self.n > 1 else "words"
        return f"{self.measure} ≥ {self.threshold:g} over {grams}"
