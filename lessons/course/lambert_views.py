"""The views of lesson 02 that explain the cosine."""

import numpy as np
from numpy.typing import NDArray

from ..formulas.vectors import Array, angle_between, dot, length, normalize, stack
from ..models.mesh import Mesh
from ..rendering.camera import Camera
from ..rendering.lights import Material, Sun
from ..rendering.scene import Scene
from ..showing import palette
from ..showing.handles import Handle
from ..showing.marks import Arrow, Dot, Label, Line, Mark, Polygon, circle
from ..showing.panels import Diagram
from ..showing.plots import Curve, Plot
from ..showing.view import View, explore
from . import sketch

UP, HERE = np.array([0.0, 1.0]), np.zeros(2)
HALF_SHEET = 1.6


def folded_paper() -> View:
    """One white sheet, folded into strips that each face another way."""
    steps = sketch.heading(90 + np.array([-62, 5, -35, 48, -10, 66, 25]))
    x, z = (folds := np.vstack([HERE, steps.cumsum(axis=0)])).T - folds.mean(axis=0)[:, None]
    vertices = np.vstack([stack(x, -1.3, z), stack(x, 1.3, z)])
    quads = np.arange(7)[:, None] + [0, 1, 9, 0, 9, 8]
    scene = Scene(
        Mesh(vertices, quads.reshape(-1, 3)),
        Camera((0, 3.6, 7.4), (0, -0.15, 0)),
        Sun((-1, 0.6, 0.75)),
        Material((1, 1, 1), ambient=0.01, specular=0),
        shading="flat",
        background="#3f5070",  # no strip's gray can match it
    )
    return explore(
        scene,
        tools="light orbit",
        size=(600, 360),
        alt="A white sheet folded like a screen. Its strips range from white to nearly black.",
    )


def beam_ends(tilt: float) -> tuple[Array, NDArray[np.bool_]]:
    """Where each ray of a beam of width 1 from above ends, and whether that is on the sheet."""
    x, theta = np.linspace(-0.5, 0.5, 9), np.radians(tilt)
    caught = np.abs(x) < HALF_SHEET * abs(np.cos(theta))
    return stack(x, np.where(caught, -x * np.tan(theta), -9)), caught


def _right_triangle(end: Array, theta: float) -> list[Mark]:
    """Under the sheet: the patch that ends here is its long side, and the beam's width is 1."""
    if not 25 <= theta <= 71:
        return []
    high, low = np.sign(end[1]) * end, -np.sign(end[1]) * end
    corner = np.array([high[0], low[1]])
    return [
        Line([high, corner, low], palette.INK, 1.2, dashed=True),
        sketch.square_corner(corner, high - corner, low - corner, 0.1),
        *sketch.angle(low, corner - low, high - low, 0.5),
        Label((corner + low) / 2, "width 1", palette.MUTED, (0, -14)),
    ]


def _spreading(cosine: float) -> str:
    if cosine < 0:
        return "the beam falls on the back, and the front is unlit."
    if cosine == 0:
        return "edge-on, the sheet catches nothing."
    return f"the light spreads {1 / cosine:.2f} times as wide, so each bit gets {cosine:.2f} of it."


def tilted_sheet() -> View:
    """A beam that spreads on a sheet as the normal is dragged, beside the cosine."""

    def draw(tip: Array) -> tuple[Diagram, Plot, str]:
        tilt = sketch.lean(tip)
        normal, theta = sketch.heading(tilt), abs(tilt)
        along, cosine = sketch.left_of(normal), float(dot(normal, UP).round(9))
        ends, caught = beam_ends(tilt)
        starts, light = stack(ends[:, 0], 9), max(0, cosine)
        patch = min(HALF_SHEET, 0.5 / max(abs(cosine), 1e-9)) * along
        sheet = np.array([along, -along]) * HALF_SHEET
        marks: list[Mark] = [
            Polygon([starts[0], *ends, starts[-1]], palette.L, 0.1),
            Line(sketch.segments(starts, ends), sketch.BEAM, 1.2),
            *_right_triangle(patch, theta),
            Line(sheet - 0.06 * normal, "#4f6390", 4),
            Line(sheet, "#000000", 8),
            Line([patch, -patch], light, 8),
            Dot(ends[caught & (cosine > 0)], palette.L, radius=2),
            *sketch.angle(HERE, UP, normal, 0.6),
            Arrow(HERE, 1.2 * UP, palette.L, width=3.5),
            Label(1.2 * UP, "L", palette.L, (-17 if tilt >= 0 else 17, 2), size=1.15),
            Arrow(HERE, 1.2 * normal, palette.N, width=3.5),
            sketch.name_at(0.95 * normal, -along if tilt >= 0 else along, "N", palette.N),
            *sketch.swatch((-1.72, -0.95), 0.28, light, "the patch"),
        ]
        degrees = np.arange(181)
        cosines = np.cos(np.radians(degrees))
        curves = [
            Curve(degrees, cosines, "cos θ", palette.MUTED, "--", 1.5),
            Curve(degrees, np.maximum(0, cosines), "light on the front", palette.L, "-", 3),
            Curve([theta], [light], "", palette.INK, "o", 3.5),
        ]
        return (
            Diagram(
                marks,
                (-2.2, 2.2),
                (-1.6, 1.7),
                alt="A beam falls on a tilted sheet, and lights a patch wider than itself.",
            ),
            Plot(
                curves,
                (-4, 184),
                (-1.05, 1.05),
                "θ, in degrees",
                "brightness",
                "The cosine",
                legend="lower left",
                xticks=range(0, 181, 30),
                alt="Brightness follows the cosine from 1 down to 0 at 90 degrees, and stays 0.",
            ),
            f"θ = {theta}°: {_spreading(cosine)}",
        )

    tip = Handle(sketch.heading(45), color=palette.N, keep=sketch.on_dial(1.3))
    return explore(draw, tip=tip, size=(450, 340))


