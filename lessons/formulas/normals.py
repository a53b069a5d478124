"""The normal of one surface: a sphere, a triangle, a cone; and how to turn and transform it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .vectors import Array, cross, direction_to, dot, floats, length, normalize, stack, vectors


def sphere_normal(point: ArrayLike, center: ArrayLike) -> Array:
    """A sphere faces straight away from its center."""
    return direction_to(center, point)


def face_normal(a: ArrayLike, b: ArrayLike, c: ArrayLike) -> Array:
    """The unit normal on the side from which a, b, c run counterclockwise; zero without area."""
    a, b, c = vectors(a), vectors(b), vectors(c)
    ab, ac = b - a, c - a
    across = cross(ab, ac)
    return normalize(across) * has_area(across, a, ab, ac)[..., None]


def has_area(across: Array, a: Array, ab: Array, ac: Array) -> NDArray[np.bool_]:
    """Whether the cross product is more than the rounding that three points in a line leave."""
    edges = length(ab) + length(ac)
    rounding = np.finfo(across.dtype).eps * edges + np.finfo(float).eps * length(a)
    return length(across) > 2 * rounding * edges


def cone_normal(point: ArrayLike, radius: float = 1, height: float = 2) -> Array:
    """The normal on the side of a cone that stands on the y axis with its tip up.

    The side drops by `height` while it moves out by `radius`. The normal swaps the two:
    out by `height`, and up by `radius`.
    """
    point = vectors(point)
    outward = normalize(stack(point[..., 0], 0, point[..., 2]))
    return normalize(stack(height * outward[..., 0], radius, height * outward[..., 2]))


def face_forward(
    normal: ArrayLike, direction: ArrayLike, geometric: ArrayLike | None = None
) -> Array:
    """`normal`, flipped where the ray along `direction` meets the back of the surface.

    If `normal` is a blend, pass the face normal as `geometric`: only it knows which side was hit.
    """
    normal = floats(normal)
    from_behind = dot(normal if geometric is None else geometric, direction) > 0
    return np.where(from_behind[..., None], -normal, normal)


def transform_normals(normals: ArrayLike, matrix: ArrayLike) -> Array:
    """The normals of a surface whose points p became `matrix @ p`: use the inverse transpose."""
    inverse_transpose = np.linalg.inv(linear_part(matrix)).T
    return normalize(vectors(normals) @ inverse_transpose.T)  # the matrix times each normal


def linear_part(matrix: ArrayLike) -> Array:
    """The 3×3 part of a transform, without the translation that a 4×4 one carries."""
    matrix = floats(matrix)
    if matrix.shape not in ((3, 3), (4, 4)):
        raise ValueError(f"the matrix has shape {matrix.shape}, but must be 3×3 or 4×4")
    if not np.isfinite(matrix).all():
        raise ValueError(f"the matrix {matrix.tolist()} must hold finite numbers only")
    if np.linalg.matrix_rank(normalize(matrix[:3, :3].T)) < 3:
        raise ValueError(
            f"the matrix {matrix.tolist()} flattens space, so no normals come out of it; "
            "use one with an inverse (no scale of 0)"
        )
    return matrix[:3, :3]
