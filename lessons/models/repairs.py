"""Repairs. Each returns a new mesh, and changes nothing but what it names."""

from dataclasses import replace

import numpy as np

from ..formulas.averaging import add_up, corner_normals, votes
from ..formulas.graphs import groups
from ..formulas.vectors import Array, Indices, dot, normalize
from .mesh import DEFAULT_CREASE, Mesh
from .sides import Sides
from .smoothness import VISIBLE, Smoothness
from .topology import Mask, Surface, require_mesh


class NotOrientable(ValueError):
    """No winding lets all neighbors agree."""

    def __init__(self, reason: str) -> None:
        self.reason = reason
        super().__init__(
            f"cannot orient this mesh: {reason}. "
            "orient_outward(mesh, partly=True) orients all that can be"
        )


def weld(mesh: Mesh) -> Mesh:
    """Join duplicated vertices, and average the stored normals across the seams that they made.

    UVs and hard edges stay. Unused vertices go, and so do repeated faces, and faces without area
    unless that would open a crack.
    """
    s = Surface(mesh)
    if not s.area.any():
        raise ValueError(
            "cannot weld this mesh: none of its faces has any area, so none would stay"
        )
    stay = ~s.spare
    used, faces = np.unique(s.place[mesh.faces[stay]].ravel(), return_inverse=True)
    normals = None if mesh.normals is None else _without_seams(s, mesh.normals)[stay]
    uvs = None if mesh.uvs is None else mesh.uvs[stay]
    return Mesh(mesh.vertices[used], faces.reshape(-1, 3), normals, uvs, mesh.normal_map)


def orient_outward(mesh: Mesh, partly: bool = False) -> Mesh:
    """Wind every face so that its front is outside, and bring stored normals to that side.

    Where no winding suits all neighbors, this is refused, unless `partly` asks for the rest.
    """
    s = Surface(mesh)
    sides = Sides(s)
    if not partly and (obstacle := sides.obstacle()):
        raise NotOrientable(obstacle)
    turn, backward = np.zeros((2, len(mesh.faces)), bool)
    turn[s.kept], backward[s.kept] = sides.turn, sides.turn ^ Smoothness(s).opposed
    if mesh.normals is not None:
        mesh = replace(mesh, normals=np.where(backward[:, None, None], -mesh.normals, mesh.normals))
    return turn_over(mesh, turn)


def turn_over(mesh: Mesh, which: Mask) -> Mesh:
    """Reverse the winding of these faces. Every corner keeps its normal and its UV."""
    face, corner = np.arange(len(which))[:, None], np.where(which[:, None], [0, 2, 1], [0, 1, 2])
    normals, uvs = (None if a is None else a[face, corner] for a in (mesh.normals, mesh.uvs))
    return replace(mesh, faces=mesh.faces[face, corner], normals=normals, uvs=uvs)


def recompute_normals(mesh: Mesh, crease_angle: float = DEFAULT_CREASE) -> Mesh:
    """Replace all normals: smooth where an edge bends by less than `crease_angle`, else sharp.

    They are averaged across duplicated vertices too. They follow the winding, so orient first.
    """
    s = Surface(mesh)
    if mesh.normal_map is not None:
        raise ValueError(
            "cannot recompute these normals: the normal map was made for them and would no longer "
            "fit. Drop it first, with dataclasses.replace(mesh, normal_map=None)"
        )
    if not s.area.any():
        raise ValueError("cannot compute normals: none of the faces has any area, or direction")
    normals = np.zeros((*mesh.faces.shape, 3))
    normals[s.kept] = corner_normals(mesh.vertices, s.faces, crease_angle)
    # A face without area draws nothing, but glTF wants a unit normal at its corners too.
    normals[(s.area == 0)[:, None] & (dot(normals, normals) == 0)] = 0, 1, 0
    return replace(mesh, normals=normals)


def unit_normals(mesh: Mesh) -> Mesh:
    """Give the stored normals length 1, and keep their directions. A zero normal stays zero."""
    require_mesh(mesh)
    return replace(mesh, normals=None if mesh.normals is None else normalize(mesh.normals))


def zero_tips(mesh: Mesh) -> Mesh:
    """Set the normal to zero at each smoothed tip: it turns sharp, and its side stays smooth."""
    s = Surface(mesh)
    tips = Smoothness(s).tips
    if not len(tips) or mesh.normal_map is not None:
        return replace(mesh)
    normals = np.array(recompute_normals(mesh).normals if mesh.normals is None else mesh.normals)
    normals[s.kept[tips // 3], tips % 3] = 0
    return replace(mesh, normals=normals)


def _without_seams(s: Surface, normals: Array) -> Array:
    """These normals, with one average for each fan of corners that a closed seam runs through."""
    smoothness, normals = Smoothness(s), normals.copy()
    seams = smoothness.seams[s.doubled[smoothness.seams]]
    if not len(seams) or s.mesh.normal_map is not None:
        return normals
    joined, broken = smoothness.jump <= VISIBLE, np.zeros(smoothness.jump.shape, bool)
    broken[:, seams] = smoothness.jump[:, seams] > VISIBLE
    here, there = s.ends
    count, fan = groups(s.faces.size, here[joined | broken], there[joined | broken])
    corners: Indices = np.flatnonzero(np.isin(fan, fan[here[broken]]))
    face = corners // 3
    # Average on one side of the surface, whichever way each face is wound.
    side = np.where(Sides(s).turn, -1, 1)[:, None]
    fronts, angles = votes(s.mesh.vertices, s.faces, "angle")
    average = normalize(add_up(fronts * side, angles, fan.reshape(-1, 3), count))[fan[corners]]
    back = np.where(smoothness.opposed[face, None], -1, 1)
    normals[s.kept[face], corners % 3] = average * side[face] * back
    return normals
