from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from scenes import levels_apart, moved, rotation

from lessons import (
    Camera,
    Mesh,
    NormalMap,
    Scene,
    angle_between,
    decode_normal,
    encode_normal,
    from_srgb,
    normalize,
    render,
    shapes,
    tangent_to_world,
    trace,
)

LEANING = normalize([0.3, 0.5, 0.8])
EVEN = np.tile(encode_normal(LEANING), (2, 2, 1))
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
FACES = [[0, 1, 2], [0, 2, 3]]
FRONT = Camera((0, 0, 1), fov=90)  # the wall fills the picture exactly


def wall(normal_map, uvs=SQUARE):
    return Mesh(np.c_[2 * SQUARE - 1, [0] * 4], FACES, None, np.asarray(uvs)[FACES], normal_map)


def normals(mesh, camera=FRONT, size=(8, 8)):
    return trace(Scene(mesh, camera), size).normals


def bumps(size=8):
    return np.random.default_rng(0).integers([70, 70, 200], [190, 190, 256], (size, size, 3), "u1")


def test_the_flat_color_is_nearly_flat_unless_read_as_srgb():
    color = np.array([128, 128, 255]) / 255
    assert angle_between(decode_normal(color), [0, 0, 1]) == pytest.approx(0.318, abs=1e-3)
    assert angle_between(decode_normal(from_srgb(color)), [0, 0, 1]) == pytest.approx(38.8, abs=0.1)


def test_tangent_to_world_follows_the_frame():
    assert_allclose(tangent_to_world(LEANING, *rotation(1)), LEANING @ rotation(1))


@pytest.mark.parametrize(
    ("uvs", "expected"),
    [
        (SQUARE, LEANING),
        (SQUARE * [-1, 1], LEANING * [-1, 1, 1]),
        (SQUARE * [1, -1], LEANING * [1, -1, 1]),
        (SQUARE[:, ::-1], LEANING[[1, 0, 2]]),
        (SQUARE * [7, 1e-7] - 3, LEANING),
        (SQUARE * 0, [0, 0, 1]),
    ],
    ids=["plain", "u mirrored", "v mirrored", "swapped", "stretched", "without area"],
)
def test_red_is_along_u_and_green_along_v(uvs, expected):
    assert_allclose(normals(wall(EVEN, uvs)), [expected] * 64, atol=1e-5)


def test_the_switches_flip_green_and_decode_srgb():
    flipped, dark = (normals(wall(NormalMap(EVEN, **{k: True}))) for k in ("flip_green", "srgb"))
    assert_allclose(flipped[0], LEANING * [1, -1, 1], atol=1e-5)
    assert_allclose(dark[0], decode_normal(from_srgb(EVEN[0, 0])), atol=1e-5)


@pytest.mark.parametrize("shift", [0, -2, 1000])
def test_the_map_lies_upright_and_repeats(shift):
    image = bumps()[:5]
    found = normals(wall(image, SQUARE * [2, 1] + shift), FRONT, (80, 80))
    centers = found.reshape(80, 80, 3)[7:9, 2::5].mean(axis=0)
    assert angle_between(centers, decode_normal(np.tile(image[0] / 255, (2, 1)))).max() < 2


def test_texels_are_blended_bilinearly():
    image = bumps() / 255
    assert_allclose(normals(wall(image)), decode_normal(image).reshape(-1, 3), atol=1e-4)
    between = sum(np.roll(image, (y, -x), (0, 1)) for y in (0, 1) for x in (0, 1)) / 4
    found = normals(wall(image, SQUARE + 1 / 16))
    assert_allclose(found, decode_normal(between).reshape(-1, 3), atol=1e-4)


def test_from_behind_the_mapped_normal_is_turned_whole():
    assert_allclose(normals(wall(EVEN), Camera((0, 0, -1), fov=90))[0], -LEANING, atol=1e-5)


@pytest.mark.parametrize("name", ["sphere", "torus", "cube", "cylinder"])
def test_a_map_tilts_every_shape_by_its_own_angle(name):
    plain, camera = getattr(shapes, name)(), Camera((3, 4, 5))
    tilted = normals(replace(plain, normal_map=EVEN), camera, (61, 61))
    expected = angle_between(LEANING, [0, 0, 1])
    assert_allclose(angle_between(tilted, normals(plain, camera, (61, 61))), expected, atol=0.01)


def test_a_mirrored_mesh_has_mirrored_bumps():
    ring, mirror = replace(shapes.torus(), normal_map=bumps()), np.diag([-1, 1, 1])
    hits, seen = (
        trace(Scene(m, Camera((0, 4, 5))), (40, 40)) for m in (ring, ring.transformed(mirror))
    )
    one, other = np.zeros((2, 40, 40, 3))
    one[hits.mask], other[seen.mask] = hits.normals, seen.normals
    assert_allclose(other[:, ::-1] @ mirror, one, atol=2e-3)


@pytest.mark.parametrize(("scale", "offset"), [(1e-8, 0), (1, 4e6)])
def test_render_shows_the_bumps_at_any_size_and_place(scale, offset):
    scene = Scene(replace(shapes.torus(), normal_map=bumps()))
    picture = render(scene, (64, 64), 1)
    assert levels_apart(picture, render(Scene(shapes.torus()), (64, 64), 1)).max() > 30
    assert levels_apart(picture, render(moved(scene, scale, offset), (64, 64), 1)).max() <= 1


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_a_png_can_be_brought_in_any_form(mode, tmp_path):
    image = Image.fromarray(bumps()).convert(mode)
    image.save(path := tmp_path / "bumps.PNG")
    with path.open("rb") as file:
        for source in (path, str(path), file, image):
            assert np.array_equal(NormalMap(source), image.convert("RGB"))
