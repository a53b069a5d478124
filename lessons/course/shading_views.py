"""The views of lesson 07."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from ..formulas.blending import blend, smooth_normal
from ..formulas.vectors import Array, cross, dot, normalize, stack
from ..models import shapes
from ..models.exact import Sphere
from ..models.mesh import Mesh
from ..rendering.camera import Camera
from ..rendering.hits import Hits
from ..rendering.lights import Material, Sun
from ..rendering.scene import SHADINGS, Scene
from ..rendering.shading import illuminate, shade
from ..rendering.sight import trace
from ..showing import palette
from ..showing.marks import Arrow, Dot, Line, Mark, circle
from ..showing.panels import Panel
from ..showing.plots import Curve, Plot
from ..showing.view import View, explore

Shader = Callable[..., Array]
GLOSSY = Material("#c9703f", ambient=0.1, specular=0.55, shininess=120)
COLORS = {"flat": palette.FACE, "gouraud": palette.VERTEX, "phong": palette.N}
FRONT = Camera.framing((0, 0, 0), 1.15, (0.04, 0.05, 1))
ball = cache(shapes.sphere)


def true_outline(scene: Scene) -> list[Mark]:
    """The circle along which the eye's rays graze the exact unit sphere."""
    eye = np.array(scene.camera.eye)
    right = normalize(scene.camera.axes[0] - dot(scene.camera.axes[0], eye) * eye / dot(eye, eye))
    across = [right, cross(normalize(eye), right)]
    ring = circle((0, 0), float(1 - 1 / dot(eye, eye)) ** 0.5) @ across
    return [Line(eye / dot(eye, eye) + ring, palette.INK, 1.2, dashed=True)]


def in_each_shading(segments: int, highlight: bool = True, outline: bool = False) -> list[Panel]:
    """One mesh under one sun, three times."""
    material = GLOSSY if highlight else replace(GLOSSY, specular=0)
    return [
        Panel(
            Scene(ball(segments), FRONT, Sun((-0.61, 0.66, 0.46)), material, shading),
            shading.capitalize(),
            marks=true_outline if outline else (),
        )
        for shading in SHADINGS
    ]


def three_balls() -> View:
    """The three shadings, and what each makes of a glint."""

    def draw(segments: int = 16, highlight: bool = True) -> list[Panel]:
        return in_each_shading(segments, highlight)

    return explore(
        draw,
        segments=(6, 48, 2),
        tools="light orbit wireframe",
        alt="One ball three times: faceted, smooth with a smeared glint, smooth with a round one.",
    )


def outlines() -> View:
    """The three shadings, inside the outline of the exact ball."""

    def draw(segments: int = 8) -> list[Panel]:
        return in_each_shading(segments, highlight=False, outline=True)

    return explore(
        draw,
        segments=(6, 48, 2),
        tools="orbit",
        alt="A coarse ball in three shadings. Each is the same polygon inside a dashed circle.",
    )


def rings(flat: Shader, gouraud: Shader, phong: Shader) -> View:
    """A ring three times, with each pixel colored by one of these functions."""

    def by_face(scene: Scene, hits: Hits) -> Array:
        return flat(*hits.at_corners(corners), partial(illuminate, scene))

    def by_weights(shader: Shader, scene: Scene, hits: Hits) -> Array:
        light = partial(illuminate, scene)
        return shader(hits.weights, *hits.at_corners(corners), *hits.corner_normals, light)

    mesh = shapes.torus(16)
    ring, corners = Scene(mesh, Camera((0, 4.2, 4.6)), material=GLOSSY), mesh.vertices[mesh.faces]
    panels = [
        Panel(ring, "Your flat", by_face),
        Panel(ring, "Your Gouraud", partial(by_weights, gouraud)),
        Panel(ring, "Your Phong", partial(by_weights, phong)),
    ]
    return explore(panels, tools="light orbit", alt="A ring in each of your three shadings.")


