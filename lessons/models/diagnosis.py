"""What is wrong with a mesh, in plain words."""

from collections.abc import Iterator

import numpy as np

from ..formulas.vectors import Indices, length
from .mesh import Mesh
from .report import Finding, Report, counted
from .sides import Sides
from .smoothness import HARD, VISIBLE, Smoothness
from .topology import Surface

# For each kind of fault, gravest first: its title, and the lesson that explains it.
KINDS = {
    "inside_out": ("Inside out", "03_triangles"),
    "flipped": ("Flipped faces", "03_triangles"),
    "one_sided": ("A surface with only one side", "03_triangles"),
    "opposed_normals": ("Normals against the winding", "03_triangles"),
    "non_unit_normals": ("Normals not of unit length", "02_lambert"),
    "zero_normals": ("Missing normals", "04_blending"),
    "seams": ("Seams", "05_vertex_normals"),
    "smoothed_edges": ("Smoothing across hard edges", "08_creases"),
    "smoothed_tips": ("Smoothing over a tip", "09_cone"),
    "holes": ("Holes", "03_triangles"),
    "non_manifold": ("Edges with three or more faces", "05_vertex_normals"),
    "degenerate": ("Faces without area", "03_triangles"),
}
ORIENT, WELD, RECOMPUTE = "orient_outward(mesh)", "weld(mesh)", "recompute_normals(mesh)"
ORIENT_PARTLY = "orient_outward(mesh, partly=True)"
UNIT = 0.01  # files round their numbers, so a length this near 1 passes


def diagnose(mesh: Mesh) -> Report:
    """Examine a mesh. As a cell's result, the report paints each fault on the model."""
    surface = Surface(mesh)
    sides, smoothness = Sides(surface), Smoothness(surface)
    said = [*_winding(sides, smoothness), *_normals(smoothness), *_structure(sides)]
    findings = [item for item in said if isinstance(item, Finding)]
    findings.sort(key=lambda finding: list(KINDS).index(finding.kind))
    return Report(mesh, tuple(findings), tuple(item for item in said if isinstance(item, str)))


