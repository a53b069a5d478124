"""What is kept between frames is never stale, never grows without end, and is safe for threads."""

import gc
import threading
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from scenes import hard, lumpy

from lessons import (
    Camera,
    Material,
    Scene,
    Sphere,
    Sun,
    corner_normals,
    lambert,
    render,
    shapes,
    trace,
)
from lessons.rendering import sight

SIZE = (64, 48)


def afresh(scene):
    """An equal scene whose mesh has never been drawn, with nothing kept that it could share."""
    sight._kept.clear()
    return replace(scene, shape=replace(scene.shape))


@pytest.mark.parametrize(
    "change",
    [
        {"shape": lumpy()},
        {"camera": Camera((1.3, 1.9, 4.1), fov=41)},
        {"camera": Camera((1.3, 1.9, 4.1), up=(1, 1, 0), fov=40)},
        {"lights": Sun((1, 0, 0))},
        {"material": Material("teal")},
        {"shading": "flat"},
        {"shading": "gouraud"},
        {"backfaces": "keep"},
        {"backfaces": "cull"},
        {"background": "white"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_any_change_shows_in_the_next_frame(change):
    scene = hard("inside out")
    before, _ = render(scene, SIZE), trace(scene, SIZE).normals
    changed = replace(scene, **change)
    after, normals = render(changed, SIZE), trace(changed, SIZE).normals
    assert not np.array_equal(after, before)
    assert np.array_equal(after, render(afresh(changed), SIZE))
    assert np.array_equal(normals, trace(afresh(changed), SIZE).normals)
    assert np.array_equal(before, render(afresh(scene), SIZE))


@pytest.mark.parametrize("shading", ["flat", "gouraud", "phong"])
@pytest.mark.parametrize(
    "change, shared",
    [
        (lambda mesh: {"normals": mesh.normals + [0.5, 0, 0]}, True),
        (lambda mesh: {"uvs": mesh.uvs / 3, "normal_map": np.full((2, 2, 3), 0.7)}, True),
        (lambda mesh: {"vertices": mesh.vertices * 0.9}, False),
        (lambda mesh: {"faces": mesh.faces[::-1]}, False),
    ],
    ids=["normals", "map", "vertices", "faces"],
)
def test_meshes_with_the_same_triangles_share_visibility_and_nothing_else(change, shared, shading):
    scene = afresh(replace(hard("torus"), shading=shading))
    other = replace(scene, shape=replace(scene.shape, **change(scene.shape)))
    masks = [sight.look(s, SIZE).nearness for s in (scene, other)]
    assert np.shares_memory(*masks) == shared
    picture, hits = render(other, SIZE, 1), trace(other, SIZE)
    assert np.array_equal(picture, render(afresh(other), SIZE, 1))
    for name in ("normals", "uvs", "corner_normals"):
        assert np.array_equal(getattr(hits, name), getattr(trace(afresh(other), SIZE), name))


def test_the_same_rays_serve_a_large_picture_and_a_small_smooth_one():
    scene = afresh(hard("torus"))
    ways = [((96, 96), 1), ((48, 48), 2), ((32, 32), 3)]
    pictures = [render(scene, *way) for way in ways]  # all before `afresh` drops their rays
    for picture, way in zip(pictures, ways, strict=True):
        assert np.array_equal(picture, render(afresh(scene), *way))


def test_moving_the_light_traces_nothing_again():
    scene = hard("torus")
    normals = trace(scene, SIZE).normals
    assert np.shares_memory(trace(replace(scene, lights=Sun((1, 2, 3))), SIZE).normals, normals)


@pytest.mark.parametrize("name", ["mask", "points", "normals", "to_viewer", "faces", "weights"])
def test_writing_into_hits_cannot_spoil_the_next_trace(name):
    scene = afresh(hard("torus"))
    with suppress(ValueError):
        getattr(trace(scene, SIZE), name)[...] = 0
    assert getattr(trace(scene, SIZE), name).any()


def test_replacing_the_normals_of_hits_cannot_spoil_the_next_trace():
    scene = afresh(hard("torus"))
    hits = trace(scene, SIZE)
    with suppress(AttributeError):
        hits.normals = -hits.normals
    assert np.array_equal(trace(scene, SIZE).normals, trace(afresh(scene), SIZE).normals)


@pytest.mark.parametrize("shading", ["flat", "gouraud", "phong"])
def test_a_lighting_function_that_changes_its_arguments_spoils_nothing(shading):
    def careless(*vectors):
        for vector in vectors:
            vector *= 0
        return 1

    scene = afresh(replace(hard("torus"), shading=shading))
    with suppress(ValueError):
        render(replace(scene, lighting=careless), SIZE)
    assert np.array_equal(render(scene, SIZE), render(afresh(scene), SIZE))


def test_old_meshes_are_let_go():
    meshes = []
    for _ in range(60):
        render(scene := Scene(shapes.cube()), (8, 8))
        meshes.append(weakref.ref(scene.shape))
    gc.collect()
    assert sum(mesh() is not None for mesh in meshes) <= 20


@pytest.mark.parametrize("shape", [shapes.torus(), Sphere()], ids=["mesh", "exact"])
def test_orbiting_holds_a_bounded_amount_of_memory(shape):
    def orbit(steps):
        for step in steps:
            render(Scene(shape, Camera((step / 100, 2, 4))), (400, 400), samples=1)
        return tracemalloc.get_traced_memory()[0]

    gc.disable()  # frames make few objects, so the collector would come much too late
    tracemalloc.start()
    try:
        early, late = orbit(range(15)), orbit(range(15, 40))
    finally:
        tracemalloc.stop()
        gc.enable()
    assert late < 1.2 * early and late < 120e6


def test_what_a_paint_asks_for_counts_toward_the_memory_that_is_kept():
    def greedy(scene, hits):
        return hits.points + hits.weights + sum(hits.corners) + sum(hits.corner_normals)

    cube = shapes.cube()
    tracemalloc.start()
    try:
        for step in range(14):
            render(Scene(cube, Camera((step / 100, 0, 2))), (220, 220), 1, greedy)
        kept = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert 20e6 < kept < 85e6  # twelve of these pictures would hold 105 MB


def test_threads_draw_what_one_alone_would():
    meshes = [shapes.torus(), shapes.torus(280)]
    scenes = [
        Scene(mesh, Camera((k % 3, 2, 4)), Sun((k, 2, 1)), shading=shading)
        for k, shading in enumerate(["flat", "gouraud", "phong"] * 2)
        for mesh in meshes
    ]

    def draw(scene):
        return np.asarray(render(scene, (260, 260), samples=1))

    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(draw, scenes * 2))
    assert np.array_equal(together, [draw(scene) for scene in scenes] * 2)


def test_two_threads_do_not_both_work_out_a_new_meshs_normals(monkeypatch):
    calls = []

    def counted(*arguments):
        calls.append(threading.current_thread())
        return corner_normals(*arguments)

    monkeypatch.setattr("lessons.models.mesh.corner_normals", counted)
    render(Scene(replace(shapes.torus(300), normals=None)))
    assert calls == [threading.current_thread()]


def test_a_users_function_runs_in_the_users_thread_and_may_raise():
    threads = set()

    def lighting(normal, to_light, to_viewer):
        threads.add(threading.current_thread())
        return lambert(normal, to_light)

    scene = Scene(Sphere(), lighting=lighting)
    first = render(scene, (300, 300))
    assert threads == {threading.current_thread()}
    with pytest.raises(ZeroDivisionError):
        render(replace(scene, lighting=lambda *_: 1 / 0), (300, 300))
    assert np.array_equal(render(scene, (300, 300)), first)
