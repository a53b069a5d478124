"""The views of lesson 01."""

from collections.abc import Callable

import numpy as np

from ..formulas.lighting import lambert
from ..formulas.normals import sphere_normal
from ..formulas.rays import hit_sphere
from ..formulas.vectors import Array, direction_to, dot, length, normalize, stack
from ..models.exact import Sphere
from ..rendering.camera import Camera
from ..rendering.colors import linear_color
from ..rendering.scene import Scene
from ..showing import palette
from ..showing.handles import Handle
from ..showing.marks import Arrow, Dot, Label, Line, Mark, Polygon
from ..showing.panels import Diagram, Panel
from ..showing.plots import Curve, Plot
from ..showing.view import View, explore
from . import sketch

EYE, LAMP, PUPIL = np.array([-2.8, -0.5]), np.array([-0.3, 1.3]), 0.15
ROOM = (-3.2, 3.2), (-2.3, 2.1)
CENTER, RADIUS = np.array([1.1, 0.2]), 1.3
FAR = 20  # beyond the edge of every diagram


def two_ways() -> View:
    """Rays that start at the lamp, beside rays that start at the eye."""

    def draw(ball: Array, rays: int = 24) -> tuple[Diagram, Diagram, str]:
        room = [
            *sketch.disc(ball, 1),
            *sketch.bulb(LAMP, 0.26),
            Label(LAMP, "lamp", palette.L, (-42, 0)),
            Dot(EYE, palette.V, radius=9),
            Label(EYE, "eye", palette.V, (0, -24)),
        ]
        forward, arrived = _from_the_lamp(ball, rays)
        return (
            Diagram(
                forward + room,
                *ROOM,
                "From the lamp",
                alt="Rays leave a lamp in all directions. Few meet the ball, and those scatter.",
            ),
            Diagram(
                _from_the_eye(ball, rays) + room,
                *ROOM,
                "From the eye",
                alt="Rays fan out from an eye through a column of pixels. Where a ray meets the "
                "ball, its pixel takes the ball's color.",
            ),
            f"Useful rays from the lamp: {arrived} of {rays}. From the eye: all {rays}.",
        )

    ball = Handle((1.5, -0.5), "ball", sketch.CLAY, sketch.within((0.9, -1.3), (2.1, 0.1)), 1)
    return explore(draw, ball=ball, rays=(8, 120), size=(450, 340))


def _from_the_lamp(ball: Array, count: int) -> tuple[list[Mark], int]:
    """Rays that scatter off the ball at random, and how many of those enter the eye."""
    rays = sketch.heading((np.arange(count) + 0.5) * 360 / count)
    t = hit_sphere(LAMP, rays, ball, 1)
    hit = np.isfinite(t)
    points = LAMP + t[hit, None] * rays[hit]
    chance = sketch.heading(np.random.default_rng(3).uniform(0, 360, count)[hit])
    onward = normalize(sphere_normal(points, ball) + chance)
    to_eye = hit_sphere(points, onward, EYE, PUPIL)
    ends, seen = points + np.minimum(to_eye, FAR)[:, None] * onward, np.isfinite(to_eye)
    marks: list[Mark] = [
        Line(sketch.segments(LAMP, LAMP + FAR * rays[~hit]), palette.FAINT, 1),
        Line(sketch.segments(LAMP, points), palette.L, 1.3),
        Line(sketch.segments(points, ends), sketch.CLAY, 1.3),
        Line(sketch.segments(points, ends)[seen], palette.V, 3),
    ]
    return marks, int(seen.sum())


def _from_the_eye(ball: Array, count: int) -> list[Mark]:
    """One ray through each of a column of pixels, and the color that it finds."""
    edges = EYE + stack(1.9, np.linspace(-1, 1, count + 1))
    rays = (edges[1:] + edges[:-1]) / 2 - EYE
    t = hit_sphere(EYE, rays, ball, 1)
    hit = np.isfinite(t)
    points = EYE + t[hit, None] * rays[hit]
    light = 0.06 + lambert(sphere_normal(points, ball), direction_to(points, LAMP))
    half = np.array([0.14, 0])
    pixels = np.stack([edges[:-1] - half, edges[:-1] + half, edges[1:] + half, edges[1:] - half], 1)
    colors = light[:, None] * linear_color("clay", sketch.CLAY)
    return [
        Line(sketch.segments(EYE, EYE + FAR * rays[~hit]), palette.FAINT, 1),
        Line(sketch.segments(EYE, points), palette.V, 1.3 if count < 50 else 0.6),
        Dot(points, palette.INK, radius=2),
        Polygon(pixels, "#000000", 1),
        *(Polygon(pixel, color, 1) for pixel, color in zip(pixels[hit], colors, strict=True)),
        Line([*pixels[0, :2], *pixels[-1, 2:]], palette.MUTED, 1, closed=True),
        Label(edges[0], "pixels", palette.MUTED, (0, -14)),
    ]


def crossings(origin: Array, direction: Array) -> Array:
    """Both t at which the ray's line meets the diagram's circle, the smaller first; or none."""
    offset = origin - CENTER
    roots = np.roots(
        [dot(direction, direction), 2 * dot(offset, direction), dot(offset, offset) - RADIUS**2]
    )
    return np.sort(roots[np.isreal(roots)].real)


def verdict(roots: Array) -> str:
    """What the roots mean for the ray."""
    if not len(roots):
        return "No root: the ray misses."
    near, far = roots
    both = f"The roots are t = {near:z.2f} and t = {far:z.2f}"
    if far <= 0:
        return f"{both}: the ball is behind O, so the ray misses."
    return f"{both}: " + (
        "the first is the hit." if near > 0 else "O is inside; the hit is the second."
    )


