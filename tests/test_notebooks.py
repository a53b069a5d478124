"""What nbval cannot see: that every control of every view works."""

import re

import nbformat
import pytest

from benchmarks.sweep import NOTEBOOKS, moves, presses, run_notebook

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def shown(view):
    frame = view.canvas.frame
    return repr([frame["text"], [(p["image"], p["svg"], p["rows"]) for p in frame["panels"]]])


def changes(view, name, steps):
    seen = {shown(view)}
    for step in steps:
        step()
        assert not view.error, name
        assert not re.search(r"\bnan\b", " ".join(view.canvas.frame["text"])), name
        seen.add(shown(view))
    return len(seen) > 1


@each_notebook
def test_every_control_changes_its_view_and_none_breaks_it(path):
    views, _ = run_notebook(path)
    assert views
    for number, view in enumerate(views, 1):
        assert not view.error
        idle = {name: steps for name, steps in moves(view) if not changes(view, name, steps)}
        # A control may matter only once a button or a switch has been pressed.
        for press in presses(view):
            changes(view, "a button", [press])
            idle = {name: steps for name, steps in idle.items() if not changes(view, name, steps)}
        assert not idle, f"view {number}"
        view.close()


@each_notebook
def test_a_notebook_is_small_and_its_pictures_and_links_are_whole(path):
    assert path.stat().st_size < 400_000
    cells = nbformat.read(path, 4).cells
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    assert not any("widget" in kind for data in outputs for kind in data)
    images = re.findall(r"<img[^>]*>", "".join(data.get("text/html", "") for data in outputs))
    assert images and all(re.search(r'alt="[^"]{12,}', image) for image in images)
    prose = "".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert all((path.parent / name).exists() for name in re.findall(r"\((\w+\.ipynb)", prose))
