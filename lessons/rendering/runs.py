"""Neighbors in a row of pixels that show the same face form a run.

Whatever belongs to the face is looked up once for the run, and then spread over its pixels.
"""

from typing import Any

import numpy as np

from ..formulas.arrays import rows
from ..formulas.vectors import Array, Indices
from .lazy import lazy
from .raster import Raster


class Runs:
    """The runs among some pixels, which are numbered in reading order from the row `top`."""

    def __init__(self, raster: Raster, pixels: Indices, faces: Indices, top: int) -> None:
        self.raster, self.mesh, self.known = raster, raster.mesh, dict[str, Any]()
        # Along a run this is constant; a gap, a new row or a new face changes it.
        mark = (pixels + pixels // raster.width - np.arange(len(pixels))) << 32 | faces
        new = np.ones(len(pixels) + 1, bool)
        np.not_equal(mark[1:], mark[:-1], out=new[1:-1])
        bounds = np.flatnonzero(new)
        self.starts = bounds[:-1]
        self.of_pixel = np.arange(len(self.starts)).repeat(bounds[1:] - self.starts)
        self.faces = faces.take(self.starts, mode="clip")
        self._first = pixels.take(self.starts, mode="clip") + top * raster.width

    def spread(self, per_run: Array) -> Array:
        """From one row for each run to one for each pixel."""
        return rows(per_run, self.of_pixel)

    def at_corners(self, per_corner: Array) -> Array:
        """From `(F, 3, k)`: the values at a, b and c of each run, `(3, runs, k)` in float32."""
        picked = per_corner.take(self.faces, axis=0, mode="clip").transpose(1, 2, 0)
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
        weights, steps = both.take(self.of_pixel, axis=2, mode="clip")
        along = np.arange(len(self.of_pixel)) - self.starts.take(self.of_pixel, mode="clip")
        steps *= along.astype(np.float32)
        steps += weights
        steps /= steps.sum(axis=0)
        return steps.copy().T
