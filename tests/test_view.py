"""The live view, driven from Python as the browser would drive it."""

import base64
import io
import re
import subprocess
import sys
from dataclasses import replace
from itertools import count
from types import SimpleNamespace
from xml.etree import ElementTree

import ipywidgets as widgets
import numpy as np
import PIL.Image
import pytest
from ipywidgets.widgets.widget import _instances
from matplotlib.figure import Figure

from lessons import (
    Camera,
    Diagram,
    Handle,
    Label,
    Panel,
    PointLight,
    Scene,
    Sphere,
    Sun,
    Switches,
    direction_to,
    explore,
    lambert,
    normalize,
    render,
    shapes,
    trace,
)
from lessons.showing import lifetime
from lessons.showing.pace import Pace
from lessons.showing.still import still

TORUS = Scene(shapes.torus())


def hand(view, **report):
    view.canvas.set_state({"hand": view.canvas.hand | report})


def control(view, description):
    return next(w for w in view.children[1].children if w.description == description)


def panel(view, index=0):
    return view.canvas.frame["panels"][index]


def pixels(view, index=0):
    """A panel's picture, as drawn and before any JPEG."""
    return np.asarray(view.stage.draw()[index].picture).astype(int)


def test_an_untouched_view_shows_what_render_draws_and_rests_on_a_lossless_frame():
    view = explore(TORUS)
    assert np.array_equal(pixels(view), render(TORUS, (600, 420), samples=1))
    assert panel(view)["image"].startswith(b"\xff\xd8")
    view.canvas.rest = {"serial": view.canvas.frame["serial"], "scale": 0.5, "density": 2}
    sharp = np.asarray(PIL.Image.open(io.BytesIO(panel(view)["image"])))
    assert np.array_equal(sharp, render(TORUS, (600, 420), samples=2))


def test_a_request_to_rest_on_an_old_frame_is_dropped():
    view = explore(TORUS)
    view.canvas.rest = {"serial": 0, "scale": 1, "density": 1}
    assert not view.canvas.frame["sharp"]


def test_the_first_slider_moves_the_light():
    view = explore(Scene(Sphere(), Camera((0, 0, 5)), Sun((0, 0, 1))))
    view.children[1].children[0].value = 90
    assert (
        np.abs(
            pixels(view) - render(Scene(Sphere(), Camera((0, 0, 5)), Sun((1, 0, 0))), (600, 420), 1)
        ).max()
        <= 1
    )


@pytest.mark.parametrize("place", [(300, 210), (400, 150), (150, 260), (300, 25)])
def test_the_light_lands_under_the_hand_and_the_sliders_follow(place):
    view = explore(TORUS)
    serial = view.canvas.frame["serial"]
    hand(view, grab={"name": "*light", "index": 0, "at": place})
    assert view.canvas.frame["serial"] == serial + 1
    sun = panel(view)["handles"][0]
    assert (sun["x"], sun["y"]) == pytest.approx(place, abs=1e-6)
    x, y, z = view.stage.rig.direction(0)
    assert control(view, "light around").value == round(np.degrees(np.arctan2(x, z)))
    assert control(view, "light up").value == round(np.degrees(np.arcsin(y)))


def test_merged_reports_move_the_camera_as_far_as_single_ones_and_reset_undoes_them():
    one, other = explore(TORUS), explore(TORUS)
    first = pixels(one)
    for step in range(1, 5):
        hand(one, orbit=[0.1 * step, 0.02 * step], zoom={"total": 0.1 * step, "at": None})
    hand(other, orbit=[0.4, 0.08], zoom={"total": 0.4, "at": None})
    assert one.stage.rig.zoom == pytest.approx(other.stage.rig.zoom)
    assert one.stage.rig.turn == pytest.approx(other.stage.rig.turn, rel=0.05)
    hand(one, reset=1)
    assert np.array_equal(pixels(one), first)


def test_zooming_holds_the_focus_still_all_the_way_in():
    view = explore(Scene(shapes.cone()), focus=(0, 1, 0))

    def tip():
        camera = view.stage.rig.camera
        x, y, depth = camera.pixel_matrix((600, 420)) @ np.subtract((0, 1, 0), camera.eye)
        return np.array([x, y]) / depth

    before = tip()
    control(view, "zoom").value = 1024
    assert view.stage.rig.zoom == 1024
    assert tip() == pytest.approx(before, abs=15)


