"""Small figures that the diagrams of the first lessons are made of."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.vectors import Array, angle_between, floats, normalize, stack
from ..showing import palette
from ..showing.marks import Dot, Label, Line, Mark, Polygon, arc, circle

CLAY, BEAM = "#e08a5c", "#8f7635"
CORNER_COLORS = palette.A, palette.B, palette.C


def heading(degrees: ArrayLike) -> Array:
    """The unit vector in 2D that leans so far clockwise from straight up."""
    return stack(np.sin(np.radians(degrees)), np.cos(np.radians(degrees)))


def left_of(v: ArrayLike) -> Array:
    """A vector in 2D, turned a quarter counterclockwise."""
    return floats(v)[..., ::-1] * [-1, 1]


def segments(starts: ArrayLike, ends: ArrayLike) -> Array:
    """Points for a `Line` from each start to its end."""
    return np.stack(np.broadcast_arrays(floats(starts), floats(ends)), axis=-2)


def within(low: ArrayLike, high: ArrayLike) -> Callable[[Array], Array]:
    """Keeps a handle in the box with these corners."""
    return lambda point: np.clip(point, floats(low), floats(high))


def on_dial(radius: float, reach: float = 180) -> Callable[[Array], Array]:
    """Keeps a handle on a circle about (0, 0), at whole degrees and within `reach` of the top."""
    return lambda point: radius * heading(np.clip(lean(point), -reach, reach))


def lean(v: Array) -> int:
    """How far a vector in 2D leans clockwise from straight up, in whole degrees."""
    return round(np.degrees(np.arctan2(v[0], v[1])))


def name_at(point: ArrayLike, toward: ArrayLike, text: str, color: Any = palette.INK) -> Label:
    """A label that stands clear of a point, on the side that `toward` points to in the picture."""
    right, up = normalize(toward) * [12 + 4 * len(text), 16]
    return Label(point, text, color, (right, up), size=1.1)


def disc(center: ArrayLike, radius: float) -> list[Mark]:
    """A ball, cut through its middle."""
    return [Polygon(circle(center, radius), CLAY, 0.16), Line(circle(center, radius), CLAY, 2.5)]


def bulb(at: Array, size: float) -> list[Mark]:
    spokes = size * heading(np.arange(8) * 45)
    return [Line(segments(at + 0.7 * spokes, at + spokes), palette.L, 2), Dot(at, palette.L, "", 7)]


def square_corner(at: ArrayLike, one: ArrayLike, other: ArrayLike, size: float) -> Line:
    """The mark of a right angle between two directions."""
    u, v = size * normalize(one), size * normalize(other)
    return Line(floats(at) + [u, u + v, v], palette.MUTED, 1.2)


def angle(at: ArrayLike, one: ArrayLike, other: ArrayLike, radius: float) -> list[Mark]:
    """The angle between two directions, named θ where there is room."""
    points = arc(at, one, other, radius)
    name = "θ" if 16 < angle_between(one, other) < 179.5 else ""
    return [Line(points, palette.INK, 1.3), name_at(points[12], points[12] - at, name)]


def swatch(at: ArrayLike, half: float, color: Any, name: str) -> list[Mark]:
    """A square of one linear color or gray, with its name under it."""
    corners = floats(at) + half * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    return [
        Polygon(corners, color, 1),
        Line(corners, palette.MUTED, 1, closed=True),
        Label(corners[:2].mean(axis=0), name, palette.MUTED, (0, -14)),
    ]


def named_corners(corners: Array) -> list[Mark]:
    """The outline of a triangle in 2D, with A, B and C in their colors."""
    marks: list[Mark] = [Line(corners, palette.INK, 2, closed=True)]
    for corner, name, color in zip(corners, "ABC", CORNER_COLORS, strict=True):
        outward = corner - corners.mean(axis=0)
        marks += [Dot(corner, color, radius=6), name_at(corner, outward, name, color)]
    return marks


def lifted(points: ArrayLike) -> Array:
    """Points in 2D laid on the floor y = 0, so that from above they look as they did."""
    points = floats(points)
    return stack(points[..., 0], 0, -points[..., 1])


def numbers(v: ArrayLike) -> str:
    return "(" + ", ".join(f"{part:z.2f}" for part in floats(v)) + ")"
