"""Comparing results, and finding the mistake that explains a wrong one."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ..formulas.vectors import Array, length, normalize
from .calling import as_given
from .exercise import Exercise, Function

TOLERANCE = 1e-3  # relative: ten times finer than an error of 1%, and far coarser than float32
Results = Sequence[Array]  # one for each round
Named = tuple[str, str]  # a mistake's name and message

WHOLE_ARRAY = (
    "normalized over the whole array",
    "All your vectors are divided by one number, the length of the whole array. Each needs its "
    "own length: use `axis=-1, keepdims=True`.",
)
WRONG_AXIS = (
    "wrong axis",
    "You normalize down the columns, which mixes all the x values, all the y and all the z. "
    "A vector lies along the last axis: use `axis=-1, keepdims=True`.",
)
NOT_NORMALIZED = (
    "not normalized",
    "The direction is right, but the length is not 1. Divide the vector by its own length.",
)
REVERSED = (
    "sign reversed",
    "Your result is the negative of the right one. Look for a subtraction in the wrong order, "
    "or a stray minus.",
)


def close(got: Array, want: Array) -> Any:
    """For each row, whether the two agree."""
    across = tuple(range(1, want.ndim))
    with np.errstate(all="ignore"):
        size = np.where(np.isfinite(want), np.abs(want), 0).max(across, keepdims=True, initial=0)
        near = np.abs(got - want) <= TOLERANCE * size + 1e-6
    return (near | (got == want) | (np.isnan(got) & np.isnan(want))).all(axis=across)


def same(got: Array, want: Array) -> bool:
    return got.shape == want.shape and bool(close(got, want).all())


def all_same(got: Results, want: Results) -> bool:
    return all(map(same, got, want))


@lru_cache(maxsize=1024)
def results_of(exercise: Exercise, fn: Function) -> Results:
    """Of one of the exercise's own functions, right or wrong."""
    with np.errstate(all="ignore"):
        return [as_given(fn, batch) for batch in exercise.rounds]


def right_results(exercise: Exercise) -> dict[str, Results]:
    answers = exercise.right or {"": exercise.solution}
    return {remark: results_of(exercise, fn) for remark, fn in answers.items()}


def accepted(exercise: Exercise, got: Results) -> str | None:
    """The remark on a right answer, which may be empty; None for a wrong one."""
    if exercise.fault:
        return "" if all(_right_rounds(exercise, got)) else None
    return next((r for r, want in right_results(exercise).items() if all_same(got, want)), None)


def mistake_in(exercise: Exercise, got: Results) -> Named | None:
    """The mistake that explains every result. The exercise's own come before the general ones."""
    with np.errstate(all="ignore"):
        if named := _listed(exercise, got):
            return named
        vectors = exercise.unit and all(each.shape[-1:] == (3,) for each in got)
        if vectors and (named := _listed(exercise, [normalize(each) for each in got])):
            return named[0], f"{named[1]} Your result also needs normalizing."
        return _general(exercise, got)


def _right_rounds(exercise: Exercise, got: Results) -> list[bool]:
    if exercise.fault:
        rounds = zip(got, exercise.rounds, strict=True)
        return [not exercise.fault(result, *batch.arguments) for result, batch in rounds]
    return list(map(same, got, results_of(exercise, exercise.solution)))


def _listed(exercise: Exercise, got: Results) -> Named | None:
    rounds = zip(got, exercise.rounds, _right_rounds(exercise, got), strict=True)
    wrong = [(result, *batch.arguments) for result, batch, right in rounds if not right]
    for mistake in exercise.mistakes:
        if any(all_same(got, results_of(exercise, fn)) for fn in mistake.like) or (
            mistake.when and wrong and all(mistake.when(*each) for each in wrong)
        ):
            return mistake.name, mistake.message
    return None


def _general(exercise: Exercise, got: Results) -> Named | None:
    tests: dict[Named, Callable[[Array, Array], bool]] = {REVERSED: lambda a, b: same(-a, b)}
    if exercise.unit:
        tests = {
            WHOLE_ARRAY: lambda a, b: same(normalize(a), b) and _ones(length(a.ravel())),
            WRONG_AXIS: _by_columns,
            NOT_NORMALIZED: lambda a, b: same(normalize(a), b),
            REVERSED: lambda a, b: same(-normalize(a), b),
        }
    for want in right_results(exercise).values():
        if all(a.shape == b.shape for a, b in zip(got, want, strict=True)):
            for named, test in tests.items():
                if all(map(test, got, want)):
                    return named
    return None


def _by_columns(got: Array, want: Array) -> bool:
    """Whether each column has length 1, and rescaling the columns gives the right directions."""
    if got.ndim != 2 or not _ones(length(got.T)):
        return False
    row = np.abs(want).min(axis=1).argmax()
    scales = want[row] / got[row]
    return bool((scales > 0).all()) and same(normalize(got * scales), want)


def _ones(lengths: Array) -> bool:
    return bool((np.abs(lengths - 1) < TOLERANCE).all())
