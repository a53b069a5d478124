"""Where a lesson breaks into slides, for jupyterlab-deck."""

import re
from itertools import pairwise

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

HEADING = re.compile(r"\s*##? ")
CHECK = re.compile(r"^check\(", re.MULTILINE)
FOLDED = re.compile(r"</summary>.*?</details>", re.DOTALL)
# Fenced code and folded answers are matched whole, so that no heading is found inside them.
SECTION = re.compile(r"```.*?```|<details.*?</details>|(?P<gap>\n\n+)(?=##? )", re.DOTALL)
# Heights in pixels, on a slide of 1280 by 720.
SLIDE, VIEW, VERDICT = 720, 490, 240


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


def _height(cell: NotebookNode) -> int:
    """About how tall a cell's text is."""
    if cell.cell_type == "code":
        return 10 + 19 * len(cell.source.splitlines())
    paragraphs = FOLDED.sub("", cell.source).split("\n\n")
    lines = sum(
        1 + len(text) // 125 + text.count("\n|") + text.count("\n- ") for text in paragraphs
    )
    return 14 * len(paragraphs) + 22 * lines + 24 * bool(HEADING.match(cell.source))


def _picture_height(cell: NotebookNode) -> int:
    """The room for an exercise's verdict, a live view or a plot, if the cell shows one."""
    if cell.cell_type != "code":
        return 0
    if CHECK.search(cell.source):
        return VERDICT
    shown = [output.get("data", {}) for output in cell.outputs]
    return VIEW * any("image/png" in data or "<img" in data.get("text/html", "") for data in shown)


def _breaks(cells: list[NotebookNode]) -> dict[int, str]:
    """The slide type of each cell that starts a slide, by its position."""
    breaks = {}
    start = 0  # The latest prose, or the cell after the latest picture.
    used = 0  # The height of the present slide so far.
    for index, cell in enumerate(cells):
        if cell.cell_type == "markdown":
            start = index
            if HEADING.match(cell.source):
                breaks[index] = "slide"
        if picture := _picture_height(cell):
            breaks.setdefault(start, "subslide")
            while start < index and sum(map(_height, cells[start : index + 1])) + picture > SLIDE:
                start += 1
            breaks.setdefault(start, "subslide")
            start = index + 1
            breaks[start] = "subslide"
        elif used + _height(cell) > SLIDE:
            breaks.setdefault(index, "subslide")
        used = _height(cell) + (0 if index in breaks else used)
    return breaks | {0: "slide"}


def mark_slides(cells: list[NotebookNode]) -> None:
    """Give each cell its slide type, unless its author chose one.

    A type that came from here is repeated under `filled_in`, so it can follow later edits.
    """
    breaks = _breaks(cells)
    for index, cell in enumerate(cells):
        slideshow = cell.metadata.get("slideshow", {})
        present, ours = slideshow.get("slide_type") or "", slideshow.get("filled_in", "")
        if present == ours:
            kind = breaks.get(index, "")
            cell.metadata["slideshow"] = {"slide_type": kind, "filled_in": kind}
        elif present == "-":  # It means "same slide" elsewhere, but jupyterlab-deck would hide it.
            cell.metadata["slideshow"] = {"slide_type": "", "filled_in": "-"}
