"""What lies between the corners."""

from numpy.typing import ArrayLike

from .vectors import Array, cross, dot, floats, normalize, not_zero, stack, vectors


def barycentric(point: ArrayLike, a: ArrayLike, b: ArrayLike, c: ArrayLike) -> Array:
    """The weights of a, b and c: each corner's is the share of the area that lies opposite it.

    Outside the triangle a weight is negative. A triangle without area gives zeros.
    """
    p, a, b, c = vectors(point), vectors(a), vectors(b), vectors(c)
    normal = normalize(cross(b - a, c - a))
    opposite = [cross(b - p, c - p), cross(c - p, a - p), cross(a - p, b - p)]
    areas = stack(*(dot(part, normal) for part in opposite))
    whole = areas.sum(axis=-1, keepdims=True)
    return areas / not_zero(whole)


def blend(weights: ArrayLike, at_a: ArrayLike, at_b: ArrayLike, at_c: ArrayLike) -> Array:
    """The weighted sum of the values at the three corners: numbers, colors, positions, normals."""
    w, a, b, c = with_channels(weights, at_a, at_b, at_c)
    return w[0] * a + w[1] * b + w[2] * c


def smooth_normal(weights: ArrayLike, na: ArrayLike, nb: ArrayLike, nc: ArrayLike) -> Array:
    """The normal inside a triangle, from those at its corners.

    Unit vectors that disagree blend to a shorter one, so the blend is normalized again.
    """
    return normalize(blend(weights, na, nb, nc))


def bilinear(
    u: ArrayLike,
    v: ArrayLike,
    at_00: ArrayLike,
    at_10: ArrayLike,
    at_01: ArrayLike,
    at_11: ArrayLike,
) -> Array:
    """Blend four corners: along u on two opposite sides, then along v between those.

    `at_10` is the value at u = 1, v = 0. Corner values are shaped as for `blend`.
    """
    (u, v), at_00, at_10, at_01, at_11 = with_channels(stack(u, v), at_00, at_10, at_01, at_11)
    near = (1 - u) * at_00 + u * at_10
    far = (1 - u) * at_01 + u * at_11
    return (1 - v) * near + v * far


def with_channels(weights: ArrayLike, *corners: ArrayLike) -> tuple[Array, ...]:
    """The weights one by one, then the corner values, all shaped so that they multiply rightly."""
    weights, values = floats(weights), [floats(corner) for corner in corners]
    points = weights.shape[:-1]
    if len(corners) == 3 and weights.shape[-1:] != (3,):
        raise ValueError(f"the weights have shape {weights.shape}, but each point needs three")
    for value in values:
        # As many numbers as points, unless that could be one vector or color for all of them.
        if points and value.shape == points and points not in ((1,), (3,)):
            raise ValueError(
                f"a corner has shape {value.shape}, one number for each point, with no channel "
                "axis; write it as x[..., None]"
            )
    one_by_one = weights.transpose(-1, *range(len(points)))
    return (one_by_one[..., None] if any(v.ndim for v in values) else one_by_one), *values
