import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lessons import barycentric, bilinear, blend, smooth_normal

TRIANGLE = np.array([[1.0, 0.5, -2], [4, 1, -3], [2, 3, -1]])


def test_each_corner_owns_its_own_weight():
    assert_allclose(barycentric(TRIANGLE, *TRIANGLE), np.eye(3), atol=1e-15)


@given(st.floats(-2, 2), st.floats(-2, 2), st.integers(-12, 12))
def test_barycentric_undoes_blend_inside_and_outside_at_any_scale(b, c, power):
    weights, corners = [1 - b - c, b, c], TRIANGLE * 10.0**power
    assert_allclose(barycentric(blend(weights, *corners), *corners), weights, atol=1e-12)


def test_barycentric_works_far_from_the_origin():
    far = TRIANGLE + 4e6
    assert_allclose(barycentric([0.2, 0.3, 0.5] @ far, *far), [0.2, 0.3, 0.5], atol=1e-8)


def test_plain_numbers_blend_to_one_number_for_each_point():
    assert blend([0.2, 0.3, 0.5], 10, 20, 40) == pytest.approx(28)
    assert_allclose(blend(np.eye(3), 10, 20, 40), [10.0, 20, 40], strict=True)


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_corner_values_may_have_any_number_of_channels(channels):
    rng = np.random.default_rng(0)
    weights, values = rng.dirichlet([1, 1, 1], 6), rng.random((3, 6, channels))
    assert_allclose(blend(weights, *values), np.einsum("nk,knc->nc", weights, values))


@pytest.mark.parametrize("points", [(2,), (5,), (4, 5), (4, 3)], ids=str)
def test_a_forgotten_channel_axis_is_refused_with_the_hint(points):
    with pytest.raises(ValueError, match=r"\[\.\.\., None\]"):
        blend(np.full((*points, 3), 1 / 3), *np.ones((3, *points)))


def test_a_blend_of_normals_sags_and_smooth_normal_mends_it():
    weights, normals = [0.5, 0.5, 0], np.eye(3)
    assert np.linalg.norm(blend(weights, *normals)) == pytest.approx(0.5**0.5)
    assert_allclose(smooth_normal(weights, *normals), [0.5**0.5, 0.5**0.5, 0])
    assert not smooth_normal(weights, [1, 0, 0], [-1, 0, 0], [0, 1, 0]).any()


def test_bilinear_meets_its_corners_and_multiplies_between_them():
    assert_allclose(bilinear([0, 1, 0, 1], [0, 0, 1, 1], 2, 3, 5, 7), [2, 3, 5, 7])
    assert bilinear(0.3, 0.6, 0, 0, 0, 1) == pytest.approx(0.18)


@pytest.mark.parametrize("w", [0.04, 0.25, 0.7, 1])
@pytest.mark.parametrize("halves", [[[0, 1, 3], [0, 3, 2]], [[0, 1, 2], [1, 3, 2]]])
def test_two_triangles_miss_a_trapezoids_blend_by_the_closed_form(w, halves):
    corners, values = np.array([[-1, 0, 0], [1, 0, 0], [-w, 1, 0], [w, 1, 0]]), np.tile([0, 1], 2)
    u, v = (axis.ravel() for axis in np.meshgrid(*[np.linspace(0, 1, 200)] * 2))
    points, worst = bilinear(u, v, *corners), 0
    for half in halves:
        weights = barycentric(points, *corners[half])
        errors = np.abs(blend(weights, *values[half]) - bilinear(u, v, *values))
        worst = max(worst, errors[weights.min(axis=1) >= 0].max())
    assert worst == pytest.approx((1 - w**0.5) / (1 + w**0.5), abs=4e-3)
