"""The views of lesson 05."""

from functools import cache

import numpy as np

from ..formulas.averaging import vertex_normals, votes
from ..formulas.vectors import Array, Indices, angle_between, length, normalize
from ..models import shapes
from ..models.mesh import Mesh
from ..rendering.camera import Camera
from ..rendering.lights import Material, Sun
from ..rendering.scene import Scene
from ..showing import palette
from ..showing.handles import Handle
from ..showing.marks import Arrow, Dot, Label, Line, Mark, Polygon, circle
from ..showing.panels import Diagram, Panel
from ..showing.view import View, explore

SLATE = Material("#9aa3b8", ambient=0.22, specular=0.2)  # red and blue both stand out on it
CORNER = np.ones(3)


def faces_and_vertices() -> View:
    """One mesh twice: with the normals of its faces, and with those of its vertices."""

    @cache
    def draw(shape: str, segments: int = 10) -> list[Panel]:
        mesh = shapes.sphere(segments) if shape == "sphere" else shapes.torus(segments)
        reach = 1.25 if shape == "sphere" else 1.35
        camera = Camera.framing((0, 0, 0), reach)
        flat, smooth = (Scene(mesh, camera, None, SLATE, way) for way in ("flat", "phong"))
        return [
            Panel(
                flat,
                "Face normals",
                face_arrows=True,
                wireframe=True,
                alt="Facets, each with a blue arrow.",
            ),
            Panel(
                smooth,
                "Vertex normals",
                vertex_arrows=True,
                wireframe=True,
                alt="Smooth, with a red arrow on each vertex.",
            ),
        ]

    return explore(
        draw,
        shape=["sphere", "torus"],
        segments=(6, 16, 2),
        tools="orbit",
        alt="The same triangles, lit with two kinds of normal.",
    )


def ridge() -> View:
    """Two faces seen edge-on, and the sum of their normals."""
    left, right = np.array([-1.6, -0.6]), np.array([1.6, -0.6])

    def draw(vertex: Array) -> tuple[Diagram, Diagram, str]:
        one, two = normalize([vertex - left, right - vertex])[:, ::-1] * [-1, 1]
        normal = normalize(one + two)
        surface: list[Mark] = [
            Polygon([left, vertex, right, right - [0, 3], left - [0, 3]], opacity=0.16),
            Line([left, vertex, right], palette.INK, 2.5),
            Dot([left, right], radius=3),
            Arrow((left + vertex) / 2, 0.7 * one, palette.FACE, "n₁"),
            Arrow((right + vertex) / 2, 0.7 * two, palette.FACE, "n₂"),
            Arrow(vertex, 0.7 * normal, palette.VERTEX, "N", width=3.5),
        ]
        adding: list[Mark] = [
            Line(circle((0, 0), 1)[:49], dashed=True),
            Label((1, 0), "length 1", palette.MUTED, offset=(0, -16)),
            Line([[one, one + two], [two, one + two]], palette.FACE, 1.2, dashed=True),
            Line([(0, 0), one + two], palette.INK, 1.2),
            Dot(one + two, label="n₁ + n₂"),
            Arrow((0, 0), one, palette.FACE),
            Arrow((0, 0), two, palette.FACE),
            Arrow((0, 0), normal, palette.VERTEX, width=3.5),
            Label(normal, "N", palette.VERTEX, offset=(-14, 12), size=1.1),
            Dot((one + two) / 2, radius=3.5),
        ]
        return (
            Diagram(surface, (-2.4, 2.4), (-1.6, 2.0), "Two faces, seen edge-on"),
            Diagram(adding, (-1.5, 1.5), (-0.35, 2.45), "Add, then normalize"),
            f"The sum has length {length(one + two):.2f}. The average (the white dot on the red "
            f"arrow) has length {length(one + two) / 2:.2f}. N has length 1.",
        )

    def keep(point: Array) -> Array:
        return point.clip([-1.1, -1.3], [1.1, 0.8])

    return explore(
        draw,
        vertex=Handle((-0.5, 0.55), color=palette.VERTEX, keep=keep),
        alt="Two blue face normals add up to a vector, along which lies the red vertex normal N.",
    )


def pebble() -> Mesh:
    """A lumpy ball, for whose normals there is no ready formula."""
    ball = shapes.sphere(28, 16)
    x, y, z = ball.vertices.T
    lumps = 0.15 * np.sin(4 * x + 1) * np.cos(3 * z) + 0.11 * np.sin(5 * y + 2 * z)
    return Mesh(ball.vertices * (1 + lumps[:, None]), ball.faces)


def cut_corner(slices: int, reach: float) -> tuple[Array, Indices]:
    """The triangles that touch a cube's corner, which is vertex 0. Those of the top come first.

    Two cover the front and two the right side. On top, `slices` of them fan out over a square
    whose side is `reach` times the cube's.
    """
    far, half = 1 - 2 * reach, slices // 2
    top = np.r_[
        np.linspace((1, 1, far), (far, 1, far), half, endpoint=False),
        np.linspace((far, 1, far), (far, 1, 1), slices - half + 1),
    ]
    sides = [(-1, 1, 1), (-1, -1, 1), (1, -1, 1), (1, -1, -1), (1, 1, -1)]
    starts = np.r_[1 : slices + 1, slices + 2 : slices + 6]
    return np.vstack([CORNER, top, sides]), np.c_[0 * starts, starts, starts + 1]


def weightings() -> View:
    """A cube's corner under the three weightings, while its top is cut up."""
    camera = Camera.framing((0.35, 0.3, 0), 1.92, toward=(0.36, 0.62, 1))
    scene = Scene(shapes.cube(), camera, Sun((0.15, 0.6, 0.35)), Material("#5f687b", 0.2, 0))

    def panel(vertices: Array, faces: Indices, weighting: str, reach: float) -> Panel:
        normals, weights = votes(vertices, faces, weighting)
        shares = weights[:, 0] @ normals / weights[:, 0].sum()
        normal = vertex_normals(vertices, faces, weighting)[0]
        error, far = angle_between(normal, CORNER), 1 - 2 * reach
        rest = [[(far, 1, far), end] for end in [(-1, 1, -1), (1, 1, -1), (-1, 1, 1)]]
        marks: list[Mark] = [
            Polygon(vertices[faces], palette.FACE, 0.28),
            Line(rest, palette.MUTED, 1.1, hide=True),
            Line(vertices[faces], palette.INK, 1.1, closed=True, hide=True),
            Arrow(CORNER, 1.5 * normal, palette.VERTEX, width=3.5),
            Line([CORNER, CORNER + 1.9 * normalize(CORNER)], palette.INK, 1.3, dashed=True),
            Dot(CORNER, palette.VERTEX),
        ]
        right, top, front = (f"{share:.0%}" for share in shares)
        marks += [
            Label((1, -1, 0.7), f"right {right}", palette.FACE, (12, -2), "start"),
            Label((-0.4, 1, -1), f"top {top}", palette.FACE, (0, 16)),
            Label((-0.2, -1, 1), f"front {front}", palette.FACE, (-14, -16)),
        ]
        title = f"{weighting.capitalize()}: {error:.1f}° off"
        return Panel(scene, title, marks=marks, alt=f"{title}.")

    def draw(slices: int = 6, reach: float = 1.0) -> list[Panel]:
        return [panel(*cut_corner(slices, reach), w, reach) for w in ("uniform", "area", "angle")]

    return explore(
        draw,
        slices=(2, 12),
        reach=(0.2, 1.0, 0.05),
        tools="",
        alt="A cube with a sliced top. The red normal of its corner should lie on the dashed line.",
    )
