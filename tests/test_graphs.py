"""Groups of linked things, against scipy's connected components."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from lessons.formulas.graphs import groups

MANY = 100_000
ORDER = np.arange(MANY)
SHUFFLED = np.random.default_rng(0).permutation(MANY)


def assert_as_scipy(count, one, other):
    graph = coo_array((np.ones(len(one)), (one, other)), (count, count))
    expected, (found, group) = connected_components(graph, False), groups(count, one, other)
    assert found == expected[0]
    assert np.array_equal(group, expected[1])


@given(st.lists(st.tuples(st.integers(0, 24), st.integers(0, 24)), max_size=40))
def test_any_links_with_repeats_and_loops(links):
    assert_as_scipy(25, *np.array(links, int).reshape(-1, 2).T)


@pytest.mark.parametrize(
    "links",
    [
        (ORDER[1:], ORDER[:-1]),
        (SHUFFLED[1:], SHUFFLED[:-1]),
        (ORDER, np.full(MANY, MANY - 1)),
        np.random.default_rng(1).integers(0, MANY, (2, MANY // 2)),
    ],
    ids=["chain", "shuffled chain", "star", "sparse"],
)
def test_large_graphs(links):
    assert_as_scipy(MANY, *links)
