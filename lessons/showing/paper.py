"""Where a point lands on a panel, whose own units run from its top left corner."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.vectors import Array, floats
from ..rendering.camera import Size
from ..rendering.sight import Sight


@dataclass(frozen=True)
class Flat:
    """Graph paper: y runs up, and `middle` lies in the middle of the box."""

    box: Size
    middle: tuple[float, float]
    scale: float

    def place(self, points: ArrayLike) -> Array:
        offsets = floats(points)[..., :2] - self.middle
        return offsets * [self.scale, -self.scale] + np.divide(self.box, 2)

    def point_at(self, places: ArrayLike) -> Array:
        offsets = floats(places) - np.divide(self.box, 2)
        return floats(offsets / [self.scale, -self.scale] + self.middle)

    def shows(self, points: Array) -> Any:
        return np.ones(points.shape[:-1], bool)


@dataclass(frozen=True)
class Deep:
    """A camera's picture. A point behind the eye lands at NaN."""

    box: Size
    sight: Sight

    def place(self, points: ArrayLike) -> Array:
        return self._project(points, self.box)[0]

    def unit(self, point: ArrayLike) -> float:
        """How long one unit of the panel is in the world, at the depth of this point."""
        camera = self.sight.camera
        depth = np.subtract(point, camera.eye) @ camera.axes[2]
        return float(abs(depth) / camera.focal_length(self.box))

    def shows(self, points: Array) -> Any:
        """Whether no surface hides the points. One that lies on the surface counts as shown."""
        (width, height), nearness = self.sight.size, self.sight.nearness
        place, depth = self._project(points, self.sight.size)
        x, y = np.moveaxis(np.nan_to_num(place - 0.5).clip(-1, 1e6).astype(np.intp), -1, 0)
        around = [
            nearness[(y + dy).clip(0, height - 1), (x + dx).clip(0, width - 1)]
            for dx in (0, 1)
            for dy in (0, 1)
        ]
        margin = 1.5 / self.sight.camera.focal_length(self.box)
        return (depth > 0) & (depth * np.min(around, axis=0) < 1 + margin)

    def _project(self, points: ArrayLike, size: Size) -> tuple[Array, Array]:
        camera = self.sight.camera
        projected = (floats(points) - camera.eye) @ camera.pixel_matrix(size).T
        depth = projected[..., 2:]
        return projected[..., :2] / np.where(depth > 0, depth, np.nan), depth[..., 0]


Paper = Flat | Deep
