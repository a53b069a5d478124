"""Which face is nearest at each pixel. It finds the hits of `hit_triangle`, face by face.

A vertex is projected to (x·depth, y·depth, depth) and is not divided by its depth. The ray of
pixel p = (x, y, 1) is then a mix of a face's three corners, in the proportions p·(b×c), p·(c×a)
and p·(a×b), and it hits the face if none of the three is negative. This holds for a corner
behind the eye too, so nothing needs clipping.
"""

from threading import Lock
from typing import Any

import numpy as np

from ..formulas.arrays import rows
from ..formulas.vectors import Array, Indices, cross, dot, length
from ..models.mesh import Mesh
from .camera import Camera, Size
from .cores import each
from .groups import parts
from .scanlines import BATCH, scan

# Pixel centers lie on whole numbers, but for a hair: then none falls exactly on an edge or vertex.
CENTER = np.array([0.5 + 1.1e-6, 0.5 + 1.1e-6 * 0.618034, 0])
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
        if cull or (camera.is_outside(mesh.center, mesh.radius) and mesh.star_shaped):
            self._draw(np.flatnonzero(facing > 0))
        elif len(mesh.faces) < self.nearest.size / 16:  # too few to repay a search for hidden ones
            self._draw(np.flatnonzero(facing))
        else:
            self._draw(np.flatnonzero(facing > 0))
            self._draw(np.flatnonzero(self.behind), self._hidden())

    def face_at(self, nearest: Array | Indices) -> Indices:
        """The face numbers in values taken from `nearest`."""
        return nearest.view(np.int64) & self.face_bits

    def edges(self, faces: Indices) -> tuple[Array, Array]:
        """b×c, c×a and a×b of each face as `(3, 3, n)`; and the corner a."""
        corners = self.mesh.faces.T.take(faces, axis=1, mode="wrap")
        a, b, c = (rows(self._projected, corner) for corner in corners)
        edges = np.empty((3, 3, len(faces)))
        for edge, (start, end) in zip(edges, ((b, c), (c, a), (a, b)), strict=True):
            cross(start, end, out=edge.T)
        return edges, a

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

        each(project, parts(len(self._projected), 48_000))

    def _hidden(self) -> Any:
        """For each vertex, whether what is drawn covers all pixels within `BLOCK` of it."""
        margins = [(BLOCK, 2 * BLOCK + -side % BLOCK) for side in self.nearest.shape]
        farthest = np.pad(self.nearest, margins)
        for _ in "yx":
            blocks = farthest.reshape(-1, BLOCK, farthest.shape[1]).min(axis=1)
            farthest = np.minimum(np.minimum(blocks[:-2], blocks[1:-1]), blocks[2:]).T.copy()
        column, row = (self._cell // BLOCK).T
        block = row * np.intp(farthest.shape[1]) + column
        return farthest.view(np.float64).take(block, mode="clip") * self._projected[:, 2] > 1

    def _draw(self, faces: Indices, hidden: Any = None) -> None:
        def draw(part: slice) -> None:
            some = faces[part]
            keep, (left, top), (width, height) = self._boxes(some, hidden)
            tall = keep & (height > 32) & (height // 4 > width)  # these have far fewer columns
            self._scan(some, np.flatnonzero(keep & ~tall), top, height, sideways=False)
            self._scan(some, np.flatnonzero(tall), left, width, sideways=True)

        each(draw, parts(len(faces), min(max(len(faces) // 2 + 1, FEW), BATCH)))

    def _boxes(self, faces: Indices, hidden: Any) -> tuple[Any, Any, Any]:
        """Whether each face may show; and the corner and size of its box of pixels, `(2, n)`."""
        corners = rows(self.mesh.faces, faces).T
        cells = self._cell.view(np.int32).take(corners, mode="wrap").view(np.int16)
        low, high = (found.reshape(-1, 2).T.copy() for found in (cells.min(0), cells.max(0)))
        size = high - low
        keep = size.min(axis=0) > 0
        if hidden is not None:
            keep &= ~((size.max(axis=0) <= BLOCK) & hidden.take(corners, mode="wrap").all(axis=0))
        if low.min() < 0:  # a face that reaches past the eye may show anywhere
            crossing = np.flatnonzero((low[0] < 0) & keep)
            x, y, depth = self._projected[corners[:, crossing]].transpose(2, 1, 0)
            beside = [x < -depth, x > self.width * depth, y < -depth, y > self.height * depth]
            keep[crossing] = ~np.all(beside, axis=2).any(axis=0)
            low[:, crossing], size[:, crossing] = 0, [[self.width], [self.height]]
        return keep, low, size

    def _scan(self, faces: Indices, which: Indices, first: Any, count: Any, sideways: bool) -> None:
        """Draw some of the faces, row by row; or `sideways`, with x and y changing places."""
        if not len(which):
            return
        faces, first, count = (x.take(which, mode="wrap") for x in (faces, first, count))
        edges, a = self.edges(faces)
        volume = dot(a, edges[0].T)  # a·(b×c), which turns the edges' sum into 1/depth
        edges, across = (edges[:, [1, 0, 2]], self.height) if sideways else (edges, self.width)
        found = scan(edges, volume, faces, first, count.astype(np.intp), across)
        for pixels, nearness, face in found:
            keys = nearness.view(np.int64)
            keys &= ~self.face_bits
            keys |= face
            if sideways:
                x = pixels // across
                pixels = (pixels - x * across) * self.width + x
            with self._lock:
                np.maximum.at(self.nearest.ravel(), pixels, keys)
