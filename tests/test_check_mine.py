"""`mine`: the learner's function on whole arrays."""

import numpy as np
import pytest
from answers import written

import lessons
from lessons import Material, Scene, check, mine, normalize, render, shapes

RANDOM = np.random.default_rng(3)
N, L = normalize(RANDOM.normal(size=(2, 500, 3)))


def counted(head, body):
    calls = []
    return mine(written(head, f"calls.append(1)\nreturn {body}", calls=calls)), calls


def test_an_unwritten_function_gives_ours_and_says_so_once(capsys):
    stub = written("lambert(n, l)", "pass\n...")
    assert mine(stub) is mine(stub) is lessons.lambert
    assert capsys.readouterr().out == "Using the package's lambert until you write yours.\n"


@pytest.mark.parametrize(
    "body",
    [
        "np.maximum(0, dots(n, l))",
        "np.einsum('ij,ij->i', n, l).clip(0)",
        "np.maximum(0, n[0] * l[0] + n[1] * l[1] + n[2] * l[2])",
    ],
)
def test_code_that_can_take_arrays_is_called_once(body):
    lambert, calls = counted("lambert(n, l)", body)
    for to_light in L, L[0]:
        lambert(N, to_light)
        calls.clear()
        assert np.allclose(lambert(N, to_light), lessons.lambert(N, to_light))
        assert len(calls) == 1


def test_repeated_rows_are_worked_out_once():
    lambert, calls = counted("lambert(n, l)", "max(0, n @ l)")
    lambert(N, L)
    calls.clear()
    assert np.allclose(lambert(N.repeat(4, 0), L.repeat(4, 0)), lessons.lambert(N, L).repeat(4))
    assert len(calls) == len(N)


@pytest.mark.parametrize("shape", [(), (0,), (1,), (3,), (16,), (3, 3), (5, 1, 4)])
@pytest.mark.parametrize(
    "body",
    [
        "max(0, np.dot(n, l))",
        "max(0, np.sum(n * l))",
        "np.maximum(0, (n * l).sum(axis=1))",
        "np.maximum(0, sum(n * l))",
        "max(0, sum(a * b for a, b in zip(n, l)))",
    ],
)
def test_any_shape_of_points(shape, body):
    normals = N[: int(np.prod(shape))].reshape(*shape, 3)
    for to_light in L[0], L[0].tolist(), L[: int(np.prod(shape))].reshape(*shape, 3):
        got, want = (
            mine(written("lambert(n, l)", body))(normals, to_light),
            lessons.lambert(normals, to_light),
        )
        assert got.shape == want.shape and np.allclose(got, want)


def test_one_vector_code_that_runs_on_arrays_keeps_its_meaning():
    assert np.allclose(mine(written("normalize(v)", "v / norm(v)"))(3 * N), N)
    flip = mine(written("face_forward(n, d)", "-n if np.sum(n * d) > 0 else n"))
    assert np.allclose(flip(N, L), lessons.face_forward(N, L))


def test_a_bug_is_shown():
    assert np.allclose(mine(written("lambert(n, l)", "n @ l"))(N, L), lessons.dot(N, L))
    by_columns = mine(written("normalize(v)", "v / norm(v, axis=0)"))(N)
    assert np.allclose(by_columns, N / np.linalg.norm(N, axis=0))
    with pytest.raises(NameError):
        mine(written("lambert(n, l)", "dott(n, l)"))(N, L)
    with pytest.raises(ValueError, match="returned nothing.*`return`"):
        mine(written("lambert(n, l)", "if n @ l > 0:\n    return n @ l"))(N, L)


def test_rewriting_a_helper_is_noticed():
    fn = written(
        "direction_to(p, t)", "normalize(t - p)", normalize=written("normalize(v)", "unit(v)")
    )
    direction_to = mine(fn)
    direction_to(N, L)
    fn.__globals__["normalize"] = written("normalize(v)", "v / norm(v)")
    assert np.allclose(direction_to(N, L), lessons.direction_to(N, L))


@pytest.mark.parametrize("body", ["v /= norm(v); return v", "v[:] = unit(v); return v"])
def test_the_callers_arrays_are_safe(body):
    given = 2 * N
    given.flags.writeable = False
    assert np.allclose(mine(written("normalize(v)", body))(given), N)


@pytest.mark.parametrize(
    "body",
    ["unit(v)", "[x / sum(y * y for y in v) ** 0.5 for x in v]", "[x / math.hypot(*v) for x in v]"],
)
def test_a_zero_vector_neither_warns_nor_raises(body):
    got = mine(written("normalize(v)", body))([(0, 0, 0), (0, 3, 4)])
    assert np.isnan(got[0]).all() and np.allclose(got[1], (0, 0.6, 0.8))


def test_printing_shows_for_one_point_only(capsys):
    lambert = mine(written("lambert(n, l)", "print('hello'); return max(0, n @ l)"))
    lambert(N, L)
    lambert(N[0], L[0])
    assert capsys.readouterr().out == "hello\n"


@pytest.mark.parametrize(
    "body",
    [
        "w @ np.array([a, b, c])",
        "w[0] * a + w[1] * b + w[2] * c",
        "w[:, :1] * a + w[:, 1:2] * b + w[:, 2:] * c",
    ],
)
@pytest.mark.parametrize(
    "corners",
    [(1, 2, 4), RANDOM.random((3, 500, 1)), RANDOM.random((3, 2)), RANDOM.random((3, 500, 3))],
)
def test_blend_takes_what_ours_takes(body, corners):
    got, want = mine(written("blend(w, a, b, c)", body))(N, *corners), lessons.blend(N, *corners)
    assert got.shape == want.shape and np.allclose(got, want)


def test_arguments_go_by_the_exercises_names():
    lambert = mine(written("lambert(n, l)", "max(0, n @ l)"))
    assert lambert(to_light=(0, 0, 1), normal=(0, 0.6, 0.8)) == 0.8
    assert check(lambert).passed
    with pytest.raises(TypeError, match=r"takes \(normal, to_light\)"):
        lambert(N, L, geometric=N)


def test_it_lights_a_scene():
    body = "max(0, n @ unit(l + v)) ** s if n @ l > 0 else 0"
    material = Material(highlight=mine(written("blinn_specular(n, l, v, s)", body)))
    yours, ours = (
        np.asarray(render(Scene(shapes.torus(), material=m), (32, 32)), int)
        for m in (material, None)
    )
    assert np.abs(yours - ours).max() <= 1
