"""STL, as text or binary: loose triangles. Its normals only repeat the winding, and are unused."""

import re

import numpy as np

from ...formulas.vectors import Array
from .distinct import distinct
from .polygons import Polygons, limit
from .text import Text, refuse_utf16

HEADER = 84
FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("color", "<u2")])


def read_stl(data: bytes) -> Polygons:
    count = int.from_bytes(data[HEADER - 4 : HEADER], "little")
    spare = len(data) - HEADER - count * FACET.itemsize
    # Binary files may begin with "solid" too. But text has no zero byte, and their count has one.
    if 0 <= spare < FACET.itemsize:
        limit(triangles=count)
        points = np.frombuffer(data, FACET, count, HEADER)["corners"].reshape(-1, 3)
    elif b"\0" not in data[:1000] and re.search(rb"(?im)^\W*(solid|facet)", data[:1000]):
        points = _from_text(Text(data))
    else:
        refuse_utf16(data)
        if len(data) < HEADER or b"\0" not in data[:1000]:
            raise ValueError(
                "it is cut off or not STL: it has no 'solid' line and no binary header"
            )
        limit(triangles=count)
        raise ValueError(
            f"it is cut off or not STL: its {count:,} triangles need {len(data) - spare:,} bytes, "
            f"and it has {len(data):,}"
        )
    firsts, corners = distinct(points)
    return Polygons(points[firsts], corners)


def _from_text(text: Text) -> Array:
    vertices, facets = text.starting(b"vertex"), text.starting(b"facet")
    limit(triangles=len(facets))
    if not len(text) or not re.match(rb"(?i)end\s*solid", text.line(-1)):
        raise ValueError("it is cut off: its last line must be 'endsolid'")
    sizes = np.diff(np.searchsorted(vertices, facets), append=len(vertices))
    text.require(facets, sizes == 3, "must be followed by three 'vertex' lines")
    text.require(vertices[:1], np.array([len(vertices) == sizes.sum()]), "is in no facet")
    text.require(vertices, text.counts[vertices] == 4, "needs 3 numbers")
    return text.table(vertices, 3, skip=len("vertex"))
