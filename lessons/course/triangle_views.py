"""The views of lesson 03."""

from collections.abc import Sequence

import numpy as np

from ..formulas.lighting import lambert
from ..formulas.normals import face_forward
from ..formulas.vectors import Array, cross, dot, length, normalize, stack
from ..models.mesh import Mesh
from ..rendering.camera import Camera
from ..rendering.scene import Scene
from ..showing import palette
from ..showing.handles import Handle
from ..showing.marks import Arrow, Dot, Label, Line, Mark, Polygon
from ..showing.panels import Diagram, Panel
from ..showing.view import View, explore
from . import sketch

REACH = np.array([3.0, 2.0])
FLOOR = Mesh(sketch.lifted(REACH * [(-1, -1), (1, -1), (1, 1), (-1, 1)]), [(0, 1, 2), (0, 2, 3)])
GRID = np.array(
    [[(x, -2), (x, 2)] for x in range(-3, 4)] + [[(-3, y), (3, y)] for y in range(-2, 3)]
)
PAPER = (-3.2, 3.2), (-2.2, 2.6)
TRIANGLE = np.array([(-1.9, -1.2), (2.0, -0.7), (-0.3, 1.5)])
SIZE = 450, 340


def on_the_floor(marks: Sequence[Mark], title: str, alt: str) -> Panel:
    """Marks in 3D, over the graph paper of the diagram beside them."""
    scene = Scene(FLOOR, Camera((2.4, 6.3, 8.8), (0, 0.6, 0)))
    grid = Line(sketch.lifted(GRID), palette.FAINT, 1)
    return Panel(scene, title, lambda scene, hits: (0.027, 0.035, 0.055), [grid, *marks], alt=alt)


def corners_in_space(corners: Array) -> list[Mark]:
    named = zip(corners, sketch.CORNER_COLORS, "ABC", strict=True)
    marks: list[Mark] = []
    for corner, color, name in named:
        beside = corner + normalize(corner - corners.mean(axis=0)) * [0.4, 0, 0.65]
        marks += [Dot(corner, color, radius=5), Label(beside, name, color, size=1.1)]
    return marks


def winding(corners: Array) -> tuple[float, str]:
    """For corners in 2D: how far (B − A) × (C − A) points up from the floor, and how they run."""
    a, b, c = sketch.lifted(corners)
    up = float(cross(b - a, c - a)[1].round(2))
    return up, "counterclockwise" if up > 0 else "clockwise" if up < 0 else "in a line"


def _circling(corners: Array) -> list[Mark]:
    """An arrow that circles inside the triangle, from A past B to C."""
    sides = length(np.roll(corners, 1, axis=0) - np.roll(corners, -1, axis=0))
    up = winding(corners)[0]
    if abs(up) < 0.15 * sides.sum() + 1e-9:
        return []
    center, radius = sides @ corners / sides.sum(), 0.6 * abs(up) / sides.sum()
    turn = sketch.lean(corners[0] - center) - np.sign(up) * np.linspace(-40, 220, 31)
    points = center + radius * sketch.heading(turn)
    return [
        Line(points, palette.INK, 2),
        Arrow(points[-1], 0.2 * normalize(points[-1] - points[-2]), width=2),
    ]


