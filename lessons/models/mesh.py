"""A surface made of triangles."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..formulas.arrays import LARGEST, mesh_arrays, numbers, rows
from ..formulas.averaging import Pairs, add_up, corner_normals, votes
from ..formulas.normals import linear_part, transform_normals
from ..formulas.tangents import face_tangents
from ..formulas.vectors import Array, Indices, dot, length, normalize
from .normal_map import NormalMap

DEFAULT_CREASE = 30


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Mesh:
    """`(V, 3)` vertices, and `(F, 3)` faces that wind counterclockwise when seen from the front.

    `normals` `(F, 3, 3)` and `uvs` `(F, 3, 2)` belong to corners, so a sharp edge needs no second
    vertex. Without normals the mesh is drawn smooth, with creases where it bends by 30° or more.
    All arrays are read-only copies.
    """

    vertices: Array
    faces: Indices
    normals: Array | None
    uvs: Array | None
    normal_map: NormalMap | None

    def __init__(
        self,
        vertices: ArrayLike,
        faces: ArrayLike,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        normal_map: Any = None,
    ) -> None:
        if isinstance(faces, np.ndarray | list | tuple) and len(faces) == 0:
            raise ValueError("faces is empty, but a mesh needs at least one triangle")
        vertices, faces = mesh_arrays(vertices, faces)
        if (reach := np.abs(vertices).max()) > LARGEST or 0 < reach < 1 / LARGEST:
            raise ValueError(f"the vertices reach {reach:g}; scale them to between 1e-30 and 1e30")
        if normal_map is not None and uvs is None:
            raise ValueError("a normal_map needs uvs, shape (F, 3, 2), to say where it lies")
        if normal_map is not None and not isinstance(normal_map, NormalMap):
            normal_map = NormalMap(normal_map)
        vars(self).update(
            vertices=read_only(vertices.copy("F")),
            faces=read_only(faces.copy("F")),
            normals=_per_corner("normals", normals, 3, len(faces), len(vertices)),
            uvs=_per_corner("uvs", uvs, 2, len(faces), len(vertices)),
            normal_map=normal_map,
        )

    def __repr__(self) -> str:
        return f"Mesh({len(self.vertices):,} vertices, {len(self.faces):,} triangles)"

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is made afresh, so that it too is read-only."""
        return Mesh, (self.vertices, self.faces, self.normals, self.uvs, self.normal_map)

    def smoothed(
        self, crease_angle: float = 180, weighting: str = "angle", split: Pairs = ()
    ) -> Mesh:
        """This mesh with new normals from `corner_normals`."""
        normals = corner_normals(self.vertices, self.faces, crease_angle, weighting, split)
        return replace(self, normals=normals)

    def transformed(self, matrix: ArrayLike) -> Mesh:
        """This mesh under a 3×3 or 4×4 matrix. A mirror also reverses the winding."""
        matrix, linear = np.asarray(matrix, float), linear_part(matrix)
        vertices = self.vertices @ linear.T + (matrix[:3, 3] if len(matrix) == 4 else 0)
        order = [0, 2, 1] if np.linalg.slogdet(linear).sign < 0 else [0, 1, 2]
        normals = (
            None if self.normals is None else transform_normals(self.normals, linear)[:, order]
        )
        uvs = None if self.uvs is None else self.uvs[:, order]
        return Mesh(vertices, self.faces[:, order], normals, uvs, self.normal_map)

    @cached_property
    def _drawn_vertices(self) -> Array:
        used = np.zeros(len(self.vertices), bool)
        used[self.faces] = True
        return self.vertices if used.all() else self.vertices[used]

    @cached_property
    def center(self) -> Array:
        """The middle of the box around the triangles."""
        return read_only((self._drawn_vertices.min(axis=0) + self._drawn_vertices.max(axis=0)) / 2)

    @cached_property
    def radius(self) -> float:
        """Of the ball around `center` that holds every triangle."""
        return float(length(self._drawn_vertices - self.center).max()) or 1.0

    @cached_property
    def face_normals(self) -> Array:
        """`(F, 3)`, and zero for a face without area."""
        return read_only(votes(self.vertices, self.faces, "uniform")[0])

    @cached_property
    def planes(self) -> Array:
        """`(F, 4)` in float32: each face's plane, N·(p − center) + d = 0, as (N, d)."""
        d = dot(self.face_normals, self.center - rows(self.vertices, self.faces[:, 0]))
        return read_only(np.vstack([self.face_normals.T, d], dtype=np.float32).copy("C").T)

    @cached_property
    def star_shaped(self) -> bool:
        """Whether it is closed, with every face turned away from `center`, as a ball or a cone is.

        No part of such a mesh is inside out, so from outside none of its back faces can be seen.
        """
        if self.planes[self.planes[:, 3] >= 0].any():  # a face without area has only zeros
            return False
        start, end = self.faces.T.astype(np.int64), self.faces.T[[1, 2, 0]].astype(np.int64)
        # Closed means that each edge is run both ways. The sum rules out most others with no sort.
        if np.einsum("ij,ij,ij", start, end, start - end):
            return False
        return np.array_equal(np.sort(start << 32 | end, None), np.sort(end << 32 | start, None))

    @cached_property
    def shading_normals(self) -> Array:
        """`(F, 3, 3)`: the corner normals that are drawn, of unit length or zero, in float32."""
        if self.normals is None:
            normals = corner_normals(self.vertices, self.faces, DEFAULT_CREASE)
        else:
            normals = normalize(self.normals)
        return read_only(normals.astype(np.float32))

    @cached_property
    def tangents(self) -> tuple[Array, Array]:
        """The `(F, 3, 3)` tangents at the corners, and the `(F,)` handedness of the UVs.

        They are averaged around each vertex, though not across a crease or a seam in the UVs.
        """
        if self.uvs is None:
            raise ValueError("this mesh has no uvs, and tangents point along u")
        along_u, handedness = face_tangents(self.vertices[self.faces], self.uvs)
        if self.normal_map is not None and self.normal_map.tangents == "face":
            return read_only(np.repeat(along_u[:, None], 3, axis=1)), read_only(handedness)
        marks = np.dstack([self.faces, self.uvs, self.shading_normals, np.c_[(handedness,) * 3]])
        marks = np.ascontiguousarray(marks.reshape(-1, 7).round(6) + 0.0)  # -0.0 becomes 0.0
        kinds, kind = np.unique(marks.view("V56").ravel(), return_inverse=True)
        kind, angles = kind.reshape(-1, 3), votes(self.vertices, self.faces, "angle")[1]
        averaged = normalize(add_up(along_u, angles, kind, len(kinds)))
        return read_only(averaged[kind]), read_only(handedness)


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Lock an array that others will share."""
    array.flags.writeable = False
    return array


def _per_corner(
    name: str, values: ArrayLike | None, width: int, faces: int, vertices: int
) -> Array | None:
    if values is None:
        return None
    try:
        return read_only(numbers(name, values, (faces, 3, width)).copy())
    except ValueError as error:
        if np.asarray(values, object).shape == (vertices, width):
            raise ValueError(f"{error}; for one per vertex, pass {name}[faces]") from None
        raise
