"""Closing the widgets of a cell when it runs again. Jupyter itself never does."""

from collections.abc import Collection, Iterator
from threading import RLock
from typing import Any

from IPython import get_ipython
from ipywidgets import Widget

MOST_OPEN = 60

_open: list[tuple[str, str, Any]] = []  # the cell, its run, and the view
_lock = RLock()


def close_on_rerun(view: Widget) -> None:
    """Close this view when a later run of its cell makes one, or when too many are open."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    code = request.get("content", {}).get("code", "")
    cell = request.get("metadata", {}).get("cellId", code)
    run = request.get("header", {}).get("msg_id", "") if code else ""
    with _lock:
        _open.append((cell, run, view))
        stale = [entry for entry in _open if entry[0] == cell and entry[1] != run]
        for entry in stale or _open[:-MOST_OPEN]:
            _open.remove(entry)
            entry[2].close()


def close(widget: Widget) -> None:
    """Close a widget with all that it holds, but for what another view or a variable holds too."""
    named = list(getattr(get_ipython(), "user_ns", {}).values())
    held = [entry[2] for entry in list(_open)] + [x for x in named if isinstance(x, Widget)]
    spared = {part for other in held if other is not widget for part in _parts(other, [widget])}
    for part in list(_parts(widget, spared)):
        Widget.close(part)


def _parts(widget: Any, but: Collection[Widget]) -> Iterator[Widget]:
    if widget is not None and widget not in but:
        yield widget
        looks = getattr(widget, "layout", None), getattr(widget, "style", None)
        for part in (*getattr(widget, "children", ()), *looks):
            yield from _parts(part, but)
