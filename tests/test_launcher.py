import errno
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from conftest import need
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lessons import disk
from lessons.launcher import course, delivery, lab, main

NAMES = ["00_start.ipynb", "01_more.ipynb"]


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Stands a small course in for the real one. Call it to change a lesson's text."""
    monkeypatch.setattr(course, "PACKAGE", tmp_path / "package")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "package/notebooks").mkdir(parents=True)

    def publish(name, text, outputs=()):
        cells = [new_markdown_cell(text), new_code_cell("1 + 1", outputs=list(outputs))]
        path = tmp_path / "package/notebooks" / name
        nbformat.write(new_notebook(cells=cells), path)
        return path.read_bytes()

    for name in NAMES:
        publish(name, f"# {name}")
    return publish


@pytest.fixture
def folder(tmp_path, release):
    return tmp_path / "Zoë's work"


@pytest.fixture
def lessons(folder, capsys):
    def run(flag="--copy-only", status=0):
        assert main([str(folder), flag]) == status
        return "".join(capsys.readouterr())

    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def answer(path):
    path.write_text(path.read_text().replace("1 + 1", "'my answer'"))


def test_copies_to_the_default_folder(release):
    assert main(["--copy-only"]) == 0
    assert contents(Path("shading-lessons")) == contents(course.course_folder())
    assert sorted(os.listdir("shading-lessons")) == [delivery.RECORD, *NAMES]


def test_restores_what_is_missing_and_keeps_the_rest(lessons, folder):
    lessons()
    (folder / NAMES[0]).unlink()
    (folder / NAMES[1]).write_bytes(b"")
    assert f"Copied {NAMES[0]}" in lessons()
    assert contents(folder) == contents(course.course_folder()) | {NAMES[1]: b""}


@pytest.mark.parametrize("flag", ["--copy-only", "--newer"])
def test_a_broken_link_and_another_letter_case_count_as_present(lessons, folder, flag):
    folder.mkdir()
    (folder / "00_Start.IPYNB").write_text("mine")
    (folder / NAMES[1]).symlink_to(folder / "gone")
    lessons(flag)
    assert NAMES[0] not in os.listdir(folder)
    assert (folder / "00_Start.IPYNB").read_text() == "mine"
    assert (folder / NAMES[1]).is_symlink() and not (folder / "gone").exists()
    assert "--LabApp.default_url=/lab/tree/00_Start.IPYNB" in lab.lab_command(folder, [])


def test_a_full_disk_leaves_no_part_of_a_copy(lessons, folder, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    said = lessons(status=1)
    assert "No space left" in said and NAMES[0] in said
    assert os.listdir(folder) == []

    shutil.copytree(course.course_folder(), folder, dirs_exist_ok=True)
    assert "was not saved" in lessons(status=0)
    assert sorted(os.listdir(folder)) == NAMES


@pytest.mark.parametrize("links", [True, False])
def test_create_never_replaces(tmp_path, monkeypatch, links):
    def refuse(source, target):
        raise PermissionError(errno.EPERM, "This disk has no links")

    if not links:
        monkeypatch.setattr(os, "link", refuse)
    disk.create(tmp_path / "a", b"first")
    with pytest.raises(FileExistsError):
        disk.create(tmp_path / "a", b"second")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"]


def test_a_file_in_place_of_the_folder(lessons, folder):
    folder.write_text("mine")
    assert "cannot be a folder" in lessons(status=1)
    assert folder.read_text() == "mine"


def test_edits_and_new_outputs_are_no_newer_version(lessons, folder, release):
    lessons()
    answer(folder / NAMES[0])
    release(NAMES[0], f"# {NAMES[0]}", [new_output("stream", text="2")])
    assert "newer" not in lessons()
    assert "None has a newer version" in lessons("--newer")
    assert sorted(contents(folder)) == NAMES


def test_the_suggested_command_puts_the_newer_version_beside(lessons, folder, release):
    lessons()
    answer(folder / NAMES[0])
    answer(folder / NAMES[1])
    mine = contents(folder)
    second = release(NAMES[1], "# Second edition")
    said = lessons()
    assert "newer version" in said and NAMES[1] in said and NAMES[0] not in said
    assert lessons() == said and contents(folder) == mine

    assert main(shlex.split(said.splitlines()[-1])[-2:]) == 0
    assert contents(folder) == mine | {"01_more.new.ipynb": second}
    answer(folder / "01_more.new.ipynb")
    mine = contents(folder)
    assert "newer" not in lessons()

    third = release(NAMES[1], "# Third edition")
    lessons("--newer")
    lessons("--newer")
    assert contents(folder) == mine | {"01_more.new-2.ipynb": third}


def test_without_a_record_it_does_not_guess(lessons, folder):
    lessons()
    (folder / delivery.RECORD).unlink()
    answer(folder / NAMES[0])
    untouched = folder / NAMES[1]
    untouched.write_bytes(b"\xef\xbb\xbf" + untouched.read_bytes().replace(b"\n", b"\r\n"))
    said = lessons()
    assert "by your edits or by their age" in said and NAMES[0] in said and NAMES[1] not in said


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2}', '{"format":1,"delivered":{"a":1}}'])
def test_a_record_it_cannot_read_is_reported_and_kept(lessons, folder, text):
    folder.mkdir()
    (folder / delivery.RECORD).write_text(text)
    assert f"{delivery.RECORD} is ignored" in lessons()
    assert (folder / delivery.RECORD).read_text() == text
    assert sorted(contents(folder)) == NAMES


