"""Lessons 04 and 10: what lies between the corners."""

from itertools import permutations
from typing import Any

import numpy as np

from ...formulas.blending import barycentric, bilinear, blend, smooth_normal
from ...formulas.vectors import Array, cross, length, stack
from ..exercise import Function, Mistake, add_exercise, variants
from ..inputs import Draw
from . import demos

WRONG_ORDERS = list(permutations(range(3)))[1:]


def wrong_corners(fn: Function) -> Mistake:
    """For a function whose first parameter is the weights."""
    return Mistake(
        "weights on the wrong corners",
        "Your weights go to the wrong corners. The first belongs to a, the second to b and the "
        "third to c.",
        *variants(lambda w, *rest, order: fn(w[..., order], *rest), order=WRONG_ORDERS),
    )


def plain_average(fn: Function) -> Mistake:
    return Mistake(
        "plain average",
        "You count the three corners equally, so the whole triangle comes out the same. Multiply "
        "each by its own weight.",
        lambda w, *rest: fn(np.full_like(w, 1 / 3), *rest),
    )


def points_in_triangles(draw: Draw) -> list[Array]:
    corners = draw.triangles()[:: draw.pick(1, -1)]
    return [blend(draw.weights(), *corners), *corners]


def scaled(point: Array, a: Array, b: Array, c: Array, by: float, area: bool) -> Array:
    size = length(cross(b - a, c - a))[..., None] if area else 1
    return barycentric(point, a, b, c) * size * by


def by_distance(point: Array, *corners: Array, power: int) -> Array:
    shares = stack(*(length(corner - point) ** power for corner in corners))
    return shares / shares.sum(axis=-1, keepdims=True)


add_exercise(
    barycentric,
    points_in_triangles,
    Mistake(
        "weights on the wrong corners",
        "Your three weights are right, but in the wrong order. The weight of a comes first, and "
        "it is the area opposite a: that of the point, b and c.",
        *variants(lambda *given, order: barycentric(*given)[..., order], order=WRONG_ORDERS),
    ),
    Mistake(
        "not divided by the area",
        "You return the three areas themselves. Divide them by the whole triangle's, so that "
        "they add up to 1.",
        *variants(scaled, by=[1, 0.5], area=[True]),
    ),
    Mistake(
        "half forgotten",
        "Your weights add up to 2 or to ½. A cross product's length is twice the area: halve it "
        "for the parts and the whole alike, or for neither.",
        *variants(scaled, by=[2, 0.5], area=[False]),
    ),
    Mistake(
        "plain average",
        "You give each corner a third, which is right only at the centroid. The weights follow "
        "the point.",
        lambda point, a, b, c: np.full_like(point, 1 / 3),
    ),
    Mistake(
        "distances for areas",
        "You weigh by the distances to the corners. Then a corner still counts on the edge "
        "opposite it; the areas make it vanish there.",
        *variants(by_distance, power=[1, -1]),
    ),
    Mistake(
        "two weights",
        "You return the weights of b and c, as much ray tracing code does. Here a's comes first: "
        "it is 1 minus the other two.",
        lambda *given: barycentric(*given)[..., 1:],
    ),
    hints=[
        "Lines from the point to the corners cut the triangle in three. Which part grows as the "
        "point nears a?",
        "The part opposite a has the area `length(cross(b - point, c - point)) / 2`.",
        "Divide each of the three areas by their sum, and return them in the order a, b, c.",
    ],
    demo=demos.barycentric_demo,
)

