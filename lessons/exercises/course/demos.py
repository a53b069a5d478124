"""The picture that each exercise draws with an answer, chosen so that the usual bugs show."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from ...formulas.averaging import corner_normals
from ...formulas.blending import blend
from ...formulas.lighting import lambert
from ...formulas.normals import sphere_normal, transform_normals
from ...formulas.tangents import encode_normal, tangent_frame
from ...formulas.vectors import Array, cross, length, normalize, stack
from ...models import shapes
from ...models.exact import Cone, Sphere
from ...models.mesh import Mesh
from ...rendering.camera import Camera
from ...rendering.hits import Hits
from ...rendering.lights import Material, PointLight
from ...rendering.scene import Scene
from ...rendering.shading import illuminate
from ..exercise import Demo, Function

GLOSSY = Material(specular=0.5, shininess=24)
MATTE = Material(ambient=0.16, specular=0)
COLORS = np.array([(0.9, 0.05, 0.03), (0.05, 0.7, 0.08), (0.03, 0.12, 0.9), (0.9, 0.8, 0.1)], "f")
SQUASH = np.array([(1.2, 0.5, 0), (-0.25, 0.5, 0.1), (0, -0.2, 1)])


def demo(caption: str, shape: Callable[[], Any], **settings: Any) -> Callable[[Function], Demo]:
    """Make a paint function into a demo, in a scene of this shape."""

    def scene() -> Scene:
        made = shape()
        camera = Camera.framing(made.center, 1.12 * made.radius)  # with room for title and sun
        return Scene(made, **{"material": GLOSSY, "camera": camera, **settings})

    return lambda paint: Demo(scene, paint, caption)


def lit(scene: Scene, hits: Hits, normals: Array) -> Array:
    return illuminate(scene, hits.offsets, normals, hits.to_viewer, scene.shape.center)


def tinted(scene: Scene, hits: Hits, colors: Array) -> Array:
    white = Material("#f2f2f2", ambient=0.35, specular=0)
    return np.multiply(colors, lit(replace(scene, material=white), hits, hits.normals))


@demo(
    "A torus. Its normals come in many lengths, and are normalized to light it.",
    lambda: shapes.torus(48),
)
def normalize_demo(normalize: Function, scene: Scene, hits: Hits) -> Array:
    return lit(scene, hits, normalize(hits.normals * (1.1 + 0.8 * np.sin(5 * hits.offsets[:, :1]))))


@demo(
    "One ball ahead, ray traced. Another, behind the eye, must stay out of the picture.",
    lambda: Sphere(radius=2.6),  # only a window: the rays through it meet the two balls
)
def hit_sphere_demo(hit_sphere: Function, scene: Scene, hits: Hits) -> Array:
    eye, rays = np.array(scene.camera.eye), hits.to_viewer * -1.01
    colors = np.tile(scene.background, (len(hits), 1))
    behind = 2.2 * eye + [1.9, 1.7, 0] @ scene.camera.axes
    for center, radius in ((np.array([0.35, 0.3, 0]), 1.9), (behind, 0.7)):
        t = hit_sphere(eye, rays, center, radius)
        hit = t != np.inf
        points = eye + t[hit, None] * rays[hit]
        colors[hit] = illuminate(scene, points, sphere_normal(points, center))
    return colors


@demo("A ball away from the origin, lit by its normals.", lambda: Sphere((1.1, -0.7, 0.3), 1.5))
def sphere_normal_demo(sphere_normal: Function, scene: Scene, hits: Hits) -> Array:
    return lit(scene, hits, sphere_normal(hits.points, scene.shape.center))


@demo("A ball, lit along the direction from each point to the bulb.", lambda: Sphere((2, -1, 0)))
def direction_to_demo(direction_to: Function, scene: Scene, hits: Hits) -> Array:
    assert isinstance(bulb := scene.lights[0], PointLight)
    brightness = lambert(hits.normals, direction_to(hits.points, bulb.position))
    return np.multiply.outer(brightness + scene.material.ambient, scene.material.color)


@demo(
    "A matte ball. A little ambient light shows its unlit side.",
    Sphere,
    material=MATTE,
    lights=PointLight((-2.6, 2, 1.4)),
)
def lambert_demo(lambert: Function, scene: Scene, hits: Hits) -> Array:
    def lighting(normal: Array, to_light: Array, to_viewer: Array) -> Array:
        return np.multiply.outer(lambert(normal, to_light), scene.material.color)

    return lit(replace(scene, lighting=lighting), hits, hits.normals)


def glinting(highlight: Function, scene: Scene, hits: Hits) -> Array:
    material = replace(scene.material, highlight=highlight)
    return lit(replace(scene, material=material), hits, hits.normals)


def highlight_demo(shininess: float, bulb: tuple[float, float, float]) -> Demo:
    material = Material("#3f6fb5", specular=0.7, shininess=shininess)
    caption = "A ball and its highlight, which must go out when the light is behind."
    return demo(caption, Sphere, material=material, lights=PointLight(bulb))(glinting)


def ball(segments: int = 10) -> Mesh:
    mesh = shapes.sphere(segments)
    return replace(mesh, vertices=mesh.vertices + [0.9, -0.5, 0.2])


def patchwork() -> Mesh:
    mesh = ball()
    faces = np.array(mesh.faces)
    faces[::3] = faces[::3, ::-1]
    return Mesh(mesh.vertices, faces)


@demo("A ball of triangles, each lit by its face normal.", ball)
def face_normal_demo(face_normal: Function, scene: Scene, hits: Hits) -> Array:
    return lit(scene, hits, face_normal(*hits.corners))


@demo("A ball on which every third triangle shows its back.", patchwork)
def face_forward_demo(face_forward: Function, scene: Scene, hits: Hits) -> Array:
    return lit(scene, hits, face_forward(hits.face_normals, -hits.to_viewer))


@demo("A coarse ball, lit by blended normals.", partial(ball, 7))
def smooth_normal_demo(smooth_normal: Function, scene: Scene, hits: Hits) -> Array:
    return lit(scene, hits, smooth_normal(hits.weights, *hits.corner_normals))


@demo("A coarse ball in flat shading.", ball)
def flat_demo(shading: Function, scene: Scene, hits: Hits) -> Array:
    return shading(*hits.corners, partial(illuminate, scene))


@demo("A coarse ball.", ball)
def smooth_shading_demo(shading: Function, scene: Scene, hits: Hits) -> Array:
    return shading(hits.weights, *hits.corners, *hits.corner_normals, partial(illuminate, scene))


def triangle() -> Mesh:
    return Mesh([(-1.1, -0.7, 0.2), (1.1, -0.5, -0.2), (-0.2, 1.1, 0)], [(0, 1, 2)])


FRONT = Camera.framing((0, 0, 0), 1.15, toward=(0, 0.5, 8))


@demo("A triangle: red is the weight of a, green of b, and blue of c.", triangle, camera=FRONT)
def barycentric_demo(barycentric: Function, scene: Scene, hits: Hits) -> Array:
    return tinted(scene, hits, barycentric(hits.points, *hits.corners))


@demo("A triangle with a red corner a, a green b and a blue c.", triangle, camera=FRONT)
def blend_demo(blend: Function, scene: Scene, hits: Hits) -> Array:
    return tinted(scene, hits, blend(hits.weights, *COLORS[:3]))


def plate() -> Mesh:
    uvs, faces = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]), np.array([(0, 1, 2), (0, 2, 3)])
    return Mesh(np.c_[2 * uvs - 1, np.zeros(4)], faces, uvs=uvs[faces])


@demo("A square: 00 is red, 10 green, 01 blue and 11 yellow.", plate, camera=FRONT)
def bilinear_demo(bilinear: Function, scene: Scene, hits: Hits) -> Array:
    return tinted(scene, hits, bilinear(*hits.uvs.T, *COLORS))


def studs(u: Array, v: Array) -> Array:
    """The tangent-space normals of round studs, one in each unit square."""
    x, y = u % 1 - 0.5, v % 1 - 0.5
    slope = 3 * (x * x + y * y < 0.13)
    return normalize(stack(slope * x, slope * y, 1))


@demo("A flat square, whose normal map holds raised studs.", plate, camera=FRONT)
def decode_normal_demo(decode_normal: Function, scene: Scene, hits: Hits) -> Array:
    return lit(scene, hits, decode_normal(encode_normal(0.9 * studs(*(3 * hits.uvs.T)))))


@demo("A smooth ball, whose normal map holds raised studs. One side's UVs are mirrored.", Sphere)
def tangent_to_world_demo(tangent_to_world: Function, scene: Scene, hits: Hits) -> Array:
    x, y, z = (normals := hits.normals).T
    side = np.where(x > 0, 1.0, -1.0)
    local = studs(np.abs(np.arctan2(x, z)) * 7 / np.pi, np.arcsin(y.clip(-1, 1)) * 7 / np.pi)
    frame = tangent_frame(normals, cross((0, 1, 0), normals) * side[:, None], side)
    return lit(scene, hits, tangent_to_world(local, *frame, normals))


@demo("The exact cone, lit by its normals.", Cone)
def cone_normal_demo(cone_normal: Function, scene: Scene, hits: Hits) -> Array:
    on_side = hits.normals[:, 1:2] > 0
    return lit(scene, hits, np.where(on_side, cone_normal(hits.points), hits.normals))


@demo("A ball, squashed and sheared.", lambda: shapes.sphere(48).transformed(SQUASH))
def transform_normals_demo(transform: Function, scene: Scene, hits: Hits) -> Array:
    before = transform_normals(hits.normals, np.linalg.inv(SQUASH))
    return lit(scene, hits, transform(before, SQUASH))


def by_corners(find: Callable[[Function, Mesh], Array]) -> Function:
    """Paint with the corner normals that `find(fn, mesh)` gives. It is asked only once."""
    remembered = lru_cache(maxsize=2)(find)

    def paint(fn: Function, scene: Scene, hits: Hits) -> Array:
        corners = hits.at_corners(remembered(fn, scene.shape))
        # Normals that are too short or too long stay so, but a zero is meant to be blended away.
        sizes = [length(each)[:, None] for each in corners]
        size = blend(hits.weights, *(each + (each == 0) for each in sizes))
        return lit(scene, hits, normalize(blend(hits.weights, *corners)) * size)

    return paint


@demo("A coarse torus, lit by its vertex normals.", lambda: shapes.torus(12, 6))
@by_corners
def vertex_normals_demo(vertex_normals: Function, mesh: Mesh) -> Array:
    return vertex_normals(mesh.vertices, mesh.faces)[mesh.faces]


def cube_and_cylinder() -> Mesh:
    cube, cylinder = shapes.cube(), shapes.cylinder(16)
    vertices = [cube.vertices * 0.75 + [-0.8, 0, 0.9], cylinder.vertices + [0.9, 0.25, -1]]
    return Mesh(np.concatenate(vertices), np.concatenate([cube.faces, cylinder.faces + 8]))


@demo(
    "A cube and a cylinder, smooth except along the chosen edges.",
    cube_and_cylinder,
    camera=Camera.framing((-0.1, 0, 0), 2.2),
)
@by_corners
def sharp_edges_demo(sharp_edges: Function, mesh: Mesh) -> Array:
    split = sharp_edges(mesh.vertices, mesh.faces)
    return corner_normals(mesh.vertices, mesh.faces, 180, split=split)


def renumbered_cone() -> Mesh:
    """With its apex as the last vertex, and not always a face's first corner."""
    cone = shapes.cone()
    faces = (cone.faces - 1) % len(cone.vertices)
    normals = np.array(cone.normals)
    faces[::2], normals[::2] = np.roll(faces[::2], 1, axis=1), np.roll(normals[::2], 1, axis=1)
    return Mesh(np.roll(cone.vertices, -1, axis=0), faces, normals)


@demo("A cone of 30 triangles, with a zero normal at its tip.", renumbered_cone)
@by_corners
def zero_apex_demo(zero_apex: Function, mesh: Mesh) -> Array:
    return zero_apex(mesh.normals, mesh.faces, len(mesh.vertices) - 1)


@demo(
    "The sphericon. Look at its tips, and at the seams between them.",
    shapes.sphericon,
    camera=Camera.framing((0, 0, 0), 1, toward=(8, 6, 3)),
)
@by_corners
def sphericon_demo(sphericon_normals: Function, mesh: Mesh) -> Array:
    return sphericon_normals(mesh.vertices, mesh.faces)
