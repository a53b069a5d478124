"""The views of lesson 06."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.lighting import reflect
from ..formulas.vectors import Array, angle_between, direction_to, dot, normalize, stack
from ..models.exact import Sphere, triple
from ..models.mesh import Mesh
from ..rendering.camera import Camera
from ..rendering.lights import Material, PointLight, Sun
from ..rendering.picture import per_point
from ..rendering.scene import Scene
from ..showing import palette
from ..showing.handles import Handle
from ..showing.marks import Arrow, Dot, Label, Line, Mark, Polygon, arc, circle
from ..showing.panels import Diagram, Panel
from ..showing.view import View, explore

Model = Callable[[Array, Array, Array, float], Array]  # of N, L, V and the shininess
ORIGIN, UP = np.zeros(2), np.array([0.0, 1.0])
TRACK = 2.3  # how far the lamp and the eye are from the ball's center
BLUE = "#3f74c9"


def leaning(degrees: ArrayLike) -> Array:
    """The unit vector in 2D that is so far clockwise from straight up."""
    return stack(np.sin(np.radians(degrees)), np.cos(np.radians(degrees)))


def lean_of(point: Array) -> float:
    """The inverse of `leaning`, in whole degrees."""
    return float(np.degrees(np.arctan2(*point)).round())


def glint_on_ball(lamp: Array, eye: Array) -> Array | None:
    """Where a unit ball mirrors a lamp into an eye that is equally far away, if it does."""
    point = normalize(lamp + eye)
    return point if dot(point, lamp - point) > 0 else None


def _beside(point: Array, to_light: Array, to_viewer: Array) -> list[Mark]:
    """The letters L and V, each on the side of its arrow that is away from the other."""
    left = 1 if to_light[0] * to_viewer[1] > to_light[1] * to_viewer[0] else -1
    return [
        Label(point + 0.55 * arrow + 0.24 * side * arrow[::-1] * [1, -1], name, color, size=1.1)
        for arrow, side, name, color in [
            (to_light, left, "L", palette.L),
            (to_viewer, -left, "V", palette.V),
        ]
    ]


def walk_around() -> View:
    """A lamp and an eye to drag around a ball, and what that eye sees."""
    paint = Material(BLUE, ambient=0.07, specular=0.9, shininess=150)
    scene = Scene(Sphere(), Camera((0, 0, TRACK), fov=64), material=paint)

    def draw(lamp: Array, eye: Array) -> tuple[Diagram, Panel, str]:
        def seen(point: Array) -> Array:
            """From the plan into space, turned so that the eye stays where the camera is."""
            toward = normalize(eye)
            return np.array([dot(point, [-toward[1], toward[0]]), 0, dot(point, toward)])

        facing, glint, lit = normalize(lamp), glint_on_ball(lamp, eye), np.arccos(1 / TRACK)
        daylight = leaning(lean_of(lamp) + np.degrees(lit) * np.linspace(-1, 1, 40))
        plan: list[Mark] = [
            Line(circle(ORIGIN, TRACK), palette.FAINT, 1, dashed=True),
            Polygon(circle(ORIGIN, 1), BLUE, 0.3),
            Polygon(daylight, BLUE, 0.9),
            Dot(facing, palette.L),
        ]
        if angle_between(lamp, eye) < 20:
            plan.append(Label(normalize(lamp + eye) * TRACK * [1.27, 1.18], "both", size=1.1))
        else:
            plan += [
                Label(at * [1.27, 1.18], name, color, size=1.1)
                for at, name, color in [(lamp, "lamp", palette.L), (eye, "eye", palette.V)]
            ]
        spots: list[Mark] = []
        if dot(facing, eye - facing) > 0:
            spots += [
                Dot(seen(facing), palette.L),
                Label(seen(facing), "faces the lamp", palette.L, offset=(0, -34)),
            ]
        text = "No point of the ball can see both the lamp and the eye, so there is no glint."
        if glint is not None:
            to_light, to_viewer = direction_to(glint, lamp), direction_to(glint, eye)
            plan += [
                Line([lamp, glint, eye], palette.MUTED, 1),
                Line([arc(glint, glint, end, 0.4) for end in (to_light, to_viewer)], palette.INK),
                Arrow(glint, 0.75 * to_light, palette.L),
                Arrow(glint, 0.75 * to_viewer, palette.V),
                Arrow(glint, 0.75 * glint, palette.N, "N"),
                Dot(glint, radius=5),
                *_beside(glint, to_light, to_viewer),
            ]
            spots.append(Label(seen(glint), "glint", offset=(0, 34)))
            text = (
                f"The eye is {angle_between(lamp, eye):.0f}° around from the lamp, and the glint "
                f"{round(float(angle_between(lamp, glint)), 1):g}°. "
                f"There, L is {angle_between(glint, to_light):.0f}° to one side of N, "
                f"and V is {angle_between(glint, to_viewer):.0f}° to the other."
            )
        lighted = replace(scene, lights=(PointLight(triple("lamp", seen(lamp))),))
        return (
            Diagram(plan, (-3.3, 3.3), (-2.95, 2.95), "From above"),
            Panel(lighted, "What the eye sees", marks=spots, shared=False),
            text,
        )

    def on_track(point: Array) -> Array:
        return TRACK * leaning(lean_of(point))

    return explore(
        draw,
        lamp=Handle(leaning(-145), "", palette.L, on_track),
        eye=Handle(leaning(175), "", palette.V, on_track),
        size=(450, 400),
        alt="A ball's glint lies halfway between the points that face the lamp and the eye.",
    )


def ground() -> list[Mark]:
    """A level surface through the origin, in cross-section."""
    return [
        Polygon([(-3, 0), (3, 0), (3, -3), (-3, -3)], opacity=0.16),
        Line([(-3, 0), (3, 0)], palette.MUTED, 2),
    ]


def two_angles() -> View:
    """The angle that Phong measures, and the one that Blinn does."""

    def wedge(start: Array, end: Array, radius: float, color: str) -> list[Mark]:
        rim = arc(ORIGIN, start, end, radius)
        return [Polygon([ORIGIN, *rim], color, 0.3), Line(rim, color, 2)]

    def draw(light: Array, viewer: Array) -> tuple[Diagram, str]:
        to_light, to_viewer = normalize(light), normalize(viewer)
        mirrored, halfway = reflect(to_light, UP), normalize(to_light + to_viewer)
        phong, blinn = angle_between(mirrored, to_viewer), angle_between(UP, halfway)
        marks = [
            *ground(),
            *wedge(mirrored, to_viewer, 0.62, palette.A),
            *wedge(UP, halfway, 0.45, palette.C),
            Line([[ORIGIN, light], [ORIGIN, viewer]], palette.FAINT, 1),
            Arrow(ORIGIN, UP, palette.N, "N" if blinn >= 4 else "N, H", 3),
            Arrow(ORIGIN, to_light, palette.L, width=3),
            Arrow(ORIGIN, to_viewer, palette.V, width=3),
            Arrow(ORIGIN, mirrored, palette.A, "R", 2, dashed=True),
            Arrow(ORIGIN, halfway, palette.C, "H" if blinn >= 4 else "", 2, dashed=True),
            Label((0.7, -0.15), f"Phong: R to V, {phong:.0f}°", palette.A, size=1.15),
            Label(
                (-0.7, -0.15), f"Blinn: N to H, {round(float(blinn), 1):g}°", palette.C, size=1.15
            ),
        ]
        return Diagram(marks, (-1.5, 1.5), (-0.3, 1.45)), (
            f"R·V = {dot(mirrored, to_viewer):z.3f}      N·H = {dot(UP, halfway):.3f}"
        )

    def above(point: Array) -> Array:
        return 1.25 * leaning(np.clip(lean_of(point), -85, 85))

    return explore(
        draw,
        light=Handle(leaning(-30), "L", palette.L, above),
        viewer=Handle(leaning(70), "V", palette.V, above),
        size=(640, 370),
        alt="L mirrored about N gives R, and H lies halfway between L and V. The angle from R to "
        "V is twice the angle from N to H.",
    )


def lobe(model: Model, lean: float, shininess: float) -> Array:
    """Points in 2D: toward each viewer, as far out as the surface looks bright from there."""
    viewers = leaning(np.linspace(-90, 90, 361))
    to_viewer = stack(*viewers.T, 0)
    normal, to_light = (np.tile([*v, 0], (len(viewers), 1)) for v in (UP, leaning(-lean)))
    values = per_point(model(normal, to_light, to_viewer, shininess), len(viewers), "the model")
    brightness = np.nan_to_num(values[:, :1])
    return viewers * (brightness / max(1, brightness.max()))


def lit_by(model: Model, shininess: float) -> Callable[[Array, Array, Array], Array]:
    """The model as a scene's `lighting`."""
    return lambda normal, to_light, to_viewer: model(normal, to_light, to_viewer, shininess)


