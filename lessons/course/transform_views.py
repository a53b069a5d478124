"""The views of lesson 12."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..formulas.normals import face_normal, transform_normals
from ..formulas.vectors import Array, angle_between, normalize, stack
from ..models import shapes
from ..models.mesh import Mesh
from ..rendering.camera import Camera
from ..rendering.hits import Hits
from ..rendering.lights import Material, Sun
from ..rendering.scene import Scene
from ..showing import palette
from ..showing.handles import Handle
from ..showing.heat import Heat
from ..showing.marks import Arrow, Dot, Label, Line, Mark, Polygon, circle
from ..showing.panels import Diagram, Panel
from ..showing.view import View, explore
from .sketch import CORNER_COLORS, left_of, numbers, on_dial, square_corner

NAIVE = palette.VERTEX
SUN, GLOSSY = Sun((-0.45, 0.85, 0.35)), Material(specular=0.5, shininess=50)
CAMERA = Camera.framing((0, 0.05, 0), 1.5, toward=(0, 2.2, 8))
TURN = np.arange(16) * np.pi / 8
RING = stack(np.cos(TURN), np.sin(TURN), 0)


def scale_and_shear(height: float, shear: float) -> Array:
    return np.array([(1, shear * height, 0), (0, height, 0), (0, 0, 1)])


def _moved(mesh: Mesh, matrix: Array, rule: Callable[..., Array], color: str, title: str) -> Panel:
    """A ball under the matrix, whose normals and arrows follow the rule."""
    normals = rule(mesh.vertices, matrix)[mesh.faces]  # on the unit ball, N is the position
    scene = Scene(Mesh(mesh.vertices @ matrix.T, mesh.faces, normals), CAMERA, SUN, GLOSSY)
    arrows = Arrow(RING @ matrix.T, 0.36 * rule(RING, matrix), color, width=2, hide=True)
    return Panel(scene, title, marks=[arrows], alt=f"{title}: the ball with a ring of normals.")


def naive(normals: Array, matrix: Array) -> Array:
    return normalize(normals @ matrix.T)


def squashed_ball(rule: Callable[..., Array] = naive, title: str = "Moved like points") -> View:
    """A ball to scale and shear: normals by `rule`, the right ones, and the angle between them."""
    ball = shapes.sphere(28)

    def draw(height: float = 0.4, shear: float = 0.0) -> list[Panel]:
        matrix = scale_and_shear(height, shear)
        tried = _moved(ball, matrix, rule, NAIVE if rule is naive else palette.INK, title)
        right = _moved(ball, matrix, transform_normals, palette.N, "Square to the surface")
        back = np.linalg.inv(matrix)
        to_normal = (back.T @ back).astype(np.float32)

        def error(scene: Scene, hits: Hits) -> Array:
            return angle_between(hits.normals, hits.points.astype(np.float32) @ to_normal)

        alt = "The angle between the two normals at each point."
        return [tried, right, Panel(tried.scene, "Error", error, heat=Heat(80, unit="°"), alt=alt)]

    return explore(
        draw,
        height=(0.2, 1.0, 0.01),
        shear=(-0.8, 0.8, 0.01),
        tools="light orbit",
        size=(300, 290),
        alt="A squashed ball, lit by two sets of normals.",
    )


def right_angle() -> View:
    """A circle with a tangent and a normal, before and after a matrix whose columns are dragged."""
    outline, steps = circle((0, 0), 1), np.linspace(-1, 1, 5)
    grid = np.array([[(s, -1), (s, 1)] for s in steps] + [[(-1, s), (1, s)] for s in steps])

    def sheet(matrix: Array, point: Array, tangent: Array) -> list[Mark]:
        along = 0.85 * normalize(matrix @ tangent)
        return [
            Line(grid @ matrix.T, palette.FAINT, 1),
            Polygon(outline @ matrix.T, palette.MUTED, 0.15),
            Line(outline @ matrix.T, width=2),
            Line([matrix @ point - along, matrix @ point], palette.INK, 1, dashed=True),
        ]

    def draw(point: Array, x: Array, y: Array) -> list[Diagram | str]:
        matrix, tangent = np.c_[x, y], left_of(point)
        before = [
            *sheet(np.eye(2), point, tangent),
            square_corner(point, point, tangent, 0.2),
            Arrow(point, 0.8 * tangent, label="T"),
            Arrow(point, 0.8 * point, palette.N, "N", 3),
        ]
        at, along, wrong = matrix @ point, normalize(matrix @ tangent), normalize(matrix @ point)
        after = sheet(matrix, point, tangent)
        after += [Arrow((0, 0), [x, y], palette.FACE, width=1.5)]
        if abs(np.linalg.det(matrix)) < 0.01:
            text = "The circle is flattened: M has no inverse, and there is no outside to face."
        else:
            right = normalize(np.linalg.inv(matrix).T @ point)
            apart = angle_between(wrong, right) > 14
            after += [
                square_corner(at, right, along, 0.2),
                Arrow(at, 0.8 * along, label="MT"),
                Arrow(at, 0.8 * right, palette.N, "N′" * bool(apart), 4),
                Arrow(at, 0.8 * wrong, NAIVE, "MN", 2),
                Dot(at),
            ]
            text = (
                f"M has the columns x = {numbers(x)} and y = {numbers(y)}. "
                f"MN meets the tangent at {angle_between(wrong, along):.0f}°."
            )
        reach = (-2.6, 2.6), (-2.3, 2.5)
        return [
            Diagram(before, *reach, "Before: drag the point", alt="A circle; N is square to T."),
            Diagram(after, *reach, "After M: drag x and y", alt="An ellipse; MN is not."),
            text,
        ]

    def near(point: Array) -> Array:
        return point / max(1, float(np.hypot(*point)) / 1.4)

    return explore(
        draw,
        point=Handle((-0.6, 0.8), keep=on_dial(1)),
        x=Handle((1.4, 0), "x", palette.FACE, near, panel=1),
        y=Handle((0, 0.6), "y", palette.FACE, near, panel=1),
        alt="A matrix keeps tangents tangent, but does not keep right angles.",
    )


def letter() -> Mesh:
    """A solid F, which no turn makes into its mirror image on the page."""
    x, y = np.array([(0, 1, 1, 2.4, 2.4, 1, 1, 3, 3, 0), (0, 0, 2, 2, 3, 3, 4, 4, 5, 5)])
    vertices = np.concatenate([stack(x - 1.5, y - 2.5, z) for z in (0.6, -0.6)]) * 0.4
    front = np.array(
        [(0, 1, 2), (2, 3, 4), (2, 4, 5), (0, 2, 5), (0, 5, 9), (5, 6, 9), (6, 7, 8), (6, 8, 9)]
    )
    k, after = np.arange(10), (np.arange(10) + 1) % 10
    walls = [np.c_[k, k + 10, after + 10], np.c_[k, after + 10, after]]
    return Mesh(vertices, np.concatenate([front, front[:, ::-1] + 10, *walls]))


def _winding(corners: Array) -> list[Mark]:
    """A triangle with its corners in order, and the normal that the order gives."""
    middle = corners.mean(axis=0)
    edges = np.roll(corners, -1, axis=0) - corners
    marks: list[Mark] = [Arrow(corners + 0.07 * edges, 0.86 * edges, palette.INK, width=1.8)]
    for corner, name, color in zip(corners, "ABC", CORNER_COLORS, strict=True):
        marks += [Dot(corner, color), Label(middle + 1.2 * (corner - middle), name, color)]
    normal = face_normal(*corners)
    return [
        *marks,
        Arrow(middle + (0, 0.3, 0), (0, 0, 1.15), palette.N, "N′", 3),
        Arrow(
            middle, 1.15 * normal, palette.FACE, "face" * bool(normal.any()), 3, bool(normal[2] < 0)
        ),
    ]


def mirror() -> View:
    """A scale in x that passes through zero, and the swap that mends what it does."""
    solid, corners = letter(), np.array([(-0.8, -0.85, 0), (0.7, -0.95, 0), (0.1, 0.85, 0)])
    camera, sun = Camera.framing((0, 0.05, 0), 1.3, toward=(6, 2.4, 8)), Sun((0.3, 0.6, 0.8))
    paper = Material("#56627a", 0.5, 0)

    def draw(x_scale: float = -1.0, swap_two_corners: bool = False) -> list[Panel | str]:
        scale, order = np.array([x_scale, 1, 1]), [0, 2, 1] if swap_two_corners else [0, 1, 2]
        triangle = (corners * scale)[order]
        mesh = Mesh(solid.vertices * scale, solid.faces[:, order])
        scene = Scene(mesh, camera, sun, Material(ambient=0.1, specular=0), "flat", "keep")
        one = Scene(Mesh(triangle, [(0, 1, 2)]), camera, sun, paper, "flat")
        outward = (x_scale > 0) != swap_two_corners
        verdict = "the faces point outward" if outward else "every face points inward"
        return [
            Panel(one, "One front face", marks=_winding(triangle), alt="Its corners, in order."),
            Panel(scene, "Lit by face normals", alt="A letter F, dark when it is inside out."),
            Panel(replace(scene, backfaces="cull"), "Back faces hidden", alt="The F, culled."),
            f"det M = {x_scale:z.2f}, and {verdict}." if x_scale else "det M = 0: the F is flat.",
        ]

    return explore(
        draw,
        x_scale=(-1.0, 1.0, 0.05),
        tools="orbit",
        alt="A mirror reverses the order of each triangle's corners, and turns a mesh inside out.",
    )
