"""What the diagrams of lessons 01 to 04 claim is true."""

import numpy as np
import pytest

from lessons import (
    direction_to,
    dot,
    hit_sphere,
    hit_triangle,
    length,
    normalize,
    trace,
)
from lessons.course import (
    blending_views,
    lambert_views,
    light_views,
    sketch,
    sphere_views,
    triangle_views,
)

POINTS = np.random.default_rng(1).uniform(-2.5, 2.5, (200, 2))


def test_the_roots_lie_on_the_circle_and_the_first_positive_one_is_the_hit():
    for origin, direction in zip(POINTS, POINTS[::-1], strict=True):
        roots = sphere_views.crossings(origin, direction)
        reach = length(origin + roots[:, None] * direction - sphere_views.CENTER)
        hit = hit_sphere(origin, direction, sphere_views.CENTER, sphere_views.RADIUS)
        assert reach == pytest.approx(sphere_views.RADIUS)
        assert min(roots[roots > 0], default=np.inf) == pytest.approx(hit)
        assert ("misses" in sphere_views.verdict(roots)) == np.isinf(hit)


@pytest.mark.parametrize("tilt", [0, 30, -45, 60, 135])
def test_the_beam_ends_on_the_sheet_and_spreads_by_the_cosine(tilt):
    ends, caught = lambert_views.beam_ends(tilt)
    assert caught.all()
    assert dot(ends, sketch.heading(tilt)) == pytest.approx(0)
    assert length(ends[0] - ends[-1]) == pytest.approx(1 / abs(np.cos(np.radians(tilt))))


def test_an_edge_on_sheet_lets_the_beam_pass():
    assert lambert_views.beam_ends(90)[1].sum() <= 1  # the middle ray touches its edge


def test_a_sun_overhead_shadows_the_disc_under_the_ball():
    floor, up = sketch.lifted(POINTS) - [0, 1, 0], np.array([0.0, 1, 0])
    shadow = light_views.in_shadow(floor, np.broadcast_to(up, floor.shape), up)
    assert (shadow == (length(POINTS) < 1)).all()


def test_the_ball_casts_no_shadow_on_its_own_lit_side():
    normals = normalize(np.random.default_rng(2).normal(size=(500, 3)))
    assert not light_views.in_shadow(0.998 * normals, normals, np.array([0.6, 0.8, 0])).any()


def test_winding_names_the_way_that_the_corners_run():
    corners = np.array([(1, 1), (4, 1), (2, 3)])
    assert triangle_views.winding(corners) == (6, "counterclockwise")
    assert triangle_views.winding(corners[::-1]) == (-6, "clockwise")
    assert triangle_views.winding(corners[[0, 0, 1]]) == (0, "in a line")


def test_the_edges_say_yes_just_where_a_ray_hits():
    origin, corners = np.array([1, 3, 2]), sketch.lifted(triangle_views.TRIANGLE)
    t, _ = hit_triangle(origin, sketch.lifted(POINTS) - origin, *corners)
    noes = np.array(
        [(triangle_views.edge_tests(p, triangle_views.TRIANGLE) < 0).sum() for p in POINTS]
    )
    assert ((noes == 0) == np.isfinite(t)).all()
    assert set(noes) == {0, 1, 2}


def test_the_strip_is_joined_front_to_back():
    strip = triangle_views.moebius_strip()
    assert strip.vertices[:4] == pytest.approx(strip.vertices[:-5:-1])
    assert dot(strip.face_normals[2], strip.face_normals[-3]) < -0.9


def test_the_weights_shown_add_up_to_one():
    for point in POINTS:
        weights = blending_views.weights_at(point)
        shown = [float(f"{weight:.2f}") for weight in blending_views.rounded(weights)]
        assert sum(shown) == pytest.approx(1)
        assert shown == pytest.approx(weights, abs=0.01)


def test_a_handle_is_kept_inside_and_left_alone_there():
    for point in POINTS:
        kept = blending_views.inside(point)
        assert blending_views.weights_at(kept).min() > -1e-12
        assert np.allclose(kept, point) == (blending_views.weights_at(point).min() >= 0)


def test_the_outline_has_both_dark_and_bright_slivers():
    scene = blending_views.side_lit_ball()
    hits = trace(scene, (150, 150))
    turned_away = dot(hits.normals, hits.to_viewer) < 0
    cosines = dot(hits.normals, direction_to(hits.points, scene.lights[0].position))[turned_away]
    assert (dot(hits.face_normals, hits.to_viewer) > 0).all()
    assert (cosines > 0.4).sum() > 50
    assert (cosines < -0.4).sum() > 50


def test_somewhere_in_the_last_triangle_n_lies_along_l():
    view, cosines = blending_views.three_arrows(), []
    for point in POINTS / 2:
        text = view.fn(blending_views.inside(point))[-1]
        cosines.append(float(text.split("N·L = ")[1].split()[0]))
    view.close()
    assert max(cosines) == 1
