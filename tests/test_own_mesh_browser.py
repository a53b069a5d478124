"""Uploads and downloads in a real JupyterLab."""

import json

import numpy as np
import pytest
from conftest import missing, need
from faulty_meshes import flipped
from lab import at_rest, changes, chromium, run_all, running_lab

from lessons import diagnose, load, save, shapes

CELL = "from lessons.course.own_mesh import Workbench\nWorkbench()"


@pytest.fixture(scope="module")
def lab():
    need("playwright")
    if not chromium():
        missing("chromium is not installed")
    with running_lab() as running:
        yield running


@pytest.fixture(scope="module")
def bench(lab):
    run_all(page := lab.open(lab.write("bench.ipynb", CELL), height=1200))
    at_rest(view := page.locator(".sl-view"))
    return view


def outcome(row):
    row.and_(row.page.locator("[aria-busy=false]")).wait_for()
    return row.get_by_role("status").inner_text()


def upload(bench, *paths):
    with bench.page.expect_file_chooser() as chooser:
        bench.get_by_role("button", name="Choose a model").press("Enter")
    chooser.value.set_files(paths)
    return outcome(bench.locator(".own-upload"))


def download(bench, kind, folder):
    with bench.page.expect_download() as started:
        bench.get_by_role("button", name=f"Download {kind}").click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_a_file_past_the_message_limit_goes_up_is_repaired_and_comes_down(bench, tmp_path):
    ring = shapes.torus(500)
    save(flipped(ring, [5, 6]), path := tmp_path / "big ring.obj")
    assert path.stat().st_size > 20e6
    with changes(bench):
        assert upload(bench, path) == "big ring.obj: 250,000 triangles."
    assert "Flipped faces: 2 faces" in bench.inner_text()
    with changes(bench):
        bench.get_by_role("button", name="Orient outward").click()
    back = download(bench, "OBJ", tmp_path)
    assert back.name == "big ring-repaired.obj" and back.stat().st_size > 20e6
    assert np.array_equal(load(back).normals, ring.normals) and diagnose(load(back)).clean


def test_a_gltf_needs_its_bin_and_says_so(bench, tmp_path):
    (data := tmp_path / "tri.bin").write_bytes(np.eye(3, dtype="<f4").tobytes())
    gltf = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "tri.bin", "byteLength": 36}],
    }
    (model := tmp_path / "tri.gltf").write_text(json.dumps(gltf))
    assert "'tri.bin' is missing" in upload(bench, model)
    assert upload(bench, data, model) == "tri.gltf: 1 triangle."
    for kind in ("PLY", "GLB"):
        assert np.array_equal(load(download(bench, kind, tmp_path)).vertices, np.eye(3))


def test_a_bad_file_is_named_as_text_and_the_next_one_works(bench):
    def drop(name, content):
        script = (
            "([n, c]) => { const d = new DataTransfer(); d.items.add(new File([c], n)); return d }"
        )
        files = bench.page.evaluate_handle(script, [name, content])
        bench.locator(".own-upload").dispatch_event("drop", {"dataTransfer": files})
        return outcome(bench.locator(".own-upload"))

    assert "<b>bad.obj" in drop("<b>bad.obj", "v 0 0 0\nf 1 2 3\n")
    assert "empty" in drop("none.stl", "")
    assert drop("good.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n") == "good.obj: 1 triangle."


def test_what_a_format_cannot_hold_is_refused_with_the_reason(bench, tmp_path):
    save(shapes.cone(apex="zero"), path := tmp_path / "cone.obj")
    upload(bench, path)
    bench.get_by_role("button", name="Download GLB").click()
    assert "zero" in outcome(bench.locator(".own-download"))


def test_a_silent_kernel_is_mentioned_and_the_wait_can_be_ended(lab):
    cell = (
        "import time\nfrom lessons.course.own_mesh_transfer import Download\n"
        "Download(lambda suffix: time.sleep(20))"
    )
    run_all(page := lab.open(lab.write("silent.ipynb", cell)))
    row = page.locator(".own-download")
    row.get_by_role("button", name="Download PLY").click()
    row.get_by_text("Still waiting for the kernel").wait_for()
    row.get_by_role("button", name="Stop waiting").click()
    assert "stopped" in outcome(row)
