"""`mine`: a learner's function, made to take whole arrays as the package's own does."""

import inspect
import sys
from functools import lru_cache, wraps
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ..formulas.vectors import Array, floats
from .calling import (
    Batch,
    Way,
    as_given,
    as_tuples,
    by_component,
    by_weight,
    one_by_one,
    quietly,
    spread_out,
)
from .columns import in_columns
from .exercise import Exercise, Function, exercise_for
from .judging import intended
from .naming import all_same
from .watching import Watched, helpers, unwritten

_announced: WeakKeyDictionary[Function, int] = WeakKeyDictionary()


def mine(fn: Function, name: str | None = None) -> Function:
    """Your function, bugs and all, for whole arrays. Until you write it, ours stands in."""
    exercise = exercise_for(fn, name)
    if not unwritten(fn):
        return adapted(fn, exercise)
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    cell = shell.execution_count if shell else 0
    if _announced.get(fn) != cell:  # once in a cell, however many frames ask
        _announced[fn] = cell
        print(f"Using the package's {exercise.name} until you write yours.")
    return exercise.solution


def adapted(fn: Function, exercise: Exercise) -> Function:
    """`fn` with the exercise's parameters, each of which may hold any number of points."""
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature([inspect.Parameter(name, kind) for name in exercise.parameters])

    @wraps(fn)
    def on_arrays(*given: Any, **named: Any) -> Any:
        try:
            arguments = signature.bind(*given, **named).args
        except TypeError as error:
            raise TypeError(f"your {exercise.name} takes {signature}: {error}") from None
        if any(exercise.rounds[0].many):
            return _on_points(fn, exercise, arguments)
        arguments = tuple(np.array(each) if np.ndim(each) else each for each in arguments)
        return Watched(fn, exercise.read)(*arguments)

    return on_arrays


def _on_points(fn: Function, exercise: Exercise, given: tuple[Any, ...]) -> Array:
    values = [each if callable(each) else floats(each) for each in given]
    plain = len(values) - exercise.channels
    widths = {np.shape(each)[-1:] for each in values[plain:]}
    if widths <= {(), (1,), (3,)}:  # the learner has written for colors, so numbers become grays
        values[plain:] = [np.broadcast_to(v, (*v.shape[:-1], 3)) for v in values[plain:]]
    else:
        exercise.solution(*given)  # it refuses a forgotten channel axis
    batch, points = _flattened(exercise, values)
    way = _quickest(fn, exercise, batch.many, helpers(fn))
    if not batch.count:
        return exercise.solution(*given)
    with quietly() as printed:
        result = way(fn, batch)
    if not points:
        print(printed.getvalue(), end="")
    if result.shape[:1] == (batch.count,):
        result = result.reshape(points + result.shape[1:])
    if widths and widths <= {(), (1,)} and result.shape[-1:] == (3,):
        result = result[..., :1] if (1,) in widths else result[..., 0]
    return result[()]


def _flattened(exercise: Exercise, values: list[Any]) -> tuple[Batch, tuple[int, ...]]:
    """The arguments with their points in one row each, and the shape that the points came in."""
    sample = exercise.rounds[0]
    ranks = [np.ndim(value) - many for value, many in sample]
    leading = [np.shape(v)[: max(0, np.ndim(v) - r)] for v, r in zip(values, ranks, strict=True)]
    points = np.broadcast_shapes(*leading)
    many = tuple(map(bool, leading)) if points else sample.many
    arguments = []
    for value, lead, each in zip(values, leading, many, strict=True):
        if each:
            rest = value.shape[len(lead) :]
            value = np.broadcast_to(value, points + rest).reshape(int(np.prod(points)), *rest)
        arguments.append(value if np.ndim(value) or callable(value) else float(value))
    return Batch(tuple(arguments), many), points


@lru_cache(maxsize=64)
def _quickest(fn: Function, exercise: Exercise, many: tuple[bool, ...], _helpers: Any) -> Way:
    """The quickest way that gives the results of the intended one, on the exercise's inputs.

    The learner's other functions are part of the key, as rewriting one may change the answer.
    """
    meant = intended(fn, exercise).way
    trials = [_shaped(batch, many) for batch in exercise.rounds]

    def results(way: Way) -> list[Array] | None:
        try:
            with quietly():
                return [way(fn, batch) for batch in trials]
        except Exception:
            return None

    if (want := results(meant)) is None:
        return meant
    for way in (as_given, spread_out, by_component, by_weight, in_columns):
        if (got := results(way)) and all_same(got, want):
            return way
    plain = _plain_python(fn, trials[0]) and (got := results(as_tuples)) and all_same(got, want)
    return as_tuples if plain and meant is one_by_one else meant


def _shaped(batch: Batch, many: tuple[bool, ...]) -> Batch:
    """The batch, with the arguments shared that are shared in a real call."""
    arguments = [
        value if had == needs else value[0] if had else np.array([value] * batch.count)
        for (value, had), needs in zip(batch, many, strict=True)
    ]
    return Batch(tuple(arguments), many)


def _plain_python(fn: Function, batch: Batch) -> bool:
    """Whether plain numbers go in and come out without meeting numpy, which must convert them."""
    rows = ([np.array(v).tolist() for v in batch.take(row)] for row in range(batch.count))
    try:
        with quietly():
            results = [fn(*row) for row in rows]
    except Exception:
        return False
    parts = (x for each in results for x in (each if isinstance(each, list | tuple) else [each]))
    return all(type(part) in (int, float) for part in parts)
