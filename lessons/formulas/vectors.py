"""Vectors. Each is the last axis of an array, so one formula serves a point or a whole image."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating]
Indices = NDArray[np.integer]


def floats(values: ArrayLike) -> Array:
    """Lists and integers as floating point; float32 and float64 stay as they are."""
    if values is None:
        raise TypeError("got None in place of numbers; is a `return` missing?")
    array = np.asarray(values)
    return array if array.dtype in (np.float32, np.float64) else array.astype(np.float64)


def vectors(values: ArrayLike) -> Array:
    """As `floats`, for what must have x, y and z on its last axis."""
    array = floats(values)
    if array.shape[-1:] != (3,):
        raise ValueError(f"got shape {array.shape}, but vectors have shape (3,) or (..., 3)")
    return array


def stack(*parts: ArrayLike) -> Array:
    """Vectors from their components. All x lie together in memory, which numpy works on fastest."""
    together = floats(np.broadcast_arrays(*parts))
    return together.transpose(*range(1, together.ndim), 0)


def dot(a: ArrayLike, b: ArrayLike) -> Array:
    """Multiply matching components and add them up: ‖a‖ ‖b‖ cos θ."""
    a, b = floats(a), floats(b)
    if not a.ndim or a.shape[-1:] != b.shape[-1:]:
        raise ValueError(f"got shapes {a.shape} and {b.shape}, but vectors are (3,) or (..., 3)")
    return np.einsum("...i,...i->...", a, b)


def cross(a: ArrayLike, b: ArrayLike, out: Array | None = None) -> Array:
    """The vector square to both, by the right-hand rule, as long as their parallelogram's area."""
    a, b = vectors(a), vectors(b)
    if out is None:
        a, b = np.broadcast_arrays(a, b)
        out = np.empty_like(a, np.result_type(a, b))
    for x, y, z in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
        np.subtract(a[..., y] * b[..., z], a[..., z] * b[..., y], out=out[..., x])
    return out


def length(v: ArrayLike) -> Array:
    """Pythagoras: the square root of v·v."""
    squared = dot(v, v)
    if squared.min(initial=1) > 1e-30 and squared.max(initial=1) < 1e30:
        return np.sqrt(squared)
    # Squares this extreme may have lost their digits. hypot is slow, but never squares.
    size, extreme = np.array(np.sqrt(squared)), (squared <= 1e-30) | (squared >= 1e30)
    size[extreme] = np.hypot.reduce(floats(v)[extreme], axis=-1, initial=0)
    return size[()]


def normalize(v: ArrayLike) -> Array:
    """The same direction, with length 1. A zero vector has no direction, and stays zero."""
    v = floats(v)
    return v / not_zero(length(v))[..., None]


def not_zero(size: Array) -> Array:
    """1 in place of 0, so that it is safe to divide by."""
    return size if size.min(initial=1) > 0 else np.where(size == 0, 1, size)


def direction_to(point: ArrayLike, target: ArrayLike) -> Array:
    """The unit vector that leads from `point` to `target`."""
    return normalize(floats(target) - floats(point))


def angle_between(a: ArrayLike, b: ArrayLike) -> Array:
    """In degrees. Near 0° and 180° the arctangent keeps its digits, unlike the arccosine."""
    a, b = normalize(a), normalize(b)
    return np.degrees(2 * np.arctan2(length(a - b), length(a + b)))


def perpendiculars(v: ArrayLike) -> tuple[Array, Array]:
    """Two unit vectors that make a right-handed frame with `v`."""
    v = normalize(vectors(v))
    least_like_v = np.eye(3, dtype=v.dtype)[np.argmin(np.abs(v), axis=-1)]
    first = normalize(cross(least_like_v, v))
    return first, cross(v, first)
