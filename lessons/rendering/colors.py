"""Colors as users give them: tuples are linear, strings are sRGB."""

from typing import Any

import numpy as np

from ..formulas.arrays import LARGEST, numbers
from ..formulas.color import from_srgb
from ..models.exact import Triple, triple

BACKGROUND = "#232833"


def linear_color(name: str, color: Any) -> Triple:
    """A name or hex string, three linear numbers, or one for a gray, as a linear tuple."""
    if isinstance(color, str):
        from PIL import ImageColor

        try:
            return triple(name, from_srgb(np.array(ImageColor.getrgb(color)[:3]) / 255))
        except ValueError:
            raise ValueError(
                f"{name} is {color!r}; give a name such as 'tomato', hex such as '#ff6347', "
                "or linear numbers such as (1, 0.12, 0.06)"
            ) from None
    rgb = triple(name, (color,) * 3 if np.isscalar(color) else color)
    if min(rgb) < 0:
        raise ValueError(f"{name} is {rgb}, but amounts of light are 0 or more")
    return rgb


def amount(name: str, value: Any) -> float:
    """A finite number that is not negative."""
    if not 0 <= numbers(name, value, ()) <= LARGEST:
        raise ValueError(f"{name} is {value}, but must be 0 or more, and at most 1e30")
    return float(value)
