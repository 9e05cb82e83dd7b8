"""Which column of a table holds what: by the options, by usual names, or else by content."""

from dataclasses import dataclass, fields

from sngdb.errors import InputError
from sngdb.progress import Notify
from sngdb.readers import names
from sngdb.readers.files import NoCorpusError
from sngdb.readers.formats import TREE_START
from sngdb.readers.labels import are_grades, is_absent, is_label, label_key, number
from sngdb.readers.options import ReadOptions
from sngdb.readers.table import Table

# The columns of `export parquet`, by role.
EXPORTED_PAIRS = {"text1": "sentence1", "text2": "sentence2"} | {
    role: role for role in ("label", "source_label", "grade", "split", "id", "id1", "id2")
}
EXPORTED_TEXTS = {role: role for role in ("text", "document", "split", "id")}
MORE_METADATA = "sngdb_metadata"  # In JSON, the metadata that could have no column of its own.
_EXPORTED = {"sentence1", "sentence2", "label", "source_label"}
_OPTIONS = ("text1", "text2", "text", "label", "grade", "id", "document")


@dataclass
class Roles:
    """A table of pairs has `text1` and `text2`; one of unpaired text has `text`."""

    text1: str | None = None
    text2: str | None = None
    text: str | None = None
    label: str | None = None
    grade: str | None = None
    id: str | None = None
    document: str | None = None
    id1: str | None = None
    id2: str | None = None
    split: str | None = None
    source_label: str | None = None

    def taken(self) -> set[str]:
        return {column for role in fields(self) if (column := getattr(self, role.name))}


def _named(table: Table, roles: Roles, usual: str) -> list[str]:
    free = [column for column in table.columns if column not in roles.taken()]
    keys = {column: names.key(column.partition(" (")[0]) for column in free}
    return [column for name in usual.split() for column in free if keys[column] == name]


def _first(table: Table, roles: Roles, usual: str) -> str | None:
    return next(iter(_named(table, roles, usual)), None)


def _only(table: Table, found: list[str], option: str) -> str | None:
    if len(found) > 1:
        both = " and ".join(map(repr, found))
        raise InputError(f"{table.name} has the columns {both}. Choose one with {option}.")
    return found[0] if found else None


def _couples(table: Table, roles: Roles, usual: list[tuple[str, str]]) -> list[tuple[str, str]]:
    by_key: dict[str, list[str]] = {}
    for column in table.columns:
        if column not in roles.taken():
            by_key.setdefault(names.key(column.partition(" (")[0]), []).append(column)
    return [(a, b) for one, two in usual for a in by_key.get(one, []) for b in by_key.get(two, [])]


def _mostly(hits: list[bool]) -> bool:
    return 2 * sum(hits) > len(hits)


def _holds_sentences(table: Table, column: str) -> bool:
    return _mostly(
        [
            isinstance(cell, str)
            and (" " in cell.strip() or (len(cell) > 4 and max(cell) > "\u0e00"))
            and any(map(str.isalpha, cell))
            and not is_label(cell)
            and not TREE_START.match(cell)
            for cell in table.values(column)
        ]
    )


def _holds_labels(table: Table, column: str) -> bool:
    return _mostly([is_label(cell) for cell in table.values(column) if not is_absent(cell)])


def _holds_numbers(table: Table, column: str) -> bool:
    return _mostly([number(cell) is not None for cell in table.values(column)])


def _find_texts(table: Table, roles: Roles, over_parses: bool) -> None:
    couples = [
        couple
        for couple in _couples(table, roles, names.SIDES)
        if not (
            names.key(couple[1]) in ("paraphrase", "target") and _holds_labels(table, couple[1])
        )
    ]
    if len(couples) > 1:
        couples = [both for both in couples if _holds_sentences(table, both[0])] or couples
    if not couples and over_parses:
        couples = _couples(table, roles, names.SIDE_IDS)
    if len(couples) == 1:
        roles.text1, roles.text2 = couples[0]
        return
    free = [column for column in table.columns if column not in roles.taken()]
    wordy = [column for column in free if _holds_sentences(table, column)]
    text = _first(table, roles, names.TEXTS)
    if not table.named and len(wordy) == 2:
        roles.text1, roles.text2 = wordy
    elif not table.named and len(wordy) == 1 and table.columns == wordy:
        roles.text = wordy[0]
    elif text and not couples and not _has_partner(table, text, wordy):
        roles.text = text
    else:
        raise (InputError if couples else NoCorpusError)(
            f"{table.name}: cannot tell which columns hold the texts. {table.listing}"
            " Name a pair's with --text1 and --text2, or unpaired text with --text."
        )


def _has_partner(table: Table, text: str, wordy: list[str]) -> bool:
    """Whether another column's texts are about as long, so that the rows may be pairs."""

    def length(column: str) -> int:
        return sum(len(str(cell)) for cell in table.values(column))

    about = ("author", "title", "speaker", "date", *names.DOCUMENTS.split())
    others = [column for column in wordy if column != text and names.key(column) not in about]
    return any(2 * length(column) > length(text) for column in others)


