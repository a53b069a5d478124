"""glTF: accessors, primitives, nodes, and where buffers may come from."""

from dataclasses import replace

import numpy as np
import pytest
from conftest import need
from test_files_samples import POINTS, TRIANGLES, Gltf, corners, read

from lessons import Mesh, normalize
from lessons.models.files import load

PYRAMID = np.array(POINTS)[TRIANGLES]
NORMALS = normalize(np.array(POINTS) - [1, 1, 0.5])


@pytest.mark.parametrize("scale", [(1, 2, 3), (-1, 2, 3), (-1, -2, 3)])
def test_nested_nodes_move_points_and_normals(scale):
    turn = need("scipy.spatial.transform").Rotation.from_rotvec([0.3, -0.5, 0.9])
    inner, outer = np.eye(4), np.eye(4)
    inner[:3] = np.c_[turn.as_matrix() * scale, [4, 5, 6]]
    outer[0] = 1, 0.5, 0, 9
    gltf = Gltf()
    gltf.primitive["attributes"]["NORMAL"] = gltf.add(2 * NORMALS)
    gltf.json["nodes"] = [
        {"matrix": outer.T.ravel().tolist(), "children": [1]},
        {"mesh": 0, "scale": scale, "rotation": turn.as_quat().tolist(), "translation": [4, 5, 6]},
        {"mesh": 0, "name": "in no scene"},
    ]
    mesh, plain = gltf.load(), Mesh(POINTS, TRIANGLES)
    expected = replace(plain, normals=NORMALS[TRIANGLES]).transformed(outer @ inner)
    assert np.allclose(corners(mesh), corners(expected))
    assert np.allclose(mesh.normals, 2 * expected.normals, atol=1e-6)


def test_interleaved_quantized_and_sparse_accessors():
    gltf = Gltf()
    mixed = np.c_[np.full(5, 9), POINTS].astype("f4")
    sparse = {
        "count": 1,
        "indices": {"bufferView": gltf.view(np.uint8([4])), "componentType": 5121},
        "values": {"bufferView": gltf.view(np.float32([1, 1, 7]))},
    }
    view = gltf.view(mixed, byteStride=16)
    gltf.json["accessors"][0].update(bufferView=view, byteOffset=4, sparse=sparse)
    gltf.primitive["attributes"]["NORMAL"] = gltf.add([(-128, 0, 0)] * 5, "i1", normalized=True)
    gltf.primitive["attributes"]["TEXCOORD_0"] = gltf.add([(255, 51)] * 5, "u1", normalized=True)
    gltf.json["extensionsRequired"] = ["KHR_mesh_quantization"]
    mesh = gltf.load()
    assert np.array_equal(mesh.vertices, [*POINTS[:4], (1, 1, 7)])
    assert (mesh.normals == [-1, 0, 0]).all()
    assert np.allclose(mesh.uvs, [1, 0.8])


