"""Find and download spaCy's models, without importing spaCy."""

import hashlib
import json
import os
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from sngdb.errors import ParserError, UsageError
from sngdb.parsers.download import run_downloader, scratch_in
from sngdb.parsers.spec import ParserSpec
from sngdb.progress import Notify

# The releases of spaCy that pyproject.toml allows load the models of this series.
SERIES = "3.8"

_NEWS_LANGUAGES = "ca da de el fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk"
USUAL_MODELS = {"en": "en_core_web_sm", "es": "es_core_news_md", "zh": "zh_core_web_sm"} | {
    language: f"{language}_core_news_sm" for language in _NEWS_LANGUAGES.split()
}
MODEL_NAME = re.compile(r"[a-z]{2,3}_(core|dep|ent|sent)_[a-z0-9_]+")


def resolve(model: str | None, language: str | None, notify: Notify) -> ParserSpec:
    """The spec of a model given by name or folder, which is downloaded if need be."""
    name = model or USUAL_MODELS.get(language or "en")
    if name is None:
        raise UsageError(
            f"spaCy has no usual model for the language {language!r}. Give --model, or "
            f"--parser stanza, or one of: {', '.join(sorted(USUAL_MODELS))}."
        )
    if folder := find(name):
        spec = describe(folder, name)
    elif folder := model_in(Path(name).expanduser()):
        spec = describe(folder)
    elif MODEL_NAME.fullmatch(name):
        _check_language(name, name.partition("_")[0], language)
        spec = describe(_download(name, notify), name)
    else:
        raise ParserError(
            f"{name} is neither the name of a spaCy model, such as en_core_web_sm, nor a folder "
            "that holds one (config.cfg and meta.json)."
        )
    _check_language(spec.model, spec.language, language)
    return spec


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    root = os.environ.get("SNGDB_CACHE") or user_cache_path("sngdb")
    return Path(root).expanduser() / f"spacy-{SERIES}"


def find(name: str) -> Path | None:
    """The folder of a model that is installed as a package, or is in the cache."""
    if not name.isidentifier():
        return None
    package = find_spec(name)
    installed = [Path(package.origin).parent] if package and package.origin else []
    return next(filter(None, map(model_in, [*installed, cache_folder() / name])), None)


def model_in(folder: Path) -> Path | None:
    """The folder itself if it is a model, or the one inside it, as a model's package has it."""
    if (folder / "config.cfg").is_file() and (folder / "meta.json").is_file():
        return folder
    inner = [config.parent for config in folder.glob("*_*-*/config.cfg")]
    return model_in(inner[0]) if len(inner) == 1 else None


def describe(folder: Path, name: str | None = None) -> ParserSpec:
    """The spec of the model in a folder. With a name, it was found by that name."""
    try:
        meta = json.loads((folder / "meta.json").read_bytes())
        language, version = meta["lang"], meta.get("version")
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ParserError(f"{folder / 'meta.json'} does not describe a spaCy model.") from error
    if not version or version == "0.0.0":  # What spaCy writes when the trainer gave none.
        version = _digest(folder)
    if name:
        return ParserSpec("spacy", name, version, language)
    name = f"{language}_{meta.get('name', 'pipeline')}"
    return ParserSpec("spacy", name, version, language, str(folder.resolve()))


def _check_language(name: str, actual: str, wanted: str | None) -> None:
    if wanted and actual not in (wanted, "xx"):
        raise UsageError(f"The model {name} is for the language {actual!r}, not {wanted!r}.")


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        if not path.name.startswith("."):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]


def _download(name: str, notify: Notify) -> Path:
    """Unpack beside the model's place in the cache, then rename: it is whole or absent."""
    target = cache_folder() / name
    notify(f"Downloading the spaCy model {name} to {target} (first use only).")
    failures = []
    try:
        with scratch_in(target.parent) as scratch:
            for source, command in _downloaders(name, scratch).items():
                failure = run_downloader(command)
                folder = next(filter(None, map(model_in, (scratch / source).rglob(name))), None)
                if folder and not failure:
                    return folder.rename(target)
                failures.append(f"{source}: {failure or 'the package holds no model'}")
    except OSError as error:
        failures.append(str(error))
    if model_in(target):  # Another process got there first.
        return target
    raise ParserError(
        f"Could not download the spaCy model {name} ({'; '.join(failures)}). "
        f"Run `python -m spacy download {name}`, or give --model a folder that holds it."
    )


def _downloaders(name: str, scratch: Path) -> dict[str, list[str]]:
    """The commands to try in turn, each unpacking into the subfolder that its key names."""
    commands = {}
    if conda := next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None):
        commands["conda-forge"] = [
            *(conda, "create", "--yes", "--quiet", "--no-deps"),
            *("--prefix", str(scratch / "conda-forge")),
            *("--override-channels", "--channel", "conda-forge"),
            f"spacy-model-{name}={SERIES}",
        ]
    commands["spacy"] = [
        *(sys.executable, "-m", "spacy", "download", name),
        *("--no-deps", "--target", str(scratch / "spacy")),
    ]
    return commands
