"""Loading: what each format stores, files as people save them, and refusals."""

import json
import struct

import numpy as np
import pytest
from conftest import SHARED
from test_files_samples import (
    POINTS,
    SAMPLES,
    TEXTS,
    TRIANGLES,
    areas,
    corners,
    obj,
    off,
    ply,
    read,
    stl,
)

from lessons import Scene, trace
from lessons.models.files import load, text

REAL = SHARED / "meshes"
EXPECTED = json.loads((REAL / "expected.json").read_text()) if REAL.exists() else {}
THREE = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"


@pytest.mark.parametrize("name", EXPECTED)
def test_real_files(name):
    expected = EXPECTED[name]
    refusals = {
        "points.ply": "points only",
        "box_UTF16BE.obj": "UTF-16",
        "draco_engine.gltf": "Draco",
    }
    if name in refusals:
        with pytest.raises(ValueError, match=f"{name}.*{refusals[name]}"):
            load(REAL / name)
        return
    mesh = load(REAL / name)
    points = corners(mesh).reshape(-1, 3)
    assert len(mesh.faces) == expected["triangles"]
    assert areas(mesh).sum() == pytest.approx(expected["area"], rel=expected["area_tolerance"])
    assert np.allclose([points.min(0), points.max(0)], expected["bounds"], atol=1e-6 * mesh.radius)
    assert (mesh.normals is not None) == expected["stores_normals"]
    if name in ("mirrored_room.glb", "PalmTree.gltf", "concave_polygon.obj"):
        agree = (mesh.normals.sum(axis=1) * mesh.face_normals).sum(axis=1) >= 0
        assert agree.mean() > 0.99
    assert trace(Scene(mesh), size=(48, 48)).mask.any()


HABITS = {
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "CR": lambda data: data.replace(b"\n", b"\r"),
    "byte order mark": lambda data: b"\xef\xbb\xbf" + data,
    "tabs": lambda data: data.replace(b" ", b"\t"),
    "indents and trailing blanks": lambda data: b"  " + data.replace(b"\n", b" \n\t "),
    "blank lines": lambda data: b"\n" + data.replace(b"\n", b"\n\n \n"),
    "no last line break": bytes.rstrip,
    "upper case": bytes.upper,
    "continued lines": lambda data: data.replace(b" 2 ", b" \\\r\n 2 "),
    "comments": lambda data: data.replace(b"0\n", b"0 # caf\xe9 \x95\x5c\n# v 1 2 3\n"),
}


@pytest.mark.parametrize("piece", [16, text.PIECE])
@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("name", TEXTS)
def test_habits_change_nothing(name, habit, piece, monkeypatch):
    monkeypatch.setattr(text, "PIECE", piece)
    mesh = read(name, HABITS[habit](TEXTS[name]))
    assert np.array_equal(corners(mesh), np.array(POINTS)[TRIANGLES])


def test_obj_keeps_normals_per_corner_as_stored():
    normals = "v 0 0 1\nvn 0 0.6 -0.8\nvn 0 -8 6\nvn 0 0 0\n"
    mesh = read("a.obj", THREE + normals + "f 1//1 3//1 2//1\nf 1//2 2//2 4//3\n")
    assert len(mesh.vertices) == 4
    assert mesh.normals.tolist() == [[[0, 0.6, -0.8]] * 3, [[0, -8, 6], [0, -8, 6], [0, 0, 0]]]


def test_obj_faces_without_normals_or_uvs_get_the_default():
    faces = "f 1/1/1 2/2/1 3/1/1\nf 1 2 3\nf 1/2 2/2 3/2\nf 1//1 2//1 3//1\nf 1// 2// 3//\n"
    mesh = read("a.obj", THREE + "vt 0.5\nvt 1 2 3\nvn 1 0 0\n" + faces)
    assert mesh.normals[:, 1].tolist() == [[1, 0, 0], [0, 0, 1], [0, 0, 1], [1, 0, 0], [0, 0, 1]]
    assert mesh.uvs[:, 1].tolist() == [[1, 2], [0, 0], [1, 2], [0, 0], [0, 0]]
    assert mesh.uvs[0, 0].tolist() == [0.5, 0]