def cross_product() -> View:
    """Three corners to drag on the floor, and the cross product of two edges standing on it."""

    def figure(corners: Array) -> list[Mark]:
        a, b, c = corners
        return [
            Polygon([b, b + c - a, c], palette.FACE, 0.1),
            Line([b, b + c - a, c], palette.MUTED, 1, dashed=True),
            Polygon(corners, palette.FACE, 0.35),
            Arrow(a, 0.95 * (b - a), palette.B),
            Arrow(a, 0.95 * (c - a), palette.C),
        ]

    def draw(a: Array, b: Array, c: Array) -> tuple[Diagram, Panel, str]:
        flat = np.array([a, b, c])
        (up, runs), corners = winding(flat), sketch.lifted(flat)
        side = 1 if up >= 0 else -1
        above = [
            Line(GRID, palette.FAINT, 0.6),
            *figure(flat),
            *_circling(flat),
            *(
                Label(at, name, color, tuple(26 * normalize(at - flat.mean(axis=0))), size=1.1)
                for at, name, color in zip(flat, "ABC", sketch.CORNER_COLORS, strict=True)
            ),
            sketch.name_at((a + b) / 2, -side * sketch.left_of(b - a), "B − A", palette.B),
            sketch.name_at((a + c) / 2, side * sketch.left_of(c - a), "C − A", palette.C),
        ]
        tall = up / 4  # at full length, all but small triangles' arrows would leave the picture
        space = [
            *figure(corners),
            Arrow(corners[0], (0, tall, 0), palette.N, width=3.5, dashed=up < 0),
            Label(
                corners[0] + [0, np.clip(tall, 1.5, 2.3) if up > 0 else -2.2, 0],
                "(B − A) × (C − A)",
                palette.N,
                *(((12, 0), "start") if up > 0 else ((0, -26), "middle")),
            ),
            *corners_in_space(corners),
        ]
        points = "up" if up > 0 else "down, through the floor" if up < 0 else "nowhere"
        return (
            Diagram(
                above,
                *PAPER,
                f"From above: {runs}",
                alt="A triangle, the two edges that leave A, and the parallelogram they span.",
            ),
            on_the_floor(
                space, "In space", "The cross product stands at A, square to the triangle."
            ),
            f"The cross product points {points}. Its length is {abs(up):.2f}, "
            f"and the triangle's area is {abs(up) / 2:.2f}.",
        )

    places, keep = [(-1.8, -0.2), (1.6, -0.3), (-0.3, 1.5)], sketch.within(0.4 - REACH, REACH - 0.4)
    a, b, c = (
        Handle(at, "", color, keep) for at, color in zip(places, sketch.CORNER_COLORS, strict=True)
    )
    return explore(draw, a=a, b=b, c=c, tools="orbit", size=SIZE)


def edge_tests(point: Array, corners: Array) -> Array:
    """For the edges AB, BC and CA in 2D: a number that is positive if the point is on the left."""
    return dot(sketch.left_of(np.roll(corners, -1, axis=0) - corners), point - corners)


def ray_and_triangle() -> View:
    """A ray to aim at a triangle's plane, and the three edges that it must be left of."""
    origin, corners = np.array([-2.4, 2.3, 0.4]), sketch.lifted(TRIANGLE)
    edges = np.roll(TRIANGLE, -1, axis=0) - TRIANGLE

    def draw(point: Array) -> tuple[Diagram, Panel, str]:
        tests, target = edge_tests(point, TRIANGLE), sketch.lifted(point)
        hit = bool((tests >= 0).all())
        above: list[Mark] = [Polygon(TRIANGLE, palette.FACE, 0.45 if hit else 0.12)]
        for start, edge, test in zip(TRIANGLE, edges, tests, strict=True):
            color, outward = palette.INK if test >= 0 else palette.VERTEX, -sketch.left_of(edge)
            line = start + np.array([-5 * edge, 5 * edge])
            above += [
                Polygon([*line, *(line[::-1] + 5 * outward)], color, 0.13 * (test < 0)),
                Line(line, palette.FAINT, 1, dashed=True),
                Arrow(start, 0.97 * edge, color),
                sketch.name_at(start + edge / 2, outward, "yes" if test >= 0 else "no", color),
            ]
        space: list[Mark] = [
            Polygon(corners, palette.FACE, 0.45 if hit else 0.12),
            Line(corners, palette.MUTED, closed=True),
            Line([origin, origin * [1, 0, 1]], palette.FAINT, dashed=True),
            Line([origin, target], palette.INK),
            Arrow(origin, normalize(target - origin), width=3.5),
            Dot(origin, label="O", radius=5),
            Arrow((2.2, 0, -1.2), (0, 1, 0), palette.N, "N"),
            *corners_in_space(corners),
            Dot(target, label="P", radius=5),
        ]
        return (
            Diagram(
                above + sketch.named_corners(TRIANGLE)[1:],
                *PAPER,
                "Is P to the left of each edge?",
                alt="A triangle whose edges run counterclockwise, each saying yes or no to P.",
            ),
            on_the_floor(
                space, "The ray meets the plane at P", "A ray comes down to the triangle's plane."
            ),
            f"The plane is met at t = {length(target - origin):.2f}. The edges give "
            f"{sketch.numbers(tests)}: {'a hit' if hit else 'a miss'}.",
        )

    point = Handle((0.2, -0.1), "P", keep=sketch.within((-2.9, -1.9), (2.7, 2)))
    return explore(draw, point=point, tools="orbit", size=SIZE)


