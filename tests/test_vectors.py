"""The small formulas, and the promises that hold for all formulas alike."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import lessons
from lessons import angle_between, cross, direction_to, dot, from_srgb, length, normalize, to_srgb

vector = st.tuples(*[st.integers(-99, 99)] * 3).filter(any)

# What each formula takes: v a vector, w three weights, s a positive number.
FORMULAS = {
    "normalize": "v",
    "direction_to": "vv",
    "hit_sphere": "vvvs",
    "hit_triangle": "vvvvv",
    "sphere_normal": "vv",
    "face_normal": "vvv",
    "cone_normal": "v",
    "barycentric": "vvvv",
    "blend": "wvvv",
    "smooth_normal": "wvvv",
    "face_forward": "vvv",
    "lambert": "vv",
    "reflect": "vv",
    "phong_specular": "vvvs",
    "blinn_specular": "vvvs",
    "ggx_specular": "vvvs",
    "decode_normal": "w",
    "tangent_to_world": "vvvv",
    "angle_between": "vv",
}
each_formula = pytest.mark.parametrize("name", FORMULAS)


def inputs(name, shape):
    rng = np.random.default_rng(0)
    make = {
        "v": lambda: normalize(rng.normal(size=(*shape, 3))),
        "w": lambda: rng.dirichlet([1, 1, 1], shape),
        "s": lambda: 0.8,
    }
    return [make[kind]() for kind in FORMULAS[name]]


def results(name, arguments):
    result = getattr(lessons, name)(*arguments)
    return result if isinstance(result, tuple) else (result,)


@each_formula
@pytest.mark.parametrize("shape", [(1,), (3,), (7,), (3, 3), (2, 3), (4, 5)], ids=str)
def test_a_whole_image_gives_what_each_point_gives_alone(name, shape):
    arguments = inputs(name, shape)
    together = results(name, arguments)
    for at in np.ndindex(shape):
        alone = results(name, [a[at].tolist() if np.ndim(a) else a for a in arguments])
        for whole, part in zip(together, alone, strict=True):
            assert_allclose(whole[at], part, atol=1e-12, strict=True)


@each_formula
@pytest.mark.parametrize("shape", [(5,), (2, 3)], ids=str)
def test_any_argument_may_be_one_vector_for_all_points(name, shape):
    arguments = inputs(name, shape)
    for k in [k for k, kind in enumerate(FORMULAS[name]) if kind != "s"]:
        one = arguments[k].reshape(-1, 3)[0]
        short, full = (
            results(name, [*arguments[:k], value, *arguments[k + 1 :]])[0]
            for value in (one, np.broadcast_to(one, (*shape, 3)))
        )
        assert_allclose(np.broadcast_to(short, full.shape), full, atol=1e-12)


@each_formula
def test_float64_is_kept_and_the_input_is_left_alone(name):
    arguments = inputs(name, (6,))
    assert all(result.dtype == np.float64 for result in results(name, arguments))
    for argument, untouched in zip(arguments, inputs(name, (6,)), strict=True):
        assert np.array_equal(argument, untouched)


@each_formula
@pytest.mark.parametrize("dtype", [int, np.uint8])
def test_integers_count_as_the_numbers_they_are(name, dtype):
    whole = np.random.default_rng(1).integers(0, 4, (5, 6, 3))
    as_ints, as_floats = (
        results(name, [1 if k == "s" else whole[i].astype(t) for i, k in enumerate(FORMULAS[name])])
        for t in (dtype, float)
    )
    assert_allclose(as_ints[0], as_floats[0])


@each_formula
def test_zero_vectors_give_no_nan_and_no_warning(name):
    kinds = FORMULAS[name]
    for zeroed in [*([k] for k in range(len(kinds))), range(len(kinds))]:
        arguments = [
            a * 0 if k in zeroed and kinds[k] != "s" else a
            for k, a in enumerate(inputs(name, (4,)))
        ]
        assert not any(np.isnan(result).any() for result in results(name, arguments))


@each_formula
def test_no_points_give_no_results(name):
    assert all(len(result) == 0 for result in results(name, inputs(name, (0,))))


@given(vector, st.integers(-300, 300))
def test_normalize_works_at_any_scale(v, power):
    assert_allclose(normalize(np.multiply(v, 10.0**power)), v / np.linalg.norm(v), atol=1e-14)


@pytest.mark.parametrize("scale", [1e-36, 1e-22, 1, 1e22, 1e36])
def test_float32_lengths_survive_squares_that_do_not_fit(scale):
    v = np.float32([[3 * scale, 0, 4 * scale], [0, 0, 0], [0, 2, 0]])
    assert_allclose(normalize(v), np.float32([[0.6, 0, 0.8], [0, 0, 0], [0, 1, 0]]), 1e-6)


@given(vector, vector)
def test_products_and_lengths_equal_numpys(a, b):
    assert dot(a, b) == np.dot(a, b)
    assert np.array_equal(cross(a, b), np.cross(a, b))
    assert length(a) == pytest.approx(np.linalg.norm(a))


def test_direction_to_leads_from_the_first_to_the_second():
    assert_allclose(direction_to([1, 2, 3], [1, 5, -1]), [0, 0.6, -0.8])
    assert not direction_to([1, 2, 3], [1, 2, 3]).any()


@pytest.mark.parametrize("degrees", [0, 1e-7, 30, 90, 179.9999999, 180])
def test_angle_between_keeps_its_digits(degrees):
    turned = [3 * np.cos(np.radians(degrees)), 3 * np.sin(np.radians(degrees)), 0]
    assert angle_between([2, 0, 0], turned) == pytest.approx(degrees, rel=1e-12, abs=0)


def test_srgb_has_its_landmarks_and_goes_back():
    assert np.round(255 * to_srgb([-1, 0, 0.001, 0.5, 1, 9])).tolist() == [0, 0, 3, 188, 255, 255]
    encoded = np.arange(256) / 255
    assert_allclose(to_srgb(from_srgb(encoded)), encoded, atol=1e-12)
