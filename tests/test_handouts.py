import re
import shutil
from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag

import nbformat
import pytest
from conftest import missing, need
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lessons.exercises import check
from lessons.launcher import main
from lessons.launcher.course import WIDGET_VIEW, course_notebooks
from lessons.launcher.handouts import write_handouts
from lessons.launcher.handouts.cells import cell_html, plain_text, prose

QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
QUIET += " --disable-component-update --disable-sync"


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    nbformat.write(new_notebook(cells=[new_code_cell("my_answer")]), folder / "00_start.ipynb")
    assert main([str(folder), "--handouts"]) == 0
    return folder / "handouts"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]


def test_one_page_for_each_lesson_from_the_course_s_own_text(handouts):
    names = [f"{path.stem}.html" for path in course_notebooks()]
    assert sorted(path.name for path in handouts.iterdir()) == [*names, "index.html"]
    assert set(names) <= set(Page(handouts / "index.html").values("href"))
    assert b"my_answer" not in (handouts / "00_start.html").read_bytes()


def test_links_lead_somewhere_and_pictures_are_inside(handouts):
    pages = {path.name: Page(path) for path in handouts.iterdir()}
    for name, page in pages.items():
        assert all(source.startswith("data:") for source in page.values("src")), name
        assert all(attributes.get("alt") for tag, attributes in page.tags if tag == "img"), name
        for link in page.values("href"):
            if not link.startswith(("https:", "data:")):
                target, anchor = urldefrag(unquote(link))
                assert (target or name) in pages, (name, link)
                assert not anchor or anchor in pages[target or name].values("id"), (name, link)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"${\color{#2266CC}\mathbf{N}}$", '<mrow style="color:#2266CC;"><mi>𝐍</mi></mrow>'),
        (r"$\textcolor{#2266CC}{a} b$", "<mi>a</mi></mrow><mi>b</mi>"),
        (r"$$\frac{a}{\lVert b \rVert}$$", '<math displaystyle="true"><mfrac>'),
        ("$$\\begin{aligned} a &= b \\\\\n - c &= d \\end{aligned}$$", "</mtr><mtr>"),
        (r"\begin{pmatrix} 1 \\ 2 \end{pmatrix}", "<mtable "),
        ("$a_1 * b$ and $c_1 * d$", "</math> and <math>"),
        ("| a |\n|---|\n| $|x|$ |", "<td><math>"),
        (
            "<details><summary>Is $x<1$?</summary>\n\n**No**\n\n</details>",
            "</math>?</span></summary>",
        ),
        ("`$a$` and \\$1 or \\$2", "<code>$a$</code> and $1 or $2"),
        ("```\n$a$\n```", "<code>$a$\n</code>"),
        ("[on](02_lambert.ipynb#The-clamp)", 'href="02_lambert.html#The-clamp"'),
        ("[far](https://example.org/a.ipynb)", "/a.ipynb"),
        ("## The `clamp`", '<h2 id="The-clamp">'),
    ],
)
def test_prose(source, expected):
    assert expected in prose(source)


def test_a_long_formula_breaks_only_outside_brackets():
    page = prose(r"$$a = (b + c) + \frac{d + e}{f} \qquad g < h$$")
    pieces = [plain_text(piece) for piece in re.findall("<math.*?</math>", page)]
    assert pieces == ["a", "=(b+c)", "+d+ef", "g<h"]


def test_a_formula_that_cannot_be_typeset_is_named():
    with pytest.raises(ValueError, match="nonsense"):
        prose(r"$\nonsense$")


def test_text_stays_text_and_widgets_are_dropped():
    outputs = [
        new_output("stream", text="<b>"),
        new_output("display_data", {WIDGET_VIEW: {}, "text/plain": "Slider"}),
        new_output("display_data", {"image/png": "AA", "text/plain": '"<i>'}),
    ]
    page = cell_html(new_code_cell("'<u>'", outputs=outputs))
    assert not re.search("<b>|<i>|<u>|Slider", page)
    assert "&lt;b&gt;" in page and 'alt="&quot;&lt;i&gt;"' in page


def test_an_exercise_keeps_its_hints_and_no_page_asks_to_be_run(handouts):
    def normalize(v): ...

    verdict = new_output("display_data", {"text/html": check(normalize)._repr_html_()})
    page = cell_html(new_code_cell("check(normalize)", outputs=[verdict]))
    assert "Hint 1" in page and "The solution" in page and "Not written" not in page
    assert b"make it live" not in (handouts / "00_start.html").read_bytes()


def test_replaces_its_own_pages_and_nothing_else(tmp_path):
    lessons = [tmp_path / f"0{number}_a.ipynb" for number in range(5)]
    folder = tmp_path / "handouts"

    def write(text):
        for path in lessons:
            nbformat.write(new_notebook(cells=[new_markdown_cell(text)]), path)
        return write_handouts(lessons, folder)

    assert write("Spring") == []
    ours, edited, foreign, link, capital = (folder / f"{path.stem}.html" for path in lessons)
    edited.write_bytes(edited.read_bytes().replace(b"Spring", b"My note"))
    foreign.write_text("mine")
    link.unlink()
    link.symlink_to(tmp_path / "gone")
    capital = capital.rename(folder / capital.name.upper())
    before = [path.read_bytes() for path in (edited, foreign, capital)]

    assert write("Autumn") == [edited, foreign, link, capital]
    assert b"Autumn" in ours.read_bytes()
    assert [path.read_bytes() for path in (edited, foreign, capital)] == before
    assert link.is_symlink() and not link.exists()


def test_pages_fit_a_phone_offline_and_unfold_in_print(handouts):
    playwright = need("playwright.sync_api")
    chromium = shutil.which("chromium") or missing("chromium is not on PATH")
    answers = 0
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=QUIET.split())
        tab = browser.new_page(viewport={"width": 375, "height": 667}, offline=True)
        fetched = []
        tab.on("request", lambda request: fetched.append(request.url))
        for path in sorted(handouts.iterdir()):
            tab.emulate_media(media="screen")
            tab.goto(path.as_uri())
            assert tab.evaluate("document.documentElement.scrollWidth") <= 375, path.name
            assert tab.evaluate("[...document.images].every(image => image.naturalWidth)")
            shown = "[...document.querySelectorAll('details > p')].map(p => p.checkVisibility())"
            assert not any(tab.evaluate(shown)), path.name
            tab.emulate_media(media="print")
            assert all(tab.evaluate(shown)), path.name
            answers += len(tab.evaluate(shown))
        browser.close()
    assert answers and fetched == [path.as_uri() for path in sorted(handouts.iterdir())]
