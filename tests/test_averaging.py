import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scenes import lumpy, rotation

from lessons import angle_between, corner_normals, face_normal, shapes, vertex_normals

each_weighting = pytest.mark.parametrize("weighting", ["angle", "uniform", "area"])
MESH = lumpy(8)
V, F = MESH.vertices, MESH.faces


def flat(mesh):
    return face_normal(*mesh.vertices[mesh.faces.T])[:, None].repeat(3, axis=1)


@each_weighting
@given(st.integers(0, 999), st.integers(-20, 20))
def test_normals_turn_with_the_mesh_whatever_its_size_and_order(weighting, seed, power):
    turn, faces = rotation(seed), np.roll(np.random.default_rng(seed).permutation(F), seed, axis=1)
    found = vertex_normals((V @ turn + 50) * 10.0**power, faces, weighting)
    assert_allclose(found, vertex_normals(V, F, weighting) @ turn, atol=1e-10, strict=True)


@each_weighting
def test_the_extreme_crease_angles_give_flat_and_smooth(weighting):
    assert_allclose(corner_normals(V, F, 0, weighting), flat(MESH), atol=1e-12, strict=True)
    smooth = vertex_normals(V, F, weighting)[F]
    assert_allclose(corner_normals(V, F, 180, weighting), smooth, atol=1e-12)


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.uint32, np.uint64, float])
def test_faces_may_come_in_any_type(dtype):
    assert np.array_equal(corner_normals(V, F.astype(dtype), 50), corner_normals(V, F, 50))


def test_a_vertex_without_faces_gets_zero_and_no_faces_give_no_corners():
    assert not vertex_normals([*V, [9, 9, 9]], F)[-1].any()
    assert not vertex_normals(V, F[:0]).any()
    assert corner_normals(V, F[:0], 30).shape == (0, 3, 3)


def test_a_cubes_corner_depends_on_the_cut_unless_weighted_by_angle():
    cube = shapes.cube()
    assert_allclose(vertex_normals(cube.vertices, cube.faces), cube.vertices / 3**0.5)
    corner = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0]]
    uniform = vertex_normals(corner, [[0, 2, 4], [0, 4, 1], [0, 1, 3], [0, 3, 2]], "uniform")
    assert angle_between(uniform[0], [-1, -1, -1]) == pytest.approx(19.47, abs=0.01)


@pytest.mark.parametrize(
    ("angle", "right"), [(22.4, False), (22.6, True), (60, True), (89.9, True), (90.1, False)]
)
def test_a_16_sided_cylinder_is_right_between_22_5_and_90_degrees(angle, right):
    mesh = shapes.cylinder(16)
    on_side = np.abs(flat(mesh)[..., 1:2]) < 0.5
    exact = np.where(on_side, mesh.vertices[mesh.faces] * [1, 0, 1], flat(mesh))
    assert np.allclose(corner_normals(mesh.vertices, mesh.faces, angle), exact) == right


def test_edges_that_bend_by_just_the_crease_angle_are_all_treated_alike():
    mesh = shapes.cylinder(12).transformed(rotation(2))
    assert_allclose(corner_normals(mesh.vertices, mesh.faces, 30), flat(mesh), atol=1e-9)


@pytest.mark.parametrize("given_as", [list, np.array, set, iter])
def test_listed_edges_split_in_either_direction(given_as):
    mesh = shapes.cylinder(9)
    rims = [(ring + (k + 1) % 9, ring + k) for ring in (0, 9) for k in range(9)]
    found = corner_normals(mesh.vertices, mesh.faces, 180, split=given_as(rims))
    assert_allclose(found, mesh.normals, atol=1e-12)


def test_one_split_edge_does_not_part_a_closed_fan():
    assert_allclose(corner_normals(V, F, 180, split=[F[20, :2]]), vertex_normals(V, F)[F])


@pytest.mark.parametrize("angle", [30, 180])
def test_a_face_without_area_leaves_no_crease(angle):
    ball = shapes.sphere(24)
    a, b, _ = ball.faces[100]
    found = corner_normals(ball.vertices, [*ball.faces, [a, a, b]], angle)[:-1]
    assert_allclose(found, ball.normals, atol=1e-12)


def test_faces_collapsed_at_a_pole_leave_no_crease():
    """A globe made of a grid of quads and then welded has one such face in each top cell."""
    ball = shapes.sphere(24)
    collapsed = [[0, k, 0] for k in range(1, 25)]
    found = corner_normals(ball.vertices, [*ball.faces, *collapsed], 30)[:-24]
    assert_allclose(found, ball.normals, atol=1e-12)
