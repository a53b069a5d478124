"""The widget that shows frames and reports the hand. Its browser half is canvas.js."""

from pathlib import Path

from anywidget import AnyWidget
from traitlets import Dict


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


class Canvas(AnyWidget):
    """`hand` holds running totals. The browser sends one change at a time and merges those that
    wait, so no movement is lost and no backlog builds up. `rest` asks for a sharp frame."""

    _esm = _read("panel.js") + _read("canvas.js")
    _css = _read("canvas.css")

    frame = Dict().tag(sync=True)
    hand = Dict().tag(sync=True, echo_update=False)
    rest = Dict().tag(sync=True, echo_update=False)
