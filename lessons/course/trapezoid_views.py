"""The views of lesson 10."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ..formulas.blending import bilinear, blend
from ..formulas.color import from_srgb
from ..formulas.normals import cone_normal
from ..formulas.vectors import Array, length, normalize, stack
from ..models import shapes
from ..models.mesh import Mesh
from ..models.seams import exact_sphericon_normal, sharp_edges, sphericon_normals
from ..rendering.camera import Camera
from ..rendering.colors import linear_color
from ..rendering.hits import Hits
from ..rendering.lights import Material
from ..rendering.scene import Scene
from ..rendering.shading import illuminate, shade
from ..showing import palette
from ..showing.heat import Heat
from ..showing.marks import Dot, Label, Line, Mark
from ..showing.panels import Panel
from ..showing.plots import Curve, Plot
from ..showing.view import View, explore
from . import cones
from .cones import GLOSSY, beside_exact, cone, into_the_tip, side_error, staged

UVS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])  # the corners, in the order of `bilinear`
DIAGONALS = {"rising": [(0, 1, 3), (0, 3, 2)], "falling": [(0, 1, 2), (1, 3, 2)]}
COLORS = from_srgb(np.array([(235, 60, 70), (50, 205, 150), (60, 120, 245), (255, 215, 70)]) / 255)
FRONT = Camera((0, 0.57, 100), (0, 0.57, 0), fov=0.82)
UP_TO_8 = Heat(8, unit="°")
SPHERICON_CAMERA = Camera.framing((0, 0.2, 0), 1.08, toward=(8, 5, 5))


def one_cut() -> View:
    """A ring of new vertices, at any height."""

    def draw(cut: float = 0.25) -> list[Panel]:
        return beside_exact(shapes.cone(cuts=[cut]), "one cut", UP_TO_8)

    alt = "A cone cut once, the exact cone, and the error: large above the cut, in teeth below it."
    return into_the_tip(draw, alt, "wireframe", cut=(0.05, 0.95, 0.01))


def trapezoid(w: float, diagonal: str = "rising") -> Scene:
    """Two triangles, 1 high, 1 wide below and `w` above, whose corners carry u and v as UVs."""
    u, v = UVS.T
    faces = np.array(DIAGONALS[diagonal])
    return Scene(Mesh(stack((u - 0.5) * (1 - v + v * w), v, 0), faces, uvs=UVS[faces]), FRONT)


def true_uv(points: Array, w: float) -> tuple[Array, Array]:
    """The share of the way across the trapezoid, and up it."""
    x, v = points[:, 0], points[:, 1]
    return 0.5 + x / (1 - v + v * w), v


def _ruling(mesh: Mesh, diagonal: str | None, color: str) -> list[Mark]:
    """The lines on which u is 1/8, 2/8 and so on. Two triangles bend them at the diagonal."""
    u, at = np.arange(1, 8)[:, None] / 8, mesh.vertices
    ends = {None: [], "rising": [(0, 3)], "falling": [(2, 1)]}[diagonal]
    stops = [(1 - u) * at[left] + u * at[right] for left, right in [(0, 1), *ends, (2, 3)]]
    lines: list[Mark] = [Line(np.stack(stops, axis=1), color, 1.2)]
    return lines + [Line(at[list(pair)], palette.INK, 2, dashed=True) for pair in ends]


def three_blends() -> View:
    """Four colored corners, blended at once and as either pair of triangles."""
    colors = COLORS.astype(np.float32)

    def by_triangles(scene: Scene, hits: Hits) -> Array:
        assert isinstance(scene.shape, Mesh)
        return blend(hits.weights, *hits.at_corners(colors[scene.shape.faces]))

    def draw(top_width: float = 0.25) -> list[Panel]:
        def at_once(scene: Scene, hits: Hits) -> Array:
            return bilinear(*true_uv(hits.points.astype(np.float32), top_width), *colors)

        scenes = {name: trapezoid(top_width, name) for name in DIAGONALS}
        panels = []
        for diagonal, title in [
            ("rising", "Two triangles"),
            (None, "Bilinear"),
            ("falling", "The other two triangles"),
        ]:
            scene = scenes[diagonal or "rising"]
            assert isinstance(mesh := scene.shape, Mesh)
            marks = _ruling(mesh, diagonal, palette.INK)
            for corner, color, (u, v) in zip(mesh.vertices, COLORS, UVS, strict=True):
                marks += [Dot(corner, color, radius=6)]
                if diagonal is None:
                    marks += [Label(corner, f"{u}{v}", offset=(40 * u - 20, 12 * v - 6))]
            alt = f"{title}: the lines are {'bent at the diagonal' if diagonal else 'straight'}."
            paint = by_triangles if diagonal else at_once
            panels += [Panel(scene, title, paint, marks, shared=False, alt=alt)]
        return panels

    alt = "A trapezoid with four colored corners, and lines of equal u."
    return explore(draw, top_width=(0.02, 1.0, 0.01), size=(300, 260), alt=alt)


def error_curve(widths: Sequence[float], traced: Sequence[float]) -> View:
    """Where a trapezoid's error lies, beside the closed form and the traced worst errors."""

    def closed_form(w: Array | float) -> Array:
        return (1 - np.sqrt(w)) / (1 + np.sqrt(w))

    every = np.linspace(0, 1, 200) ** 2

    def draw(top_width: float = 0.25) -> list[Panel | Plot]:
        def error(scene: Scene, hits: Hits) -> Array:
            return np.abs(hits.uvs[:, 0] - true_uv(hits.points, top_width)[0])

        scene, up = trapezoid(top_width), 1 / (1 + top_width**0.5)
        worst = (up * top_width + up - 1) / 2, up, 0
        curves = [
            Curve(every, closed_form(every), "(1 − √w) / (1 + √w)", palette.FACE, "-"),
            Curve(widths, traced, "traced", palette.INK, "o", 1),
            Curve([top_width], [closed_form(top_width)], "this trapezoid", palette.VERTEX, "D", 3),
        ]
        marks: list[Mark] = [
            Dot(worst, palette.VERTEX, radius=5),
            Label(worst, "worst", offset=(32, 0)),
        ]
        return [
            Panel(scene, "Error in u", error, marks, Heat(0.8), alt="It peaks on the diagonal."),
            Plot(curves, (0, 1.03), (-0.03, 1), "top width w", "worst error in u", alt="A curve."),
        ]

    alt = "The worst error falls from 1 for a point to 0 for a rectangle; traced dots lie on it."
    return explore(draw, top_width=(0.02, 1.0, 0.01), tools=(), size=(380, 280), alt=alt)


