"""The logic behind the views of lessons 05 to 08."""

from dataclasses import replace

import numpy as np
import pytest

from lessons import (
    Camera,
    Scene,
    Sphere,
    Sun,
    angle_between,
    blinn_specular,
    direction_to,
    dot,
    face_normal,
    from_srgb,
    lambert,
    length,
    phong_specular,
    render,
    shapes,
    vertex_normals,
)
from lessons.course import crease_views, highlight_views, shading_views, vertex_views
from lessons.course.highlight_views import TRACK, leaning


@pytest.mark.parametrize("slices", [2, 3, 7, 12])
@pytest.mark.parametrize("reach", [0.2, 0.65, 1])
def test_cutting_the_top_moves_each_weighting_as_its_closed_form_says(slices, reach):
    vertices, faces = vertex_views.cut_corner(slices, reach)
    sides = [(0, 1, 0)] * slices + [(0, 0, 1)] * 2 + [(1, 0, 0)] * 2
    assert np.allclose(face_normal(*vertices[faces.T]), sides)
    for weighting, top in [("uniform", slices / 2), ("area", reach**2), ("angle", 1)]:
        normal = vertex_normals(vertices, faces, weighting)[0]
        assert angle_between(normal, (1, top, 1)) < 1e-6


@pytest.mark.parametrize("apart", [0, 30, 90, 125])
def test_the_marked_glint_is_the_peak_of_both_highlights(apart):
    lamp, eye = TRACK * leaning(-70), TRACK * leaning(apart - 70)
    points = leaning(np.arange(-180, 180, 0.25))
    for highlight in (phong_specular, blinn_specular):
        values = highlight(points, direction_to(points, lamp), direction_to(points, eye), 20)
        assert np.allclose(highlight_views.glint_on_ball(lamp, eye), points[values.argmax()])


@pytest.mark.parametrize("apart", [130, 180])
def test_a_lamp_behind_the_ball_leaves_no_glint(apart):
    assert highlight_views.glint_on_ball(TRACK * leaning(0), TRACK * leaning(apart)) is None


def test_the_matte_lobe_is_a_half_circle_and_a_highlights_points_along_the_mirror_direction():
    matte = highlight_views.lobe(lambda n, to_light, *_: lambert(n, to_light), 60, 10)
    assert np.allclose(length(matte), 0.5)
    for highlight in (phong_specular, blinn_specular):
        lobe = highlight_views.lobe(highlight, 40, 10)
        assert np.allclose(lobe[length(lobe).argmax()], leaning(40))


def test_the_true_outline_lies_on_the_sphere_where_rays_graze_it():
    scene = Scene(Sphere(), Camera((1, 2, 3), target=(0.3, -0.2, 0.1)))
    points = shading_views.true_outline(scene)[0].points
    assert np.allclose(length(points), 1)
    assert np.allclose(dot(points, points - scene.camera.eye), 0)


@pytest.mark.parametrize("shading", ["gouraud", "phong"])
def test_the_scanline_is_the_middle_row_of_the_picture(shading):
    camera = Camera((0, 0, 4), fov=2 * np.degrees(np.arcsin(1 / 4)))  # the ball just fills it
    gray = replace(shading_views.GLOSSY, color=(0.3, 0.3, 0.3))
    scene = Scene(shapes.sphere(16), camera, Sun((-1, 0, 2)), gray, shading)
    x, brightness = shading_views.along_the_equator(scene, 201)
    row = np.asarray(render(scene, (201, 201), samples=1))[100, :, 0] / 255
    inner = slice(2, -2)
    assert np.allclose(
        from_srgb(row[((x + 1) * 100.5).astype(int)])[inner], brightness[inner], atol=0.015
    )


@pytest.mark.parametrize("split, normals", [((), 1), ((0,), 1), ((0, 2), 2), ((0, 1, 2), 3)])
def test_it_takes_two_splits_to_give_a_vertex_a_second_normal(split, normals):
    view = crease_views.one_corner()
    assert view.fn(split)[-1].endswith(f"Normals at this vertex: {normals}.")
    view.close()


@pytest.mark.parametrize("angle", [0, 1, 22, 23, 60, 61, 90, 91])
@pytest.mark.parametrize("shape, sides", [("cylinder", 16), ("six-sided", 6)])
def test_the_crease_slider_splits_as_corner_normals_does(angle, shape, sides):
    view = crease_views.crease_slider(lambda mesh: 0)
    shown = view.fn(angle, shape)[0].scene.shape
    assert np.allclose(shown.normals, shapes.cylinder(sides).smoothed(angle).normals)
    view.close()
