"""Lesson 06: highlights."""

from typing import Any

import numpy as np

from ...formulas.lighting import blinn_specular, phong_specular, reflect, sharpen
from ...formulas.vectors import Array, dot, normalize
from ..exercise import Function, Mistake, add_exercise, variants
from ..inputs import Draw
from . import demos


def glints(draw: Draw) -> list[Any]:
    """Viewers in front of the surface, and lights on both sides of it."""
    normal = draw.directions()
    to_light = draw.directions(normal, within=np.resize([50, 85, 125, 125], draw.count))
    mirrored = normalize(reflect(to_light, normal) + 1.1 * normal)
    # Half of the viewers stand near the mirror direction, where the highlight is.
    near = np.where(np.arange(draw.count)[:, None] % 8 < 4, mirrored, normal)
    to_viewer = draw.directions(near, within=np.resize([35] * 4 + [85] * 4, draw.count))
    behind = dot(to_viewer, normal)[:, None] < 0.05
    to_viewer = np.where(behind, draw.directions(normal, within=80), to_viewer)
    return [normal, to_light, to_viewer, draw.pick(4.0, 3.0, 10.0)]


def phong(n: Array, to_light: Array, to_viewer: Array) -> Array:
    return dot(reflect(to_light, n), to_viewer)


def blinn(n: Array, to_light: Array, to_viewer: Array) -> Array:
    return dot(n, normalize(to_light + to_viewer))


def highlight(
    n: Array,
    to_light: Array,
    to_viewer: Array,
    shininess: float,
    cosine: Function,
    finish: Function,
    gate: bool,
) -> Array:
    value = finish(cosine(n, to_light, to_viewer), shininess)
    return value * (dot(n, to_light) > 0) if gate else value


def built_on(*cosines: Function, finish: Function | None = None) -> list[Function]:
    """Highlights from these cosines, with or without the clamp and the test for a light behind."""
    finishes = [finish] if finish else [sharpen, np.power]
    return variants(highlight, cosine=cosines, finish=finishes, gate=[True, False])


def shared_mistakes(solution: Function, cosine: Function) -> list[Mistake]:
    return [
        Mistake(
            "shines from behind",
            "Your highlight shows even where the light is behind the surface. Return 0 wherever "
            "`N·L` is not positive.",
            *variants(highlight, cosine=[cosine], finish=[sharpen], gate=[False]),
        ),
        Mistake(
            "exponent left out",
            "Your highlight is as broad as the matte light. Raise the cosine to the power "
            "`shininess`, which leaves only the values near 1.",
            *built_on(cosine, finish=lambda x, _: np.maximum(0, x)),
            *built_on(cosine, finish=lambda x, _: x),
        ),
        Mistake(
            "multiplied by the shininess",
            "You multiply by the shininess, which makes the highlight brighter. It is an "
            "exponent, `** shininess`, which makes it smaller.",
            *built_on(cosine, finish=lambda x, shininess: np.maximum(0, x) * shininess),
        ),
        Mistake(
            "scaled by N·L",
            "You multiply by `N·L`, as some renderers do. Here it only decides whether there is "
            "a highlight at all: test its sign.",
            lambda n, to_light, *rest: solution(n, to_light, *rest) * dot(n, to_light),
        ),
        Mistake(
            "viewer ignored",
            "Your highlight sits where the surface faces the light, and stays there when the eye "
            "moves. It belongs where the normal is halfway between L and V.",
            *built_on(lambda n, to_light, to_viewer: dot(n, to_light)),
        ),
    ]


add_exercise(
    phong_specular,
    glints,
    Mistake(
        "the other model",
        "That is Blinn's highlight, from N and the half vector. Phong's compares the mirrored "
        "light R with V.",
        *built_on(blinn),
    ),
    Mistake(
        "reflection reversed",
        "Your R points into the surface. `L − 2 (N·L) N` mirrors a ray that arrives, but L "
        "points away, toward the light: `R = 2 (N·L) N − L`.",
        *built_on(lambda *directions: -phong(*directions)),
    ),
    Mistake(
        "factor 2 missing",
        "Your R is not the mirror image of L. The part along the normal counts twice: "
        "`R = 2 (N·L) N − L`.",
        *built_on(
            lambda n, to_light, v: dot(dot(n, to_light)[..., None] * n - to_light, v),
            lambda n, to_light, v: dot(normalize(dot(n, to_light)[..., None] * n - to_light), v),
        ),
    ),
    *shared_mistakes(phong_specular, phong),
    Mistake(
        "no clamp",
        "You raise a negative cosine to the power, and an even power makes it a second, "
        "false highlight. Clamp at 0 before the power.",
        *built_on(phong, finish=np.power),
        *built_on(phong, finish=lambda x, shininess: np.maximum(0, x**shininess)),
        *built_on(phong, finish=lambda x, shininess: np.abs(x) ** shininess),
    ),
    hints=[
        "A mirror would send the light along `R = 2 (N·L) N − L`.",
        "`R·V` says how nearly that meets the eye. Clamp it at 0, then raise it to `shininess`.",
        "Where `N·L` is not positive the light is behind the surface, and the result is 0.",
    ],
    shown_with=[reflect, sharpen],
    demo=demos.highlight_demo(6, bulb=(-1.5, 3, 4)),
)

add_exercise(
    blinn_specular,
    glints,
    Mistake(
        "half vector not normalized",
        "Your half vector does not have length 1, so `N·H` is no cosine. Normalize `L + V`; "
        "halving it is not enough.",
        *built_on(
            lambda n, to_light, v: dot(n, to_light + v),
            lambda n, to_light, v: dot(n, to_light + v) / 2,
        ),
    ),
    Mistake(
        "the other model",
        "That is Phong's highlight, from the mirrored light and V. Blinn's compares N with the "
        "half vector.",
        *built_on(phong),
    ),
    Mistake(
        "direction reversed",
        "You subtract one direction from the other. L and V both point away from the surface, "
        "so halfway between them lies their sum.",
        *built_on(
            lambda n, to_light, v: blinn(n, to_light, -v),
            lambda n, to_light, v: blinn(n, -to_light, v),
        ),
    ),
    Mistake(
        "half vector against the viewer",
        "You compare the half vector with V or L. Compare it with the normal: `N·H`.",
        *built_on(lambda n, to_light, v: blinn(v, to_light, v)),
    ),
    *shared_mistakes(blinn_specular, blinn),
    hints=[
        "A mirror would glint if its normal lay halfway between L and V: `H = normalize(L + V)`.",
        "`N·H` says how nearly the real normal does. Clamp it at 0, then raise it to `shininess`.",
        "Where `N·L` is not positive the light is behind the surface, and the result is 0.",
    ],
    shown_with=[sharpen],
    demo=demos.highlight_demo(12, bulb=(-3, 1.8, 0.9)),
)
