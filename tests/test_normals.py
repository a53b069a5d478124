import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scenes import lumpy, rotation

from lessons import (
    angle_between,
    cone_normal,
    dot,
    face_forward,
    face_normal,
    normalize,
    sphere_normal,
    transform_normals,
)

seeds = st.integers(0, 10_000)
TRIANGLE = np.array([[2.0, 0, 0], [0, 3, 0], [0, 0, 6]])
NORMAL = np.array([3, 2, 1]) / 14**0.5


def test_a_sphere_faces_away_from_its_center():
    assert_allclose(sphere_normal([4, 2, -1], [1, 2, 3]), [0.6, 0, -0.8])


def test_the_winding_decides_which_way_a_face_looks():
    assert_allclose(face_normal(*TRIANGLE), NORMAL)
    assert_allclose(face_normal(*TRIANGLE[[1, 2, 0]]), NORMAL)
    assert_allclose(face_normal(*TRIANGLE[::-1]), -NORMAL)


@pytest.mark.parametrize("scale", [1e-30, 1e-9, 1e12, 1e30])
def test_a_face_normal_does_not_depend_on_size(scale):
    assert_allclose(face_normal(*TRIANGLE * scale), NORMAL)


def test_a_small_face_far_off_still_has_a_normal():
    assert_allclose(face_normal(*TRIANGLE * 1e-5 + 4e6), NORMAL, atol=1e-3)
    assert_allclose(face_normal(*np.float32(TRIANGLE * 1e-2 + 100)), NORMAL, atol=1e-2)


def test_a_sliver_still_has_a_normal():
    assert_allclose(face_normal([0, 0, 0], [1, 0, 0], [0.5, 1e-10, 0]), [0, 0, 1])


@pytest.mark.parametrize("offset", [0, 100, 4e6])
def test_three_points_in_a_line_have_no_normal(offset):
    a, step = np.random.default_rng(0).normal(size=(2, 200, 3))
    a += offset
    assert not face_normal(a, a + step, a + 0.3 * step).any()
    assert not face_normal(a, a, a + step).any()


@given(seeds)
def test_rotating_a_face_rotates_its_normal(seed):
    turn = rotation(seed)
    assert_allclose(face_normal(*TRIANGLE @ turn.T), turn @ NORMAL, atol=1e-12)


def test_a_cone_normal_is_square_to_the_slope_and_to_the_rim():
    x, z = 3 * np.cos(0.7), 3 * np.sin(0.7)
    normal = cone_normal([x / 2, 1, z / 2], radius=3, height=5)
    assert_allclose(dot(normal, [[x, -5, z], [-z, 0, x], normal]), [0, 0, 1], atol=1e-12)
    assert normal[1] > 0


def test_face_forward_flips_only_what_points_along_the_ray():
    flipped = face_forward([0, 0.6, 0.8], [[0, 0, -2], [0, 0, 2], [1, 0, 0]])
    assert_allclose(flipped, [[0, 0.6, 0.8], [0, -0.6, -0.8], [0, 0.6, 0.8]])


def test_face_forward_decides_by_the_geometric_normal():
    flipped = face_forward([0, 0.6, 0.8], [0, 0, 1], geometric=[[0, 0, -1], [0, 0, 1]])
    assert_allclose(flipped, [[0, 0.6, 0.8], [0, -0.6, -0.8]])


@given(seeds)
def test_a_transformed_normal_is_that_of_the_transformed_face(seed):
    matrix = np.random.default_rng(seed).normal(size=(3, 3))
    expected = face_normal(*TRIANGLE @ matrix.T) * np.sign(np.linalg.det(matrix))
    assert_allclose(transform_normals(NORMAL, matrix), expected, atol=1e-9)


def test_translation_and_even_scaling_leave_normals_alone():
    for scale in (1e-20, 1, 1e20):
        matrix = np.diag([scale, scale, scale, 1.0])
        matrix[:3, 3] = 5, -6, 7
        assert_allclose(transform_normals([NORMAL, [0, 0, 0]], matrix), [NORMAL, [0, 0, 0]])


def test_doubling_one_axis_puts_the_naive_normal_36_9_degrees_off():
    turn, matrix = np.linspace(0, np.pi / 2, 901), np.diag([2, 1, 1])
    normals = np.column_stack([np.cos(turn), np.sin(turn), 0 * turn])
    errors = angle_between(normalize(normals @ matrix), transform_normals(normals, matrix))
    assert errors.max() == pytest.approx(36.87, abs=0.01)


@pytest.mark.parametrize("diagonal", [(2, 1, 0.5), (-2, 1, 0.5), (-1, -1, 3)])
def test_a_transformed_mesh_still_faces_outward(diagonal):
    mesh = lumpy().smoothed(0).transformed(rotation(5) @ np.diag(diagonal))
    a, b, c = mesh.vertices[mesh.faces.T]
    assert dot(a, np.cross(b, c)).sum() > 0
    assert_allclose(mesh.normals, face_normal(a, b, c)[:, None].repeat(3, axis=1), atol=1e-9)