@pytest.mark.parametrize("mode, order", [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
def test_strips_and_fans(mode, order):
    for gltf in Gltf(POINTS, order), Gltf(np.array(POINTS)[order], None):
        gltf.primitive["mode"] = mode
        assert gltf.load().face_normals.tolist() == [[0, 0, 1]] * 2


def test_primitives_share_vertices_and_may_lack_normals():
    gltf = Gltf(triangles=TRIANGLES[:2])
    sides = gltf.primitive | {"indices": gltf.add(np.reshape(TRIANGLES[2:], (-1, 1)), "u1")}
    gltf.json["meshes"][0]["primitives"] += [sides, gltf.primitive | {"mode": 1}]
    assert np.array_equal(gltf.load().faces, TRIANGLES)
    sides["attributes"] = {"POSITION": 0, "NORMAL": gltf.add([(1, 0, 0)] * 5)}
    assert gltf.load().normals[:, 0].tolist() == [[0, 0, -1]] * 2 + [[1, 0, 0]] * 4


def instanced(gltf, **attributes):
    gltf.json["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}


def test_instances_by_node_and_by_extension():
    by_node, by_extension = Gltf(), Gltf()
    by_node.json["nodes"].append({"mesh": 0, "scale": [-1, 1, 1]})
    del by_node.json["scenes"]
    instanced(by_extension, SCALE=by_extension.add([(1, 1, 1), (-1, 1, 1)]))
    for gltf in by_node, by_extension:
        assert np.array_equal(corners(gltf.load()), [*PYRAMID, *PYRAMID[:, [0, 2, 1]] * [-1, 1, 1]])


def test_morph_weights_and_the_bind_pose():
    gltf = Gltf()
    gltf.primitive["targets"] = [{"POSITION": gltf.add([(0, 0, 4)] * 5)}]
    gltf.json["meshes"][0]["weights"] = [0.25]
    gltf.json["skins"] = [{"joints": [1], "inverseBindMatrices": gltf.add([np.eye(4).ravel()])}]
    gltf.json["nodes"] = [{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"translation": [2, 0, 0]}]
    gltf.json["scenes"][0]["nodes"] = [0, 1]
    assert np.array_equal(corners(gltf.load()), PYRAMID + [2, 0, 1])


def test_an_index_may_be_written_with_a_point():
    gltf = Gltf()
    gltf.json["nodes"][0]["mesh"] = 0.0
    assert np.array_equal(corners(gltf.load()), PYRAMID)


FAULTS = {
    "cycle": lambda g: g.json["nodes"][0].update(children=[0]),
    "claims 12,000,000 triangles": lambda g: instanced(
        g, SCALE=g.add([(1, 1, 1)], count=2 * 10**6)
    ),
    "limit is 10,000,000": lambda g: g.json["accessors"][1].update(count=9 * 10**9),
    "passes the limit": lambda g: g.json["accessors"][0].update(count=9 * 10**9),
    "cut off": lambda g: g.json["accessors"][0].update(count=6),
    "index 4 is out of range": lambda g: g.json["accessors"][0].update(count=4),
    "-1 where": lambda g: g.json["nodes"][0].update(mesh=-1),
    "no positions": lambda g: g.json["accessors"][0].pop("bufferView"),
    "meshopt": lambda g: g.json.update(extensionsRequired=["EXT_meshopt_compression"]),
    "Draco": lambda g: g.json.update(extensionsRequired=["KHR_draco_mesh_compression"]),
    "EXT_new": lambda g: g.json.update(extensionsRequired=["EXT_new"]),
    "points or lines only": lambda g: g.primitive.update(mode=0),
    "glTF 1": lambda g: g.json["asset"].update(version="1.0"),
    "NaN": lambda g: g.primitive["attributes"].update(NORMAL=g.add([(np.nan, 0, 0)] * 5)),
    "5 × VEC3 belong": lambda g: g.primitive["attributes"].update(NORMAL=g.add([(1, 0, 0)])),
    "'POSITION' is missing": lambda g: g.primitive["attributes"].clear(),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_refusals(cause):
    gltf = Gltf()
    FAULTS[cause](gltf)
    with pytest.raises(ValueError, match=f"a.glb: .*{cause}"):
        gltf.load()


def test_buffers_beside_the_model(tmp_path, monkeypatch):
    gltf, path = Gltf(), tmp_path / "a.gltf"
    path.write_bytes(gltf.text("./data/caf%C3%A9%201.bin"))
    with pytest.raises(FileNotFoundError, match="a.gltf.*café 1.bin.* missing"):
        load(path)
    (tmp_path / "data").mkdir()
    (tmp_path / "data/café 1.bin").write_bytes(gltf.data)
    assert np.array_equal(corners(load(path)), PYRAMID)

    monkeypatch.chdir(tmp_path)  # an upload must not find the buffer on the disk
    with pytest.raises(FileNotFoundError, match="upload it"):
        read("a.gltf", path.read_bytes())
    uploaded = read("a.gltf", path.read_bytes(), **{"café 1.bin": gltf.data})
    assert np.array_equal(corners(uploaded), PYRAMID)
    with pytest.raises(ValueError, match="cut off"):
        read("a.gltf", path.read_bytes(), **{"café 1.bin": gltf.data[:-4]})


@pytest.mark.parametrize(
    "uri",
    ["../b.bin", "x/../../b.bin", "%2e%2e%2fb.bin", "..\\b.bin", "{}/b.bin", "file://{}/b.bin"]
    + ["link.bin", "linked/b.bin"],
)
def test_nothing_is_read_outside_the_folder(uri, tmp_path):
    gltf, folder = Gltf(), tmp_path / "model"
    folder.mkdir()
    (tmp_path / "b.bin").write_bytes(gltf.data)
    (folder / "link.bin").symlink_to(tmp_path / "b.bin")
    (folder / "linked").symlink_to(tmp_path)
    (folder / "a.gltf").write_bytes(gltf.text(uri.format(tmp_path)))
    with pytest.raises(ValueError, match="the model's folder"):
        load(folder / "a.gltf")
