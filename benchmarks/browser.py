"""From a key on a slider to new pixels, in a real JupyterLab, beside `interact` with mplot3d."""

from statistics import median
from typing import Any

from tests.lab import at_rest, run_all, running_lab

from .measuring import figure, table

MESH = "from lessons import *\nimport numpy as np\nmesh = shapes.sphere({segments})"
OURS = "explore(Scene(mesh), size=(512, 512))"
THEIRS = """
import matplotlib.pyplot as plt
from ipywidgets import interact
from mpl_toolkits.mplot3d.art3d import Poly3DCollection

corners, normals = mesh.vertices[mesh.faces], mesh.face_normals

@interact(angle=(-180, 180))
def draw(angle=-40):
    light = [np.sin(np.radians(angle)), -np.cos(np.radians(angle)), 0.6]
    colors = np.clip(normals @ light, 0.1, 1)[:, None] * [0.9, 0.5, 0.3]
    axes = plt.figure(figsize=(5.12, 5.12), dpi=100).add_axes((0, 0, 1, 1), projection="3d")
    axes.add_collection3d(Poly3DCollection(corners, facecolors=colors))
    axes.set_axis_off()
    plt.show()
"""
# The least that any widget can take: the kernel answers with one word.
EMPTY = """
from ipywidgets import IntSlider, Label, VBox

slider, label = IntSlider(), Label("0")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
VBox([slider, label.add_class("answer")])
"""
# Resolves with the time from the next key until the new picture is in the page and decoded.
STOPWATCH = """output => {
    const now = () => output.querySelector(".sl-stage")?.dataset.serial
        ?? output.querySelector(".jp-RenderedImage img")?.src
        ?? output.querySelector(".answer")?.textContent;
    const before = now();
    window.lap = new Promise(resolve => {
        let start;
        addEventListener("keydown", () => start = performance.now(), {capture: true, once: true});
        const watch = new MutationObserver(async () => {
            if (!now() || now() === before) return;
            watch.disconnect();
            await output.querySelector(".jp-RenderedImage img")?.decode();
            requestAnimationFrame(() => resolve(performance.now() - start));
        });
        watch.observe(output, {subtree: true, childList: true, attributes: true});
    });
}"""


def run() -> None:
    rows = []
    with running_lab() as lab:
        for label, segments in (("1k", 32), ("70k", 265)):
            cells = MESH.format(segments=segments), OURS, THEIRS, EMPTY
            page = lab.open(lab.write(f"{label}.ipynb", *cells), height=720)
            run_all(page)
            ours, theirs, empty = map(page.locator(".jp-Cell-outputArea").nth, (1, 2, 3))
            theirs.locator("img").wait_for(state="attached")
            sliders = (ours, 0), (ours, 2), (theirs, 0), (empty, 0)
            laps = [[_lap(*slider, ours) for slider in sliders] for _ in range(25)]
            light, camera, peer, least = map(median, zip(*laps, strict=True))
            speeds = (f"{figure(peer / time)}×" for time in (light, camera))
            rows.append([label, *map(figure, (light, camera, peer, least)), *speeds])
            page.close()
    header = ["Triangles", "Light, ms", "Camera, ms", "mplot3d, ms", "A label, ms"]
    table([*header, "Light", "Camera"], rows)


def _lap(output: Any, slider: int, view: Any) -> float:
    at_rest(view)
    handle = output.locator(".noUi-handle").nth(slider)
    output.scroll_into_view_if_needed()
    handle.focus()
    output.page.wait_for_timeout(150)
    output.evaluate(STOPWATCH)
    output.page.keyboard.press("ArrowRight")
    return output.page.evaluate("window.lap")
