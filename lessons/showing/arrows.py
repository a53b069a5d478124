"""A shape's normals as arrows, thinned so that they never crowd the picture."""

from weakref import WeakKeyDictionary

import numpy as np

from ..formulas.vectors import Array, Indices, stack
from ..models.exact import Cone, Sphere
from ..models.mesh import Mesh
from ..rendering.scene import Shape
from .marks import Arrow, Dot, Mark
from .palette import FACE, VERTEX, N
from .paper import Deep

FEW = 620  # so many arrows are all drawn
CANDIDATES = 30_000  # the most that thinning chooses from

_chosen: WeakKeyDictionary[Mesh, dict[tuple[str, float], tuple[Array, Array]]] = WeakKeyDictionary()


def normal_arrows(shape: Shape, paper: Deep, kind: str) -> list[Mark]:
    """Face normals are blue; vertex normals are red and stand on a dot."""
    unit = paper.unit(paper.sight.camera.target)
    if isinstance(shape, Mesh):
        # The spacing changes in steps, so that the same arrows stay while the camera orbits.
        key = kind, 1.5 ** round(np.log(22 * unit) / np.log(1.5))
        kept = _chosen.setdefault(shape, {})
        if key not in kept:
            if len(kept) > 3:
                kept.clear()
            kept[key] = _thinned(shape, *key)
        (points, normals), color = kept[key], FACE if kind == "face" else VERTEX
    else:
        (points, normals), color = _scattered(shape), N
    size = np.clip(3 * shape.radius / max(1, len(points)) ** 0.5, 22 * unit, 42 * unit)
    place = paper.place(points)
    inside = np.flatnonzero(((place > -50) & (place < np.add(paper.box, 50))).all(axis=1))
    inside = inside[:: 1 + len(inside) // 3000]
    points, normals = points[inside], normals[inside]
    arrows = Arrow(
        points, size * normals, color, width=1.9 if len(points) < 100 else 1.3, hide=True
    )
    return [arrows, Dot(points, color, radius=2, hide=True)] if color == VERTEX else [arrows]


def _thinned(mesh: Mesh, kind: str, spacing: float) -> tuple[Array, Array]:
    """One arrow for each cell of a grid, or one on either side of a crease."""
    some = slice(None, None, 1 + len(mesh.faces) * (1 if kind == "face" else 3) // CANDIDATES)
    corners = mesh.vertices[mesh.faces[some]]
    if kind == "face":
        points, normals = corners.mean(axis=1), mesh.face_normals[some]
    else:
        points, normals = corners.reshape(-1, 3), mesh.shading_normals[some].reshape(-1, 3)
    offsets = points - mesh.center
    first = _first_of_each(offsets / mesh.radius * 1e4, normals * 100)
    if len(first) > FEW:
        first = _first_of_each(offsets / spacing, normals * 0.7)
    return points[first], normals[first]


def _first_of_each(*vectors: Array) -> Indices:
    cells = np.hstack(vectors).round().astype(np.int64)
    keys = cells @ 1_000_003 ** np.arange(6)  # wraps around, which does a hash no harm
    return np.unique(keys, return_index=True)[1]


def _scattered(shape: Sphere | Cone, count: int = 140) -> tuple[Array, Array]:
    """Points spread evenly over an exact shape by the golden angle, and the normals there."""
    share, turn = (np.arange(count) + 0.5) / count, np.arange(count) * np.pi * (3 - 5**0.5)
    if isinstance(shape, Cone):
        out, y, size = np.sqrt(share), 1 - 2 * np.sqrt(share), 1.0
    else:
        out, y, size = 2 * np.sqrt(share - share**2), 1 - 2 * share, shape.radius
    points = shape.center + size * stack(out * np.cos(turn), y, out * np.sin(turn))
    return points, shape.normal(points)
