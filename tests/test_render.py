"""What `trace` and `render` draw, against closed forms."""

import io
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from scenes import GLOSSY, hard, levels_apart, lumpy, moved, rays, rotation, sheet

from lessons import (
    Camera,
    Cone,
    Material,
    Mesh,
    PointLight,
    Scene,
    Sphere,
    Sun,
    blend,
    blinn_specular,
    direction_to,
    from_srgb,
    ggx_specular,
    hit_sphere,
    lambert,
    length,
    normalize,
    phong_specular,
    render,
    shapes,
    to_srgb,
    trace,
)

SIZE = (72, 56)
each_shading = pytest.mark.parametrize("shading", ["flat", "gouraud", "phong"])
BALL = Scene(
    Sphere((1, -2, 3), 1.5), Camera((3, 1, 9), (1.3, -2, 3)), PointLight((-2, 3, 9)), GLOSSY
)
WALL = Mesh([[-9, -9, 0], [9, -9, 0], [9, 9, 0], [-9, 9, 0]], [[0, 1, 2], [0, 2, 3]])


def assert_shows(scene, colors):
    shown = np.asarray(render(scene, SIZE, samples=1))[trace(scene, SIZE).mask]
    assert len(shown) > 100
    assert_allclose(shown, np.broadcast_to(255 * to_srgb(colors), shown.shape), atol=0.75)


@pytest.mark.parametrize("eye", [(3, 1, 9), (1.5, -1, 4.2), (1.2, -2.4, 3.5)], ids=str)
def test_a_sphere_is_ray_traced_from_outside_and_inside(eye):
    scene = replace(BALL, camera=Camera(eye, (1.9, -2, 3), fov=70))
    hits, through = trace(scene, SIZE), rays(scene.camera, SIZE)
    t = hit_sphere(eye, through, (1, -2, 3), 1.5)
    assert np.array_equal(hits.mask, np.isfinite(t))
    points = eye + t[hits.mask, None] * through[hits.mask]
    assert_allclose(hits.points, points, atol=1e-6)
    side = np.sign(length(np.subtract(eye, (1, -2, 3))) - 1.5)
    assert_allclose(hits.normals, side * (points - (1, -2, 3)) / 1.5, atol=1e-5)
    assert not hasattr(hits, "faces") and not hasattr(hits, "weights")


def test_backfaces_of_a_sphere_seen_from_inside():
    scene = Scene(Sphere(), Camera((0, 0, 0.5)))
    kept = trace(replace(scene, backfaces="keep"), SIZE)
    assert_allclose(kept.normals, -trace(scene, SIZE).normals)
    assert not trace(replace(scene, backfaces="cull"), SIZE).mask.any()


@pytest.mark.parametrize("shape", [BALL.shape, lumpy().transformed(np.eye(3) * 2)], ids=str)
@pytest.mark.parametrize(
    ("highlight", "shininess"), [(blinn_specular, 30), (phong_specular, 9), (ggx_specular, 0.5)]
)
def test_a_pixel_is_ambient_plus_each_lights_share(shape, highlight, shininess):
    bulb = PointLight((-2, 3, 9), (1, 0.5, 0.2), intensity=40, falloff=True)
    lights = [bulb, Sun((6, 2, 3), "#4080ff", 0.8)]
    material = replace(GLOSSY, highlight=highlight, shininess=shininess)
    scene = Scene(shape, lights=lights, material=material)
    hits, color = trace(scene, SIZE), np.array(GLOSSY.color)

    def share(to_light):
        glint = highlight(hits.normals, to_light, hits.to_viewer, shininess)
        return color * lambert(hits.normals, to_light)[:, None] + 0.4 * glint[:, None]

    fade = 40 / length(hits.points - bulb.position)[:, None] ** 2
    from_bulb = fade * bulb.color * share(direction_to(hits.points, bulb.position))
    from_sun = 0.8 * from_srgb(np.array([0x40, 0x80, 0xFF]) / 255) * share(np.array([6, 2, 3]) / 7)
    assert_shows(scene, 0.05 * color + from_bulb + from_sun)


@each_shading
def test_without_lights_only_the_ambient_term_is_left(shading):
    scene = Scene(lumpy(), lights=[], material=GLOSSY, shading=shading)
    assert_shows(scene, np.multiply(GLOSSY.color, 0.05))


@each_shading
@pytest.mark.parametrize(
    "lighting",
    [lambda n, *_: length(n) / 2, lambda n, *_: 0 * n + 0.5, lambda *_: 0.5, lambda *_: [0.5] * 3],
    ids=["brightness", "color", "one number", "one color"],
)
def test_a_lighting_function_replaces_the_materials_term(shading, lighting):
    sun = Sun((1, 1, 1), (1, 0.5, 0), 1.5)
    scene = Scene(lumpy(), lights=sun, material=GLOSSY, shading=shading, lighting=lighting)
    assert_shows(scene, np.multiply(GLOSSY.color, 0.05) + [0.75, 0.375, 0])