def _guess_judgements(table: Table, roles: Roles) -> None:
    """With no header: labels are a column of usual labels, and grades one of fractions."""
    free = [column for column in table.columns if column not in roles.taken()]
    grades = [column for column in free if are_grades(table.values(column))]
    labels = [column for column in free if column not in grades and _holds_labels(table, column)]
    if len(labels) > 1:  # A short file's row numbers look like labels.
        labels = [column for column in labels if not _counts_up(table, column)] or labels
    roles.label = _only(table, labels, "--label")
    roles.grade = _only(table, grades, "--grade")


def _counts_up(table: Table, column: str) -> bool:
    values = [number(cell) for cell in table.values(column)]
    return any(values == list(range(start, start + len(values))) for start in (0, 1))


def _find_judgements(table: Table, roles: Roles) -> None:
    if roles.label is None:
        worded = _first(table, roles, names.LABEL_WORDS)
        found = _named(table, roles, names.LABELS)
        if len(found) > 1:
            found = [
                column
                for column in found
                if names.key(column) in ("label", "goldlabel") or _holds_labels(table, column)
            ] or found
        if worded and (not found or _holds_labels(table, worded)):
            found = [worded]
        lesser = _named(table, roles, names.LESSER_LABELS)
        found = found or [column for column in lesser if _holds_labels(table, column)]
        roles.label = _only(table, found, "--label")
    if roles.grade is None:
        found = [name for name in _named(table, roles, names.GRADES) if _holds_numbers(table, name)]
        own = _first(table, roles, "grade")
        if own and (own in found or not table.values(own)):
            found = [own]
        roles.grade = _only(table, found, "--grade")


def _lesser_split(table: Table, roles: Roles) -> str | None:
    for column in _named(table, roles, names.LESSER_SPLITS):
        if _mostly(list(map(names.is_split, table.values(column)))):
            return column
    return None


def _holding(table: Table, roles: Roles, yes: list[str | int]) -> list[str]:
    """The free columns with a word that --yes names. A number could as well be an id."""
    words = {label_key(label) for label in yes if number(label) is None}
    free = [column for column in table.columns if column not in roles.taken()]
    return [column for column in free if words & set(map(label_key, table.values(column)))]


def find_roles(table: Table, options: ReadOptions, notify: Notify, over_parses: bool) -> Roles:
    if table.exported and all(getattr(options, role) is None for role in _OPTIONS):
        fixed = EXPORTED_TEXTS if "sentence1" not in table.columns else EXPORTED_PAIRS
        return Roles(**{role: name for role, name in fixed.items() if name in table.columns})
    roles = Roles()
    for role in _OPTIONS:
        if (wanted := getattr(options, role)) is None:
            continue
        try:
            setattr(roles, role, table.column(wanted, f"--{role}"))
        except NoCorpusError as error:
            if role.startswith("text"):
                raise
            if not roles.text1 and not roles.text:
                _find_texts(table, roles, over_parses)  # A table with no texts may be passed over.
            raise InputError(str(error)) from None
    if roles.text1 is not None and roles.text1 == roles.text2:
        raise InputError(f"{table.name}: --text1 and --text2 name the same column.")
    given = roles.taken()
    by_number = str(options.text1 or options.text).isdecimal() and not options.header
    if by_number and table.named and not any(map(names.is_usual, table.columns)):
        notify(f"{table.name} is read with a header; see --header. {table.listing}")
    if roles.text1 is None and roles.text is None and set(table.columns) >= _EXPORTED:
        # Our own export after another program saved it: its metadata columns may have any name.
        roles.text1, roles.text2 = "sentence1", "sentence2"
        if roles.label is None and roles.grade != "label":
            roles.label, roles.source_label = "label", "source_label"
    if roles.text1 is None and roles.text is None:
        _find_texts(table, roles, over_parses)
        if roles.text and (roles.label or roles.grade or options.yes_labels):
            raise NoCorpusError(
                f"{table.name}: labels and grades belong to pairs. {table.listing}"
                " Name a pair's texts with --text1 and --text2."
            )
    roles.id = roles.id or _first(table, roles, names.IDS)
    roles.split = _first(table, roles, names.SPLITS) or _lesser_split(table, roles)
    if roles.text:
        roles.document = roles.document or _first(table, roles, names.DOCUMENTS)
        roles.label = roles.grade = None  # Unpaired text keeps these as metadata.
        return roles
    roles.document = None
    if ids := _couples(table, roles, names.SIDE_IDS):
        roles.id1, roles.id2 = ids[0]
    if table.named:
        _find_judgements(table, roles)
    elif roles.label is None and roles.grade is None:
        _guess_judgements(table, roles)
    if roles.label is None and options.yes_labels:
        roles.label = _only(table, _holding(table, roles, options.yes_labels), "--label")
    if not table.named and roles.taken() != given:
        chosen = {role: getattr(roles, role) for role in ("text1", "text2", "label", "grade")}
        said = [
            f"--{role} {table.columns.index(name) + 1}" for role, name in chosen.items() if name
        ]
        notify(f"{table.name} has no header; read as {' '.join(said)}.")
    if roles.label is None and roles.grade is None and set(table.columns) - roles.taken():
        notify(f"{table.name} has no usual label column; --label or --grade names one.")
    return roles
