"""A verdict's pictures: the learner's, the target, and where they differ."""

import base64
import html
from functools import lru_cache, partial
from time import perf_counter
from typing import Any

import numpy as np

from ..formulas.color import to_srgb
from ..formulas.vectors import Array
from ..rendering.hits import Hits
from ..rendering.picture import per_point
from ..rendering.scene import Scene
from ..rendering.shading import Paint, render
from ..rendering.sight import trace
from .exercise import Demo, Function

SIDE = 240  # of each picture, in CSS pixels
SECONDS = 0.13  # the most that the learner's function gets for a picture at rest
NOT_A_NUMBER = (1, 0, 1)
AGREE, DIFFER = np.array([0.045, 0.05, 0.065]), np.array([1, 0.8, 0.15])


class Comparison:
    """Paints a demo with both answers. For a slow one, all three pictures have larger pixels."""

    def __init__(self, demo: Demo, yours: Function, target: Function) -> None:
        self.demo, self.scene, self._answers = demo, demo.scene(), (yours, target)
        self._coarse = lru_cache(maxsize=2)(self._on_grid)
        self._affordable = self._measure()

    def paints(self) -> dict[str, Paint]:
        titles = "Yours", "Target", "Difference"
        return {title: partial(self._paint, k) for k, title in enumerate(titles)}

    def view(self) -> Any:
        """The three side by side, under a light that can be dragged."""
        from ..showing.panels import Panel
        from ..showing.view import explore

        panels = [Panel(self.scene, title, paint) for title, paint in self.paints().items()]
        return explore(panels, tools=("light", "orbit"), alt=self.demo.caption, size=(SIDE, SIDE))

    def stills(self) -> str:
        paints = self.paints().items()
        return "".join(still(self.scene, p, f"{t}. {self.demo.caption}") for t, p in paints)

    def _paint(self, which: int, scene: Scene, hits: Hits) -> Array:
        width, height = hits.size
        if self._affordable >= 2 * SIDE:
            return self._colors(which, scene, hits)
        side = max(16, round(self._affordable * min(1, width / (2 * SIDE))))
        y, x = np.divmod(hits.pixels, width)
        cells = ((y + hits.top + 0.5) * side // height, (x + 0.5) * side // width)
        return self._coarse(scene, side)[which][tuple(np.array(cells, int))]

    def _colors(self, which: int, scene: Scene, hits: Hits) -> Array:
        if which < 2:
            return painted(self.demo, self._answers[which], scene, hits)
        return difference(self._colors(0, scene, hits), self._colors(1, scene, hits))

    def _on_grid(self, scene: Scene, side: int) -> Array:
        hits = trace(scene, (side, side))
        yours, target = self._colors(0, scene, hits), self._colors(1, scene, hits)
        images = np.full((3, side, side, 3), scene.background, np.float32)
        images[:, hits.mask] = yours, target, difference(yours, target)
        return images

    def _measure(self) -> int:
        """The side of the largest picture that the learner's function paints in time."""
        seconds, side = 0.0, 6
        try:
            self._colors(0, self.scene, trace(self.scene, (side, side)))  # settles how to call it
            while seconds < SECONDS / 12 and side < SIDE / 2:
                side *= 2
                hits, started = trace(self.scene, (side, side)), perf_counter()
                self._colors(0, self.scene, hits)
                seconds = perf_counter() - started
        except Exception:  # the view will show it
            return 2 * SIDE
        return int(side * np.sqrt(SECONDS / seconds))


def painted(demo: Demo, fn: Function, scene: Scene, hits: Hits) -> Array:
    with np.errstate(all="ignore"):
        colors = per_point(demo.paint(fn, scene, hits), len(hits), "the demo's paint")
        colors, missing = np.broadcast_to(colors, (len(hits), 3)), np.isnan(colors.sum(axis=1))
    return np.where(missing[:, None], NOT_A_NUMBER, colors) if missing.any() else colors


def difference(yours: Array, target: Array) -> Array:
    """Dark where the two look alike, and brightest where they are 100 levels or more apart."""
    apart = np.abs(to_srgb(yours) - to_srgb(target)).T.max(axis=0)
    return (AGREE[:, None] + (DIFFER - AGREE)[:, None] * np.minimum(1, 2.55 * apart)).T


def still(scene: Scene, paint: Paint, alt: str, side: int = SIDE) -> str:
    data = base64.b64encode(render(scene, (side, side), 2, paint).jpeg(80)).decode()
    return (
        f'<img src="data:image/jpeg;base64,{data}" alt="{html.escape(alt)}" width="{side}" '
        'style="margin: 0.4em 2px 0 0; border-radius: 6px">'
    )
