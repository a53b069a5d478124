"""Lesson 07: flat, Gouraud and Phong shading."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...formulas.blending import blend, smooth_normal
from ...formulas.normals import face_normal
from ...formulas.shaders import Light, flat_shading, gouraud_shading, phong_shading
from ...formulas.vectors import Array, cross, direction_to, dot, normalize, vectors
from ..exercise import Mistake, add_exercise, variants
from ..inputs import Draw
from . import demos
from .blending import corner_directions, plain_average, wrong_corners


def light(point: ArrayLike, normal: ArrayLike) -> Array:
    """A light that is nowhere dark, and answers any change in the point or the normal."""
    cosine = dot(vectors(normal), direction_to(vectors(point), (1.5, 2.5, 4)))[..., None]
    return np.exp((cosine - 1) * [0.5, 1.5, 3]) * [0.9, 0.7, 0.5]


def lit_triangles(draw: Draw) -> list[Any]:
    return [draw.weights(), *draw.triangles(), *corner_directions(draw), light]


def swapped(shading: Any) -> Mistake:
    return Mistake(
        "arguments swapped",
        "You hand `light` the normal first. It takes the point, then the normal.",
        lambda *given: shading(*given[:-1], lambda point, normal: given[-1](normal, point)),
    )


def lit_at(a: Array, b: Array, c: Array, light: Light, shares: tuple[float, ...]) -> Array:
    return light(blend(shares, a, b, c), face_normal(a, b, c))


add_exercise(
    flat_shading,
    lambda draw: [*draw.triangles(), light],
    Mistake(
        "lit at a corner",
        "You light the face at one of its corners. Use its centroid, the average of all three.",
        *variants(lit_at, shares=[(1, 0, 0), (0, 1, 0), (0, 0, 1)]),
    ),
    Mistake(
        "centroid not averaged",
        "The point that you light lies off the triangle. The centroid is `(a + b + c) / 3`, "
        "with the parentheses.",
        *variants(lit_at, shares=[(1, 1, 1), (1, 1, 1 / 3), (0.5, 0.5, 0.5)]),
    ),
    Mistake(
        "winding",
        "You light the back of the face. Its normal lies along `(b − a) × (c − a)`.",
        lambda a, b, c, light: flat_shading(a, c, b, light),
    ),
    Mistake(
        "not normalized",
        "Your face normal is not of length 1, so large faces come out brighter than small ones.",
        lambda a, b, c, light: light((a + b + c) / 3, cross(b - a, c - a)),
    ),
    Mistake(
        "lit three times",
        "You light the three corners and average the colors. Light the face once, at its centroid.",
        lambda a, b, c, light: sum(light(p, face_normal(a, b, c)) for p in (a, b, c)) / 3,
    ),
    swapped(flat_shading),
    hints=[
        "The whole face gets one color, so `light(point, normal)` is called once.",
        "The point is the centroid, `(a + b + c) / 3`, and the normal is `face_normal(a, b, c)`.",
    ],
    demo=demos.flat_demo,
)


def normals_lit(w: Array, *given: Any, at: Any) -> Array:
    """Gouraud shading with each corner's normal, but all of them lit at one point."""
    point = blend(w if at is None else at, *given[:3])
    return gouraud_shading(w, point, point, point, *given[3:])


def with_face_normal(shading: Any) -> Mistake:
    def faceted(w: Array, a: Array, b: Array, c: Array, *rest: Any) -> Array:
        return shading(w, a, b, c, *[face_normal(a, b, c)] * 3, rest[-1])

    message = "You light with the face normal, so the facets stay. Use `na`, `nb` and `nc`."
    return Mistake("face normal", message, faceted)


def unnormalized(w: Array, *given: Any) -> Array:
    return given[6](blend(w, *given[:3]), blend(w, *given[3:6]))


add_exercise(
    gouraud_shading,
    lit_triangles,
    Mistake(
        "the other shading",
        "You blend first and light afterward, which is Phong shading. Gouraud lights the three "
        "corners, then blends the colors.",
        phong_shading,
        unnormalized,
    ),
    wrong_corners(gouraud_shading),
    plain_average(gouraud_shading),
    Mistake(
        "lit at one point",
        "You light all three normals at one point. Each is lit at its own corner: `light(a, na)`.",
        *variants(normals_lit, at=[None, (1, 0, 0), (1 / 3,) * 3]),
    ),
    Mistake(
        "color normalized",
        "You normalize the blended color. Only directions need length 1.",
        lambda *given: normalize(gouraud_shading(*given)),
    ),
    with_face_normal(gouraud_shading),
    swapped(gouraud_shading),
    hints=[
        "Light comes first, and blending second.",
        "`light(a, na)` is the color at corner a. Blend the three colors with the weights.",
    ],
    demo=demos.smooth_shading_demo,
)

add_exercise(
    phong_shading,
    lit_triangles,
    Mistake(
        "not renormalized",
        "Your blended normal is too short, so the highlight fades between the corners. Normalize "
        "it before you light it.",
        unnormalized,
    ),
    Mistake(
        "the other shading",
        "You light the corners and blend the colors, which is Gouraud shading. Phong blends the "
        "normals, then lights each point.",
        gouraud_shading,
    ),
    wrong_corners(phong_shading),
    plain_average(phong_shading),
    Mistake(
        "position not blended",
        "Your normal is right, but you light it at one fixed point of the face. Blend the "
        "positions with the same weights.",
        *variants(
            lambda w, *given, at: given[6](blend(at, *given[:3]), smooth_normal(w, *given[3:6])),
            at=[(1, 0, 0), (0, 1, 0), (0, 0, 1), (1 / 3,) * 3],
        ),
    ),
    Mistake(
        "position normalized",
        "You normalize the blended position too. Only the normal needs length 1.",
        lambda w, *given: given[6](smooth_normal(w, *given[:3]), smooth_normal(w, *given[3:6])),
    ),
    with_face_normal(phong_shading),
    swapped(phong_shading),
    hints=[
        "Blending comes first, and light second, with one call of `light`.",
        "The point is the blend of a, b and c. The normal is the blend of theirs, renormalized.",
    ],
    demo=demos.smooth_shading_demo,
)
