"""Other renderers, set up to draw a `Scene`. The benchmarks time them; the tests trust them.

Each class takes a scene with a mesh, and a size. Its `draw(scene)` takes that scene with any camera
and point light, and returns the `(h, w, 3)` sRGB bytes.
"""

from typing import Any

import numpy as np

from lessons import Mesh, Scene, to_srgb
from lessons.formulas.vectors import Array, Indices


def split_vertices(mesh: Mesh) -> tuple[Array, Array, Indices]:
    """Positions, normals and faces as a GPU wants them: one vertex for each distinct normal."""
    corners, normals = mesh.faces.ravel(), mesh.shading_normals.reshape(-1, 3)
    per_vertex = np.zeros((len(mesh.vertices), 3), np.float32)
    per_vertex[corners] = normals
    if (per_vertex[corners] == normals).all():
        return mesh.vertices, per_vertex, mesh.faces
    kinds, kind = np.unique(np.column_stack([corners, normals]), axis=0, return_inverse=True)
    return mesh.vertices[kinds[:, 0].astype(int)], kinds[:, 1:], kind.reshape(-1, 3)


def view_axes(scene: Scene) -> Array:
    """Rows for right, up and forward, worked out without the camera's own help."""
    forward = np.subtract(scene.camera.target, scene.camera.eye)
    right = np.cross(forward, scene.camera.up)
    axes = np.array([right, np.cross(right, forward), forward])
    return axes / np.linalg.norm(axes, axis=1, keepdims=True)


def unit_space(scene: Scene, points: object) -> Array:
    """Points moved and scaled with the shape to a ball of radius 1, where float32 serves."""
    return (np.asarray(points) - scene.shape.center) / scene.shape.radius


def screen_background(scene: Scene) -> Any:
    """The background in sRGB, from 0 to 1."""
    return tuple(to_srgb(scene.background).tolist())
