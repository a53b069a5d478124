"""Lesson 05: the normals at the vertices of a mesh."""

from functools import partial
from typing import Any

import numpy as np

from ...formulas.averaging import WEIGHTINGS, add_up, vertex_normals, votes
from ...formulas.normals import face_normal
from ...formulas.vectors import Array, Indices, normalize, perpendiculars
from ...models import shapes
from ...models.mesh import Mesh
from ..exercise import Mistake, add_exercise, variants
from ..inputs import Draw
from . import demos


def shuffled(draw: Draw, mesh: Mesh) -> tuple[Array, Indices, Indices]:
    """The mesh off its axes and renumbered, and the new number of each vertex."""
    axis = draw.directions()[0]
    number = draw.random.permutation(len(mesh.vertices))
    vertices = mesh.vertices[number.argsort()] @ [*perpendiculars(axis), axis] * 1.3 + draw.point()
    faces = draw.random.permutation(number[mesh.faces])
    starts = draw.random.integers(3, size=(len(faces), 1))
    return vertices, np.take_along_axis(faces, (starts + np.arange(3)) % 3, axis=1), number


def lumpy_mesh(draw: Draw) -> list[Any]:
    vertices, faces, _ = shuffled(draw, draw.pick(shapes.cube(), shapes.sphere(5, 3)))
    return [(vertices + draw.random.uniform(-0.3, 0.3, vertices.shape)).round(1), faces]


def averaged(vertices: Array, faces: Indices, weighting: str, slip: str) -> Array:
    normals, weights = votes(vertices, faces, weighting)
    shares = weights[..., None] * normals[:, None]
    sums = np.zeros_like(vertices)
    if slip.startswith("count"):
        sums = add_up(normals, weights, faces, len(vertices)) / np.bincount(faces.ravel())[:, None]
        return sums / 2 if slip == "count, true areas" else sums
    if slip == "one sum":
        sums[:] = shares.sum(axis=(0, 1))
    elif slip == "last":
        sums[faces] = shares
    else:
        for k in range(3):
            sums[faces[:, k]] = shares[:, k] + (sums[faces[:, k]] if slip == "+=" else 0)
    return normalize(sums)


add_exercise(
    vertex_normals,
    lumpy_mesh,
    Mistake(
        "repeated indices dropped",
        "Some faces go missing from your sums. `normals[index] += x` adds only once where "
        "`index` names a vertex several times. Use `np.add.at(normals, index, x)`, or a loop.",
        *variants(averaged, weighting=WEIGHTINGS, slip=["+="]),
    ),
    Mistake(
        "last face wins",
        "Each vertex keeps only the last face that touches it. Either you assign with `=` where "
        "you should add, or you use `normals[faces] += x`, which drops repeated indices; "
        "`np.add.at` or a loop over the faces counts them all.",
        *variants(averaged, weighting=["uniform"], slip=["last", "="]),
    ),
    Mistake(
        "one sum for all",
        "All your vertices get the same normal. `[np.zeros(3)] * n` is one array, listed n times; "
        "start from `np.zeros((n, 3))`.",
        *variants(averaged, weighting=["uniform", "angle"], slip=["one sum"]),
    ),
    Mistake(
        "divided by the count",
        "You divide each sum by the number of faces. An average of vectors that disagree is not "
        "of length 1: normalize the sum instead.",
        *variants(averaged, weighting=WEIGHTINGS, slip=["count", "count, true areas"]),
    ),
    Mistake(
        "winding",
        "Your normals point into the mesh. A face's normal lies along `(b − a) × (c − a)`.",
        *variants(lambda v, f, weighting: -vertex_normals(v, f, weighting), weighting=WEIGHTINGS),
    ),
    Mistake(
        "face normals",
        "You return a normal for each face. Each vertex needs one, from the faces around it.",
        lambda vertices, faces: face_normal(*vertices[faces.T]),
    ),
    Mistake(
        "sphere's normal",
        "You point away from a center, which suits only a ball. Ask the faces around the vertex.",
        lambda vertices, faces: normalize(vertices),
        lambda vertices, faces: normalize(vertices - vertices.mean(axis=0)),
    ),
    hints=[
        "Start with a zero vector for each vertex: `np.zeros((len(vertices), 3))`.",
        "Loop over the faces. Add each one's normal to the sums of its three vertices.",
        "Normalize each sum at the end. There is no need to count the faces.",
    ],
    right={
        f"It weighs {how}.": partial(vertex_normals, weighting=weighting)
        for weighting, how in [
            ("uniform", "all faces equally: the `uniform` weighting"),
            ("area", "each face by its size: the `area` weighting"),
            ("angle", "each face by its corner's angle: the `angle` weighting"),
        ]
    },
    unit=True,
    on_mesh=True,
    shown_with=[votes, add_up],
    demo=demos.vertex_normals_demo,
)
