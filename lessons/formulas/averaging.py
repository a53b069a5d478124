"""Normals at the vertices of a mesh, averaged from the faces around them.

`vertices` is `(V, 3)` and `faces` is `(F, 3)`. Corner `3 f + k` is the k-th corner of face f.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import indices, mesh_arrays, numbers, one_of, rows
from .graphs import groups
from .normals import face_normal
from .vectors import Array, Indices, cross, dot, length, normalize, stack

Pairs = Iterable[Any]  # of vertex numbers
WEIGHTINGS = ("angle", "uniform", "area")


def vertex_normals(vertices: ArrayLike, faces: ArrayLike, weighting: str = "angle") -> Array:
    """`(V, 3)`: each face adds its normal to its three vertices, and each sum is normalized."""
    vertices, faces = mesh_arrays(vertices, faces)
    normals, weights = votes(vertices, faces, weighting)
    return normalize(add_up(normals, weights, faces, len(vertices)))


def corner_normals(
    vertices: ArrayLike,
    faces: ArrayLike,
    crease_angle: float,
    weighting: str = "angle",
    split: Pairs = (),
) -> Array:
    """`(F, 3, 3)`: as `vertex_normals`, but averaged only within each fan of smoothly joined faces.

    An edge is smooth if it bends by less than `crease_angle` and is not among the vertex pairs
    in `split`.
    """
    vertices, faces = mesh_arrays(vertices, faces)
    normals, weights = votes(vertices, faces, weighting)
    count, fan = fans(faces, normals, crease_angle, split, len(vertices))
    return np.ascontiguousarray(normalize(add_up(normals, weights, fan, count))).take(fan, axis=0)


def votes(vertices: Array, faces: Indices, weighting: str) -> tuple[Array, Array]:
    """The `(F, 3)` face normals, and `(F, 3)` weights: how much each counts at each corner."""
    one_of("weighting", weighting, WEIGHTINGS)
    normals, weights = np.empty(faces.shape, order="F"), np.ones(faces.shape, order="F")
    for start in range(0, len(faces), 16384):  # in parts that fit the processor's cache
        part = slice(start, start + 16384)
        a, b, c = (rows(vertices, corner) for corner in faces[part].T)
        normals[part] = face_normal(a, b, c)
        if weighting != "uniform":
            ab, bc, ca = b - a, c - b, a - c
            area = length(cross(ab, ca))[:, None]  # twice the area, which is ‖ab‖ ‖ac‖ sin θ
            cosines = -stack(dot(ab, ca), dot(bc, ab), dot(ca, bc))  # ‖ab‖ ‖ac‖ cos θ
            weights[part] = area if weighting == "area" else np.arctan2(area, cosines)
    return normals, weights


def add_up(per_face: Array, weights: Array, owner: Indices, count: int) -> Array:
    """For each of `count` owners, the weighted sum of the vectors of the faces that name it.

    `bincount` counts an owner each time it is named; `sums[owner] += ...` would count it once.
    """
    owner = owner.T.ravel()
    return stack(*(np.bincount(owner, (weights.T * axis).ravel(), count) for axis in per_face.T))


def fans(
    faces: Indices, normals: Array, crease_angle: float, split: Pairs, vertex_count: int
) -> tuple[int, Indices]:
    """How many fans there are, and the fan of each corner, `(F, 3)`."""
    if not 0 <= numbers("crease_angle", crease_angle, ()) <= 180:
        raise ValueError(f"crease_angle is {crease_angle}, but must be from 0 to 180 degrees")
    one, other = neighbors(faces)
    bend = dot(rows(normals, one // 3), rows(normals, other // 3))
    # The margin makes all edges that bend by just the crease angle sharp, whatever their rounding.
    smooth = (bend > np.cos(np.radians(crease_angle)) + 1e-6) | (crease_angle == 180)
    vertex, after = faces.ravel(), next_corner(faces)
    if split := list(split):
        pairs = indices("split", split, 2, vertex_count)
        listed = edge_keys(*pairs.T)
        known = np.isin(listed, edge_keys(vertex, vertex[after]))
        if not known.all():
            pair = tuple(pairs[known.argmin()].tolist())
            raise ValueError(f"split names {pair}, but no edge joins those two")
        smooth &= ~np.isin(edge_keys(vertex[one], vertex[after[one]]), listed)
    one, other = one[smooth], other[smooth]
    # At either end of a smooth edge, link the two corners that stand on the same vertex.
    same_way, other_end = vertex[one] == vertex[other], after[other]
    links = np.empty((2, 2, len(one)), np.int32)
    links[0] = one, after[one]
    links[1] = np.where(same_way, other, other_end), np.where(same_way, other_end, other)
    count, fan = groups(faces.size, links[0].ravel(), links[1].ravel())
    return count, fan.reshape(-1, 3)


def neighbors(faces: Indices) -> tuple[Indices, Indices]:
    """For each edge with exactly two faces: the corner where it starts in each of them."""
    ends = faces[:, [1, 2, 0]]
    keys = edge_keys(faces, ends)
    collapsed = np.flatnonzero((faces == ends).any(axis=1))  # such a face is nobody's neighbor
    keys[collapsed] = -1 - np.arange(3 * len(collapsed)).reshape(-1, 3)
    keys = keys.ravel()
    order = np.argsort(keys)
    keys = keys[order]
    repeats = np.concatenate([[False], keys[1:] == keys[:-1], [False]])
    first = np.flatnonzero(repeats[1:-1] & ~repeats[:-2] & ~repeats[2:])
    return order[first], order[first + 1]


def next_corner(faces: Indices) -> Indices:
    """For each corner, the one after it in its face."""
    return np.arange(faces.size, dtype=np.int32).reshape(-1, 3)[:, [1, 2, 0]].ravel()


def edge_keys(start: Indices, end: Indices) -> Indices:
    """One number for each edge, the same in both directions: low vertex × 2³² + high vertex."""
    return np.minimum(start, end).astype(np.int64) << 32 | np.maximum(start, end)