def band_normals(hits: Hits, cut: float, blend_four: Callable[..., Array]) -> Array:
    """The normals of a 16-sided cone with one cut, if each trapezoid were blended as a whole."""
    below, normals = (hits.faces >= 16) & (hits.faces < 48), np.array(hits.normals)
    rim, sector = cone().vertices[1:].astype(np.float32), (hits.faces[below] - 16) // 2
    x, y, z = hits.points[below].T.astype(np.float32)
    sides = sector, (sector + 1) % 16
    from_left, from_right = (np.abs(x * rim[k, 2] - z * rim[k, 0]) for k in sides)
    left, right = (cone_normal(rim).astype(np.float32).take(k, axis=0) for k in sides)
    u, v = from_left / (from_left + from_right), (1 + y) / (2 - 2 * cut)
    if below.any():
        normals[below] = normalize(blend_four(u, v, left, right, left, right))
    return normals


def bands(blend_four: Callable[..., Array]) -> View:
    """The cut cone's error with triangles, and with the learner's bilinear blend."""

    def draw(cut: float = 0.25) -> list[Panel]:
        def error(scene: Scene, hits: Hits) -> Array:
            return side_error(hits, band_normals(hits, cut, blend_four))

        scene = staged(shapes.cone(cuts=[cut]))
        return [
            Panel(scene, "Error with two triangles", cones.error_map, heat=UP_TO_8, alt="Teeth."),
            Panel(scene, "Error with bilinear", error, heat=UP_TO_8, alt="No teeth."),
        ]

    alt = "The error of the cut cone's normals, with two ways to blend below the cut."
    return explore(draw, cut=(0.05, 0.95, 0.01), tools="orbit", size=(360, 250), alt=alt)


