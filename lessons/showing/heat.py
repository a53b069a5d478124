"""Numbers as colors, with the color bar that explains them."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.arrays import rows
from ..formulas.color import from_srgb
from ..formulas.vectors import Array, floats
from ..rendering.camera import Size
from . import svg


@dataclass(frozen=True)
class Heat:
    """A scale from `low` (dark) to `high` (bright). A `log` scale needs a `low` above 0."""

    high: float
    low: float = 0
    unit: str = ""
    log: bool = False

    def __post_init__(self) -> None:
        if not self.low < self.high or (self.log and self.low <= 0):
            raise ValueError(f"{self} needs low < high, and on a log scale also low > 0")

    def colors(self, values: ArrayLike) -> Array:
        """The linear color of each value. NaN, for a place with nothing to measure, is gray."""
        share = self._share(floats(values).clip(self.low, self.high))
        return rows(_ramp(), np.where(np.isnan(share), 256, 255 * share + 0.5).astype(np.intp))

    @lru_cache(16)  # noqa: B019 (it keeps only a few numbers alive)
    def bar(self, box: Size) -> str:
        """Upright, in the top right corner, which most models leave free."""
        height, left, top = min(130, 0.36 * box[1]), box[0] - 18, 44
        drawn = ""
        for step in range(32):
            y = top + height * (31 - step) / 32
            cell = f"M{left} {y:.1f}h9v{height / 32 + 0.5:.1f}h-9z"
            drawn += svg.fill(cell, _ramp()[8 * step + 4])
        ticks = (
            np.geomspace(self.low, self.high, 4)
            if self.log
            else np.linspace(self.low, self.high, 3)
        )
        for tick in ticks:
            place = left - 4, top + height * (1 - self._share(tick))
            drawn += svg.text(place, f"{tick:.3g}{self.unit}", anchor="end", size=0.85)
        return drawn

    def _share(self, value: Array) -> Array:
        if self.log:
            return np.log(value / self.low) / np.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


@cache
def _ramp() -> Array:
    """Viridis, which grows steadily brighter and so needs no color vision; then the gray."""
    from matplotlib import colormaps

    colors = from_srgb(colormaps["viridis"](np.arange(256))[:, :3])
    return np.asfortranarray(np.vstack([colors, [0.1, 0.1, 0.1]]), np.float32)
