"""Saving: round trips, a second opinion from trimesh, and files that must not be lost."""

import errno
import os
from dataclasses import replace

import numpy as np
import pytest
from conftest import need
from test_files_samples import corners, read

from lessons import Sphere, shapes
from lessons.models.files import WRITABLE, load, save, to_bytes

CYLINDER = shapes.cylinder(7)
MESHES = {
    "normals and UVs": CYLINDER,
    "normals": replace(CYLINDER, uvs=None),
    "UVs": replace(CYLINDER, normals=None),
    "neither": replace(CYLINDER, normals=None, uvs=None),
    "far away": replace(CYLINDER, vertices=CYLINDER.vertices + 4e6),
    "tiny": replace(CYLINDER, vertices=CYLINDER.vertices * 1e-8),
}


@pytest.mark.parametrize("suffix", WRITABLE)
@pytest.mark.parametrize("kind", MESHES)
def test_round_trip(kind, suffix, tmp_path):
    mesh, path = MESHES[kind], tmp_path / f"a{suffix.upper()}"
    save(mesh, path)
    back, within = load(path), 1e-7 * (suffix == ".glb")
    assert path.read_bytes() == to_bytes(mesh, suffix)
    assert np.abs(corners(back) - corners(mesh)).max() <= within * mesh.radius
    for saved, loaded in (mesh.normals, back.normals), (mesh.uvs, back.uvs):
        assert loaded is None if saved is None else np.abs(loaded - saved).max() <= within
    if suffix == ".obj" or kind == "neither":
        assert np.array_equal(back.faces, mesh.faces)


@pytest.mark.parametrize("suffix", WRITABLE)
def test_trimesh_reads_the_same(suffix, tmp_path):
    save(CYLINDER, tmp_path / f"a{suffix}")
    scene = need("trimesh").load_scene(tmp_path / f"a{suffix}", process=False, fix_texture=False)
    (theirs,) = scene.geometry.values()
    assert np.allclose(theirs.triangles, corners(CYLINDER), atol=1e-7)
    assert np.allclose(theirs.vertex_normals[theirs.faces], CYLINDER.normals, atol=1e-7)
    assert np.allclose(theirs.visual.uv[theirs.faces], CYLINDER.uvs, atol=1e-7)


@pytest.mark.parametrize(
    "mesh, cause",
    [
        (shapes.cone(apex="zero"), "no zero normal"),
        (replace(CYLINDER, normals=3 * CYLINDER.normals), "unit length"),
    ],
)
def test_odd_normals_are_kept_or_refused(mesh, cause, tmp_path):
    for name in "a.obj", "a.ply":
        assert np.array_equal(read(name, to_bytes(mesh, name[1:])).normals, mesh.normals)
    with pytest.raises(ValueError, match=f"a.glb: .*{cause}"):
        save(mesh, tmp_path / "a.glb")
    assert not list(tmp_path.iterdir())


def test_other_refusals(tmp_path):
    with pytest.raises(ValueError, match="normal map"):
        save(shapes.cone(apex="map"), tmp_path / "a.glb")
    with pytest.raises(ValueError, match=r"'\.stl'.*\.obj"):
        save(CYLINDER, tmp_path / "a.stl")
    with pytest.raises(TypeError, match="Sphere"):
        save(Sphere((0, 0, 0), 1), tmp_path / "a.obj")
    with pytest.raises(FileNotFoundError, match="a.obj"):
        save(CYLINDER, tmp_path / "nowhere/a.obj")
    assert not list(tmp_path.iterdir())


def test_a_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "a.obj"
    path.write_text("mine")
    path.chmod(0o600)
    mode = path.stat().st_mode
    with pytest.raises(FileExistsError, match="overwrite=True"):
        save(CYLINDER, path)
    assert path.read_text() == "mine"
    save(CYLINDER, path, overwrite=True)
    assert path.read_bytes() == to_bytes(CYLINDER, ".obj")
    assert path.stat().st_mode == mode
    assert list(tmp_path.iterdir()) == [path]


def fail(*arguments):
    raise OSError(errno.ENOSPC, "No space left")


def test_a_failed_write_changes_nothing(tmp_path, monkeypatch):
    (tmp_path / "old.obj").write_text("mine")
    monkeypatch.setattr(os, "fsync", fail)
    for name in "old.obj", "new.obj":
        with pytest.raises(OSError, match=f"{name}: No space"):
            save(CYLINDER, tmp_path / name, overwrite=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_file_that_appears_meanwhile_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: (tmp_path / "a.obj").write_text("mine"))
    with pytest.raises(FileExistsError):
        save(CYLINDER, tmp_path / "a.obj")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_drive_without_links(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "link", fail)
    save(CYLINDER, tmp_path / "a.obj")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [to_bytes(CYLINDER, ".obj")]
