"""Lessons 00 to 02: from a ray to a lit ball."""

from typing import Any

import numpy as np

from ...formulas.lighting import lambert
from ...formulas.normals import sphere_normal
from ...formulas.rays import hit_sphere
from ...formulas.vectors import Array, cross, direction_to, dot, length, normalize
from ..exercise import Mistake, add_exercise, variants
from ..inputs import Draw
from . import demos

add_exercise(
    normalize,
    lambda draw: [draw.points(reach=draw.pick(4, 0.9, 40)) + 0.05],
    Mistake(
        "no square root",
        "You divide by `v·v`, which is the length squared. Take its square root first.",
        lambda v: v / dot(v, v)[..., None],
    ),
    Mistake(
        "components added",
        "You divide by the sum of the components. The length is the square root of the sum of "
        "their squares.",
        lambda v: v / v.sum(axis=-1, keepdims=True),
        lambda v: v / np.abs(v).sum(axis=-1, keepdims=True),
    ),
    Mistake(
        "len for length",
        "You divide by 3: `len(v)` counts the components. The length is `√(x² + y² + z²)`.",
        lambda v: v / 3,
    ),
    Mistake(
        "length returned",
        "That is the length itself. Return the vector divided by it.",
        length,
    ),
    hints=[
        "Dividing a vector by a positive number changes its length, but not its direction.",
        "By Pythagoras, the length is the square root of `x² + y² + z²`, which is `v·v`.",
        "`np.linalg.norm(v, axis=-1, keepdims=True)` is the length of one vector, or of many.",
    ],
    unit=True,
    demo=demos.normalize_demo,
)


def rays_at_a_ball(draw: Draw) -> list[Any]:
    """Rays that hit, pass by, or lead away from a ball. None grazes it, and none has length 1."""
    origin, center = draw.point((1, 2, 6), 1), draw.pick([0.5, -0.4, 0.3], [-0.7, 0.6, -0.2])
    radius, away = draw.pick(1.7, 2.3, 0.8), center - origin
    aside = normalize(cross(away, draw.directions())) * np.resize([0.3, 0.7, 1.6, 0.5], 16)[:, None]
    sizes = draw.numbers(1.1, 1.5) * np.resize([1, 1, 1, -1, 0.6], 16)
    direction = normalize(away + radius * aside) * sizes[:, None]
    return [origin, direction.round(2), np.array(center), radius]


def roots(
    origin: Array,
    direction: Array,
    center: Array,
    radius: float,
    slip: str = "",
    behind: float | None = np.inf,
    miss: float = np.inf,
) -> Array:
    """The quadratic formula with one slip. `behind` replaces a negative t, unless it is None."""
    offset = origin - (0 if slip == "center" else center)
    direction = normalize(direction) if slip == "distance" else direction
    a = 1 if slip == "unit" else dot(direction, direction)
    b = dot(offset, direction) * (-2 if slip == "offset" else 2)
    c = dot(offset, offset) - (radius if slip == "radius" else radius**2)
    root = np.sqrt(b * b - 4 * a * c) * (1 if slip == "far" else -1)
    t = (root - b) / {"over 2": 2, "times a": 2 / a}.get(slip, 2 * a)
    if slip == "near, else far":
        t = np.where(t > 0, t, (-root - b) / (2 * a))
    return np.where(np.isnan(t), miss, t if behind is None else np.where(t > 0, t, behind))


def slips(*names: str) -> list[Any]:
    return variants(roots, slip=names, behind=[np.inf, None], miss=[np.inf, np.nan])


add_exercise(
    hit_sphere,
    rays_at_a_ball,
    Mistake(
        "assumes a unit direction",
        "Your t is right only for a direction of length 1. In the quadratic, the factor of t² is "
        "`D·D`; keep it, so that `origin + t * direction` lands on the sphere.",
        *slips("unit", "distance", "over 2"),
    ),
    Mistake(
        "far root",
        "You return the point where the ray leaves the ball. The eye sees where it enters: the "
        "smaller root, with a minus before the square root.",
        *slips("far"),
    ),
    Mistake(
        "hit behind the eye",
        "You report a ball that lies behind the eye. A ray runs only forward, so a negative t is "
        "a miss: `inf`.",
        *variants(roots, slip=["", "near, else far"], behind=[None], miss=[np.inf, np.nan]),
        lambda o, d, c, r: np.minimum(hit_sphere(o, d, c, r), hit_sphere(o, -d, c, r)),
    ),
    Mistake(
        "center ignored",
        "Your ball sits at (0, 0, 0), wherever its center is. Work with `origin - center`.",
        *slips("center"),
    ),
    Mistake(
        "radius not squared",
        "Your ball has the wrong size. The equation compares squares: `‖P − C‖² = r²`.",
        *slips("radius"),
    ),
    Mistake(
        "offset reversed",
        "Your rays run backward. With `center - origin` in place of `origin - center`, the "
        "middle term of the quadratic changes its sign.",
        *slips("offset"),
    ),
    Mistake(
        "parentheses missing",
        "`x / 2 * a` multiplies by a. To divide by all of 2a, write `x / (2 * a)`.",
        *slips("times a"),
    ),
    Mistake(
        "NaN",
        "A ray that misses gives you NaN, the square root of a negative number. Test the "
        "discriminant, and return `np.inf` for a miss.",
        *variants(roots, behind=[np.inf, np.nan], miss=[np.nan]),
    ),
    Mistake(
        "miss is not inf",
        "Your hits are right. For a miss return `np.inf`, so that any real hit counts as nearer.",
        *variants(roots, behind=[-1, 0, np.inf], miss=[-1, 0]),
        *variants(roots, behind=[-1, 0]),
    ),
    hints=[
        "Put `P = O + tD` into `‖P − C‖² = r²`. That gives a quadratic equation in t.",
        "With `F = O − C` it reads `a t² + b t + c = 0`: `a = D·D`, `b = 2 F·D`, `c = F·F − r²`.",
        "If `b² − 4ac` is negative, return `np.inf`. Otherwise return the smaller of the roots "
        "that are positive, or `np.inf` if neither is.",
    ],
    aside=(
        lambda draw: [np.array([0.9, 0.2, -0.4]), draw.points(), np.array([0.5, -0.4, 0.3]), 1.7],
        "One case is left, if you want it: from inside the ball, the hit is the far root.",
    ),
    demo=demos.hit_sphere_demo,
)


