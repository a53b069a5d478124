"""Ready-made meshes. Each is centered on the origin, about 2 across, and needs no arguments."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..formulas.arrays import numbers, one_of
from ..formulas.averaging import vertex_normals
from ..formulas.vectors import Array, Indices, stack
from .baking import with_cone_map
from .mesh import Mesh

MOST_TRIANGLES = 10_000_000


def sphere(segments: int = 24, rings: int | None = None) -> Mesh:
    """A globe of radius 1, with `segments` around and `rings` (half as many) from pole to pole."""
    segments = _count("segments", segments, 3)
    rings = _count("rings", max(2, segments // 2) if rings is None else rings, 2, segments)
    down = np.linspace(0, np.pi, rings + 1)
    radii = np.sin(down)
    radii[-1] = 0
    return _smooth(*_lathe(radii, np.cos(down), segments))


def torus(segments: int = 24, sides: int | None = None, thickness: float = 0.4) -> Mesh:
    """A ring of radius 1 around the y axis, whose tube has `sides` and the radius `thickness`."""
    segments = _count("segments", segments, 3)
    sides = _count("sides", max(3, segments // 2) if sides is None else sides, 3, segments)
    if not 0 < numbers("thickness", thickness, ()) < 1:
        raise ValueError(f"thickness is {thickness}, but must lie between 0 and 1")
    around = np.arange(sides + 1) % sides * (2 * np.pi / sides)
    return _smooth(*_lathe(1 + thickness * np.cos(around), -thickness * np.sin(around), segments))


def cube() -> Mesh:
    """From −1 to 1 on each axis: 8 vertices, 12 triangles, sharp edges."""
    vertices = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
    sides = [(0, 1, 3, 2), (5, 4, 6, 7), (0, 4, 5, 1), (3, 7, 6, 2), (4, 0, 2, 6), (1, 5, 7, 3)]
    faces = np.array(sides)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]).reshape(2, 3, 2)
    return Mesh(vertices, faces, uvs=np.tile(square, (6, 1, 1)))


def cylinder(segments: int = 16) -> Mesh:
    """Radius 1, from y = −1 to 1: the faces of a smooth side, then those of two flat caps."""
    n = _count("segments", segments, 3, 2)
    vertices, side, uvs = _lathe(np.array([1, 1]), np.array([1, -1]), n)
    caps = np.concatenate([_fan(np.arange(n)), _fan(np.arange(2 * n - 1, n - 1, -1))])
    cap_uvs = (vertices[caps][..., ::2] * [1, -1] + 1) / 2
    cap_uvs[n - 2 :, :, 1] = 1 - cap_uvs[n - 2 :, :, 1]  # the lower cap is seen from below
    return replace(_smooth_apart(vertices, side, caps), uvs=np.concatenate([uvs, cap_uvs]))


def cone(segments: int = 16, apex: str = "shared", cuts: Iterable[float] = ()) -> Mesh:
    """Radius 1, apex at y = 1, flat base at y = −1. `cuts` are fractions of the way down the side.

    `apex` is "shared" (one averaged normal), "split" (the top fan is flat), "zero" (a zero
    normal) or "map" (shared, and put right by a normal map). Vertex 0 is the apex; the top fan
    comes first among the faces, and the base last.
    """
    one_of("apex", apex, ("shared", "split", "zero", "map"))
    down = np.unique(numbers("cuts", list(cuts) if isinstance(cuts, Iterable) else cuts, (None,)))
    if not np.all((down > 0) & (down < 1)):
        raise ValueError(f"cuts is {down.tolist()}, but each must lie between 0 and 1")
    n, down = _count("segments", segments, 3, len(down) + 1), np.r_[0, down, 1]
    vertices, side, _ = _lathe(down, 1 - 2 * down, n)
    mesh = _smooth_apart(vertices, side, _fan(len(vertices) - 1 - np.arange(n)))
    if apex == "map":
        return with_cone_map(mesh, n)
    normals = np.array(mesh.normals)
    if apex == "split":
        normals[:n] = mesh.face_normals[:n, None]
    if apex == "zero":
        normals[mesh.faces == 0] = 0
    return replace(mesh, normals=normals)


def sphericon(segments: int = 16) -> Mesh:
    """A double cone, cut in half and rejoined with a quarter turn: four tips and two creases.

    Each crease is a half circle of `segments` edges that runs from one tip to another.
    The normals are left to the default, which serves the tips badly.
    """
    n = _count("segments", segments, 2, 2)
    turn = np.linspace(0, np.pi, n + 1)
    front, back = stack(np.cos(turn), 0, np.sin(turn)), stack(0, np.cos(turn), -np.sin(turn))
    vertices = np.concatenate([front, back]).round(15)
    i, j = np.arange(n), np.arange(n) + n + 1
    quarters = [(n + 1, i + 1, i), (2 * n + 1, i, i + 1), (0, j + 1, j), (n, j, j + 1)]
    return Mesh(vertices, np.concatenate([stack(*quarter) for quarter in quarters]))


def _lathe(radii: Array, heights: Array, n: int) -> tuple[Array, Indices, Array]:
    """Vertices, faces and UVs of an outline, given from the top down, spun around the y axis."""
    turn = np.arange(n) * (2 * np.pi / n)
    grid = stack(radii[:, None] * np.cos(turn), heights[:, None], -radii[:, None] * np.sin(turn))
    number = np.arange(len(radii) * n).reshape(-1, n)
    number[radii == 0] = number[radii == 0, :1]  # a ring without radius is a single vertex
    if (radii[0], heights[0]) == (radii[-1], heights[-1]):
        number[-1] = number[0]
    row, column = np.divmod(np.arange((len(radii) - 1) * n), n)
    row = (row[:, None] + [0, 1, 1, 0, 1, 0]).reshape(-1, 3)  # two triangles for each cell
    column = (column[:, None] + [0, 0, 1, 0, 1, 1]).reshape(-1, 3)
    faces, uvs = number[row, column % n], stack(column / n, 1 - row / (len(radii) - 1))
    real = (faces != faces[:, [1, 2, 0]]).all(axis=1)
    used = number.ravel() == np.arange(number.size)
    return grid.reshape(-1, 3)[used], (np.cumsum(used) - 1)[faces[real]], uvs[real]


def _fan(ring: Indices) -> Indices:
    return np.column_stack([np.full(len(ring) - 2, ring[0]), ring[1:-1], ring[2:]])


def _smooth(vertices: Array, faces: Indices, uvs: Array) -> Mesh:
    return Mesh(vertices, faces, vertex_normals(vertices, faces)[faces], uvs)


def _smooth_apart(vertices: Array, *parts: Indices) -> Mesh:
    """One mesh from parts that are each smooth, with a crease wherever they meet."""
    normals = [vertex_normals(vertices, part)[part] for part in parts]
    return Mesh(vertices, np.concatenate(parts), np.concatenate(normals))


def _count(name: str, value: int, least: int, rows: int = 1) -> int:
    """Check a number of steps, each of which makes two triangles in each of `rows`."""
    if numbers(name, value, ()) % 1 or value < least:
        raise ValueError(f"{name} is {value}, but must be a whole number, {least} or more")
    if 2 * int(value) * rows > MOST_TRIANGLES:
        raise ValueError(f"with {value} {name} the shape passes the limit of 10 million triangles")
    return int(value)