def test_scenes_side_by_side_share_the_camera_and_the_light():
    elsewhere = replace(TORUS, camera=Camera((9, 0, 0)), lights=PointLight((0, -9, 0)))
    view = explore([TORUS, elsewhere, Panel(elsewhere, shared=False)])
    hand(view, orbit=[0.2, 0.1], grab={"name": "*light", "index": 0, "at": (200, 90)})
    assert np.array_equal(pixels(view, 0), pixels(view, 1))
    assert np.array_equal(pixels(view, 2), render(elsewhere, (300, 300), 1))


def test_shapes_of_different_sizes_all_fit():
    view = explore([Sphere(radius=0.5), Sphere(radius=5)])
    large = pixels(view, 1)
    assert (large[0] == large[0, 0]).all() and (large[180, 225] != large[0, 0]).any()


def test_a_function_that_moves_its_own_light_overrules_the_hand():
    def lit(x=0.0):
        return replace(TORUS, lights=PointLight((x, 3, 3)))

    view = explore(lit, x=(-5.0, 5.0))
    hand(view, grab={"name": "*light", "index": 0, "at": (500, 300)})
    view.controls["x"].value = -4
    assert np.abs(pixels(view) - render(lit(-4), (600, 420), 1)).max() <= 1


@pytest.mark.parametrize("shading", ["flat", "gouraud", "phong"])
@pytest.mark.parametrize("shape", [shapes.sphere(8), shapes.cone(apex="zero"), Sphere()], ids=repr)
def test_the_probe_works_out_the_color_of_its_pixel(shape, shading):
    scene = Scene(shape, shading=shading)
    view = explore(scene)
    hand(view, probe={"at": (280.5, 190.5)})
    rows = {name: text for name, _, text in panel(view)["rows"]}
    stated = [int(n) for n in re.findall(r"\d+", rows["■ pixel"].split("sRGB")[1])]
    assert stated == pytest.approx(pixels(view)[190, 280], abs=1)
    hits = trace(scene, (600, 420))
    normal = hits.normals[np.searchsorted(hits.pixels, 190 * 600 + 280)]
    shown = [float(n) for n in rows["N"].replace("−", "-").strip("()").split(",")]
    assert shown == pytest.approx(normal, abs=0.0051)
    hand(view, probe={"at": (2, 2)})
    assert panel(view)["rows"] == []


def test_normals_as_colors_are_not_encoded_twice():
    view = explore(Scene(Sphere(), Camera((0, 0, 5))))
    control(view, "Normals as colors").value = True
    assert pixels(view)[210, 300] == pytest.approx([128, 128, 255], abs=1)


def arrowheads(view):
    return sum(d.count("z") for d in re.findall(r'<path d="([^"]*)" fill=', panel(view)["svg"]))


def test_arrows_hide_behind_the_surface_and_thin_out():
    cube = explore(Panel(Scene(shapes.cube(), Camera((0, 0, 9))), face_arrows=True), tools="")
    assert arrowheads(cube) in range(2, 11)  # the two on the far side never show
    dense = explore(Panel(Scene(shapes.sphere(300)), vertex_arrows=True), tools="")
    assert 100 < arrowheads(dense) < 1200


def test_a_lesson_chooses_the_controls():
    view = explore(TORUS, tools="shading wireframe")
    assert [w.description for w in view.children[1].children] == ["shading", "Wireframe"]
    assert panel(view)["handles"] == []
    with pytest.raises(ValueError, match="'lihgt'.*'light'"):
        explore(TORUS, tools="lihgt")


def test_the_learners_exception_shows_their_line_and_the_view_recovers():
    hits = trace(TORUS, (64, 64))

    def lit(x):
        return hits.picture(lambert(hits.normals, direction_to(hits.points, [3 / x, 3, 3])))

    view = explore(lit, x=(-5, 5))
    assert "3 / x" in view.canvas.frame["error"] and "ZeroDivisionError" in view.error
    assert "view.py" not in view.error
    view.controls["x"].value = 1
    assert view.canvas.frame["error"] == ""
    assert np.array_equal(pixels(view), lit(1))


def test_a_view_that_fails_at_first_still_gets_its_tools():
    view = explore(lambda n: Scene(shapes.sphere(n)), n=(0, 4))
    assert "segments is 2" in view.error
    view.controls["n"].value = 4
    control(view, "light around").value = 10
    assert not view.error and len(panel(view)["handles"]) == 1


def test_a_forgotten_return_and_bad_controls_are_named():
    assert "return" in explore(lambda x: None, x=(0, 1)).error
    with pytest.raises(TypeError, match="'x' needs a control"):
        explore(lambda x: TORUS)
    with pytest.raises(TypeError, match="'y'"):
        explore(lambda x: TORUS, x=1, y=2)
    with pytest.raises(TypeError, match="cannot show 3"):
        explore(3)


