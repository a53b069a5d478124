"""The ways to run a function on many points, whether it was written for one or for all."""

import contextlib
import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat
from threading import RLock
from typing import Any

import numpy as np

from ..formulas.vectors import Array, floats

_printing = RLock()  # sys.stdout belongs to all threads


class Unusable(ValueError):
    """A function's result that is not an array of numbers."""

    def __init__(self, mistake: str, message: str) -> None:
        super().__init__(message)
        self.mistake = mistake


@dataclass(frozen=True)
class Batch:
    """Arguments for many points. Those marked in `many` have a row for each; others are shared."""

    arguments: tuple[Any, ...]
    many: tuple[bool, ...]

    def __iter__(self) -> Iterator[tuple[Any, bool]]:
        return zip(self.arguments, self.many, strict=True)

    @property
    def count(self) -> int:
        return next((len(value) for value, many in self if many), 1)

    def take(self, which: Any) -> list[Any]:
        return [value[which] if many else value for value, many in self]

    def spread(self) -> list[Any]:
        """The arguments, with each shared vector repeated for all points."""
        return [
            np.broadcast_to(value, (self.count, len(value)))
            if not many and np.ndim(value) == 1
            else value
            for value, many in self
        ]


Way = Callable[[Callable[..., Any], Batch], Array]


def as_given(fn: Callable[..., Any], batch: Batch) -> Array:
    """One call, with the arrays as they are."""
    return as_numbers(fn(*map(fresh, batch.arguments)))


def spread_out(fn: Callable[..., Any], batch: Batch) -> Array:
    """One call, in which every vector is `(n, 3)`."""
    return as_numbers(fn(*map(fresh, batch.spread())))


def by_component(fn: Callable[..., Any], batch: Batch) -> Array:
    """One call with `(3, n)` arrays, so that `v[0]` in code for one vector is every x at once."""
    turned = (
        value.T if many or np.ndim(shared) == 1 else value
        for value, (shared, many) in zip(batch.spread(), batch, strict=True)
    )
    return as_numbers(fn(*map(fresh, turned))).T


def by_weight(fn: Callable[..., Any], batch: Batch) -> Array:
    """One call in which `weights[0]` is a column, and so scales each point's vector."""
    weights, *rest = map(fresh, batch.spread())
    return as_numbers(fn(weights.T[..., None], *rest))


def one_by_one(fn: Callable[..., Any], batch: Batch) -> Array:
    """One call for each point."""
    return _loop(fn, batch, lambda column: column)


def as_tuples(fn: Callable[..., Any], batch: Batch) -> Array:
    """One call for each point, with tuples, on which plain Python is quicker than on arrays."""
    try:
        return _loop(fn, batch, plain_rows)
    except ArithmeticError:  # Python refuses to divide by zero, where numpy carries on
        return one_by_one(fn, batch)


def plain_rows(column: Array) -> Iterable[Any]:
    return zip(*column.T.tolist(), strict=True) if column.ndim == 2 else column.tolist()


def _loop(fn: Callable[..., Any], batch: Batch, convert: Callable[[Array], Any]) -> Array:
    # Neighboring pixels often ask the same question, which needs answering only once.
    new = np.arange(batch.count) == 0
    for value, many in batch:
        if many:
            new[1:] |= (value[1:] != value[:-1]).any(axis=tuple(range(1, value.ndim)))
    count = int(new.sum())
    columns = [
        convert(np.array(value[new] if many else np.repeat([value], count, 0), float, order="C"))
        if isinstance(value, np.ndarray)
        else repeat(value, count)
        for value, many in batch
    ]
    # Each result is copied, since a function may fill the same array again and again.
    results = [r.copy() if type(r) in (np.ndarray, list) else r for r in map(fn, *columns)]
    return as_numbers(None if any(r is None for r in results) else results)[new.cumsum() - 1]


def fresh(value: Any) -> Any:
    """A copy that the learner's function is free to spoil."""
    return np.array(value) if isinstance(value, np.ndarray) else value


def as_numbers(result: Any) -> Array:
    if result is None:
        raise Unusable(
            "nothing returned",
            "Your function returned nothing for this input. Does every branch end in a `return`?",
        )
    try:
        array = np.asarray(result)
    except ValueError:
        raise Unusable(
            "wrong shape", "Your function returned parts of different shapes, which make no array."
        ) from None
    if array.dtype.kind not in "biuf":
        shown = "`...`" if result is ... else f"a `{type(result).__name__}`"
        raise Unusable("wrong shape", f"Your function returned {shown} in place of real numbers.")
    return floats(array)


@contextlib.contextmanager
def quietly() -> Iterator[io.StringIO]:
    """Collect what is printed, and drop warnings, such as numpy's about a learner's NaN."""
    with (
        _printing,
        np.errstate(all="ignore"),
        warnings.catch_warnings(action="ignore"),
        contextlib.redirect_stdout(io.StringIO()) as printed,
    ):
        yield printed
