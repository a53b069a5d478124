"""The workbench, the painted report and the clinic, without a browser."""

import subprocess
import sys
from dataclasses import replace

import ipywidgets
import numpy as np
import pytest
from faulty_meshes import book, flipped, moved, together
from numpy.testing import assert_array_equal

from lessons import Mesh, Scene, diagnose, load, save, shapes, trace
from lessons.course import clinic
from lessons.course.own_mesh import Workbench
from lessons.course.own_mesh_models import pawn
from lessons.course.own_mesh_views import painted, show_report
from lessons.models.files import to_bytes
from lessons.showing.frame import Detail


def text(view):
    return "\n".join(view.stage.text)


def press(bench, *names):
    for name in names:
        bench.buttons[name].click()
        assert not bench.view.error
    return bench.status.value


def upload(bench, files):
    bench.upload.handle({"step": "begin", "names": list(files)}, b"")
    for name, data in files.items():
        for piece in (data[:50], data[50:]):
            bench.upload.handle({"step": "piece", "name": name}, piece)
    return bench.upload.handle({"step": "end", "size": sum(map(len, files.values()))}, b"")[0]


def test_the_pawn_is_mended_fault_by_fault_and_undone():
    bench = Workbench()
    first = bench.mesh
    assert bench.report.kinds == ["flipped", "seams", "smoothed_edges"]
    assert "flipped faces" in press(bench, "Orient outward")
    assert "seams" in press(bench, "Weld")
    press(bench, "Recompute normals")
    assert bench.report.clean and "No faults" in text(bench.view)
    assert [panel.title.split()[0] for panel in bench.view.stage.panels] == ["Before", "After"]
    press(bench, *["Undo"] * 4)
    assert bench.mesh is first and bench.buttons["Undo"].disabled


def test_the_crease_slider_adjusts_only_recomputed_normals():
    bench = Workbench(shapes.cube().smoothed())
    first, slider = bench.mesh, bench.view.controls["crease_angle"]
    slider.value = 60
    assert bench.mesh is first
    press(bench, "Recompute normals")
    assert bench.report.clean
    slider.value = 120
    assert bench.report.kinds == ["smoothed_edges"] and "hard edges" in text(bench.view)
    press(bench, "Weld")
    slider.value = 10
    press(bench, "Undo")
    assert slider.value == 120 and bench.report.kinds == ["smoothed_edges"]


def test_an_impossible_repair_says_why():
    bench = Workbench(together(book(), moved(flipped(shapes.cube()), 1, 5)))
    assert "3 faces meet" in press(bench, "Orient outward")
    assert bench.report.kinds == ["non_manifold"]
    bench = Workbench(Mesh(np.zeros((3, 3)), [(0, 1, 2)]))
    assert "any area" in press(bench, "Weld")


def test_a_bad_upload_leaves_the_work_on_the_bench():
    bench, cube = Workbench(), to_bytes(shapes.cube(), ".obj")
    assert upload(bench, {"a.mtl": b"x", "a.OBJ": cube}) == {"text": "a.OBJ: 12 triangles."}
    press(bench, "Weld")
    welded = bench.mesh
    for files, cause in [
        ({"empty.stl": b""}, "empty.stl.*empty"),
        ({"a.fbx": b"x"}, "must end in"),
        ({"a.obj": cube, "b.obj": cube}, "one at a time"),
    ]:
        with pytest.raises(ValueError, match=cause):
            upload(bench, files)
        assert bench.mesh is welded


def test_a_download_is_the_repaired_mesh_under_a_new_name(tmp_path):
    save(flipped(shapes.torus()), tmp_path / "ring.ply")
    bench = Workbench(tmp_path / "ring.ply")
    press(bench, "Orient outward")
    bench.download.piece = 1000
    file, _ = bench.download.handle({"step": "begin", "suffix": ".obj"}, b"")
    pieces = [{"step": "piece", "start": start} for start in range(0, file["size"], 1000)]
    data = b"".join(bench.download.handle(piece, b"")[1] for piece in pieces)
    assert file["name"] == "ring-repaired.obj"
    assert_array_equal(load("a.obj", files={"a.obj": data}).normals, bench.mesh.normals)


def test_closing_the_view_closes_every_widget_of_the_bench():
    instances = ipywidgets.widgets.widget._instances
    before = set(instances)
    Workbench().view.close()
    assert not set(instances) - before


def test_exactly_the_faces_at_fault_are_striped():
    scene, finding = Scene(pawn()), diagnose(pawn())["flipped"]
    panel = painted(scene, finding)
    picture = np.asarray(panel.draw(Detail((300, 300))).picture).astype(int)
    hits = trace(scene, (300, 300))
    red, green, _ = picture[hits.mask].T
    guilty = np.isin(hits.faces, finding.faces)
    assert_array_equal(red > green + 20, guilty)
    assert red[guilty].max() > 2 * red[guilty].min()  # so it shows without color too
    assert finding.extent in panel.title


def test_a_fault_that_is_out_of_sight_gets_a_dashed_ring():
    mesh = flipped(shapes.sphere(), [250])
    scene, finding = Scene(mesh), diagnose(mesh)["flipped"]
    for side, dashed in ((1, True), (-1, False)):
        camera = scene.camera.framing(mesh.center, 1, side * mesh.face_normals[250])
        frame = painted(replace(scene, camera=camera), finding).draw(Detail((300, 300)))
        assert ("dasharray" in frame.overlay) == dashed


@pytest.mark.parametrize("mesh", [pawn(), shapes.cube(), book(), Mesh(np.eye(3), [(0, 0, 1)])])
def test_a_report_shows_all_its_words_and_each_fault(mesh):
    report = diagnose(mesh)
    view = show_report(report)
    assert view.stage.text == report.lines and not view.error
    for finding in report:
        view.controls["show"].value = finding.kind
        assert finding.title in view.stage.panels[1].title and not view.error


def test_outside_a_notebook_a_report_is_printed(tmp_path):
    code = "from lessons import diagnose, shapes; diagnose(shapes.cone())"
    command = [sys.executable, "-m", "IPython", f"--ipython-dir={tmp_path}", "-c", code]
    assert "Smoothing over a tip" in subprocess.check_output(command, encoding="utf-8")


def test_each_patient_has_one_fault_of_its_own_and_it_is_in_sight():
    kinds = []
    for patient in clinic.patients():
        (finding,) = diagnose(patient.mesh)
        hits = trace(Scene(patient.mesh, backfaces=patient.backfaces), (200, 200))
        assert np.isin(hits.faces, finding.faces).mean() > 0.02
        kinds.append(finding.kind)
    assert sorted(kinds) == sorted(clinic.SIGNS)


def test_the_clinic_covers_the_diagnosis_until_it_is_named():
    view = clinic.clinic()
    patient, answer = view.controls.values()
    answer.value = "holes"
    assert "Not that" in text(view) and view.stage.panels[1].title == "Diagnosis"
    answer.value = "smoothed_edges"
    assert "Right" in text(view) and "08_creases" in text(view) and "0 of 1" in text(view)
    patient.value = 1
    assert answer.value is None and view.stage.panels[1].title == "Diagnosis"
    answer.value = "flipped"
    assert "1 of 2" in text(view)
