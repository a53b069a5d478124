"""A real JupyterLab in Chromium, worked by mouse, touch and keyboard."""

import nbformat
import pytest
from conftest import missing, need
from lab import at_rest, changes, chromium, command, drag, run_all, running_lab, wait_for_kernel

need("playwright")
if not chromium():
    missing("chromium is not on PATH")

from playwright.sync_api import expect  # noqa: E402

expect.set_options(timeout=30_000)
TORUS = "from lessons import *\nexplore(Scene(shapes.torus()))"
DIAGRAM = """
def draw(p, on, k=1, name="a", flag=False):
    if k == 0:
        raise ValueError("<b>bold</b>")
    return Diagram([Dot(p)], title="Points"), Plot([Curve([0, 1], [0, k])], (0, 1), (0, 3)), f"{p.round(1)} {on}"
explore(draw, p=Handle((0, 0), "P"), on=Switches([(0.5, 0.5)], ["corner"]), k=(0, 3), name=["a", "b"])
"""  # noqa: E501
RECORD_COLORS = """view => {
    const stage = view.querySelector(".sl-stage"), canvas = view.querySelector("canvas");
    window.colors = {};
    new MutationObserver(() => {
        const { width, height } = canvas, mean = [0, 0, 0, 0];
        const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
        data.forEach((byte, i) => mean[i % 4] += byte / width / height);
        colors[stage.dataset.sharp] = mean;
    }).observe(stage, { attributeFilter: ["data-serial"] });
}"""


@pytest.fixture(scope="module")
def lab():
    with running_lab() as lab:
        yield lab


@pytest.fixture(scope="module")
def page(lab):
    page = lab.open(lab.write("views.ipynb", TORUS, DIAGRAM), height=1500, has_touch=True)
    run_all(page)
    yield page
    page.close()


@pytest.fixture
def view(page):
    view = page.locator(".sl-view").first
    with changes(view):
        view.get_by_role("button", name="Reset the view").click()
    return view


def picture(view):
    return view.locator("canvas").first.evaluate("canvas => canvas.toDataURL()")


def slider(view, name):
    return float(view.get_by_role("slider", name=name).get_attribute("aria-valuenow"))


def test_the_first_lesson_shows_stills_and_then_comes_to_life(lab):
    page = lab.open("00_start.ipynb")
    still = page.locator(".sl-still img").first
    expect(still).to_be_visible()
    assert still.evaluate("image => image.naturalWidth") == 600
    run_all(page)
    view = page.locator(".sl-view").first
    view.scroll_into_view_if_needed()
    at_rest(view)
    expect(still).to_be_hidden()
    pictures = {picture(view)}
    for name in ("Flat", "Gouraud", "Wireframe", "Normals as colors"):
        with changes(view):
            view.get_by_role("button", name=name).click()
        pictures.add(picture(view))
    assert len(pictures) == 5
    with changes(view):
        view.get_by_role("button", name="Vertex normals").click()
    expect(view.locator('.sl-overlay path[fill="#ff5566"]')).to_be_visible()
    expect(page.locator(".jp-OutputArea [data-mime-type*=stderr]")).to_have_count(0)
    page.close()


def test_the_mouse_moves_the_light_orbits_zooms_and_probes(page, view):
    first, sun = picture(view), view.locator(".sl-handle")
    before = sun.bounding_box()
    with changes(view):
        drag(sun, 200, 30)
    assert sun.bounding_box()["x"] == pytest.approx(before["x"] + 200, abs=2)
    assert slider(view, "light around") > 20 and picture(view) != first
    with changes(view):
        drag(view.locator(".sl-panel"), -80, 0)
    assert slider(view, "eye around") > 20
    zoom = slider(view, "zoom")
    page.mouse.wheel(0, -1)  # the plain wheel belongs to the page
    page.wait_for_timeout(300)
    assert slider(view, "zoom") == zoom
    with changes(view):
        page.keyboard.down("Control")
        page.mouse.wheel(0, -100)
        page.keyboard.up("Control")
    assert slider(view, "zoom") > zoom
    with changes(view):
        view.locator(".sl-panel").click(position={"x": 330, "y": 330})
    expect(view.locator(".sl-probe")).to_contain_text("N·L")
    with changes(view):
        view.get_by_role("button", name="Reset the view").click()
    assert slider(view, "eye around") == 0
    expect(view.locator(".sl-probe")).to_be_hidden()


@pytest.mark.parametrize("decoder", ["ImageDecoder", "undefined"])
def test_a_moving_picture_has_the_colors_of_the_sharp_one(page, view, decoder):
    page.evaluate(f"() => {{ window.kept = ImageDecoder; window.ImageDecoder = {decoder} }}")
    view.evaluate(RECORD_COLORS)
    with changes(view):
        view.get_by_role("slider", name="light around").press("ArrowRight")
    colors = page.evaluate("() => { window.ImageDecoder = kept; return colors }")
    assert colors["true"][0] > colors["true"][2] + 10  # the ring is orange
    assert colors["false"] == pytest.approx(colors["true"], abs=1.5)


