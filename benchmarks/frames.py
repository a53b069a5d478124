"""A frame beside four other renderers: 512×512, one sample, Phong shading with a highlight."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from lessons import Scene, trace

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
    print("Speed is the fastest peer's time over ours.\n")
    table(["Model", "Triangles", "Moving", "lessons", *PEERS, "Speed"], rows(), labels=3)


def rows() -> Iterator[list[str]]:
    for model in (sphere, bumpy):
        for label, triangles in COUNTS.items():
            scene = half_covered(model(triangles))
            # The peers are told when they may skip back faces. We have to find that out.
            told = replace(scene, backfaces="cull") if model is sphere else scene
            peers: dict[str, Any] = {
                name: peer(told, SIZE)
                for name, peer in PEERS.items()
                if peer is not Mplot3d or triangles < 500_000  # it takes seconds a frame there
            }
            for name, peer in peers.items():
                require_same_picture(name, peer, camera_moves(told, 0))
            for moving, move in MOVES.items():
                theirs = {name: frames(peer.draw, told, move) for name, peer in peers.items()}
                times = in_turn({"lessons": frames(ours, scene, move), **theirs})
                speed = min(times[name] for name in peers) / times["lessons"]
                cells = [figure(times.get(name)) for name in ("lessons", *PEERS)]
                yield [model.__name__, label, moving, *cells, f"{figure(speed)}×"]
            peers["PyVista"].plotter.close()


def require_same_picture(name: str, peer: Any, scene: Scene) -> None:
    """A time counts only if the peer's picture has our outline, and is bright where ours is."""
    theirs, mask = peer.draw(scene).astype(float), trace(scene, SIZE).mask
    outline = np.mean((theirs != theirs[0, 0]).any(axis=-1) == mask)
    likeness = np.corrcoef(theirs[mask, 0], np.asarray(ours(scene))[mask, 0])[0, 1]
    if not (outline > 0.95 and likeness > 0.6):
        raise RuntimeError(f"{name} drew another picture: {outline=:.3f}, {likeness=:.3f}")
