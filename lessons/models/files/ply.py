"""PLY, as text or binary: a header that describes tables ("elements"), and then their rows."""

import re
from codecs import BOM_UTF8
from dataclasses import dataclass, field
from struct import Struct
from typing import Any

import numpy as np

from .polygons import Polygons, limit, unstrip, whole
from .text import Text, quoted, refuse_utf16, runs

TYPES = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I"}
TYPES |= {"int8": "b", "uint8": "B", "int16": "h", "uint16": "H", "int32": "i", "uint32": "I"}
TYPES |= {"int64": "q", "uint64": "Q", "float": "f", "double": "d", "float32": "f", "float64": "d"}
ORDERS = {"ascii": "=", "binary_little_endian": "<", "binary_big_endian": ">"}
UV_NAMES = [("s", "t"), ("u", "v"), ("texture_u", "texture_v"), ("texture_s", "texture_t")]

Columns = dict[str, Any]  # an array for a plain property; (values, sizes) for a list


@dataclass
class Element:
    """A table. Each property has a type, and a list also has one for its length."""

    name: str
    rows: int
    properties: dict[str, tuple[str, str | None]] = field(default_factory=dict)

    def cut_off(self) -> ValueError:
        return ValueError(f"it is cut off or damaged within its {self.rows:,} {self.name!r} rows")


def read_ply(data: bytes) -> Polygons:
    refuse_utf16(data)
    start = re.match(rb"(?i)\s*ply[ \t]*(\r\n|\r|\n)", data[:1000].removeprefix(BOM_UTF8))
    if not start:
        raise ValueError("it is not PLY, whose first line is 'ply'")
    line_end = rb"\r" if start[1] == b"\r" else rb"\r?\n"
    end = re.search(rb"(?i)[\r\n][ \t]*end_header[ \t]*" + line_end, data)
    if not end:
        raise ValueError("it is cut off: its header has no 'end_header' line")
    header, at = data[: end.end()].removeprefix(BOM_UTF8).splitlines(), end.end()
    elements, is_text = _elements(header)
    if is_text:  # once parsed, text is a binary file in which every number is a double
        text = Text(data[at:], len(header))
        data, at = text.numbers(np.arange(len(text))).tobytes(), 0
    tables = {}
    for element in elements:
        tables[element.name], at = _read_element(element, data, at)
    if data[at:] if is_text else data[at:].strip(b"\0\r\n "):
        raise ValueError("it holds more data than its header describes")
    return _polygons(tables)


def _elements(header: list[bytes]) -> tuple[list[Element], bool]:
    elements: list[Element] = []
    form = ""

    def code(name: str) -> str:
        return ORDERS[form] + ("d" if form == "ascii" else TYPES[name])

    for number, line in enumerate(header, 1):
        match line.partition(b"#")[0].decode("latin-1").lower().split():
            case ["property", *_, name] if elements and name in elements[-1].properties:
                raise ValueError(f"line {number} ({quoted(line)}) repeats a property's name")
            case ["format", name, _] if name in ORDERS and not form:
                form = name
            case ["element", name, rows] if form and re.fullmatch("[0-9]{1,20}", rows):
                limit(int(rows) * (name in ("face", "tristrips")), int(rows) * (name == "vertex"))
                elements.append(Element(name, int(rows)))
            case ["property", "list", size, kind, name] if elements and {size, kind} <= set(TYPES):
                elements[-1].properties[name] = code(kind), code(size)
            case ["property", kind, name] if elements and kind in TYPES:
                elements[-1].properties[name] = code(kind), None
            case ["format" | "element" | "property", *_]:
                raise ValueError(f"line {number} ({quoted(line)}) is not valid in a PLY header")
    if len({element.name for element in elements}) < len(elements):
        raise ValueError("its header describes the same element twice")
    return [element for element in elements if element.rows and element.properties], form == "ascii"


