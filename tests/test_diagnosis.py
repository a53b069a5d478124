import json
from dataclasses import replace

import numpy as np
import pytest
from conftest import ROOT, SHARED, need
from faulty_meshes import (
    averaged,
    bare,
    book,
    flipped,
    grid,
    mobius,
    moved,
    sheet,
    soup,
    together,
    tube,
    uv_sphere,
    without,
)
from hypothesis import given
from hypothesis import strategies as st

from lessons import Mesh, Sphere, load, shapes
from lessons.course.own_mesh_models import pawn
from lessons.models import repairs
from lessons.models.diagnosis import KINDS, diagnose

BALL, CUBE = bare(shapes.sphere()), shapes.cube()
PLACES = [(1, 0), (1e-8, 0), (1e-25, 0), (1e12, 0), (1, 4e6)]
SOUND = {
    "sphere": shapes.sphere(),
    **{f"sphere of {n}": shapes.sphere(n) for n in (4, 5, 6, 8, 12)},
    "torus": shapes.torus(),
    "coarse torus": shapes.torus(12),
    "cube": CUBE,
    "cube with normals": CUBE.smoothed(30),
    "cylinder": shapes.cylinder(),
    "coarse cylinder": shapes.cylinder(6),
    "sphericon": shapes.sphericon(),
    "zero apex": shapes.cone(apex="zero"),
    "zero apex, cut": shapes.cone(64, "zero", [0.25]),
    "flat cone": shapes.cone(apex="zero").transformed(np.diag([1, 0.05, 1])),
    "mapped cone": shapes.cone(apex="map"),
    "flat shaded": shapes.sphere().smoothed(0),
    "flat shaded soup": soup(shapes.sphere().smoothed(0)),
    "vertices repeated for UVs": soup(shapes.torus()),
    "vertices repeated for hard edges": soup(shapes.cylinder()),
    "cube of loose faces": soup(CUBE),
    "hollow": together(BALL, flipped(moved(BALL, 0.9))),
    "two hollows": together(CUBE, flipped(moved(BALL, 0.3, 0.5)), flipped(moved(BALL, 0.3, -0.5))),
    "solid in a solid": together(BALL, moved(CUBE, 0.3)),
    "solid in a hollow": together(BALL, flipped(moved(BALL, 0.9)), moved(CUBE, 0.3)),
    "cubes that touch": together(CUBE, moved(CUBE, 1, [2, 2, 0]), moved(CUBE, 1, [-2, 0, 0])),
    "sheet": sheet(),
    "sheet from behind": flipped(sheet()),
    "triangle": Mesh(np.eye(3), [(0, 1, 2)]),
    "sliver": Mesh([(0, 0, 0), (1, 0, 0), (0.5, 1e-7, 0)], [(0, 1, 2)]),
}


def found(mesh):
    return {finding.kind: finding.faces.tolist() for finding in diagnose(mesh).findings}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_mesh_is_clean_at_any_size_and_place(name):
    for place in PLACES:
        report = diagnose(moved(SOUND[name], *place))
        assert report.clean, (place, report)
        assert str(report).startswith("No faults")


@pytest.mark.parametrize("place", PLACES)
@given(st.sets(st.integers(0, 527), min_size=1, max_size=527))
def test_exactly_the_flipped_faces_are_found(place, which):
    assert found(moved(flipped(shapes.sphere(), list(which)), *place)) == {"flipped": sorted(which)}


def test_on_a_closed_surface_the_outside_beats_the_majority():
    assert found(flipped(CUBE, slice(1, None))) == {"flipped": list(range(1, 12))}


def test_on_a_sheet_the_majority_wins_unless_the_normals_know_better():
    assert found(flipped(sheet(), slice(100))) == {"flipped": list(range(100, 128))}
    assert found(flipped(averaged(sheet()), slice(100), normals=1))["flipped"] == list(range(100))


def test_flips_are_found_across_duplicated_vertices():
    assert found(flipped(soup(shapes.torus()), [7])) == {"flipped": [7]}


@pytest.mark.parametrize("place", PLACES)
def test_inside_out(place):
    assert found(moved(flipped(shapes.torus()), *place)) == {"inside_out": list(range(576))}
    assert list(found(moved(flipped(without(BALL, [3, 99])), *place))) == ["inside_out", "holes"]