def _winding(sides: Sides, smoothness: Smoothness) -> Iterator[Finding | str]:
    s = sides.surface
    orient = ORIENT_PARTLY if sides.obstacle() else ORIENT
    wrong = sides.turn & (sides.area > 0)
    wholly = (sides.per_part(~wrong * sides.area) == 0) & (sides.per_part(wrong) > 0)
    if wholly.any():
        message = (
            f"The front of every face is on the inside, in {counted(wholly.sum(), 'part')}. "
            "A program that hides back faces shows the far wall from within. Mirroring a model "
            "does this. If it is a room, to be seen from inside, leave it."
        )
        yield _finding("inside_out", s.kept[wrong & wholly[sides.part]], message, orient)
    if (flipped := wrong & ~wholly[sides.part]).any():
        message = (
            "Their corners run the wrong way around, so their fronts are on the wrong side. "
            "They go dark or vanish, and spoil the normals that are averaged from them."
        )
        yield _finding("flipped", s.kept[flipped], message, orient)
    if sides.one_sided.any():
        clash = ~s.agree & sides.one_sided[sides.part[s.one // 3]]
        message = (
            "Like a Möbius strip, it leads from its front to its back without crossing a border, "
            "so somewhere two neighbors must disagree. Draw both sides, or cut it open here."
        )
        yield _on_edges("one_sided", s, np.r_[s.one[clash], s.other[clash]], message, None)
    if smoothness.opposed.any():
        message = (
            "The stored normals point to the back of these faces, so the side that is lit "
            "is the one that faces away from the light."
        )
        yield _finding("opposed_normals", s.kept[smoothness.opposed], message, orient)
    if sides.cavity.any():
        yield f"The model is hollow, with {counted(sides.cavity.sum(), 'wall')} facing inward."


def _normals(smoothness: Smoothness) -> Iterator[Finding | str]:
    s = smoothness.surface
    if s.mesh.normals is not None:
        sizes = length(s.mesh.normals)
        if (wrong := (sizes > 0) & (np.abs(sizes - 1) > UNIT) & (s.area > 0)[:, None]).any():
            least, most = (f"{size:.3g}" for size in (sizes[wrong].min(), sizes[wrong].max()))
            message = (
                f"Their length is {least if least == most else f'from {least} to {most}'}. "
                "This course normalizes them before drawing. A program that does not will find "
                "N·L too large or too small by that factor."
            )
            faces = np.flatnonzero(wrong.any(axis=1))
            yield _finding("non_unit_normals", faces, message, "unit_normals(mesh)")
        apex, missing = smoothness.zeros() if smoothness.zero.any() else (s.one[:0], s.one[:0])
        if len(missing):
            message = (
                "A normal of zero has no direction. Here the face normal stands in for it; "
                "other programs may draw these faces black."
            )
            yield _finding("zero_normals", s.faces_of(missing), message, RECOMPUTE)
        if len(apex):
            tips = counted(len(np.unique(s.start[apex])), "tip")
            yield f"The normal is zero at {tips}. That is deliberate: see 09_cone."
    if s.mesh.normal_map is not None:
        yield "A normal map has the last word on the normals, so smoothing was not examined."
    else:
        yield from _smoothing(smoothness)


def _smoothing(smoothness: Smoothness) -> Iterator[Finding | str]:
    s = smoothness.surface
    if len(seams := smoothness.seams):
        message = (
            f"The surface runs on smoothly across {counted(len(seams), 'edge')}, but the normal "
            f"jumps by up to {np.nanmax(smoothness.jump[:, seams]):.0f}°, which draws a line."
        )
        if s.doubled[seams].any():
            message += (
                " Where a vertex is duplicated, each copy averages only the faces on its own side."
            )
        # Normals are never averaged across an edge whose faces are wound opposite ways.
        recompute = RECOMPUTE if s.agree[seams].all() else f"recompute_normals({ORIENT_PARTLY})"
        repair = WELD if s.doubled[seams].all() else recompute
        yield _on_edges("seams", s, np.r_[s.one[seams], s.other[seams]], message, repair)
    elif s.doubled.any():
        copies = counted(np.count_nonzero(s.place != np.arange(len(s.place))), "vertex", "vertices")
        jump = np.nan_to_num(smoothness.jump[:, s.doubled]).max()
        yield f"The model duplicates {copies}, which opens no holes. " + (
            f"The normals differ by up to {jump:.0f}° across such seams, but only at hard edges."
            if jump > VISIBLE
            else "The copies agree on the normal, so no seam shows."
        )
    if len(hard := smoothness.blurred):
        message = (
            f"The faces on either side share their normals at {counted(len(hard), 'edge')} "
            f"bent by {HARD}° or more, so flat sides look swollen and the edge looks soft. "
            "If the shape is meant to be round there, it needs more triangles."
        )
        yield _on_edges("smoothed_edges", s, np.r_[s.one[hard], s.other[hard]], message, RECOMPUTE)
    if len(tips := smoothness.tips):
        vertices = np.unique(s.start[tips])
        message = (
            f"At {counted(len(vertices), 'sharp point')}, one normal serves faces that lean up to "
            f"{smoothness.lean[vertices].max():.0f}° away from it, so the point is lit as a dome."
        )
        yield _finding("smoothed_tips", s.faces_of(tips), message, "zero_tips(mesh)")


def _structure(sides: Sides) -> Iterator[Finding | str]:
    s = sides.surface
    if sides.holes:
        message = (
            f"These faces border {counted(sides.holes, 'opening')}, through which the back of the "
            "surface shows. If that is not meant, fill it in a modeling program."
        )
        yield _on_edges("holes", s, sides.hole_edges, message, None)
    if len(crowded := s.unpaired[s.sharing[1] > 2]):
        repeats = (s.spare & (s.area > 0))[s.faces_of(crowded)].sum()
        message = (
            f"More than two faces meet along {counted(len(s.named(crowded)), 'edge')}, so no "
            "normal there can be averaged from one smooth surface. "
        ) + (
            f"The model repeats {counted(repeats, 'face')}."
            if repeats
            else "Look for a fin, an inner wall, parts that touch, or faces set back to back."
        )
        yield _on_edges("non_manifold", s, crowded, message, WELD if repeats else None)
    if len(faces := np.flatnonzero(s.area == 0)):
        message = (
            "Their corners lie on one line, so they face no way at all. They draw nothing, "
            "but a program that divides by their area gets NaN."
        )
        if needed := np.count_nonzero(~s.spare[faces]):
            message += f" Removing {needed:,} of them would open a crack, so those must stay."
        yield _finding("degenerate", faces, message, WELD if needed < len(faces) else None)
    if sides.sheet.any():
        yield (
            f"The model has {counted(sides.sheet.sum(), 'open sheet')}. The border of a sheet "
            "is no hole, and either side may be its front."
        )


def _finding(
    kind: str, faces: Indices, message: str, repair: str | None, edges: Indices | None = None
) -> Finding:
    title, lesson = KINDS[kind]
    return Finding(kind, title, faces, message, lesson, repair, edges)


def _on_edges(kind: str, s: Surface, edges: Indices, message: str, repair: str | None) -> Finding:
    return _finding(kind, s.faces_of(edges), message, repair, s.named(edges))
