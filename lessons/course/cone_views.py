"""The views of lesson 09."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from ..formulas.averaging import corner_normals
from ..formulas.blending import smooth_normal
from ..formulas.normals import cone_normal
from ..formulas.vectors import Array, angle_between, dot, normalize, stack
from ..models.mesh import Mesh
from ..rendering.camera import Camera
from ..rendering.hits import Hits
from ..rendering.scene import Scene
from ..rendering.shading import illuminate
from ..showing import palette
from ..showing.handles import Handle, Switches
from ..showing.marks import Arrow, Dot, Label, Line, Mark, Polygon
from ..showing.panels import Diagram, Panel
from ..showing.view import View, explore
from .cones import EXACT, TIP, beside_exact, cone, into_the_tip, staged

OUTLINE = np.array([(-1, -1), (0, 1), (1, -1)])
PROFILE: list[Mark] = [Polygon(OUTLINE, palette.MUTED, 0.13), Line(OUTLINE, closed=True)]
ROOMY = Camera.framing((0, 0.15, 0), 1.42, toward=(0, 1.2, 8))  # leaves room for arrows on the tip
FAN_COLORS = palette.FACE, palette.A, palette.B, palette.V, palette.C, palette.N, "#ff9f5a", "#fff"
SPOKES = 8


def teaser() -> View:
    """The usual cone, the exact one, and the zero apex, as yet unexplained."""

    def draw(segments: int = 16) -> list[Panel]:
        usual, mended = cone(segments), cone(segments, "zero")
        count = len(usual.faces)
        return [
            Panel(staged(usual), f"{count} triangles", alt="Its highlight fades below the tip."),
            EXACT,
            Panel(staged(mended), f"The same {count} triangles", alt="Lit like the exact cone."),
        ]

    return into_the_tip(draw, "Three cones under one sun.", segments=(8, 128, 4))


def exact_normal() -> View:
    """A point to slide along the cone's outline, and the ring of normals at its height."""

    def on_outline(point: Array) -> Array:
        side = 1 if point[0] >= 0 else -1
        down = np.clip(dot(point - (0, 1), (side, -2)) / 5, 0, 1)
        return np.array([side * down, 1 - 2 * down])

    scene = replace(EXACT.scene, camera=ROOMY)
    turn = (np.arange(16) + 0.5) * np.pi / 8
    around = stack(np.cos(turn), 0, np.sin(turn))

    def draw(point: Array) -> list[Diagram | Panel | str]:
        down, side = abs(point[0]), 1 if point[0] >= 0 else -1
        marks = [*PROFILE, *_slope_triangles(point, side)]
        if down == 0:
            marks += _slope_triangles(point, -1)
        ring = down * around + (0, point[1], 0)
        arrows = Arrow(ring, 0.5 * cone_normal(around), palette.N, width=2, hide=True)
        return [
            Diagram(marks, (-2.1, 2.1), (-1.35, 1.7), "From the side", alt="The cone's outline."),
            Panel(scene, "All the normals at that height", marks=[arrows], alt="A ring of arrows."),
            f"{down:.0%} of the way down, N goes out by 2 for each 1 that it rises."
            if down
            else "At the tip, every one of these normals has the same claim.",
        ]

    return explore(
        draw,
        point=Handle((0.4, 0.2), color=palette.N, keep=on_outline),
        tools="orbit",
        alt="The normals of the exact cone keep one tilt from the rim to the tip.",
    )


def _slope_triangles(point: Array, side: int) -> list[Mark]:
    """The cone's own triangle, and the same one turned by a right angle to carry N."""
    own = np.array([(0, 1), (0, -1), (side, -1)])
    turned = point + 0.4 * np.array([(0, 0), (2 * side, 0), (2 * side, 1)])
    return [
        *(Polygon(triangle, palette.N, 0.1) for triangle in (own, turned)),
        Line([own[:2], turned[:2]], palette.FACE, 2.5),
        Line([own[1:], turned[1:]], palette.A, 2.5),
        Label((0, -0.3), "2", palette.FACE, (10 * side, 0)),
        Label((side / 2, -1), "1", palette.A, (0, -14)),
        Label(turned[:2].mean(axis=0), "2", palette.FACE, (6 * side, -13)),
        Label(turned[1:].mean(axis=0), "1", palette.A, (10 * side, -3)),
        Arrow(point, turned[2] - point, palette.N, "N", 3),
    ]


def tip_arrows(mesh: Mesh, size: float) -> list[Mark]:
    normals = mesh.shading_normals[mesh.faces == 0]
    return [Arrow(TIP, size * normals[normals.any(axis=1)], palette.VERTEX, width=1.8)]


def shared_or_split() -> View:
    """The two usual tips."""
    return into_the_tip(
        lambda apex: beside_exact(cone(16, apex), apex),
        "A cone with a shared or a split tip, the exact cone, and the error between them.",
        "probe",
        apex=["shared", "split"],
    )


def split_cone(edges: Iterable[int], tip_only: bool = False) -> Mesh:
    """Edge k leads from the tip to vertex k + 1. The rim is always split from the base."""
    mesh = cone(SPOKES)
    normals = corner_normals(mesh.vertices, mesh.faces, 90, split=[(0, k + 1) for k in edges])
    if tip_only:
        normals = np.where((mesh.faces == 0)[..., None], normals, mesh.shading_normals)
    return replace(mesh, normals=normals)


