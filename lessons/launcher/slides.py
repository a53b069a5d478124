"""Where a lesson breaks into slides, for jupyterlab-deck."""

import re

from nbformat import NotebookNode

HEADING = re.compile(r"\s*##? ")
CHECK = re.compile(r"^check\(", re.MULTILINE)


def _fills_a_slide(cell: NotebookNode) -> bool:
    """Whether the cell shows a live view or a plot, or checks an exercise."""
    if cell.cell_type != "code":
        return False
    shown = [output.get("data", {}) for output in cell.outputs]
    pictured = any("image/png" in data or "<img" in data.get("text/html", "") for data in shown)
    return pictured or bool(CHECK.search(cell.source))


def _breaks(cells: list[NotebookNode]) -> dict[int, str]:
    """The slide type of each cell that starts a slide, by its position."""
    breaks = {}
    start = 0  # The latest prose, or the cell after the latest picture.
    for index, cell in enumerate(cells):
        if cell.cell_type == "markdown":
            start = index
            if HEADING.match(cell.source):
                breaks[index] = "slide"
        elif _fills_a_slide(cell):
            breaks.setdefault(start, "subslide")
            start = index + 1
            breaks[start] = "subslide"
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
