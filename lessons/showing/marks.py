"""Things to draw over a picture: in 2D on a `Diagram`, in 3D on a `Panel`.

Each takes one point or an array of them. Widths and radii are in pixels. With `hide=True`, a
mark in 3D disappears behind the surface.
"""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.vectors import Array, angle_between, dot, floats, length, normalize, stack
from . import svg
from .palette import GROUND, INK, MUTED
from .paper import Deep, Paper


class Mark(Protocol):
    def draw(self, paper: Paper) -> str: ...


@dataclass(frozen=True, eq=False)
class Arrow:
    """From `start` along `vector`, with the label beyond its tip."""

    start: ArrayLike
    vector: ArrayLike
    color: Any = INK
    label: str = ""
    width: float = 2.5
    dashed: bool = False
    hide: bool = False

    def draw(self, paper: Paper) -> str:
        start, end = (
            _list(p) for p in np.broadcast_arrays(self.start, np.add(self.start, self.vector))
        )
        if self.hide:
            whole = paper.shows(end)
            start, end = start[whole], end[whole]
            start = _last_visible_part(paper, start, end)
        tail, tip = paper.place(start), paper.place(end)
        along = normalize(np.nan_to_num(tip - tail))
        head = along * np.minimum(3 + 3.2 * self.width, 0.6 * length(tip - tail))[:, None]
        barb = 0.42 * head[:, ::-1] * [1, -1]
        shafts = svg.outline(np.stack([tail, tip - 0.8 * head], axis=1))
        heads = svg.outline(np.stack([tip, tip - head + barb, tip - head - barb], axis=1), True)
        drawn = svg.stroke(shafts, self.color, self.width, self.dashed, halo=True)
        drawn = svg.stroke(heads, GROUND, 1.6, opacity=0.55) + drawn + svg.fill(heads, self.color)
        if self.label and len(tip):
            clear = np.array([7 + 4 * len(self.label), 12])
            drawn += svg.text(tip[0] + along[0] * clear, self.label, self.color, size=1.1)
        return drawn


@dataclass(frozen=True, eq=False)
class Line:
    """Through `(k, d)` points; or `(n, k, d)` for n lines, such as `vertices[edges]`."""

    points: ArrayLike
    color: Any = MUTED
    width: float = 1.5
    dashed: bool = False
    closed: bool = False
    hide: bool = False

    def draw(self, paper: Paper) -> str:
        lines = _shapes(self.points)
        if self.closed:
            lines = np.concatenate([lines, lines[:, :1]], axis=1)
        if self.hide and len(lines):
            lines = _visible_parts(paper, _list(lines[:, :-1]), _list(lines[:, 1:]))
        path = svg.outline(paper.place(lines))
        return svg.stroke(path, self.color, self.width, self.dashed, halo=isinstance(paper, Deep))


@dataclass(frozen=True, eq=False)
class Polygon:
    """Filled, with `(k, d)` corners; or `(n, k, d)` for n of them."""

    points: ArrayLike
    color: Any = MUTED
    opacity: float = 0.3

    def draw(self, paper: Paper) -> str:
        path = svg.outline(paper.place(_shapes(self.points)), closed=True)
        return svg.fill(path, self.color, self.opacity)


@dataclass(frozen=True, eq=False)
class Dot:
    """A point, with the label to its upper right."""

    point: ArrayLike
    color: Any = INK
    label: str = ""
    radius: float = 4
    hide: bool = False

    def draw(self, paper: Paper) -> str:
        points = _list(self.point)
        places = paper.place(points[paper.shows(points)] if self.hide else points)
        drawn = svg.discs(places, self.color, self.radius)
        if self.label and len(places):
            beside = places[0] + [self.radius + 4, -self.radius - 7]
            drawn += svg.text(beside, self.label, self.color, "start", 1.1)
        return drawn


@dataclass(frozen=True, eq=False)
class Label:
    """Text at a point, moved by `offset` pixels right and up. `anchor`: start, middle or end."""

    point: ArrayLike
    text: str
    color: Any = INK
    offset: tuple[float, float] = (0, 0)
    anchor: str = "middle"
    size: float = 1

    def draw(self, paper: Paper) -> str:
        place = paper.place(self.point) + [self.offset[0], -self.offset[1]]
        return svg.text(place, self.text, self.color, self.anchor, self.size)


def circle(center: ArrayLike, radius: float) -> Array:
    """Points around a circle in 2D, for a `Line` or a `Polygon`."""
    turn = np.linspace(0, 2 * np.pi, 97)
    return floats(center) + radius * stack(np.cos(turn), np.sin(turn))


def arc(center: ArrayLike, start: ArrayLike, end: ArrayLike, radius: float) -> Array:
    """25 points along the angle from the direction `start` to `end`, in 2D or 3D."""
    start, end = normalize(start), normalize(end)
    across = normalize(end - dot(end, start) * start)
    turn = np.linspace(0, np.radians(angle_between(start, end)), 25)[:, None]
    return floats(center) + radius * (np.cos(turn) * start + np.sin(turn) * across)


def _list(points: ArrayLike) -> Array:
    points = floats(points)
    return points.reshape(-1, points.shape[-1])


def _shapes(points: ArrayLike) -> Array:
    points = floats(points)
    return points.reshape(-1, *points.shape[-2:]) if points.size else np.empty((0, 2, 3))


def _steps(paper: Paper, start: Array, end: Array, count: int) -> Any:
    """Cut each segment into equal steps, and say which of them show."""
    middles = (np.arange(count)[:, None] + 0.5) / count
    return paper.shows(start[:, None] + middles * (end - start)[:, None])


def _last_visible_part(paper: Paper, start: Array, end: Array) -> Array:
    shown = _steps(paper, start, end, 5)[:, ::-1].cumprod(axis=1).mean(axis=1)
    return end + shown[:, None] * (start - end)


def _visible_parts(paper: Paper, start: Array, end: Array) -> Array:
    count = int(np.clip(4000 // len(start), 2, 48))
    shown = np.pad(_steps(paper, start, end, count), [(0, 0), (1, 1)])
    segment, step = (found.reshape(-1, 2) for found in np.nonzero(np.diff(shown, axis=1)))
    return start[segment] + step[..., None] / count * (end - start)[segment]
