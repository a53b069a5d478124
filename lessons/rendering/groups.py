"""Lists in which each item stands for a group of others: a face for its rows, a row for pixels."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..formulas.vectors import Indices


class Groups:
    """Groups of these sizes, laid end to end."""

    def __init__(self, sizes: Indices) -> None:
        self.starts = sizes.cumsum() - sizes
        self.owner = np.arange(len(sizes)).repeat(sizes)

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """Along the last axis: from one value for each group to one for each member."""
        return values.take(self.owner, axis=-1, mode="wrap")  # `repeat` would block other threads

    def count_from(self, starts: NDArray[Any]) -> NDArray[Any]:
        """Number each group's members, from the group's own start."""
        numbers = self.spread((starts - self.starts).astype(starts.dtype, copy=False))
        numbers += np.arange(len(numbers), dtype=starts.dtype)
        return numbers


def parts(count: int, most: int) -> list[slice]:
    """Cut a list into equal parts of at most this length."""
    step = -(-count // -(-count // most)) if count else 1
    return [slice(start, start + step) for start in range(0, count, step)]


def batches(sizes: Indices, most: int) -> list[slice]:
    """Cut a list of groups into parts that each have about `most` members."""
    total = sizes.sum()
    cuts: Any = sizes.cumsum().searchsorted(np.arange(most, total, most)) if total > most else []
    return [slice(a, b) for a, b in pairwise([0, *cuts, len(sizes)]) if a < b]
