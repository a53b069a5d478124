"""Which face is nearest at each pixel. It finds the hits of `hit_triangle`, face by face.

A vertex is projected to (x·depth, y·depth, depth) and is not divided by its depth. The ray of
pixel p = (x, y, 1) is then a mix of a face's three corners, in the proportions p·(b×c), p·(c×a)
and p·(a×b), and it hits the face if none of the three is negative. This holds for a corner
behind the eye too, so nothing needs clipping.
"""

from collections.abc import Iterator
from itertools import pairwise
from threading import Lock

import numpy as np

from ..formulas.arrays import rows
from ..formulas.vectors import Array, Indices, cross, dot, length
from ..models.mesh import Mesh
from .camera import Camera, Size
from .cores import each

# Pixel centers lie on whole numbers, but for a hair: then none falls exactly on an edge or vertex.
CENTER = np.array([0.5 + 1.1e-6, 0.5 + 1.1e-6 * 0.618034, 0])
BATCH = 32768  # of faces or spans: few enough to stay in the processor's cache
BLOCK = 4  # the side, in pixels, of the squares by which hidden faces are ruled out


class Raster:
    """`nearest` holds, for each pixel, 1/depth with the face's number in its lowest bits, or 0.

    Positive floats sort as their bits do, so one integer maximum finds both depth and face.
    """

    def __init__(self, mesh: Mesh, camera: Camera, size: Size, cull: bool) -> None:
        self.mesh, (self.width, self.height) = mesh, size
        self.face_bits = (1 << len(mesh.faces).bit_length()) - 1
        self.nearest = np.zeros((self.height, self.width), np.int64)
        self._lock = Lock()
        self._project(camera)
        facing = self._facing(np.array(camera.eye))
        self.behind = facing < 0
        self._draw(np.flatnonzero(facing > 0))
        if not cull:
            self._draw(np.flatnonzero(self.behind), self._hidden())

    def face_at(self, nearest: Array | Indices) -> Indices:
        """The face numbers in values taken from `nearest`."""
        return nearest.view(np.int64) & self.face_bits

    def edges(self, faces: Indices) -> tuple[Array, Array]:
        """b×c, c×a and a×b of each face as `(3, 3, n)`; and the `(3, n)` corner a."""
        corners = self.mesh.faces.T.take(faces, axis=1, mode="clip")
        a, b, c = (rows(self._projected, corner) for corner in corners)
        edges = np.empty((3, 3, len(faces)))
        for edge, (start, end) in zip(edges, ((b, c), (c, a), (a, b)), strict=True):
            cross(start, end, out=edge.T)
        return edges, a.T

    def _facing(self, eye: Array) -> Array:
        """How far the eye is in front of each face's plane."""
        mesh = self.mesh
        facing = np.einsum("fi,i->f", mesh.planes, np.append(eye - mesh.center, 1).astype("f"))
        close = np.flatnonzero(np.abs(facing) < 1e-6 * (mesh.radius + length(eye - mesh.center)))
        to_eye = eye - mesh.vertices[mesh.faces[close, 0]]  # too close to call in float32
        facing[close] = np.sign(dot(mesh.face_normals[close], to_eye))
        return facing

    def _project(self, camera: Camera) -> None:
        """Find each vertex's place in the picture, and the first pixel center past it."""
        matrix = camera.pixel_matrix((self.width, self.height))
        matrix -= np.outer(CENTER, matrix[2])
        self._projected = np.empty_like(self.mesh.vertices)
        self._cell = np.empty((len(self._projected), 2), np.int16)

        def project(part: slice) -> None:
            out = self._projected[part].T
            np.matmul(matrix, (self.mesh.vertices[part] - camera.eye).T, out=out)
            with np.errstate(all="ignore"):
                for axis, limit in enumerate((self.width, self.height)):
                    self._cell[part, axis] = np.ceil((out[axis] / out[2]).clip(0, limit))
            self._cell[part][out[2] <= 0] = -1  # behind the eye

        each(project, _parts(len(self._projected), BATCH))

    def _hidden(self) -> Indices | None:
        """For each vertex, whether what is drawn covers all pixels within `BLOCK` of it."""
        if len(self.mesh.faces) < self.nearest.size / 16:
            return None  # too few faces to repay the search
        farthest = np.pad(
            self.nearest, [(BLOCK, 2 * BLOCK + -n % BLOCK) for n in self.nearest.shape]
        )
        for _ in "yx":
            blocks = farthest.reshape(-1, BLOCK, farthest.shape[1]).min(axis=1)
            farthest = np.minimum(np.minimum(blocks[:-2], blocks[1:-1]), blocks[2:]).T.copy()
        column, row = (self._cell // BLOCK).T
        nearness = farthest.view(np.float64).take(
            row * np.intp(farthest.shape[1]) + column, mode="clip"
        )
        return nearness * self._projected[:, 2] > 1

    def _draw(self, faces: Indices, hidden: Indices | None = None) -> None:
        def draw(part: slice) -> None:
            for pixels, keys in self._fragments(*self._worth_drawing(faces[part], hidden)):
                with self._lock:
                    np.maximum.at(self.nearest.ravel(), pixels, keys)

        each(draw, _parts(len(faces), 2 * BATCH))

    def _worth_drawing(self, faces: Indices, hidden: Indices | None) -> tuple[Indices, ...]:
        """The faces that may show, with the first row and the number of rows of each."""
        corners = rows(self.mesh.faces, faces).T
        cells = self._cell.view(np.int32).ravel().take(corners, mode="clip")
        cells = cells.view(np.int16)
        low = cells.min(axis=0)
        extent = cells.max(axis=0) - low
        top, width, height = low[1::2], extent[0::2], extent[1::2]
        keep = (width > 0) & (height > 0)
        if hidden is not None:
            small = (width <= BLOCK) & (height <= BLOCK)
            keep &= ~(small & hidden.take(corners, mode="clip").all(axis=0))
        if len(crossing := np.flatnonzero((top < 0) & (height > 0))):  # these reach past the eye
            x, y, depth = self._projected[corners[:, crossing]].T
            beside = [x < -depth, x > self.width * depth, y < -depth, y > self.height * depth]
            keep[crossing] = ~np.all(beside, axis=2).any(axis=0)
            top[crossing], height[crossing] = 0, self.height
        keep = np.flatnonzero(keep)
        return faces.take(keep), top.take(keep).astype(np.intp), height.take(keep).astype(np.intp)

    def _fragments(
        self, faces: Indices, top: Indices, height: Indices
    ) -> Iterator[tuple[Indices, Indices]]:
        """Every pixel that the faces cover, with its key for `nearest`."""
        lines, a = self.edges(faces)
        nearness = lines.sum(axis=0)
        volume = np.einsum("in,in->n", a, lines[0])  # a·(b×c) turns that sum into 1/depth
        with np.errstate(all="ignore"):
            nearness /= volume
        lines *= np.sign(volume)
        lines[:, 0] += 0.0  # -0 becomes 0, so that dividing by it gives the right infinity
        for part in _batches(height, BATCH):
            face, y = _count_up(top[part], height[part])
            face += part.start
            left, count = self._spans(lines.take(face, axis=2, mode="clip"), y)
            filled = np.flatnonzero(count > 0)
            face, y, left, count = (a.take(filled) for a in (face, y, left, count))
            slope, per_row, start = nearness.take(face, axis=1, mode="clip")
            start += per_row * y - slope * (y * self.width)
            first, number = y * self.width + left.astype(np.intp), faces.take(face)
            count = count.astype(np.intp)
            for some in _batches(count, 2 * BATCH):
                span, pixels = _count_up(first[some], count[some])
                keys = (slope[some].take(span) * pixels + start[some].take(span)).view(np.int64)
                keys &= ~self.face_bits
                keys |= number[some].take(span)
                yield pixels, keys

    def _spans(self, lines: Array, y: Indices) -> tuple[Array, Array]:
        """Where each row enters its face, and for how many pixels it stays inside."""
        slope, per_row, start = lines.swapaxes(0, 1)
        with np.errstate(all="ignore"):
            meets = (per_row * -y - start) / slope
            left = np.ceil(np.where(slope >= 0, meets, 0).max(axis=0, initial=0))
            right = np.ceil(np.where(slope < 0, meets, self.width).min(axis=0, initial=self.width))
            return left, right - left


def _count_up(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """Count from each start, so many times: whose number each is, and the numbers."""
    owner = np.arange(len(counts)).repeat(counts)
    return owner, (starts + counts - counts.cumsum()).take(owner) + np.arange(len(owner))


def _parts(count: int, most: int) -> list[slice]:
    return [slice(start, start + most) for start in range(0, count, most)]


def _batches(counts: Indices, most: int) -> list[slice]:
    """Cut a list into parts whose counts add up to about `most`."""
    total = counts.cumsum()
    cuts = total.searchsorted(np.arange(most, total[-1] if len(total) else 0, most))
    return [slice(a, b) for a, b in pairwise([0, *cuts, len(counts)]) if a < b]
