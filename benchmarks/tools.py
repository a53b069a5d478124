"""What each tool of the live view costs in the kernel, on small and large meshes."""

from collections.abc import Iterator
from typing import Any

from lessons import Panel, Scene, explore

from .measuring import figure, in_turn, sharp_frame, table
from .scenes import COUNTS, bumpy

TOOLS: dict[str, Any] = {
    "Plain": lambda scene: scene,
    "Wireframe": lambda scene: Panel(scene, wireframe=True),
    "Both kinds of arrow": lambda scene: Panel(scene, face_arrows=True, vertex_arrows=True),
    "Probe": lambda scene: scene,
    "Three shadings": lambda s: [Scene(s.shape, shading=k) for k in ("flat", "gouraud", "phong")],
}


def run() -> None:
    print("Milliseconds: a light move / an orbit / the sharp frame at a screen density of 2.\n")
    table(["View", *COUNTS], rows())


def rows() -> Iterator[list[str]]:
    scenes = [Scene(bumpy(count)) for count in COUNTS.values()]
    for name, make in TOOLS.items():
        yield [name, *(_times(explore(make(scene)), name == "Probe") for scene in scenes)]


def _times(view: Any, probe: bool) -> str:
    def report(name: str, value: Any) -> None:
        view.canvas.hand = view.canvas.hand | {name: value}

    def light(step: int) -> None:
        report("grab", {"name": "*light", "index": 0, "at": (100 + step % 90, 90)})

    def orbit(step: int) -> None:
        report("orbit", (0.01 * (step + 1), 0))

    if probe:
        report("probe", {"at": (300, 260)})
        if not view.canvas.frame["panels"][0]["rows"]:
            raise RuntimeError("the probe missed the model")
    times = [in_turn({"": move})[""] for move in (light, orbit)]
    times.append(sharp_frame(view))
    view.close()
    return " / ".join(map(figure, times))
