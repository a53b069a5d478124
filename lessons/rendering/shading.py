"""Lighting the hits."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.lighting import blinn_specular, ggx_specular, phong_specular
from ..formulas.shaders import gouraud_shading
from ..formulas.vectors import Array, direction_to, vectors
from ..models.mesh import Mesh
from .camera import Size
from .cores import each
from .hits import Hits
from .picture import Picture, blank, expose, per_point
from .scene import Scene
from .sight import look

HIGHLIGHTS = blinn_specular, phong_specular, ggx_specular
Paint = Callable[[Scene, Hits], ArrayLike]


def render(
    scene: Scene, size: Size = (512, 512), samples: int = 2, paint: Paint | None = None
) -> Picture:
    """A picture of `size` = (width, height), averaging `samples` × `samples` rays in each pixel.

    `paint(scene, hits)` takes the place of `shade`. It is given one band of rows at a time.
    """
    sight, samples = look(scene, size, samples), int(samples)
    packed = blank((int(size[0]), int(size[1])), scene.background)

    def draw(band: tuple[int, int]) -> None:
        hits, (top, bottom) = sight.hits(*band), band
        lines = packed[top // samples : bottom // samples]
        if len(hits):
            colors = per_point((paint or shade)(scene, hits), len(hits), "the paint")
            expose(lines, hits.mask, colors, scene.background, samples)

    # Nobody should have to make their own function safe for threads.
    ours = scene.lighting is None and scene.material.highlight in HIGHLIGHTS
    bands, alone = sight.bands(samples), paint is not None or not ours
    if bands and not alone and isinstance(scene.shape, Mesh):
        _prepare(scene.shape, scene.shading)
    each(draw, bands, alone)
    return Picture(packed, f"{scene.shape}, lit with {scene.shading} shading")


def _prepare(mesh: Mesh, shading: str) -> None:
    """Have a new mesh work out what this shading needs, or else each thread would."""
    if shading != "flat":
        _ = mesh.shading_normals
    if shading == "phong" and mesh.normal_map is not None:
        _ = mesh.tangents


def shade(scene: Scene, hits: Hits) -> Array:
    """The linear color of each hit, `(n, 3)`."""
    mesh, center = scene.shape, scene.shape.center
    if not isinstance(mesh, Mesh) or scene.shading == "phong":
        # This is `phong_shading`, whose two blends the hits keep from frame to frame.
        return illuminate(scene, hits.offsets, hits.normals, hits.to_viewer, center)

    def light(point: Array, normal: Array) -> Array:
        return hits.seen.spread(illuminate(scene, point, normal, origin=center))

    if scene.shading == "flat":
        return light(*hits.flat_spots)
    a, b, c, na, nb, nc = hits.gouraud_spots
    return gouraud_shading(hits.weights, a, b, c, na, nb, nc, light)


def illuminate(
    scene: Scene,
    points: ArrayLike,
    normals: ArrayLike,
    to_viewer: Array | None = None,
    origin: ArrayLike = (0, 0, 0),
) -> Array:
    """The color of points with these normals: the ambient term, and then each light's share."""
    points, normals, material = vectors(points), vectors(normals), scene.material
    if points.shape != normals.shape:
        points, normals = np.broadcast_arrays(points, normals)
    shape, points, normals = points.shape, points.reshape(-1, 3), normals.reshape(-1, 3)
    if to_viewer is None:
        to_viewer = direction_to(points, np.subtract(scene.camera.eye, origin).astype(points.dtype))
    lighting = scene.lighting or material.lighting
    color = np.multiply(material.color, material.ambient, dtype=points.dtype)[:, None]
    for light in scene.lights:
        to_light, arriving = light.reach(points, vectors(origin))
        share = per_point(lighting(normals, to_light, to_viewer), len(points), "the lighting").T
        white = arriving.ndim == 1 and (arriving == 1).all()
        color = color + (share if white else share * arriving.T.reshape(3, -1))
    return (color if scene.lights else color.repeat(len(points), axis=1)).T.reshape(shape)