def test_gouraud_under_a_sun_is_phong_without_the_renormalizing():
    mesh, matte = sheet(5), Material((1, 1, 1), ambient=0, specular=0)
    scene = Scene(
        mesh, lights=Sun((0.1, 1, 0.2)), material=matte, shading="gouraud", backfaces="keep"
    )
    hits = trace(scene, SIZE)
    sagging = blend(hits.weights, *mesh.normals[hits.faces].swapaxes(0, 1))
    assert_shows(scene, lambert(sagging, normalize([0.1, 1, 0.2]))[:, None])


@each_shading
def test_the_face_normal_stands_in_for_zero_normals(shading):
    faceted = replace(hard("torus"), shape=lumpy().smoothed(0), shading=shading)
    zeroed = replace(faceted, shape=replace(faceted.shape, normals=0 * faceted.shape.normals))
    assert levels_apart(render(faceted, SIZE), render(zeroed, SIZE)).max() <= 1


def test_the_flip_is_decided_by_the_face_normal():
    leaning = replace(WALL, normals=np.tile([0.96, 0, 0.28], (2, 3, 1)))
    for z in (3, -3):
        normals = trace(Scene(leaning, Camera((0, 0, z), fov=120)), SIZE).normals
        assert_allclose(normals, [np.sign(z) * leaning.normals[0, 0]] * len(normals), atol=1e-6)


def test_shading_does_not_apply_to_exact_shapes():
    for shape in (Sphere(), Cone()):
        flat, phong = (render(Scene(shape, shading=name), SIZE) for name in ("flat", "phong"))
        assert np.array_equal(flat, phong)


@pytest.mark.parametrize(
    ("scale", "offset"), [(1e-8, 0), (1, 4e6), (1e-25, 0), (1e25, 0), (1e-3, -4e6)]
)
@pytest.mark.parametrize("kind", ["flat", "gouraud", "phong", "exact"])
def test_size_and_place_do_not_change_the_picture(kind, scale, offset):
    scene = BALL if kind == "exact" else replace(hard("torus"), shading=kind)
    apart = levels_apart(render(scene, SIZE, 1), render(moved(scene, scale, offset), SIZE, 1))
    assert np.count_nonzero(apart > 1) <= 2


@pytest.mark.parametrize("scale", [1e-8, 1e8])
def test_falloff_works_at_any_scale(scale):
    def picture(scale):
        bulb = PointLight(np.multiply((1, 2, 3), scale), intensity=6 * scale**2, falloff=True)
        return render(Scene(Sphere(radius=scale), lights=bulb), SIZE)

    assert levels_apart(picture(1), picture(scale)).max() <= 1


@pytest.mark.parametrize("distance", [1e3, 1e6])
def test_a_long_lens_still_finds_the_nearest_face(distance):
    def seen(distance):
        fov = np.degrees(3 / distance)
        return render(Scene(lumpy(60), Camera((0, 0, distance), fov=fov), Sun((1, 2, 3))), SIZE, 1)

    assert np.mean(levels_apart(seen(distance), seen(3e3)) > 3) < 0.01


def test_turning_the_whole_scene_turns_the_normals():
    scene, turn = hard("torus"), rotation(7)
    camera = replace(scene.camera, eye=turn @ scene.camera.eye, up=turn[:, 1])
    turned = trace(Scene(scene.shape.transformed(turn), camera), SIZE)
    assert_allclose(turned.normals, trace(scene, SIZE).normals @ turn.T, atol=1e-4)


@pytest.mark.parametrize("size", [(8, 8), (9, 9), (16, 16), (33, 17), (1, 1), (1, 40), (300, 1)])
@pytest.mark.parametrize("eye", [(0, 1, 0), (0, -1, 0)])
def test_no_pixel_is_lost_where_edges_run_through_pixel_centers(size, eye):
    floor = sheet(16, bump=0)
    fov = 2 * np.degrees(np.arctan(size[1] / max(size)))
    assert trace(Scene(floor, Camera(eye, up=(0, 0, -1), fov=fov)), size).mask.all()


@pytest.mark.parametrize("mesh", [shapes.cube(), shapes.sphere(4), shapes.sphere(100)], ids=str)
@pytest.mark.parametrize("target", [(0, 0, -1), (1, 0, 0), (1, 1, 1), (1, 0, 1)])
def test_a_closed_mesh_seen_from_its_center_has_no_gaps(mesh, target):
    for fov in (90, 170):
        assert trace(Scene(mesh, Camera((0, 0, 0), target, fov=fov)), (65, 65)).mask.all()


@each_shading
@pytest.mark.parametrize(
    "camera",
    [
        Camera((0, 0, 5), (0, 0, 9)),
        Camera((20, 0, 0)),
        Camera((1, 2, 0)),
        Camera((0, 0, 5), (90, 0, 4)),
    ],
    ids=["facing away", "edge-on", "in its plane", "out of view"],
)
def test_seeing_nothing_gives_the_background(camera, shading):
    scene = Scene(WALL, camera, shading=shading, background="#102030")
    hits = trace(scene, SIZE)
    assert hits.points.shape == hits.normals.shape == hits.weights.shape == (0, 3)
    assert np.all(np.asarray(render(scene, SIZE)) == [0x10, 0x20, 0x30])
    assert np.asarray(hits.picture(lambert(hits.normals, [0, 0, 1]))).shape == (56, 72, 3)


