"""Which side of each face is the outside."""

from itertools import chain

import numpy as np

from ..formulas.arrays import rows
from ..formulas.graphs import groups
from ..formulas.rays import hit_triangle
from ..formulas.vectors import Array, Indices, cross, dot, length, normalize, perpendiculars, stack
from .topology import Mask, Surface

# The area that would close an opening, as a share of the part's own area.
NEARLY_CLOSED = 0.22  # up to here, such as a box without a lid, a part still has an inside
BORDER = 0.55  # from here on, past a hemisphere, the opening is the border of a sheet


class Sides:
    """The parts of a surface, and the faces that must turn for each part to face outward.

    `part[f]` is the part of face f, and `turn[f]` says whether it is wound the wrong way. For each
    part: `one_sided` (a Möbius strip), `sheet`, and `cavity` (the inner wall of a hollow solid).
    `hole_edges` are the open edges around the `holes`, which the border of a sheet is not.
    """

    def __init__(self, surface: Surface) -> None:
        self.surface, self.area = surface, surface.area[surface.kept]
        self._wind_alike()
        size = self.per_part(self.area)
        gap, volume = self._close(size)
        solid = ~self.one_sided & (gap <= NEARLY_CLOSED * size)
        solid &= np.abs(volume) > 1e-6 * size**1.5  # two sheets back to back hold nothing
        self.turn ^= (solid & (volume < 0))[self.part]
        # Now every solid faces outward. If most of it had to turn for that, it faced inward.
        inward = solid & (self.per_part(self.area * self.turn) > size / 2)
        self.cavity = self._cavities(solid, inward)
        self.turn ^= self.cavity[self.part]

    def per_part(self, values: Array | Mask) -> Array:
        """The sum over the faces of each part."""
        return np.bincount(self.part, values, self.count).astype(float)

    def obstacle(self) -> str | None:
        """Why no winding lets all neighbors agree, if none does."""
        s, (edge, sharing) = self.surface, self.surface.sharing
        if self.one_sided.any():
            return "it has only one side, like a Möbius strip, so two neighbors must disagree"
        upward = (s.start[s.unpaired] < s.start[s.after[s.unpaired]]) ^ self.turn[s.unpaired // 3]
        uneven = (sharing > 2) & (2 * np.bincount(edge, upward)[edge] != sharing)
        if not uneven.any():
            return None
        a, b = s.named(s.unpaired[uneven][:1])[0]
        return (
            f"{sharing[uneven][0]} faces meet at the edge between vertices {a} and {b}, "
            "and they do not pair off into neighbors that run along it in opposite directions"
        )

    def _wind_alike(self) -> None:
        """Turn as little as it takes for all neighbors to agree."""
        s = self.surface
        one, other = s.one // 3, s.other // 3
        n, patch = groups(len(s.faces), one[s.agree], other[s.agree])
        # Take each patch twice, as it is and turned over. Where two clash, link opposite versions.
        a, b = patch[one[~s.agree]], patch[other[~s.agree]]
        as_is, turned = groups(2 * n, np.r_[a, a + n], np.r_[b + n, b])[1].reshape(2, n)
        names, part = np.unique(np.minimum(as_is, turned), return_inverse=True)
        self.count, self.part, self.turn = len(names), part[patch], (as_is > turned)[patch]
        self.one_sided = np.bincount(part, as_is == turned, self.count) > 0
        # A sheet has no outside, so the larger area wins; stored normals say how it was meant.
        vote = np.where(self.turn, -self.area, self.area)
        if s.mesh.normals is not None and self.turn.any():
            vote[dot(s.mesh.normals.sum(axis=1)[s.kept], s.normals) < 0] *= -1
        self.turn ^= ((self.per_part(vote) < 0) & (self.per_part(self.turn) > 0))[self.part]

    def _close(self, size: Array) -> tuple[Array, Array]:
        """Close each opening with a fan. For each part: the area of its fans, and its volume."""
        s, sign = self.surface, np.where(self.turn, -1, 1)
        origin = np.zeros(self.count, int)  # volumes are measured from a vertex of the part
        origin[self.part] = s.faces[:, 0]
        out = rows(s.points, s.faces[:, 0]) - rows(s.points, origin[self.part])
        volume = self.per_part(sign * self.area * dot(out, rows(s.mesh.face_normals, s.kept)) / 3)

        edges, is_open = s.unpaired, s.sharing[1] == 1
        part, ends = self.part[edges // 3], s.start[np.array([edges, s.after[edges]])]
        stops, stop = np.unique((part * len(s.points) + ends).ravel(), return_inverse=True)
        count, rim_of_stop = groups(len(stops), *stop.reshape(2, -1))
        rim, owner = rim_of_stop[stop[: len(edges)]], np.zeros(count, int)
        owner[rim] = part
        a, b = (rows(s.points, end) - rows(s.points, origin[part]) for end in ends)
        middle = stack(*(np.bincount(rim, x) / np.bincount(rim) / 2 for x in (a + b).T))[rim]
        fan = cross(b - middle, a - middle) / 2
        span = np.bincount(rim, length(fan), count)
        volume = volume + np.bincount(part, sign[edges // 3] * dot(middle, fan) / 3, self.count)

        widest = np.zeros(self.count)
        np.maximum.at(widest, owner, span)
        open_edges = np.bincount(rim, is_open, count)
        border = (span == widest[owner]) & (span >= BORDER * size[owner]) | self.one_sided[owner]
        self.sheet = np.bincount(owner, border & (open_edges > 0), self.count) > 0
        self.hole_edges = edges[is_open & ~border[rim]]
        loops = np.maximum(1, open_edges - np.bincount(rim_of_stop, minlength=count) + 1)
        self.holes = int(loops[~border & (open_edges > 0)].sum())  # holes may touch at a vertex
        return np.bincount(owner, span, self.count).astype(float), volume

    def _cavities(self, solid: Mask, inward: Mask) -> Mask:
        """The parts that should face inward, as they are hollows in another part.

        One that faces inward is taken at its word. One that faces outward is a solid of its own,
        unless the outermost part around it is inside out: then solids and hollows take turns.
        """
        depth, reversed_ = np.zeros(self.count, int), np.zeros(self.count, bool)
        if inward.any() and solid.sum() > 1:
            for outer, inner in self._nested(solid, inward):
                depth[inner] += 1
                reversed_[inner] |= inward[outer] and depth[outer] == 0
        return np.where(reversed_, depth % 2 == 1, inward & (depth > 0))

    def _nested(self, solid: Mask, inward: Mask) -> list[tuple[int, Indices]]:
        """From the largest solid down: the solids that lie wholly within it, where that matters."""
        from scipy.spatial import KDTree

        s = self.surface
        order = np.argsort(self.part, kind="stable")
        starts = np.searchsorted(self.part[order], np.arange(self.count + 1))
        vertex, owner = s.faces[order].ravel(), self.part[order].repeat(3)
        extremes = np.empty((self.count, 6), int)  # each part's farthest vertex along ±x, ±y, ±z
        for k, axis in enumerate([*-s.points.T, *s.points.T]):
            far = axis[vertex] == np.maximum.reduceat(axis[vertex], 3 * starts[:-1])[owner]
            extremes[owner[far], k] = vertex[far]
        probes = s.points[extremes]
        low, high = probes.min(axis=1), probes.max(axis=1)
        middle, reach = (low + high) / 2, (high - low).max(axis=1) / 2
        near = KDTree(middle).query_ball_point(middle, reach * solid, p=np.inf)
        nested = []
        for outer in np.argsort(-reach):
            if solid[outer] and len(near[outer]) > 1:
                inner = np.array(near[outer])
                boxed = ((low[inner] > low[outer]) & (high[inner] < high[outer])).all(axis=1)
                inner = inner[boxed & solid[inner] & (inward[inner] | inward[outer])]
                if len(inner):
                    walls = s.faces[order[starts[outer] : starts[outer + 1]]]
                    within = encloses(s.points, walls, probes[inner].reshape(-1, 3))
                    nested.append((outer, inner[within.reshape(-1, 6).all(axis=1)]))
        return nested


def encloses(vertices: Array, faces: Indices, points: Array) -> Mask:
    """A point is inside a closed surface if a ray from it crosses an odd number of faces."""
    from scipy.spatial import KDTree

    ray = normalize([0.31, 1, 0.17 * np.pi])  # slanted, so that it grazes no edge of a tidy model
    across = np.transpose(perpendiculars(ray))
    seen, a, b, c = points @ across, *(vertices @ across)[faces.T]
    low, high = np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)
    some = np.flatnonzero(((low <= seen.max(axis=0)) & (high >= seen.min(axis=0))).all(axis=1))
    middle, reach = (low + high)[some] / 2, (high - low)[some].max(axis=1) / 2
    near = KDTree(seen).query_ball_point(middle, reach, p=np.inf)
    face, point = some.repeat([len(n) for n in near]), np.fromiter(chain.from_iterable(near), int)
    t, _ = hit_triangle(points[point], ray, *vertices[faces[face].T])
    return np.bincount(point, t < np.inf, len(points)) % 2 == 1