@pytest.mark.parametrize(
    "outer, offset",
    [(BALL, 5), (BALL, 0.5), (BALL, 0.75), (bare(shapes.torus()), 0)],
    ids=["apart", "poking out", "in the box only", "in the ring"],
)
def test_an_inward_part_is_a_hollow_only_if_it_is_enclosed(outer, offset):
    mesh = together(flipped(moved(CUBE, 0.2, offset)), outer)
    assert found(mesh) == {"inside_out": list(range(12))}


def test_both_walls_of_a_reversed_hollow_are_inside_out():
    assert found(flipped(SOUND["hollow"])) == {"inside_out": list(range(2 * 528))}
    assert found(flipped(SOUND["hollow"], slice(528))) == {"inside_out": list(range(528))}
    assert found(flipped(SOUND["hollow"], [600])) == {"flipped": [600]}


def test_neither_side_of_a_two_sided_sheet_is_flipped():
    report = diagnose(together(sheet(), flipped(sheet())))
    assert report.kinds == ["non_manifold"] and "back to back" in report["non_manifold"].message


def test_a_mobius_strip_has_one_side_and_no_flipped_faces():
    report = diagnose(mobius())
    assert "one_sided" in report and "flipped" not in report and "holes" not in report
    assert len(report["one_sided"].edges) == 2


def test_opposed_normals():
    normals = np.array(shapes.sphere().normals)
    normals[[4, 300]] *= -1
    assert found(replace(BALL, normals=normals)) == {"opposed_normals": [4, 300]}
    assert found(flipped(shapes.sphere(), [9], 1)) == {"flipped": [9], "opposed_normals": [9]}


def test_normals_must_be_unit_but_may_be_rounded():
    normals = shapes.sphere().normals.round(3)
    assert found(replace(BALL, normals=normals)) == {}
    normals[5, 1] *= 2.5
    assert found(replace(BALL, normals=normals)) == {"non_unit_normals": [5]}
    assert "2.5" in str(diagnose(replace(BALL, normals=normals)))


def test_a_zero_normal_is_deliberate_only_at_an_apex():
    assert "deliberate" in diagnose(shapes.cone(apex="zero")).notes[0]
    normals = np.array(shapes.sphere().normals)
    normals[BALL.faces == 130] = 0
    around = np.flatnonzero((BALL.faces == 130).any(axis=1)).tolist()
    assert found(replace(BALL, normals=normals)) == {"zero_normals": around}
    assert found(replace(CUBE, normals=np.zeros((12, 3, 3)))) == {"zero_normals": list(range(12))}


@pytest.mark.parametrize("segments", [6, 8, 18, 100])
def test_the_seam_of_a_tube_is_as_wide_as_one_step(segments):
    seams = diagnose(averaged(tube(segments)))["seams"]
    assert len(seams.edges) == 2 and len(seams.faces) == 4
    assert f"up to {360 / segments:.0f}°" in seams.message


@pytest.mark.parametrize("place", PLACES)
def test_a_uv_sphere_has_seams_and_collapsed_faces_but_no_holes(place):
    for mesh in (uv_sphere(), averaged(uv_sphere())):
        faults = found(moved(mesh, *place))
        assert list(faults) == ["seams", "degenerate"]
        assert len(faults["degenerate"]) == 32


def test_a_shallow_crease_between_smooth_sides_is_no_seam():
    def side(widening):
        def point(u, v):
            radius = 1 + widening * v
            return radius * np.cos(u), v * (-1 if widening else 1), radius * np.sin(u)

        return grid(point, 16, 2)

    assert found(averaged(together(side(0), flipped(side(0.4))))) == {}


def test_a_sharp_fold_with_doubled_vertices_is_noted_with_its_angle():
    wings = [(0, 0, 0), (1, 0, 0), (0, 2, 0), (0, 0, 0), (1, 0, 0), (0, 0, 3)]
    report = diagnose(Mesh(wings, [(0, 1, 2), (4, 3, 5)]))
    assert report.clean and "2 vertices" in report.notes[0] and "90°" in report.notes[0]


def test_smoothing_across_hard_edges():
    for mesh, edges in [(CUBE, 12), (shapes.cylinder(), 32), (shapes.cone(apex="zero"), 16)]:
        for form in (mesh.smoothed(), soup(mesh.smoothed())):
            assert len(diagnose(form)["smoothed_edges"].edges) == edges


def test_a_shared_apex_is_a_smoothed_tip():
    for cone in (shapes.cone(), bare(shapes.cone()), shapes.cone(cuts=[0.5])):
        assert found(cone) == {"smoothed_tips": list(range(16))}


