"""Kinds of fault that other libraries have had: each on a case of ours, and on a reported one."""

import json

import numpy as np
import pytest
from conftest import SHARED
from numpy.testing import assert_allclose
from scenes import levels_apart, rays

from lessons import (
    Camera,
    Mesh,
    Scene,
    Sphere,
    angle_between,
    face_forward,
    face_normal,
    hit_sphere,
    normalize,
    render,
    smooth_normal,
    sphere_normal,
    trace,
    transform_normals,
    vertex_normals,
)

SLOPE = {"vertices": [[2, 0, 0], [0, 3, 0], [0, 0, 6]], "faces": [[0, 1, 2]]}
OURS = {
    "degenerate_faces": (
        {
            "vertices": [[1, 5, 1], [1, 5, 4], [3, 5, 2], [1, 5, 10]],
            "faces": [[3, 1, 0], [0, 1, 2], [2, 2, 2]],
        },
        {"degenerate_faces": [0, 2], "vertex_normals": [[0, 1, 0]] * 3 + [None]},
    ),
    "box_corner_weighting": (
        {
            "vertices": [[3, 0, 0], [0, 2, 0], [0, 0, 1], [0, 2, 1], [0, 0, 0]],
            "faces": [[4, 0, 1], [4, 1, 3], [4, 3, 2], [4, 2, 0]],
            "vertex": 4,
        },
        {"uniform": normalize([2, 1, 1]), "area": normalize([4, 3, 6]), "angle": [3**-0.5] * 3},
    ),
    "uv_seam": (
        {
            "vertices": [[0, 0, 0], [2, 0, 0], [1, -3, -4], [0, 0, 0], [2, 0, 0], [1, -3, 4]],
            "faces": [[0, 1, 2], [4, 3, 5]],
        },
        {"unwelded": {"0": [0, 0.8, -0.6], "3": [0, 0.8, 0.6]}, "welded": [0, 1, 0]},
    ),
    "split_pole": (
        {
            "vertices": [[0, 1, 0]] * 3 + [[2, 0, 0], [-1, 0, -(3**0.5)], [-1, 0, 3**0.5]],
            "faces": [[0, 3, 4], [1, 4, 5], [2, 5, 3]],
        },
        {"unwelded_vertex_0": normalize([1, 2, -(3**0.5)]), "welded": [0, 1, 0]},
    ),
    "cone_zero_apex": (
        {
            "corner_normals": [[0, 0, 0], [0.8, 0.6, 0], [0, 0.6, -0.8]],
            "barycentric": [[0, 0.75, 0.25], [1 - 4e-12, 3e-12, 1e-12], [1, 0, 0]],
        },
        {"normals": [normalize([3, 3, -1])] * 2 + [None]},
    ),
    "non_uniform_scale": (
        SLOPE | {"normal": normalize([3, 2, 1]), "scale": [3, 1, 0.5]},
        {"normal": [1 / 3, 2 / 3, 2 / 3]},
    ),
    "tiny_and_huge_scale": (
        SLOPE | {"scales": [1e-20, 1e-6, 1e20]},
        {"normal_at_every_scale": normalize([3, 2, 1])},
    ),
    "ray_inside_sphere": (
        {"centre": [-4, 1, 2], "radius": 13, "origin": [1, 1, 2], "direction": [0, 0, -2]},
        {"t": 6, "outward": [5 / 13, 0, -12 / 13], "facing_ray": [-5 / 13, 0, 12 / 13]},
    ),
    "negative_radius": ({"centre": [2, 1, 0], "radius": -0.25, "point": [2, 1, 9]}, {}),
    "near_plane": (
        {
            "vertices": [[-3, -2, -8], [3, -2, -8], [0, -2, 4]],
            "faces": [[0, 1, 2]],
            "eye": [0, 0, 0],
            "look": [0, 0, -1],
        },
        {"polygon": [[-3, -2, -8], [3, -2, -8], [1.5, -2, -2], [-1.5, -2, -2]]},
    ),
}


@pytest.fixture(params=["ours", "reported"])
def case(request):
    """The input and the expected values of the case that the test is named after."""
    name, path = request.function.__name__.removeprefix("test_"), SHARED / "cases.json"
    if request.param == "ours":
        return OURS[name]
    if not path.exists():
        pytest.skip("the reported cases are not beside this checkout")
    reported = json.loads(path.read_text(encoding="utf-8"))[name]
    return reported["input"], reported["expected"]


def assert_where_defined(found, expected):
    assert np.isfinite(found).all()
    for row, wanted in zip(found, expected, strict=True):
        assert_allclose(row, row if wanted is None else wanted, atol=1e-12)


