"""What every reader finds in its file, and how that becomes a mesh of triangles."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...formulas.arrays import numbers
from ...formulas.averaging import corner_normals
from ...formulas.vectors import Array, Indices
from ..mesh import DEFAULT_CREASE, Mesh
from ..shapes import MOST_TRIANGLES
from .cutting import cut

MOST_VERTICES = 3 * MOST_TRIANGLES


@dataclass
class Polygons:
    """Faces of any size. `corners` names the vertices of one face after another.

    `sizes` has each face's number of corners, and is None if all are triangles. Normals and UVs
    are a table, and each corner's row in it; row −1 means that the corner has none.
    """

    vertices: Array
    corners: Indices
    sizes: Indices | None = None
    normals: tuple[Array, Indices] | None = None
    uvs: tuple[Array, Indices] | None = None

    @property
    def count(self) -> int:
        return len(self.corners) // 3 if self.sizes is None else len(self.sizes)

    def mesh(self) -> Mesh:
        if not self.count:
            if len(self.vertices):
                raise ValueError("it holds points only, no faces; a mesh needs a surface")
            raise ValueError("it holds no faces")
        vertices = numbers("vertices", self.vertices, (None, 3))
        corners = check_corners(self.corners, len(vertices))
        order: Any = slice(None)
        if self.sizes is not None and (self.sizes != 3).any():
            if self.sizes.min() < 3:
                face = self.sizes.argmin()
                raise ValueError(f"face {face} has {self.sizes[face]} corners, but needs 3 or more")
            limit(triangles=len(corners) - 2 * self.count)
            order = cut(vertices, corners, self.sizes).ravel()
        else:
            limit(triangles=self.count)
        faces = corners[order].reshape(-1, 3)
        normals, lacking = _look_up(self.normals, order)
        if normals is not None and lacking is not None:  # those are drawn as if none were stored
            normals[lacking] = corner_normals(vertices, faces, DEFAULT_CREASE)[lacking]
        return Mesh(vertices, faces, normals, _look_up(self.uvs, order)[0])


def _look_up(stored: tuple[Array, Indices] | None, order: Any) -> tuple[Array | None, Any]:
    """Each corner's value, which is 0 if it lacks one, and a mask of those if there are any."""
    if stored is None or (which := stored[1][order].reshape(-1, 3)).max() < 0:
        return None, None
    values = np.ascontiguousarray(stored[0], float).take(which, axis=0)
    if which.min() >= 0:
        return values, None
    values[which < 0] = 0
    return values, which < 0


def limit(triangles: int = 0, vertices: int = 0) -> None:
    """Refuse a model that is too large, before any memory is set aside for it."""
    if triangles > MOST_TRIANGLES:
        raise ValueError(f"it claims {triangles:,} triangles, and the limit is {MOST_TRIANGLES:,}")
    if vertices > MOST_VERTICES:
        raise ValueError(f"it claims {vertices:,} vertices, and the limit is {MOST_VERTICES:,}")


def whole(values: NDArray[Any], what: str) -> Indices:
    """Numbers that were read as floating point, as the integers that they must be."""
    if values.dtype.kind != "f":
        return values
    integers = values.astype(np.intp)
    if (wrong := integers != values).any():
        raise ValueError(f"{what} is {values[wrong][0]:g}, but must be a whole number")
    return integers


def check_corners(corners: Indices, count: int) -> Indices:
    """The corners, once each is known to name one of `count` vertices."""
    if corners.size and (corners.min() < 0 or corners.max() >= count):
        index = corners[(corners < 0) | (corners >= count)][0]
        raise ValueError(
            f"the index {index} is out of range: there are {count} vertices, counted from 0"
        )
    return corners


def unstrip(corners: Indices) -> Indices:
    """The `(F, 3)` triangles of a strip, in which −1 begins a new strip."""
    place = np.arange(len(corners))
    odd = (place - np.maximum.accumulate(np.where(corners == -1, place, -1)))[:-2] & 1 == 0
    a, b, c = corners[:-2], corners[1:-1], corners[2:]
    # Naming a vertex twice is how one strip is joined to the next: that is no triangle.
    real = (a != -1) & (b != -1) & (c != -1) & (a != b) & (b != c) & (c != a)
    return np.column_stack([a, np.where(odd, c, b), np.where(odd, b, c)])[real]
