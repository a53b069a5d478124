"""The views of lesson 04."""

import numpy as np

from ..formulas.blending import barycentric, blend, smooth_normal
from ..formulas.vectors import Array, direction_to, dot, length, normalize, stack
from ..models import shapes
from ..models.mesh import Mesh
from ..rendering.camera import Camera
from ..rendering.lights import Material, PointLight
from ..rendering.scene import Scene
from ..showing import palette
from ..showing.handles import Handle
from ..showing.marks import Arrow, Dot, Label, Line, Mark, Polygon, arc
from ..showing.panels import Diagram, Panel
from ..showing.view import View, explore
from . import sketch
from .triangle_views import SIZE, TRIANGLE


def weights_at(point: Array) -> Array:
    """The weights of a point in the diagrams' triangle."""
    return barycentric(sketch.lifted(point), *sketch.lifted(TRIANGLE))


def rounded(weights: Array) -> Array:
    """To two places, such that they still add up to 1."""
    return np.diff(np.cumsum(weights).round(2), prepend=0)


def inside(point: Array) -> Array:
    """Keeps a handle in the triangle."""
    weights = np.maximum(0, weights_at(point))
    return weights / weights.sum() @ TRIANGLE


def _parts(point: Array) -> list[Mark]:
    """The three triangles about a point, each in the color of the corner that it lies opposite.

    One whose area is negative is cut out of the others.
    """
    marks: list[Mark] = []
    names: list[Mark] = []
    weights = rounded(weights_at(point))
    for k in np.argsort(-weights):
        weight, color = float(weights[k]), sketch.CORNER_COLORS[k]
        start, end = TRIANGLE[k - 2], TRIANGLE[k - 1]
        marks += [
            Polygon(
                [start, point, end], *((color, 0.5) if weight >= 0 else (palette.GROUND, 0.85))
            ),
            Line([start, point, end], color, dashed=weight < 0),
        ]
        outward, text = sketch.left_of(start - end), f"{'ABC'[k]}: {weight:z.2f}"
        names.append(
            sketch.name_at((start + end) / 2 + 0.06 * normalize(outward), outward, text, color)
        )
    return marks + sketch.named_corners(TRIANGLE) + names


def three_areas() -> View:
    """A point to drag, the three areas that it cuts off, and the weights as bars."""

    def draw(point: Array) -> tuple[Diagram, str]:
        weights, marks = rounded(weights_at(point)), _parts(point)
        marks += [
            Line([(2.9, -0.8), (4.5, -0.8)]),
            Line([(2.9, 1), (4.5, 1)], palette.FAINT, dashed=True),
            Label((2.9, -0.8), "0", palette.MUTED, (-10, 0)),
            Label((2.9, 1), "1", palette.MUTED, (-10, 0)),
        ]
        for x, weight, name, color in zip(
            (3.2, 3.7, 4.2), weights, "ABC", sketch.CORNER_COLORS, strict=True
        ):
            top = -0.8 + 1.8 * weight
            marks += [
                Polygon(
                    [(x - 0.17, -0.8), (x + 0.17, -0.8), (x + 0.17, top), (x - 0.17, top)],
                    color,
                    0.85,
                ),
                Label((x, -0.8), name, color, (0, -14 if weight > -0.005 else 14), size=1.1),
            ]
        sum_ = " + ".join(
            f"{weight:z.2f} {name}" for weight, name in zip(weights, "ABC", strict=True)
        )
        where = "" if weights.min() > -0.005 else "     A weight is negative: P is outside."
        return Diagram(marks, (-2.5, 4.7), (-2, 2.1)), f"P = {sum_.replace('+ -', '− ')}{where}"

    return explore(
        draw,
        point=Handle((-0.55, -0.35), "P", keep=sketch.within((-2.1, -1.6), (2.2, 1.6))),
        size=(600, 345),
        alt="Lines from P to the corners cut a triangle in three. Each part has the color of the "
        "corner opposite it, and a bar shows its share of the area.",
    )


def sagging() -> View:
    """Normals blended along one edge, and the same arrows from one point."""
    here = np.zeros(2)

    def draw(point: Array, spread: int = 110) -> tuple[Diagram, Diagram, str]:
        na, nb = sketch.heading([-spread / 2, spread / 2])
        shares, share = np.linspace(0, 1, 81)[:, None], (point[0] + 1) / 2
        feet, blends = stack(2 * shares[:, 0] - 1, 0), (1 - shares) * na + shares * nb
        mixed = (1 - share) * na + share * nb

        def arrows(foot: Array, a: Array, b: Array) -> list[Mark]:
            return [
                Arrow(a, na, palette.A, width=3),
                Arrow(b, nb, palette.B, width=3),
                Arrow(foot, normalize(mixed), palette.N, "N", 2.5),
                Arrow(foot, mixed, palette.INK, width=4.5),
            ]

        edge: list[Mark] = [
            Line(feet + normalize(blends), palette.N, 1, dashed=True),
            Arrow(feet[::8], blends[::8], "#69738a", width=1.5),
            Line(feet[[0, -1]], palette.MUTED, 4),
            *arrows(point, feet[0], feet[-1]),
            Label(feet[0], "A", palette.A, (0, -26), size=1.1),
            Label(feet[-1], "B", palette.B, (0, -26), size=1.1),
        ]
        together: list[Mark] = [
            Polygon(arc(here, na, nb, 1), palette.N, 0.14),
            Line(sketch.heading(np.arange(-90, 91, 3)), palette.MUTED, 1, dashed=True),
            Line([na, nb], palette.INK, 1),
            *arrows(here, here, here),
            Label(na, "at A", palette.A, (-14, -6), "end"),
            Label(nb, "at B", palette.B, (14, -6), "start"),
            Label((1, 0), "length 1", palette.MUTED, (0, -16)),
        ]
        return (
            Diagram(
                edge,
                (-2.15, 2.15),
                (-0.5, 1.6),
                "Along the edge from A to B",
                alt="Blended normals fan out along an edge, and are shortest in the middle.",
            ),
            Diagram(
                together,
                (-1.45, 1.45),
                (-0.25, 1.4),
                "The same arrows, from one point",
                alt="The blend ends on the straight line between two tips, inside the unit circle.",
            ),
            f"The blend (white) has length {length(mixed):.2f}. N is the blend, normalized.",
        )

    point = Handle((-0.2, 0), keep=sketch.within((-1, 0), (1, 0)))
    return explore(draw, point=point, spread=(0, 170, 5), size=(450, 270))