def points_on_a_ball(draw: Draw) -> list[Array]:
    center = draw.point()
    return [center + draw.pick(2.5, 0.5, 5) * draw.directions(), center]


add_exercise(
    sphere_normal,
    points_on_a_ball,
    Mistake(
        "center ignored",
        "Your normals lead away from (0, 0, 0), but this ball is somewhere else. Subtract its "
        "center from the point.",
        lambda point, center: normalize(point),
    ),
    Mistake(
        "ends swapped",
        "Your normals point into the ball. They should lead from the center out to the point: "
        "`point - center`.",
        lambda point, center: direction_to(point, center),
    ),
    hints=[
        "A ball faces straight away from its center.",
        "The arrow from the center to the point is `point - center`. Give it length 1.",
    ],
    unit=True,
    shown_with=[direction_to],
    demo=demos.sphere_normal_demo,
)

add_exercise(
    direction_to,
    lambda draw: [draw.points(), draw.points((1, 4, 2))],
    Mistake(
        "ends swapped",
        "Your light is on the wrong side: L should point from the surface to the light. "
        "That is `target - point`.",
        lambda point, target: direction_to(target, point),
    ),
    Mistake(
        "center ignored",
        "Your direction starts at (0, 0, 0), so it is the same for every point. Start it at "
        "`point`: subtract that from the target.",
        lambda point, target: normalize(target),
    ),
    Mistake(
        "target ignored",
        "Your direction depends on the point alone. It should lead from there to `target`.",
        lambda point, target: normalize(point),
        lambda point, target: normalize(-point),
    ),
    Mistake(
        "normalized too early",
        "You normalize the two positions. Subtract them as they are, and normalize the result.",
        lambda point, target: direction_to(normalize(point), normalize(target)),
    ),
    hints=[
        "What must you add to `point` to arrive at `target`?",
        "That arrow is `target - point`. A direction has length 1.",
    ],
    unit=True,
    demo=demos.direction_to_demo,
)


def angle(n: Array, to_light: Array, clamp: str, scale: float) -> Array:
    cosine = dot(n, to_light)
    between = scale * np.arccos(np.maximum(0, cosine) if clamp == "before" else cosine)
    return between * (cosine > 0) if clamp == "after" else between


add_exercise(
    lambert,
    lambda draw: [normal := draw.directions(), draw.directions(normal, within=150)],
    Mistake(
        "no clamp",
        "Where the light is behind the surface, your result is negative, and would take away "
        "other light. Clamp it at 0.",
        dot,
    ),
    Mistake(
        "absolute value",
        "Your light shines through the surface and lights its back. A negative `N·L` means "
        "unlit: make it 0, not positive.",
        lambda n, to_light: np.abs(dot(n, to_light)),
    ),
    Mistake(
        "angle for cosine",
        "You return the angle between N and L. Brightness follows its cosine, which the dot "
        "product already is.",
        *variants(angle, clamp=["", "before", "after"], scale=[1, 180 / np.pi]),
    ),
    Mistake(
        "cosine taken twice",
        "You take the cosine of `N·L`, but for unit vectors `N·L` is the cosine itself.",
        lambda n, to_light: np.cos(dot(n, to_light)),
        lambda n, to_light: np.cos(lambert(n, to_light)),
    ),
    Mistake(
        "multiplied without summing",
        "`normal * to_light` only multiplies the components. The dot product then adds the three.",
        lambda n, to_light: n * to_light,
        lambda n, to_light: np.maximum(0, n * to_light),
    ),
    Mistake(
        "clamped too early",
        "You clamp the three products one by one. Add them up first, and clamp the sum.",
        lambda n, to_light: np.maximum(0, n * to_light).sum(axis=-1),
    ),
    Mistake(
        "sign reversed",
        "Your light is on the wrong side: L should point from the surface to the light, and "
        "`to_light` already does. Leave out the minus.",
        lambda n, to_light: lambert(n, -to_light),
        lambda n, to_light: dot(n, -to_light),
    ),
    Mistake(
        "min for max",
        "You keep the negative values and drop the positive ones. The clamp is `max(0, …)`.",
        lambda n, to_light: np.minimum(0, dot(n, to_light)),
    ),
    hints=[
        "A tilted surface catches less of the beam, by the cosine of the angle between N and L.",
        "Both have length 1, so that cosine is their dot product.",
        "There is no negative light: `np.maximum(0, x)` turns what is below 0 into 0.",
    ],
    demo=demos.lambert_demo,
)
