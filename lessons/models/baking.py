"""Making normal maps: the inverse of drawing with one."""

from dataclasses import replace

import numpy as np

from ..formulas.blending import barycentric, blend, smooth_normal
from ..formulas.normals import cone_normal
from ..formulas.tangents import encode_normal, tangent_frame
from ..formulas.vectors import Array, Indices, dot, stack
from .mesh import Mesh
from .normal_map import NormalMap


def bake(mesh: Mesh, faces: Indices, weights: Array, wanted: Array) -> Array:
    """The colors that a map must hold at these points of the mesh to give the wanted normals."""
    tangents, handedness = mesh.tangents
    normal = smooth_normal(weights, *mesh.shading_normals[faces].swapaxes(0, 1))
    tangent = blend(weights, *tangents[faces].swapaxes(0, 1))
    axes = *tangent_frame(normal, tangent, handedness[faces]), normal
    return encode_normal(stack(*(dot(wanted, axis) for axis in axes)))


def with_cone_map(cone: Mesh, segments: int, size: int = 256) -> Mesh:
    """A mesh from `shapes.cone`, with UVs as seen from above and a map of the exact normals."""
    uvs = (cone.vertices[cone.faces][..., ::2] * [1, -1] + 1) / 2
    uvs[2 - segments :] = 2 / size  # the base takes a flat corner of the map
    cone = replace(cone, uvs=uvs)

    steps = (np.arange(size) + 0.5) / size * 2 - 1
    x, z = (axis.ravel() for axis in np.meshgrid(steps, steps))
    colors = np.tile([0.5, 0.5, 1.0], (size * size, 1))
    baked = np.hypot(x, z) < 1.1  # past the rim, as sampling blends in the texels next to it
    points = stack(x[baked], 0, z[baked])
    faces, weights = _under(cone, segments, points)
    colors[baked] = bake(cone, faces, weights, cone_normal(points))
    image = np.round(255 * colors).astype(np.uint8).reshape(size, size, 3)
    return replace(cone, normal_map=NormalMap(image))


def _under(cone: Mesh, n: int, points: Array) -> tuple[Indices, Array]:
    """The face of the side that lies over each point, or would if it went on, and the weights."""
    turn = np.arctan2(-points[:, 2], points[:, 0]) / (2 * np.pi) * n
    sector = np.floor(turn).astype(int) % n
    # How far down the side: the distance from the axis, measured square to the sector's rim.
    off_middle = (turn % 1 - 0.5) * 2 * np.pi / n
    down = np.hypot(points[:, 0], points[:, 2]) * np.cos(off_middle) / np.cos(np.pi / n)
    band = np.searchsorted((1 - cone.vertices[1:-n:n, 1]) / 2, down)
    faces = np.where(band == 0, sector, n * (2 * band - 1) + 2 * sector)
    flat = cone.vertices * [1, 0, 1]
    # Below the top fan each cell is two triangles; a negative weight points to the second.
    faces += (band > 0) & (barycentric(points, *flat[cone.faces[faces].T])[:, 1] < 0)
    return faces, barycentric(points, *flat[cone.faces[faces].T])
