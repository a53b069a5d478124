"""The renderer beside `hit_triangle`, Mitsuba 3 and OpenGL."""

import re
from dataclasses import replace

import numpy as np
import pytest
from conftest import missing, need
from scenes import HARD, first_hits, hard, levels_apart, rays

from lessons import Mesh, blend, hit_triangle, length, render, trace

SIZE = (200, 150)
BACKFACES = ["flip", "keep", "cull"]


@pytest.fixture(scope="module")
def opengl():
    need("moderngl")
    from benchmarks.peers.opengl import OpenGL, context

    try:
        context()
    except Exception as error:  # moderngl raises no narrower kind
        missing(f"OpenGL cannot start without EGL: {error}")
    return OpenGL


@pytest.fixture(scope="module")
def mitsuba():
    need("mitsuba")
    from benchmarks.peers.mitsuba import Mitsuba

    return Mitsuba


def distances(scene, hits):
    image = np.full(hits.mask.shape, np.inf)
    image[hits.mask] = length(hits.points - scene.camera.eye)
    return image


@pytest.mark.parametrize("backfaces", ["flip", "cull"])
@pytest.mark.parametrize("name", HARD)
def test_each_hit_is_the_nearest_that_hit_triangle_finds(name, backfaces):
    scene = replace(hard(name), backfaces=backfaces)
    count = min(3000, 1_000_000 // len(scene.shape.faces))
    some = np.random.default_rng(0).choice(SIZE[0] * SIZE[1], count, replace=False)
    expected = first_hits(scene, rays(scene.camera, SIZE).reshape(-1, 3)[some])
    found = distances(scene, trace(scene, SIZE)).ravel()[some]
    np.testing.assert_allclose(found, expected, rtol=1e-5)


@pytest.mark.parametrize("name", HARD)
def test_faces_weights_and_points_tell_one_story(name):
    scene = hard(name)
    hits, through = trace(scene, SIZE), rays(scene.camera, SIZE)
    corners = scene.shape.vertices[scene.shape.faces[hits.faces].T]
    t, weights = hit_triangle(scene.camera.eye, through[hits.mask], *corners)
    met = np.isfinite(t)
    assert len(t) > 2000 and met.mean() > 0.9995  # the rest lie on an edge
    np.testing.assert_allclose(hits.weights[met], weights[met], atol=1e-3)
    np.testing.assert_allclose(hits.weights.sum(axis=1), 1, atol=1e-6)
    np.testing.assert_allclose(hits.to_viewer, -through[hits.mask], atol=1e-5)
    center = scene.shape.center
    gap = blend(hits.weights, *(corners - center)) - (hits.points - center)
    assert length(gap).max() < 1e-4 * scene.shape.radius


@pytest.mark.parametrize("name", HARD)
def test_hits_agree_with_mitsuba(name, mitsuba):
    scene = hard(name)
    size, theirs = (81, 60), mitsuba(scene, SIZE)
    found = np.array([theirs.hit(scene, ray) for ray in rays(scene.camera, size).reshape(-1, 3)])
    hits = trace(scene, size)
    assert np.count_nonzero(hits.mask.ravel() != np.isfinite(found[:, 0])) <= 1
    t, faces, *weights = found[hits.mask.ravel()].T
    assert np.mean(faces == hits.faces) > 0.998
    assert np.isclose(length(hits.points - scene.camera.eye), t, rtol=1e-4, atol=0).mean() > 0.999
    assert np.quantile(np.abs(np.transpose(weights) - hits.weights), 0.998) < 5e-3


@pytest.mark.parametrize("size", [(200, 150), (63, 97), (400, 400)], ids=str)
@pytest.mark.parametrize("name", [name for name in HARD if re.search("dense|spiky|ball", name)])
def test_no_visible_face_is_ruled_out_as_hidden(name, size):
    """At every pixel, the nearest hit is the nearer of the nearest front and the nearest back."""
    scene = hard(name)
    fronts = replace(scene, backfaces="cull")
    backs = replace(fronts, shape=Mesh(scene.shape.vertices, scene.shape.faces[:, ::-1]))
    both, front, back = (distances(s, trace(s, size)) for s in (scene, fronts, backs))
    np.testing.assert_allclose(both, np.minimum(front, back), rtol=1e-7)


@pytest.mark.parametrize("backfaces", BACKFACES)
@pytest.mark.parametrize("shading", ["flat", "gouraud", "phong"])
@pytest.mark.parametrize("name", HARD)
def test_pictures_agree_with_opengl(name, shading, backfaces, opengl):
    scene, size = replace(hard(name), shading=shading, backfaces=backfaces), (400, 300)
    theirs = opengl(scene, size)
    apart = levels_apart(theirs.draw(scene), render(scene, size, samples=1))
    covered = theirs.mask | trace(scene, size).mask
    assert covered.any() or backfaces == "cull"
    assert np.count_nonzero(apart > 2) <= 0.005 * covered.sum()
