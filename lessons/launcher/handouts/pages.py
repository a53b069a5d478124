"""Whole pages: each holds its own style, font and pictures, so it can be sent on its own."""

import json
import re
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from pygments.formatters import HtmlFormatter

from .cells import cell_html, plain_text
from .formulas import math_font

COURSE = "Shading Lessons"
HERE = Path(__file__).parent


def _body(notebook: Path) -> str:
    try:
        return "".join(map(cell_html, json.loads(notebook.read_bytes())["cells"]))
    except ValueError as error:
        raise ValueError(f"{notebook}: {error}") from error


def _title(name: str, body: str) -> str:
    heading = re.search(r"<h1.*?</h1>", body, re.DOTALL)
    return plain_text(heading[0]) if heading else Path(name).stem


def _link(name: str, text: str) -> str:
    return f'<a href="{quote(name)}">{escape(text)}</a>'


def _contents(titles: dict[str, str]) -> str:
    items = []
    for name, title in titles.items():
        number = name.partition("_")[0]
        unnumbered = re.sub(r"^\d+\s*[.:·]\s*", "", title)
        items.append(f"<li><span>{escape(number)}</span> {_link(name, unnumbered)}</li>\n")
    return (
        f"<h1>{COURSE}</h1>\n<p>How surface normals turn geometry into a lit picture. "
        "The pictures here are stills; in the notebooks, they move.</p>\n"
        f'<ol class="contents">\n{"".join(items)}</ol>'
    )


def pages(notebooks: list[Path]) -> dict[str, str]:
    """The text of every page, by file name."""
    bodies = {f"{notebook.stem}.html": _body(notebook) for notebook in notebooks}
    titles = {name: _title(name, body) for name, body in bodies.items()}
    template = Template((HERE / "page.html").read_text(encoding="utf-8"))
    style = (HERE / "page.css").read_text(encoding="utf-8")
    style += "\n".join(HtmlFormatter(style="xcode").get_token_style_defs("pre"))
    font = math_font("".join(bodies.values()))

    result = {
        "index.html": template.substitute(title=COURSE, style=style, nav="", body=_contents(titles))
    }
    names = list(bodies)
    for index, (name, body) in enumerate(bodies.items()):
        links = [
            _link(names[index - 1], "← Previous") if index else "<span></span>",
            _link("index.html", "All lessons"),
            _link(names[index + 1], "Next →") if name != names[-1] else "<span></span>",
        ]
        result[name] = template.substitute(
            title=escape(f"{titles[name]} | {COURSE}"),
            style=style + font if "<math" in body else style,
            nav=f'<div class="links">{"".join(links)}</div>',
            body=body,
        )
    return result