def ray_and_circle() -> View:
    """A ray to aim and a point to slide along it, beside the parabola whose roots are the hits."""

    def draw(origin: Array, aim: Array, t: float = 1.6) -> tuple[Diagram, Plot, str]:
        direction = aim - origin
        point, roots, unit = (
            origin + t * direction,
            crossings(origin, direction),
            normalize(direction),
        )
        side = sketch.left_of(unit)
        marks: list[Mark] = [
            *sketch.disc(CENTER, RADIUS),
            Line([origin, origin - FAR * unit], palette.FAINT, dashed=True),
            Line([origin, origin + FAR * unit], palette.MUTED),
            Line([CENTER, point], palette.FACE, dashed=True),
            Dot(CENTER, sketch.CLAY),
            sketch.name_at(CENTER, CENTER - point, "C", sketch.CLAY),
            Arrow(origin, (length(direction) - 0.1) * unit, width=3.5),
            sketch.name_at(origin + direction / 2, side, "D"),
            Label(origin, "O", offset=tuple(25 * side), size=1.1),
        ]
        for step in range(1, 7) if length(direction) > 0.4 else ():
            at = origin + step * direction
            marks.append(Line([at - 0.07 * side, at + 0.07 * side]))
            marks.append(Label(at, str(step), palette.MUTED, tuple(-24 * side), size=0.9))
        marks += [
            Dot(origin + roots[:, None] * direction, palette.A, radius=5.5),
            Dot(point, palette.FACE, radius=6),
            sketch.name_at(point, side, "P", palette.FACE),
        ]

        def gap(at: Array) -> Array:
            return length(origin + at[:, None] * direction - CENTER) ** 2 - RADIUS**2

        along = np.linspace(-3, 6, 120)
        curves = [
            Curve([[-3, 6]], [[0, 0]], "", sketch.CLAY, "-"),
            Curve([0, 0], [-3, 14], "", palette.MUTED, "-", 1),
            Curve(along, gap(along), "", palette.INK, "-"),
            Curve(roots, 0 * roots, "roots", palette.A, "D"),
            Curve([t], gap(np.array([t])), "P", palette.FACE, "o", 3.5),
        ]
        return (
            Diagram(
                marks,
                (-3.2, 3.2),
                (-2.4, 2.4),
                "P = O + tD",
                alt="A ray from O, marked off in "
                "steps of D, crosses a circle about C at two points. P lies on the ray.",
            ),
            Plot(
                curves,
                (-3, 6),
                (-3, 14),
                "t",
                "‖P − C‖² − r²",
                "Below 0, P is inside the ball",
                legend="upper left",
                xticks=range(-3, 7),
                alt="A parabola in t that crosses zero where the ray crosses the circle.",
            ),
            verdict(roots) if direction.any() else "D is zero, so the ray goes nowhere.",
        )

    return explore(
        draw,
        origin=Handle((-2.5, -1.3)),
        aim=Handle((-1.5, -0.7)),
        t=(-3.0, 6.0, 0.05),
        size=(450, 340),
    )


def tangent_and_normal() -> View:
    """A point to drag about a center, with its circle, its tangent and its normal."""
    center = np.array([0.5, 0.3])

    def draw(point: Array) -> tuple[Diagram, str]:
        spoke, normal = point - center, sphere_normal(point, center)
        radius, along = float(length(spoke)), sketch.left_of(normal)
        marks: list[Mark] = [
            *sketch.disc(center, radius),
            Line([point - 1.4 * along, point + 1.4 * along], palette.INK, 1.5),
            sketch.name_at(point + 1.4 * along, along + normal, "tangent"),
            sketch.square_corner(point, normal, along, 0.3),
            Arrow(center, spoke - 0.12 * normal, palette.FACE, width=3),
            sketch.name_at(center + 0.4 * spoke, along, "P − C", palette.FACE),
            Arrow(point, normal, palette.N, width=3.5),
            sketch.name_at(point + 0.8 * normal, -along, "N", palette.N),
            Dot(center, sketch.CLAY),
            sketch.name_at(center, -normal, "C", sketch.CLAY),
            Label(point, "P", offset=tuple(20 * (normal - along)), size=1.1),
        ]
        return (
            Diagram(marks, (-3.5, 4.5), (-2.6, 3.2)),
            f"P − C = {sketch.numbers(spoke)} has length r = {radius:.2f}. "
            f"Divided by r, it is {sketch.numbers(normal)}.",
        )

    def keep(point: Array) -> Array:
        return center + sketch.on_dial(float(np.clip(length(point - center), 1.1, 1.9)))(
            point - center
        )

    return explore(
        draw,
        point=Handle(center + [1.5, 0.9], keep=keep),
        alt="A circle about C. At P on its rim, the normal N carries on the line from C, square "
        "to the tangent.",
    )


def bristling(ball: Sphere, normal: Callable[..., Array]) -> Panel:
    """A ball with an arrow from `normal(points, center)` at each of many points."""
    heights = np.linspace(-0.99, 0.99, 150)  # along a spiral that turns by the golden angle
    x, z = np.sqrt(1 - heights**2) * sketch.heading(137.5 * np.arange(150)).T
    points = ball.center + ball.radius * stack(x, heights, z)
    arrows = Arrow(
        points, 0.2 * ball.radius * normal(points, ball.center), palette.N, "", 2, hide=True
    )
    return Panel(
        Scene(ball, Camera.framing(ball.center, 1.25 * ball.radius, (0, 0, 1))),
        "As arrows",
        lambda scene, hits: np.outer(
            0.5 + lambert(hits.normals, hits.to_viewer), (0.05, 0.07, 0.15)
        ),
        [arrows],
        alt="A dark ball with arrows standing straight out of it, like pins in a cushion.",
    )
