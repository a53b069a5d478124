"""Running blackboard code, such as `v / length(v)` or `max(0, dot(n, l))`, on all points at once.

Such code fails on an `(n, 3)` array only because its n numbers do not stand in a column. So it is
given a `dot`, a `length` and a `max` whose results do. `mine` checks that it still agrees.
"""

import math
from collections.abc import Callable
from functools import reduce
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np

from ..formulas.vectors import Array, dot, length
from .calling import Batch, spread_out


def _dot(a: Any, b: Any) -> Array:
    return dot(a, b)[..., None]


def _length(v: Any) -> Array:
    return length(v)[..., None]


class _Numpy:
    dot, linalg = staticmethod(_dot), SimpleNamespace(norm=_length, inv=np.linalg.inv)

    def __getattr__(self, name: str) -> Any:
        return getattr(np, name)


_STAND_INS = {id(dot): _dot, id(length): _length, id(np): _Numpy(), id(math): np}
_BUILT_INS = {
    "max": lambda a, b, *more: reduce(np.maximum, (a, b, *more)),
    "min": lambda a, b, *more: reduce(np.minimum, (a, b, *more)),
}


def in_columns(fn: Callable[..., Any], batch: Batch) -> Array:
    """One call, in which each number that belongs to a point is a column."""
    theirs, ours = fn.__globals__, dict[str, Any](_BUILT_INS)

    def moved(f: Any) -> Any:
        return FunctionType(f.__code__, ours, f.__name__, f.__defaults__, f.__closure__)

    for name, value in list(theirs.items()):
        own = isinstance(value, FunctionType) and value.__globals__ is theirs
        ours[name] = moved(value) if own else _STAND_INS.get(id(value), value)
    result = spread_out(moved(fn), batch)
    return result[:, 0] if result.shape[1:] == (1,) else result
