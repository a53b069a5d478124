"""Arrays that are worked out when first asked for."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np

T = TypeVar("T")


class lazy(Generic[T]):
    """A property that is kept, read-only, in its owner's dictionary `known`.

    Copies of the owner share that dictionary. `cached_property` would make threads take turns.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.name, self.__doc__ = compute, compute.__name__, compute.__doc__

    def __get__(self, owner: Any, kind: type) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        if self.name not in owner.known:
            value = owner.known[self.name] = self.compute(owner)
            for part in value if isinstance(value, tuple) else [value]:
                if isinstance(part, np.ndarray):
                    part.flags.writeable = False
        return owner.known[self.name]


def held(value: Any) -> int:
    """The bytes of an array, of a tuple of them, or of what an owner has worked out so far."""
    if isinstance(value, np.ndarray):
        return value.nbytes
    return sum(map(held, value if isinstance(value, tuple) else tuple(value.known.values())))
