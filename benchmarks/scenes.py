"""The models that are timed, and how light and camera move around them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from lessons import Camera, Mesh, PointLight, Scene, render, shapes, trace, vertex_normals
from lessons.rendering.scene import Shape

SIZE = (512, 512)
COUNTS = {"1k": 1_000, "70k": 70_000, "1M": 1_000_000}
Move = Callable[[Scene, int], Scene]


def sphere(triangles: int) -> Mesh:
    return shapes.sphere(2 * round((1 + triangles**0.5) / 2))


def bumpy(triangles: int) -> Mesh:
    """A dented ball with a quarter cut away, so that it shows its inside and hides parts of itself.

    Its faces come in no order, as a scanner's often do.
    """
    ball = sphere(round(triangles / 0.75))
    x, y, z = ball.vertices.T
    dents = 0.12 * np.sin(9 * x + 1) * np.sin(8 * y) * np.sin(7 * z + 2) + 0.02 * np.sin(31 * x * y)
    faces = ball.faces[~((y > 0) & (z > 0))[ball.faces].all(axis=1)]
    used, faces = np.unique(np.random.default_rng(0).permutation(faces), return_inverse=True)
    vertices, faces = (ball.vertices * (1 + dents[:, None]))[used], faces.reshape(-1, 3)
    return Mesh(vertices, faces, vertex_normals(vertices, faces)[faces])


def half_covered(shape: Shape) -> Scene:
    """The shape, seen from so near that it covers half of the picture."""
    scene = Scene(shape, Camera.framing(shape.center, shape.radius))
    for _ in range(4):
        away = np.subtract(scene.camera.eye, shape.center)
        eye = shape.center + away * (trace(scene, (128, 128)).mask.mean() / 0.5) ** 0.5
        scene = replace(scene, camera=replace(scene.camera, eye=tuple(eye)))
    return scene


def light_moves(scene: Scene, step: int) -> Scene:
    x, y, z = 3 * scene.shape.radius * np.array([np.sin(step / 7), 0.8, 1]) + scene.shape.center
    return replace(scene, lights=(PointLight((x, y, z)),))


def camera_moves(scene: Scene, step: int) -> Scene:
    """The eye sways around its target, and never comes to the same place twice."""
    turn, target = 0.3 * np.sin(step + 1), np.array(scene.camera.target)
    x, y, z = scene.camera.eye - target
    eye = target + [x * np.cos(turn) + z * np.sin(turn), y, z * np.cos(turn) - x * np.sin(turn)]
    return replace(scene, camera=replace(scene.camera, eye=tuple(eye)))


MOVES: dict[str, Move] = {"light": light_moves, "camera": camera_moves}


def frames(draw: Callable[[Scene], object], scene: Scene, move: Move) -> Callable[[int], object]:
    """A job for `in_turn`: one new frame, as an array of pixels."""
    return lambda step: np.asarray(draw(move(scene, step)))


ours = partial(render, size=SIZE, samples=1)
