"""What labels mean: yes, no, no label, or a grade."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sngdb.errors import InputError
from sngdb.records import Task

_YES = (
    "1 yes y true t positive pos entailment entails entailed paraphrase paraphrases equivalent"
    " duplicate same similar match sí si oui ja sim verdadero vrai wahr"
)
_NO = (
    "0 no n false f negative neg neutral contradiction contradicts contradictory unknown"
    " different dissimilar mismatch nein não falso faux falsch"
)
_MEANINGS = (
    dict.fromkeys(_YES.split(), 1)
    | dict.fromkeys(_NO.split(), 0)
    | {no + yes: 0 for no in ("no", "non", "not") for yes in _YES.split() if len(yes) > 3}
    | {"non": 0}
)
_ABSENT = {"", "-1", "na", "nan", "null", "hidden", "unlabeled", "unlabelled"}
_SLIPS = 0.02  # The share of a column of labels that may be other numbers.
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", re.ASCII)


def number(cell: object) -> float | None:
    """The cell as a finite number, with a decimal point or comma."""
    text = str(cell).strip().replace("−", "-")
    if len(text) > 40 or not _NUMBER.fullmatch(text):
        return None
    value = float(text.replace(",", "."))
    return value if math.isfinite(value) else None


def label_key(cell: object) -> str:
    """One spelling for 1, 1.0 and "1", and for Not-Entailment and not_entailment."""
    if (value := number(cell)) is not None:
        return str(int(value) if value.is_integer() else value)
    text = "" if cell is None else str(cell).strip().casefold().replace("−", "-").replace("–", "-")
    return re.sub(r"[\s_./#-]+", "", text)


def is_absent(cell: object) -> bool:
    return label_key(cell) in _ABSENT


def is_label(cell: object) -> bool:
    return label_key(cell) in _MEANINGS


def label_value(cell: object) -> int | None:
    """1 or 0 for a usual label, and None for no label. Raises ValueError for anything else."""
    if is_absent(cell):
        return None
    if not is_label(cell):
        raise ValueError(f"the label {str(cell)[:40]!r} is not known to mean yes or no")
    return _MEANINGS[label_key(cell)]


def task_of_labels(labels: Iterable[object]) -> Task | None:
    words = " ".join(map(label_key, labels))
    if re.search("entail|contradict", words):
        return "entailment"
    return "paraphrase" if re.search("paraphrase|equivalent|duplicate", words) else None


def are_grades(labels: Iterable[object]) -> bool:
    values = [number(label) for label in labels if not is_absent(label)]
    numbers = [value for value in values if value is not None]
    if sum(value not in (0, 1) for value in numbers) <= _SLIPS * len(numbers):
        return False  # One 0.5 must not cost a column of 0 and 1 its labels.
    return 2 * len(numbers) > len(values) and not all(map(float.is_integer, numbers))


@dataclass(frozen=True)
class Meaning:
    label: int | None = None
    source_label: str | None = None
    fault: str | None = None


def settle(
    where: str,
    counts: Counter[str],
    yes: Sequence[object] = (),
    class_names: Sequence[str] = (),
    keys_beside: Iterable[str] = (),
) -> dict[str, Meaning]:
    """The meaning of each label of a column, judged together: a 2 changes what 0 and 1 mean.

    A column of -1 alone may be of noes or of hidden labels. The corpus's other files tell which.
    """
    by_number = {str(place): name for place, name in enumerate(class_names)}
    keys = {label: label_key(label) for label in counts}
    used = set(keys.values()) - (_ABSENT - {"-1"})
    for key in keys_beside if used == {"-1"} else ():
        if key not in _ABSENT:
            used.add(key)
            if key != "1":
                break
    signed = used == {"1", "-1"} and not class_names
    wanted = set(map(label_key, yes))
    words = {
        label: by_number.get(key, label)
        for label, key in keys.items()
        if key not in _ABSENT or (key == "-1" and (signed or key in wanted))
    }
    if "+" in keys.values():  # Beside a plus, a minus is an answer and not the lack of one.
        minus = [label for label in counts if label in ("-", "−", "–")]
        words |= {label: label for label in minus}
        if not wanted and {keys[label] for label in words} <= {"+", ""}:
            wanted = {"+"}
        signed = signed or bool(minus)
    shown = ", ".join(repr(word[:30]) for word in sorted(set(words.values()))[:8])
    meanings = dict.fromkeys(counts, Meaning())
    if wanted:
        hits = {label for label, word in words.items() if {keys[label], label_key(word)} & wanted}
        if not hits and len({keys[label] for label in words}) > 1:
            raise InputError(f"{where} has none of the labels that --yes names, only {shown}.")
        return meanings | {label: Meaning(int(label in hits), words[label]) for label in words}

    unknown = [label for label, word in words.items() if not is_label(word)]
    total = sum(counts[label] for label in words)
    numeric = sum(counts[label] for label in unknown if number(label) is not None)
    # A few odd labels are slips, and their rows are rejected. More are a class of their own.
    commonest = max((counts[label] for label in unknown), default=0)
    if (
        signed
        or numeric > _SLIPS * total
        or commonest > max(1, 0.1 * total)
        or 2 * sum(counts[label] for label in unknown) > total
    ):
        grades = ", or read the column as grades with --grade" if numeric else ""
        raise InputError(
            f"{where} has the labels {shown}. Name the one that means yes with --yes{grades}."
        )
    for label, word in words.items():
        try:
            meanings[label] = Meaning(label_value(word), word)
        except ValueError as error:
            meanings[label] = Meaning(fault=f"{error} (see --yes)")
    return meanings
