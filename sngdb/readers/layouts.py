"""Finds the files of a folder that repeat the pairs of others, in another layout or format."""

import re
import zlib
from dataclasses import dataclass
from typing import Any

from sngdb.progress import Notify
from sngdb.readers import names
from sngdb.readers.files import File
from sngdb.readers.labels import is_absent, number
from sngdb.readers.pairs import PairTable
from sngdb.readers.table import Row

_NOT_LETTERS = re.compile(r"[\W_]+")


@dataclass
class _Candidate:
    pairs: PairTable
    family: tuple[object, ...]  # The same for files that differ only in split or number.
    prints: Any

    def rank(self) -> tuple[bool, bool]:
        pairs = self.pairs
        labels = [label for label in pairs.first_labels if not is_absent(label)]
        return (
            bool(labels or pairs.roles.grade),
            bool(pairs.split or pairs.roles.split),
        )

    def is_worded(self) -> bool:
        words = any(number(label) is None for label in self.pairs.first_labels)
        return words or bool(self.pairs.class_names)


def _fingerprints(pairs: PairTable) -> Any:
    """Eight bytes for each pair, blind to tokenisation and case."""
    import numpy as np

    def mark(cell: object) -> int:
        text = str(cell).casefold()
        return zlib.crc32((_NOT_LETTERS.sub("", text) or text).encode("utf-8", "replace"))

    one, two = pairs.sides
    rows = (row.cells for row in pairs.table.rows() if isinstance(row, Row))
    return np.fromiter((mark(row.get(one)) << 32 | mark(row.get(two)) for row in rows), np.uint64)


def repeated_layouts(found: list[tuple[File, PairTable]], notify: Notify) -> list[PairTable]:
    """Labelled, split and larger files are kept first. A layout's own splits are all kept."""

    def family(file: File) -> tuple[object, ...]:
        stem = names.without_split(file.stem)
        folder = names.without_split(str(file.relative.parent))
        return file.folder, folder, stem, "".join(file.relative.suffixes[-1:])

    if len({family(file) for file, _ in found}) < 2:
        return []
    import numpy as np

    candidates = [_Candidate(pairs, family(file), _fingerprints(pairs)) for file, pairs in found]
    candidates.sort(key=lambda one: (*one.rank(), len(one.prints), one.is_worded()), reverse=True)
    kept: list[_Candidate] = []
    repeated = []
    for candidate in candidates:
        seen = np.zeros(len(candidate.prints), bool)
        holders = []
        for other in kept:
            if other.family != candidate.family:
                shared = np.isin(candidate.prints, other.prints)
                if (shared & ~seen).any():
                    holders.append(other.pairs.table.name)
                seen |= shared
        name, where = candidate.pairs.table.name, " and ".join(holders)
        if holders and seen.all():
            notify(f"Skipped {name}: its pairs are those of {where}, in another layout.")
            repeated.append(candidate.pairs)
            continue
        if 2 * seen.sum() > len(seen):
            notify(f"{name} shares {seen.sum():,} of its {len(seen):,} pairs with {where}.")
        kept.append(candidate)
    return repeated
