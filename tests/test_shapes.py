"""The ready-made meshes, and what every mesh promises."""

import copy
import pickle
from collections import Counter
from dataclasses import FrozenInstanceError, replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scenes import levels_apart

from lessons import (
    Camera,
    Cone,
    Material,
    Mesh,
    NormalMap,
    PointLight,
    Scene,
    Sphere,
    Sun,
    angle_between,
    dot,
    length,
    render,
    shapes,
    trace,
)

VOLUMES = {
    "sphere": 4 / 3 * np.pi,
    "torus": 2 * np.pi**2 * 0.4**2,
    "cylinder": 2 * np.pi,
    "cone": 2 / 3 * np.pi,
    "sphericon": 2 / 3 * np.pi,
}


def volume(mesh):
    a, b, c = mesh.vertices[mesh.faces.T]
    return dot(a, np.cross(b, c)).sum() / 6


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("cube", ()), ("cone", (5, "shared", [0.6, 0.2])), ("sphere", (7, 9)), ("torus", (5, 8))]
    + [(name, arguments) for name in VOLUMES for arguments in [(), (3,), (4.0,), (np.int8(100),)]],
)
def test_a_shape_is_closed_and_wound_outward(name, arguments):
    mesh = getattr(shapes, name)(*arguments)
    edges = Counter(zip(mesh.faces.ravel(), np.roll(mesh.faces, -1, axis=1).ravel(), strict=True))
    assert all(count == 1 and edges[b, a] == 1 for (a, b), count in edges.items())
    assert len(mesh.vertices) - len(edges) / 2 + len(mesh.faces) == (0 if name == "torus" else 2)
    assert volume(mesh) > 0
    assert_allclose(length(mesh.face_normals), 1)


@pytest.mark.parametrize("name", VOLUMES)
def test_a_fine_shape_has_the_volume_of_the_exact_one(name):
    assert volume(getattr(shapes, name)(120)) == pytest.approx(VOLUMES[name], rel=3e-3)


def test_round_shapes_have_nearly_their_exact_normals():
    ball, ring = shapes.sphere(48), shapes.torus(48)
    assert angle_between(ball.normals, ball.vertices[ball.faces]).max() < 0.5
    points = ring.vertices[ring.faces]
    core = points * [1, 0, 1] / length(points * [1, 0, 1])[..., None]
    assert angle_between(ring.normals, points - core).max() < 0.5


@pytest.mark.parametrize("name", ["sphere", "torus", "cube", "cylinder"])
def test_no_shape_wears_its_map_mirrored(name):
    (u1, v1), (u2, v2) = np.diff(getattr(shapes, name)().uvs, axis=1).transpose(1, 2, 0)
    assert np.all(u1 * v2 - u2 * v1 > 0)


def test_without_normals_a_mesh_creases_at_30_degrees():
    for segments, smooth in [(11, False), (13, True)]:
        can = shapes.cylinder(segments)
        bare, expected = replace(can, normals=None), can if smooth else can.smoothed(0)
        assert bare.normals is None
        assert levels_apart(*(render(Scene(m), (60, 60)) for m in (bare, expected))).max() <= 1


@pytest.mark.parametrize("order", "CF")
def test_a_mesh_holds_read_only_copies(order):
    ring = shapes.torus(5)
    names = ["vertices", "faces", "normals", "uvs"]
    mine = [np.array(getattr(ring, name), order=order) for name in names]
    image = np.full((2, 2, 3), 200, np.uint8)
    mesh = Mesh(*mine, normal_map=image)
    for array in [*mine, image]:
        array[...] = 0
    assert np.all(np.asarray(mesh.normal_map) == 200)
    for name in names:
        assert np.array_equal(getattr(mesh, name), getattr(ring, name))
        with pytest.raises(ValueError, match="read-only"):
            getattr(mesh, name)[0] = 1


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda mesh: pickle.loads(pickle.dumps(mesh))])
def test_a_copied_mesh_cannot_go_stale_either(clone):
    mesh = shapes.torus()
    picture = render(Scene(mesh), (40, 40))
    twin = clone(mesh)
    assert np.array_equal(render(Scene(twin), (40, 40)), picture)
    with pytest.raises(ValueError, match="read-only"):
        twin.vertices[:] *= 2


@pytest.mark.parametrize(
    ("thing", "field", "value"),
    [
        (shapes.cube(), "normal_map", NormalMap(np.ones((1, 1, 3)))),
        (Sphere(), "radius", 2),
        (Camera((1, 2, 3)), "fov", 50),
        (PointLight((1, 2, 3)), "intensity", 2),
        (Sun((1, 2, 3)), "intensity", 2),
        (Material(), "ambient", 0.5),
        (NormalMap(np.ones((1, 1, 3))), "flip_green", True),
        (Scene(Cone()), "shading", "flat"),
    ],
)
def test_things_change_only_by_replace(thing, field, value):
    with pytest.raises(FrozenInstanceError):
        setattr(thing, field, value)
    assert getattr(replace(thing, **{field: value}), field) == value != getattr(thing, field)


def test_a_camera_keeps_nothing_that_its_user_can_change():
    eye = np.array([1.0, 2, 3])
    camera = Camera(eye)
    eye[0] = 9
    assert camera == Camera((1, 2, 3))
    with pytest.raises(ValueError, match="read-only"):
        camera.axes[0] *= 2


def test_stored_normals_need_not_be_unit():
    ball = shapes.sphere(8)
    stretched = ball.normals * np.random.default_rng(0).uniform(0.1, 9, (len(ball.faces), 3, 1))
    found, expected = (trace(Scene(m), (40, 40)) for m in (replace(ball, normals=stretched), ball))
    assert_allclose(found.normals, expected.normals, atol=1e-5)
