"""A notebook's cells and their outputs, as HTML."""

import base64
import re
from collections.abc import Mapping
from html import escape, unescape
from typing import Any

import mistune
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..course import without_widgets
from .formulas import displayed, mathml

# Code and escaped characters are matched too, so that a dollar sign in them opens no formula.
MATH = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks) | <(?P<tag>pre|code)\b.*?</(?P=tag)> | \\[$`\\]"
    r"| \$\$(?P<display>.+?)\$\$ | \$(?P<inline>(?:\\.|(?!\n\s*\n)[^$\\])+)\$"
    r"| (?P<environment>\\begin\{(?P<name>\w+\*?)\}.*?\\end\{(?P=name)\})",
    re.DOTALL | re.VERBOSE,
)
PLACEHOLDER = re.compile("\ue000(\\d+)\ue001")  # Private characters, which Markdown leaves alone.
PUNCTUATED = re.compile(PLACEHOLDER.pattern + "[,.;:?!)]+")
LESSON_LINK = re.compile(r'(href="(?:\./)?[\w-]+)\.ipynb(?=["#])')
# A still and an unwritten exercise both ask the reader to run the cell, which a page cannot do.
PLEASE_RUN = re.compile(r'<div class="sl-note">.*?</div>|<div role="status"><strong>○.*?</div>')


def plain_text(markup: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", markup))


def _code(source: str) -> str:
    colored = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)).splitlines()
    lines = "".join(f'<span class="line">{line}\n</span>' for line in colored)
    return f'<pre class="code"><code>{lines}</code></pre>\n'


class _Renderer(mistune.HTMLRenderer):
    def block_code(self, code: str, info: str | None = None) -> str:
        return _code(code) if info in ("python", "py") else super().block_code(code, info)

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        anchor = escape(PLACEHOLDER.sub("", plain_text(text)).replace(" ", "-"))  # As in Jupyter.
        return f'<h{level} id="{anchor}">{text}</h{level}>\n'


_markdown = mistune.create_markdown(
    renderer=_Renderer(escape=False), plugins=["table", "strikethrough"]
)


def prose(source: str) -> str:
    """Markdown with formulas. They are lifted out first, or `a_1 * b_1` would turn italic."""
    formulas: list[str] = []

    def lift(found: re.Match[str]) -> str:
        if latex := found["inline"]:
            formulas.append(mathml(latex, display=False))
        elif latex := found["display"] or found["environment"]:
            formulas.append(displayed(latex))
        else:
            return found[0]
        return f"\ue000{len(formulas) - 1}\ue001"

    markup = str(_markdown(MATH.sub(lift, source)))
    markup = PUNCTUATED.sub(r'<span class="together">\g<0></span>', markup)
    markup = PLACEHOLDER.sub(lambda found: formulas[int(found[1])], markup)
    return LESSON_LINK.sub(r"\1.html", markup)


def _picture(kind: str, data: Mapping[str, Any], metadata: Mapping[str, Any]) -> str:
    content = "".join(data[kind])
    if kind == "image/svg+xml":
        content = base64.b64encode(content.encode()).decode()
    details = {**metadata, **metadata.get(kind, {})}
    alt = details.get("alt") or "".join(data.get("text/plain", "A picture"))
    width = f' width="{int(details["width"])}"' if "width" in details else ""
    return f'<img alt="{escape(alt)}"{width} src="data:{kind};base64,{content.strip()}">'


def _output(output: Mapping[str, Any]) -> str:
    """The richest form of an output that a page can show."""
    data = output.get("data", {"text/plain": output.get("text", "")})
    if "text/html" in data:
        return PLEASE_RUN.sub("", "".join(data["text/html"]))
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return prose("".join(data[kind]))
    for kind in ("image/svg+xml", "image/png", "image/jpeg"):
        if kind in data:
            return _picture(kind, data, output.get("metadata", {}))
    text = "".join(data.get("text/plain", ""))
    layout = "columns" if "  " in text else "sentences"
    return f'<pre class="printed {layout}">{escape(text)}</pre>'


def cell_html(cell: Mapping[str, Any]) -> str:
    source = "".join(cell["source"])
    if cell["cell_type"] == "markdown":
        return prose(source)
    if cell["cell_type"] != "code" or not source.strip():
        return ""
    outputs = map(_output, without_widgets(cell["outputs"]))
    return _code(source) + "".join(f'<div class="output">{shown}</div>\n' for shown in outputs)
