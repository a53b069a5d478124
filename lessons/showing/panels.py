"""What a live view can show side by side, beyond a plain scene or picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.color import from_srgb
from ..formulas.tangents import encode_normal
from ..formulas.vectors import Array, floats, stack
from ..models.mesh import Mesh
from ..rendering.camera import Size
from ..rendering.colors import BACKGROUND, linear_color
from ..rendering.groups import parts
from ..rendering.hits import Hits
from ..rendering.picture import Picture, blank, develop, expose, per_point
from ..rendering.scene import Scene
from ..rendering.shading import Paint, render, shade
from ..rendering.sight import Sight, look
from .arrows import normal_arrows
from .frame import Detail, Frame
from .heat import Heat
from .marks import Mark
from .paper import Deep, Flat


@dataclass(frozen=True, eq=False)
class Panel:
    """A scene with a title, marks in 3D, and perhaps a paint function in place of its shading.

    `marks` may be a function of the scene as it is shown. With `heat`, `paint` gives numbers.
    Without `shared`, the scene keeps its own camera and lights.
    """

    scene: Scene
    title: str = ""
    paint: Paint | None = None
    marks: Sequence[Mark] | Callable[[Scene], Sequence[Mark]] = ()
    heat: Heat | None = None
    wireframe: bool = False
    colors: bool = False
    face_arrows: bool = False
    vertex_arrows: bool = False
    shared: bool = True
    alt: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.scene, Scene):
            raise TypeError(f"a Panel shows a Scene, such as Scene(mesh), not {self.scene!r:.80}")

    def draw(self, detail: Detail) -> Frame:
        scene = self.scene
        sight = look(scene, detail.size, detail.samples)
        paint: Paint | None = self.color if self.paint or self.colors else None
        if self.wireframe and sight.raster is not None:
            paint = _with_edges(self.color, sight, round(detail.scale * detail.samples))
        picture = render(scene, detail.size, detail.samples, paint)
        paper, marks = Deep(detail.box, sight), []
        if self.face_arrows and (isinstance(scene.shape, Mesh) or not self.vertex_arrows):
            marks += normal_arrows(scene.shape, paper, "face")
        if self.vertex_arrows:
            marks += normal_arrows(scene.shape, paper, "vertex")
        marks += self.marks(scene) if callable(self.marks) else self.marks
        overlay = "".join(mark.draw(paper) for mark in marks)
        if self.heat and not self.colors:
            overlay += self.heat.bar(detail.box)
        return Frame(detail.box, picture.alt, picture, overlay, deep=self.shared)

    def color(self, scene: Scene, hits: Hits) -> Array:
        """The linear color that this panel gives each hit."""
        if self.colors:
            return from_srgb(encode_normal(hits.normals))  # so that encoding gives the data back
        values = (self.paint or shade)(scene, hits)
        return per_point(self.heat.colors(values) if self.heat else values, len(hits), "the paint")


@dataclass(frozen=True, eq=False)
class Diagram:
    """Marks on graph paper that shows at least the ranges `x` and `y`.

    `paint(points)` colors the paper: it takes `(n, 2)` points, and gives NaN to leave one blank.
    """

    marks: Sequence[Mark] = ()
    x: tuple[float, float] = (-1, 1)
    y: tuple[float, float] = (-1, 1)
    title: str = ""
    paint: Callable[[Array], ArrayLike] | None = None
    heat: Heat | None = None
    alt: str = ""

    def paper(self, box: Size) -> Flat:
        scale = min(box[0] / (self.x[1] - self.x[0]), box[1] / (self.y[1] - self.y[0]))
        return Flat(box, (sum(self.x) / 2, sum(self.y) / 2), scale)

    def draw(self, detail: Detail) -> Frame:
        paper = self.paper(detail.box)
        overlay = "".join(mark.draw(paper) for mark in self.marks)
        if self.heat:
            overlay += self.heat.bar(detail.box)
        return Frame(detail.box, "A diagram", self._painted(paper, detail), overlay)

    def _painted(self, paper: Flat, detail: Detail) -> Picture | None:
        if self.paint is None:
            return None
        width, height = (side * detail.samples for side in detail.size)
        (left, top), (right, bottom) = paper.point_at(np.array([(0, 0), detail.box]))
        x = left + (right - left) * (np.arange(width, dtype=np.float32) + 0.5) / width
        y = top + (bottom - top) * (np.arange(height, dtype=np.float32) + 0.5) / height
        ground, samples = linear_color("background", BACKGROUND), detail.samples
        packed = blank(detail.size, ground)
        for part in parts(len(packed), 1 + 30_000 // (width * samples)):
            band = y[part.start * samples : part.stop * samples]
            points = stack(np.tile(x, len(band)), band.repeat(width)).astype(np.float32)
            values = per_point(self.paint(points), len(points), "the paint")
            mask = ~np.isnan(values[:, 0])
            values = values.T.compress(mask, axis=1).T
            colors = self.heat.colors(values[:, 0]) if self.heat else values
            expose(packed[part], mask.reshape(-1, width), colors, ground, samples)
        return Picture(packed)


@dataclass(frozen=True, eq=False)
class Image:
    """A finished picture, or an `(h, w, 3)` array of sRGB bytes or of numbers from 0 to 1."""

    image: Any
    title: str = ""
    alt: str = ""

    def draw(self, detail: Detail) -> Frame:
        picture = self.image
        if not isinstance(picture, Picture):
            pixels = np.asarray(picture)
            if pixels.shape[2:] not in ((), (3,), (4,)) or pixels.ndim < 2 or not pixels.size:
                raise ValueError(
                    f"an array of shape {pixels.shape} is no image, which is (h, w, 3) or (h, w); "
                    "for one value per hit, use hits.picture(values)"
                )
            values = floats(pixels).reshape(pixels.shape[0] * pixels.shape[1], -1)[:, :3]
            values = values / 255 if pixels.dtype.kind in "iu" else values
            picture = develop(np.ones(pixels.shape[:2], bool), values, encode=False)
        return Frame(detail.box, picture.alt, picture)


def _with_edges(paint: Paint, sight: Sight, width: int) -> Paint:
    """Darken the pixels where one face gives way to another; less so where most pixels do."""
    assert sight.raster is not None
    faces, width = sight.raster.face_at(sight.nearness).astype(np.int32), max(1, width)
    faces[~sight.mask] = -1
    edge = np.zeros(faces.shape, bool)
    edge[width:] = faces[width:] != faces[:-width]
    edge[:, width:] |= faces[:, width:] != faces[:, :-width]
    crowding = int(np.count_nonzero(edge & sight.mask)) / (1 + int(np.count_nonzero(sight.mask)))
    dimming = np.float32(np.interp(crowding, [0.3, 1], [0.88, 0.45]))

    def painted(scene: Scene, hits: Hits) -> Array:
        on_edge = edge[hits.top :].ravel().take(hits.pixels)
        return (floats(paint(scene, hits)).T * (1 - dimming * on_edge)).T

    return painted
