"""`check` and `source`, apart from any one exercise."""

import math
import re
import subprocess
import sys

import numpy as np
import pytest
from answers import written
from conftest import ROOT

import lessons
from lessons import check, mine, source
from lessons.exercises import EXERCISES, Mistake, add_mistake

STUBS = [
    "...",
    "pass",
    "raise NotImplementedError",
    "raise NotImplementedError('later')",
    "",
    "return ...",
]


@pytest.fixture
def own_exercises():
    before = dict(EXERCISES)
    yield
    EXERCISES.clear()
    EXERCISES.update(before)


@pytest.mark.parametrize("body", STUBS)
@pytest.mark.parametrize("docstring", ['"""The unit vector."""', "pass"])
def test_an_untouched_exercise_says_so(docstring, body):
    verdict = check(written("normalize(v)", f"{docstring}\n{body or 'pass'}"))
    assert (verdict.passed, verdict.written, verdict.mistake) == (False, False, None)
    assert repr(verdict).startswith("Not written yet")


@pytest.mark.parametrize("body", ["v / norm(v)\npass", "u = v\n...", "print(v)\npass", "return"])
def test_a_forgotten_return_is_not_an_untouched_exercise(body):
    verdict = check(written("normalize(v)", f"len(v)\n{body}"))
    assert (verdict.written, verdict.mistake) == (True, "nothing returned")


def test_a_constant_is_an_answer():
    assert check(written("lambert(n, l)", "0")).written


@pytest.mark.parametrize("name", sorted(EXERCISES))
def test_an_untouched_verdict_has_one_small_picture(name):
    page = check(written(f"{name}()", "pass\n..."))._repr_html_()
    assert page.count("<img") == 1 and len(page) < 25_000


def test_an_exception_shows_the_learners_lines_and_none_of_ours():
    helper = written("turn(v)", "lessons.cross(v, [1, 2])")
    verdict = check(written("normalize(v)", "size = 1\nreturn turn(v) / size", turn=helper))
    assert (verdict.passed, verdict.mistake) == (False, None)
    assert "ValueError" in verdict.message
    assert re.findall(r"line \d+, in \w+:  .*", verdict.message) == [
        "line 3, in normalize:  return turn(v) / size",
        "line 2, in turn:  return lessons.cross(v, [1, 2])",
    ]
    assert ".py" not in verdict.message


@pytest.mark.parametrize(
    ("head", "body", "expected"),
    [
        ("normalize(v)", "v / norm(v, axis=1)", "keepdims"),
        ("lambert(n, l)", "if n @ l < 0:\n    return 0\nreturn dott(n, l)", "NameError"),
        ("lambert(n, l)", "max(0, n * l)", "add the products up"),
        ("lambert(n, l)", "np.max(0, n @ l)", "np.maximum"),
        ("normalize(v)", "v / sum(v ^ 2)", "a power is `**`"),
        ("normalize(v)", "size = ...\nreturn v / size", "waiting to be filled in"),
        ("hit_sphere(o, d, c, r)", "math.sqrt(d[2])", "no square root"),
        ("normalize(v)", "normalize(v)", "RecursionError"),
        ("normalize(v)", "(x for x in v)", "generator"),
        ("normalize(v)", "v * 1j", "real numbers"),
        ("normalize(v)", "[v[0], v[1:]]", "different shapes"),
        ("lambert(n)", "n", "def lambert(normal, to_light):"),
    ],
)
def test_a_failure_is_explained_in_the_way_that_the_code_was_meant(head, body, expected):
    verdict = check(written(head, body))
    assert not verdict and expected in verdict.message


def test_an_interrupt_gets_through():
    before = sys.stdout
    with pytest.raises(KeyboardInterrupt):
        check(written("normalize(v)", "len(v)\nraise KeyboardInterrupt"))
    assert sys.stdout is before


@pytest.mark.parametrize("call", ["normalize(t - p)", "lessons.normalize(normalize(t - p))"])
def test_an_unwritten_helper_is_pointed_out(call):
    stub = written("normalize(v)", "pass\n...")
    verdict = check(written("direction_to(p, t)", call, normalize=stub))
    assert verdict.mistake == "unwritten helper" and "`normalize`" in verdict.message


def test_code_for_one_vector_is_told_what_it_would_do_to_many():
    assert "whole array" in check(written("normalize(v)", "v / norm(v)")).message
    assert check(written("normalize(v)", "unit(v)")).message == "Your `normalize` is right."


def test_the_example_is_true():
    fn = written("lambert(n, l)", "max(0, n @ l) ** 2")
    n, to_light, yours, right = (
        eval(re.split("[=:]", line)[1]) for line in check(fn).message.splitlines()[1:]
    )
    assert yours == pytest.approx(fn(np.array(n), np.array(to_light)), rel=1e-4)
    assert right == pytest.approx(np.dot(n, to_light), rel=1e-4)


def test_printing_is_kept_to_the_input_that_is_shown(capsys):
    message = check(written("lambert(n, l)", "print('x is', n[0]); return n @ l")).message
    assert capsys.readouterr().out == ""
    x = re.search(r"normal = \[(.*?),", message)[1]
    assert re.findall("printed: .*", message) == [f"printed: x is {x}"]


def test_changed_arguments_spoil_nothing():
    fn = written("normalize(v)", "v *= 3; return v")
    assert check(fn).message == check(fn).message == check(written("normalize(v)", "3 * v")).message
    assert check(lessons.normalize).passed


