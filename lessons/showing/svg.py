"""The few SVG elements that overlays are made of, in panel units. All text is escaped here."""

from html import escape
from typing import Any

import numpy as np

from ..formulas.color import to_srgb
from ..formulas.vectors import Array
from ..rendering.colors import linear_color
from .palette import GROUND, INK


def css_color(color: Any) -> str:
    """A color string as it is; a linear color or gray as sRGB."""
    if isinstance(color, str):
        return escape(color)
    rgb = to_srgb(linear_color("color", np.maximum(color, 0)))
    return "#" + bytes(np.round(255 * rgb).astype(np.uint8)).hex()


def outline(shapes: Array, closed: bool = False) -> str:
    """Path data for `(n, k, 2)`: n shapes of k points. Those with a NaN are left out."""
    shapes = shapes[np.isfinite(shapes).all(axis=(1, 2))].clip(-1e6, 1e6)
    one = "M" + " ".join(["%.1f %.1f"] * shapes.shape[1]) + "z" * closed
    return one * len(shapes) % tuple(shapes.ravel().tolist())


def stroke(
    path: str,
    color: Any,
    width: float,
    dashed: bool = False,
    halo: bool = False,
    opacity: float = 1,
) -> str:
    under = stroke(path, GROUND, width + 1.8, dashed, opacity=0.55) if halo and not dashed else ""
    dashes = f' stroke-dasharray="{2 + 2 * width:g}"' if dashed else ""
    style = f'stroke="{css_color(color)}" stroke-width="{width:g}" opacity="{opacity:g}"'
    return f'{under}<path d="{path}" {style}{dashes}/>'


def fill(path: str, color: Any, opacity: float = 1) -> str:
    return f'<path d="{path}" fill="{css_color(color)}" opacity="{opacity:g}"/>'


def discs(places: Array, color: Any, radius: float) -> str:
    """Dots at `(n, 2)` places: lines of no length, with round ends."""
    return stroke(outline(np.stack([places, places], axis=1)), color, 2 * radius, halo=radius > 2)


def text(
    place: Any, words: object, color: Any = INK, anchor: str = "middle", size: float = 1
) -> str:
    if not np.isfinite(place).all():
        return ""
    return (
        f'<text x="{place[0]:.1f}" y="{place[1]:.1f}" dy=".35em" text-anchor="{escape(anchor)}" '
        f'font-size="{size:g}em" fill="{css_color(color)}" stroke="{GROUND}" stroke-width="3.5" '
        f'stroke-opacity=".85" paint-order="stroke">{escape(str(words))}</text>'
    )


def document(box: tuple[int, int], content: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {box[0]} {box[1]}" '
        f'width="{box[0]}" height="{box[1]}" fill="none" stroke-linecap="round" '
        'stroke-linejoin="round" font-family="system-ui,sans-serif" font-size="14" '
        f'font-weight="600">{content}</svg>'
    )
