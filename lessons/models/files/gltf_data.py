"""The container of a glTF or GLB file: a JSON document, and the arrays that it points to."""

import json
import struct
from base64 import b64decode
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote_to_bytes

import numpy as np
from numpy.typing import NDArray

from .polygons import MOST_VERTICES, check_corners

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
COMPRESSIONS = {"draco": "Draco", "meshopt": "meshopt"}
# Extensions that are read, or that leave the triangles as they are.
HARMLESS = ("mesh_quantization", "mesh_gpu_instancing", "material", "texture", "light", "technique")


class Document:
    """`json` is the description, and `array` reads what one of its accessors describes."""

    def __init__(self, data: bytes, beside: Callable[[str], bytes]) -> None:
        self.binary: memoryview | None = None
        if data.startswith(b"glTF"):
            data, self.binary = _chunks(data)
        try:
            self.json = json.loads(data, parse_float=_number)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"it is cut off or not glTF, as it is not JSON: {error}") from None
        if not (version := str(self.json["asset"]["version"])).startswith("2"):
            raise ValueError(f"it is glTF {version[:20]}; export it as glTF 2")
        for name in self.json.get("extensionsRequired", []):
            for word, compression in COMPRESSIONS.items():
                if word in name:
                    raise ValueError(f"it uses {compression} compression; export it uncompressed")
            if not any(word in name for word in HARMLESS):
                raise ValueError(f"it requires the extension {name!r}; export it without that")
        self.beside = beside
        self.buffers: dict[int, memoryview] = {}
        self.arrays: dict[int, NDArray[Any]] = {}
        self.rows_left = 5 * MOST_VERTICES

    def item(self, kind: str, index: int) -> Any:
        """One of the document's nodes, meshes, accessors and so on."""
        items = self.json.get(kind, [])
        if natural(index) >= len(items):
            raise ValueError(f"the index {index} is out of range: there are {len(items)} {kind}")
        return items[index]

    def count(self, accessor: int) -> int:
        return natural(self.item("accessors", accessor)["count"])

    def array(self, index: int, kind: str, count: int | None = None) -> NDArray[Any]:
        """The accessor's rows, which must be of this kind and, if that is given, this many."""
        accessor, rows = self.item("accessors", index), self.count(index)
        if accessor["type"] != kind or count not in (None, rows):
            raise ValueError(
                f"accessor {index} holds {rows} × {accessor['type']}, "
                f"where {count or rows} × {kind} belong"
            )
        if index not in self.arrays:
            self.rows_left -= rows
            if rows > MOST_VERTICES or self.rows_left < 0:
                raise ValueError(f"accessor {index} claims {rows:,} rows, which passes the limit")
            self.arrays[index] = self._decode(accessor, rows, WIDTHS[kind])
        return self.arrays[index]

    def _decode(self, accessor: Any, rows: int, width: int) -> NDArray[Any]:
        component = np.dtype(COMPONENTS[accessor["componentType"]])
        if "bufferView" in accessor:
            values = self._view(accessor, component, rows, width)
        else:
            values = np.zeros((rows, width), component)
        if sparse := accessor.get("sparse"):
            count, kind = natural(sparse["count"]), COMPONENTS[sparse["indices"]["componentType"]]
            where = check_corners(self._view(sparse["indices"], np.dtype(kind), count, 1), rows)
            values = values.copy()
            values[where[:, 0]] = self._view(sparse["values"], component, count, width)
        if accessor.get("normalized") and component.kind != "f":
            values = np.maximum(values / np.iinfo(component).max, -1)
        return values

    def _view(self, source: Any, component: np.dtype[Any], rows: int, width: int) -> NDArray[Any]:
        view = self.item("bufferViews", source["bufferView"])
        start, size = natural(view.get("byteOffset", 0)), natural(view["byteLength"])
        data = self._buffer(view["buffer"])[start : start + size]
        offset, row = natural(source.get("byteOffset", 0)), width * component.itemsize
        stride = natural(view.get("byteStride", 0)) or row
        if stride < row or len(data) < max(size, offset + (rows - 1) * stride + row):
            raise ValueError(f"buffer view {source['bufferView']} is cut off, or wrongly described")
        return np.ndarray((rows, width), component, data, offset, (stride, component.itemsize))

    def _buffer(self, index: int) -> memoryview:
        buffer = self.item("buffers", index)
        if index not in self.buffers:
            uri = buffer.get("uri")
            if uri is None:
                if index or self.binary is None:
                    raise ValueError(f"buffer {index} is missing")
                data = self.binary
            elif uri[:5].lower() == "data:":
                kind, _, payload = uri.partition(",")
                data = memoryview(_embedded(kind, payload))
            else:
                data = memoryview(self.beside(uri))
            if len(data) < natural(buffer["byteLength"]):
                raise ValueError(
                    f"buffer {index} is cut off: it has {len(data):,} of "
                    f"{buffer['byteLength']:,} bytes"
                )
            self.buffers[index] = data
        return self.buffers[index]


def natural(value: Any) -> int:
    """A count, an offset or an index."""
    if type(value) is not int or value < 0:
        raise ValueError(f"it has {value!r:.40} where a whole number, 0 or more, belongs")
    return value


def _number(text: str) -> float:
    """glTF lets an index be written as 2.0."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def _embedded(kind: str, payload: str) -> bytes:
    data = unquote_to_bytes(payload)
    try:
        return b64decode(data, validate=True) if kind.endswith(";base64") else data
    except ValueError as error:
        raise ValueError(f"an embedded buffer is not valid base64: {error}") from None


def _chunks(data: bytes) -> tuple[bytes, memoryview | None]:
    """The JSON and the binary part of a GLB."""
    version, size, json_size = struct.unpack_from("<3I", data[:16].ljust(16, b"\0"), 4)
    if len(data) < max(size, 20):
        raise ValueError(f"it is cut off after {len(data):,} bytes")
    if version != 2:
        raise ValueError(f"it is glTF {version}; export it as glTF 2")
    rest = memoryview(data)[20 + json_size :]
    binary = rest[8 : 8 + int.from_bytes(rest[:4], "little")] if rest[4:8] == b"BIN\0" else None
    return data[20 : 20 + json_size], binary
