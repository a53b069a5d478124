"""Which face is nearest at each pixel. It finds the hits of `hit_triangle`, face by face.

A vertex is projected to (x·depth, y·depth, depth) and is not divided by its depth. The ray of
pixel p = (x, y, 1) is then a mix of a face's three corners, in the proportions p·(b×c), p·(c×a)
and p·(a×b), and it hits the face if none of the three is negative. This holds for a corner
behind the eye too, so nothing needs clipping.
"""

from collections.abc import Iterator
from threading import Lock
from typing import Any

import numpy as np

from ..formulas.arrays import rows
from ..formulas.vectors import Array, Indices, cross, dot, length
from ..models.mesh import Mesh
from .camera import Camera, Size
from .cores import each
from .groups import Groups, batches, parts

# Pixel centers lie on whole numbers, but for a hair: then none falls exactly on an edge or vertex.
CENTER = np.array([0.5 + 1.1e-6, 0.5 + 1.1e-6 * 0.618034, 0])
BATCH = 32768  # of faces or spans: few enough to stay in the processor's cache
FEW = 2000  # so few faces are not worth sharing between cores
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
        corners = self.mesh.faces.T.take(faces, axis=1, mode="wrap")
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

        each(project, parts(len(self._projected), BATCH))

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

        each(draw, parts(len(faces), int(np.clip(len(faces) // 2 + 1, FEW, BATCH))))

    def _worth_drawing(self, faces: Indices, hidden: Indices | None) -> tuple[Indices, ...]:
        """The faces that may show, with the first row and the number of rows of each."""
        corners = rows(self.mesh.faces, faces).T
        cells = self._cell.view(np.int32).take(corners, mode="wrap").view(np.int16)
        low = cells.min(axis=0)
        extent = cells.max(axis=0) - low
        top, width, height = low[1::2], extent[0::2], extent[1::2]
        keep = (width > 0) & (height > 0)
        if hidden is not None:
            small = (width <= BLOCK) & (height <= BLOCK)
            keep &= ~(small & hidden.take(corners, mode="wrap").all(axis=0))
        if low.min() < 0:  # a face that reaches past the eye may show in any row
            crossing = np.flatnonzero((top < 0) & (height > 0))
            x, y, depth = self._projected[corners[:, crossing]].transpose(2, 1, 0)
            beside = [x < -depth, x > self.width * depth, y < -depth, y > self.height * depth]
            keep[crossing] = ~np.all(beside, axis=2).any(axis=0)
            top[crossing], height[crossing] = 0, self.height
        keep = np.flatnonzero(keep)
        return faces.take(keep), top.take(keep).astype(float), height.take(keep).astype(np.intp)

    def _fragments(self, faces: Indices, top: Any, height: Indices) -> Iterator[tuple[Any, Any]]:
        """Every pixel that the faces cover, with its key for `nearest`."""
        edges, a = self.edges(faces)
        volume = np.einsum("in,in->n", a, edges[0])  # a·(b×c)
        with np.errstate(all="ignore"):
            nearness = edges.sum(axis=0) / volume
            slope = edges[:, 0] + 1e-30 * np.abs(edges[:, 1:]).sum(axis=1)  # no edge is quite level
            lines = edges[:, 1:] / -slope[:, None]  # each edge as x = m y + q
            on_left = (slope > 0) == (volume > 0)
        height *= volume != 0
        for part in batches(height, BATCH):
            face_rows = Groups(height[part])
            y = face_rows.count_from(top[part])
            left, count = self._spans(
                *(face_rows.spread(x[..., part]) for x in (lines, on_left)), y
            )
            filled = np.flatnonzero(count > 0)
            face = face_rows.spread(np.arange(part.start, part.stop)).take(filled, mode="wrap")
            y, left, count = (x.take(filled, mode="wrap") for x in (y, left, count))
            first, count = y * self.width + left, count.astype(np.intp)
            step, per_row, start = nearness.take(face, axis=1, mode="wrap")
            start += (per_row - step * self.width) * y
            number = faces.take(face, mode="wrap")
            for some in batches(count, 2 * BATCH):
                spans = Groups(count[some])
                pixels = spans.count_from(first[some])
                keys = spans.spread(step[some])
                keys *= pixels
                keys += spans.spread(start[some])
                keys = keys.view(np.int64)
                keys &= ~self.face_bits
                keys |= spans.spread(number[some])
                yield pixels.astype(np.intp), keys

    def _spans(self, lines: Array, on_left: Any, y: Array) -> tuple[Array, Array]:
        """Where each row enters its face, and for how many pixels it stays inside."""
        with np.errstate(all="ignore"):
            x = lines[:, 0] * y
            x += lines[:, 1]
            left = np.ceil((x * on_left).max(axis=0, initial=0))
            x -= self.width
            x *= ~on_left
            return left, np.ceil(x.min(axis=0, initial=0)) + self.width - left
