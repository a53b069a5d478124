"""Every exercise, with right answers, named mistakes, and wrong answers that have no name."""

import answers_meshes  # noqa: F401
import answers_rays  # noqa: F401
import answers_shading  # noqa: F401
import numpy as np
import pytest
from answers import RIGHT, WRONG

from lessons import Mesh, Scene, angle_between, corner_normals, render, shapes, trace
from lessons.exercises import EXERCISES, Draw, check, mine
from lessons.models.seams import exact_sphericon_normal, sharp_edges, sphericon_normals, zero_apex

NAMES = sorted(EXERCISES)
NUMERIC = [name for name in NAMES if not EXERCISES[name].fault]
EVERY_RIGHT = [pytest.param(fn, id=f"{n}-{k}") for n in NAMES for k, fn in enumerate(RIGHT[n])]
EVERY_WRONG = [
    pytest.param(fn, mistake, id=f"{name}-{mistake}-{k}")
    for name in NAMES
    for mistake, spellings in WRONG[name].items()
    for k, fn in enumerate(spellings)
]


def changed(name, change, before=lambda argument: argument):
    """The solution, with its result changed."""
    return lambda *given: change(np.array(EXERCISES[name].solution(*map(before, given))))


@pytest.mark.parametrize("name", NAMES)
def test_each_exercise_is_complete(name):
    exercise = EXERCISES[name]
    assert check(exercise.solution).passed
    assert len(exercise.hints) >= 2 and exercise.demo
    assert len(RIGHT[name]) >= 3
    for mistake in exercise.mistakes:
        assert len(WRONG[name][mistake.name]) >= 2


@pytest.mark.parametrize("fn", EVERY_RIGHT)
def test_a_right_answer_passes(fn):
    verdict = check(fn)
    assert (verdict.passed, verdict.mistake) == (True, None), f"{fn.text}{verdict}"


@pytest.mark.parametrize("name", NAMES)
def test_float32_passes(name):
    def single(value):
        return value.astype(np.float32) if getattr(value, "dtype", None) == np.float64 else value

    assert check(changed(name, single, before=single), name).passed


@pytest.mark.parametrize(("fn", "mistake"), EVERY_WRONG)
def test_a_mistake_is_named(fn, mistake):
    verdict = check(fn)
    assert (verdict.passed, verdict.mistake) == (False, mistake), f"{fn.text}{verdict}"


@pytest.mark.parametrize("name", NUMERIC)
@pytest.mark.parametrize("factor", [0.99, 1.01])
def test_an_error_of_one_percent_fails(name, factor):
    verdict = check(changed(name, lambda result: result * factor), name)
    assert not verdict.passed
    assert verdict.mistake == ("not normalized" if EXERCISES[name].unit else None)


@pytest.mark.parametrize("name", NUMERIC)
@pytest.mark.parametrize(
    "change",
    [
        lambda x: x + 0.01,
        lambda x: x**2,
        lambda x: np.tanh(x),
        lambda x: np.round(x, 1),
        lambda x: np.zeros_like(x),
        lambda x: np.ones_like(x),
        lambda x: np.full_like(x, np.inf),
        lambda x: np.where(x > 0.5, 0.5, x),
    ],
)
def test_an_unknown_mistake_gets_an_example_and_no_name(name, change):
    verdict = check(changed(name, change), name)
    assert (verdict.passed, verdict.mistake) == (False, None)
    assert "\nyours" in verdict.message and "\nright" in verdict.message


@pytest.mark.parametrize("fn", EVERY_RIGHT)
def test_mine_gives_the_solutions_results_on_new_inputs(fn):
    exercise = EXERCISES[fn.__name__]
    given = exercise.inputs(Draw(7))
    got = mine(fn)(*given)
    if exercise.fault:
        assert exercise.fault(got, *given) is None
    else:
        answers = exercise.right.values() or [exercise.solution]
        assert any(np.allclose(got, right(*given), atol=1e-4) for right in answers)


def pictures(fn, name):
    comparison = check(fn, name)._comparison()
    paints = comparison.paints().values()
    return [np.asarray(render(comparison.scene, (48, 48), 1, p)).astype(int) for p in paints]


@pytest.mark.parametrize("name", NAMES)
def test_a_right_answer_draws_the_target(name):
    for fn in RIGHT[name][:2]:
        yours, target, difference = pictures(fn, name)
        assert np.abs(yours - target).max() <= 3
        assert target.max() > 130 > difference.max()


@pytest.mark.parametrize("name", NAMES)
def test_each_mistake_shows_in_the_picture(name):
    # One of these changes no normal, and the other waits for the light to be moved.
    unseen = ("sharp_edges", "flat diagonals split"), ("phong_specular", "shines from behind")
    for mistake in EXERCISES[name].mistakes:
        fn = WRONG[name][mistake.name][0]
        if check(fn)._comparison() and (name, mistake.name) not in unseen:
            yours, target, _ = pictures(fn, name)
            assert np.abs(yours - target).max() > 0, mistake.name


def test_vertex_normals_says_which_weighting_it_saw():
    for fn, weighting in zip(RIGHT["vertex_normals"], ["area", "uniform", "angle"], strict=True):
        assert f"`{weighting}`" in check(fn).message


def test_a_ray_from_inside_earns_a_remark_and_fails_nobody():
    near_only, both = RIGHT["hit_sphere"][:2]
    assert "from inside" in check(near_only).message
    assert "from inside" not in check(both).message


def test_sharp_edges_split_as_a_crease_angle_does():
    for mesh, count in (shapes.cube(), 12), (shapes.cylinder(), 32), (shapes.cylinder(12), 36):
        edges = sharp_edges(mesh.vertices, mesh.faces)
        assert len(edges) == count
        split = corner_normals(mesh.vertices, mesh.faces, 180, split=edges)
        assert np.allclose(split, corner_normals(mesh.vertices, mesh.faces, 30))


def test_zero_apex_makes_the_zero_cone():
    shared = shapes.cone()
    assert np.array_equal(
        zero_apex(shared.normals, shared.faces, 0), shapes.cone(apex="zero").normals
    )


@pytest.mark.parametrize("segments", [3, 8, 16])
def test_the_sphericon_errs_as_a_cone_with_a_zero_apex_does(segments):
    plain = shapes.sphericon(segments)
    mesh = Mesh(plain.vertices, plain.faces, sphericon_normals(plain.vertices, plain.faces))
    hits = trace(Scene(mesh), (200, 200))
    worst = angle_between(hits.normals, exact_sphericon_normal(hits.points)).max()
    closed_form = np.degrees(np.arctan(1 / np.cos(np.pi / 2 / segments))) - 45
    assert worst == pytest.approx(closed_form, rel=0.02)