def many_cuts() -> View:
    """Equal bands, under a shared or a split tip."""

    def draw(apex: str, bands: int = 8) -> list[Panel]:
        mesh = shapes.cone(16, apex, np.arange(1, bands) / bands)
        return beside_exact(mesh, apex, Heat(4, unit="°"))

    alt = "A cone cut into bands, the exact cone, and the error, which grows toward the tip."
    return into_the_tip(draw, alt, "wireframe", apex=["shared", "split"], bands=(1, 32))


def price_list() -> View:
    """Error against triangle count for all seven cones, as their segments double."""
    meshes = {name: [cones.named(name, n) for n in (8, 16, 32, 64, 128)] for name in cones.SEVEN}
    errors = {name: [cones.measure(mesh, 160) for mesh in row] for name, row in meshes.items()}
    colors = palette.VERTEX, palette.FACE, palette.N, palette.V, palette.A, palette.L, palette.C
    styles = "o-", "s-", "D-", "^:", "v--", "P--", "X--"

    def draw(error: str) -> Plot:
        curves = [
            Curve(
                [len(mesh.faces) for mesh in meshes[name]],
                [getattr(each, error) for each in errors[name]],
                name,
                color,
                style,
                3 if name == "zero" else 1.6,
            )
            for name, color, style in zip(meshes, colors, styles, strict=True)
        ]
        ticks = 10, 30, 100, 300, 1000, 3000
        return Plot(
            curves, (10, 20_000), (0.003, 100), "triangles", "error (°)", log="xy", xticks=ticks
        )

    return explore(
        draw,
        error={"mean": "mean", "worst, 5% to 98% down": "worst", "worst at the tip": "tip"},
        size=(560, 370),
        alt="Error against triangle count for seven cones. The zero apex falls fastest.",
    )


def sphericon_parts() -> View:
    """The four half cones, their tips and the two creases, beside the default shading."""
    mesh = shapes.sphericon()
    scene = Scene(mesh, SPHERICON_CAMERA, material=GLOSSY)
    tips = mesh.faces[length(sphericon_normals(mesh.vertices, mesh.faces)) == 0]
    four, part = np.unique(tips, return_inverse=True)
    colors = np.array(
        [linear_color("part", c) for c in (palette.A, palette.B, palette.C, palette.V)]
    )
    creases = mesh.vertices[sharp_edges(mesh.vertices, mesh.faces)]
    marks: list[Mark] = [Line(creases, palette.L, 3.5, hide=True)]
    marks += [Dot(mesh.vertices[k], palette.INK, "tip", 5, hide=True) for k in four]

    def tinted(scene: Scene, hits: Hits) -> Array:
        matte = replace(scene, material=Material((0.6, 0.6, 0.6), 0.35, 0))
        return colors[part].take(hits.faces, axis=0) * shade(matte, hits)

    def exact(scene: Scene, hits: Hits) -> Array:
        points = hits.points.astype(np.float32)
        return illuminate(scene, points, exact_sphericon_normal(points), hits.to_viewer)

    panels = [
        Panel(scene, "Four half cones", tinted, marks, alt="Each in its color."),
        Panel(scene, "Averaged, creases split", alt="Its tips look blunt."),
        Panel(scene, "The goal: exact normals", exact, alt="Its highlight runs into the tip."),
    ]
    return explore(
        panels, tools="light orbit", size=(300, 300), alt="A sphericon, with its creases and tips."
    )
