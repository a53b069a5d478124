"""Where the ray P = origin + t · direction meets a surface. A miss is `t = inf`."""

import numpy as np
from numpy.typing import ArrayLike

from .vectors import Array, dot, floats, length, perpendiculars, stack, vectors


def hit_sphere(
    origin: ArrayLike, direction: ArrayLike, center: ArrayLike, radius: ArrayLike
) -> Array:
    """The smallest t > 0 at which the ray is `radius` away from `center`, or inf."""
    direction, radius = floats(direction), positive_radius(radius)
    to_center = floats(center) - floats(origin)
    with np.errstate(invalid="ignore", divide="ignore"):  # a miss takes the root of a negative
        a = dot(direction, direction)
        closest = dot(to_center, direction) / a  # the t at which the ray passes the center
        gap = to_center - closest[..., None] * direction
        half_chord = np.sqrt((radius**2 - dot(gap, gap)) / a)
    near, far = closest - half_chord, closest + half_chord
    return np.where(near > 0, near, np.where(far > 0, far, np.inf))[()]


def positive_radius(radius: ArrayLike) -> Array:
    """Refuse a radius that no sphere has."""
    radius = floats(radius)
    if not np.all(radius > 0):
        raise ValueError(f"the radius is {radius.min():g}, but it must be greater than 0")
    return radius


def hit_triangle(
    origin: ArrayLike, direction: ArrayLike, a: ArrayLike, b: ArrayLike, c: ArrayLike
) -> tuple[Array, Array]:
    """`(t, weights)` of the hit, on either side. A miss has t = inf and zero weights.

    Look straight down the ray, so that it shrinks to a dot. It hits if that dot is on the same
    side of all three edges. Two neighbors compute the same number for the edge that they share,
    so no ray slips between them.
    """
    direction = vectors(direction)
    right, up = perpendiculars(direction)
    a, b, c = (vectors(corner) - vectors(origin) for corner in (a, b, c))
    (ax, ay), (bx, by), (cx, cy) = ((dot(p, right), dot(p, up)) for p in (a, b, c))
    areas = stack(bx * cy - by * cx, cx * ay - cy * ax, ax * by - ay * bx)
    whole = areas.sum(axis=-1)
    rounding = 8 * np.finfo(whole.dtype).eps * length(a) * (length(b - a) + length(c - a))
    with np.errstate(invalid="ignore", divide="ignore"):  # seen edge-on, the areas add up to 0
        weights = areas / whole[..., None]
        t = dot(weights, stack(*(dot(p, direction) for p in (a, b, c)))) / dot(direction, direction)
    hit = np.all(weights >= 0, axis=-1) & (t > 0) & (np.abs(whole) > rounding)
    return np.where(hit, t, np.inf)[()], np.where(hit[..., None], weights, 0)


def hit_cone(origin: ArrayLike, direction: ArrayLike) -> tuple[Array, Array]:
    """The t of the side and the t of the base of the course's cone; the smaller is the hit.

    Its apex is at y = 1 and its base of radius 1 at y = -1, so on its side x² + z² = (drop / 2)²,
    where the drop is measured from the apex.
    """
    d, from_apex = vectors(direction), vectors(origin) - [0, 1, 0]
    form = np.array([1, -1 / 4, 1])
    with np.errstate(invalid="ignore", divide="ignore"):
        # Start at the point nearest the apex, or a distant eye drowns the tip in rounding.
        start = -dot(from_apex, d) / dot(d, d)
        o = from_apex + start[..., None] * d
        a, b, c = dot(d * form, d), dot(o * form, d), dot(o * form, o)
        q = -(b + np.copysign(np.sqrt(b * b - a * c), b))
        roots = stack(np.where(q == 0, 0, c / q), q / a)
        drop = -(o[..., 1:2] + roots * d[..., 1:2])
        t = start[..., None] + roots
        side = np.where((t > 0) & (drop >= 0) & (drop <= 2), t, np.inf).min(axis=-1)
        t = (-2 - from_apex[..., 1]) / d[..., 1]
        on_base = (from_apex + t[..., None] * d)[..., ::2]
    return side, np.where((t > 0) & (dot(on_base, on_base) <= 1), t, np.inf)[()]
