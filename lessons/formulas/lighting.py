"""How bright a point is. All directions are unit vectors that point away from the surface."""

import numpy as np
from numpy.typing import ArrayLike

from .vectors import Array, dot, floats, normalize


def lambert(normal: ArrayLike, to_light: ArrayLike) -> Array:
    """A matte surface: the cosine between N and L, and zero where the light is behind."""
    return np.maximum(0, dot(normal, to_light))


def reflect(to_light: ArrayLike, normal: ArrayLike) -> Array:
    """R = 2 (N·L) N − L: where a mirror would send the light."""
    return 2 * dot(normal, to_light)[..., None] * floats(normal) - floats(to_light)


def phong_specular(
    normal: ArrayLike, to_light: ArrayLike, to_viewer: ArrayLike, shininess: ArrayLike
) -> Array:
    """Phong's highlight: how nearly the mirrored light runs toward the viewer."""
    lit = dot(normal, to_light) > 0
    return sharpen(dot(reflect(to_light, normal), to_viewer), shininess) * lit


def blinn_specular(
    normal: ArrayLike, to_light: ArrayLike, to_viewer: ArrayLike, shininess: ArrayLike
) -> Array:
    """Blinn's highlight: how nearly the normal lies halfway between the light and the viewer."""
    lit = dot(normal, to_light) > 0
    halfway = normalize(floats(to_light) + floats(to_viewer))
    return sharpen(dot(normal, halfway), shininess) * lit


def ggx_specular(
    normal: ArrayLike, to_light: ArrayLike, to_viewer: ArrayLike, roughness: ArrayLike
) -> Array:
    """The highlight of a surface made of tiny perfect mirrors, with α = roughness².

    It is π · BRDF · (N·L), the scale on which `lambert` is a white matte surface, so it can
    exceed 1. The mirrors have the GGX distribution and Smith's shadowing, and no Fresnel term.
    """
    if not np.all((floats(roughness) > 0) & (floats(roughness) <= 1)):
        raise ValueError(f"the roughness is {roughness!s}, but it must be above 0 and at most 1")
    n_l, n_v = lambert(normal, to_light), lambert(normal, to_viewer)
    n_h = np.minimum(1, lambert(normal, normalize(floats(to_light) + floats(to_viewer))))
    alpha2 = np.maximum(np.asarray(roughness, n_h.dtype), 1e-3) ** 4  # sharper is a mirror
    facing_halfway = alpha2 / (1 - n_h**2 + alpha2 * n_h**2) ** 2
    toward_light, toward_viewer = (c + np.sqrt(alpha2 + (1 - alpha2) * c**2) for c in (n_l, n_v))
    return facing_halfway * n_l / (toward_light * toward_viewer)


def sharpen(cosine: Array, shininess: ArrayLike) -> Array:
    """max(0, cosine) ** shininess."""
    exponent = np.asarray(shininess, cosine.dtype)
    if not exponent.min() >= 0:
        raise ValueError(f"the shininess is {shininess!s}, but it must be 0 or more")
    # Processors crawl on results too small to matter, so those are set to 0 and not computed.
    faint = (np.finfo(cosine.dtype).tiny * 1e8) ** (1 / np.maximum(exponent, 1))
    return cosine.clip(faint, np.inf) ** exponent * (cosine > faint)
