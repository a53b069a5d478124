"""The views of lesson 08."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.vectors import Array, Indices, normalize, stack
from ..models import shapes
from ..models.mesh import Mesh
from ..models.seams import edge_bends, sharp_edges
from ..rendering.camera import Camera
from ..rendering.scene import Scene
from ..showing import palette
from ..showing.handles import Switches
from ..showing.marks import Arrow, Dot, Label, Line, Mark, Polygon
from ..showing.panels import Diagram, Panel
from ..showing.view import View, explore
from .vertex_views import SLATE

SPLIT = palette.C
FAN_COLORS = (palette.A, palette.B, "#ffffff")


def with_splits(mesh: Mesh, edges: ArrayLike, title: str, arrows: bool = False) -> Panel:
    """The mesh smoothed everywhere but across these edges, which are drawn."""
    pairs = np.array(edges, int).reshape(-1, 2)
    camera = Camera.framing(mesh.center, mesh.radius * (1.25 if arrows else 1.05), (4.5, 4.6, 8))
    return Panel(
        Scene(mesh.smoothed(split=pairs), camera, material=SLATE),
        title,
        marks=[Line(mesh.vertices[pairs], SPLIT, 2, hide=True)],
        vertex_arrows=arrows,
        alt=f"{title}: {len(pairs)} edges are split.",
    )


def blob() -> View:
    """A cube with one normal at each vertex, and with three."""
    cube = shapes.cube()
    creases = sharp_edges(cube.vertices, cube.faces)
    return explore(
        [with_splits(cube, [], "Averaged", True), with_splits(cube, creases, "Split", True)],
        tools="light orbit",
        alt="A cube lit like a ball, beside a crisp one with three arrows at each vertex.",
    )


def fans_at(mesh: Mesh, vertex: int) -> tuple[Array, Indices]:
    """The different normals at a vertex, and which of them each face around it uses."""
    normals = mesh.shading_normals[mesh.faces == vertex].round(5) + 0.0
    return np.unique(normals, axis=0, return_inverse=True)


def one_corner() -> View:
    """The three edges at a cube's corner, to split and join by clicking."""
    cube, corner = shapes.cube(), 7
    ends, names = (3, 5, 6), ("left edge", "bottom edge", "right edge")
    others = [edge for edge in sharp_edges(cube.vertices, cube.faces) if corner not in edge]
    plan = cube.vertices @ normalize([(1, 0, -1), (-1, 2, -1)]).T  # looking down the diagonal
    rim = np.array([edge for edge in others if 0 not in edge])  # vertex 0 is behind the corner
    sides = cube.face_normals[(cube.faces == corner).any(axis=1)].argmax(axis=1)
    squares = [[7, 5, 4, 6], [7, 6, 2, 3], [7, 3, 1, 5]]  # facing x, y and z
    camera = Camera.framing((0.1, 0.15, 0.1), 1.7, (0.62, 0.55, 1))

    @cache
    def draw(split: tuple[int, ...]) -> tuple[Diagram, Panel, str]:
        chosen = np.array([(corner, ends[k]) for k in split], int).reshape(-1, 2)
        edges = [*others, *chosen]
        mesh = cube.smoothed(split=edges)
        normals, fan = fans_at(mesh, corner)
        marks: list[Mark] = []
        for side, square in enumerate(squares):
            number = fan[sides == side][0]
            marks += [
                Polygon(plan[square], FAN_COLORS[number], 0.28),
                Label(plan[square].mean(axis=0), f"fan {number + 1}", FAN_COLORS[number]),
            ]
        marks += [
            Line(plan[[(corner, end) for end in ends]], palette.MUTED, 1.2, dashed=True),
            Line(plan[rim], SPLIT, 2),
            Line(plan[chosen], SPLIT, 5),
            Dot(plan[corner], palette.VERTEX, radius=6),
        ]
        tip = cube.vertices[corner]
        arrows: list[Mark] = [Line(cube.vertices[np.array(edges)], SPLIT, 2, hide=True)]
        arrows += [
            Arrow(tip, 0.85 * normal, FAN_COLORS[k], str(k + 1), 3)
            for k, normal in enumerate(normals)
        ]
        return (
            Diagram(marks, (-2, 2), (-1.9, 2.1), "Click an edge to split it"),
            Panel(
                Scene(mesh, camera, material=SLATE),
                "One normal for each fan",
                marks=[*arrows, Dot(tip, palette.VERTEX)],
            ),
            f"Split edges at this vertex: {len(split)}.   Normals at this vertex: {len(normals)}.",
        )

    return explore(
        draw,
        split=Switches(0.6 * plan[list(ends)], names, color=SPLIT),
        tools="orbit",
        alt="Three sides around a cube's corner. Split edges divide them into fans.",
    )


def bend_chart(bends: Array, crease_angle: float) -> Diagram:
    """A bar for each amount of bend, as tall as the edges that have it are many."""
    left, right, top = -6, 126, 82
    marks: list[Mark] = [
        Polygon([(crease_angle, 0), (right, 0), (right, top), (crease_angle, top)], SPLIT, 0.1),
        Line([(left, 0), (right, 0)]),
        Line([(crease_angle, 0), (crease_angle, top)], palette.INK, 1.5, dashed=True),
        Label((crease_angle, top), "smooth", palette.MUTED, (-7, -12), "end"),
        Label((crease_angle, top), "split", SPLIT, (7, -12), "start"),
    ]
    for bend, count in zip(*np.unique(bends, return_counts=True), strict=True):
        color, height = SPLIT if bend >= crease_angle else palette.MUTED, 1.3 * count
        bar = stack(bend + np.array([-3, 3, 3, -3]), [0, 0, height, height])
        marks += [
            Polygon(bar, color, 0.9),
            Label((bend, height), f"{count}", color, (0, 12)),
            Label((bend, 0), f"{bend:g}°", offset=(0, -14)),
        ]
    return Diagram(marks, (-28, 140), (-14, 98), "How many edges bend how far")


def crease_slider(gpu_vertices: Callable[[Mesh], int]) -> View:
    """Split the edges that bend by at least the crease angle."""
    meshes = {"cylinder": shapes.cylinder(), "cube": shapes.cube(), "six-sided": shapes.cylinder(6)}
    bending = {name: edge_bends(mesh.vertices, mesh.faces) for name, mesh in meshes.items()}

    @lru_cache(16)
    def split_sharpest(shape: str, count: int) -> tuple[Panel, str]:
        edges, bends = bending[shape]
        panel = with_splits(meshes[shape], edges[np.argsort(-bends)[:count]], "", arrows=True)
        assert isinstance(mesh := panel.scene.shape, Mesh)
        return panel, (
            f"{count} of {len(edges)} edges are split. The mesh has {len(mesh.vertices)} "
            f"vertices, and a GPU needs {gpu_vertices(mesh)}."
        )

    def draw(crease_angle: int = 110, shape: str = "cylinder") -> tuple[Panel, Diagram, str]:
        bends = bending[shape][1].round(3)
        panel, text = split_sharpest(shape, int((bends >= crease_angle).sum()))
        return panel, bend_chart(bends, crease_angle), text

    return explore(
        draw,
        crease_angle=(0, 120),
        shape=list(meshes),
        tools="orbit",
        alt="A shape with its split edges drawn, beside a chart of how far its edges bend.",
    )