def test_a_result_that_is_reused_between_calls_is_judged_by_each_call():
    fn = written("normalize(v)", "out[:] = v / norm(v); return out", out=np.zeros(3))
    assert check(fn).passed
    assert np.allclose(lessons.mine(fn)([(2, 0, 0), (0, 3, 0), (0, 0, 4)]), np.eye(3))


def test_the_name_can_be_given_and_must_be_known():
    assert check(lambda n, to_light: max(0, n @ to_light), "lambert").passed
    with pytest.raises(ValueError, match="'lambart'.*lambert"):
        check(written("lambart(n, l)", "0"))
    with pytest.raises(TypeError, match="function itself"):
        check(0.5)


def test_hints_open_one_at_a_time_and_end_in_the_packages_source():
    page = check(written("lambert(n, l)", "n @ l"))._repr_html_()
    assert re.findall(r"<summary.*?>(.*?)<|(</details>)", page) == [
        ("An example in numbers", ""),
        ("", "</details>"),
        *((f"Hint {k} of 3", "") for k in (1, 2, 3)),
        ("The solution", ""),
        *[("", "</details>")] * 4,
    ]
    assert source("lambert").highlighted() in page
    assert page.count("<img") == 3


def test_the_learners_text_stays_text():
    fn = written("lambert(n, l)", "print('<script>')\nraise ValueError('`<b>`')")
    page = check(fn)._repr_html_()
    assert "<script>" not in page and "<b>" not in page and "&lt;script&gt;" in page


def test_check_needs_no_kernel_and_makes_no_widgets():
    script = (
        "import sys; from lessons import check, lambert; v = check(lambert); v._repr_html_();"
        "print(v, 'ipywidgets' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert run.stdout == "Right. Your `lambert` is right. False\n", run.stderr


@pytest.mark.parametrize("name", sorted(EXERCISES))
def test_the_live_view_draws_three_pictures(name):
    view = check(EXERCISES[name].mistakes[0].like[0], name).view()
    assert view.error == ""
    assert [panel.title for panel in view.stage.panels] == ["Yours", "Target", "Difference"]
    view.close()


def test_source_is_the_packages_even_when_given_the_learners():
    shown = source(written("lambert(n, l)", "n @ l"))
    assert repr(shown) == "Source(lambert)"
    assert str(shown) in (ROOT / "lessons/formulas/lighting.py").read_text(encoding="utf-8")
    assert shown._repr_html_().startswith("<details")
    assert repr(source(lessons.hit_triangle, "dot")) == "Source(hit_triangle, dot)"
    with pytest.raises(ValueError, match="no function 'shiny'"):
        source(written("shiny()", "1"))


def test_adding_a_mistake_twice_keeps_one(own_exercises):
    count = len(EXERCISES["lambert"].mistakes)
    for message in "Old.", "New.":
        add_mistake("lambert", Mistake("halved", message, lambda *x: lessons.lambert(*x) / 2))
    assert len(EXERCISES["lambert"].mistakes) == count + 1
    assert check(written("lambert(n, l)", "max(0, n @ l / 2)")).message.startswith("New.")


def test_the_examples_in_the_manual(own_exercises, capsys):
    manual, namespace = (ROOT / "docs/exercises.md").read_text(encoding="utf-8"), {}
    blocks = re.findall(r"```python\n(.*?)```(?:\n\n```text\n(.*?)```)?", manual, re.DOTALL)
    assert len(blocks) >= 4
    for code, printed in blocks:
        exec(code, namespace)
        assert capsys.readouterr().out == printed
    assert "<img" in check(namespace["reflect"])._repr_html_()
    for name, exercise in EXERCISES.items():
        assert f"{name}({', '.join(exercise.parameters)})" in manual


def test_the_blackboard_way_of_blending_runs_on_all_points_at_once():
    calls = []

    def gouraud_shading(weights, a, b, c, na, nb, nc, light):
        calls.append(1)
        wa, wb, wc = weights
        return wa * light(a, na) + wb * light(b, nb) + wc * light(c, nc)

    arguments = [*np.random.default_rng(3).random((7, 5000, 3)), lambda point, n: point * n]
    shader = mine(gouraud_shading)
    assert np.allclose(shader(*arguments), lessons.gouraud_shading(*arguments))
    assert len(calls) < 1000


@pytest.mark.parametrize(
    ("name", "parameters", "body"),
    [
        ("lambert", "n, l", "max(0, dot(n, l))"),
        ("lambert", "n, l", "max(np.dot(n, l), 0.0)"),
        ("direction_to", "p, q", "(q - p) / length(q - p)"),
        ("direction_to", "p, q", "unit(q - p)"),
        ("normalize", "v", "v / math.sqrt(dot(v, v))"),
    ],
)
def test_blackboard_code_for_one_vector_runs_on_all_at_once(name, parameters, body):
    calls = []
    names = dict(np=np, math=math, dot=lessons.dot, length=lessons.length, calls=calls)
    exec("def unit(v): return v / np.linalg.norm(v)", names)
    exec(f"def {name}({parameters}):\n    calls.append(1)\n    return {body}", names)
    arguments = np.random.default_rng(4).normal(size=(parameters.count(",") + 1, 5000, 3))
    assert np.allclose(mine(names[name])(*arguments), getattr(lessons, name)(*arguments))
    assert len(calls) < 1000
    assert names["dot"] is lessons.dot and "max" not in names
