"""Seeded, lopsided inputs, in numbers short enough to work through on paper."""

from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.vectors import Array, dot, floats, stack

COUNT = 16  # points in a round; not 3, so that a mix-up of the axes cannot hide
ROUNDS = 3

T = TypeVar("T")


class Draw:
    """One round's random inputs. A plural gives one for each point, a singular one for all."""

    count = COUNT

    def __init__(self, round: int) -> None:
        self.round, self.random = round, np.random.default_rng(2718 + round)

    def pick(self, *choices: T) -> T:
        """The first choice in the first round, the second in the second, and so on."""
        return choices[self.round % len(choices)]

    def numbers(self, low: float, high: float) -> Array:
        return self.random.uniform(low, high, COUNT).round(2)

    def points(self, around: ArrayLike = (0.4, -0.3, 0.7), reach: float = 3) -> Array:
        return (floats(around) + self.random.uniform(-reach, reach, (COUNT, 3))).round(1) + 0.0

    def point(self, around: ArrayLike = (0.4, -0.3, 0.7), reach: float = 3) -> Array:
        return self.points(around, reach)[0]

    def colors(self) -> Array:
        return self.random.uniform(0.05, 0.95, (COUNT, 3)).round(2)

    def weights(self) -> Array:
        """Of points inside a triangle."""
        two = (0.05 + 0.85 * self.random.dirichlet([1, 1, 1], COUNT)[:, :2]).round(2)
        return np.c_[two, 1 - two.sum(axis=1)]

    def directions(self, near: ArrayLike = (0, 0, 1), within: ArrayLike = 180) -> Array:
        """Unit vectors no more than `within` degrees from the unit vectors `near`."""
        units = _short_units()
        cosines = dot(np.broadcast_to(near, (COUNT, 3))[:, None], units)
        allowed = cosines >= np.cos(np.radians(within))[..., None]
        allowed &= np.abs(cosines) > 0.03  # at a right angle, rounding would decide the side
        if not allowed.any(axis=1).all():
            raise ValueError(f"within is {within!r}; give 15 degrees or more, around unit vectors")
        return units[(self.random.random(allowed.shape) * allowed).argmax(axis=1)]

    def triangles(self) -> tuple[Array, Array, Array]:
        """The corners a, b and c of triangles that are neither thin nor regular."""
        middle = self.points(reach=1)
        corners = np.array([(-2, -1, 0.5), (2, -0.5, -0.6), (0.3, 2, 0)])
        a, b, c = (self.points(middle + corner, 0.8) for corner in corners)
        return a, b, c


@cache
def _short_units() -> Array:
    """Unit vectors with three decimals, whose components all differ in size."""
    x, y = np.indices((251, 251)).reshape(2, -1) - 125
    z = np.sqrt(np.maximum(0, 125**2 - x**2 - y**2))
    half = stack(x, y, z)[z % 1 == 0]
    half = half[(np.diff(np.sort(np.abs(half)), prepend=0) > 0).all(axis=1)]
    return np.concatenate([half, -half]) / 125
