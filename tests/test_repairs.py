from dataclasses import replace

import numpy as np
import pytest
from conftest import need
from faulty_meshes import (
    averaged,
    bare,
    book,
    flipped,
    mobius,
    moved,
    sheet,
    soup,
    together,
    tube,
    uv_sphere,
    volume,
)
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from lessons import Mesh, normalize, shapes, vertex_normals
from lessons.models import repairs
from lessons.models.diagnosis import diagnose
from lessons.models.repairs import orient_outward, recompute_normals, unit_normals, weld, zero_tips

CUBE = shapes.cube()


@given(st.sets(st.integers(0, 575)), st.sampled_from([1, -1]))
def test_orienting_restores_winding_normals_and_uvs(which, normals):
    torus = shapes.torus()
    mended = orient_outward(flipped(torus, sorted(which), normals))
    for name in ("vertices", "faces", "normals", "uvs"):
        assert_array_equal(getattr(mended, name), getattr(torus, name))


def test_trimesh_takes_each_oriented_part_for_a_solid():
    mesh = together(flipped(CUBE), moved(flipped(shapes.torus(), [1, 2, 50]), 1, 9))
    mended, Trimesh = orient_outward(mesh), need("trimesh").Trimesh
    for part in (slice(12), slice(12, None)):
        assert not Trimesh(mesh.vertices, mesh.faces[part]).is_volume
        assert Trimesh(mended.vertices, mended.faces[part]).is_volume


def test_volumes_come_out_positive_and_hollows_stay_hollow():
    assert volume(orient_outward(flipped(CUBE, [3]))) == pytest.approx(8)
    hollow = together(CUBE, flipped(moved(CUBE, 0.5)))
    for mesh in (hollow, flipped(hollow), flipped(hollow, [0, 20])):
        assert volume(orient_outward(mesh)) == pytest.approx(7)


def test_a_sheet_keeps_its_side():
    for mesh in (sheet(), flipped(sheet())):
        assert_array_equal(orient_outward(flipped(mesh, [0, 5])).faces, mesh.faces)


@pytest.mark.parametrize(
    "mesh, reason", [(mobius(), "only one side"), (book(), "3 faces meet .* vertices 0 and 1")]
)
def test_an_impossible_orientation_says_why_and_the_rest_can_be_had(mesh, reason):
    mesh = together(mesh, flipped(moved(CUBE, 1, 9)))
    with pytest.raises(ValueError, match=reason):
        orient_outward(mesh)
    assert "partly=True" in diagnose(mesh)["inside_out"].repair
    assert "inside_out" not in diagnose(orient_outward(mesh, partly=True))


def test_four_faces_that_pair_off_can_be_oriented():
    mesh = soup(together(CUBE, moved(CUBE, 1, [2, 2, 0])))
    assert volume(orient_outward(flipped(mesh, [2, 15]))) == pytest.approx(16)


@pytest.mark.parametrize("place", [(1, 0), (1e-8, 0), (1, 4e6)])
def test_welding_closes_a_uv_sphere(place):
    mended = weld(moved(averaged(uv_sphere(16)), *place))
    assert (len(mended.vertices), len(mended.faces)) == (2 + 7 * 16, 2 * 7 * 16)
    assert diagnose(mended).clean
    assert_allclose(mended.normals, averaged(mended).normals, atol=1e-6)


def test_welding_a_fold_and_a_pole_gives_one_normal():
    roof = [(0, 1, 0), (0, 1, 1), (2, 0, 0), (0, 1, 0), (0, 1, 1), (-2, 0, 0)]
    rim = [(1, 0, 0), (0, 0, -1), (-1, 0, 0), (0, 0, 1)]
    pole = Mesh([(0, 2, 0)] * 4 + rim, [(k, 4 + k, 4 + (k + 1) % 4) for k in range(4)])
    for mesh, count in [(Mesh(roof, [(0, 1, 2), (4, 3, 5)]), 4), (pole, 5)]:
        mended = weld(mesh)
        assert len(mended.vertices) == count and mended.normals is None
        assert_allclose(vertex_normals(mended.vertices, mended.faces)[0], (0, 1, 0), atol=1e-12)


def test_welding_averages_a_seam_whatever_the_winding():
    mended = orient_outward(weld(flipped(averaged(tube()), [0, 1, 32])))
    outward = normalize(mended.vertices[mended.faces] * [1, 0, 1])
    assert_allclose(np.abs((mended.normals * outward).sum(axis=-1)), 1)
    assert "seams" not in diagnose(mended)


