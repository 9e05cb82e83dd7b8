"""Find and download Stanza's models, without importing Stanza or PyTorch."""

import hashlib
import json
import os
import runpy
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sngdb.errors import ParserError, UsageError
from sngdb.parsers.download import run_downloader, scratch_in
from sngdb.parsers.spec import ParserSpec
from sngdb.progress import Notify

PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse", "constituency")
_NEEDED = {"tokenize", "pos", "depparse"}

_DOWNLOAD = """
import sys, stanza
from stanza.resources.common import download_resources_json
from pathlib import Path
from sngdb.parsers.stanza_models import processors
folder, language, package = sys.argv[1:]
if not processors(Path(folder), language, package):
    download_resources_json(folder)
if wanted := processors(Path(folder), language, package):
    stanza.download(language, folder, package=None, processors=wanted, download_json=False)
"""


def installed() -> bool:
    return find_spec("stanza") is not None


def resolve(model: str | None, language: str | None, notify: Notify) -> ParserSpec:
    """The spec of a package of models given by name or folder, which is downloaded if need be."""
    if not installed():
        raise ParserError("Stanza is not installed. Run `pip install 'sngdb[stanza]'`.")
    if model and holds_models(folder := Path(model).expanduser()):
        return _resolve_folder(folder.resolve(), language)
    package, language = model or "default", language or "en"
    if not package.replace("-", "_").isidentifier():
        raise ParserError(
            f"{package} is neither the name of a Stanza package, such as default, nor a folder "
            "of Stanza's models (with resources.json)."
        )
    if not on_disk(home(), language, package):
        _download(language, package, notify)
    return describe(home(), language, package)


def home() -> Path:
    """Where Stanza itself keeps its models, so that those a user already has are used."""
    from platformdirs import user_cache_path

    if chosen := os.environ.get("STANZA_RESOURCES_DIR"):
        return Path(chosen)
    package = find_spec("stanza")
    if package is None or package.origin is None:
        raise ParserError("Stanza is not installed. Run `pip install 'sngdb[stanza]'`.")
    versions = runpy.run_path(str(Path(package.origin).with_name("_version.py")))
    return user_cache_path("stanza", "StanfordNLP", versions["__resources_version__"]) / "resources"


def holds_models(folder: Path) -> bool:
    return (folder / "resources.json").is_file()


def processors(folder: Path, language: str, package: str) -> dict[str, str]:
    """The model of each processor that we run, or nothing if the package cannot parse."""
    _, listed = _listing(folder, language)
    chosen = listed.get("packages", {}).get(package) or {
        name: package for name in PROCESSORS if package in listed.get(name, {})
    }
    wanted = {name: chosen[name] for name in PROCESSORS if name in chosen}
    return wanted if wanted.keys() >= _NEEDED else {}


def on_disk(folder: Path, language: str, package: str) -> bool:
    files = _files(folder, language, package)
    return bool(files) and all(map(Path.is_file, files))


def describe(folder: Path, language: str, package: str, location: str | None = None) -> ParserSpec:
    # Stanza's models carry no version. Each is a zip archive, whose end holds the checksums of
    # its members, so there is no need to read gigabytes.
    digest = hashlib.sha256()
    for path in _files(folder, language, package):
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - 2**18))
            digest.update(file.read())
    return ParserSpec("stanza", package, digest.hexdigest()[:12], language, location)


def _resolve_folder(folder: Path, language: str | None) -> ParserSpec:
    present = sorted(
        each.name for each in folder.iterdir() if on_disk(folder, each.name, "default")
    )
    language = language or (present[0] if len(present) == 1 else "en")
    if not on_disk(folder, language, "default"):
        raise ParserError(
            f"{folder} lacks Stanza's default models for {language!r}. "
            f"It has them for: {', '.join(present) or 'no language'}."
        )
    return describe(folder, language, "default", str(folder))


def _listing(folder: Path, language: str) -> tuple[str, dict[str, Any]]:
    """Stanza's own name for a language (zh is zh-hans), and the models that it lists for it."""
    if not holds_models(folder):
        return language, {}
    try:
        resources = json.loads((folder / "resources.json").read_bytes())
        language = resources.get(language, {}).get("alias", language)
        return language, resources.get(language, {})
    except (OSError, ValueError, AttributeError) as error:
        raise ParserError(f"{folder / 'resources.json'} does not list Stanza's models.") from error


def _files(folder: Path, language: str, package: str) -> list[Path]:
    name, listed = _listing(folder, language)
    models = set()
    for processor, model in processors(folder, language, package).items():
        # A stand-in such as the identity lemmatiser is not listed, and has no file.
        if entry := listed.get(processor, {}).get(model):
            models.add((processor, model))
            models |= {(each["model"], each["package"]) for each in entry.get("dependencies", ())}
    return [folder / name / processor / f"{model}.pt" for processor, model in sorted(models)]


def _download(language: str, package: str, notify: Notify) -> None:
    """Download aside, since Stanza leaves in place a file that fails its checksum."""
    target = home()
    notify(f"Downloading Stanza's {package} models for {language} to {target} (first use only).")
    try:
        with scratch_in(target) as scratch:
            if holds_models(target):
                shutil.copy(target / "resources.json", scratch)
            command = [sys.executable, "-c", _DOWNLOAD, str(scratch), language, package]
            failure = run_downloader(command)
            if failure is None:
                if not processors(scratch, language, package):
                    raise UsageError(
                        f"Stanza has no package {package!r} that parses the language {language!r}."
                    )
                for path in [*_files(scratch, language, package), scratch / "resources.json"]:
                    place = target / path.relative_to(scratch)
                    place.parent.mkdir(parents=True, exist_ok=True)
                    path.replace(place)
                return
    except OSError as error:
        failure = str(error)
    raise ParserError(
        f"Could not download Stanza's models ({failure}). Run `python -c \"import stanza; "
        f"stanza.download('{language}', package='{package}')\"`, or give --model a folder of them."
    )
