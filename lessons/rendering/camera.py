"""Where the eye is, and which ray belongs to which pixel."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.arrays import numbers
from ..formulas.vectors import Array, cross, direction_to, length, normalize, stack
from ..models.exact import Triple, triple
from ..models.mesh import read_only

Size = tuple[int, int]
THREE_QUARTERS = 3, 5.2, 8  # from the front, above and to the right


@dataclass(frozen=True)
class Camera:
    """A pinhole at `eye` that looks at `target`. `fov` is the vertical field of view in degrees."""

    eye: Triple
    target: Triple = (0, 0, 0)
    up: Triple = (0, 1, 0)
    fov: float = 30

    def __post_init__(self) -> None:
        for name in ("eye", "target", "up"):
            vars(self)[name] = triple(name, getattr(self, name))
        vars(self)["fov"] = float(numbers("fov", self.fov, ()))
        if not 0 < self.fov < 180:
            raise ValueError(f"fov is {self.fov:g}, but must lie between 0 and 180 degrees")
        if self.eye == self.target:
            raise ValueError(f"eye and target are both {self.eye}; move the eye away from it")
        if length(cross(direction_to(self.eye, self.target), normalize(self.up))) < 1e-9:
            raise ValueError(
                f"up is {self.up}, which gives no direction across the line from the eye "
                f"{self.eye} to the target {self.target}; to look straight down, use up=(0, 0, -1)"
            )

    @classmethod
    def framing(
        cls, center: ArrayLike, radius: float, toward: ArrayLike = THREE_QUARTERS
    ) -> Camera:
        """A camera that shows the whole of a ball, from the side that `toward` points to."""
        away = normalize(toward) * radius * 1.12 / np.sin(np.radians(cls.fov / 2))
        return cls(triple("eye", center + away), triple("center", center))

    @cached_property
    def axes(self) -> Array:
        """The rows are the unit vectors right, up and forward."""
        forward = direction_to(self.eye, self.target)
        right = normalize(cross(forward, normalize(self.up)))
        return read_only(np.array([right, cross(right, forward), forward]))

    def is_outside(self, center: ArrayLike, radius: float) -> bool:
        """Whether the eye is outside this ball."""
        return bool(length(np.subtract(self.eye, center)) > radius)

    def focal_length(self, size: Size) -> float:
        """How far the picture lies from the eye, in pixels."""
        return float(size[1] / 2 / np.tan(np.radians(self.fov / 2)))

    def ray_matrix(self, size: Size) -> Array:
        """Takes (x, y, 1), in pixels from the top left, to a ray that goes 1 deep for each t."""
        f = self.focal_length(size)
        return self.axes.T @ [[1 / f, 0, -size[0] / 2 / f], [0, -1 / f, size[1] / 2 / f], [0, 0, 1]]

    def pixel_matrix(self, size: Size) -> Array:
        """The inverse of `ray_matrix`: takes an offset from the eye to (x, y, 1) × its depth."""
        f = self.focal_length(size)
        return np.array([[f, 0, size[0] / 2], [0, -f, size[1] / 2], [0, 0, 1]]) @ self.axes

    def rays(self, size: Size) -> Array:
        """`(h, w, 3)`: the unit direction from the eye through the center of each pixel."""
        x, y = np.arange(size[0]) + 0.5, np.arange(size[1])[:, None] + 0.5
        return normalize(stack(*(a * x + (b * y + c) for a, b, c in self.ray_matrix(size))))