def _read_element(element: Element, data: bytes, at: int) -> tuple[Columns, int]:
    """The columns of the table that starts at `at`, and where it ends."""
    # Nearly always every row is laid out like the first, and numpy can read them in place.
    first, end = _walk(element, data, at, 1)
    width = end - at
    if at + element.rows * width <= len(data):
        columns: Columns = {}
        for (name, (kind, size_kind)), (place, size) in zip(
            element.properties.items(), first[0].tolist(), strict=True
        ):
            steps = width, np.dtype(kind).itemsize
            values: Any = np.ndarray((element.rows, size), kind, data, place, steps)
            if size_kind is None:
                columns[name] = values[:, 0]
                continue
            place -= np.dtype(size_kind).itemsize
            sizes: Any = np.ndarray(element.rows, size_kind, data, place, width)
            if (sizes != size).any():
                break
            columns[name] = values.ravel(), np.full(element.rows, size)
        else:
            return columns, at + element.rows * width

    found, end = _walk(element, data, at, element.rows)
    columns = {}
    for (name, (kind, size_kind)), (places, sizes) in zip(
        element.properties.items(), found.transpose(1, 2, 0), strict=True
    ):
        step = np.dtype(kind).itemsize
        values = np.ndarray(max(0, len(data) - step + 1), kind, data, 0, 1)  # one at every byte
        values = values[runs(places, sizes, step)]
        columns[name] = values if size_kind is None else (values, sizes)
    return columns, end


def _walk(element: Element, data: bytes, at: int, rows: int) -> tuple[Any, int]:
    """Step through rows: `(rows, properties, 2)` places and numbers of values, and the end."""
    layout = [
        (Struct(kind).size, size_kind and Struct(size_kind))
        for kind, size_kind in element.properties.values()
    ]
    if at + rows * sum(counter.size if counter else step for step, counter in layout) > len(data):
        raise element.cut_off()
    found: list[int] = []
    for _ in range(rows):
        for step, counter in layout:
            size = 1
            if counter:
                if at + counter.size > len(data):
                    raise element.cut_off()
                (size,) = counter.unpack_from(data, at)
                if not 0 <= size < len(data) or size % 1:
                    raise element.cut_off()
                at, size = at + counter.size, int(size)
            found += at, size
            at += size * step
    if at > len(data):
        raise element.cut_off()
    return np.array(found).reshape(rows, -1, 2), at


def _polygons(tables: dict[str, Columns]) -> Polygons:
    vertex, face = tables.get("vertex", {}), tables.get("face", {})
    vertices = _side_by_side(vertex, "x", "y", "z")
    if vertices is None:
        raise ValueError("it holds no vertices with an x, a y and a z")
    corners, sizes = _corners(tables, "face")
    strips, lengths = _corners(tables, "tristrips")
    if len(strips):
        face = {}
        triangles = unstrip(np.insert(strips.astype(np.intp), np.cumsum(lengths), -1))
        corners, sizes = np.append(corners, triangles), np.append(sizes, np.full(len(triangles), 3))
    polygons = Polygons(vertices, corners, sizes)
    if (normals := _side_by_side(vertex, "nx", "ny", "nz")) is not None:
        polygons.normals = normals, corners
    elif (normals := _side_by_side(face, "nx", "ny", "nz")) is not None:
        polygons.normals = normals, np.repeat(np.arange(len(sizes)), sizes)
    for names in UV_NAMES:
        if (uvs := _side_by_side(vertex, *names)) is not None:
            polygons.uvs = uvs, corners
    if isinstance(face.get("texcoord"), tuple):
        uvs, counts = face["texcoord"]
        if ((counts != 2 * sizes) & (counts != 0)).any():
            raise ValueError("a face's 'texcoord' list does not hold two numbers for each corner")
        has_uv = np.repeat(counts > 0, sizes)
        polygons.uvs = uvs.reshape(-1, 2), np.where(has_uv, np.cumsum(has_uv) - 1, -1)
    return polygons


def _corners(tables: dict[str, Columns], element: str) -> tuple[Any, Any]:
    if element not in tables:
        return np.zeros(0, np.intp), np.zeros(0, np.intp)
    column = tables[element].get("vertex_indices", tables[element].get("vertex_index"))
    if not isinstance(column, tuple):
        raise ValueError(f"its {element!r} element has no list named 'vertex_indices'")
    return whole(column[0], "a vertex index").astype(np.intp, copy=False), column[1]


def _side_by_side(columns: Columns, *names: str) -> Any:
    if all(isinstance(columns.get(name), np.ndarray) for name in names):
        return np.array([columns[name] for name in names], float).T
    return None