def test_obj_counts_negative_indices_from_their_own_line():
    block = THREE + "vn 0 0 {}\nf -3//-1 -2//-1 -1//-1\n"
    mesh = read("a.obj", block.format(1) + block.format(2))
    assert mesh.faces.tolist() == [[0, 1, 2], [3, 4, 5]]
    assert mesh.normals[:, 0, 2].tolist() == [1, 2]


def test_obj_passes_over_colors_groups_and_lines():
    mesh = read("a.obj", b"g \xff\ns 1\nv 5 6 7 1 0 0\nl 1 2\n" + obj())
    assert mesh.vertices[0].tolist() == [5, 6, 7]
    assert mesh.normals is None


def test_stl_joins_only_equal_positions():
    points = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (-0.0, 0, 0), (1 + 1e-6, 0, 0), (0, 1, 0)]
    for binary in False, True:
        mesh = read("a.stl", stl(points, [(0, 1, 2), (3, 4, 5)], binary))
        assert mesh.faces.tolist() == [[0, 1, 2], [0, 3, 2]]


@pytest.mark.parametrize(
    "header, more",
    [("OFF 3 1 0", ""), ("OFF3 1 0", ""), ("3 1", ""), ("COFF\n3 1 3", "9 9 9 9")]
    + [("NOFF\n3 1 0", "0 0 2"), ("STCNOFF\n3 1 0", "0 0 2 9 9 9 9 .5 .25")],
)
def test_off_variants(header, more):
    mesh = read("a.off", f"{header}\n0 0 0 {more}\n1 0 0 {more}\n0 1 0 {more}\n3 0 1 2 .5 .5 .5\n")
    assert corners(mesh).tolist() == [[[0, 0, 0], [1, 0, 0], [0, 1, 0]]]
    assert (mesh.normals == [0, 0, 2]).all() if "N" in header else mesh.normals is None
    assert (mesh.uvs == [0.5, 0.25]).all() if "ST" in header else mesh.uvs is None


