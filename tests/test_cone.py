"""The seven cones, and the figures that the lessons compute for them."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scenes import rays

from lessons import (
    Camera,
    Cone,
    Scene,
    angle_between,
    cone_normal,
    dot,
    length,
    render,
    shapes,
    trace,
    vertex_normals,
)

ABOVE = Camera((0, 1000, 0), up=(0, 0, -1), fov=0.12)
EIGHTHS = np.arange(1, 8) / 8


def errors(shape, camera=ABOVE, between=(0, 1)):
    """The degrees by which each pixel's normal is off, between two fractions of the way down."""
    hits = trace(Scene(shape, camera), (301, 301))
    down = (1 - hits.points[:, 1]) / 2
    off_tip = length(hits.points[:, ::2]) > 1e-9  # the tip itself has no normal
    part = off_tip & (down > between[0]) & (down < between[1])
    return angle_between(hits.normals, cone_normal(hits.points))[part]


def test_the_triangle_counts_and_the_build():
    cone = shapes.cone()
    assert (len(cone.faces), len(shapes.cone(apex="split", cuts=EIGHTHS).faces)) == (30, 254)
    assert len(cone.vertices) == 17 and cone.vertices[0].tolist() == [0, 1, 0]
    assert_allclose(cone.normals[16:].reshape(-1, 3), [[0, -1, 0]] * 42, atol=1e-12)
    assert_allclose(np.unique(shapes.cone(cuts=[0.25]).vertices[:, 1]), [-1, 0.5, 1])


def test_a_shared_apex_is_63_degrees_off_at_the_tip():
    assert errors(shapes.cone(), replace(ABOVE, fov=1e-4)).max() == pytest.approx(63.4, abs=0.1)


def test_a_split_apex_is_about_10_degrees_off():
    assert errors(shapes.cone(apex="split")).max() == pytest.approx(10, abs=0.2)


@pytest.mark.parametrize("n", [3, 5, 16, 33, 64])
def test_a_zero_apex_matches_its_closed_form(n):
    worst = np.degrees(np.arctan(1 / (2 * np.cos(np.pi / n))) - np.arctan(1 / 2))
    assert errors(shapes.cone(n, "zero")).max() == pytest.approx(worst, rel=3e-3)


@pytest.mark.parametrize("fov", [1e-3, 1e-5, 1e-7])
def test_a_zero_apex_stays_right_all_the_way_into_the_tip(fov):
    camera = Camera((1, 4, 3), (0, 1, 0), fov=fov)
    hits = trace(Scene(shapes.cone(apex="zero"), camera), (100, 100))
    assert len(hits.points) > 1000
    assert angle_between(hits.normals, cone_normal(hits.points)).max() < 0.5


@pytest.mark.parametrize("distance", [1e-3, 1e-6, 1e-8])
@pytest.mark.parametrize("shape", [Cone(), shapes.cone(apex="zero")], ids=["exact", "mesh"])
def test_an_eye_can_come_right_up_to_the_tip(shape, distance):
    camera = Camera((distance, 1 + 2 * distance, 3 * distance), (0, 1, 0))
    hits = trace(Scene(shape, camera), (100, 100))
    assert len(hits.points) > 1540
    assert angle_between(hits.normals, cone_normal(hits.points)).max() < 0.5
    assert angle_between(hits.to_viewer, -rays(camera, (100, 100))[hits.mask]).max() < 0.01


def test_eight_times_the_triangles_give_twice_the_error():
    assert errors(shapes.cone(apex="zero")).mean() == pytest.approx(0.30, abs=0.01)
    assert errors(shapes.cone(apex="split", cuts=EIGHTHS)).mean() == pytest.approx(0.58, abs=0.01)


@pytest.mark.parametrize(("weighting", "off"), [("uniform", 3.39), ("angle", 0.0)])
def test_a_cut_cones_rim_depends_on_the_weighting(weighting, off):
    cone = shapes.cone(cuts=[0.25])
    rim = vertex_normals(cone.vertices, cone.faces[:-14], weighting)[-16:]
    exact = cone_normal(cone.vertices[-16:])
    assert_allclose(angle_between(rim, exact), off, atol=0.01)


def test_the_map_is_right_with_the_bakers_tangents_and_seamed_without():
    cone = shapes.cone(apex="map")
    assert np.asarray(cone.normal_map).shape == (256, 256, 3)
    assert errors(cone, between=(0.05, 0.98)).max() < 0.45
    for fault, least in [
        ({"tangents": "face"}, 5),
        ({"flip_green": True}, 20),
        ({"srgb": True}, 20),
    ]:
        faulty = replace(cone, normal_map=replace(cone.normal_map, **fault))
        assert errors(faulty, between=(0.05, 0.98)).max() > least


@pytest.mark.parametrize(
    ("segments", "cuts"),
    [(3, ()), (4, ()), (5, ()), (8, ()), (40, ()), (16, [0.25]), (16, EIGHTHS)],
)
def test_the_map_serves_any_cone(segments, cuts):
    assert errors(shapes.cone(segments, "map", cuts), between=(0.05, 0.98)).max() < 1.5


def test_the_mapped_base_is_flat():
    hits = trace(Scene(shapes.cone(apex="map"), Camera((0.3, -6, 0.4))), (80, 80))
    assert angle_between(hits.normals, [0, -1, 0]).max() < 0.4


@pytest.mark.parametrize("shading", ["flat", "gouraud", "phong"])
def test_a_zero_apex_is_never_black(shading):
    scene = Scene(
        shapes.cone(apex="zero"), ABOVE, shading=shading, lighting=lambda n, *_: length(n)
    )
    assert np.asarray(render(scene, (51, 51), 1))[trace(scene, (51, 51)).mask].min() == 255


@pytest.mark.parametrize(
    "camera",
    [
        Camera((2, 3, 5)),
        Camera((2, -4, 3)),
        Camera((0, 0, 6)),
        Camera((0, -1.01, 6), (0, -1, 0)),
        Camera((2, -3, 0), (0, 1, 0), fov=60),
        Camera((-1, 3, 0.5), (0, 1, 0.5), fov=60),
        Camera((0.1, -0.4, 0.1), (1, -1, 0.4), fov=120),
        Camera((0, 5, 0), up=(0, 0, -1)),
    ],
    ids=["above", "below", "level", "rim", "along", "parallel", "inside", "down the axis"],
)
def test_the_exact_cone_is_the_limit_of_fine_ones(camera):
    exact, fine = (
        trace(Scene(shape, camera), (81, 81)) for shape in (Cone(), shapes.cone(720, "zero"))
    )
    assert exact.mask.sum() > 300 and np.count_nonzero(exact.mask != fine.mask) <= 40
    both = exact.mask & fine.mask
    apart = angle_between(exact.normals[both[exact.mask]], fine.normals[both[fine.mask]])
    assert np.mean(apart < 0.1) > 0.97
    assert dot(exact.normals, rays(camera, (81, 81))[exact.mask]).max() < 1e-6
