"""Plots, drawn by matplotlib."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import cycle
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..rendering.picture import Picture
from . import palette
from .frame import Detail, Frame

COLORS = (palette.FACE, palette.L, palette.VERTEX, palette.N, palette.V, palette.C, palette.A)
DASHES = ("-", "--", "-.", ":")

_lock = Lock()  # matplotlib must not draw on two threads at once


@dataclass(frozen=True, eq=False)
class Curve:
    """Points joined by a line. `style` is matplotlib's, such as "--", "o" or "s-"."""

    x: ArrayLike
    y: ArrayLike
    label: str = ""
    color: str | None = None
    style: str | None = None
    width: float = 2


@dataclass(frozen=True, eq=False)
class Plot:
    """Curves on fixed axes, which are drawn once and kept. `log` is "", "x", "y" or "xy"."""

    curves: Sequence[Curve]
    x: tuple[float, float]
    y: tuple[float, float]
    xlabel: str = ""
    ylabel: str = ""
    title: str = ""
    log: str = ""
    legend: str = "upper right"
    xticks: Sequence[float] | Mapping[float, str] = field(default_factory=tuple)
    alt: str = ""

    def draw(self, detail: Detail) -> Frame:
        from matplotlib.colors import to_hex

        styled = [
            (curve, to_hex(curve.color or color), curve.style or dashes, curve.width)
            for curve, color, dashes in zip(self.curves, cycle(COLORS), cycle(DASHES), strict=False)
        ]
        keys = tuple((curve.label, *style) for curve, *style in styled)
        names = self.xticks if isinstance(self.xticks, Mapping) else {}
        ticks = tuple((at, names.get(at, f"{at:g}")) for at in self.xticks)
        axes = tuple(self.x), tuple(self.y), self.xlabel, self.ylabel, self.log, self.legend, ticks
        with _lock:
            scale = max(1, round(detail.scale * 4) / 4)
            canvas, empty, lines = _axes(
                detail.box, scale, len(self.title.splitlines()), keys, *axes
            )
            canvas.restore_region(empty)
            for line, curve in zip(lines, self.curves, strict=True):
                line.set_data(np.ravel(curve.x), np.ravel(curve.y))
                line.axes.draw_artist(line)
            alt = f"A plot of {self.ylabel} against {self.xlabel}"
            return Frame(detail.box, alt, _grab(canvas), line_art=True)


@dataclass(frozen=True, eq=False)
class Drawing:
    """A matplotlib figure of the user's own."""

    figure: Any
    title: str = ""
    alt: str = ""

    def draw(self, detail: Detail) -> Frame:
        from matplotlib.backends.backend_agg import FigureCanvasAgg

        with _lock:
            canvas = FigureCanvasAgg(self.figure)
            fit = np.divide(detail.box, self.figure.get_size_inches()).min()
            self.figure.set_dpi(fit * max(1, detail.scale))
            canvas.draw()
            return Frame(detail.box, "A plot", _grab(canvas))


def _grab(canvas: Any) -> Picture:
    return Picture(np.array(canvas.buffer_rgba()).view("<u4")[..., 0])


@lru_cache(4)
def _axes(box: tuple[int, int], scale: float, title_lines: int, keys: Any, *layout: Any) -> Any:
    """A canvas, its pixels with the axes but no curves, and a line for each curve."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    (x, y, xlabel, ylabel, log, legend, ticks), (width, height) = layout, box
    figure = Figure((width / 72, height / 72), 72 * scale, facecolor=palette.GROUND)
    top = 16 + 20 * title_lines
    place = 62 / width, 48 / height, 1 - 80 / width, 1 - (48 + top) / height
    axes = figure.add_axes(place, facecolor=palette.GROUND)
    for name, axis, label in (("x", axes.xaxis, xlabel), ("y", axes.yaxis, ylabel)):
        if name in log:
            axes.set(**{f"{name}scale": "log"})
            axis.set_major_formatter("{x:,g}")
        axis.set_label_text(label, color=palette.INK, size=13, parse_math=False)
    axes.set(xlim=x, ylim=y)
    if ticks:
        axes.set_xticks(*zip(*ticks, strict=True))
    axes.minorticks_off()
    axes.tick_params(colors=palette.MUTED, labelsize=12, length=0, pad=5)
    axes.grid(color=palette.FAINT, linewidth=0.6)
    axes.spines[:].set_visible(False)
    lines = [
        axes.plot(
            [], [], style, label=label, color=color, linewidth=thick, markersize=4 + 2 * thick
        )[0]
        for label, color, style, thick in keys
    ]
    if any(label for label, *_ in keys):
        frame = {"facecolor": palette.GROUND, "edgecolor": palette.FAINT}
        axes.legend(loc=legend, fontsize=12, labelcolor=palette.INK, **frame)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return canvas, canvas.copy_from_bbox(figure.bbox), lines
