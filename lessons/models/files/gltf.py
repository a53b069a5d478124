"""glTF 2 and GLB: all the triangles of a scene, each where its node puts it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

from ...formulas.vectors import Array, Indices, cross, length, normalize
from .gltf_data import Document
from .gltf_nodes import placements
from .polygons import Polygons, check_corners, unstrip
from .text import offsets

TRIANGLES, STRIP, FAN = 4, 5, 6
ATTRIBUTES = {"POSITION": "VEC3", "NORMAL": "VEC3", "TEXCOORD_0": "VEC2"}

Part = tuple[Indices, dict[str, Array]]  # faces, and each vertex's attributes


def read_gltf(data: bytes, beside: Callable[[str], bytes]) -> Polygons:
    try:
        document = Document(data, beside)
        placed = placements(document, cache(lambda mesh: _count(document, mesh)))
        parts = [
            _place(part, matrices)
            for (mesh, weights), matrices in placed.items()
            for part in _parts(document, mesh, weights)
        ]
    except (KeyError, IndexError, TypeError, AttributeError, OverflowError) as error:
        cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
        raise ValueError(f"it is not valid glTF: {cause}") from None
    if not parts:
        raise ValueError("its scene holds no faces: it is empty, or has points or lines only")
    return _join(parts)


def _surfaces(document: Document, mesh: int) -> Iterator[Any]:
    """The mesh's primitives, apart from points and lines."""
    for primitive in document.item("meshes", mesh)["primitives"]:
        if (mode := primitive.get("mode", TRIANGLES)) not in range(FAN + 1):
            raise ValueError(f"mesh {mesh} has the unknown mode {mode!r:.20}")
        if mode >= TRIANGLES:
            yield primitive


def _count(document: Document, mesh: int) -> int:
    """How many triangles the mesh claims, without reading any."""
    total = 0
    for primitive in _surfaces(document, mesh):
        count = document.count(primitive.get("indices", primitive["attributes"]["POSITION"]))
        total += count // 3 if primitive.get("mode", TRIANGLES) == TRIANGLES else max(count - 2, 0)
    return total


def _parts(document: Document, mesh: int, weights: tuple[float, ...]) -> Iterator[Part]:
    """The primitives of a mesh. Those that share their vertices stay joined."""
    sharing = defaultdict(list)
    for primitive in _surfaces(document, mesh):
        sharing[tuple(map(primitive["attributes"].get, ATTRIBUTES))].append(primitive)
    for primitives in sharing.values():
        accessors, targets = primitives[0]["attributes"], primitives[0].get("targets", [])
        if not {"bufferView", "sparse"} & set(document.item("accessors", accessors["POSITION"])):
            raise ValueError(f"mesh {mesh} stores no positions; if it is compressed, turn that off")
        count = len(document.array(accessors["POSITION"], "VEC3"))
        faces = _in_a_row([_faces(document, primitive, count) for primitive in primitives])
        used: Any = slice(None)
        if count > faces.size:  # many meshes may each use a little of one large array
            used, faces = np.unique(faces, return_inverse=True)
        values = {}
        for name in ATTRIBUTES.keys() & accessors.keys():
            values[name] = document.array(accessors[name], ATTRIBUTES[name], count)[used]
            for weight, target in zip(weights, targets, strict=False):
                if weight and name in target:
                    change = document.array(target[name], ATTRIBUTES[name], count)[used]
                    values[name] = values[name] + float(weight) * change
        if "TEXCOORD_0" in values:  # glTF's v runs down the image, and ours runs up
            values["TEXCOORD_0"] = uvs = values["TEXCOORD_0"].astype(float)
            uvs[:, 1] = 1 - uvs[:, 1]
        if len(faces):
            yield faces.reshape(-1, 3), values


def _faces(document: Document, primitive: Any, count: int) -> Indices:
    if "indices" in primitive:
        corners = document.array(primitive["indices"], "SCALAR")[:, 0]
        if corners.dtype.kind == "f":
            raise ValueError(f"accessor {primitive['indices']} must hold whole numbers")
        corners = check_corners(corners, count).astype(np.intp)
    else:
        corners = np.arange(count)
    mode = primitive.get("mode", TRIANGLES)
    if mode == STRIP:
        return unstrip(corners)
    if mode == FAN:
        return np.column_stack([corners[:1].repeat(len(corners[2:])), corners[1:-1], corners[2:]])
    if len(corners) % 3:
        raise ValueError(f"a list of triangles has {len(corners)} corners, not a multiple of 3")
    return corners.reshape(-1, 3)


def _place(part: Part, matrices: Array) -> Part:
    """A copy of the part under each matrix: `Mesh.transformed` for many at once.

    Unlike that, it leaves each normal as long as it was stored, and allows a scale of 0.
    """
    if len(matrices) == 1 and (matrices == np.eye(4)).all():
        return part
    faces, values = part
    axes, copies = matrices[:, :3, :3].swapaxes(1, 2), len(matrices)
    mirrored = (np.linalg.slogdet(axes).sign < 0)[:, None, None]
    placed = {"POSITION": values["POSITION"] @ axes + matrices[:, None, :3, 3]}
    if "NORMAL" in values:
        # These cross products are the inverse transpose, times the determinant.
        turn = cross(axes[:, [1, 2, 0]], axes[:, [2, 0, 1]]) * np.where(mirrored, -1, 1)
        normals = values["NORMAL"].astype(float)
        placed["NORMAL"] = normalize(normals @ turn) * length(normals)[:, None]
    if "TEXCOORD_0" in values:
        placed["TEXCOORD_0"] = np.tile(values["TEXCOORD_0"], (copies, 1))
    starts = len(values["POSITION"]) * np.arange(copies)[:, None, None]
    faces = np.where(mirrored, faces[:, [0, 2, 1]], faces) + starts
    return faces.reshape(-1, 3), {name: a.reshape(-1, a.shape[-1]) for name, a in placed.items()}


def _join(parts: list[Part]) -> Polygons:
    def joined(name: str) -> tuple[Array, Indices] | None:
        tables = [values.get(name, ()) for _, values in parts]
        if not any(map(len, tables)):
            return None
        starts = offsets(np.array([len(table) for table in tables]))
        rows = [
            (faces + start if start else faces) if len(table) else np.full_like(faces, -1)
            for (faces, _), table, start in zip(parts, tables, starts, strict=True)
        ]
        return _in_a_row([table for table in tables if len(table)]), _in_a_row(rows).ravel()

    positions, normals, uvs = map(joined, ATTRIBUTES)
    assert positions is not None
    return Polygons(*positions, None, normals, uvs)


def _in_a_row(arrays: list[Any]) -> Any:
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)