@pytest.mark.parametrize(
    "words", [["--port", "1"], ["a", "b"], ["--handouts", "--newer"], ["--copy-only", "--", "-y"]]
)
def test_a_wrong_command_does_nothing(release, words):
    with pytest.raises(SystemExit) as stop:
        main(words)
    assert stop.value.code == 2 and os.listdir() == ["package"]


@pytest.mark.parametrize(("user", "times"), [(0, 1), (1000, 0)])
def test_allow_root_only_as_root(release, tmp_path, monkeypatch, user, times):
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    assert lab.lab_command(tmp_path, []).count("--allow-root") == times


def test_an_option_of_the_user_replaces_ours(release, tmp_path):
    command = lab.lab_command(tmp_path, ["--LabApp.default_url=/lab"])
    assert [word for word in command if "default_url" in word] == ["--LabApp.default_url=/lab"]


def test_the_launcher_imports_nothing_heavy():
    script = "import sys, lessons.launcher; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"nbformat", "jupyter_client", "jupyterlab", "matplotlib", "mistune"} & set(loaded)


def test_jupyterlab_opens_on_the_first_lesson_with_a_token_and_our_python(tmp_path):
    need("psutil")
    from benchmarks.hub import free_ports, local_session, wait_for

    foreign = tmp_path / "data/kernels/python3"
    foreign.mkdir(parents=True)
    spec = {"argv": ["another-python"], "display_name": "Another", "language": "python"}
    (foreign / "kernel.json").write_text(json.dumps(spec))
    places = {"PATH": "data", "DATA_DIR": "data", "CONFIG_DIR": "config", "RUNTIME_DIR": "run"}
    environment = os.environ | {f"JUPYTER_{k}": str(tmp_path / v) for k, v in places.items()}
    command = [sys.executable, "-m", "lessons", "my work", "--", "--no-browser", "--ip=127.0.0.1"]
    command.append(f"--port={free_ports(1)[0]}")
    log = tmp_path / "log"

    def address():
        assert server.poll() is None, log.read_text()
        return re.search(r"(http://127[\d.:]+)(\S+)\?token=(\w+)\s", log.read_text())

    with log.open("w") as out, local_session() as web:
        server = subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=out, stderr=out)
        try:
            wait_for(address, "JupyterLab")
            site, page, token = address().groups()
            assert page == "/lab/tree/00_start.ipynb"
            assert web.get(f"{site}/api/contents").status_code == 403
            web.headers["Authorization"] = f"token {token}"
            assert web.get(f"{site}/api/contents/00_start.ipynb").json()["type"] == "notebook"
            kernels = web.get(f"{site}/api/kernelspecs").json()["kernelspecs"]
            assert kernels["python3"]["spec"]["argv"][0] == sys.executable
            notebook = web.get(f"{site}/lab/api/settings/@jupyterlab/notebook-extension:tracker")
            assert notebook.json()["schema"]["properties"]["scrollPastEnd"]["default"] is False
        finally:
            server.terminate()
            server.wait(60)
