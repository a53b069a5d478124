"""Tangent space, in which a normal map stores its normals."""

import numpy as np
from numpy.typing import ArrayLike

from .vectors import Array, cross, dot, floats, normalize, vectors


def decode_normal(color: ArrayLike) -> Array:
    """The unit normal that a texel stores. Each channel, from 0 to 1, stands for −1 to 1."""
    return normalize(2 * vectors(color) - 1)


def encode_normal(normal: ArrayLike) -> Array:
    """A unit normal as a color from 0 to 1."""
    return (vectors(normal) + 1) / 2


def tangent_to_world(
    local: ArrayLike, tangent: ArrayLike, bitangent: ArrayLike, normal: ArrayLike
) -> Array:
    """Go x along the tangent, y along the bitangent and z along the normal."""
    x, y, z = np.split(vectors(local), 3, axis=-1)
    return normalize(x * vectors(tangent) + y * vectors(bitangent) + z * vectors(normal))


def tangent_frame(normal: Array, tangent: Array, handedness: Array) -> tuple[Array, Array]:
    """The tangent made square to the unit normal, and the bitangent that is square to both."""
    tangent = normalize(tangent - dot(tangent, normal)[..., None] * normal)
    return tangent, handedness[..., None] * cross(normal, tangent)


def face_tangents(corners: ArrayLike, uvs: ArrayLike) -> tuple[Array, Array]:
    """For `(F, 3, 3)` corners and `(F, 3, 2)` UVs: the direction in which u grows on each face,
    and its handedness: 1, or −1 where the UVs are mirrored, or 0 where they have no area."""
    corners, uvs = floats(corners), floats(uvs)
    ab, ac = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    (u1, v1), (u2, v2) = (uvs[:, 1] - uvs[:, 0]).T, (uvs[:, 2] - uvs[:, 0]).T
    handedness = np.sign(u1 * v2 - u2 * v1)
    return normalize(v2[:, None] * ab - v1[:, None] * ac) * handedness[:, None], handedness
