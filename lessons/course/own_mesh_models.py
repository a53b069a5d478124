"""Models with faults that were put there on purpose."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.vectors import Array, length, normalize, stack
from ..models import shapes
from ..models.mesh import Mesh
from ..models.repairs import turn_over
from ..models.topology import Mask

FRONT = np.arctan2(-8, 3)  # the angle around the y axis at which the default camera stands


def pawn() -> Mesh:
    """A chess pawn as a careless exporter leaves it: a seam, soft rims and a flipped patch."""
    head, stem = np.radians(np.arange(0, 151, 15)), np.linspace(0, 1, 8)
    radii = [*0.4 * np.sin(head), 0.44, 0.44, *(0.2 + 0.34 * stem**2.2), 0.74, 0.74, 0]
    heights = [*0.7 + 0.4 * np.cos(head), 0.33, 0.24, *(0.22 - 0.92 * stem), -0.72, -1, -1]
    mesh = with_seam(turned(radii, heights, 24)).smoothed()
    return flipped(mesh, around(mesh, (-0.12, 0.82, 0.36), 0.16))


def vase(segments: int = 16) -> Mesh:
    """A smooth, closed body without any hard edge."""
    down = np.linspace(0, np.pi, 25)
    return turned(np.sin(down) * (0.72 - 0.3 * np.cos(down)), np.cos(down), segments).smoothed()


def turned(radii: ArrayLike, heights: ArrayLike, segments: int) -> Mesh:
    """A globe whose rings, from pole to pole, are given these radii and heights."""
    radii, heights = np.asarray(radii, float), np.asarray(heights, float)
    globe = shapes.sphere(segments, len(radii) - 1)
    x, y, z = globe.vertices.T
    ring = np.round(np.arccos(y) / np.pi * (len(radii) - 1)).astype(int)
    angle = np.arctan2(-z, x) + FRONT - 0.25  # so that u = 0 faces the camera and the light
    vertices = stack(radii[ring] * np.cos(angle), heights[ring], -radii[ring] * np.sin(angle))
    return Mesh(vertices, globe.faces, uvs=globe.uvs)


def with_seam(mesh: Mesh) -> Mesh:
    """Give the corners at u = 1 vertices of their own, as a format with one UV per vertex must."""
    assert mesh.uvs is not None
    faces, at_seam = mesh.faces.copy(), mesh.uvs[..., 0] == 1
    copied, copy = np.unique(faces[at_seam], return_inverse=True)
    faces[at_seam] = len(mesh.vertices) + copy
    return Mesh(np.vstack([mesh.vertices, mesh.vertices[copied]]), faces, uvs=mesh.uvs)


def flipped(mesh: Mesh, which: Mask | bool = True) -> Mesh:
    """These faces turned over, with their normals."""
    which = np.broadcast_to(which, len(mesh.faces))
    return turn_over(with_normals(mesh, which, -1), which)


def with_normals(mesh: Mesh, which: Mask | bool, factor: float) -> Mesh:
    """The normals of these faces multiplied by a factor."""
    factors = np.where(which, factor, 1).reshape(-1, 1, 1)
    return replace(mesh, normals=normalize(mesh.shading_normals.astype(float)) * factors)


def without(mesh: Mesh, which: Mask) -> Mesh:
    return Mesh(mesh.vertices, mesh.faces[~which], mesh.shading_normals[~which])


def around(mesh: Mesh, point: ArrayLike, reach: float) -> Mask:
    """The faces whose centers lie within reach of a point."""
    centers: Array = mesh.vertices[mesh.faces].mean(axis=1)
    return length(centers - np.asarray(point)) < reach
