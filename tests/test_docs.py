import re
import runpy

import pytest

from tests.support import EXAMPLE, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_generated_files_are_current():
    for name, text in runpy.run_path(ROOT / "scripts" / "write_reference.py")["FILES"].items():
        assert (ROOT / name).read_text("utf-8") == text(), "run `make docs`"


def test_the_readme_lists_every_page_and_every_link_leads_somewhere():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([\w./-]+)[#)]", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


@pytest.mark.parametrize("block", blocks("docs/sql.md", "sql"))
def test_the_sql_page_runs(example, block):
    assert len(example.sql(block)) > 0


def test_the_python_page_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(EXAMPLE.parent)
    names = {}
    exec("\n".join(blocks("docs/python.md", "python")), names)
    assert (len(names["grid"]), len(names["results"])) == (252, 3)