def one_triangle() -> View:
    """A single triangle, with an arrow wherever a shading works out the light."""
    corners = np.array([(-1.0, 0, 0.7), (1.05, 0, 0.5), (0.15, 0, -1.2)])
    normals = normalize(0.42 * corners + [0, 1, 0])
    mesh, center = Mesh(corners, [(0, 1, 2)], normals[None]), corners.mean(axis=0)
    camera = Camera.framing((0, 0.2, -0.2), 1.4, (0, 1, 0.5))
    grid = np.array([(i, j, 6 - i - j) for i in range(7) for j in range(7 - i)]) / 6
    places = {
        "flat": ("Flat: one point", center, mesh.face_normals, 0.5, 3.0),
        "gouraud": ("Gouraud: three corners", corners, normals, 0.4, 3.0),
        "phong": (
            "Phong: every pixel",
            blend(grid, *corners),
            smooth_normal(grid, *normals),
            0.24,
            1.3,
        ),
    }
    panels = [
        Panel(
            Scene(mesh, camera, Sun((-0.25, 0.93, -0.27)), replace(GLOSSY, shininess=200), shading),
            title,
            marks=[
                Arrow(points, size * arrows, COLORS[shading], width=width),
                Dot(points, COLORS[shading], radius=1.3 * width),
            ],
        )
        for shading, (title, points, arrows, size, width) in places.items()
    ]
    return explore(
        panels,
        tools="light orbit",
        alt="One triangle three times. Only Phong shading shows the glint that lies inside it.",
    )


def along_the_equator(scene: Scene, width: int = 400) -> tuple[Array, Array]:
    """One row of pixels across a unit ball seen from +z: where each lies, and its brightness."""
    distance = scene.camera.eye[2]
    pixel = 2 / np.sqrt(distance**2 - 1) / width
    # A hair above the equator, where the faces above and below would compete for each pixel.
    row = Camera(scene.camera.eye, (0, 1e-3, 0), fov=2 * np.degrees(np.arctan(pixel / 2)))
    hits = trace(replace(scene, camera=row), (width, 1))
    return (hits.pixels + 0.5) * 2 / width - 1, shade(scene, hits).mean(axis=1)


def scanline() -> View:
    """The brightness along one row of pixels, in each shading."""
    camera = Camera.framing((0, 0, 0), 1.05, (0, 0, 1))
    distance, mesh = camera.eye[2], ball(16)
    rim = np.sqrt(distance**2 - 1)
    equator = mesh.vertices[(abs(mesh.vertices[:, 1]) < 1e-9) & (mesh.vertices[:, 2] > 0.3)]
    across = equator[:, 0] / (distance - equator[:, 2]) * rim
    marks: list[Mark] = [
        Line(stack([-1.25, 1.25], 0, 1), palette.INK, 1.2, dashed=True),
        Dot(equator, palette.VERTEX),
    ]

    def draw(light_angle: int = -22, shininess: int = 150) -> tuple[Panel, Plot]:
        sun = Sun((np.sin(np.radians(light_angle)), 0, np.cos(np.radians(light_angle))))
        scene = Scene(mesh, camera, sun, replace(GLOSSY, shininess=shininess), "gouraud")
        exact = along_the_equator(replace(scene, shape=Sphere()))
        curves = [Curve(*exact, "exact ball", "#6b7489", "-", 6)]
        for shading, style in zip(SHADINGS, ("-", "-", "--"), strict=True):
            row = along_the_equator(replace(scene, shading=shading))
            curves.append(Curve(*row, shading.capitalize(), COLORS[shading], style, 1.8))
        at_vertices = illuminate(scene, equator, equator).mean(axis=1)
        curves.append(Curve(across, at_vertices, "", palette.VERTEX, "o", 1.5))
        ticks = {-1.0: "left", 0.0: "middle", 1.0: "right"}
        return (
            Panel(scene, "Gouraud", marks=marks, shared=False),
            Plot(curves, (-1.05, 1.05), (0, 1), "along the dashed row", "brightness", xticks=ticks),
        )

    return explore(
        draw,
        light_angle=(-80, 30),
        shininess=(10, 300, 5),
        alt="Along one row, flat shading is a staircase, Gouraud joins the vertices with straight "
        "lines, and Phong follows the exact curve up to its peak.",
    )


def error_plot(triangles: Sequence[int], errors: Mapping[str, Sequence[float]]) -> View:
    """Each shading's error against the number of triangles."""
    curves = [
        Curve(triangles, errors[shading], shading.capitalize(), COLORS[shading], style)
        for shading, style in zip(SHADINGS, ("s-", "o-", "^--"), strict=True)
    ]
    every = np.concatenate([errors[shading] for shading in SHADINGS])
    x, y = (min(triangles) / 1.5, max(triangles) * 1.5), (every.min() / 2, every.max() * 2)
    return explore(
        Plot(curves, x, y, "triangles", "mean error, % of white", log="xy"),
        size=(600, 340),
        alt="Error falls as triangles are added: slowly for flat shading, and twice as steeply "
        "for Gouraud and Phong, with Phong the lowest.",
    )
