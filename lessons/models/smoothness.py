"""Where the normals of a mesh fail to match its shape."""

from functools import cached_property

import numpy as np

from ..formulas.averaging import add_up
from ..formulas.vectors import Array, Indices, dot, length, normalize
from .mesh import DEFAULT_CREASE
from .topology import Mask, Surface, degrees

# In degrees:
VISIBLE = 1  # two normals that differ by less are the same
HARD = 80  # an edge that bends this far is no part of a curve, however coarse
POINTED = 35  # the faces around a tip lean at least this far from their average


class Smoothness:
    """Compares the normals that are drawn with the faces that carry them."""

    def __init__(self, surface: Surface) -> None:
        self.surface, self.stored = surface, surface.mesh.normals is not None

    @cached_property
    def opposed(self) -> Mask:
        """The faces whose stored normals all point to the back."""
        s = self.surface
        if not self.stored:
            return np.zeros(len(s.kept), bool)
        a, b, c = dot(s.mesh.shading_normals.take(s.kept, axis=0), s.normals[:, None]).T
        return (np.maximum(np.maximum(a, b), c) < 1e-3) & (a + b + c < -1e-2)

    @cached_property
    def normals(self) -> Array:
        """`(3 F, 3)`: the normal at each corner, on the front of its face."""
        normals = self.surface.mesh.shading_normals.take(self.surface.kept, axis=0)
        normals[self.opposed] *= -1
        return normals.reshape(-1, 3)

    @cached_property
    def zero(self) -> Mask:
        """The corners whose normal is zero."""
        return dot(self.normals, self.normals) == 0

    @cached_property
    def jump(self) -> Array:
        """`(2, pairs)`: the degrees between the normals at either end of an edge; NaN for zeros."""
        here, there = self.surface.ends
        cosine = dot(self.normals.take(here, axis=0), self.normals.take(there, axis=0))
        jump = degrees(np.where(self.surface.agree, cosine, -cosine))
        return np.where(self.zero[here] | self.zero[there], np.nan, jump)

    @cached_property
    def seams(self) -> Indices:
        """The pairs across whose edge the normal jumps, although the surface runs on smoothly."""
        s = self.surface
        if not (self.stored or s.doubled.any()):
            return s.one[:0]
        jump, smooth = np.fmax(*self.jump), np.fmin(*self.jump) <= VISIBLE
        gentle = s.bend < DEFAULT_CREASE - 0.01
        if not self.stored:
            return np.flatnonzero(s.doubled & gentle & (jump > VISIBLE))
        # A coarse model shows by its other edges how sharp a bend it means to be smooth.
        if s.doubled.any() and (habit := s.bend[smooth & (s.bend > VISIBLE)]).size:
            gentle |= s.doubled & (s.bend < min(1.1 * np.quantile(habit, 0.9), HARD))
        pairs = np.flatnonzero(gentle & (jump > VISIBLE))
        one, other = self._turning(s.one[pairs] // 3), self._turning(s.other[pairs] // 3)
        # Between curved faces, a bend like their own is no crease. Flat shading has no seams.
        like_the_curve = s.bend[pairs] < 3 * np.minimum(one, other)
        unexplained = jump[pairs] > 2 * s.bend[pairs] + VISIBLE
        return pairs[(np.maximum(one, other) > VISIBLE / 2) & (like_the_curve | unexplained)]

    @cached_property
    def blurred(self) -> Indices:
        """The pairs whose edge is hard, and yet has one normal for both of its faces."""
        s = self.surface
        if not self.stored or not (s.bend >= HARD).any():
            return s.one[:0]
        # A crease can be split only where it runs on. A lone sharp edge is a wrinkle.
        vertex = s.start[s.ends[0]]
        runs_on = np.bincount(vertex[:, s.bend >= HARD].ravel(), minlength=len(s.place)) > 1
        return np.flatnonzero((s.bend >= HARD) & ((self.jump <= VISIBLE) & runs_on[vertex]).any(0))

    @cached_property
    def lean(self) -> Array:
        """For each vertex, roughly the degrees by which its faces lean from their average."""
        s = self.surface
        weights = np.broadcast_to(np.sign(s.area[s.kept, None]), s.faces.shape)
        count = np.bincount(s.start, weights.ravel(), len(s.place))
        total = length(add_up(s.normals, weights, s.faces, len(s.place)))
        return degrees(np.divide(total, count, out=np.ones(len(count)), where=count > 0))

    @cached_property
    def tips(self) -> Indices:
        """The corners at a sharp point with a smooth side, if they share one normal there."""
        s = self.surface
        tip = self.lean > POINTED
        tip[s.start[s.unpaired]] = tip[s.start[s.ends[0][:, ~s.agree]]] = False
        end, pair = np.nonzero(tip[s.start[s.ends[0]]])
        vertex = s.start[s.ends[0][end, pair]]
        smooth = self.jump[end, pair] <= VISIBLE if self.stored else s.bend[pair] < DEFAULT_CREASE
        tip[vertex[~(smooth & (s.bend[pair] < self.lean[vertex] / 1.4))]] = False
        return np.flatnonzero(tip[s.start])

    def zeros(self) -> tuple[Indices, Indices]:
        """The corners with a zero normal: those at an apex, where it is meant, and the others."""
        s = self.surface
        zero = np.flatnonzero(self.zero)
        zero = zero[s.area[s.kept[zero // 3]] > 0]
        b, c = s.after[zero], s.after[s.after[zero]]
        # A cone curves along the far edge of the face, and runs straight from there to its apex.
        curve = length(self.normals[b] - self.normals[c])
        down = normalize(s.points[s.start[b]] - s.points[s.start[zero]])
        straight = np.abs(dot(down, self.normals[b])) < curve / 4
        apex = ~self.zero[b] & ~self.zero[c] & (straight | (self.lean[s.start[zero]] > 20))
        return zero[apex], zero[~apex]

    def _turning(self, faces: Indices) -> Array:
        """The largest angle between two corner normals of each of these faces."""
        normals = self.normals.reshape(-1, 3, 3)[faces]
        cosines = dot(normals, normals[:, [1, 2, 0]])
        zero = self.zero.reshape(-1, 3)[faces]
        return degrees(np.where(zero | zero[:, [1, 2, 0]], 1, cosines).min(axis=1, initial=1))