def _ground() -> list[Mark]:
    corners = [(-9, 0), (9, 0), (9, -9), (-9, -9)]
    return [Polygon(corners, palette.FAINT, 0.4), Line(corners[:2], palette.MUTED, 2)]


def long_and_unit() -> View:
    """A lamp to drag, with N dotted with the whole arrow to it, and with the unit one."""

    def draw(lamp: Array) -> tuple[Diagram, str, str]:
        unit, side = normalize(lamp), -1 if lamp[0] >= 0 else 1
        theta, far, near = angle_between(UP, unit), dot(UP, lamp), dot(UP, unit)
        marks: list[Mark] = [
            *_ground(),
            Line(circle(HERE, 1)[:49], palette.FAINT, dashed=True),
            Line([HERE, 3 * UP], palette.FAINT, 1),
            Line([HERE, lamp, far * UP], palette.MUTED, dashed=True),
            Line([unit, near * UP], palette.L, dashed=True),
            *sketch.angle(HERE, UP, unit, 0.3),
            Arrow(HERE, UP, palette.N, width=3.5),
            Label(0.9 * UP, "N", palette.N, (18 * side, 0), size=1.1),
            Arrow(HERE, unit, palette.L, width=3.5),
            sketch.name_at(0.85 * unit, side * sketch.left_of(unit), "L", palette.L),
            Dot(far * UP, palette.MUTED),
            Dot(near * UP, palette.L),
            Dot(HERE),
            Label(HERE, "P", offset=(0, -16), size=1.1),
            *sketch.swatch((-1.3, -0.33), 0.2, np.clip(far, 0, 1), f"not normalized: {far:z.2f}"),
            *sketch.swatch((1.3, -0.33), 0.2, np.clip(near, 0, 1), f"normalized: {near:z.2f}"),
        ]
        return (
            Diagram(marks, (-2.4, 2.4), (-0.85, 2.15)),
            f"N·(lamp − P) = 1 × {length(lamp):.2f} × cos {theta:.0f}° = {far:z.2f}",
            f"N·L = 1 × 1 × cos {theta:.0f}° = {near:z.2f}",
        )

    return explore(
        draw,
        lamp=Handle((1.3, 0.65), "lamp", palette.L, sketch.within((-2.2, 0.05), (1.85, 1.9))),
        size=(600, 375),
        alt="From P on the floor, a long arrow leads to the lamp and the unit arrow L toward it. "
        "Each reaches its own height along N: that is its dot product with N.",
    )


def matte() -> View:
    """An eye to drag: less light leaves at a slant, and one pixel takes in more of the surface."""

    def draw(eye: Array) -> tuple[Diagram, str]:
        view, directions = normalize(eye), sketch.heading(np.arange(-75, 76, 15))
        cosine, across = dot(UP, view), 0.2 * sketch.left_of(view)
        patch = np.array([(-0.2, 0), (0.2, 0)]) / cosine
        marks: list[Mark] = [
            *_ground(),
            Polygon([*patch, eye - across, eye + across], palette.V, 0.2),
            Line(circle(0.7 * UP, 0.7), sketch.BEAM, 1, dashed=True),
            Arrow(HERE, 1.4 * directions * directions[:, 1:], sketch.BEAM, width=1.5),
            Line(patch, palette.V, 6),
            Arrow(HERE, 1.4 * cosine * view, palette.INK, width=3.5),
            Label((-0.7, 1.1), "light sent each way", palette.L, anchor="end"),
            Label(HERE, "the patch that one pixel sees", palette.V, (0, -20)),
        ]
        return Diagram(marks, (-2.4, 2.4), (-0.4, 2.25)), (
            f"{cosine:.2f} of the light × {1 / cosine:.2f} times the surface = the same brightness"
        )

    return explore(
        draw,
        eye=Handle(sketch.heading(55), "eye", palette.V, sketch.on_dial(1.9, 80)),
        size=(600, 335),
        alt="Arrows of light leave a surface, long ones straight up and short ones at a slant. "
        "An eye at a slant takes in a wider patch of the surface.",
    )
