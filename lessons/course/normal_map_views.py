"""The views of lesson 11."""

from dataclasses import replace
from functools import cache

import numpy as np

from ..formulas.blending import smooth_normal
from ..formulas.color import from_srgb
from ..formulas.tangents import encode_normal, tangent_frame, tangent_to_world
from ..formulas.vectors import Array, angle_between, cross, dot, length, normalize, stack
from ..models import shapes
from ..models.exact import Sphere, triple
from ..models.mesh import Mesh
from ..models.normal_map import NormalMap
from ..rendering.camera import Camera
from ..rendering.hits import Hits
from ..rendering.lights import Material, Sun
from ..rendering.scene import Scene
from ..rendering.shading import illuminate
from ..rendering.sight import trace
from ..showing import palette
from ..showing.handles import Handle
from ..showing.marks import Arrow, Dot, Label, Line, Mark, Polygon
from ..showing.panels import Diagram, Image, Panel
from ..showing.view import View, explore
from .cones import TIP, beside_exact, cone, into_the_tip, staged
from .sketch import numbers

METAL = Material("#c9925a", 0.07, 0.55, 45)
SLATE = Material("#56627a", 0.25, 0.1)
GRAZING = Sun((-0.55, 0.75, 0.55))
T_COLOR, B_COLOR = palette.A, palette.B


@cache
def hatch(size: int = 256) -> NormalMap:
    """The map of a raised frame with rivets, around rings and a dome."""
    steps = (np.arange(size) + 0.5) / size * 2 - 1
    x, y = np.meshgrid(steps, -steps)

    def dome(radius: Array, reach: float) -> Array:
        return np.sqrt(np.maximum(0, (1.2 * reach) ** 2 - np.minimum(radius, reach) ** 2))

    out, radius = np.maximum(abs(x), abs(y)), np.hypot(x, y)
    height = np.interp(out, [0.66, 0.73, 0.95, 1], [0, 0.06, 0.06, 0.02]) + dome(radius, 0.27)
    height += 0.012 * (1 - np.cos(np.clip((radius - 0.33) / 0.26, 0, 1) * 4 * np.pi))
    rivet = np.hypot((x + 0.21) % 0.42 - 0.21, (y + 0.21) % 0.42 - 0.21)
    height += dome(np.where(out > 0.7, rivet, 1), 0.065)
    down, right = np.gradient(height, 2 / size)
    return NormalMap(encode_normal(normalize(stack(-right, down, 1))))


def bumpy_cube() -> View:
    """A cube, a picture, and the cube wearing the picture."""
    camera = Camera.framing((0, 0.05, 0), 1.72, toward=(4, 4, 8))
    plain = Scene(shapes.cube(), camera, GRAZING, METAL)
    bumpy = replace(plain, shape=replace(shapes.cube(), normal_map=hatch()))
    return explore(
        [
            Panel(plain, "12 triangles", alt="A plain cube."),
            Image(hatch(), "A picture", alt="A lilac picture of a riveted frame around a dome."),
            Panel(bumpy, "The same 12 triangles", alt="The cube, with rivets and a dome per side."),
        ],
        tools="light orbit wireframe",
        alt="A normal map makes a flat face look modeled.",
    )


def _in_disk(point: Array) -> Array:
    return point / max(1, float(length(point)) / 0.98)


def _lifted(points: Array) -> Array:
    """The unit vectors with these x and y, and z ≥ 0."""
    return stack(points[..., 0], points[..., 1], np.sqrt(np.maximum(0, 1 - dot(points, points))))


def _texel_colors(points: Array) -> Array:
    colors = np.full((len(points), 3), np.nan, np.float32, order="F")
    inside = dot(points, points) < 1
    colors[inside] = from_srgb(encode_normal(_lifted(points[inside])))
    return colors


def _color_wheel() -> Diagram:
    marks: list[Mark] = [
        Arrow((0, 0), (1.16, 0), T_COLOR, width=1.5),
        Arrow((0, 0), (0, 1.16), B_COLOR, width=1.5),
        Label((1.2, 0), "x: red", T_COLOR, (-12, -16), "start"),
        Label((0, 1.12), "y: green", B_COLOR, (10, 0), "start"),
    ]
    alt = "A disk of all normals as colors: lilac in the middle, redder right, greener above."
    return Diagram(marks, (-1.3, 1.65), (-1.15, 1.45), "Pick a texel", _texel_colors, alt=alt)


def one_texel() -> View:
    """A color to pick, and how a flat wall of that color is lit."""
    corners = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
    camera = Camera.framing((0, 0.1, 0.2), 1.35, toward=(5, 3, 8))
    sun, gray = Sun((0.8, 0.6, 0.45)), Material((0.35, 0.35, 0.35), 0.15, 0)
    wall = Scene(Mesh(corners, [(0, 1, 2), (0, 2, 3)]), camera, sun, gray)
    wheel = _color_wheel()

    def draw(texel: Array) -> list[Diagram | Panel | str]:
        local = _lifted(texel)
        red, green, blue = (255 * encode_normal(local)).round().astype(int)

        def paint(scene: Scene, hits: Hits) -> Array:
            return np.broadcast_to(illuminate(scene, (0, 0, 0), local), (len(hits), 3))

        marks: list[Mark] = [
            Arrow((0, 0, 0), (0.8, 0, 0), T_COLOR, "x", 1.5),
            Arrow((0, 0, 0), (0, 0.8, 0), B_COLOR, "y", 1.5),
            Arrow((0, 0, 0), (0, 0, 0.8), palette.FACE, "z", 1.5),
            Arrow((0, 0, 0), 1.2 * local, palette.N, "N", 4),
        ]
        return [
            wheel,
            Panel(
                wall, "A wall that wears it", paint, marks, alt="A flat wall, its normal tilted."
            ),
            f"The bytes ({red}, {green}, {blue}) stand for N = {numbers(local)}.",
        ]

    return explore(
        draw,
        texel=Handle((-0.25, 0.55), keep=_in_disk),
        tools="light",
        size=(380, 280),
        alt="A color and the normal that it stands for.",
    )


