"""Finding the rows of a table that are equal."""

from random import getrandbits

import numpy as np

from ...formulas.vectors import Array, Indices


def distinct(table: Array) -> tuple[Indices, Indices]:
    """Where each different row first appears, and for every row which of those it equals.

    A hash table does this many times faster than `np.unique`, which sorts. Each row is compared
    with the first one in its slot; those that differ from it try again with another hash.
    """
    words = np.add(table, 0.0, order="C").view(np.uint32)  # adding 0.0 turns -0.0 into 0.0
    first = np.empty(len(table), np.intp)
    left = everyone = np.arange(len(table))
    while len(left):
        bits = len(left).bit_length()
        factors = np.array([getrandbits(64) | 1 for _ in words.T], np.uint64)
        slots = (np.einsum("ij,j", words, factors) >> np.uint64(64 - bits)).view(np.int64)
        owners = np.full(1 << bits, len(left), np.int32)
        np.minimum.at(owners, slots, np.arange(len(left), dtype=np.int32))
        owner = owners.take(slots)
        first[left] = left.take(owner)
        differ = np.zeros(len(left), bool)
        differ[np.flatnonzero(words != words.take(owner, axis=0)) // len(factors)] = True
        left, words = left[differ], words[differ]
    firsts = np.flatnonzero(first == everyone)
    everyone[firsts] = np.arange(len(firsts))
    return firsts, everyone.take(first)
