"""Where a glTF scene puts its meshes."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np

from ...formulas.arrays import numbers
from ...formulas.vectors import Array, normalize
from .gltf_data import Document
from .polygons import limit

Pose = tuple[int, tuple[float, ...]]  # a mesh, and the weights of its morph targets
PARTS = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


def placements(document: Document, triangles_in: Callable[[int], int]) -> dict[Pose, Array]:
    """The `(copies, 4, 4)` matrices of each mesh in the scene. Every copy counts to the limit."""
    if not document.json.get("nodes"):
        meshes = range(len(document.json.get("meshes", [])))
        limit(triangles=sum(map(triangles_in, meshes)))
        return {(mesh, ()): np.eye(4)[None] for mesh in meshes}
    world = _world_matrices(document)
    shown = []
    for index in world:
        node = document.item("nodes", index)
        if "mesh" in node and triangles_in(node["mesh"]):
            instancing = node.get("extensions", {}).get("EXT_mesh_gpu_instancing", {})
            accessors = instancing.get("attributes", {})
            copies = max(map(document.count, accessors.values()), default=1)
            shown.append((index, node, accessors, copies))
    limit(triangles=sum(copies * triangles_in(node["mesh"]) for _, node, _, copies in shown))

    found = defaultdict(list)
    for index, node, accessors, copies in shown:
        matrix = _bind_matrix(document, node["skin"], world) if "skin" in node else world[index]
        if accessors:
            parts = [
                document.array(accessors[name.upper()], f"VEC{len(default)}", copies)
                if name.upper() in accessors
                else np.tile(default, (copies, 1))
                for name, default in PARTS.items()
            ]
            matrix = matrix @ _compose(*parts)
        weights = node.get("weights", document.item("meshes", node["mesh"]).get("weights", ()))
        found[node["mesh"], tuple(weights)].append(matrix.reshape(-1, 4, 4))
    return {pose: np.concatenate(matrices) for pose, matrices in found.items()}


def _world_matrices(document: Document) -> dict[int, Array]:
    """The matrix of each node in the scene, with those of its parents applied."""
    nodes = document.json["nodes"]
    if document.json.get("scenes"):
        roots = document.item("scenes", document.json.get("scene", 0)).get("nodes", [])
    else:
        children = {child for node in nodes for child in node.get("children", [])}
        roots = [index for index in range(len(nodes)) if index not in children] or [0]
    parts = [
        numbers(f"the nodes' {name}", [node.get(name, usual) for node in nodes], (None, len(usual)))
        for name, usual in PARTS.items()
    ]
    local, world = _compose(*parts), {}
    waiting = [(root, np.eye(4)) for root in reversed(roots)]
    while waiting:
        index, parent = waiting.pop()
        node = document.item("nodes", index)
        if index in world:
            raise ValueError(
                f"node {index} is in a cycle or has two parents; nodes must form a tree"
            )
        if "matrix" in node:
            local[index] = numbers(f"node {index}'s matrix", node["matrix"], (16,)).reshape(4, 4).T
        world[index] = parent @ local[index]
        waiting += [(child, world[index]) for child in reversed(node.get("children", []))]
    return world


def _bind_matrix(document: Document, index: int, world: dict[int, Array]) -> Array:
    """A skinned mesh goes where its skeleton is. In the bind pose, any joint tells where."""
    skin = document.item("skins", index)
    matrix = world.get(skin["joints"][0], np.eye(4))
    if "inverseBindMatrices" not in skin:
        return matrix
    return matrix @ document.array(skin["inverseBindMatrices"], "MAT4")[0].reshape(4, 4).T


def _compose(translation: Any, rotation: Any, scale: Any) -> Array:
    """`(n, 4, 4)` matrices that scale, then turn by a quaternion, then move."""
    x, y, z, w = normalize(rotation.astype(float)).T
    turn = [
        [0.5 - y * y - z * z, x * y - z * w, x * z + y * w],
        [x * y + z * w, 0.5 - x * x - z * z, y * z - x * w],
        [x * z - y * w, y * z + x * w, 0.5 - x * x - y * y],
    ]
    matrices = np.zeros((len(x), 4, 4))
    matrices[:, :3, :3] = 2 * np.array(turn).transpose(2, 0, 1) * scale[:, None]
    matrices[:, :3, 3], matrices[:, 3, 3] = translation, 1
    return matrices
