"""Small models in every format, written here without the package's help, and one test of each."""

import base64
import json
import struct

import numpy as np
import pytest

from lessons import cross, length
from lessons.models.files import load

# A square pyramid: the base is a quadrilateral.
POINTS = [(0, 0, 0), (2, 0, 0), (2, 2, 0), (0, 2, 0), (1, 1, 1.5)]
POLYGONS = [(0, 3, 2, 1), (0, 1, 4), (1, 2, 4), (2, 3, 4), (3, 0, 4)]
TRIANGLES = [(0, 3, 2), (0, 2, 1), *POLYGONS[1:]]


def read(name, data, **beside):
    data = data.encode() if isinstance(data, str) else data
    return load(name, files={name: data, **beside})


def corners(mesh):
    return mesh.vertices[mesh.faces]


def areas(mesh):
    a, b, c = corners(mesh).swapaxes(0, 1)
    return length(cross(b - a, c - a)) / 2


def lines(rows, before=""):
    return "".join(before + " ".join(map(str, row)) + "\n" for row in rows)


def obj(points=POINTS, polygons=POLYGONS):
    return (lines(points, "v ") + lines([[i + 1 for i in p] for p in polygons], "f ")).encode()


def off(points=POINTS, polygons=POLYGONS):
    faces = lines([(len(p), *p) for p in polygons])
    return f"OFF\n{len(points)} {len(polygons)} 0\n{lines(points)}{faces}".encode()


def ply(points=POINTS, polygons=POLYGONS, order=""):
    form = {"": "ascii", "<": "binary_little_endian", ">": "binary_big_endian"}[order]
    header = (
        f"ply\nformat {form} 1.0\nelement vertex {len(points)}\n"
        + lines("xyz", "property double ")
        + f"element face {len(polygons)}\nproperty list uchar int vertex_indices\n"
        + "property short mark\nend_header\n"
    ).encode()
    faces = [(len(p), *p, 7) for p in polygons]
    if not order:
        return header + (lines(points) + lines(faces)).encode()
    rows = [struct.pack(f"{order}3d", *point) for point in points]
    return b"".join([header, *rows, *(struct.pack(f"{order}B{f[0]}ih", *f) for f in faces)])


def stl(points=POINTS, triangles=TRIANGLES, binary=False):
    facets = [[points[i] for i in triangle] for triangle in triangles]
    if binary:
        rows = (struct.pack("<12fH", 0, 0, 1, *np.ravel(facet), 0) for facet in facets)
        return b"".join([b"solid all the same".ljust(80), struct.pack("<I", len(facets)), *rows])
    loops = (lines(facet, "vertex ") for facet in facets)
    body = "".join(f"facet normal nan 0 1\nouter loop\n{v}endloop\nendfacet\n" for v in loops)
    return f"solid a\n{body}endsolid a\n".encode()


class Gltf:
    """A document with one mesh, to be changed before it is read."""

    def __init__(self, points=POINTS, triangles=TRIANGLES):
        self.data = b""
        self.json = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []}
        self.primitive = {"attributes": {"POSITION": self.add(points)}}
        if triangles is not None:
            self.primitive["indices"] = self.add(np.reshape(triangles, (-1, 1)), "u2")
        self.json["meshes"] = [{"primitives": [self.primitive]}]
        self.json |= {"nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}]}

    def view(self, array, **more):
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": array.nbytes}
        self.json["bufferViews"].append(view | more)
        self.data += array.tobytes() + bytes(-array.nbytes % 4)
        return len(self.json["bufferViews"]) - 1

    def add(self, rows, kind="f4", **more):
        array = np.array(rows, kind)
        accessor = {
            "bufferView": self.view(array),
            "componentType": {"i1": 5120, "u1": 5121, "u2": 5123, "f4": 5126}[kind],
            "type": {1: "SCALAR", 16: "MAT4"}.get(array.shape[1], f"VEC{array.shape[1]}"),
            "count": len(array),
        }
        self.json["accessors"].append(accessor | more)
        return len(self.json["accessors"]) - 1

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        buffers = [{"uri": uri, "byteLength": len(self.data)}]
        return json.dumps(self.json | {"buffers": buffers}, indent=1).encode()

    def glb(self):
        text = json.dumps(self.json | {"buffers": [{"byteLength": len(self.data)}]}).encode()
        chunks = [(text + b" " * (-len(text) % 4), b"JSON"), (self.data, b"BIN\0")]
        body = b"".join(struct.pack("<I", len(data)) + kind + data for data, kind in chunks)
        return b"glTF" + struct.pack("<2I", 2, 12 + len(body)) + body

    def load(self):
        return read("a.glb", self.glb())


TEXTS = {"a.obj": obj(), "a.off": off(), "a.ply": ply(), "a.stl": stl()}
SAMPLES = TEXTS | {
    "little.ply": ply(order="<"),
    "big.ply": ply(order=">"),
    "even.ply": ply(polygons=TRIANGLES, order="<"),
    "binary.stl": stl(binary=True),
    "a.gltf": Gltf().text(),
    "a.glb": Gltf().glb(),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_gives_the_pyramid(name, tmp_path):
    path = tmp_path / name.upper()
    path.write_bytes(SAMPLES[name])
    for mesh in load(path), load(str(path)), read(name, memoryview(SAMPLES[name])):
        assert np.array_equal(corners(mesh), np.array(POINTS)[TRIANGLES])
        assert len(mesh.vertices) == 5
        assert mesh.normals is None and mesh.uvs is None
