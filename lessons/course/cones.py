"""The seven cones of lessons 09 to 11: how they are staged, compared and measured."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from ..formulas.normals import cone_normal
from ..formulas.vectors import Array, angle_between
from ..models import shapes
from ..models.exact import Cone
from ..models.mesh import Mesh
from ..rendering.camera import Camera
from ..rendering.hits import Hits
from ..rendering.lights import Material, Sun
from ..rendering.scene import Scene, Shape
from ..rendering.sight import trace
from ..showing.heat import Heat
from ..showing.panels import Panel
from ..showing.view import View, explore

TIP = 0, 1, 0
CAMERA = Camera.framing((0, -0.06, 0), 1.36, toward=(0, 3.2, 8))
SUN = Sun((-0.72, 0.5, 0.55))
GLOSSY = Material(specular=0.5, shininess=90)
ABOVE = Camera((0, 1000, 0), up=(0, 0, -1), fov=0.12)
DEGREES = Heat(100, 0.1, "°", log=True)
EIGHTHS = tuple(k / 8 for k in range(1, 8))
SEVEN: dict[str, tuple[str, tuple[float, ...]]] = {
    "shared": ("shared", ()),
    "split": ("split", ()),
    "zero": ("zero", ()),
    "mapped": ("map", ()),
    "one cut": ("shared", (0.25,)),
    "eighths": ("shared", EIGHTHS),
    "eighths, split": ("split", EIGHTHS),
}

cone = lru_cache(16)(shapes.cone)


def named(name: str, segments: int = 16) -> Mesh:
    """One of the seven."""
    return cone(segments, *SEVEN[name])


def staged(shape: Shape) -> Scene:
    """Under a sun, so that the exact cone looks the same at every zoom."""
    return Scene(shape, CAMERA, SUN, GLOSSY)


EXACT = Panel(
    staged(Cone()),
    "Exact: no triangles",
    alt="The exact cone. Its highlight is a straight streak that narrows into the tip.",
)


def side_error(hits: Hits, normals: Array) -> Array:
    """Degrees from the exact normal; NaN on the base."""
    errors = angle_between(normals, cone_normal(hits.points.astype(np.float32)))
    return np.where(hits.face_normals[:, 1] > 0, errors, np.nan)


def error_map(scene: Scene, hits: Hits) -> Array:
    return side_error(hits, hits.normals)


def beside_exact(mesh: Mesh, name: str, heat: Heat = DEGREES) -> list[Panel]:
    """A cone, the exact one, and the angle between their normals."""
    scene, title = staged(mesh), f"{name.capitalize()}: {len(mesh.faces):,} triangles"
    return [
        Panel(scene, title, alt=f"{title}."),
        EXACT,
        Panel(
            scene,
            "Error of the normal",
            error_map,
            heat=heat,
            alt="The mesh again, brighter where its normal is further from the exact one.",
        ),
    ]


def into_the_tip(draw: Callable[..., Any], alt: str, tools: str = "", **controls: Any) -> View:
    """A view of three cones whose zoom leads into the tip."""
    tools = f"light orbit zoom {tools}"
    return explore(draw, tools=tools, focus=TIP, size=(300, 310), alt=alt, **controls)


@dataclass(frozen=True)
class Errors:
    """In degrees: the mean over the side, the worst from 5% to 98% down it, and that at the tip."""

    mean: float
    worst: float
    tip: float


def errors_from_above(mesh: Mesh, size: int = 256, zoom: float = 1) -> tuple[Array, Array]:
    """For each ray from far above: the error, and how far down the side it lands, from 0 to 1."""
    hits = trace(Scene(mesh, replace(ABOVE, fov=ABOVE.fov / zoom)), (size, size))
    return angle_between(hits.normals, cone_normal(hits.points)), (1 - hits.points[:, 1]) / 2


def measure(mesh: Mesh, size: int = 512) -> Errors:
    """`size` must be even, or one ray meets the tip itself, where there is no right answer."""
    errors, down = errors_from_above(mesh, size)
    at_tip = errors_from_above(mesh, size // 8 * 2, zoom=10_000)[0]
    worst = errors[(down > 0.05) & (down < 0.98)].max()
    return Errors(float(errors.mean()), float(worst), float(at_tip.max()))


def all_seven() -> View:
    """Any of the seven beside the exact cone."""
    meshes = {name: named(name) for name in SEVEN}
    return into_the_tip(
        lambda cone="eighths, split": beside_exact(meshes[cone], cone),
        "The chosen one of the seven cones, the exact cone, and the error between them.",
        cone=list(meshes),
    )
