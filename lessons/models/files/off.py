"""OFF: two counts, a line for each vertex, and a line for each face."""

import re

import numpy as np

from .polygons import Polygons, limit, whole
from .text import Text, offsets, runs

# The letters before OFF say what follows a position: a normal (N), a color (C), a UV (ST).
HEADER = re.compile(rb"(?i)(?:(ST)?C?(N)?C?OFF\s*)?(\d{1,20})\s+(\d{1,20})(?:\s+\d+)?\s*")


def read_off(data: bytes) -> Polygons:
    text = Text(data)
    if not len(text):
        raise ValueError("it holds no faces")
    top = 2 if text.counts[0] == 1 and text.line(0).strip().isalpha() and len(text) > 1 else 1
    header = HEADER.fullmatch(b" ".join(text.line(line) for line in range(top)))
    if not header:
        raise text.error(0, "must be OFF, followed by the numbers of vertices and faces, as text")
    has_uvs, has_normals, vertices, faces = header[1], header[2], int(header[3]), int(header[4])
    limit(triangles=faces, vertices=vertices)
    if len(text) - top != vertices + faces:
        raise ValueError(
            f"it is cut off, or its header is wrong: {vertices:,} vertices and {faces:,} faces "
            f"need a line each, and there are {len(text) - top:,}"
        )
    v, f = np.split(np.arange(top, len(text)), [vertices])
    table = text.table(v, 6 if has_normals else 3)

    values, starts = text.numbers(f), offsets(text.counts[f])
    sizes = whole(values[starts], "a face's number of corners")
    fine = (sizes >= 3) & (sizes < text.counts[f])
    text.require(f, fine, "must be a count of 3 or more, then that many vertices; is it cut off?")
    corners = whole(values[runs(starts + 1, sizes)], "a vertex index")
    polygons = Polygons(table[:, :3], corners, sizes)
    if has_normals:
        polygons.normals = table[:, 3:], corners
    if has_uvs:
        text.require(v, text.counts[v] >= table.shape[1] + 2, "must end in a UV")
        polygons.uvs = text.numbers(v)[np.cumsum(text.counts[v])[:, None] - [2, 1]], corners
    return polygons
