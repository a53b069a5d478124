"""The three ways to shade a triangle a, b, c. They differ only in where they call `light`.

`light(point, normal)` gives the color of a surface at that point, facing that way.
"""

from collections.abc import Callable

from .blending import blend, smooth_normal
from .normals import face_normal
from .vectors import Array

Light = Callable[[Array, Array], Array]


def flat_shading(a: Array, b: Array, c: Array, light: Light) -> Array:
    """Light the face once, at its centroid, with its face normal."""
    return light((a + b + c) / 3, face_normal(a, b, c))


def gouraud_shading(
    weights: Array, a: Array, b: Array, c: Array, na: Array, nb: Array, nc: Array, light: Light
) -> Array:
    """Light the three corners, then blend the colors."""
    return blend(weights, light(a, na), light(b, nb), light(c, nc))


def phong_shading(
    weights: Array, a: Array, b: Array, c: Array, na: Array, nb: Array, nc: Array, light: Light
) -> Array:
    """Blend the positions and the normals, then light the point."""
    return light(blend(weights, a, b, c), smooth_normal(weights, na, nb, nc))
