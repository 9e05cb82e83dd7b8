"""Downloading the papers' two corpora."""

import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from sngdb.atomic import replacing
from sngdb.errors import InputError, UsageError
from sngdb.progress import Notify


class Download(NamedTuple):
    url: str
    checksums: dict[str, str]
    terms: str
    unzipped: tuple[str, ...] = ()  # The members to keep, where the download is an archive.


DOWNLOADS = {
    "msrp": Download(
        "https://dl.fbaipublicfiles.com/senteval/senteval_data/",
        {
            "msr_paraphrase_train.txt": (
                "sha256:60a9b09084528f0673eedee2b69cb941920f0b8cd0eeccefc464a98768457f89"
            ),
            "msr_paraphrase_test.txt": (
                "sha256:a04e271090879aaba6423d65b94950c089298587d9c084bf9cd7439bd785f784"
            ),
        },
        "The Microsoft Research Paraphrase Corpus (Dolan, Quirk and Brockett, 2004), in its "
        "tokenised edition. Licence: Microsoft's Shared Source licence, non-commercial use only.",
    ),
    "rte3": Download(
        "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/",
        {"rte.zip": "md5:ca21663daa326a3bb53001c3d82e62d6"},
        "The third PASCAL Recognising Textual Entailment challenge, from NLTK's data. Licence: "
        "none is stated with the data; its README says whom to cite.",
        unzipped=("rte/rte3_dev.xml", "rte/rte3_test.xml", "rte/README"),
    ),
}


def fetch(name: str, folder: Path, mirror: str | None, notify: Notify) -> None:
    """Nothing reaches the folder until every file has passed its checksum."""
    import pooch

    if name not in DOWNLOADS:
        raise UsageError(f"Cannot fetch {name!r}. Choose from {', '.join(DOWNLOADS)}.")
    download = DOWNLOADS[name]
    notify(download.terms)
    pooch.get_logger().setLevel("ERROR")
    with tempfile.TemporaryDirectory() as scratch:
        files: list[str] = []
        for file, checksum in download.checksums.items():
            url = f"{(mirror or download.url).rstrip('/')}/{file}"
            unzip = pooch.Unzip(list(download.unzipped)) if download.unzipped else None
            try:
                got = pooch.retrieve(url, checksum, file, scratch, processor=unzip)
            except (OSError, ValueError) as error:
                raise InputError(f"Could not download {url}: {error}") from error
            files += got if unzip else [got]
        targets = {Path(file): folder / Path(file).name for file in files}
        for source, target in targets.items():
            if target.exists() and target.read_bytes() != source.read_bytes():
                raise UsageError(f"{target} exists, and differs. Name another folder with -o.")
        folder.mkdir(parents=True, exist_ok=True)
        for source, target in targets.items():
            with replacing(target) as draft:
                shutil.copyfile(source, draft)
    notify(f"Saved in {folder}. Next: sngdb ingest {folder}")
