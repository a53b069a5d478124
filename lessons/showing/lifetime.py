"""Closing the widgets of a cell when it runs again. Jupyter itself never does."""

from collections.abc import Callable
from threading import RLock

from IPython import get_ipython

MOST_OPEN = 60

_open: list[tuple[str, str, Callable[[], None]]] = []  # the cell, its run, and how to close
_lock = RLock()


def close_on_rerun(close: Callable[[], None]) -> None:
    """Call `close` when a later run of this cell registers something, or too much is open."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    code = request.get("content", {}).get("code", "")
    cell = request.get("metadata", {}).get("cellId", code)
    run = request.get("header", {}).get("msg_id", "") if code else ""
    with _lock:
        _open.append((cell, run, close))
        stale = [entry for entry in _open if entry[0] == cell and entry[1] != run]
        for entry in stale or _open[:-MOST_OPEN]:
            _open.remove(entry)
            entry[2]()