@pytest.mark.parametrize("place", PLACES)
def test_faces_without_area(place):
    vertices = [(0, 0, 0), (0.1, 0.7, 0.3), (1, 0, 0), (0.3, 2.1, 0.9)]
    mesh = Mesh(vertices, [(0, 2, 1), (0, 1, 3), (2, 2, 1)])
    assert found(moved(mesh, *place)) == {"degenerate": [1, 2]}
    assert found(Mesh(np.zeros((3, 3)), [(0, 1, 2)])) == {"degenerate": [0]}


def test_edges_with_three_faces():
    report = diagnose(book())
    assert report.kinds == ["non_manifold"]
    assert report["non_manifold"].edges.tolist() == [[0, 1]]
    assert report["non_manifold"].faces.tolist() == [0, 1, 2]


def test_holes_are_counted():
    for mesh, count in [
        (without(BALL, [100]), 1),
        (without(BALL, [100, 101, 400]), 2),
        (without(BALL, [0, 2]), 2),
        (without(CUBE, [0, 1]), 1),
        (without(sheet(), [70]), 1),
        (soup(without(CUBE, [0])), 1),
    ]:
        assert diagnose(mesh).kinds == ["holes"]
        assert f"border {count} opening" in str(diagnose(mesh))


@given(st.sets(st.integers(0, 527), max_size=20))
def test_the_edges_of_holes_are_libigls_boundary(which):
    mesh = without(BALL, sorted(which | {1}))
    boundary = need("igl").boundary_facets(np.ascontiguousarray(mesh.faces))[0]
    assert diagnose(mesh)["holes"].edges.tolist() == sorted(np.sort(boundary).tolist())


def test_a_report_says_what_how_many_where_to_learn_and_what_to_do():
    text = repr(diagnose(flipped(CUBE, [3, 8])))
    for part in ("1 fault", "Flipped faces: 2 faces", "03_triangles", "orient_outward(mesh)"):
        assert part in text
    with pytest.raises(KeyError, match="its faults are"):
        diagnose(CUBE)["holes"]


def test_every_lesson_that_a_report_names_exists():
    assert all((ROOT / "notebooks" / f"{lesson}.ipynb").exists() for _, lesson in KINDS.values())


@pytest.mark.parametrize("given_", ["model.obj", Sphere((0, 0, 0), 1), None])
def test_only_a_mesh_can_be_diagnosed(given_):
    with pytest.raises(TypeError, match="need a Mesh"):
        diagnose(given_)


@pytest.mark.skipif(not SHARED.exists(), reason="needs ../shared")
def test_the_shared_cases():
    cases = json.loads((SHARED / "cases.json").read_text())

    def mesh(name):
        return Mesh(cases[name]["input"]["vertices"], cases[name]["input"]["faces"])

    assert found(mesh("degenerate_faces")) == {"degenerate": [1, 2]}
    assert found(mesh("one_flipped_face")) == {"flipped": [3]}
    assert diagnose(mesh("non_manifold_edge"))["non_manifold"].edges.tolist() == [[0, 1]]
    assert "90°" in str(diagnose(mesh("uv_seam")))
    assert "seams" in diagnose(averaged(mesh("split_pole")))
    for scale in cases["tiny_and_huge_scale"]["input"]["scales"]:
        assert found(moved(mesh("tiny_and_huge_scale"), scale)) == {}
    cone = cases["cone_zero_apex"]["input"]
    report = diagnose(Mesh(cone["triangle"], [(0, 1, 2)], [cone["corner_normals"]]))
    assert report.clean and "deliberate" in str(report)


@pytest.mark.skipif(not SHARED.exists(), reason="needs ../shared")
@pytest.mark.parametrize(
    "name, kinds",
    [
        *((name, []) for name in ("spot.obj", "fandisk.obj", "bunny.off", "angle_block.STL")),
        *((name, []) for name in ("cube_blender_uv.ply", "mirrored_room.glb", "pins.glb")),
        ("horse.ply", ["inside_out"]),
        ("multibody.stl", ["flipped"]),
        ("teapot.obj", ["seams", "holes"]),
        ("stanford-bunny.obj", ["holes"]),
        ("fuze.obj", ["non_unit_normals", "smoothed_edges"]),
    ],
)
def test_real_files(name, kinds):
    assert diagnose(load(SHARED / "meshes" / name)).kinds == kinds


def test_the_advice_for_a_seam_beside_flipped_faces_mends_it():
    mesh = repairs.recompute_normals(pawn())
    repair = diagnose(mesh)["seams"].repair
    assert diagnose(eval(repair, {"mesh": mesh, **vars(repairs)})).clean