@pytest.mark.parametrize("seed", range(6))
def test_an_eye_on_the_surface_sees_finite_things(seed):
    mesh = lumpy(8, seed)
    corners = mesh.vertices[mesh.faces[9]]
    for eye in (corners[0], corners[:2].mean(axis=0), corners.mean(axis=0)):
        hits = trace(Scene(mesh, Camera(eye, fov=120)), SIZE)
        assert np.isfinite([hits.points, hits.normals, hits.weights, hits.to_viewer]).all()
        assert hits.weights.min() > -1e-3


def test_faces_without_area_and_unused_vertices_change_nothing():
    mesh = replace(lumpy(), normals=None)
    littered = Mesh([*mesh.vertices, [500, 0, 0]], [*mesh.faces, [0, 0, 0], [3, 3, 60]])
    assert np.array_equal(render(Scene(littered), SIZE), render(Scene(mesh), SIZE))
    assert not trace(Scene(Mesh([[1, 2, 3]], [[0, 0, 0]])), SIZE).mask.any()


@pytest.mark.parametrize(
    "shape",
    [Sphere((4e6, 1, 2), 0.01), Cone(), shapes.cube(), shapes.torus(), shapes.sphericon(), WALL]
    + [sheet(bump=0).transformed(rotation(seed)) for seed in range(8)],
    ids=lambda shape: type(shape).__name__,
)
def test_the_default_camera_frames_and_the_default_light_lights(shape):
    scene = Scene(shape)
    mask = trace(scene, (64, 64)).mask
    assert mask.mean() > 0.1 and mask.sum() == mask[1:-1, 1:-1].sum()
    assert np.asarray(render(scene, (64, 64)))[mask].max() > 128


@pytest.mark.parametrize("samples", [2, 3])
@pytest.mark.parametrize("size", [(31, 17), (301, 203)])
def test_antialiasing_averages_light_and_not_bytes(samples, size):
    scene, (width, height) = hard("torus"), size
    fine = from_srgb(np.asarray(render(scene, (width * samples, height * samples), 1)) / 255)
    mean = fine.reshape(height, samples, width, samples, 3).mean(axis=(1, 3))
    assert_allclose(np.asarray(render(scene, size, samples)), 255 * to_srgb(mean), atol=1.2)


def test_only_the_default_is_antialiased():
    scene = Scene(Sphere(), lighting=lambda *_: 1, background=(0, 0, 0))
    assert len(np.unique(render(scene, SIZE, samples=1))) == 2 < len(np.unique(render(scene, SIZE)))


def test_hits_put_values_back_into_a_picture():
    hits = trace(BALL, SIZE)
    count = len(hits.points)
    for values, encode, expected in [
        (np.full(count, 0.5), True, 188),
        (np.full(count, 0.5), False, 128),
        (np.tile([7, -1, 0.5], (count, 1)), True, [255, 0, 188]),
        (np.tile([np.inf, np.nan, -np.inf], (count, 1)), True, [255, 0, 0]),
        (np.ones(count, bool), True, 255),
    ]:
        assert np.all(np.asarray(hits.picture(values, encode=encode))[hits.mask] == expected)
    shown = np.asarray(hits.picture((hits.normals + 1) / 2, encode=False))
    assert_allclose(shown[hits.mask], 255 * (hits.normals + 1) / 2, atol=0.6)


def test_hits_and_render_share_the_scenes_background():
    scene = replace(BALL, background="white")
    hits = trace(scene, SIZE)
    assert np.all(np.asarray(hits.picture(hits.normals[:, 0]))[~hits.mask] == 255)


def test_a_picture_shows_and_saves_itself(tmp_path):
    picture = render(BALL, SIZE)
    pixels = np.asarray(picture)
    assert pixels.shape == (56, 72, 3) and pixels.dtype == np.uint8
    assert np.array_equal(Image.open(io.BytesIO(picture._repr_png_())), pixels)
    picture.save(tmp_path / "ball.PNG")
    assert np.array_equal(Image.open(tmp_path / "ball.PNG"), pixels)


def test_only_closed_meshes_that_face_away_from_their_center_are_star_shaped():
    stars = [shapes.sphere(), shapes.cube(), shapes.cone(), shapes.cylinder(), hard("spiky").shape]
    assert all(mesh.star_shaped for mesh in stars)
    others = ["torus", "open", "a ball with an opening", "a ball punched through"]
    assert not any(hard(name).shape.star_shaped for name in others)
    assert not Mesh(stars[0].vertices, stars[0].faces[:, ::-1]).star_shaped


@each_shading
def test_a_few_pixels_of_a_dense_mesh_are_as_in_a_larger_picture(shading):
    scene = replace(hard("dense, wound both ways"), shading=shading)
    few, many = (render(scene, (side, side), samples=1) for side in (31, 279))
    assert levels_apart(few, np.asarray(many)[4::9, 4::9]).max() <= 1
