"""Lessons 08 to 10: creases and tips."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...formulas.averaging import WEIGHTINGS, corner_normals, edge_keys, vertex_normals
from ...formulas.blending import blend, smooth_normal
from ...formulas.normals import face_normal
from ...formulas.vectors import Array, Indices, angle_between, length, normalize
from ...models import shapes
from ...models.seams import (
    edge_bends,
    exact_sphericon_normal,
    sharp_edges,
    sphericon_normals,
    zero_apex,
)
from ..calling import Unusable, as_numbers
from ..exercise import Mistake, add_exercise, variants
from ..inputs import Draw
from . import demos
from .meshes import shuffled

Mask = NDArray[np.bool_]
FLAT = 1e-3  # degrees
SPHERICON_TOLERANCE = 1  # degrees


def as_edges(result: Any, vertices: Array, faces: Indices) -> Indices:
    """Vertex pairs in any order, direction and container, as a sorted `(E, 2)` array."""
    try:
        pairs = as_numbers([list(pair) for pair in result] or np.empty((0, 2)))
    except TypeError:
        pairs = np.empty(0)
    if pairs.shape[1:] != (2,) or not np.isfinite(pairs).all() or (pairs % 1).any():
        raise Unusable("wrong shape", "Return pairs of vertex numbers, as in `[(0, 1), (4, 2)]`.")
    edges = np.unique(np.sort(pairs.astype(int)), axis=0)
    known = np.isin(edge_keys(*edges.T), edge_keys(faces, faces[:, [1, 2, 0]]))
    if not known.all():
        raise Unusable(
            "not an edge",
            f"You list `{tuple(edges[known.argmin()].tolist())}`, but no edge joins those two "
            "vertices. Return the numbers of each edge's vertices, not those of its faces.",
        )
    return edges


def bending(vertices: Array, faces: Indices, low: float, high: float = 181) -> Indices:
    edges, bends = edge_bends(vertices, faces)
    return edges[(low <= bends) & (bends < high)]


def chosen(pairs: Array, vertices: Array, faces: Indices) -> tuple[Indices, Array, Mask]:
    """All edges, their bends, and whether each is among the pairs."""
    edges, bends = edge_bends(vertices, faces)
    return edges, bends, np.isin(edge_keys(*edges.T), edge_keys(*pairs.astype(int).T))


def misjudged_edge(pairs: Array, vertices: Array, faces: Indices) -> str | None:
    edges, bends, split = chosen(pairs, vertices, faces)
    if not (wrong := split != (bends > 30)).any():
        return None
    k = wrong.argmax()
    return (
        f"On the {'cube' if len(vertices) == 8 else 'cylinder'} you split {split.sum()} edges, "
        f"and {(bends > 30).sum()} are creases. The edge `{tuple(edges[k].tolist())}` bends by "
        f"{bends[k]:.1f}°, and you {'split it' if split[k] else 'leave it smooth'}."
        + ("" if split[k] else " (With a crease angle of just that, rounding decides: go lower.)")
    )


def splits_flat_edges(pairs: Array, vertices: Array, faces: Indices) -> bool:
    _, bends, split = chosen(pairs, vertices, faces)
    return bool(split[bends > 30].all() and split[bends < FLAT].any())


add_exercise(
    sharp_edges,
    lambda draw: shuffled(draw, draw.pick(shapes.cube(), shapes.cylinder(16)))[:2],
    Mistake(
        "everything split",
        "You split every edge, which is flat shading. Leave those smooth that bend only a little.",
        *variants(bending, low=[0]),
    ),
    Mistake(
        "nothing split",
        "You split no edge at all. If you do test the angle, you may have degrees for radians: "
        "`np.arccos` gives radians, which never pass 3.15, and `np.cos` expects them.",
        *variants(bending, low=[181]),
    ),
    Mistake(
        "comparison reversed",
        "You split the smooth edges and keep the creases. A sharper bend has a larger angle, but "
        "a smaller dot product.",
        *variants(bending, low=[0], high=[FLAT, 30]),
    ),
    Mistake(
        "cylinder's side split",
        "You split the cylinder's side too, so it shows facets. Your crease angle is too small; "
        "or it is in radians, and you compare it with degrees.",
        *variants(bending, low=[FLAT]),
    ),
    Mistake(
        "flat diagonals split",
        "You split edges that lie inside a flat side. Their faces' normals differ by rounding at "
        "most, so compare the bend with a crease angle well above 0.",
        when=splits_flat_edges,
    ),
    hints=[
        "An edge is sharp if the normals of its two faces differ by more than some angle. The "
        "cube's creases bend by 90°, and this cylinder's side by 360° / 16.",
        "Make a dictionary from each edge to the normals of its faces. With the key "
        "`(min(i, j), max(i, j))`, both faces find the same entry.",
        "Keep the edges whose two normals have a dot product below `np.cos(np.radians(angle))`.",
    ],
    on_mesh=True,
    read=as_edges,
    fault=misjudged_edge,
    shown_with=[edge_bends],
    demo=demos.sharp_edges_demo,
)


def a_cone(draw: Draw) -> list[Any]:
    vertices, faces, number = shuffled(draw, shapes.cone(draw.pick(5, 7, 6)))
    return [corner_normals(vertices, faces, 100), faces, int(number[0])]


def zeroed(normals: Array, where: Any) -> Array:
    normals = normals.copy()
    normals[where] = 0
    return normals


add_exercise(
    zero_apex,
    a_cone,
    Mistake(
        "face for vertex",
        "`normals[apex]` is the face with that number. `apex` numbers a vertex: find its corners "
        "with `faces == apex`.",
        lambda normals, faces, apex: zeroed(normals, apex),
    ),
    Mistake(
        "whole faces zeroed",
        "You zero all three corners of each face at the tip, which leaves nothing to blend. The "
        "two on the rim keep their normals.",
        lambda normals, faces, apex: zeroed(normals, (faces == apex).any(axis=1)),
    ),
    Mistake(
        "first corner assumed",
        "You look only at each face's first corner, but the apex may be any of the three.",
        lambda normals, faces, apex: zeroed(normals, (faces[:, 0] == apex, 0)),
        lambda normals, faces, apex: zeroed(normals, ((faces == apex).any(axis=1), 0)),
        lambda normals, faces, apex: zeroed(normals, (slice(None), 0)),
    ),
    Mistake(
        "vertex 0 assumed",
        "You zero the corners of vertex 0. In this cone the tip is the vertex `apex`.",
        lambda normals, faces, apex: zeroed(normals, faces == 0),
    ),
    Mistake(
        "test reversed",
        "You keep the normals at the apex and zero all the others.",
        lambda normals, faces, apex: zeroed(normals, faces != apex),
    ),
    Mistake(
        "nothing zeroed",
        "The normals come back as they went in. Mind that `normals[mask][k] = 0` changes only a "
        "temporary copy.",
        lambda normals, faces, apex: normals,
    ),
    hints=[
        "`normals[f, k]` belongs to the vertex `faces[f, k]`.",
        "`faces == apex` marks the corners at the tip. Set those to 0 in a copy of `normals`.",
    ],
    on_mesh=True,
    demo=demos.zero_apex_demo,
)


def as_corners(result: Any, vertices: Array, faces: Indices) -> Array:
    """Corner normals as a mesh draws them: of length 1, or zero."""
    normals = as_numbers(result)
    if normals.shape != (len(faces), 3, 3):
        raise Unusable(
            "wrong shape",
            f"Your function returns the shape `{normals.shape}`, but a normal for each corner of "
            f"each face makes `{(len(faces), 3, 3)}`.",
        )
    if not np.isfinite(normals).all():
        raise Unusable("NaN", "Your normals hold NaN. Do you divide a zero normal by its length?")
    return normalize(normals)


def sphericon_errors(normals: Array, vertices: Array, faces: Indices) -> Array:
    """The worst angle in each face between the blended normal and the exact one."""
    shares = np.array([0.02, 0.25, 0.5, 0.75, 0.98])
    grid = np.stack(np.meshgrid(shares, shares, shares), axis=-1).reshape(-1, 1, 3)
    weights, corners = grid / grid.sum(axis=-1, keepdims=True), vertices[faces.T]
    blended = smooth_normal(weights, *normals.swapaxes(0, 1))
    blended = np.where(length(blended)[..., None] > 0, blended, face_normal(*corners))
    return angle_between(blended, exact_sphericon_normal(blend(weights, *corners))).max(axis=0)


def sphericon_fault(normals: Array, vertices: Array, faces: Indices) -> str | None:
    errors = sphericon_errors(normals, vertices, faces)
    if errors.max() <= SPHERICON_TOLERANCE:
        return None
    worst = errors.round(3).argmax()
    return (
        f"{(errors > SPHERICON_TOLERANCE).sum()} of the {len(faces)} faces stray more than "
        f"{SPHERICON_TOLERANCE}° from the exact normal. The worst is face {worst}, with the "
        f"vertices `{tuple(faces[worst].tolist())}`, by {errors.max():.1f}°."
    )


def tip_corners(vertices: Array, faces: Indices) -> tuple[Mask, Mask]:
    """The corners that are the tip of their own half cone, and all those on any of the tips."""
    own = length(sphericon_normals(vertices, faces)) == 0
    return own, np.isin(faces, faces[own])


def tips_zeroed_everywhere(normals: Array, vertices: Array, faces: Indices) -> bool:
    return np.array_equal(length(normals) == 0, tip_corners(vertices, faces)[1])


def only_seams_wrong(normals: Array, vertices: Array, faces: Indices) -> bool:
    own, on_tips = tip_corners(vertices, faces)
    at_seam = (on_tips & ~own).any(axis=1)
    errors = sphericon_errors(normals, vertices, faces)
    return not normals[own].any() and errors[~at_seam].max() <= SPHERICON_TOLERANCE


def only_tips_wrong(normals: Array, vertices: Array, faces: Indices) -> bool:
    (own, on_tips), right = tip_corners(vertices, faces), sphericon_normals(vertices, faces)
    rims = angle_between(normals, right)[~on_tips]
    return bool(length(normals[own]).all() and rims.max() <= SPHERICON_TOLERANCE)


add_exercise(
    sphericon_normals,
    lambda draw: [(mesh := shapes.sphericon()).vertices, mesh.faces],
    Mistake(
        "creases smoothed",
        "You average across the two creases, so they look melted. Split them first.",
        *variants(lambda v, f, weighting: vertex_normals(v, f, weighting)[f], weighting=WEIGHTINGS),
    ),
    Mistake(
        "everything split",
        "Each face has its own flat normal, so the facets show. The curved sides should be smooth.",
        lambda vertices, faces: corner_normals(vertices, faces, 0),
    ),
    Mistake(
        "tips zeroed everywhere",
        "You zero every corner on the four tips. But each is the tip of only one half cone; for "
        "the two faces beside that, it is a point of the rim, and needs its normal.",
        when=tips_zeroed_everywhere,
    ),
    Mistake(
        "seams wrong",
        "The tips are right. What is left is where the half cones join: there a rim ends on "
        "another's tip, and that corner needs the exact normal, which its fan does not average to.",
        when=only_seams_wrong,
    ),
    Mistake(
        "tips not zeroed",
        "The creases are right, but the tips still have normals, and no single direction suits "
        "a tip. Recall what mended the cone.",
        when=only_tips_wrong,
    ),
    hints=[
        "The sphericon is four half cones. Each face has one corner on the tip of its own half "
        "cone and two on the rim; the edge between those two is its shortest.",
        "Zero that one corner in each face. The same vertex is a rim corner in two other faces, "
        "so decide corner by corner.",
        "The sides slope at 45°. At a rim corner, the exact normal lies along that corner's "
        "position plus the position of the face's tip.",
    ],
    on_mesh=True,
    read=as_corners,
    fault=sphericon_fault,
    demo=demos.sphericon_demo,
)
