"""The views of lesson 02 on what the cosine leaves out: shadows, distance and the screen."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..formulas.color import from_srgb
from ..formulas.rays import hit_sphere
from ..formulas.vectors import Array, stack
from ..models import shapes
from ..models.exact import Sphere
from ..models.mesh import Mesh
from ..rendering.camera import Camera
from ..rendering.hits import Hits
from ..rendering.lights import Material, Sun
from ..rendering.scene import Scene
from ..rendering.shading import shade
from ..showing import palette
from ..showing.handles import Handle
from ..showing.marks import Dot, Label, Line, Mark, Polygon, circle
from ..showing.panels import Diagram, Panel
from ..showing.view import View, explore
from . import sketch

HERE = np.zeros(2)


def ball_on_a_floor() -> Mesh:
    """A ball of radius 1 about (0, 0, 0), on a round floor whose faces come last."""
    ball, rim = shapes.sphere(48), sketch.lifted(circle(HERE, 2.7)[:-1]) - [0, 1, 0]
    fan = len(ball.vertices) + np.array([(0, k, k + 1) for k in range(1, len(rim) - 1)])
    return Mesh(np.vstack([ball.vertices, rim]), np.vstack([ball.faces, fan]))


def in_shadow(points: Array, normals: Array, to_light: Array) -> NDArray[np.bool_]:
    """Whether a point on the floor has the ball between it and the sun."""
    blocked = np.isfinite(hit_sphere(points, to_light, np.zeros(3, points.dtype), 1))
    return blocked & (points[:, 1] < -0.999) & (normals[:, 1] > 0)


def unlit_or_shadowed(lit: Callable[..., Array]) -> View:
    """A ball on a floor, lit by `lit(normal, to_light)`: without and with shadows."""
    scene = Scene(ball_on_a_floor(), Camera((0, 3.2, 7.8), (0, -0.6, 0)), Sun((-1, 0.9, 0.25)))

    def sun(scene: Scene, hits: Hits) -> Array:
        return scene.lights[0].reach(hits.offsets[:1])[0][0]

    def alone(scene: Scene, hits: Hits, reaches: Any = 1) -> Array:
        light = 0.04 + lit(hits.normals, sun(scene, hits)) * reaches
        return np.outer((0.8, 0.62, 0.42), light).T

    def shadowed(scene: Scene, hits: Hits) -> Array:
        points = hits.offsets + np.array(scene.shape.center, np.float32)
        return alone(scene, hits, ~in_shadow(points, hits.normals, sun(scene, hits)))

    panels = [
        Panel(
            scene, "Lambert alone", alone, alt="A ball with a dark side, on an evenly lit floor."
        ),
        Panel(
            scene,
            "With a second ray, toward the light",
            shadowed,
            alt="The same ball, now with a shadow on the floor.",
        ),
    ]
    return explore(panels, tools="light", size=(450, 310))


def falloff() -> View:
    """A card to drag away from a lamp: the same light has r × r tiles to cover."""
    wide, high = np.array([0.24, 0.12]), np.array([0, 0.46])

    def card(r: float) -> tuple[Array, list[Mark]]:
        corners = [r, 0] + r / 2 * np.array([-wide - high, wide - high, wide + high, high - wide])
        steps = np.arange(1, r - 1e-9)[:, None]
        columns = sketch.segments(corners[0] + steps * wide, corners[3] + steps * wide)
        rows = sketch.segments(corners[0] + steps * high, corners[1] + steps * high)
        return corners, [
            Polygon(corners, 1 / r**2, 1),
            Line(np.concatenate([columns, rows]), palette.GROUND, 1.5),
        ]

    def draw(place: Array) -> tuple[Diagram, str]:
        r = float(place[0])
        corners, tiles = card(r)
        marks: list[Mark] = [
            Polygon([HERE, corners[0], corners[2]], palette.L, 0.08),
            Line(sketch.segments(HERE, corners), sketch.BEAM, 1.2),
            *tiles,
            *card(1)[1],
            *sketch.bulb(HERE, 0.13),
            Line([(0, -1.3), (4, -1.3)]),
            Dot(stack(np.arange(5), -1.3), palette.MUTED, radius=3),
            *(Label((k, -1.3), f"r = {k}", palette.MUTED, (0, -24)) for k in range(5)),
        ]
        return (
            Diagram(marks, (-0.4, 4.6), (-1.7, 1.3)),
            f"At r = {r:g}, one tile's light covers {r**2:.3g}. Each gets {1 / r**2:.2f} of it.",
        )

    rail = sketch.within((1, -1.3), (4, -1.3))
    return explore(
        draw,
        place=Handle((3, -1.3), keep=lambda at: rail(np.round(at * 20) / 20)),
        size=(600, 360),
        alt="The light through one bright tile at distance 1 spreads over nine dim tiles at 3.",
    )


def raw_and_encoded() -> View:
    """A ball whose amounts of light go to the screen as they are, and one encoded as sRGB."""
    scene = Scene(Sphere(), Camera((0, 0, 5.4)), Sun((-1, 0.6, 0.6)), Material((1, 1, 1), 0, 0))
    panels = [
        Panel(
            scene,
            "Sent as it is",
            lambda scene, hits: from_srgb(shade(scene, hits)[:, 0]),
            alt="A murky ball that fades out well before the edge of its lit side.",
        ),
        Panel(scene, "Encoded as sRGB", alt="A bright ball with a clear edge to its lit side."),
    ]
    return explore(panels, tools="light", size=(450, 300))