def at_the_outline() -> Diagram:
    """A ray that meets the front of a face where the blended normal already leans away from it."""
    corners = sketch.heading(np.arange(-162, 199, 60))
    first, second = corners[2], corners[3]
    point = 0.1 * first + 0.9 * second
    marks: list[Mark] = [
        Polygon(corners, sketch.CLAY, 0.16),
        Line(corners, sketch.CLAY, 2.5),
        Line([point, point + [0, 0.9]], palette.MUTED, 1, dashed=True),
        Arrow(point - [1.25, 0], (1.25, 0), palette.INK, width=2),
        Label(point - [1.1, 0], "ray", offset=(0, 14)),
        Arrow(point, 0.7 * normalize(first + second), palette.FACE, width=3),
        Arrow(point, 0.7 * normalize(point), palette.N, width=3),
        Label(point + 0.7 * normalize(first + second), "face", palette.FACE, (-8, 0), "end"),
        Label(point + 0.7 * normalize(point), "blended", palette.N, (8, 0), "start"),
        Dot(point),
    ]
    return Diagram(
        marks,
        (-1.1, 1.3),
        (-0.1, 2.2),
        "Near the outline",
        alt="A ray grazes the top of a polygon. The face normal leans toward the ray's "
        "origin, and the blended normal leans away.",
    )


def three_arrows() -> View:
    """A point to drag in a triangle, with N, L and V standing on it."""
    corners, eye, lamp = (
        sketch.lifted(TRIANGLE),
        np.array([1.5, 2.3, 0]),
        np.array([-1.5, 2.1, 0.5]),
    )
    normals = normalize(0.3 * (corners - corners.mean(axis=0)) + [0, 1, 0])
    scene = Scene(
        Mesh(corners, [(0, 1, 2)], normals[None]),
        Camera((0.6, 5.9, 7.8), (0, 0.75, 0)),
        PointLight((lamp[0], lamp[1], lamp[2])),
        Material("#6f7fa3", specular=0),
    )

    def draw(point: Array) -> tuple[Diagram, Panel, str]:
        weights = weights_at(point)
        at, normal = blend(weights, *corners), smooth_normal(weights, *normals)
        to_light, to_viewer = direction_to(at, lamp), direction_to(at, eye)
        marks: list[Mark] = [
            *(
                Arrow(*each, width=2)
                for each in zip(corners, normals, sketch.CORNER_COLORS, strict=True)
            ),
            Line([at, lamp], palette.L, 1, dashed=True),
            Line([at, eye], palette.V, 1, dashed=True),
            Dot(lamp, palette.L, "lamp", 7),
            Dot(eye, palette.V, "eye", 7),
            Arrow(at, to_light, palette.L, width=3.5),
            Label(at + to_light, "L", palette.L, (-14, -4), size=1.1),
            Arrow(at, to_viewer, palette.V, "V", 3.5),
            Arrow(at, normal, palette.N, width=3.5),
            Label(at + normal, "N", palette.N, (5, 12), size=1.1),
            Dot(at),
        ]
        return (
            Diagram(
                _parts(point), (-2.6, 2.6), (-1.8, 2.1), "The weights", alt="P and its three areas."
            ),
            Panel(
                scene,
                "The three arrows at P",
                marks=marks,
                alt="On a lit triangle, N leans between "
                "the corner normals, L points to a lamp and V to an eye.",
            ),
            f"N = {sketch.numbers(normal)}     N·L = {dot(normal, to_light):.2f}     "
            f"N·V = {dot(normal, to_viewer):.2f}",
        )

    return explore(draw, point=Handle((0.1, -0.3), "P", keep=inside), tools="orbit", size=SIZE)


def eight_faces() -> Scene:
    """The coarsest of balls, whose corner normals are at right angles, lit from near the eye."""
    return Scene(
        shapes.sphere(4, 2), Camera((1.5, 1.3, 4.2), (0.08, 0.05, 0)), PointLight((3, 5, 9))
    )


def side_lit_ball() -> Scene:
    """A coarse ball with a lit and an unlit stretch of outline, on a ground that shows both."""
    camera = Camera((0.2, 0.9, 4.9), (0, 0.08, 0))
    return Scene(shapes.sphere(6, 4), camera, PointLight((-6, 2, 1.5)), background="#3f5070")
