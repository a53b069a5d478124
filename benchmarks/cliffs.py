"""Scenes that the renderer was not tuned on, and how its cost grows with the triangles."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from lessons import Camera, Cone, Mesh, Scene, Sphere, render, shapes, trace

from .measuring import figure, in_turn, table
from .scenes import COUNTS, MOVES, SIZE, bumpy, camera_moves, frames, half_covered, ours, sphere

PLAIN = "Phong, 70k"


def run() -> None:
    print(f"Milliseconds a frame at 512×512, and as a multiple of the row '{PLAIN}'.\n")
    table(["Scene", "Covered", "Light moves", "Multiple", "Camera moves", "Multiple"], variations())
    print("From bare arrays to the first picture, default normals included, and the next frame.\n")
    header = ["Triangles", "First, ms", "Growth", "Camera, ms", "Growth", "Peak MB", "Growth"]
    table(["Model", *header], chain(growth(sphere), growth(bumpy)))


def scenes() -> dict[str, Scene]:
    mesh = sphere(COUNTS["70k"])
    plain, coarse = half_covered(mesh), half_covered(sphere(COUNTS["1k"]))
    bumps = np.random.default_rng(0).integers([90, 90, 230], [166, 166, 256], (512, 512, 3), "u1")
    inside = Camera((0.1, 0.2, 0.3), fov=90)
    return {
        PLAIN: plain,
        "Flat, 70k": replace(plain, shading="flat"),
        "Gouraud, 70k": replace(plain, shading="gouraud"),
        "Phong, 1k": coarse,
        "Flat, 1k": replace(coarse, shading="flat"),
        "Gouraud, 1k": replace(coarse, shading="gouraud"),
        "Exact sphere": half_covered(Sphere()),
        "Exact cone": half_covered(Cone()),
        "Normal map, 70k": replace(plain, shape=replace(mesh, normal_map=bumps)),  # type: ignore[arg-type]
        "Normal map, cone": half_covered(shapes.cone(apex="map")),
        "Close-up, 70k": replace(plain, camera=replace(plain.camera, fov=1)),
        "Eye inside, 70k": replace(plain, camera=inside),
        "Eye inside, 1k": replace(coarse, camera=inside),
        "Long and thin, 1k": half_covered(shapes.cylinder(250)),
        "Long and thin, 70k": half_covered(shapes.cylinder(17_500)),
        "Default antialiasing, 70k": plain,
    }


def variations() -> Iterator[list[str]]:
    first: dict[str, float] = {}
    for name, scene in scenes().items():
        draw = render if "antialiasing" in name else ours
        row = [name, f"{trace(scene, SIZE).mask.mean():.0%}"]
        for moving, move in MOVES.items():
            spent = in_turn({name: frames(draw, scene, move)})[name]
            row += [figure(spent), f"{figure(spent / first.setdefault(moving, spent))}×"]
        yield row


def growth(make: Callable[[int], Mesh]) -> Iterator[list[str]]:
    before: list[float] = []
    for triangles in (30_000, 300_000, 3_000_000):
        model = make(triangles)
        tracemalloc.start()
        ours(Scene(Mesh(2 * model.vertices, model.faces)))  # so that the next can reuse nothing
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        start = time.perf_counter()
        ours(scene := Scene(Mesh(model.vertices, model.faces)))
        first = 1000 * (time.perf_counter() - start)
        now = [first, in_turn({"next": frames(ours, scene, camera_moves)})["next"], peak]
        row = [make.__name__, f"{len(model.faces):,}"]
        for k, value in enumerate(now):
            row += [figure(value), f"{figure(value / before[k])}×" if before else figure(None)]
        before = now
        yield row
