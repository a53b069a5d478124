"""The hit record: all that lighting needs to know about the surface under each pixel."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..formulas.arrays import rows
from ..formulas.blending import blend, smooth_normal
from ..formulas.normals import face_forward
from ..formulas.shaders import flat_shading
from ..formulas.tangents import tangent_frame, tangent_to_world
from ..formulas.vectors import Array, Indices, dot, normalize
from ..models.mesh import Mesh, read_only
from .colors import BACKGROUND
from .groups import parts
from .lazy import lazy
from .lights import Color
from .picture import Picture, develop
from .raster import Raster
from .seen import Seen

if TYPE_CHECKING:
    from .sight import Sight


class Hits:
    """`mask` marks the covered pixels; every other array has one row for each, in reading order.

    They cover the picture's rows from `top` to `bottom`. With `flat`, they have face normals.
    """

    background: Color = BACKGROUND

    def __init__(self, sight: Sight, top: int, bottom: int, flat: bool) -> None:
        self.shape, self.camera, self.size = sight.shape, sight.camera, sight.size
        self.top, self.known = top, dict[str, Any]()
        self.mask: NDArray[np.bool_] = read_only(sight.mask[top:bottom])
        self._nearness = sight.nearness[top:bottom][self.mask]
        self._flat, self._flip, self._maybe_raster = flat, sight.backfaces == "flip", sight.raster

    def __len__(self) -> int:
        return len(self._nearness)

    def __repr__(self) -> str:
        return f"Hits({len(self):,} of {self.mask.shape[1]}×{self.mask.shape[0]} pixels)"

    def picture(self, values: ArrayLike, encode: bool = True) -> Picture:
        """One brightness or color for each hit, as a picture. For data, pass `encode=False`."""
        return develop(self.mask, values, encode, self.background)

    @lazy
    def pixels(self) -> Indices:
        """`(n,)`: the number of each covered pixel, counting along the rows."""
        return np.arange(self.mask.size, dtype=np.int32)[self.mask.ravel()]

    @lazy
    def points(self) -> Array:
        """`(n, 3)`: where each ray meets the surface."""
        return _along(self.camera.axes, self._rays(np.float64) / self._nearness) + self.camera.eye

    @property
    def offsets(self) -> Array:
        """The points measured from the shape's center, which float32 can hold however far off."""
        return self._offsets_and_to_viewer[0]

    @property
    def to_viewer(self) -> Array:
        """`(n, 3)`: V, the unit vector back along the ray."""
        return self._offsets_and_to_viewer[1]

    @lazy
    def normals(self) -> Array:
        """`(n, 3)`: N, the normal to shade with: blended, mapped, and turned to face the ray."""
        if not isinstance(self.shape, Mesh):
            normals = self.shape.normal(self.points).astype(np.float32)
            outside = self.camera.is_outside(self.shape.center, self.shape.radius)
            return face_forward(normals, -self.to_viewer) if self._flip and not outside else normals
        seen = self.seen
        if self._flat:
            return seen.spread(seen.face_normals * self.turn)
        # Most frames need the weights for nothing else, so they are not kept for this alone.
        weights = self.weights if self.shape.normal_map else seen.weights(self.pixels, self.top)
        normals = smooth_normal(weights, *self.at_corners(self.shape.shading_normals))
        if (squared := dot(normals, normals)).min(initial=1) == 0:
            normals[squared == 0] = self.face_normals[squared == 0]
        if self.shape.normal_map is not None:
            tangents, handedness = self.shape.tangents
            tangent = blend(weights, *self.at_corners(tangents))
            frame = tangent_frame(normals, tangent, handedness[self.faces].astype(np.float32))
            mapped = tangent_to_world(self.shape.normal_map.sample(self.uvs), *frame, normals)
            normals = np.where(dot(mapped, mapped)[:, None] > 0, mapped, normals)
        return normals * seen.spread(self.turn) if self.turn.min(initial=1) < 0 else normals

    @lazy
    def faces(self) -> Indices:
        """`(n,)`: the number of the face that was hit."""
        return self._raster.face_at(self._nearness)

    @lazy
    def weights(self) -> Array:
        """`(n, 3)`: the barycentric weights of the face's three corners."""
        return self.seen.weights(self.pixels, self.top)

    @lazy
    def uvs(self) -> Array:
        """`(n, 2)`: where each hit lies in the mesh's map."""
        if (uvs := self.seen.mesh.uvs) is None:
            raise AttributeError("this mesh has no uvs")
        return blend(self.weights, *self.at_corners(uvs))

    @lazy
    def face_normals(self) -> Array:
        """`(n, 3)`: the geometric normal, as the winding gives it."""
        return self.seen.spread(self.seen.face_normals)

    @lazy
    def corners(self) -> tuple[Array, ...]:
        """a, b and c of the face that was hit, each `(n, 3)`."""
        return tuple(map(self.seen.spread, self.seen.corners()))

    @lazy
    def corner_normals(self) -> tuple[Array, ...]:
        """The normals at a, b and c, each `(n, 3)`."""
        return tuple(self.at_corners(self.seen.mesh.shading_normals))

    @lazy
    def seen(self) -> Seen:
        return Seen(self._raster, cast(Mesh, self.shape), self._raster.face_at(self._nearness))

    @lazy
    def turn(self) -> Array:
        """For each face that is seen: −1 if its normals must be flipped to face the ray, or 1."""
        seen = self.seen
        one = np.ones((len(seen.faces), 1), np.float32)
        if not (self._flip and self._raster.behind.take(seen.faces).any()):
            return one
        pixel = np.empty(len(seen.faces), np.intp)
        pixel[seen.which] = np.arange(len(self))  # any one of a face's pixels will do
        return face_forward(one, -rows(self.to_viewer, pixel), geometric=seen.face_normals)

    @lazy
    def flat_spots(self) -> tuple[Array, Array]:
        """The offset and the normal with which `flat_shading` lights each face that is seen."""
        a, b, c = (corner - self.shape.center for corner in self.seen.corners())  # in float64
        spots = flat_shading(a, b, c, lambda *spot: np.hstack(spot, dtype=np.float32))
        return spots[:, :3], self._ready(spots[:, 3:])

    @lazy
    def gouraud_spots(self) -> tuple[Array, ...]:
        """The offsets a, b, c, and the normals na, nb, nc, of each face that is seen."""
        offsets = [(p - self.shape.center).astype(np.float32) for p in self.seen.corners()]
        return *offsets, *map(self._ready, self.seen.at_corners(self.seen.mesh.shading_normals))

    def _ready(self, normals: Array) -> Array:
        """One normal for each face that is seen, with zeros replaced, and turned to the ray."""
        if (squared := dot(normals, normals)).min(initial=1) == 0:
            normals = np.where(squared[:, None] > 0, normals, self.seen.face_normals)
        return normals * self.turn

    @lazy
    def _offsets_and_to_viewer(self) -> tuple[Array, Array]:
        axes, rays = self.camera.axes.astype(np.float32), self._rays(np.float32)
        to_viewer = normalize(_along(-axes, rays))
        # The eye's distance, which may be huge, is taken off before the rounding to float32.
        center = self.camera.axes @ np.subtract(self.shape.center, self.camera.eye)
        depth = 1 / self._nearness
        rays[:2] *= depth.astype(np.float32)
        rays[:2] -= center[:2, None].astype(np.float32)
        np.subtract(depth, center[2], out=rays[2])
        return _along(axes, rays), to_viewer

    def _rays(self, dtype: Any) -> Array:
        """`(3, n)`: how far each ray goes right, up and forward."""
        (width, height), focal = self.size, self.camera.focal_length(self.size)
        right = (np.arange(width) + (0.5 - width / 2)) / focal
        up = (height / 2 - 0.5 - self.top - np.arange(len(self.mask))) / focal
        rays = np.ones((3, len(self)), dtype)
        rays[0] = np.tile(right.astype(dtype), len(up))[self.mask.ravel()]
        rays[1] = up.astype(dtype).repeat(width)[self.mask.ravel()]
        return rays

    def at_corners(self, per_corner: Array) -> list[Array]:
        """From values for all corners, `(F, 3, k)`: those at a, b and c of each hit."""
        return [self.seen.spread(corner) for corner in self.seen.at_corners(per_corner)]

    @property
    def _raster(self) -> Raster:
        if self._maybe_raster is None:
            raise AttributeError(f"{self.shape} is exact, so its hits have no faces or weights")
        return self._maybe_raster


def _along(axes: Array, amounts: Array) -> Array:
    """The `(n, 3)` vectors that go `(3, n)` amounts along three axes."""
    vectors = np.empty_like(amounts)
    for part in parts(amounts.shape[1], 48_000):  # any longer, and BLAS wakes threads of its own
        np.matmul(axes.T, amounts[:, part], out=vectors[:, part])
    return vectors.T
