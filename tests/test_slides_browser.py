"""A lesson as a deck on a projector of 1280 by 720, with its views alive."""

import nbformat
from conftest import ROOT, missing, need
from lab import changes, chromium, command, drag, run_all, running_lab

from lessons.launcher.slides import mark_slides

need("playwright")
need("jupyterlab_deck")
if not chromium():
    missing("chromium is not on PATH")

from playwright.sync_api import expect  # noqa: E402

expect.set_options(timeout=30_000)


def test_a_lesson_runs_as_a_deck_with_a_live_view():
    lesson = nbformat.read(ROOT / "notebooks" / "07_flat_gouraud_phong.ipynb", 4)
    lesson.cells = lesson.cells[:3]  # The question, the three balls, and the next heading.
    mark_slides(lesson.cells)
    with running_lab() as lab:
        nbformat.write(lesson, lab.folder / "deck.ipynb")
        page = lab.open("deck.ipynb", width=1280, height=720)
        run_all(page)
        cells, view = page.locator(".jp-Cell"), page.locator(".sl-view")
        expect(cells.first).to_have_css("zoom", "1")
        cells.first.click()
        command(page, "deck:start")
        expect(cells.first).to_have_css("zoom", "1.5")
        expect(view).to_be_hidden()

        page.keyboard.press("Space")
        expect(view).to_be_in_viewport(ratio=1)
        slider = view.get_by_role("slider", name="light around")
        for move in (
            lambda: drag(view.locator(".sl-handle").first, 80, 30),
            lambda: slider.press("ArrowRight"),
        ):
            before = slider.get_attribute("aria-valuenow")
            with changes(view):
                move()
            expect(slider).not_to_have_attribute("aria-valuenow", before)

        panel, button = view.locator(".sl-panel").first, view.get_by_title("Full screen")
        small = panel.bounding_box()["width"]
        with changes(view):
            button.click()
        assert panel.bounding_box()["width"] > 1.2 * small
        button.click()
        page.wait_for_function("!document.fullscreenElement")

        page.keyboard.press("PageDown")  # What a clicker sends.
        expect(cells.last).to_be_visible()
        expect(view).to_be_hidden()
        page.keyboard.press("ArrowLeft")
        expect(view).to_be_visible()