def test_welding_keeps_hard_edges_and_uvs():
    mended = weld(soup(shapes.cylinder()))
    assert len(mended.vertices) == 32
    assert_array_equal(mended.normals, shapes.cylinder().normals)
    assert_array_equal(mended.uvs, shapes.cylinder().uvs)


def test_welding_spares_small_detail_and_parts_that_touch():
    assert len(weld(soup(together(CUBE, moved(CUBE, 1e-7, 3)))).vertices) == 16
    assert len(weld(together(CUBE, moved(CUBE, 1, [2, 2, 0]))).vertices) == 16


def test_welding_drops_repeated_faces():
    mesh = Mesh(CUBE.vertices, [*CUBE.faces, np.roll(CUBE.faces[4], 1)])
    assert diagnose(mesh)["non_manifold"].repair == "weld(mesh)"
    assert_array_equal(weld(mesh).faces, CUBE.faces)


def test_a_face_without_area_stays_if_it_closes_a_crack():
    a, b, c = CUBE.faces[0]
    vertices = [*CUBE.vertices, (CUBE.vertices[a] + CUBE.vertices[b]) / 2]
    mesh = Mesh(vertices, [(a, b, 8), (a, 8, c), (8, b, c), *CUBE.faces[1:]])
    assert diagnose(mesh).kinds == ["degenerate"] and diagnose(mesh)["degenerate"].repair is None
    assert len(weld(mesh).faces) == 14


@pytest.mark.parametrize("repair", [weld, orient_outward, unit_normals, zero_tips])
def test_a_zero_apex_and_a_normal_map_are_not_replaced_unasked(repair):
    for cone in (shapes.cone(apex="zero"), shapes.cone(apex="map")):
        mended = repair(cone)
        assert mended is not cone and mended.normal_map is cone.normal_map
        assert_allclose(mended.normals, cone.normals, atol=1e-15)


def test_recomputing_follows_the_crease_angle_across_duplicates():
    blob = soup(shapes.cylinder().smoothed())
    assert_allclose(recompute_normals(blob).normals, shapes.cylinder().normals, atol=1e-12)
    assert_allclose(recompute_normals(blob, 10).normals[:, 0], blob.face_normals, atol=1e-12)
    assert_array_equal(recompute_normals(blob).faces, blob.faces)


def test_zero_tips_makes_the_zero_apex_cone():
    for cone in (shapes.cone(), bare(shapes.cone())):
        assert_allclose(zero_tips(cone).normals, shapes.cone(apex="zero").normals, atol=1e-12)


def test_refusals_say_why():
    line = Mesh([(0, 0, 0), (1, 1, 1), (2, 2, 2)], [(0, 1, 2)])
    for repair in (weld, recompute_normals):
        with pytest.raises(ValueError, match="any area"):
            repair(line)
    with pytest.raises(ValueError, match="normal map"):
        recompute_normals(shapes.cone(apex="map"))
    with pytest.raises(ValueError, match="0 to 180"):
        recompute_normals(CUBE, -5)


@pytest.mark.parametrize(
    "mesh",
    [
        flipped(shapes.sphere()),
        flipped(CUBE, [2]),
        replace(CUBE, normals=-CUBE.shading_normals),
        replace(CUBE, normals=3 * CUBE.shading_normals),
        replace(CUBE, normals=0 * CUBE.shading_normals),
        averaged(uv_sphere()),
        uv_sphere(),
        CUBE.smoothed(),
        shapes.cone(),
    ],
)
def test_the_suggested_repair_gives_a_clean_report(mesh):
    call = diagnose(mesh).findings[0].repair
    assert diagnose(eval(call, vars(repairs), {"mesh": mesh})).clean


@given(st.integers(0, 10**6), st.integers(1, 30), st.booleans())
def test_any_heap_of_triangles_can_be_diagnosed_and_repaired(seed, count, stored):
    random = np.random.default_rng(seed)
    normals = random.integers(-1, 2, (count + 1, 3, 3)) if stored else None
    vertices = [*np.eye(3), *random.integers(0, 3, (9, 3))]
    mesh = Mesh(vertices, [(0, 1, 2), *random.integers(0, 12, (count, 3))], normals)
    assert all(len(finding.faces) for finding in diagnose(mesh).findings)
    oriented = orient_outward(mesh, partly=True)
    assert not {"flipped", "inside_out", "opposed_normals"} & set(diagnose(oriented).kinds)
    assert len(weld(mesh).faces) <= len(zero_tips(mesh).faces)
    assert "non_unit_normals" not in diagnose(recompute_normals(mesh))
