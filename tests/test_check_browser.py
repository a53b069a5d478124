"""Verdicts in a real JupyterLab."""

import nbformat
import pytest
from conftest import missing, need
from lab import changes, chromium, drag, run_all, running_lab

from lessons import check


@pytest.fixture(scope="module")
def lab():
    need("playwright")
    if not chromium():
        missing("chromium is not installed")
    with running_lab() as running:
        yield running


def unfold_by_keyboard(page):
    """Open the hints, and see that each reveals just one more."""
    folds = page.locator("summary", has_text="Hint").or_(page.get_by_text("The solution"))
    for opened in range(4):
        assert [fold.is_visible() for fold in folds.all()] == [k <= opened for k in range(4)]
        folds.nth(opened).press("Enter")
    assert "np.maximum(0, dot(normal, to_light))" in page.locator(".highlight").inner_text()


def test_the_light_moves_on_a_buggy_picture(lab):
    cell = "from lessons import check\ndef lambert(n, l):\n    return abs(n @ l)\ncheck(lambert)"
    page = lab.open(lab.write("buggy.ipynb", cell), height=1400)
    run_all(page)
    view = page.locator(".sl-view")
    with changes(view):
        before = view.screenshot()
        drag(view.locator(".sl-handle").first, 150, 90)
    assert view.screenshot() != before
    assert "absolute value" in page.locator(".jp-OutputArea [role=status]").first.inner_text()
    unfold_by_keyboard(page)


def test_hints_open_in_a_saved_notebook_that_is_not_trusted(lab):
    def lambert(normal, to_light): ...

    shown = nbformat.v4.new_output("display_data", {"text/html": check(lambert)._repr_html_()})
    path = lab.folder / lab.write("saved.ipynb", "check(lambert)")
    notebook = nbformat.read(path, 4)
    notebook.cells[0].outputs = [shown]
    nbformat.write(notebook, path)
    page = lab.open(path.name, height=1400)
    assert page.get_by_alt_text("The target").evaluate("image => image.naturalWidth") == 160
    unfold_by_keyboard(page)
