"""The manual's examples run, its links lead somewhere, and it leaves no public name out."""

import re

import pytest
from conftest import ROOT

import lessons
from lessons.showing import lifetime

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXT = {page: page.read_text(encoding="utf-8") for page in PAGES}
RUN_ELSEWHERE = ("exercises.md", "classroom.md")  # by test_check.py and test_hub.py
EXAMPLES = {
    page.name: found
    for page in PAGES
    if page.name not in RUN_ELSEWHERE
    and (found := re.findall(r"```python\n(.*?)```", TEXT[page], re.DOTALL))
}


@pytest.mark.parametrize("page", EXAMPLES)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lifetime, "_open", opened := [])
    namespace = {}
    for example in EXAMPLES[page]:
        exec(example, namespace)
    assert [view.error for *_, view in opened] == [""] * len(opened)


def test_every_public_name_imports_and_is_in_the_manual():
    manual = "".join(TEXT.values())
    for name in lessons.__all__:
        assert getattr(lessons, name) is not None
        assert re.search(rf"`{name}\b|\b{name}\(", manual), name


def headings(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":  # JupyterLab keeps the letters' case and the punctuation
        return {h.replace(" ", "-") for h in re.findall(r'"#+ (.*?)(?:\\n)?",?\n', text)}
    titles = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", TEXT[page], flags=re.DOTALL)
    for link in re.findall(r"\]\((?!http)([^)]+)\)", prose) + re.findall(r'src="([^"]+)', prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in headings(target), link
