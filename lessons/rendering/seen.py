"""The faces that some pixels show.

Whatever belongs to a face is worked out once, and then spread over its pixels.
"""

from typing import Any

import numpy as np

from ..formulas.arrays import rows
from ..formulas.vectors import Array, Indices
from ..models.mesh import Mesh
from .groups import Groups
from .lazy import lazy
from .raster import Raster


class Seen:
    """Pixel i shows the face `faces[which[i]]`."""

    def __init__(self, raster: Raster, mesh: Mesh, at_pixels: Indices) -> None:
        self.raster, self.mesh, self.known = raster, mesh, dict[str, Any]()
        self.faces: Indices
        self.which: Indices
        if len(self.mesh.faces) < 8 * len(at_pixels):
            shows, place = np.zeros(len(self.mesh.faces), bool), np.empty(len(self.mesh.faces), int)
            shows[at_pixels] = True
            self.faces = np.flatnonzero(shows)
            place[self.faces] = np.arange(len(self.faces))
            self.which = place.take(at_pixels, mode="wrap")
        else:  # a table of all faces would cost more than it saves, so only neighbors share
            new = np.ones(len(at_pixels), bool)
            new[1:] = at_pixels[1:] != at_pixels[:-1]
            self.faces, self.which = at_pixels.compress(new), new.cumsum() - 1

    def spread(self, per_face: Array) -> Array:
        """From one row for each face to one for each pixel."""
        return rows(per_face, self.which)

    def at_corners(self, per_corner: Array) -> Array:
        """From `(F, 3, k)`: the values at a, b and c of each face, `(3, faces, k)` in float32."""
        picked = per_corner.take(self.faces, axis=0, mode="wrap").transpose(1, 2, 0)
        return np.ascontiguousarray(picked, np.float32).swapaxes(1, 2)

    def corners(self) -> list[Array]:
        """a, b and c of each face."""
        return [rows(self.mesh.vertices, corner) for corner in rows(self.mesh.faces, self.faces).T]

    @lazy
    def face_normals(self) -> Array:
        return rows(self.mesh.planes[:, :3], self.faces)

    def weights(self, pixels: Indices, top: int) -> Array:
        """The barycentric weights of the pixels, numbered in reading order from the row `top`.

        A run is a face's neighboring pixels in one row. Before the weights are scaled to add up
        to 1, they change by equal steps along it; the scaling makes them perspective correct.
        """
        width = self.raster.width
        new = np.ones(len(pixels) + 1, bool)  # a gap, a new face or a new row starts a run
        new[1:-1] = (pixels[1:] - pixels[:-1] != 1) | (self.which[1:] != self.which[:-1])
        new[pixels.searchsorted(np.arange(0, pixels[-1:].sum() + 1, width, dtype="i"))] = True
        bounds = np.flatnonzero(new)
        runs = Groups(bounds[1:] - bounds[:-1])
        first, face = (x.take(runs.starts, mode="wrap") for x in (pixels, self.which))
        row = first // width
        x, y = (first - row * width).astype(float), row + float(top)
        edges = self.raster.edges(self.faces)[0].take(face, axis=-1, mode="wrap")
        at_start = edges[:, 0] * x + edges[:, 1] * y + edges[:, 2]
        scale = 1 / at_start.sum(axis=0)
        both = np.empty((2, *at_start.shape), np.float32)
        np.multiply(at_start, scale, out=both[0])
        np.multiply(edges[:, 0], scale, out=both[1])
        weights = runs.spread(both[1])
        weights *= runs.count_from(np.zeros(len(x), np.int32)).astype(np.float32)
        weights += runs.spread(both[0])
        weights /= weights[0] + weights[1] + weights[2]
        return weights.T