add_exercise(
    blend,
    lambda draw: [draw.weights(), draw.colors(), draw.colors(), draw.colors()],
    wrong_corners(blend),
    plain_average(blend),
    Mistake(
        "divided by three",
        "The weights already add up to 1, so their sum needs no dividing by 3.",
        lambda *given: blend(*given) / 3,
    ),
    Mistake(
        "weights on the channels",
        "Your weights multiply red, green and blue. Each belongs to a corner, and multiplies all "
        "of that corner's value.",
        lambda w, a, b, c: w * (a + b + c),
        lambda w, *corners: stack(*((w * corner).sum(axis=-1) for corner in corners)),
    ),
    Mistake(
        "normalized",
        "You normalize the blend. That suits normals only; colors and positions keep their size.",
        smooth_normal,
    ),
    hints=[
        "Each corner contributes its value times its weight.",
        "For one point that is `weights[0] * at_a`, plus the same for b and for c.",
        "For many points, `weights[..., 0:1]` is a's weight, shaped to multiply a color.",
    ],
    channels=3,
    demo=demos.blend_demo,
)


def corner_directions(draw: Draw) -> list[Array]:
    middle = draw.directions((0, 0, 1), within=35)
    return [draw.directions(middle, within=50) for _ in range(3)]


add_exercise(
    smooth_normal,
    lambda draw: [draw.weights(), *corner_directions(draw)],
    Mistake(
        "not renormalized",
        "Your blend points the right way but is too short, so the light sags between the "
        "corners. Normalize it after blending.",
        blend,
    ),
    wrong_corners(smooth_normal),
    plain_average(smooth_normal),
    hints=[
        "Blend the three normals as you would three colors.",
        "A blend of unit vectors that disagree is shorter than 1, and Lambert's law needs 1.",
    ],
    unit=True,
    demo=demos.smooth_normal_demo,
)


def two_triangles(u: Array, v: Array, *corners: Array, mirrored: bool) -> Array:
    at_00, at_10, at_01, at_11 = corners
    if mirrored:
        return two_triangles(1 - u, v, at_10, at_00, at_11, at_01, mirrored=False)
    low, high = np.minimum(u, v), np.maximum(u, v)
    between = np.where((u > v)[..., None], at_10, at_01)
    return blend(stack(1 - high, high - low, low), at_00, between, at_11)


def reordered(*orders: tuple[int, ...]) -> list[Any]:
    return variants(lambda u, v, *at, order: bilinear(u, v, *(at[k] for k in order)), order=orders)


add_exercise(
    bilinear,
    lambda draw: [draw.numbers(0, 1), draw.numbers(0, 1), *(draw.colors() for _ in range(4))],
    Mistake(
        "u and v swapped",
        "Your u and v have changed places. u leads from `at_00` to `at_10`, and v to `at_01`.",
        *reordered((0, 2, 1, 3)),
    ),
    Mistake(
        "ends swapped",
        "One of your blends runs backward. At `u = 0` the first value counts fully, so it gets "
        "`1 - u` and the second gets `u`; the same holds for v.",
        *reordered((1, 0, 3, 2), (2, 3, 0, 1), (3, 2, 1, 0)),
    ),
    Mistake(
        "weights on the wrong corners",
        "Your weights go to the wrong corners. The digits give u, then v, so `at_10` gets "
        "`u * (1 - v)`.",
        *reordered(*list(permutations(range(4)))[1:]),
    ),
    Mistake(
        "plain average",
        "You count the four corners equally, wherever the point is. Weigh them by u and v.",
        lambda u, v, *corners: sum(corners) / 4,
    ),
    Mistake(
        "two triangles",
        "You blend three corners at a time, as two triangles do, which leaves a kink along the "
        "diagonal. In a bilinear blend all four count at once.",
        *variants(two_triangles, mirrored=[False, True]),
    ),
    Mistake(
        "fourth corner ignored",
        "`at_11` has no part in your blend. It should count fully where u and v are both 1.",
        lambda u, v, at_00, at_10, at_01, at_11: blend(stack(1 - u - v, u, v), at_00, at_10, at_01),
    ),
    hints=[
        "Between two values, the blend is `(1 - u) * first + u * second`.",
        "Do that along u twice: from `at_00` to `at_10`, and from `at_01` to `at_11`.",
        "Then blend those two results along v.",
    ],
    channels=4,
    demo=demos.bilinear_demo,
)
