"""The widget that shows frames and reports the hand. Its browser half is canvas.js."""

from pathlib import Path

from anywidget import AnyWidget
from traitlets import Dict


class Canvas(AnyWidget):
    """`hand` holds running totals. The browser sends one change at a time and merges those that
    wait, so no movement is lost and no backlog builds up. `rest` asks for a sharp frame."""

    _esm = Path(__file__).with_suffix(".js").read_text("utf-8")
    _css = Path(__file__).with_suffix(".css").read_text("utf-8")

    frame = Dict().tag(sync=True)
    hand = Dict().tag(sync=True, echo_update=False)
    rest = Dict().tag(sync=True, echo_update=False)
