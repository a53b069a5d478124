"""Running an answer in each way that it may have been meant, and deciding what to say of it."""

import inspect
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..formulas.vectors import Array
from ..showing.errors import own_lines
from .calling import Unusable, Way, as_given, one_by_one, spread_out
from .exercise import Exercise, Function
from .inputs import Draw
from .naming import (
    WHOLE_ARRAY,
    WRONG_AXIS,
    Results,
    accepted,
    close,
    mistake_in,
    results_of,
    same,
)
from .watching import Watched, asks_for_first_axis, helpers, unwritten

REPEATED = "A number times a tuple or list repeats it. Make a vector with `np.array([x, y, z])`."
TIPS = {
    "truth value of an array": "`if`, `max` and `min` need one number, and got several. For a dot "
    "product, add the products up; to choose for each point of an array, use `np.where`.",
    "(3,) (6,)": REPEATED,
    "(6,) (3,)": REPEATED,
    "multiply sequence": REPEATED,
    "positional argument but 3": "Pass the three numbers as one vector: `np.array([x, y, z])`.",
    "could not be broadcast": "To scale each vector by its own number, give the numbers a last "
    "axis: `x[..., None]`, or `keepdims=True`.",
    "math domain error": "A negative number has no square root; test for that case first.",
    "expected a nonnegative input": "A negative number has no square root; test for it first.",
    "float64' object cannot be interpreted as an integer": "If that is `np.max`, its second "
    "argument is an axis. The larger of two values is `np.maximum(a, b)`.",
    "name 'sqrt'": "Write `np.sqrt`.",
    "bitwise_xor": "In Python a power is `**`, and `^` means something else.",
    "for ^": "In Python a power is `**`, and `^` means something else.",
    "'ellipsis'": "A `...` is still waiting to be filled in.",
}


@dataclass(eq=False)
class Attempt:
    """An answer, run on all rounds in one way."""

    way: Way
    watched: Watched
    results: list[Array] = field(default_factory=list)
    error: Exception | None = None


@dataclass(frozen=True)
class Finding:
    """What to tell the learner. `evidence` is an example or an error, to be set as code."""

    message: str
    mistake: str | None = None
    evidence: str = ""
    passed: bool = False
    drawable: bool = True
    target: Function | None = None  # of several right answers, the one to draw


def judge(fn: Function, exercise: Exercise) -> Finding:
    try:
        inspect.signature(fn).bind(*exercise.parameters)
    except TypeError:
        wanted = f"def {exercise.name}({', '.join(exercise.parameters)}):"
        return Finding(f"Begin with `{wanted}`", "wrong parameters", drawable=False)
    except ValueError:
        pass  # a built-in function may have no signature
    attempt = intended(fn, exercise)
    if attempt.error or any(np.isnan(each).all() for each in attempt.results if each.size):
        for name in (each.__name__ for each in helpers(fn) if unwritten(each)):
            message = f"This calls your `{name}`, which is not written yet. Write that one first."
            return Finding(message, "unwritten helper", drawable=False)
    if attempt.error:
        return _failure(exercise, attempt, attempt.error)
    # Where several answers are right, compare with the one that the learner came nearest to.
    answers = exercise.right.values() or [exercise.solution]
    target = min(answers, key=lambda f: _distance(attempt.results[0], results_of(exercise, f)[0]))
    return replace(_finding(fn, exercise, attempt, target), target=target)


def _finding(fn: Function, exercise: Exercise, attempt: Attempt, target: Function) -> Finding:
    remark = accepted(exercise, attempt.results)
    if remark is None:
        return _wrong(exercise, attempt, results_of(exercise, target))
    if attempt.watched.changed is not None:
        name = exercise.parameters[attempt.watched.changed]
        return Finding(
            f"The result is right, but your function changes `{name}`, which its caller still "
            f"needs. Operators such as `/=` and `*=`, and assigning to `{name}[...]`, work in "
            f"place: make a new array, or start from `{name}.copy()`.",
            "changes its input",
        )
    remarks = [f"Your `{exercise.name}` is right.", remark, *_remarks(fn, exercise, attempt)]
    return Finding(" ".join(filter(None, remarks)), passed=True)


def intended(fn: Function, exercise: Exercise) -> Attempt:
    """The way of calling that the author had in mind: that in which the code makes most sense."""
    if not any(exercise.rounds[0].many):
        return _attempt(fn, exercise, as_given)
    attempts = [_attempt(fn, exercise, way) for way in (one_by_one, spread_out, as_given)]
    single, whole, _ = attempts
    ran = [each for each in attempts if not each.error]
    if (
        not whole.error
        and exercise.unit
        and mistake_in(exercise, whole.results) == WRONG_AXIS
        and asks_for_first_axis(fn, exercise.rounds[0].spread())
    ):
        return whole
    right = (each for each in ran if accepted(exercise, each.results) is not None)
    if best := next(right, None):
        return best
    if single.error and single.watched.calls > 1:  # it does take one vector, though not all
        return single
    shape = results_of(exercise, exercise.solution)[0].shape
    fitting = [each for each in ran if each.results[0].shape == shape]
    # Code that runs on one vector is read as such, even if on arrays it resembles some mistake.
    if single in fitting or not (fitting or single.error):
        return single
    if fitting:
        return next((each for each in fitting if mistake_in(exercise, each.results)), fitting[0])
    needs_rows = isinstance(single.error, IndexError) or "einstein sum" in str(single.error)
    return (ran or [whole])[0] if needs_rows else single