def apart_and_welded(given):
    vertices, faces = np.array(given["vertices"]), np.array(given["faces"])
    distinct, number = np.unique(vertices, axis=0, return_inverse=True)
    number = number.ravel()
    return vertex_normals(vertices, faces), vertex_normals(distinct, number[faces])[number]


@pytest.mark.parametrize("weighting", ["angle", "uniform", "area"])
def test_degenerate_faces(case, weighting):
    given, expected = case
    mesh = Mesh(given["vertices"], given["faces"])
    normals = face_normal(*mesh.vertices[mesh.faces.T])
    assert np.flatnonzero(~normals.any(axis=1)).tolist() == expected["degenerate_faces"]
    found = vertex_normals(mesh.vertices, mesh.faces, weighting)
    assert_where_defined(found, expected["vertex_normals"])
    hits = trace(Scene(mesh), (64, 64))
    assert len(hits.faces) and not np.isin(hits.faces, expected["degenerate_faces"]).any()


@pytest.mark.parametrize("weighting", ["angle", "uniform", "area"])
def test_box_corner_weighting(case, weighting):
    given, expected = case
    found = vertex_normals(given["vertices"], given["faces"], weighting)
    assert_allclose(found[given["vertex"]], expected[weighting])


def test_uv_seam(case):
    (apart, welded), expected = apart_and_welded(case[0]), case[1]
    for vertex, normal in expected["unwelded"].items():
        assert_allclose(apart[int(vertex)], normal, atol=1e-12)
        assert_allclose(welded[int(vertex)], expected["welded"], atol=1e-12)


def test_split_pole(case):
    (apart, welded), expected = apart_and_welded(case[0]), case[1]
    assert_allclose(
        [apart[0], welded[0]], [expected["unwelded_vertex_0"], expected["welded"]], atol=1e-12
    )


def test_cone_zero_apex(case):
    given, expected = case
    normals = given["corner_normals"]
    assert_where_defined(smooth_normal(given["barycentric"], *normals), expected["normals"])
    assert Mesh(**SLOPE, normals=[normals]).normals.tolist() == [normals]


def test_non_uniform_scale(case):
    given, expected = case
    assert_allclose(transform_normals(given["normal"], np.diag(given["scale"])), expected["normal"])
    assert_allclose(
        face_normal(*np.multiply(given["vertices"], given["scale"])), expected["normal"]
    )


def test_tiny_and_huge_scale(case):
    given, expected = case
    normal = expected["normal_at_every_scale"]
    picture = render(Scene(Mesh(given["vertices"], given["faces"])), (48, 48))
    for scale in given["scales"]:
        mesh = Mesh(np.multiply(given["vertices"], scale), given["faces"])
        assert_allclose(vertex_normals(mesh.vertices, mesh.faces), [normal] * 3)
        assert angle_between(trace(Scene(mesh), (48, 48)).normals, normal).max() < 1e-3
        assert levels_apart(render(Scene(mesh), (48, 48)), picture).max() <= 1


def test_ray_inside_sphere(case):
    given, expected = case
    origin, direction = np.array(given["origin"]), np.array(given["direction"])
    t = hit_sphere(origin, direction, given["centre"], given["radius"])
    assert t == pytest.approx(expected["t"])
    outward = sphere_normal(origin + t * direction, given["centre"])
    assert_allclose(outward, expected["outward"])
    assert_allclose(face_forward(outward, direction), expected["facing_ray"])
    scene = Scene(Sphere(given["centre"], given["radius"]), Camera(origin, origin + direction))
    assert_allclose(trace(scene, (1, 1)).normals, [expected["facing_ray"]], atol=1e-6)


def test_negative_radius(case):
    given, _ = case
    with pytest.raises(ValueError, match=str(given["radius"])):
        Sphere(given["centre"], given["radius"])
    with pytest.raises(ValueError, match=str(given["radius"])):
        hit_sphere(given["point"], [0, 0, -1], given["centre"], given["radius"])


def test_near_plane(case):
    given, expected = case
    camera, size = Camera(given["eye"], given["look"], fov=90), (101, 100)
    whole = trace(Scene(Mesh(given["vertices"], given["faces"]), camera), size)
    clipped = trace(Scene(Mesh(expected["polygon"], [[0, 1, 2], [0, 2, 3]]), camera), size)
    assert whole.mask[-1].any() and np.array_equal(whole.mask, clipped.mask)
    assert_allclose(normalize(whole.points), rays(camera, size)[whole.mask], atol=1e-6)
    assert_allclose(whole.points, clipped.points, atol=1e-5)
