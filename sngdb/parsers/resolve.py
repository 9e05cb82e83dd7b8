"""Choose the parser and its model."""

from pathlib import Path

from sngdb.errors import UsageError
from sngdb.parsers import spacy_models, stanza_models
from sngdb.parsers.spec import PARSERS, ParserSpec
from sngdb.progress import Notify


def resolve_parser(
    parser: str | None = None,
    model: str | None = None,
    lang: str | None = None,
    notify: Notify = lambda message: None,
) -> ParserSpec:
    """Settle what was left open, and download a missing model, telling `notify`.

    `model` is a name or a folder. With no `lang`, the language is the model's, or else English.
    """
    lang = lang and lang.strip().lower()
    chosen = parser.strip().lower() if parser else _default_parser(model, lang)
    if chosen not in PARSERS:
        raise UsageError(f"There is no parser {parser!r}. Choose from: {', '.join(PARSERS)}.")
    resolve = spacy_models.resolve if chosen == "spacy" else stanza_models.resolve
    return resolve(model, lang, notify)


def _default_parser(model: str | None, lang: str | None) -> str:
    if model and stanza_models.holds_models(Path(model).expanduser()):
        return "stanza"
    if model and model.partition("_")[0] == "default":  # As in default_accurate.
        return "stanza"
    if stanza_models.installed() and stanza_models.on_disk(
        stanza_models.home(), lang or "en", model or "default"
    ):
        return "stanza"
    return "spacy"
