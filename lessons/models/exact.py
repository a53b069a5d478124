"""Shapes that have no triangles: each ray is solved for its exact hit."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..formulas.arrays import LARGEST, numbers
from ..formulas.normals import cone_normal, sphere_normal
from ..formulas.rays import hit_cone, hit_sphere, positive_radius
from ..formulas.vectors import Array

Triple = tuple[float, float, float]


def triple(name: str, value: Any) -> Triple:
    """Three finite numbers, as a tuple that cannot change."""
    x, y, z = numbers(name, value, (3,)).tolist()
    if max(abs(x), abs(y), abs(z)) > 100 * LARGEST:  # an eye stands well outside the largest mesh
        raise ValueError(f"{name} is {x, y, z}, but a scene must stay within about 1e30")
    return x, y, z


@dataclass(frozen=True)
class Sphere:
    """An exact sphere."""

    center: Triple = (0, 0, 0)
    radius: float = 1

    def __post_init__(self) -> None:
        radius = float(positive_radius(numbers("radius", self.radius, ())))
        if not 1 / LARGEST <= radius <= LARGEST:
            raise ValueError(f"the radius is {radius:g}, but must lie between 1e-30 and 1e30")
        vars(self).update(center=triple("center", self.center), radius=radius)

    def hit(self, origin: Array, direction: Array) -> Array:
        return hit_sphere(origin, direction, self.center, self.radius)

    def normal(self, point: Array) -> Array:
        return sphere_normal(point, self.center)


@dataclass(frozen=True)
class Cone:
    """The exact cone that `shapes.cone` stands for: apex at y = 1, base of radius 1 at y = −1."""

    center: ClassVar[Triple] = (0, 0, 0)
    radius: ClassVar[float] = 2**0.5  # of the ball around it, which the camera frames

    def hit(self, origin: Array, direction: Array) -> Array:
        return np.minimum(*hit_cone(origin, direction))

    def normal(self, point: Array) -> Array:
        """The normal of the side or of the base, whichever the point is nearer to."""
        normal = cone_normal(point)
        from_side = np.abs(np.hypot(point[:, 0], point[:, 2]) - (1 - point[:, 1]) / 2)
        normal[np.abs(point[:, 1] + 1) < from_side] = 0, -1, 0
        return normal
