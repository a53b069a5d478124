"""A mesh as the bytes of an OBJ, a PLY or a GLB file."""

import json
import struct
from typing import Any

import numpy as np

from ...formulas.vectors import Array, Indices, length, normalize
from ..mesh import Mesh
from .distinct import distinct

UNIT_WITHIN = 0.005  # normals that were stored to three decimals still count as unit length


def write_obj(mesh: Mesh) -> bytes:
    """Every number has all its digits, and corners keep sharing their vertices."""
    parts, picks = [_lines("v %r %r %r\n", mesh.vertices)], [mesh.faces.ravel()]
    for line, values in (("vt %r %r\n", mesh.uvs), ("vn %r %r %r\n", mesh.normals)):
        if values is not None:
            values = values.reshape(mesh.faces.size, -1)
            firsts, which = distinct(values)
            parts.append(_lines(line, values[firsts]))
            picks.append(which)
    corner = " %d//%d" if mesh.uvs is None and len(picks) == 2 else " %d" + "/%d" * (len(picks) - 1)
    faces = np.column_stack(picks).reshape(len(mesh.faces), -1) + 1
    return b"".join([*parts, _lines(f"f{corner * 3}\n", faces)])


def _lines(line: str, table: Any) -> bytes:
    pieces = (table[start : start + 10_000] for start in range(0, len(table), 10_000))
    return "".join(line * len(rows) % tuple(rows.ravel().tolist()) for rows in pieces).encode()


def write_ply(mesh: Mesh) -> bytes:
    """Binary, in double precision."""
    faces, vertices, normals, uvs = _per_vertex(mesh)
    columns = {"x y z": vertices, "nx ny nz": normals, "s t": uvs}
    kept = {names: values for names, values in columns.items() if values is not None}
    header = [
        "ply",
        "format binary_little_endian 1.0",
        f"element vertex {len(vertices)}",
        *(f"property double {name}" for name in " ".join(kept).split()),
        f"element face {len(faces)}",
        "property list uchar int vertex_indices",
        "end_header\n",
    ]
    rows = np.empty(len(faces), [("size", "u1"), ("corners", "<i4", 3)])
    rows["size"], rows["corners"] = 3, faces
    table = np.hstack(list(kept.values()), dtype="<f8")
    return b"".join(["\n".join(header).encode(), table.tobytes(), rows.tobytes()])


def write_glb(mesh: Mesh) -> bytes:
    """In single precision, which is all that glTF has."""
    if mesh.normals is not None:
        _require_unit(mesh.normals)
    faces, vertices, normals, uvs = _per_vertex(mesh)
    node: dict[str, Any] = {"mesh": 0}
    if length(mesh.center) > 16 * mesh.radius:  # far from the origin, too few digits would be left
        vertices, node["translation"] = vertices - mesh.center, mesh.center.tolist()
    attributes = {"POSITION": vertices}
    if normals is not None:
        attributes["NORMAL"] = normalize(normals)
    if uvs is not None:
        if np.abs(uvs).max() > np.finfo(np.float32).max.item():
            raise ValueError("its UVs are too large for glTF's single precision; use .obj or .ply")
        attributes["TEXCOORD_0"] = uvs * [1, -1] + [0, 1]
    arrays = [*(a.astype("<f4") for a in attributes.values()), faces.reshape(-1, 1).astype("<u4")]

    accessors: list[dict[str, Any]] = []
    views, size = [], 0
    for index, array in enumerate(arrays):
        kind, component, target = f"VEC{array.shape[1]}", 5126, 34962
        if array is arrays[-1]:
            kind, component, target = "SCALAR", 5125, 34963
        accessors.append(
            dict(bufferView=index, componentType=component, count=len(array), type=kind)
        )
        views.append(dict(buffer=0, byteOffset=size, byteLength=array.nbytes, target=target))
        size += array.nbytes
    accessors[0].update(min=arrays[0].min(axis=0).tolist(), max=arrays[0].max(axis=0).tolist())
    numbered = {name: index for index, name in enumerate(attributes)}
    document = {
        "asset": {"version": "2.0", "generator": "Shading Lessons"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [node],
        "meshes": [
            {"primitives": [{"attributes": numbered, "indices": len(numbered), "material": 0}]}
        ],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],  # the default is metal
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": size}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    top = struct.pack("<4s3I4s", b"glTF", 2, 28 + len(text) + size, len(text), b"JSON")
    return b"".join(
        [top, text, struct.pack("<I4s", size, b"BIN\0"), *(a.tobytes() for a in arrays)]
    )


def _require_unit(normals: Array) -> None:
    lengths = length(normals)
    if zero := np.count_nonzero(lengths == 0):
        raise ValueError(
            f"glTF allows no zero normal, and {zero:,} corners have one; use .obj or .ply"
        )
    if off := np.count_nonzero(np.abs(lengths - 1) > UNIT_WITHIN):
        raise ValueError(
            f"glTF allows only normals of unit length, and {off:,} corners have others; use .obj "
            "or .ply, or pass dataclasses.replace(mesh, normals=normalize(mesh.normals))"
        )


def _per_vertex(mesh: Mesh) -> tuple[Indices, Array, Array | None, Array | None]:
    """Faces, vertices, normals and UVs, with a vertex repeated wherever its corners differ."""
    corners = mesh.faces.ravel()
    normals, uvs = (
        a if a is None else a.reshape(len(corners), -1) for a in (mesh.normals, mesh.uvs)
    )
    if normals is None and uvs is None:
        return mesh.faces, mesh.vertices, None, None
    firsts, which = distinct(np.column_stack([a for a in (corners, normals, uvs) if a is not None]))
    order = np.argsort(corners[firsts], kind="stable")  # the vertices stay in their order
    firsts, faces = firsts[order], np.argsort(order)[which].reshape(-1, 3)
    normals, uvs = (a if a is None else a[firsts] for a in (normals, uvs))
    return faces, mesh.vertices[corners[firsts]], normals, uvs
