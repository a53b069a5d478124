import numpy as np
import pytest
from numpy.testing import assert_allclose
from scenes import rotation

from lessons import blinn_specular, ggx_specular, lambert, normalize, phong_specular, reflect

UP = [0, 0, 1]
HIGHLIGHTS = [(phong_specular, 20), (blinn_specular, 20), (ggx_specular, 0.4)]


def leaning(degrees):
    turn = np.radians(degrees)
    return np.stack([np.sin(turn), 0 * turn, np.cos(turn)], axis=-1)


def test_lambert_is_the_clamped_cosine():
    assert_allclose(lambert(UP, leaning([0, 60, 90, 120, 180])), [1, 0.5, 0, 0, 0], atol=1e-15)


def test_a_mirror_sends_light_out_at_the_angle_it_came_in():
    assert_allclose(reflect(leaning(25), UP), leaning(-25))


def test_phong_measures_twice_the_angle_that_blinn_does():
    light, viewer = leaning(50), leaning(-20)
    assert phong_specular(UP, light, viewer, 7) == pytest.approx(np.cos(np.radians(30)) ** 7)
    assert blinn_specular(UP, light, viewer, 7) == pytest.approx(np.cos(np.radians(15)) ** 7)


def test_an_even_power_does_not_turn_a_negative_cosine_into_light():
    assert phong_specular(UP, leaning(70), leaning(70), 2) == 0


@pytest.mark.parametrize(("highlight", "sharpness"), HIGHLIGHTS)
def test_a_highlight_peaks_halfway_between_light_and_viewer(highlight, sharpness):
    tilts = np.arange(-90, 91)
    assert tilts[highlight(leaning(tilts), leaning(50), leaning(-10), sharpness).argmax()] == 20


@pytest.mark.parametrize(("highlight", "sharpness"), [*HIGHLIGHTS, (blinn_specular, 0)])
def test_nothing_shines_from_behind(highlight, sharpness):
    assert not highlight(UP, leaning(np.arange(91, 270)), leaning(-60), sharpness).any()


@pytest.mark.parametrize(("highlight", "sharpness"), HIGHLIGHTS)
def test_turning_everything_changes_nothing(highlight, sharpness):
    vectors = normalize(np.random.default_rng(0).normal(size=(3, 200, 3)))
    turned = highlight(*vectors @ rotation(1), sharpness)
    assert_allclose(turned, highlight(*vectors, sharpness), atol=1e-10)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("roughness", [1e-6, 1e-3, 0.02, 1])
def test_ggx_stays_finite_on_a_near_mirror(roughness, dtype):
    up = np.array([UP], dtype)
    assert np.isfinite(
        ggx_specular(up, up, leaning([0, 40, 90, 180]).astype(dtype), roughness)
    ).all()


@pytest.mark.parametrize("roughness", [0.3, 0.6, 1])
def test_ggx_equals_the_textbook_form(roughness):
    light, viewer, alpha = np.radians(50), np.radians(-20), roughness**2
    half = (light + viewer) / 2
    d = alpha**2 / (np.pi * np.cos(half) ** 4 * (alpha**2 + np.tan(half) ** 2) ** 2)
    g = np.prod(2 / (1 + np.hypot(1, alpha * np.tan([light, viewer]))))
    expected = np.pi * d * g / (4 * np.cos(viewer))
    assert ggx_specular(UP, leaning(50), leaning(-20), roughness) == pytest.approx(expected)
