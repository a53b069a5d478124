"""Where a mesh must not be smoothed: along its creases, and at its tips."""

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.arrays import mesh_arrays
from ..formulas.averaging import neighbors, next_corner
from ..formulas.normals import face_normal
from ..formulas.vectors import Array, Indices, angle_between, length, normalize, stack, vectors


def sharp_edges(vertices: ArrayLike, faces: ArrayLike, crease_angle: float = 30) -> Indices:
    """`(E, 2)`: the vertex pairs of the edges that bend by `crease_angle` or more."""
    edges, bends = edge_bends(vertices, faces)
    return edges[bends > crease_angle - 1e-4]  # the margin keeps rounding from deciding


def edge_bends(vertices: ArrayLike, faces: ArrayLike) -> tuple[Indices, Array]:
    """The `(E, 2)` edges that join two faces, and the angle between those faces' normals."""
    vertices, faces = mesh_arrays(vertices, faces)
    normals = face_normal(*vertices[faces.T])
    one, other = neighbors(faces)  # the corners at which each edge starts, three to a face
    edges = faces.ravel()[np.c_[one, next_corner(faces)[one]]]
    return np.sort(edges), angle_between(normals[one // 3], normals[other // 3])


def zero_apex(normals: ArrayLike, faces: ArrayLike, apex: int) -> Array:
    """New `(F, 3, 3)` corner normals, in which each corner on the vertex `apex` is zero."""
    at_apex = np.asarray(faces) == apex
    return np.where(at_apex[..., None], 0, vectors(normals))


def sphericon_normals(vertices: ArrayLike, faces: ArrayLike) -> Array:
    """`(F, 3, 3)` corner normals for `shapes.sphericon`.

    Each face belongs to one half cone: its short edge lies on the rim, and the corner opposite is
    the tip. That corner is zero, though the same vertex is a rim corner in other faces. The sides
    slope at 45°, so the normal on the rim lies halfway between outward and toward the tip.
    """
    vertices, faces = mesh_arrays(vertices, faces)
    corners = vertices[faces]
    opposite = length(corners[:, [1, 2, 0]] - corners[:, [2, 0, 1]])
    is_tip = opposite.argmin(axis=1)[:, None] == np.arange(3)
    normals = normalize(corners + corners[is_tip][:, None])
    normals[is_tip] = 0
    return normals


def exact_sphericon_normal(point: ArrayLike) -> Array:
    """The normal of the true sphericon. Its front half has tips on y, and its back half on x."""
    point = vectors(point)
    axis = stack(point[..., 2] <= 0, point[..., 2] > 0, False).astype(point.dtype)
    return normalize(normalize(point * (1 - axis)) + np.sign(point) * axis)