def test_the_keyboard_does_it_all_too(page, view):
    around = slider(view, "light around")
    for target, key in [
        (view.locator(".sl-handle"), "ArrowRight"),
        (view.locator(".sl-panel"), "ArrowLeft"),
        (view.locator(".sl-panel"), "+"),
        (view.get_by_role("slider", name="eye up"), "ArrowLeft"),
        (view.get_by_role("button", name="Flat"), "Enter"),
        (view.get_by_role("button", name="Phong"), "Space"),
    ]:
        before = picture(view)
        with changes(view):
            target.press(key)
        assert picture(view) != before, key
        expect(target).to_be_focused()
    assert slider(view, "light around") > around
    for _ in range(8):  # from the middle, as the reset has cleared any earlier probe
        with changes(view):
            view.locator(".sl-panel").press("Shift+ArrowDown")
    expect(view.locator(".sl-probe")).to_contain_text("triangle")


def test_fingers_drag_the_light_and_pinch(page, view):
    session = page.context.new_cdp_session(page)

    def touch(*paths):
        for kind, step in (("touchStart", 0), ("touchMove", 1), ("touchMove", 2)):
            points = [{"x": x + step * dx, "y": y, "id": i} for i, (x, y, dx) in enumerate(paths)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    sun, around = view.locator(".sl-handle").bounding_box(), slider(view, "light around")
    with changes(view):
        touch((sun["x"] + 22, sun["y"] + 22, 70))
    assert slider(view, "light around") > around + 20
    box, zoom = view.locator(".sl-panel").bounding_box(), slider(view, "zoom")
    with changes(view):
        touch((box["x"] + 250, box["y"] + 380, -30), (box["x"] + 350, box["y"] + 380, 30))
    assert slider(view, "zoom") >= zoom + 3


def test_a_diagram_is_dragged_and_an_exception_shows_as_text(page):
    view = page.locator(".sl-view").nth(1)
    with changes(view):
        drag(view.locator(".sl-handle").first, -100, 0)
    with changes(view):
        view.get_by_role("button", name="corner").press("Enter")
    expect(view.locator(".sl-text")).to_contain_text("[-0.5")
    expect(view.locator(".sl-text")).to_contain_text("(0,)")
    view.get_by_role("slider", name="k").press("ArrowLeft")
    expect(view.get_by_role("alert")).to_contain_text("ValueError: <b>bold</b>")
    view.get_by_role("slider", name="k").press("ArrowRight")
    expect(view.get_by_role("alert")).to_be_hidden()


def test_full_screen_enlarges_the_picture_and_keeps_the_controls_in_sight(lab):
    page = lab.open(lab.write("full.ipynb", TORUS), width=1280, height=720)
    run_all(page)
    view = page.locator(".sl-view")
    at_rest(view)
    before = view.locator(".sl-panel").bounding_box()["width"]
    with changes(view):
        view.get_by_role("button", name="Full screen").click()
    assert view.locator(".sl-panel").bounding_box()["width"] > 1.2 * before
    for name in ("Vertex normals", "Full screen"):
        expect(view.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    page.close()


@pytest.mark.parametrize("theme", ["JupyterLab Dark", "JupyterLab Light"])
def test_axe_finds_nothing_in_the_outputs(page, view, theme):
    axe = need("axe_playwright_python.sync_playwright").Axe()
    command(page, "apputils:change-theme", theme=theme)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    with changes(view):
        view.locator(".sl-panel").click(position={"x": 330, "y": 330})
    results = axe.run(page, ".jp-OutputArea-output")
    assert len(results.response["passes"]) > 5
    assert results.violations_count == 0, results.generate_report()


def test_a_saved_notebook_reopens_on_its_still(lab):
    page = lab.open(lab.write("saved.ipynb", TORUS))
    run_all(page)
    at_rest(page.locator(".sl-view"))
    command(page, "docmanager:save")
    assert len(nbformat.read(lab.folder / "saved.ipynb", 4).cells[0].outputs) == 2
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(page.locator(".sl-still img")).to_be_visible()
    expect(page.locator(".sl-view")).to_be_hidden()
    page.close()
    page = lab.open("saved.ipynb")
    wait_for_kernel(page)
    expect(page.locator(".jp-OutputArea-child").first).to_contain_text("widget")
    expect(page.locator(".sl-still img")).to_be_visible()
    assert "widget" not in page.locator(".jp-OutputArea").first.inner_text().lower()
    page.close()


def test_200_reruns_do_not_grow_the_kernel(lab):
    measure = (
        "import gc, psutil, ipywidgets.widgets.widget as w\ngc.collect()\n"
        "print(len(w._instances), psutil.Process().memory_info().rss >> 20)"
    )
    cell = "from lessons import *\nexplore(Scene(shapes.torus()), size=(200, 140))"
    page = lab.open(lab.write("rerun.ipynb", cell, measure))

    def after(runs):
        page.evaluate(
            """async (runs) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                for (let run = 0; run <= runs; run++) {
                    notebook.activeCellIndex = run < runs ? 0 : 1;
                    await jupyterapp.commands.execute("notebook:run-cell");
                }
            }""",
            runs,
        )
        printed = page.locator(".jp-OutputArea").nth(1)
        expect(printed).to_contain_text(" ")
        return map(int, printed.inner_text().split())

    (widgets_before, megabytes_before), (widgets, megabytes) = after(10), after(200)
    assert widgets == widgets_before
    assert megabytes - megabytes_before < 15
    at_rest(page.locator(".sl-view"))
    page.close()
