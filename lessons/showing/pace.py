"""How finely a view can afford to draw, judged by how long its frames take."""

from collections.abc import Callable
from math import ceil, log, sqrt
from time import process_time

MOVING_PIXELS = 420_000  # the most in a frame while the hand moves
SLOW, QUICK = 0.06, 0.018  # seconds for such a frame
SHARP_SECONDS, SHARP_RAYS = 0.13, 3_200_000  # the most for the frame at rest


class Pace:
    """`area` is that of all panels, in their own units; a scale is pixels for each unit."""

    def __init__(self) -> None:
        self.shown_at = 1.0  # the scale at which the browser shows the panels, in CSS pixels
        self._coarseness = 0
        self._streak = 0  # slow frames in a row count up, quick ones down
        self._moving_cost = self._sharp_cost = 0.0  # seconds for each ray

    @property
    def coarse(self) -> bool:
        return self._coarseness > 0

    def try_out(self, draw: Callable[[float], object]) -> None:
        """Draw tiny frames, to learn whether a full one would keep the user waiting."""

        def seconds(scale: float) -> float:
            started = process_time()
            draw(scale)
            return process_time() - started

        draw(0.04)  # this pays for whatever is done only once
        fixed = seconds(0.05)
        for scale in (0.15, 0.16):  # a slow one may be chance, so it gets a second try
            if (whole := (seconds(scale) - fixed) / (scale**2 - 0.05**2)) < 0.5:
                return
        self._coarseness = min(4, ceil(log(0.15 / whole, 0.7**2)))

    def moving(self, area: int) -> float:
        return min(self.shown_at, sqrt(MOVING_PIXELS / area)) * 0.7**self._coarseness

    def sharp(self, area: int, wanted: float) -> tuple[float, int]:
        """The scale and samples of a frame at rest that does not keep the next drag waiting."""
        cost = max(self._sharp_cost, 0.7 * self._moving_cost, 1e-12)
        affordable = sqrt(min(SHARP_RAYS, SHARP_SECONDS / cost) / area)
        if affordable >= 1.6 * wanted or affordable >= 1.6 * self.shown_at > wanted:
            return min(wanted, affordable / 2), 2
        return max(min(wanted, affordable), self.moving(area)), 1

    def took_moving(self, seconds: float, rays: float) -> None:
        """One slow frame may be a new mesh; several mean that there are too many pixels."""
        self._moving_cost = seconds / rays
        if seconds > SLOW:
            self._streak = max(0, self._streak) + 1
        else:
            self._streak = min(0, self._streak) - 1 if seconds < QUICK else 0
        if self._streak >= 3 or (self._streak > 0 and seconds > 5 * SLOW):
            steps = 1 + (seconds > 4 * SLOW) + (seconds > 8 * SLOW)
            self._coarseness, self._streak = min(4, self._coarseness + steps), 0
        elif self._streak <= -6:
            self._coarseness, self._streak = max(0, self._coarseness - 1), 0

    def took_sharp(self, seconds: float, rays: float) -> None:
        self._sharp_cost = seconds / rays