def spread_and_seam(mesh: Mesh) -> tuple[float, float]:
    """For an uncut cone, in degrees: how far the normals differ right beside the tip, and the
    largest jump across an edge."""
    corners = mesh.shading_normals[(mesh.faces == 0).any(axis=1)].swapaxes(0, 1)
    near_tip = smooth_normal((1, 1e-6, 1e-6), *corners)
    down = np.linspace(1e-6, 1, 5)[:, None]
    left = smooth_normal(stack(1 - down, down, 0), *corners)
    right = smooth_normal(stack(1 - down, 0, down), *corners)
    spread = angle_between(near_tip[:, None], near_tip).max()
    return float(spread), float(angle_between(left, np.roll(right, 1, axis=1)).max())


def verdicts(mesh: Mesh) -> list[tuple[bool, str]]:
    """Whether the tip is sharp and the side smooth, each with a line that says so."""
    spread, seam = spread_and_seam(mesh)
    sharp, smooth = spread > 0.01, seam < 0.01
    return [
        (sharp, f"{'✓' if sharp else '✗'} sharp tip: the normals there span {spread:.0f}°"),
        (smooth, f"{'✓' if smooth else '✗'} smooth side: the worst jump is {seam:.0f}°"),
    ]


def splitting() -> View:
    """Eight edges to split, and two wishes that never both come true."""
    vertices = cone(SPOKES).vertices
    rim = vertices[1:, ::2] * [1, -1]  # as seen from above
    wedges = np.stack([0 * rim, rim, np.roll(rim, -1, axis=0)], axis=1)

    def draw(edges: tuple[int, ...], split_only_at_the_tip: bool = False) -> list[Diagram | Panel]:
        mesh, chosen = split_cone(edges, split_only_at_the_tip), list(edges)
        fan = np.cumsum(np.isin(range(SPOKES), chosen)) % max(1, len(chosen))
        marks: list[Mark] = [Polygon(wedges[fan == k], FAN_COLORS[k], 0.3) for k in set(fan)]
        marks += [Line(wedges, palette.MUTED, 1), Line(wedges[chosen, :2], palette.L, 4)]
        leaning = mesh.shading_normals[:SPOKES, 0, ::2] * [1, -1]
        if len(chosen) > 1:
            marks += [Arrow((0, 0), 0.6 * leaning, palette.VERTEX)]
        marks += [Dot((0, 0), palette.VERTEX, radius=5)]
        lines = verdicts(mesh)
        for row, (holds, line) in enumerate(lines):
            color = palette.N if holds else palette.A
            marks += [Label((-1.62, -1.36 - 0.24 * row), line, color, anchor="start", size=1.1)]
        count = max(1, len(chosen))
        return [
            Diagram(
                marks,
                (-1.5, 1.5),
                (-1.8, 1.45),
                "From above: click edges to split them",
                alt=" ".join(f"{line}." for _, line in lines),
            ),
            Panel(
                replace(staged(mesh), camera=ROOMY),
                f"{count} normal{'s' * (count > 1)} at the tip",
                marks=tip_arrows(mesh, 0.5),
                alt="The cone, lit with those edges split.",
            ),
        ]

    return explore(
        draw,
        edges=Switches(0.78 * rim, [f"Split edge {k + 1}" for k in range(SPOKES)]),
        tools="light orbit",
        alt="A cone of eight sides whose edges can be split.",
    )


def shrinking() -> View:
    """The tip's normal, made shorter and shorter."""
    scene, down = staged(cone()), np.linspace(0.125, 1, 8)[:, None]
    points, rim_normal = (0, 1) + down * (1, -2), normalize((2, 1))

    def draw(tip_length: float = 1.0) -> list[Diagram | Panel]:
        def paint(scene: Scene, hits: Hits) -> Array:
            at_tip, *on_rim = hits.corner_normals
            normals = smooth_normal(hits.weights, tip_length * at_tip, *on_rim)
            return illuminate(scene, hits.points.astype("f"), normals, hits.to_viewer)

        blends = (1 - down) * (0, tip_length) + down * rim_normal
        marks: list[Mark] = [
            *PROFILE,
            Arrow(points * (-1, 1), 0.7 * blends * (-1, 1), palette.INK, width=2),
            Arrow(points, 0.7 * normalize(blends), palette.N, width=2),
            Arrow(
                [(-1, -1), (1, -1)], 0.7 * rim_normal * [(-1, 1), (1, 1)], palette.VERTEX, width=3
            ),
            Arrow((0, 1), (0, 0.7 * tip_length), palette.VERTEX, width=3),
            Dot(OUTLINE, palette.VERTEX),
            Label((-1.05, -1.28), "blended"),
            Label((1.05, -1.28), "then normalized", palette.N),
        ]
        return [
            Diagram(marks, (-2, 2), (-1.5, 2), "From the side", alt="Normals along the side."),
            Panel(scene, "Lit by the green normals", paint, alt="The cone that they give."),
        ]

    return explore(
        draw,
        tip_length=(0.0, 1.0),
        tools="light orbit zoom",
        focus=TIP,
        alt="As the tip's normal shrinks to zero, the normals along the side become parallel.",
    )


def zeroed(zero_apex: Callable[..., Array]) -> View:
    """The cone that the learner's function mends."""

    def draw(segments: int = 16) -> list[Panel]:
        mesh = cone(segments)
        return beside_exact(replace(mesh, normals=zero_apex(mesh.normals, mesh.faces, 0)), "zero")

    alt = "The cone with a zero normal at its tip, the exact cone, and the error between them."
    return into_the_tip(draw, alt, segments=(3, 64))
