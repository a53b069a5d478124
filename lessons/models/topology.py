"""How the faces of a mesh hang together, once vertices in the same place count as one."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..formulas.arrays import rows
from ..formulas.averaging import edge_keys, neighbors, next_corner
from ..formulas.graphs import groups
from ..formulas.vectors import Array, Indices, cross, dot, length
from .files.distinct import distinct
from .mesh import Mesh

Mask = NDArray[np.bool_]

# Two loose vertices are in the same place if they are this close, beside the model and their edges.
OF_MODEL, OF_EDGE = 1e-6, 1e-3


class Surface:
    """A mesh with its seams closed. Edge `3 f + k` runs from corner k of face f to the next.

    `place[v]` is the first vertex in the same place as v. `faces` names those, and leaves out any
    face with two corners in one place; `kept` has the number that each face has in the mesh.
    `one` and `other` are the two sides of every edge that has exactly two faces.
    """

    def __init__(self, mesh: Mesh) -> None:
        require_mesh(mesh)
        self.mesh, self.points = mesh, mesh.vertices - mesh.center
        self.place = np.arange(len(mesh.vertices))
        self._measure()
        self._link()
        for find in (self._equal, self._near):
            if (pairs := find(self._loose())).size:
                group = groups(len(self.place), *pairs)[1]
                self.place = np.unique(group, return_index=True)[1][group][self.place]
                self._link()

    @cached_property
    def normals(self) -> Array:
        """`(F, 3)` face normals in float32, zero where a face has no area."""
        return self._normals.take(self.kept, axis=0)

    @cached_property
    def agree(self) -> Mask:
        """For each pair: do its faces run along the edge in opposite directions, as they should?"""
        return self.start[self.one] != self.start[self.other]

    @cached_property
    def bend(self) -> Array:
        """For each pair, the degrees between its faces; NaN if one of them has no area."""
        a, b = (self.normals.take(edge // 3, axis=0) for edge in (self.one, self.other))
        bend = degrees(np.where(self.agree, dot(a, b), -dot(a, b)))
        real = self.area[self.kept] > 0
        return np.where(real[self.one // 3] & real[self.other // 3], bend, np.nan)

    @cached_property
    def ends(self) -> tuple[Indices, Indices]:
        """Two `(2, pairs)` arrays: the corners that meet at either end of each pair's edge."""
        near, far = self.other, self.after[self.other]
        facing = np.where(self.agree, [far, near], [near, far])
        return np.array([self.one, self.after[self.one]]), facing

    @cached_property
    def doubled(self) -> Mask:
        """For each pair: do its faces use different copies of a vertex?"""
        named = self.mesh.faces[self.kept].ravel()
        return (named[self.ends[0]] != named[self.ends[1]]).any(axis=0)

    @cached_property
    def sharing(self) -> tuple[Indices, Indices]:
        """For each of the `unpaired` edges: a number for that edge, and how many faces share it."""
        keys = edge_keys(self.start[self.unpaired], self.start[self.after[self.unpaired]])
        _, edge, count = np.unique(keys, return_inverse=True, return_counts=True)
        return edge, count[edge]

    @cached_property
    def spare(self) -> Mask:
        """The mesh's faces that can go and leave no crack: repeats, and most without area."""
        loose = np.unique(self.unpaired // 3)
        crowded = np.unique(self.unpaired[self.sharing[1] > 2] // 3)
        faces = self.faces[crowded]
        lowest_first = (faces.argmin(axis=1)[:, None] + [0, 1, 2]) % 3
        first = np.unique(np.take_along_axis(faces, lowest_first, 1), axis=0, return_index=True)[1]
        spare = np.ones(len(self.area), bool)
        spare[self.kept] = False
        spare[self.kept[np.delete(crowded, first)]] = True
        spare[self.kept[loose]] |= self.area[self.kept[loose]] == 0
        return spare

    def faces_of(self, *edges: Indices) -> Indices:
        """The faces of the mesh that these edges, or corners, belong to."""
        touched = np.zeros(len(self.faces), bool)
        touched[np.concatenate(edges) // 3] = True
        return self.kept[touched]

    def named(self, edges: Indices) -> Indices:
        """`(n, 2)`: the vertices at the ends of these edges, with each edge listed once."""
        keys = np.unique(edge_keys(self.start[edges], self.start[self.after[edges]]))
        return np.column_stack(np.divmod(keys, 1 << 32))

    def _measure(self) -> None:
        count, vertices = len(self.mesh.faces), self.mesh.vertices
        self.area, self._longest = np.empty(count), np.empty(count)
        for start in range(0, count, 16384):  # in parts that fit the processor's cache
            part = slice(start, start + 16384)
            a, b, c = (rows(vertices, corner) for corner in self.mesh.faces[part].T)
            longest = np.max([length(b - a), length(c - b), length(a - c)], axis=0)
            area = length(cross(b - a, c - a)) / 2
            # Far from the origin, rounding alone lifts a corner off the line through the others.
            rounding = 2 * np.finfo(float).eps * (length(a) + longest) * longest
            self.area[part], self._longest[part] = area * (area > rounding), longest
        self.area *= self.mesh.face_normals.any(axis=1)
        self._normals = (self.mesh.face_normals * (self.area > 0)[:, None]).astype("f", order="C")

    def _link(self) -> None:
        faces = self.place[self.mesh.faces]
        whole = (faces != faces[:, [1, 2, 0]]).all(axis=1)
        self.kept, self.faces = np.flatnonzero(whole), faces[whole]
        self.area *= whole
        self.start, self.after = self.faces.ravel(), next_corner(self.faces)
        pairs: tuple[Indices, Indices] = neighbors(self.faces) if whole.any() else (self.kept,) * 2
        self.one, self.other = pairs
        paired = np.zeros(self.faces.size, bool)
        paired[self.one] = paired[self.other] = True
        self.unpaired = np.flatnonzero(~paired)

    def _loose(self) -> Indices:
        """The vertices that may be copies. Two closed parts that merely touch stay two."""
        loose = np.zeros(len(self.place), bool)
        loose[self.start[self.unpaired]] = loose[self.start[self.after[self.unpaired]]] = True
        loose[self.place[self.mesh.faces[self.area == 0]]] = True
        return np.flatnonzero(loose)

    def _equal(self, loose: Indices) -> Indices:
        """Pairs in exactly the same place."""
        first, kind = distinct(self.points[loose])
        original = loose[first[kind]]
        return np.array([loose, original])[:, loose != original]

    def _near(self, loose: Indices) -> Indices:
        """Pairs that only rounding keeps apart, as sin 360° differs from sin 0°."""
        pairs = [np.empty((2, 0), int)]
        if len(loose) < 2:
            return pairs[0]
        from scipy.spatial import KDTree

        reach = np.zeros(len(self.place))
        np.maximum.at(reach, self.place[self.mesh.faces].ravel(), self._longest.repeat(3) * OF_EDGE)
        limit, points = OF_MODEL * self.mesh.radius, self.points
        while len(loose) > 1:  # each joins its nearest; one of each group goes on to the next round
            tree = KDTree(points[loose], balanced_tree=False)
            gaps, found = tree.query(tree.data, 2, distance_upper_bound=limit, workers=-1)
            me = np.flatnonzero(gaps[:, 1] < limit)
            you = np.where(found[me, 1] == me, found[me, 0], found[me, 1])
            close = gaps[me, 1] <= np.minimum(reach[loose[me]], reach[loose[you]])
            me, you = me[close], you[close]
            pairs.append(loose[np.array([me, you])])
            loose = loose[me[np.unique(groups(len(loose), me, you)[1][me], return_index=True)[1]]]
        return np.hstack(pairs)


def require_mesh(mesh: object) -> None:
    if not isinstance(mesh, Mesh):
        raise TypeError(f"got {mesh!r:.80}, but need a Mesh, as load(path) or shapes.cube() gives")


def degrees(cosine: Array) -> Array:
    """The angle with this cosine, which rounding may have pushed past ±1."""
    return np.degrees(np.arccos(cosine.clip(-1, 1)))