def _attempt(fn: Function, exercise: Exercise, way: Way) -> Attempt:
    attempt = Attempt(way, Watched(fn, exercise.read))
    try:
        attempt.results = [way(attempt.watched, batch) for batch in exercise.rounds]
    except Exception as error:
        attempt.error = error
    return attempt


def _failure(exercise: Exercise, attempt: Attempt, error: Exception) -> Finding:
    call = _call(exercise, attempt.watched)
    if isinstance(error, Unusable):
        return Finding(str(error), error.mistake, call, drawable=False)
    what = f"{type(error).__name__}: {error}".strip()
    tip = next((tip for sign, tip in TIPS.items() if sign in what), "")
    message = f"Your function stopped with `{what.rstrip('.'):.300}`. {tip}".strip()
    return Finding(message, None, "\n".join([*own_lines(error), "", call]).strip(), drawable=False)


def _wrong(exercise: Exercise, attempt: Attempt, want: Results) -> Finding:
    got = attempt.results
    k = next((k for k in range(len(got)) if not same(got[k], want[k])), 0)
    batch, fits = exercise.rounds[k], got[k].shape == want[k].shape
    name, message = mistake_in(exercise, got) or (None, "")
    if exercise.fault:
        rounds = zip(got, exercise.rounds, strict=True)
        fault = next(filter(None, (exercise.fault(g, *b.arguments) for g, b in rounds)))
        return Finding(f"{message} {fault}".strip(), name)
    watched, single = attempt.watched, attempt.way is one_by_one
    if not fits:
        yours, right = (each.shape[single:] for each in (got[k], want[k]))
        shapes = f"Your function returns {_shape(yours)}, where {_shape(right)} is needed."
        watched(*(batch.take(0) if single else watched.arguments))
        message = f"{message} {shapes}".strip()
        return Finding(message, name or "wrong shape", _call(exercise, watched), drawable=False)
    bad = ~close(got[k], want[k])
    if not name and np.isnan(got[k][bad]).any():
        name, bad = "NaN", np.isnan(got[k]).reshape(len(bad), -1).any(axis=1)
        message = (
            "Your result holds NaN, not a number. That comes from 0 / 0, from the square root of "
            "a negative number, or from an arccosine beyond 1."
        )
    row = max(np.flatnonzero(bad), key=lambda row: _distance(got[k][row], want[k][row]))
    if single:
        watched(*batch.take(row))  # once more, for what it prints about this input
    else:
        watched.arguments = tuple(batch.take(row))
    at = f"[{row}]" if exercise.on_mesh else ""
    values = f"yours{at}: {_brief(got[k][row])}\nright{at}: {_brief(want[k][row])}"
    if not name:
        message = "Your result differs from the right one. Work through this input by hand."
    return Finding(message, name, f"{_call(exercise, watched)}\n{values}")


def _remarks(fn: Function, exercise: Exercise, attempt: Attempt) -> list[str]:
    remarks = []
    if exercise.aside:
        batch = exercise.batch(exercise.aside[0](Draw(0)))
        try:
            handled = same(attempt.way(Watched(fn), batch), as_given(exercise.solution, batch))
        except Exception:
            handled = False
        remarks += [] if handled else [exercise.aside[1]]
    if attempt.way is one_by_one:
        whole = _attempt(fn, exercise, as_given)
        if not whole.error and mistake_in(exercise, whole.results) == WHOLE_ARRAY:
            remarks.append(
                "Given many vectors at once, though, it would divide them all by the length of "
                "the whole array; `axis=-1, keepdims=True` gives each its own."
            )
        if whole.error or accepted(exercise, whole.results) is None:
            remarks.append("It is written for one point, and `mine` runs it on many for you.")
    return remarks


def _distance(got: Array, want: Array) -> float:
    with np.errstate(invalid="ignore"):
        return float(np.fmin(1, np.abs(got - want)).sum()) if got.shape == want.shape else 0


def _call(exercise: Exercise, watched: Watched) -> str:
    """The latest call, with the start of what it printed."""
    pairs = zip(exercise.parameters, watched.arguments, strict=True)
    given = [f"{name} = {_brief(value)}" for name, value in pairs]
    printed = [f"printed: {line:.200}" for line in watched.printed.splitlines()[:8]]
    return "\n".join(given + printed)


def _brief(value: Any) -> str:
    if callable(value):
        return "a function"
    if np.size(value) > 36:
        return f"an array of shape {np.shape(value)}"
    return f"[{', '.join(map(_brief, value))}]" if np.ndim(value) else f"{value + 0:.5g}"


def _shape(shape: tuple[int, ...]) -> str:
    return f"an array of shape `{shape}`" if shape else "one number"
