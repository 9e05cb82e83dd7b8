"""A configuration of the papers' method, and its name: `const2:O,lin=0.7`."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Self, TypedDict

from sngdb.arguments import check_keywords
from sngdb.errors import UsageError
from sngdb.store.catalog import Corpus
from sngdb.store.runs import in_runs
from sngdb.store.session import Session


class Settings(TypedDict, total=False):
    """The keywords that choose a configuration or adjust a system. None leaves one as it is."""

    kind: str | None
    n: int | None
    tech: str | None
    measure: str | None
    threshold: float | None
    slack: float | None
    weights: Sequence[float] | str | None
    element: str | None
    tree: str | None
    lin: float | None
    tune: str | None
    balance: bool | None


def _number(value: Any) -> float:
    if not math.isfinite(number := float(value)):
        raise ValueError
    return number


def _weights(value: Any) -> tuple[float, ...]:
    weights = tuple(map(_number, re.split("[/,]", value) if isinstance(value, str) else value))
    if len(weights) != 3 or min(weights) < 0 or not math.isclose(sum(weights), 1):
        raise ValueError
    return weights


def _switch(value: Any) -> bool:
    return {"on": True, "true": True, "off": False, "false": False}[str(value).lower()]


_READERS: dict[str, tuple[Callable[[Any], Any], str]] = {
    "n": (lambda value: int(str(value)), "a whole number"),
    "threshold": (_number, "a number"),
    "slack": (_number, "a number"),
    "lin": (_number, "a number"),
    "weights": (_weights, "three numbers for n = 4, 3 and 2 that add up to 1, such as 0.5/0.3/0.2"),
    "balance": (_switch, "on or off"),
}
_NAME = re.compile(r"(?P<kind>[a-z]+)(?P<n>\d*):(?P<tech>[^,]+)(?P<rest>(,[^,=]+=[^,]+)*)")
# These measures have names of their own, since the papers define them on dependency grams.
NAMED_MEASURES = ("linear", "matrix", "softcosine")


def typed(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings that are not None, each as its own type."""
    check_keywords(settings, Settings.__annotations__, "setting")
    result = {}
    for key, value in settings.items():
        reader, expected = _READERS.get(key, (lambda value: str(value).strip().lower(), ""))
        try:
            if value is not None:
                result[key] = reader(value)
        except (KeyError, TypeError, ValueError):
            raise UsageError(f"{key} must be {expected}, not {value!r}.") from None
    return result


def settings_in(name: str) -> dict[str, Any] | None:
    """The settings that a name spells out, or None if it is no configuration's name."""
    found = _NAME.fullmatch(name.lower().replace(" ", ""))
    if not found:
        return None
    named = {"kind": found["kind"], "n": found["n"] or None, "tech": found["tech"]}
    if found["kind"] in NAMED_MEASURES:
        named |= {"kind": "dep", "measure": found["kind"]}
    return typed(named | dict(part.split("=", 1) for part in found["rest"].split(",")[1:]))


@dataclass(frozen=True)
class Configuration:
    """Its fields are the arguments of the `predictions` macro."""

    kind: str
    n: int
    tech: str
    measure: str | None = None
    element: str = "word"
    tree: str = "collapsed"
    lin: float = 0.8
    weights: tuple[float, ...] | None = None
    threshold: float | None = None
    slack: float | None = None
    tune: str | None = None
    balance: bool | None = None

    @classmethod
    def of(cls, session: Session, corpus: Corpus, settings: dict[str, Any]) -> Self:
        """Check typed settings, and fill in the best configuration of the corpus's task."""
        if "weights" in settings:
            settings = {"measure": "linear"} | settings
        defaults: dict[str, Any] = {"kind": "const", "n": 2, "tech": None}
        if settings.get("measure") in NAMED_MEASURES:
            defaults |= {"kind": "dep", "tech": "A" if settings["measure"] == "linear" else "C"}
        elif corpus.task == "entailment":
            defaults |= {"kind": "seq", "n": 1 if settings.get("kind") in (None, "seq") else 2}
        chosen = cls(**defaults | settings)
        checked = session.one("scoring/check", corpus=corpus.corpus, **asdict(chosen))
        if checked["refusal"]:
            raise UsageError(checked["refusal"])
        chosen._check_fit(checked["measure"])
        return replace(chosen, tech=checked["tech"], measure=checked["named_measure"])

    def _check_fit(self, measure: str) -> None:
        if self.slack and (self.slack < 0 or measure != "difference"):
            raise UsageError("slack must be 0 or more, and only the difference measure has one.")
        if self.weights and measure != "linear":
            raise UsageError("Only the linear measure takes weights.")

    @property
    def name(self) -> str:
        extras = {f.name: v for f in fields(self)[3:] if (v := getattr(self, f.name)) != f.default}
        head = f"{self.kind}{self.n}"
        if head == "dep2" and self.measure in NAMED_MEASURES:
            head = extras.pop("measure")
        return ",".join([f"{head}:{self.tech}", *(f"{k}={spelled(v)}" for k, v in extras.items())])

    def decide(
        self,
        session: Session,
        corpus: Corpus,
        split: str | None = "all",
        pair_id: int | None = None,
    ) -> None:
        """Decides every pair, whatever split or pair is wanted, since the others tune the rule."""
        chosen = asdict(self) | {"corpus": corpus.corpus}
        if wanted := session.one("scoring/what_to_work", **chosen)["wanted"]:
            session.run("scoring/pairs_to_work", **chosen)
            for _ in in_runs(session, "pairs_to_work", "Scoring", session.reporter):
                session.run(f"scoring/work_{wanted}", **chosen)
        session.run("scoring/decide_configuration", worked=wanted and f"fresh_{wanted}", **chosen)


def spelled(value: object) -> str:
    """A setting's value as it is written in a name."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple | list):
        return "/".join(map(spelled, value))
    return f"{value:g}" if isinstance(value, float) else str(value)
