"""Lessons 03, 09 and 12: the normal of one surface, and how to turn and transform it."""

import numpy as np

from ...formulas.normals import cone_normal, face_forward, face_normal, transform_normals
from ...formulas.vectors import Array, cross, normalize, stack
from ..exercise import Mistake, add_exercise, variants
from ..inputs import Draw
from . import demos

add_exercise(
    face_normal,
    lambda draw: draw.triangles()[:: draw.pick(1, -1)],
    Mistake(
        "winding",
        "Your normal comes out of the back of the triangle. The front is where a, b, c run "
        "counterclockwise: swap the two edges, to `(b − a) × (c − a)`.",
        lambda a, b, c: face_normal(a, c, b),
    ),
    Mistake(
        "positions crossed",
        "You cross the corners' positions, so your normal changes when the triangle moves. "
        "Cross two of its edges: `b − a` and `c − a`.",
        *variants(
            lambda *corners, pair: normalize(cross(corners[pair[0]], corners[pair[1]])),
            pair=[(0, 1), (0, 2), (1, 2), (1, 0), (2, 0), (2, 1)],
        ),
    ),
    Mistake(
        "multiplied for crossed",
        "`*` multiplies the edges component by component. You need their cross product.",
        lambda a, b, c: normalize((b - a) * (c - a)),
    ),
    hints=[
        "The normal is square to every edge, and the cross product is square to both its factors.",
        "Take the edges that leave a, in the order of the corners: `b - a`, then `c - a`.",
        "Their cross product is as long as twice the triangle's area, so normalize it.",
    ],
    unit=True,
    demo=demos.face_normal_demo,
)

add_exercise(
    face_forward,
    lambda draw: [normal := draw.directions(), draw.directions(normal)],
    Mistake(
        "test reversed",
        "You flip the wrong ones. `direction` runs from the eye into the scene, so a normal that "
        "faces the eye has a negative dot product with it. Flip where that is positive.",
        lambda normal, direction: -face_forward(normal, direction),
    ),
    Mistake(
        "always flips",
        "You flip every normal. Flip only those that point the same way as the ray.",
        lambda normal, direction: -normal,
    ),
    Mistake(
        "never flips",
        "Your normals come back as they went in. Return `-normal` where the ray meets the back.",
        lambda normal, direction: normal,
    ),
    Mistake(
        "multiplied without summing",
        "You flip the components one by one. One number, the dot product, decides for all three.",
        lambda normal, direction: np.where(normal * direction > 0, -normal, normal),
    ),
    hints=[
        "A ray that meets the front runs against the normal; one that meets the back runs with it.",
        "The sign of `dot(normal, direction)` tells which. Return `-normal` if it is positive.",
        "For many at once, choose with `np.where(behind[..., None], -normal, normal)`.",
    ],
    unit=True,
    demo=demos.face_forward_demo,
)


def points_on_the_cone(draw: Draw) -> list[Array]:
    turn, down = draw.numbers(0, 2 * np.pi), draw.numbers(0.1, 0.9)
    return [stack(down * np.cos(turn), 1 - 2 * down, down * np.sin(turn))]


add_exercise(
    cone_normal,
    points_on_the_cone,
    Mistake(
        "slope swapped",
        "Your normals are too steep. The side goes out by 1 as it drops by 2; the normal swaps "
        "those, and goes out by 2 as it rises by 1.",
        lambda point: cone_normal(point, 2, 1),
    ),
    Mistake(
        "no tilt",
        "Your normals are level, as a cylinder's are. The side leans in, so its normal leans up.",
        lambda point: cone_normal(point, 0, 1),
    ),
    Mistake(
        "tilts down",
        "Your normals lean down. This cone has its tip on top, so its side faces upward.",
        lambda point: cone_normal(point, -1, 2),
    ),
    Mistake(
        "wrong height",
        "Your normals rise at 45°, as on a cone as high as its radius. This one is 2 high.",
        lambda point: cone_normal(point, 1, 1),
    ),
    Mistake(
        "along the side",
        "Your vector lies in the surface, along the line to the tip. The normal is square to it.",
        lambda point: cone_normal(point, -2, 1),
        lambda point: cone_normal(point, 2, -1),
    ),
    Mistake(
        "sphere's normal",
        "You point away from the center, as on a ball. A cone's normal keeps one tilt all the "
        "way from the rim to the tip.",
        normalize,
    ),
    Mistake(
        "outward not normalized",
        "Your tilt changes on the way up, because `(x, 0, z)` shrinks toward the tip. Normalize "
        "that part before you add the rise.",
        lambda point: normalize(point * [2, 0, 2] + [0, 1, 0]),
    ),
    hints=[
        "Seen from above, the normal points away from the axis: along `(x, 0, z)`.",
        "Seen from the side, the surface goes out by 1 as it drops by 2. What is square to that?",
        "Add 2 of the unit outward direction to 1 of `(0, 1, 0)`, and normalize the sum.",
    ],
    unit=True,
    demo=demos.cone_normal_demo,
)


def normals_and_a_matrix(draw: Draw) -> list[Array]:
    shear = draw.random.uniform(-0.6, 0.6, (3, 3))
    return [draw.directions(), (np.diag(np.roll([2.2, 1, 1.5], draw.round)) + shear).round(1)]


add_exercise(
    transform_normals,
    normals_and_a_matrix,
    Mistake(
        "model matrix",
        "You move the normals as if they were points, so a squashed surface's normals lean the "
        "wrong way. Use the transpose of the matrix's inverse.",
        lambda normals, matrix: normalize(normals @ matrix.T),
    ),
    Mistake(
        "transpose without inverse",
        "You apply the matrix's transpose, as `normals @ matrix` does. Invert it as well.",
        lambda normals, matrix: normalize(normals @ matrix),
    ),
    Mistake(
        "inverse without transpose",
        "You apply the inverse, which mends a scale but turns every rotation backward. Transpose "
        "it too. Mind that `normals @ A` applies the transpose of A to each row.",
        lambda normals, matrix: normalize(normals @ np.linalg.inv(matrix).T),
    ),
    Mistake(
        "not transformed",
        "Your normals come back as they went in, though the surface has changed.",
        lambda normals, matrix: normals,
    ),
    hints=[
        "A normal must stay square to each tangent T, and tangents become `matrix @ T`.",
        "The matrix that keeps that dot product at 0 is `np.linalg.inv(matrix).T`.",
        "Apply A to one vector with `A @ n`, or to rows with `normals @ A.T`. Then normalize.",
    ],
    unit=True,
    demo=demos.transform_normals_demo,
)
