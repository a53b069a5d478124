"""What a camera sees of a shape. Light has no part in it, so it is kept from frame to frame."""

from copy import copy
from itertools import pairwise
from threading import Lock
from typing import Any

import numpy as np

from ..formulas.arrays import numbers
from ..formulas.vectors import Array, dot, stack
from ..models.mesh import Mesh
from .camera import Camera, Size
from .cores import each
from .groups import parts
from .hits import Hits
from .lazy import held
from .raster import Raster
from .scene import Scene, Shape

LONGEST_SIDE, MOST_SAMPLES = 16384, 8192 * 8192
KEPT, KEPT_BYTES, KEPT_FACES = 12, 40_000_000, 1_500_000  # for all the sights that are kept
VIEW = 450_000  # so many pixels stay whatever they hold, or panels would push each other out
HIT = 56  # bytes that plain shading keeps for a hit
BAND = 70_000  # hits that are shaded together

_kept: dict[tuple[Any, ...], "Sight"] = {}
_lock = Lock()


class Sight:
    """The nearest surface at each pixel: `nearness` is 1/depth, and 0 where there is none."""

    def __init__(self, shape: Shape, camera: Camera, size: Size, backfaces: str) -> None:
        self.shape, self.camera, self.size, self.backfaces = shape, camera, size, backfaces
        self._hits: dict[tuple[int, int, bool], Hits] = {}
        self.raster: Raster | None = None
        if isinstance(shape, Mesh):
            known = _same_triangles(shape, (camera, size, backfaces))
            self.raster = known or Raster(shape, camera, size, cull=backfaces == "cull")
            self.nearness: Array = self.raster.nearest.view(np.float64)
        else:
            self.nearness = self._ray_trace(shape)
        self.mask = self.nearness > 0
        self._covered = self.mask.view(np.uint8).sum(axis=1, dtype=np.int16).cumsum()
        self._bare, self._when_lit = 9 * self.mask.size, HIT * int(self._covered[-1])
        self._keeps_hits = self._bare + self._when_lit <= KEPT_BYTES

    @property
    def bytes(self) -> int:
        """What it holds, or will once it is lit. Hits grow with each array that is asked for."""
        if not self._keeps_hits:
            return self._bare
        # `held` does not see a hit's depth or its place among the faces, which take 8 bytes each.
        found = sum(held(hits) + 16 * len(hits) for hits in list(self._hits.values()))
        return self._bare + max(found, self._when_lit)

    def hits(self, top: int, bottom: int, flat: bool = False) -> Hits:
        """The hits in these rows. They are kept too, unless the picture is large."""
        if (top, bottom, flat) in self._hits:
            return self._hits[top, bottom, flat]
        hits = Hits(self, top, bottom, flat)
        if self._keeps_hits:
            self._hits[top, bottom, flat] = hits
        return hits

    def bands(self, step: int) -> list[tuple[int, int]]:
        """The covered rows, cut at multiples of `step` into bands with equally many hits."""
        total = int(self._covered[-1])
        count = 2 * -(-total // (2 * BAND)) if total > BAND / 2 else 1  # as many for either core
        cuts = self._covered.searchsorted([1 + (total - 1) * k // count for k in range(count + 1)])
        cuts[-1] += step
        return list(pairwise(sorted(set((cuts // step * step).tolist())))) if total else []

    def _ray_trace(self, shape: Any) -> Array:
        width, height = self.size
        eye, matrix = np.array(self.camera.eye), self.camera.ray_matrix(self.size)
        nearness = np.zeros((height, width))
        (left, top), (right, bottom) = self._box()
        x, ys = np.arange(left, right) + 0.5, np.arange(top, bottom)[:, None] + 0.5

        def cast(part: slice) -> None:
            y = ys[part]
            rays = stack(*(a * x + (b * y + c) for a, b, c in matrix))
            t = shape.hit(eye, rays)
            if self.backfaces == "cull":
                hit = t < np.inf
                normals = shape.normal(eye + t[hit, None] * rays[hit])
                t[hit] = np.where(dot(normals, rays[hit]) > 0, np.inf, t[hit])
            nearness[top:bottom][part, left:right] = 1 / t

        each(cast, parts(len(ys), 1 + BAND // 2 // (1 + len(x))))
        return nearness

    def _box(self) -> Any:
        """Two corners of a rectangle of pixels outside which every ray misses the shape."""
        cube = (np.indices((2, 2, 2)).reshape(3, -1).T * 2 - 1) @ self.camera.axes
        corners = cube * self.shape.radius + self.shape.center - self.camera.eye
        projected = corners @ self.camera.pixel_matrix(self.size).T
        if projected[:, 2].min() <= 0:
            return (0, 0), self.size
        xy = projected[:, :2] / projected[:, 2:]
        return np.clip([xy.min(axis=0), xy.max(axis=0) + 1], 0, self.size).astype(int)


def look(scene: Scene, size: Size, samples: int = 1) -> Sight:
    """The sight of a scene, with `samples` × `samples` rays a pixel; a recent one is reused."""
    if not isinstance(scene, Scene):
        raise TypeError(f"got {scene!r:.80}, but need a Scene, such as Scene(shapes.torus())")
    key = scene.shape, scene.camera, _checked(size, samples), scene.backfaces
    with _lock:
        if key in _kept:
            _kept[key] = _kept.pop(key)  # now it is the last to go
            return _kept[key]
    sight = Sight(*key)
    if sight.bytes <= KEPT_BYTES:
        with _lock:
            _kept[key] = sight
            while len(_kept) > 1 and _too_many(list(_kept.values())):
                del _kept[next(iter(_kept))]
    return sight


def trace(scene: Scene, size: Size = (512, 512)) -> Hits:
    """What the ray through the center of each pixel meets. `size` is (width, height)."""
    sight = look(scene, size)
    hits = copy(sight.hits(0, sight.size[1], flat=scene.shading == "flat"))
    hits.background = scene.background
    return hits


def _same_triangles(mesh: Mesh, seen_as: tuple[Any, ...]) -> Raster | None:
    """Normals have no part in visibility either, so meshes that differ only in them share it."""
    with _lock:
        rasters = [sight.raster for key, sight in _kept.items() if key[1:] == seen_as]
    for raster in filter(None, rasters):
        same_vertices = np.array_equal(raster.mesh.vertices, mesh.vertices)
        if same_vertices and np.array_equal(raster.mesh.faces, mesh.faces):
            return raster
    return None


def _too_many(sights: list[Sight]) -> bool:
    faces = sum(len(s.shape.faces) for s in sights if isinstance(s.shape, Mesh))
    heavy = sum(s.bytes for s in sights) > KEPT_BYTES and sum(s.mask.size for s in sights) > VIEW
    return len(sights) > KEPT or heavy or faces > KEPT_FACES


def _checked(size: Size, samples: int) -> Size:
    sides = numbers("size", size, (2,))
    if (sides % 1).any() or sides.min() < 1:
        raise ValueError(f"size is {size}, but must be whole numbers from 1, as (512, 512)")
    if numbers("samples", samples, ()) % 1 or not 1 <= samples <= 16:
        raise ValueError(f"samples is {samples}, but must be a whole number from 1 to 16")
    width, height = (int(side) * int(samples) for side in sides)
    if max(width, height) > LONGEST_SIDE or width * height > MOST_SAMPLES:
        raise ValueError(
            f"size {size} with samples={samples} needs {width:,} × {height:,} rays; the limit is "
            f"{LONGEST_SIDE:,} along a side and {MOST_SAMPLES:,} in all, so make either smaller"
        )
    return width, height
