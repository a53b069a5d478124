"""Light adds up in linear units; screens and image files hold sRGB."""

import numpy as np
from numpy.typing import ArrayLike

from .vectors import Array, floats


def to_srgb(linear: ArrayLike) -> Array:
    """Encode amounts of light for a screen, clipped to the range from 0 to 1."""
    c = np.clip(floats(linear), 0, 1)
    return np.where(c <= 0.0031308, 12.92 * c, 1.055 * c ** (1 / 2.4) - 0.055)[()]


def from_srgb(encoded: ArrayLike) -> Array:
    """The amounts of light that sRGB values from 0 to 1 stand for."""
    c = np.clip(floats(encoded), 0, 1)
    return np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)[()]