def lobes(models: Mapping[str, Model]) -> View:
    """Each model's lobe, over a ball that is lit by that model alone."""
    ball = Scene(Sphere(), Camera.framing((0, 0, 0), 1, (0, 0, 1)), None, Material("white", 0.004))

    def draw(light_angle: int = 40, shininess: int = 12) -> list[Diagram | Panel]:
        to_light = leaning(-light_angle)
        sun = Sun((0.8 * to_light[0], -0.6 * to_light[0], to_light[1]))
        diagrams, balls = list[Diagram | Panel](), list[Diagram | Panel]()
        for name, model in models.items():
            outline = np.vstack([ORIGIN, lobe(model, light_angle, shininess), ORIGIN])
            marks = [
                *ground(),
                Polygon(outline, palette.V, 0.4),
                Line(outline, palette.V, 1.8),
                Arrow(ORIGIN, UP, palette.N, "N", 1.8),
                Arrow(ORIGIN, to_light, palette.L, "L", 1.8),
                Arrow(ORIGIN, reflect(to_light, UP), palette.A, "R", 1.2, dashed=True),
            ]
            diagrams.append(Diagram(marks, (-1.25, 1.25), (-0.2, 1.6), name, alt=f"{name}: lobe."))
            scene = replace(ball, lights=(sun,), lighting=lit_by(model, shininess))
            balls.append(Panel(scene, shared=False, alt=f"{name}: ball."))
        return diagrams + balls

    return explore(
        draw,
        light_angle=(15, 85),
        shininess=(1, 100),
        columns=len(models),
        size=(900 // len(models), 170),
        alt="The diffuse lobe is a half circle. Each highlight's lobe is a petal around R.",
    )


def wet_road(models: Mapping[str, Model]) -> View:
    """A level floor under a low sun, lit by each model."""
    corners = [(-200, 0, 2), (200, 0, 2), (200, 0, -200), (-200, 0, -200)]
    floor = Mesh(corners, [(0, 1, 2), (0, 2, 3)])
    camera, tar = Camera((0, 1, 0), (0, 0.94, -1), fov=64), Material("#2c3140", 0.25)
    road = Scene(floor, camera, material=tar, background="#46527a")

    def draw(sun_height: int = 14) -> list[Panel]:
        ahead, up = leaning(90 - sun_height)
        sun = Sun((0, up, -ahead), "#ffd9a0")
        disc = [Dot(np.add(camera.eye, sun.direction), "#ffe9c4", radius=8)]
        scenes = {
            name: replace(road, lights=(sun,), lighting=lit_by(model, 100))
            for name, model in models.items()
        }
        return [Panel(scene, name, marks=disc, shared=False) for name, scene in scenes.items()]

    return explore(
        draw,
        sun_height=(3, 24),
        size=(900 // len(models), 280),
        alt="A low sun on a wet floor. Phong's highlight is round; the others are upright streaks.",
    )