def test_figures_arrays_printing_and_fixed_values():
    def mixed(k, secret):
        figure = Figure((3, 2))
        figure.add_subplot().plot([0, k])
        print("secret is", secret)
        return figure, np.full((4, 6, 3), k, np.uint8), "text"

    view = explore(mixed, k=(0, 200), secret=widgets.fixed(7))
    assert view.canvas.frame["text"] == ["text", "secret is 7"]
    assert (pixels(view, 1) == 100).all() and pixels(view, 0).std() > 10


def test_handles_are_kept_in_bounds_and_switches_toggle():
    seen = []

    def draw(p, on):
        seen.append((p.tolist(), on))
        return Diagram(x=(-2, 2), y=(-2, 2))

    view = explore(draw, p=Handle((3, 0), keep=normalize), on=Switches([(0, 0), (1, 1)], "ab"))
    hand(view, grab={"name": "p", "index": 0, "at": (300, 50)})
    hand(view, clicks=[["on", 1], ["on", 0], ["on", 1]])
    hand(view, reset=1)
    assert seen == [([1, 0], ()), ([0, 1], ()), ([0, 1], (0,)), ([1, 0], ())]


def test_users_text_stays_text():
    nasty = '"><script>alert(1)</script>&'
    view = explore([Diagram([Label((0, 0), nasty, nasty, anchor=nasty)], title=nasty)], alt=nasty)
    html = still(view.stage.draw(), 1, [nasty], nasty)
    assert "<script" not in html
    inner = base64.b64decode(re.search(r"base64,([^\"]*)", html)[1]).decode()
    for svg in (inner, panel(view)["svg"]):
        assert list(ElementTree.fromstring(svg).itertext()) == [nasty, nasty]


@pytest.fixture
def shell(monkeypatch):
    """A stand-in for IPython, in which `shell.start(cell)` begins a run of that cell."""
    request, runs = {}, count()

    def start(cell):
        header = {"msg_id": next(runs)}
        request.update(metadata={"cellId": cell}, header=header, content={"code": "x"})

    kernel = SimpleNamespace(get_parent=lambda: request)
    shell = SimpleNamespace(kernel=kernel, user_ns={}, start=start)
    monkeypatch.setattr(lifetime, "get_ipython", lambda: shell)
    monkeypatch.setattr(lifetime, "_open", [])
    return shell


def test_rerunning_a_cell_closes_its_old_views_and_no_others(shell):
    def run(cell):
        shell.start(cell)
        return [
            explore(lambda k, c, s: TORUS, k=(0, 3), c=["a", "b"], s=widgets.IntSlider())
            for _ in range(2)
        ]

    kept = run("other")
    run("this")
    before = len(_instances)
    for _ in range(10):
        newest = run("this")
    assert len(_instances) == before
    assert all(view.comm is not None for view in kept + newest)


def test_a_rerun_spares_a_slider_that_is_still_in_use(shell):
    reused, shell.user_ns["named"] = widgets.IntSlider(), (named := widgets.IntSlider())
    shell.start("cell")
    explore(lambda a, b: str(a), a=reused, b=named)
    shell.start("cell")
    view = explore(lambda a: str(a), a=reused)
    assert reused.comm and reused.style.comm and named.comm
    reused.value = 7
    assert view.canvas.frame["text"] == ["7"]


def test_a_script_that_leaves_a_view_open_exits_quietly():
    script = "from lessons import *; explore(Scene(shapes.torus()))"
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_slow_frames_get_fewer_pixels_and_quick_ones_win_them_back():
    pace, area = Pace(), 250_000
    pace.took_moving(0.1, area)
    assert pace.moving(area) == 1
    for _ in range(12):
        rays = area * pace.moving(area) ** 2
        pace.took_moving(rays * 2e-6, rays)
    assert area * pace.moving(area) ** 2 * 2e-6 < 0.062
    scale, samples = pace.sharp(area, 2)
    assert area * (scale * samples) ** 2 * 2e-6 < 0.2
    for _ in range(30):
        pace.took_moving(0.002, area)
    assert pace.moving(area) == 1


@pytest.mark.parametrize(("per_ray", "coarse"), [(1e-7, False), (2e-5, True)])
def test_a_slow_function_is_found_out_on_a_tiny_frame(per_ray, coarse, monkeypatch):
    clock = [0.0]

    def draw(scale):
        clock[0] += 0.05 + (not clock[0]) + 250_000 * scale**2 * per_ray

    monkeypatch.setattr("lessons.showing.pace.process_time", lambda: clock[0])
    pace = Pace()
    pace.try_out(draw)
    assert pace.coarse == coarse
    assert 250_000 * pace.moving(250_000) ** 2 * per_ray < 0.3
