"""The hit record: all that lighting needs to know about the surface under each pixel."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..formulas.arrays import rows
from ..formulas.blending import blend, smooth_normal
from ..formulas.normals import face_forward
from ..formulas.tangents import tangent_frame, tangent_to_world
from ..formulas.vectors import Array, Indices, dot, normalize
from ..models.mesh import Mesh, read_only
from .picture import Picture, develop
from .raster import Raster

if TYPE_CHECKING:
    from .sight import Sight

T = TypeVar("T")


class lazy(Generic[T]):
    """A property computed once, and read-only. `cached_property` would make threads take turns."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, owner: Any, kind: type) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        value = vars(owner)[self.compute.__name__] = self.compute(owner)
        if isinstance(value, np.ndarray):
            read_only(value)
        return value


class Hits:
    """`mask` marks the covered pixels; every other array has one row for each, in reading order.

    Each is worked out when it is first asked for. Neighbors in a row that show the same face
    form a *run*, and whatever belongs to the face is looked up once for the run.
    """

    def __init__(self, sight: Sight, top: int, bottom: int, flat: bool) -> None:
        self.shape, self.camera, self.size = sight.shape, sight.camera, sight.size
        self.mask: NDArray[np.bool_] = read_only(sight.mask[top:bottom])
        self.pixels = read_only(np.flatnonzero(self.mask))
        self._nearness = sight.nearness[top:bottom].ravel().take(self.pixels, mode="clip")
        self.top, self._flat, self._flip = top, flat, sight.backfaces == "flip"
        self._maybe_raster = sight.raster

    def __len__(self) -> int:
        return len(self.pixels)

    def __repr__(self) -> str:
        return f"Hits({len(self):,} of {self.mask.shape[1]}×{self.mask.shape[0]} pixels)"

    def picture(self, values: ArrayLike, encode: bool = True, background: Any = None) -> Picture:
        """One brightness or color for each hit, as a picture. For data, pass `encode=False`."""
        return develop(self.mask, values, encode, background)

    @lazy
    def points(self) -> Array:
        """`(n, 3)`: where each ray meets the surface."""
        return self._rays() / self._nearness[:, None] + self.camera.eye

    @lazy
    def offsets(self) -> Array:
        """The points measured from the shape's center, which float32 can hold however far off."""
        rays = self._rays()
        rays /= self._nearness[:, None]
        rays += np.subtract(self.camera.eye, self.shape.center)
        return rays.astype(np.float32)

    @lazy
    def to_viewer(self) -> Array:
        """`(n, 3)`: V, the unit vector back along the ray."""
        return normalize(np.subtract(self.camera.eye, self.shape.center).astype("f") - self.offsets)

    @lazy
    def normals(self) -> Array:
        """`(n, 3)`: N, the normal to shade with: blended, mapped, and turned to face the ray."""
        if not isinstance(self.shape, Mesh):
            normals = self.shape.normal(self.points).astype(np.float32)
            return face_forward(normals, -self.to_viewer) if self._flip else normals
        if self._flat:
            return self.spread(self.turned(self.run_normals))
        normals = smooth_normal(self.weights, *self._at_corners(self.shape.shading_normals))
        if not (squared := dot(normals, normals)).all():
            normals[squared == 0] = self.face_normals[squared == 0]
        if self.shape.normal_map is not None:
            tangents, handedness = self.shape.tangents
            tangent = blend(self.weights, *self._at_corners(tangents))
            side = self.spread(handedness[self.runs].astype(np.float32))
            mapped = tangent_to_world(
                self.shape.normal_map.sample(self.uvs),
                *tangent_frame(normals, tangent, side),
                normals,
            )
            normals = np.where(dot(mapped, mapped)[:, None] > 0, mapped, normals)
        return normals * self.spread(self.turn) if self.turn.min(initial=1) < 0 else normals

    @lazy
    def faces(self) -> Indices:
        """`(n,)`: the number of the face that was hit."""
        return self._nearness.view(np.int64) & self._raster.face_bits

    @lazy
    def weights(self) -> Array:
        """`(n, 3)`: the barycentric weights of the face's three corners, perspective correct."""
        edges, volume = self._raster.edges(self.runs)
        y, x = (axis.take(self._starts) for axis in self._yx)
        along = np.empty((2, 3, len(volume)), np.float32)  # at each run's start, and per pixel
        scale = 1 / (volume * self._nearness.take(self._starts))
        for k, edge in enumerate(edges):
            slope, per_row, start = edge.T
            along[0, k], along[1, k] = (slope * x + per_row * y + start) * scale, slope * scale
        weights, slopes = along.take(self._run, axis=2, mode="clip")
        slopes *= (np.arange(len(self)) - self._starts.take(self._run)).astype(np.float32)
        weights += slopes
        return (weights / (weights[0] + weights[1] + weights[2])).T

    @lazy
    def uvs(self) -> Array:
        """`(n, 2)`: where each hit lies in the mesh's map."""
        if (uvs := self._raster.mesh.uvs) is None:
            raise AttributeError("this mesh has no uvs")
        return blend(self.weights, *self._at_corners(uvs))

    @lazy
    def face_normals(self) -> Array:
        """`(n, 3)`: the geometric normal, as the winding gives it."""
        return self.spread(self.run_normals)

    @lazy
    def corners(self) -> tuple[Array, ...]:
        """a, b and c of the face that was hit, each `(n, 3)`."""
        return tuple(read_only(self.spread(corner)) for corner in self.run_corners())

    @lazy
    def corner_normals(self) -> tuple[Array, ...]:
        """The normals at a, b and c, each `(n, 3)`."""
        return tuple(map(read_only, self._at_corners(self._raster.mesh.shading_normals)))

    @lazy
    def runs(self) -> Indices:
        """The face of each run."""
        return self.faces.take(self._starts)

    @lazy
    def run_normals(self) -> Array:
        return rows(self._raster.mesh.planes[:, :3], self.runs)

    @lazy
    def turn(self) -> Array:
        """`(runs, 1)`: −1 where normals must be flipped to face the ray, and else 1."""
        one = np.ones((len(self.runs), 1), np.float32)
        if not (self._flip and self._raster.behind.take(self.runs).any()):
            return one
        return face_forward(one, -self.to_viewer[self._starts], geometric=self.run_normals)

    def turned(self, per_run: Array) -> Array:
        return per_run * self.turn

    def run_corners(self) -> list[Array]:
        mesh = self._raster.mesh
        return [rows(mesh.vertices, corner) for corner in rows(mesh.faces, self.runs).T]

    def per_run(self, per_corner: Array) -> Array:
        """From `(F, 3, k)`: the values at a, b and c of each run, `(3, runs, k)` in float32."""
        picked = per_corner.take(self.runs, axis=0, mode="clip").transpose(1, 2, 0)
        return np.ascontiguousarray(picked, np.float32).swapaxes(1, 2)

    def spread(self, per_run: Array) -> Array:
        """From one row for each run to one for each hit."""
        return rows(per_run, self._run)

    def _at_corners(self, per_corner: Array) -> list[Array]:
        return [self.spread(corner) for corner in self.per_run(per_corner)]

    @property
    def _raster(self) -> Raster:
        if self._maybe_raster is None:
            raise AttributeError(f"{self.shape} is exact, so its hits have no faces or weights")
        return self._maybe_raster

    def _rays(self) -> Array:
        y, x = self._yx
        matrix = self.camera.ray_matrix(self.size)
        matrix[:, 2] += matrix[:, :2] @ [0.5, 0.5]
        return (matrix @ np.array([x, y, np.ones(len(x))])).T

    @lazy
    def _yx(self) -> tuple[Array, Array]:
        y = self.pixels // self.size[0]
        return (y + self.top).astype(float), (self.pixels - y * self.size[0]).astype(float)

    @lazy
    def _starts(self) -> Indices:
        """The first hit of each run."""
        y, faces, new = self._yx[0], self.faces, np.ones(len(self), bool)
        new[1:] = (faces[1:] != faces[:-1]) | (y[1:] != y[:-1]) | (np.diff(self.pixels) != 1)
        return np.flatnonzero(new)

    @lazy
    def _run(self) -> Indices:
        """The run of each hit."""
        return np.arange(len(self._starts)).repeat(np.diff(self._starts, append=len(self)))
