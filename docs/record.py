"""Make the README's pictures: `python -m docs.record`, in a checkout with the `test` extra.

The animation is recorded from a real view in JupyterLab. The thumbnails are the lessons' stills.
"""

import io
import re
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from PIL import Image

from tests.lab import changes, run_all, running_lab

IMAGES = Path(__file__).with_name("images")
NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
THUMBNAILS = 0, 9, 7, 0, 15, 1, 1, 1, 1, 8, 3, 2, 1, 1  # which still image of each lesson
POINTER = """() => {
    const dot = document.body.appendChild(document.createElement("div"));
    dot.style = "position:fixed;z-index:99999;pointer-events:none;width:18px;height:18px;"
        + "margin:-11px;border:2px solid white;border-radius:50%;background:#8886";
    addEventListener("pointermove", e => {
        Object.assign(dot.style, {left: e.clientX + "px", top: e.clientY + "px"});
    }, true);
}"""


def record(lab: Any) -> None:
    cell = "from lessons import *\nexplore(Scene(shapes.torus()), size=(540, 400),"
    cell += " tools='light orbit shading wireframe arrows probe')"
    page = lab.open(lab.write("film.ipynb", cell), width=1180)
    run_all(page)
    page.evaluate(POINTER)
    view, frames, holds = page.locator(".sl-view"), [], []

    def shoot(milliseconds: int) -> None:
        frames.append(Image.open(io.BytesIO(view.screenshot())).convert("RGB"))
        holds.append(milliseconds)

    def press(name: str) -> None:
        with changes(view):
            view.get_by_role("button", name=name).click(position={"x": 8, "y": 22})
        shoot(900)

    def drag(places: Any) -> None:
        page.mouse.move(*places[0])
        page.mouse.down()
        for place in places[1:]:
            with changes(view):
                page.mouse.move(*place)
            shoot(70)
        page.mouse.up()

    def sun() -> Any:
        box = view.locator(".sl-handle").bounding_box()
        return np.array([box["x"], box["y"]]) + box["width"] / 2

    press("Flat")
    swing = np.linspace(0, np.pi, 17)[:, None]
    arch = (1 - np.cos(swing)) * [85, 10] + np.sin(swing) * [0, 80]
    drag(sun() + arch)
    press("Gouraud")
    press("Phong")
    drag(sun() + arch[::-1] - arch[-1])
    press("Vertex normals")
    drag(sun() + [330, 230] - np.linspace(0, 1, 10)[:, None] * [70, -25])
    press("Vertex normals")
    with changes(view):
        view.locator(".sl-panel").click(position={"x": 400, "y": 270})
    shoot(1200)
    drag(sun() + arch * [0.9, 0.5])
    shoot(1500)
    rest = {"append_images": frames[1:], "duration": holds, "loop": 0, "quality": 80}
    frames[0].save(IMAGES / "view.webp", save_all=True, **rest)


def thumbnails(lab: Any) -> None:
    page = lab.browser.new_page()
    for path, chosen in zip(sorted(NOTEBOOKS.glob("*.ipynb")), THUMBNAILS, strict=True):
        outputs = [o for cell in nbformat.read(path, 4).cells for o in cell.get("outputs", [])]
        html = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
        source = re.findall(r'src="(data:[^"]+)"', html)[chosen]
        style = "width:240px;height:180px;object-fit:contain;background:#232833"
        page.set_content(f'<img src="{source}" style="{style}">')
        page.locator("img").screenshot(path=IMAGES / f"{path.name[:2]}.jpg", quality=88)


if __name__ == "__main__":
    with running_lab() as opened:
        thumbnails(opened)
        record(opened)
