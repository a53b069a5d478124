"""Cutting polygons into triangles: as a fan where that is right, and by clipping ears elsewhere."""

from typing import Any

import numpy as np

from ...formulas.arrays import rows
from ...formulas.vectors import Array, Indices, cross, dot, normalize, perpendiculars
from .text import offsets, runs

MOST_CONCAVE_CORNERS = 10_000  # clipping ears can take time in the square of this
SLIVER = 1e-5  # three corners in a line, once rounded, cover less than this share of a polygon


def cut(vertices: Array, corners: Indices, sizes: Indices) -> Indices:
    """`(F, 3)` places in `corners`: the triangles that cover each polygon, wound as it is."""
    points = rows(np.asfortranarray(vertices), corners)
    starts, firsts = offsets(sizes), offsets(sizes - 2)
    second = runs(starts + 1, sizes - 2)
    triangles = np.column_stack([np.repeat(starts, sizes - 2), second, second + 1])
    areas = _areas(points, triangles)
    normals = np.add.reduceat(areas, firsts)
    # A fan is right if each of its triangles faces the way that the whole polygon does.
    least = np.minimum.reduceat(dot(areas, np.repeat(normals, sizes - 2, axis=0)), firsts)
    doubtful = least < SLIVER * dot(normals, normals) * (sizes <= MOST_CONCAVE_CORNERS)

    quads = np.flatnonzero(doubtful & (sizes == 4))
    if len(quads):  # these have just one other diagonal
        halves: Any = starts[quads, None, None] + [(1, 2, 3), (1, 3, 0)]
        better = dot(_areas(points, halves), normals[quads, None]).min(axis=1) > least[quads]
        triangles[firsts[quads[better], None] + np.arange(2)] = halves[better]

    larger = np.flatnonzero(doubtful & (sizes > 4))
    if len(larger):
        places = runs(starts[larger], sizes[larger])
        ears = _clip_ears(points[places], sizes[larger], normals[larger])
        triangles[runs(firsts[larger], sizes[larger] - 2)] = np.where(ears < 0, -1, places[ears])
        triangles = triangles[triangles[:, 0] >= 0]
    return triangles


def _areas(points: Array, triangles: Indices) -> Array:
    """Each triangle's normal, as long as twice its area."""
    a, b, c = (rows(points, corner) for corner in triangles.T)
    return cross(b - a, c - a)


def _clip_ears(points: Array, sizes: Indices, normals: Array) -> Indices:
    """Two triangles fewer than corners for each polygon. Those that it has no use for are −1."""
    from mapbox_earcut import triangulate_float64

    if sizes.max() > MOST_CONCAVE_CORNERS:
        raise ValueError(
            f"it has a concave polygon of {sizes.max():,} corners, and the limit is "
            f"{MOST_CONCAVE_CORNERS:,}; export it as triangles"
        )
    starts, firsts = offsets(sizes), offsets(sizes - 2)
    local = points - np.repeat(points[starts], sizes, axis=0)
    axes = perpendiculars(normals)  # seen along these, each polygon runs counterclockwise
    flat: Any = np.column_stack([dot(local, np.repeat(axis, sizes, axis=0)) for axis in axes])
    ears = np.full((sizes.sum() - 2 * len(sizes), 3), -1)
    for first, start, size in zip(firsts.tolist(), starts.tolist(), sizes.tolist(), strict=True):
        found = triangulate_float64(flat[start : start + size], np.array([size], np.uint32))
        ears[first : first + len(found) // 3] = start + found.reshape(-1, 3).astype(np.intp)

    normal = np.repeat(normals, sizes - 2, axis=0)
    covered = dot(_areas(points, ears), normalize(normal))
    thin = (covered < SLIVER * dot(normal, normalize(normal))) & (ears[:, 0] >= 0)
    involved = np.flatnonzero(np.repeat(np.logical_or.reduceat(thin, firsts), sizes - 2))
    if len(involved):
        ears[involved] = _widen(ears[involved].tolist(), np.flatnonzero(thin[involved]), flat)
    return ears


def _widen(triangles: list[Any], slivers: Indices, flat: Array) -> list[Any]:
    """Swap a sliver's inner edge for the other diagonal, wherever that leaves wider triangles.

    Otherwise a corner in the middle of a straight side could give a face without area.
    """
    x, y = flat.T.tolist()

    def area(a: int, b: int, c: int) -> float:
        return (x[b] - x[a]) * (y[c] - y[a]) - (x[c] - x[a]) * (y[b] - y[a])

    def edges(index: int) -> dict[tuple[int, int], tuple[int, int]]:
        """Each edge of a triangle, with that triangle and its third corner."""
        a, b, c = triangles[index]
        return {(a, b): (index, c), (b, c): (index, a), (c, a): (index, b)}

    beyond = {edge: end for index in range(len(triangles)) for edge, end in edges(index).items()}
    for _ in range(8):  # one sliver may lie behind another
        swapped = False
        for index in slivers.tolist():
            for (a, b), (_, c) in edges(index).items():
                other, d = beyond.get((b, a), (index, c))
                before = min(area(a, b, c), area(b, a, d))
                if other != index and min(area(c, a, d), area(d, b, c)) > 2 * abs(before):
                    triangles[index], triangles[other] = (c, a, d), (d, b, c)
                    del beyond[a, b], beyond[b, a]
                    beyond |= edges(index) | edges(other)
                    swapped = True
                    break
        if not swapped:
            break
    return triangles
