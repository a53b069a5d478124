"""Lights, and the material that answers them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..formulas.lighting import blinn_specular, ggx_specular, lambert
from ..formulas.vectors import Array, direction_to, dot, normalize, stack
from ..models.exact import Triple, triple
from .colors import amount, linear_color

Color = Triple | str


@dataclass(frozen=True)
class PointLight:
    """A bulb. With `falloff` it fades as 1/r², as a real one does."""

    position: Triple
    color: Color = (1, 1, 1)
    intensity: float = 1
    falloff: bool = False

    def __post_init__(self) -> None:
        vars(self).update(
            position=triple("position", self.position),
            color=linear_color("color", self.color),
            intensity=amount("intensity", self.intensity),
        )

    def reach(self, points: Array, origin: Triple | Array = (0, 0, 0)) -> tuple[Array, Array]:
        """L, and the color that arrives, at points that are measured from `origin`."""
        position = np.subtract(self.position, origin).astype(points.dtype)
        arriving = np.multiply(self.color, self.intensity, dtype=points.dtype)
        if self.falloff:
            squared = dot(position - points, position - points)
            arriving = stack(*(part / np.where(squared > 0, squared, np.inf) for part in arriving))
        return direction_to(points, position), arriving


@dataclass(frozen=True)
class Sun:
    """A light so far away that `direction`, which points toward it, is the same everywhere."""

    direction: Triple
    color: Color = (1, 1, 1)
    intensity: float = 1

    def __post_init__(self) -> None:
        vars(self).update(
            direction=triple("direction", self.direction),
            color=linear_color("color", self.color),
            intensity=amount("intensity", self.intensity),
        )
        if not any(self.direction):
            raise ValueError("the sun's direction is (0, 0, 0); point it at the sun, as (1, 1, 1)")

    def reach(self, points: Array, origin: Triple | Array = (0, 0, 0)) -> tuple[Array, Array]:
        """L, and the color that arrives: the same at all points."""
        to_light = np.empty_like(points)
        to_light[...] = normalize(self.direction)
        return to_light, np.multiply(self.color, self.intensity, dtype=points.dtype)


@dataclass(frozen=True)
class Material:
    """`color * (ambient + lambert) + specular * highlight`.

    `highlight` is called with `shininess` as its last argument, which for GGX is the roughness.
    """

    color: Color = "#e08a5c"
    ambient: float = 0.06
    specular: float = 0.35
    shininess: float = 60
    highlight: Callable[..., Array] = blinn_specular

    def __post_init__(self) -> None:
        vars(self)["color"] = linear_color("color", self.color)
        if max(self.color) > 1:  # type: ignore[operator]
            raise ValueError(
                f"color is {self.color}, but a surface reflects from 0 to 1 of each channel; "
                "write sRGB bytes as a string, such as 'rgb(255, 99, 71)' or '#ff6347'"
            )
        for name in ("ambient", "specular", "shininess"):
            vars(self)[name] = amount(name, getattr(self, name))
        if not callable(self.highlight):
            raise TypeError(f"highlight is {self.highlight!r}; give a function like phong_specular")
        if self.highlight is ggx_specular and not 0 < self.shininess <= 1:
            raise ValueError(
                f"shininess is {self.shininess:g}, but GGX reads it as the roughness, which is "
                "above 0 and at most 1; try shininess=0.4"
            )

    def lighting(self, normal: Array, to_light: Array, to_viewer: Array) -> Array:
        """The color that a white light of intensity 1 gives each point."""
        matte = lambert(normal, to_light)
        color = np.multiply.outer(np.array(self.color, matte.dtype), matte)  # channels first
        if self.specular:
            color += self.specular * self.highlight(normal, to_light, to_viewer, self.shininess)
        return color.transpose(*range(1, color.ndim), 0)