def tangent_space() -> View:
    """One texel, carried over a ball."""
    camera = Camera.framing((0, 0.15, 0), 1.55, toward=(0, 1, 8))
    ball, local = Scene(Sphere(), camera, material=SLATE), np.array([0, 0.6, 0.8])

    def draw(longitude: int = -45, latitude: int = 15) -> list[Panel | str]:
        around, up = np.radians([longitude, latitude])
        s = np.array([np.sin(around) * np.cos(up), np.sin(up), np.cos(around) * np.cos(up)])
        t, b = tangent_frame(s, cross((0, 1, 0), s), np.array(1.0))
        normal, tile = tangent_to_world(local, t, b, s), np.array([t + b, b - t, -t - b, t - b])
        marks: list[Mark] = [
            Polygon(s + 0.25 * tile, from_srgb(encode_normal(local)), 0.55),
            Line([s + 0.6 * local[2] * s, s + 0.6 * normal, s + 0.6 * local[1] * b], dashed=True),
            Arrow(s, 0.6 * t, T_COLOR, "T"),
            Arrow(s, 0.6 * b, B_COLOR, "B"),
            Arrow(s, 0.6 * s, palette.FACE, "S"),
            Arrow(s, 0.6 * normal, palette.N, "N", 4.5),
        ]
        return [
            Panel(ball, "One texel, carried over a ball", marks=marks),
            f"The texel says {numbers(local)}.",
            f"Here that means N = {numbers(normal)}.",
        ]

    alt = "A tile on a ball, with the axes T, B and S. Its normal N turns with them."
    return explore(
        draw, longitude=(-80, 80), latitude=(-60, 60), tools=(), size=(480, 380), alt=alt
    )


def cone_map() -> View:
    """The baked image under the cone's UVs, and what one place in it does to the normal."""
    mesh = cone(16, "map")
    assert mesh.normal_map is not None and mesh.uvs is not None
    texels = from_srgb(np.asarray(mesh.normal_map)[::-1] / np.float32(255))
    size, side = len(texels), mesh.uvs[:16]
    scene = replace(staged(mesh), camera=Camera.framing((0, 0.25, 0), 1.56, toward=(0, 7, 8)))

    def paint(points: Array) -> Array:
        x, y = np.floor(points.T * size).astype(np.intp)
        colors = texels.reshape(-1, 3).take(y * size + x, axis=0, mode="clip")
        colors[(np.minimum(x, y) < 0) | (np.maximum(x, y) >= size)] = np.nan
        return colors

    marks: list[Mark] = [
        Line(side, palette.GROUND, 0.8),
        Label((0.5, 0), "u →", palette.MUTED, (0, -12)),
        Label((0, 0.5), "v ↑", palette.MUTED, (-18, 0)),
    ]
    alt = "Lilac at the rim, and a wheel of strong colors around the middle."
    image = Diagram(marks, (-0.1, 1.1), (-0.1, 1.18), "The map and the UVs", paint, alt=alt)

    def draw(place: Array) -> list[Diagram | Panel | str]:
        x, z = (2 * place - 1) * (1, -1)
        ray = Camera(triple("eye", (x, 3, z)), triple("target", (x, 0, z)), (0, 0, -1))
        hit = trace(Scene(mesh, ray), (1, 1))
        point, mapped = hit.points[0], hit.normals[0]
        blended = smooth_normal(hit.weights, *hit.corner_normals)[0]
        arrows: list[Mark] = [
            Arrow(point, 0.6 * blended, palette.FACE, "S"),
            Arrow(point, 0.8 * mapped, palette.N, "N", 3.5),
            Dot(point),
        ]
        return [
            image,
            Panel(scene, "That place on the cone", marks=arrows, alt="The normals S and N."),
            f"Here the map turns the blended normal S by {angle_between(blended, mapped):.0f}°.",
        ]

    return explore(
        draw,
        place=Handle((0.6, 0.42), keep=lambda point: 0.5 + _in_disk(2 * point - 1) * 0.495),
        tools="light orbit",
        focus=TIP,
        size=(380, 300),
        alt="The cone's normal map.",
    )


@cache
def misread_cone(tangents: str = "vertex", flip_green: bool = False, srgb: bool = False) -> Mesh:
    """The mapped cone, with its image read in the given way."""
    mesh = cone(16, "map")
    return replace(mesh, normal_map=NormalMap(mesh.normal_map, tangents, flip_green, srgb))


def faults() -> View:
    """The mapped cone beside the exact one, with a switch for each classic fault."""

    def draw(
        tangents_per_face: bool = False, green_flipped: bool = False, read_as_sRGB: bool = False
    ) -> list[Panel]:
        tangents = "face" if tangents_per_face else "vertex"
        return beside_exact(misread_cone(tangents, green_flipped, read_as_sRGB), "mapped")

    return into_the_tip(draw, "The mapped cone, the exact cone, and the error between them.")
