import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scenes import lumpy

from lessons import blend, hit_sphere, hit_triangle, length, normalize

seeds = st.integers(0, 10_000)
CENTER = np.array([1.0, -2, 7])
TRIANGLE = np.array([[1.0, 0.5, -2], [4, 1, -3], [2, 3, -1]])


@pytest.mark.parametrize(
    ("origin", "direction", "t"),
    [
        ((1, -2, 0), (0, 0, 1), 4.5),
        ((1, -2, 0), (0, 0, 3), 1.5),
        ((2.5, -2, 0), (0, 0, 1), 5),
        ((3.5, -2, 0), (0, 0, 1), 7),
        ((1, -2, 8), (0, 0, 1), 1.5),
        ((1, -2, 8), (0, 0, -1), 3.5),
        ((1, -2, 4.5), (0, 0, 1), 5),
        ((1, -2, 4.5), (0, 0, -1), np.inf),
        ((1, -2, 12), (0, 0, 1), np.inf),
        ((4, -2, 0), (0, 0, 1), np.inf),
        ((1, -2, 0), (0, 0, 0), np.inf),
    ],
)
def test_hit_sphere_gives_the_nearest_hit_ahead(origin, direction, t):
    assert hit_sphere(origin, direction, CENTER, 2.5) == pytest.approx(t)


@given(seeds, st.integers(-12, 12))
def test_a_sphere_is_hit_on_its_surface_at_any_scale(seed, power):
    rng, scale = np.random.default_rng(seed), 10.0**power
    origin, center = rng.normal(size=(2, 3)) * 3 * scale
    direction = center + 0.9 * scale * normalize(rng.normal(size=(20, 3))) - origin
    t = hit_sphere(origin, direction, center, scale)
    assert_allclose(length(origin + t[:, None] * direction - center), scale, rtol=1e-9)


def test_a_distant_sphere_keeps_its_size():
    t = hit_sphere([[0.6, 0, 1e9], [1.001, 0, 1e9]], [0, 0, -1], [0, 0, 0], 1)
    assert_allclose(1e9 - t, [0.8, -np.inf], atol=1e-6)


@given(seeds, st.integers(-12, 12))
def test_a_triangle_is_hit_where_the_ray_was_aimed_from_either_side(seed, power):
    rng = np.random.default_rng(seed)
    corners, origins = TRIANGLE * 10.0**power, rng.normal(size=(20, 3)) * 9 * 10.0**power
    weights = rng.dirichlet([2, 2, 2], 20)
    t, found = hit_triangle(origins, (weights @ corners - origins) / 4, *corners)
    assert_allclose(t, 4, rtol=1e-7)
    assert_allclose(found, weights, atol=1e-7)


@pytest.mark.parametrize(
    "direction",
    [[-1e-6, 0.5, 0.500001] @ TRIANGLE, -TRIANGLE.mean(axis=0), TRIANGLE[1] - TRIANGLE[0]],
    ids=["just outside", "behind", "parallel"],
)
def test_a_missed_triangle_is_infinitely_far(direction):
    t, weights = hit_triangle([0, 0, 0], direction, *TRIANGLE)
    assert t == np.inf and np.isfinite(weights).all()


def test_a_triangle_without_area_is_not_hit_from_beside_it():
    a, b = TRIANGLE[:2]
    beyond = a + np.linspace(1.5, 9, 200)[:, None] * (b - a)
    assert np.all(hit_triangle([0, 0, 0], beyond, a, b, a + 0.3 * (b - a))[0] == np.inf)


def test_a_ray_in_the_plane_of_a_triangle_does_not_hit_it_from_beside_it():
    origin = blend([-1, 1.3, 0.7], *TRIANGLE)
    along = np.random.default_rng(0).uniform(-3, 3, 500)
    passing = blend(np.column_stack([np.full(500, -0.5), along, 1.5 - along]), *TRIANGLE) - origin
    t, weights = hit_triangle(origin, passing, *TRIANGLE)
    met = np.isfinite(t)
    on_ray = origin + t[met, None] * passing[met]
    assert_allclose(on_ray, weights[met] @ TRIANGLE, atol=1e-6)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_no_ray_slips_between_neighbors(dtype):
    mesh, origin = lumpy(10), np.array([0.11, -0.07, 0.05], dtype)
    a, b, c = mesh.vertices.astype(dtype)[mesh.faces.T]
    on_edges = np.concatenate([a + share * (b - a) for share in (0, 0.1, 1 / 3, 0.5, 0.77)])
    t, _ = hit_triangle(origin, (on_edges - origin)[:, None], a, b, c)
    assert np.isfinite(t.min(axis=1)).all()


@pytest.mark.parametrize(("dtype", "distance"), [(np.float32, 3e3), (np.float64, 1e10)])
def test_a_small_distant_triangle_is_still_hit(dtype, distance):
    corners = (TRIANGLE + distance * np.array([0.3, 0.2, -1])).astype(dtype)
    t, weights = hit_triangle(np.zeros(3, dtype), corners.mean(axis=0), *corners)
    assert_allclose([t, *weights], [1, 1 / 3, 1 / 3, 1 / 3], atol=1e-2)