def test_ply_strips_alternate_and_restart():
    points = [(i // 2, 1 - i % 2, 0) for i in range(8)]
    data = ply(points, [(0, 1, 2, 3, 4, -1, 4, 5, 6, 7), (2, 3, 3, 4)], "<")
    mesh = read("a.ply", data.replace(b"element face", b"element tristrips"))
    assert mesh.face_normals.tolist() == [[0, 0, 1]] * 5


def test_ply_face_normals_and_corner_uvs():
    more = b"property list uchar float texcoord\n"
    more += b"property float nx\nproperty float ny\nproperty float nz"
    data = ply(polygons=[(0, 1, 2), (0, 2, 3)]).replace(b"property short mark", more)
    mesh = read(
        "a.ply", data.replace(b"2 7", b"2 0 0 0 1").replace(b"3 7", b"3 6 1 2 3 4 5 6 0 1 0")
    )
    assert mesh.uvs.reshape(2, 6).tolist() == [[0] * 6, [1, 2, 3, 4, 5, 6]]
    assert mesh.normals.tolist() == [[[0, 0, 1]] * 3, [[0, 1, 0]] * 3]


NAN = [*POINTS[:4], (0, float("nan"), 0)]
REFUSALS = [
    ("a.fbx", b"x", r"one of \.obj"),
    ("a.obj", " \n", "empty"),
    ("a.obj", THREE, "points only"),
    ("a.obj", "Some words\n", "no faces"),
    ("a.obj", THREE + "f 1 2 4\n", "line 4.*out of range.*3 vertices"),
    ("a.obj", THREE + "f 0 1 2\n", "counts from 1"),
    ("a.obj", THREE + "f -4 1 2\nv 1 1 1", "out of range"),
    ("a.obj", THREE + "f 1//1 2//1 3//1\n", "0 normals"),
    ("a.obj", THREE + "f 1 2", "cut off"),
    ("a.obj", THREE + "vn 0 0 1\nf 1//1 2//1 3", "cut off"),
    ("a.obj", THREE + "f 1 2 3\nv 1 2", "cut off"),
    ("a.obj", THREE + "f 1 2 3.5\n", "whole numbers"),
    ("a.obj", THREE + "f 1 2 /3\n", "slash"),
    ("a.obj", THREE + "f 1 2 3\nsurf 0 1 0 1 1 2 3\n", "free-form"),
    ("a.obj", "v 0 \\\n0 0\n\nv 1,5 0 0\n" + THREE + "f 1 2 3", "line 4 .*1,5.*numbers"),
    ("a.obj", "\xa0" + THREE * 2 + "f 1 2 3", "line 1 .*not OBJ"),
    ("a.obj", obj() + bytes(99), "binary"),
    ("a.obj", ply(), r"like a \.ply"),
    ("a.stl", SAMPLES["a.glb"], r"like a \.glb"),
    ("a.stl", obj() * 3, "not STL"),
    ("a.ply", obj(), "not PLY"),
    ("a.off", obj(), "must be OFF"),
    ("a.glb", "<!DOCTYPE html>", "web page"),
    ("a.off", "OFF BINARY\n", "as text"),
    ("a.off", off(polygons=[(0, 1, 5)]), "index 5 is out of range"),
    ("a.off", off(polygons=[(0, 1, 1.5)]), "whole number"),
    ("a.off", off() + b"3 0 1 2\n", "header is wrong"),
    ("a.ply", ply(polygons=[(0, 1, -1)], order=">"), "index -1 is out of range"),
    ("a.ply", ply(polygons=[(0, 1)]), "2 corners"),
    ("a.ply", ply(polygons=[]), "points only"),
    ("a.ply", ply().replace(b"face 5", b"face 4"), "more data"),
    ("a.ply", ply().replace(b"double y", b"double x"), "repeats"),
    ("a.stl", stl().replace(b"vertex 2 0 0\n", b"", 1), "three 'vertex'"),
    ("a.stl", stl(binary=True) + bytes(50), "6 triangles need 384 bytes"),
    ("a.ply", ply(order="<").replace(b"face 5", b"face 4000000000"), "limit is 10,000,000"),
    ("a.ply", ply().replace(b"vertex 5", b"vertex 4000000000"), "limit is 30,000,000"),
    ("a.off", "OFF\n3 4000000000 0\n", "limit is 10,000,000"),
    ("a.stl", bytes(80) + struct.pack("<I", 4 * 10**9) + bytes(50), "limit is 10,000,000"),
    *((f"a.{write.__name__}", write(NAN), "NaN") for write in (obj, off, ply, stl)),
    ("a.stl", stl(NAN, binary=True), "NaN"),
    *((name, data.decode().encode("utf-16"), "UTF-16") for name, data in TEXTS.items()),
]


@pytest.mark.parametrize("name, data, cause", REFUSALS, ids=[case[2] for case in REFUSALS])
def test_refusals_name_the_file_and_the_cause(name, data, cause):
    with pytest.raises(ValueError, match=f"{name}: .*{cause}"):
        read(name, data)


@pytest.mark.parametrize("name", sorted(SAMPLES.keys() - {"a.obj"}))
def test_no_cut_gives_part_of_a_mesh(name):
    data = SAMPLES[name]
    whole = data.rindex(b"endsolid") + 8 if name == "a.stl" else len(data.rstrip(b"\n"))
    for size in range(whole):
        with pytest.raises(ValueError, match=name):
            read(name, data[:size])


def test_missing_files_and_folders(tmp_path):
    (tmp_path / "folder.obj").mkdir()
    (tmp_path / "a.obj").write_bytes(obj())
    with pytest.raises(FileNotFoundError, match="b.obj"):
        load(tmp_path / "b.obj")
    with pytest.raises(FileNotFoundError, match="a.obj.*not among"):
        load(tmp_path / "a.obj", files={})
    with pytest.raises(ValueError, match="not a file"):
        load(tmp_path / "folder.obj")


def test_progress_tells_the_stages():
    stages = []
    load("a.obj", files=SAMPLES, progress=stages.append)
    assert stages == ["Reading a.obj", "Making triangles from 5 faces"]
