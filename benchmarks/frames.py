"""A frame beside four other renderers: 512×512, one sample, Phong shading with a highlight."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from lessons import PointLight, Scene, trace

from .measuring import figure, in_turn, table
from .peers.mitsuba import Mitsuba, MitsubaKernel
from .peers.mplot3d import Mplot3d
from .peers.opengl import OpenGL, context
from .peers.pyvista import PyVista
from .scenes import COUNTS, MOVES, SIZE, bumpy, camera_moves, frames, half_covered, ours, sphere

PEERS = {
    "OpenGL": OpenGL,
    "PyVista": PyVista,
    "Mitsuba, scalar": Mitsuba,
    "Mitsuba, LLVM": MitsubaKernel,
    "mplot3d": Mplot3d,
}


def run() -> None:
    with context() as gl:
        print(f"Milliseconds a frame, pixels read back. OpenGL is {gl.info['GL_RENDERER']}.")
    print("Speed is the fastest peer's time over ours, with and without Mitsuba's LLVM kernel.\n")
    header = ["Model", "Triangles", "Moving", "lessons", *PEERS, "Speed", "Without the kernel"]
    table(header, rows(), labels=3)


def rows() -> Iterator[list[str]]:
    for model in (sphere, bumpy):
        for label, triangles in COUNTS.items():
            scene = half_covered(model(triangles))
            # The peers are told when they may skip back faces. We have to find that out.
            told = replace(scene, backfaces="cull") if model is sphere else scene
            peers = start_peers(told)
            for name, peer in peers.items():
                require_same_picture(name, peer, camera_moves(told, 0))
            for moving, move in MOVES.items():
                theirs = {name: frames(peer.draw, told, move) for name, peer in peers.items()}
                times = in_turn({"lessons": frames(ours, scene, move), **theirs})
                fields = peers.keys(), peers.keys() - {"Mitsuba, LLVM"}
                speeds = [min(times[name] for name in field) / times["lessons"] for field in fields]
                cells = [figure(times.get(name)) for name in ("lessons", *PEERS)]
                yield [model.__name__, label, moving, *cells, *(f"{figure(s)}×" for s in speeds)]
            peers["PyVista"].plotter.close()


def start_peers(scene: Any) -> dict[str, Any]:
    # Opening or closing a VTK window ends the process's other EGL contexts, so it goes first.
    peers: dict[str, Any] = {"PyVista": PyVista(scene, SIZE)}
    context.cache_clear()
    too_slow = ["mplot3d"] if len(scene.shape.faces) > 500_000 else []  # seconds a frame
    rest = [name for name in PEERS if name not in (*peers, *too_slow)]
    return peers | {name: PEERS[name](scene, SIZE) for name in rest}


def require_same_picture(name: str, peer: Any, scene: Scene) -> None:
    """A time counts only if the peer's picture keeps to our outline and is bright where ours is."""
    scene = replace(scene, lights=(PointLight(scene.camera.eye),))  # so Mitsuba casts no shadows
    theirs, mask = peer.draw(scene)[..., 0], trace(scene, SIZE).mask
    spill = np.mean(theirs[~mask] != np.median(theirs[~mask]))
    likeness = np.corrcoef(theirs[mask], np.asarray(ours(scene))[mask, 0])[0, 1]
    if not (spill < 0.02 and likeness > 0.6):
        raise RuntimeError(f"{name} drew another picture: {spill=:.3f}, {likeness=:.3f}")
