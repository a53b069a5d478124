"""Running a notebook in this process, and moving every control of the views that it makes."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import nbformat
import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from ipywidgets.widgets.widget import _instances

from lessons.showing.view import View

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
Move = Callable[[], None]


def run_notebook(path: Path, edit: Callable[[str], str] = str) -> tuple[list[View], float]:
    """The notebook's views, and the seconds that its cells took."""
    shell = InteractiveShell.instance()
    shell.reset()
    before, started = set(_instances), time.perf_counter()
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code":
            with capture_output():
                result = shell.run_cell(edit(cell.source))
            result.raise_error()
    made = [widget for key, widget in _instances.items() if key not in before]
    return [widget for widget in made if isinstance(widget, View)], time.perf_counter() - started


def moves(view: View) -> Iterator[tuple[str, list[Move]]]:
    """For each control: its name, and moves that go to its ends and then back to the start."""
    for widget in _controls(view):
        if values := _values(widget):
            name = "index" if hasattr(widget, "index") else "value"
            values.append(getattr(widget, name))
            yield widget.description, [partial(setattr, widget, name, value) for value in values]

    def hand(**report: Any) -> Move:
        return lambda: view.canvas.set_state({"hand": view.canvas.hand | report})

    frame = view.canvas.frame
    box, reset = np.array(frame["box"]), "reset"
    handles = {(h["name"], h["index"]): h for panel in frame["panels"] for h in panel["handles"]}
    shares = [(0, 0), (1, 0.3), (0.5, 0.5), (0.4, 1), (0.3, 0.4), (0.7, 0.6)]
    places = [(box * share).tolist() for share in shares]
    places += [[h["x"], h["y"]] for h in list(handles.values())[:4]]
    for (name, index), handle in handles.items():
        if handle["pressed"] is None:
            grabs = [hand(grab={"name": name, "index": index, "at": at}) for at in places]
            yield f"drag {name}", [*grabs, hand(reset=(reset := reset + "."))]
    if switches := _switches(view):
        yield "switches", switches * 2
    if "orbit" in frame["tools"]:
        yield "orbit", [hand(orbit=[0.3 * n, 0.6 * np.sin(n)]) for n in range(1, 7)]
        totals = (0.3, 0.7, 1.5, 4, 7, -1)
        zooms = [hand(zoom={"total": total, "at": places[2]}) for total in totals]
        yield "zoom in", [*zooms, hand(reset="after zooming")]
    if "probe" in frame["tools"]:
        yield "probe", [hand(probe={"at": at}) for at in (*places[2:6], None)]


def presses(view: View) -> list[Move]:
    """A press on each of the view's switches and buttons."""
    buttons = [w for w in _controls(view) if isinstance(w, widgets.Button)]
    return _switches(view) + [button.click for button in buttons]


def _controls(view: Any) -> tuple[Any, ...]:
    return view.children[1].children


def _switches(view: View) -> list[Move]:
    def click(handle: dict[str, Any]) -> None:
        clicks = [*view.canvas.hand.get("clicks", []), [handle["name"], handle["index"]]]
        view.canvas.set_state({"hand": view.canvas.hand | {"clicks": clicks}})

    handles = [h for panel in view.canvas.frame["panels"] for h in panel["handles"]]
    return [partial(click, handle) for handle in handles if handle["pressed"] is not None]


def _values(widget: Any) -> list[Any]:
    if isinstance(widget, widgets.ToggleButton | widgets.Checkbox):
        return [not widget.value, widget.value, not widget.value]
    if hasattr(widget, "options"):
        return np.unique(np.linspace(0, len(widget.options) - 1, 9).astype(int)).tolist()
    if isinstance(widget, widgets.FloatLogSlider):
        return (widget.base ** np.linspace(widget.min, widget.max, 7)).tolist()
    if isinstance(widget, widgets.IntSlider | widgets.FloatSlider):
        steps = np.linspace(0, (widget.max - widget.min) / widget.step, 7).round()
        return [type(widget.value)(widget.min + widget.step * step) for step in steps]
    return []
