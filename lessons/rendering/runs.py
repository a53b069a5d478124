"""Neighbors in a row of pixels that show the same face form a run.

Whatever belongs to the face is looked up once for the run, and then spread over its pixels.
"""

from typing import Any

import numpy as np

from ..formulas.arrays import rows
from ..formulas.vectors import Array, Indices
from .groups import Groups
from .lazy import lazy
from .raster import Raster


class Runs:
    """The runs among some pixels, which are numbered in reading order from the row `top`."""

    def __init__(self, raster: Raster, pixels: Indices, faces: Indices, top: int) -> None:
        self.raster, self.mesh, self.known = raster, raster.mesh, dict[str, Any]()
        new = np.ones(len(pixels) + 1, bool)  # a gap, a new face or a new row starts a run
        new[1:-1] = (pixels[1:] - pixels[:-1] != 1) | (faces[1:] != faces[:-1])
        row_starts = np.arange(0, pixels[-1:].sum() + 1, raster.width, dtype=np.int32)
        new[pixels.searchsorted(row_starts)] = True
        bounds = np.flatnonzero(new)
        self.starts = bounds[:-1]
        self._groups = Groups(bounds[1:] - self.starts)
        self.faces = faces.take(self.starts, mode="wrap")
        self._first = pixels.take(self.starts, mode="wrap") + top * raster.width

    def spread(self, per_run: Array) -> Array:
        """From one row for each run to one for each pixel."""
        return self._groups.spread(per_run.T).T

    def at_corners(self, per_corner: Array) -> Array:
        """From `(F, 3, k)`: the values at a, b and c of each run, `(3, runs, k)` in float32."""
        picked = per_corner.take(self.faces, axis=0, mode="wrap").transpose(1, 2, 0)
        return np.ascontiguousarray(picked, np.float32).swapaxes(1, 2)

    def corners(self) -> list[Array]:
        """a, b and c of each run."""
        return [rows(self.mesh.vertices, corner) for corner in rows(self.mesh.faces, self.faces).T]

    @lazy
    def corner_offsets(self) -> tuple[Array, ...]:
        """a, b and c, measured from the mesh's center, in float32."""
        return tuple((corner - self.mesh.center).astype(np.float32) for corner in self.corners())

    @lazy
    def corner_normals(self) -> Array:
        return self.at_corners(self.mesh.shading_normals)

    @lazy
    def face_normals(self) -> Array:
        return rows(self.mesh.planes[:, :3], self.faces)

    def weights(self) -> Array:
        """The barycentric weights of each pixel. Before they are scaled to add up to 1, they
        change by equal steps along a run; the scaling is what makes them perspective correct."""
        edges = self.raster.edges(self.faces)[0]
        y = self._first // self.raster.width
        x, y = (self._first - y * self.raster.width).astype(float), y.astype(float)
        at_start = edges[:, 0] * x + edges[:, 1] * y + edges[:, 2]
        scale = 1 / at_start.sum(axis=0)
        both = np.empty((2, *at_start.shape), np.float32)
        np.multiply(at_start, scale, out=both[0])
        np.multiply(edges[:, 0], scale, out=both[1])
        weights = self._groups.spread(both[1])
        weights *= self._groups.count_from(np.zeros(len(x), np.int32)).astype(np.float32)
        weights += self._groups.spread(both[0])
        weights /= weights[0] + weights[1] + weights[2]
        return weights.T
