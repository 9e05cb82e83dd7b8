"""Checks on the arguments that several methods take."""

from collections.abc import Iterable
from numbers import Integral
from typing import cast, get_args

from sngdb.errors import UsageError
from sngdb.records import Task

MOST_ROWS = 2**62 - 1  # DuckDB takes no larger LIMIT.


def as_list(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def at_least(least: int, **numbers: object) -> None:
    for name, number in numbers.items():
        if number is not None and not (
            isinstance(number, Integral) and least <= int(number) <= MOST_ROWS
        ):
            raise UsageError(
                f"{name} must be {least} or more, and a whole number of a sensible size, "
                f"not {number!r}."
            )


def check_keywords(given: Iterable[str], known: Iterable[str], noun: str = "option") -> None:
    known = list(known)
    if unknown := set(given).difference(known):
        from difflib import get_close_matches

        close = get_close_matches(min(unknown), known, 1)
        hint = f"Did you mean {close[0]!r}?" if close else f"Choose from {', '.join(known)}."
        raise UsageError(f"Unknown {noun} {min(unknown)!r}. {hint}")


def task_named(task: str | None) -> Task | None:
    named = task.strip().lower() if task else None
    if named not in (None, *get_args(Task)):
        raise UsageError(f"Unknown task {task!r}. Choose paraphrase or entailment.")
    return cast(Task | None, named)
