"""Loading: random models, random polygons, and samples that are damaged at random."""

import json
import os
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_files_samples import SAMPLES, Gltf, areas, corners, obj, off, ply, read, stl

from lessons import Mesh, shapes
from lessons.models.files import to_bytes
from lessons.models.files.distinct import distinct

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 200))
number = st.floats(-(2.0**40), 2.0**40, width=32).filter(lambda x: x == 0 or abs(x) > 1e-20)


@given(st.lists(st.tuples(number, number, number), min_size=1, max_size=9), st.data())
def test_any_triangles_come_back_exactly(points, data):
    index = st.integers(0, len(points) - 1)
    faces = data.draw(st.lists(st.tuples(index, index, index), min_size=1, max_size=9))
    files = [(f"a.{write.__name__}", write(points, faces)) for write in (obj, off, ply, stl)]
    files += [("a.ply", ply(points, faces, order)) for order in "<>"]
    files += [("a.stl", stl(points, faces, True)), ("a.glb", Gltf(points, faces).glb())]
    for name, contents in files:
        assert np.array_equal(corners(read(name, contents)), np.array(points)[faces])


@pytest.mark.parametrize("start", range(4))
def test_a_dart_is_cut_at_its_notch(start):
    dart = [(4, 0, 0), (1, 1, 0), (0, 4, 0), (0, 0, 0)]
    mesh = read("a.obj", obj(dart, [np.roll(range(4), start)]))
    assert areas(mesh).sum() == 4
    assert mesh.face_normals.tolist() == [[0, 0, 1]] * 2


@given(st.lists(st.integers(1, 3), min_size=1, max_size=8), st.integers(0, 999))
def test_a_skyline_is_covered_once_and_without_slivers(heights, seed):
    """Its outline is concave, and has corners in the middle of straight sides."""
    top = dict.fromkeys((x + side, y) for x, y in enumerate(heights) for side in (0, 1))
    outline = [(x, 0) for x in range(len(heights) + 1)] + list(top)[::-1]
    x, y = np.linalg.qr(np.random.default_rng(seed).normal(size=(3, 2)))[0].T
    points, scale = (np.array(outline) @ [x, y]).round(7), 10.0 ** (seed % 17 - 8)
    polygons = [np.roll(range(len(points)), seed + turn) for turn in range(3)]
    for name, write in ("a.obj", obj), ("a.off", off), ("a.ply", ply):
        mesh = read(name, write(scale * points, polygons))
        assert len(mesh.faces) == 3 * (len(points) - 2)
        assert areas(mesh).sum() / scale**2 == pytest.approx(3 * sum(heights))
        assert np.allclose(mesh.face_normals, np.cross(x, y), atol=1e-4)


@given(st.lists(st.tuples(*[st.sampled_from([0.0, -0.0, 1.0, -1.0, 1e-300])] * 3), min_size=1))
def test_distinct_rows_in_order_of_appearance(rows):
    firsts, which = distinct(np.array(rows))
    assert firsts.tolist() == [rows.index(row) for row in dict.fromkeys(rows)]
    assert firsts[which].tolist() == [rows.index(row) for row in rows]


def loads_or_is_refused(name, data):
    try:
        assert isinstance(read(name, data), Mesh)
    except (ValueError, FileNotFoundError) as error:
        assert f"Cannot load {name}: " in str(error)


SEEDS = SAMPLES | {f"full.{end}": to_bytes(shapes.sphere(3), end) for end in ("obj", "ply", "glb")}
SEEDS["strips.ply"] = ply().replace(b"face", b"tristrips")
SEEDS["concave.obj"] = obj([(x, x % 3, x % 2) for x in range(8)], [range(8), range(1, 6)])
SCRAPS = [b"", b"\n", b" ", b"/", b"//", b"-", b"#", b"\\", b"\0", b"\xff", b"0", b"-1", b"nan"]
SCRAPS += [b"1e308", b"9" * 19, b"9" * 30, b".", b"f ", b"v ", b"\xff\xff\xff\x7f", b"\r", b"\x1c"]


@pytest.mark.parametrize("name", SEEDS)
def test_damaged_bytes(name):
    dice = random.Random(name)
    for _ in range(ROUNDS):
        data = bytearray(SEEDS[name])
        for _ in range(dice.randint(1, 3)):
            at, source = dice.randrange(len(data)), dice.randrange(len(data))
            scrap = dice.choice(
                [dice.choice(SCRAPS), dice.randbytes(1), data[source : source + 20]]
            )
            data[at : at + dice.choice([0, 1, len(scrap)])] = scrap
        loads_or_is_refused(name, bytes(data))


def places(value):
    """Every (container, key) in a JSON document."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def test_damaged_gltf_documents():
    gltf, dice = Gltf(), random.Random(0)
    gltf.primitive["attributes"] |= {"NORMAL": 0, "TEXCOORD_0": gltf.add([(0, 1)] * 5)}
    gltf.primitive |= {"mode": 4, "targets": [{"POSITION": 0}]}
    indices = {"bufferView": 1, "componentType": 5123}
    gltf.json["accessors"][0]["sparse"] = dict(count=2, indices=indices, values={"bufferView": 0})
    gltf.json["bufferViews"][0]["byteStride"] = 12
    instancing = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}
    gltf.json["nodes"][0] |= {"children": [1], "scale": [1, -2, 3], "weights": [0.5]}
    gltf.json["nodes"].append({"mesh": 0, "extensions": instancing})
    text = gltf.text()
    assert len(read("a.gltf", text).faces) == 36
    odd = [None, True, -1, 0, 1, 2, 5, 6, 5126, 0.5, 1e308, 10**400, "", "x", "VEC2", [], [[]], {}]
    for _ in range(4 * ROUNDS):
        document = json.loads(text)
        for container, key in dice.sample(list(places(document)), dice.randint(1, 2)):
            container[key] = dice.choice(odd)
        loads_or_is_refused("a.gltf", json.dumps(document))