def _clear_of_the_sheet(v: Array) -> Array:
    """The side of a line along v that leads away from the level sheet."""
    return sketch.left_of(v) * (1 if v[0] * v[1] >= 0 else -1)


def two_sides() -> View:
    """An eye and a lamp to drag around a sheet, and what three recipes make of it."""
    here, stored = np.zeros(2), np.array([0.0, 1.0])

    def draw(eye: Array, lamp: Array) -> tuple[Diagram, str]:
        to_light, direction = normalize(lamp), -normalize(eye)
        normal = face_forward(stored, direction)
        right = lambert(normal, to_light)
        marks: list[Mark] = [
            Line([(-1.9, 0), (1.9, 0)], palette.MUTED, 6),
            Label((-1.9, 0), "front", palette.MUTED, (0, 16), "start"),
            Label((-1.9, 0), "back", palette.MUTED, (0, -16), "start"),
            Line([here, lamp], palette.L, 1, dashed=True),
            Line([here, eye], palette.V, 1, dashed=True),
            Arrow(eye, 0.7 * direction, palette.INK),
            sketch.name_at(eye + 0.5 * direction, _clear_of_the_sheet(eye), "D"),
            Arrow(here, stored, palette.FACE, "face normal" * bool(normal[1] < 0), 2, dashed=True),
            Arrow(here, to_light, palette.L, width=3),
            sketch.name_at(
                0.85 * to_light,
                _clear_of_the_sheet(lamp),
                "L",
                palette.L,
            ),
            Label(eye, "eye", palette.V, (0, 26 if eye[1] > 0 else -26), size=1.1),
            Arrow(here, normal, palette.N, "N", 3.5),
        ]
        recipes = {
            "flip, then light": right,
            "never flip": lambert(stored, to_light),
            "absolute value": abs(dot(stored, to_light)),
        }
        for height, (name, light) in zip((1.6, 0.15, -1.3), recipes.items(), strict=True):
            wrong = abs(light - right) > 0.005
            marks += sketch.swatch((3.9, height), 0.42, light, name)
            marks.append(
                Label((4.45, height), "wrong" * bool(wrong), palette.VERTEX, anchor="start")
            )
        seen = "front" if normal[1] > 0 else "back"
        lamp_side = (
            "that side"
            if right > 0.005
            else "neither side"
            if abs(lamp[1]) < 0.005
            else "the other side"
        )
        return (
            Diagram(marks, (-2.5, 5.3), (-2.6, 2.6)),
            f"The eye sees the {seen}, and the lamp lights {lamp_side}.",
        )

    return explore(
        draw,
        eye=Handle(sketch.heading(-130), "", palette.V, sketch.on_dial(2)),
        lamp=Handle(sketch.heading(40), "lamp", palette.L, sketch.on_dial(2)),
        size=(600, 390),
        alt="A sheet from the side, with the eye below it and the lamp above. Flipping the normal "
        "first makes the back dark, as it should be. The two other recipes make it bright.",
    )


def moebius_strip(steps: int = 36) -> Mesh:
    """A ribbon with half a twist, whose ends are joined front to back."""
    turn, across = np.meshgrid(
        np.linspace(0, 2 * np.pi, steps + 1), np.linspace(-0.4, 0.4, 4), indexing="ij"
    )
    out = 1 + across * np.cos(turn / 2)
    vertices = stack(out * np.sin(turn), across * np.sin(turn / 2), -out * np.cos(turn))
    first = np.arange(4 * steps).reshape(steps, 4)[:, :3].reshape(-1, 1)
    return Mesh(vertices.reshape(-1, 3), (first + np.array([0, 4, 5, 0, 5, 1])).reshape(-1, 3))
