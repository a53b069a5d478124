"""Lesson 11: normal maps."""

from ...formulas.color import from_srgb, to_srgb
from ...formulas.tangents import decode_normal, encode_normal, tangent_to_world
from ...formulas.vectors import Array, cross, dot, normalize, stack
from ..exercise import Mistake, add_exercise
from ..inputs import Draw
from . import demos


def texels(draw: Draw) -> list[Array]:
    """Colors as sampling gives them: blends of neighbors, whose normals are a little short."""
    normals = draw.directions((0, 0, 1), within=70) * draw.numbers(0.85, 0.98)[:, None]
    return [encode_normal(normals).round(2)]


add_exercise(
    decode_normal,
    texels,
    Mistake(
        "no 2c - 1",
        "You use the color as it is, so no normal can lean left or down. A channel from 0 to 1 "
        "stands for −1 to 1: take `2 * color - 1`.",
        normalize,
    ),
    Mistake(
        "read as sRGB",
        "You convert the color as if it were light, which tilts even a flat texel. A normal map "
        "holds plain numbers: leave sRGB out.",
        lambda color: decode_normal(from_srgb(color)),
        lambda color: decode_normal(color**2.2),
        lambda color: decode_normal(to_srgb(color)),
        lambda color: decode_normal(color ** (1 / 2.2)),
    ),
    Mistake(
        "green flipped",
        "Your y is reversed, so bumps look lit from the wrong side, above for below. Here more "
        "green means more +y.",
        lambda color: decode_normal(color) * [1, -1, 1],
    ),
    Mistake(
        "read as bytes",
        "You divide by 255, but these channels already run from 0 to 1.",
        lambda color: decode_normal(color / 255),
    ),
    Mistake(
        "encoded again",
        "`(c + 1) / 2` turns a normal into a color. You need its inverse, `2 * color - 1`.",
        lambda color: normalize(color + 1),
    ),
    Mistake(
        "not normalized",
        "The direction is right. A texel is rounded and blended with its neighbors, though, so "
        "`2 * color - 1` is not quite of length 1: normalize it.",
        lambda color: 2 * color - 1,
    ),
    hints=[
        "A channel of 0 stands for −1, 0.5 for 0, and 1 for 1.",
        "That is `2 * color - 1`. Rounding and blending spoil its length, so normalize it.",
    ],
    unit=True,
    demo=demos.decode_normal_demo,
)


def frames(draw: Draw) -> list[Array]:
    """Those of the last round are left-handed, as where UVs are mirrored."""
    normal = draw.directions()
    tangent = normalize(cross(draw.points(), normal))
    bitangent = cross(normal, tangent) * draw.pick(1, 1, -1)
    return [draw.directions((0, 0, 1), within=70), tangent, bitangent, normal]


add_exercise(
    tangent_to_world,
    frames,
    Mistake(
        "green flipped",
        "Your y goes against the bitangent, so bumps look lit from the wrong side. Add "
        "`y * bitangent`.",
        lambda local, t, b, n: tangent_to_world(local, t, -b, n),
    ),
    Mistake(
        "transposed",
        "You measure `local` along the three axes, which leads from the world into tangent "
        "space. Go the other way: add up the axes, each times its component.",
        lambda local, *axes: stack(*(dot(local, axis) for axis in axes)),
    ),
    Mistake(
        "axes swapped",
        "Your components go with the wrong axes. x belongs to the tangent, y to the bitangent "
        "and z to the normal.",
        lambda local, t, b, n: tangent_to_world(local, b, t, n),
        lambda local, t, b, n: tangent_to_world(local, t, n, b),
        lambda local, t, b, n: tangent_to_world(local, n, t, b),
    ),
    Mistake(
        "bitangent ignored",
        "You make your own bitangent with a cross product, which is reversed wherever the UVs "
        "are mirrored. Use the one that you are given.",
        lambda local, t, b, n: tangent_to_world(local, t, cross(n, t), n),
        lambda local, t, b, n: tangent_to_world(local, t, cross(t, n), n),
    ),
    Mistake(
        "decoded twice",
        "`local` is already a normal, from −1 to 1. It needs no second `2 * c - 1`.",
        lambda local, *axes: tangent_to_world(2 * local - 1, *axes),
    ),
    Mistake(
        "frame ignored",
        "You treat `local` as a direction in the world. Its components count along the tangent, "
        "the bitangent and the normal.",
        lambda local, t, b, n: local,
        lambda local, t, b, n: normalize(local + n),
    ),
    hints=[
        "`local` says how far to go along each of three axes. (0, 0, 1) must give `normal`.",
        "Add x times the tangent, y times the bitangent and z times the normal.",
    ],
    unit=True,
    demo=demos.tangent_to_world_demo,
)
