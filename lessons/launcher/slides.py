"""Where a lesson breaks into slides, and how large their text is, for jupyterlab-deck."""

import math
import re
from itertools import pairwise
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

HEADING = re.compile(r"\s*##? ")
CHECK = re.compile(r"^check\(", re.MULTILINE)
# Fenced code and folded answers are matched whole, so that no heading is found inside them.
SECTION = re.compile(r"```.*?```|<details.*?</details>|(?P<gap>\n\n+)(?=##? )", re.DOTALL)
MARKUP = re.compile(r"\\[a-z]+|\{#\w+\}|\]\(.*?\)|</?\w+( style=[^>]*)?>|[{}*`$]")
# Heights in pixels, on a slide of 1280 by 720 less its margins.
SLIDE, VIEW, VERDICT, CODE_LINE = 700, 510, 265, 18
LETTERS = 135  # in a line of prose at its usual size
ZOOMS = (1.5, 1.25, 1)
# jupyterlab-deck brings an extension that turns this metadata into a cell's style sheet.
STYLES, IN_A_DECK = "@deathbeds/jupyterlab-fonts", "[data-jp-deck-mode='presenting'] &"


def split_at_headings(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Only a cell can start a slide, so a heading in the middle of one gets a new cell."""
    result = []
    for cell in cells:
        result.append(cell)
        if cell.cell_type == "markdown" and not cell.get("attachments"):
            cuts = [found.end() for found in SECTION.finditer(cell.source) if found["gap"]]
            parts = [cell.source[a:b].rstrip("\n") for a, b in pairwise([0, *cuts, None])]
            cell.source = parts[0]
            result += map(new_markdown_cell, parts[1:])
    return result


def _paragraph_height(text: str, zoom: float) -> float:
    if text.startswith("#"):
        return 50
    if text.startswith("$$"):
        return 65
    lines = [MARKUP.sub("", line) for line in text.splitlines()]
    return 14 + 23 * sum(math.ceil(len(line) * zoom / LETTERS) for line in lines)


def _picture_height(cell: NotebookNode) -> int:
    """The room for an exercise's verdict, a live view or a plot, if the cell shows one."""
    if cell.cell_type != "code":
        return 0
    if CHECK.search(cell.source):
        return VERDICT
    shown = [output.get("data", {}) for output in cell.outputs]
    return VIEW * any("image/png" in data or "<img" in data.get("text/html", "") for data in shown)


def _output_height(cell: NotebookNode) -> int:
    lines = sum(len(output.get("text", "").splitlines()) for output in cell.outputs)
    return CODE_LINE * lines + (_picture_height(cell) or 35 * len(cell.outputs))


def _height(cells: list[NotebookNode], zoom: float = 1) -> float:
    """About how tall these cells are, with their prose enlarged and their answers unfolded."""
    return sum(
        10 + CODE_LINE * len(cell.source.splitlines()) + _output_height(cell)
        if cell.cell_type == "code"
        else zoom * sum(_paragraph_height(text, zoom) for text in cell.source.split("\n\n"))
        for cell in cells
    )


def _breaks(cells: list[NotebookNode]) -> set[int]:
    """The positions of the cells that start a slide."""
    breaks = {0}
    start = 0  # The latest prose, or the cell after the latest picture.
    for index, cell in enumerate(cells):
        if cell.cell_type == "markdown":
            start = index
            if HEADING.match(cell.source):
                breaks.add(index)
        if _picture_height(cell):
            breaks.add(start)
            while start < index and _height(cells[start : index + 1]) > SLIDE:
                start += 1
            breaks |= {start, index + 1}
            start = index + 1
        elif _height(cells[max(breaks) : index + 1], ZOOMS[0]) > SLIDE:
            breaks.add(index)
    return breaks


def _fit(slide: list[NotebookNode]) -> None:
    """Enlarge the prose as far as there is room. Code that would push its picture off scrolls."""
    zoom = next((zoom for zoom in ZOOMS if _height(slide, zoom) <= SLIDE), 1)
    for cell in slide:
        style: dict[str, Any] = {}
        if cell.cell_type == "markdown" and zoom > 1:
            style = {"zoom": f"{zoom:.0%}"}
        elif _picture_height(cell) == VIEW and _height([cell]) > SLIDE:
            room = max(3 * CODE_LINE, SLIDE - 20 - _output_height(cell))
            box = {"max-height": f"{room}px", "overflow-y": "auto", "border-bottom": "dashed gray"}
            style = {"& .jp-InputArea-editor": box}
        rules = cell.metadata.get(STYLES, {}).get("styles", {})
        rules[""] = {k: v for k, v in (rules.get("", {}) | {IN_A_DECK: style}).items() if v}
        if any(rules.values()):
            cell.metadata.setdefault(STYLES, {})["styles"] = rules
        else:
            cell.metadata.pop(STYLES, None)


def mark_slides(cells: list[NotebookNode]) -> None:
    """Give each cell its slide type, unless its author chose one, and fit it to its slide.

    A type that came from here is repeated under `filled_in`, so it can follow later edits.
    jupyterlab-deck stops at every cell, so those within a slide are fragments: each step shows
    something new. There are no subslides, because its arrows pass over some of them.
    """
    breaks = _breaks(cells)
    for index, cell in enumerate(cells):
        slideshow = cell.metadata.get("slideshow", {})
        present, ours = slideshow.get("slide_type") or "", slideshow.get("filled_in", "")
        if present == ours:
            kind = "slide" if index in breaks else "fragment"
            cell.metadata["slideshow"] = {"slide_type": kind, "filled_in": kind}
        elif present == "-":  # It means "same slide" elsewhere, but jupyterlab-deck would hide it.
            cell.metadata["slideshow"] = {"slide_type": "", "filled_in": "-"}
    kinds = [cell.metadata.slideshow.slide_type for cell in cells]
    starts = [index for index, kind in enumerate(kinds) if kind in ("slide", "subslide")]
    for start, end in pairwise([0, *starts, None]):
        _fit(cells[start:end])
