"""docs/jupyterhub_config.py as a school would run it: real accounts, real passwords."""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from conftest import ROOT, missing, need

if not os.environ.get("CI"):
    pytest.skip("these create system users, so they run only with CI set", allow_module_level=True)
if sys.platform != "linux" or os.geteuid() != 0:
    missing("the hub needs root on Linux")
if not shutil.which("configurable-http-proxy"):
    missing("configurable-http-proxy, from npm, is not on PATH")
need("psutil")
need("uv")

from benchmarks.hub import local_session, running_hub, wait_for  # noqa: E402

FIRST = "shading-lessons/00_start.ipynb"


def run(*command, **options):
    subprocess.run(command, check=True, text=True, **options)


def log_in(hub, name, password):
    """Fill in the login form, and return the browser's session and the hub's reply."""
    web = local_session()
    web.get(f"{hub}/hub/login")
    form = {"username": name, "password": password, "_xsrf": web.cookies["_xsrf"]}
    return web, web.post(f"{hub}/hub/login", data=form)


class Student:
    def __init__(self, school, name):
        self.name, self.hub, self.home = name, school.hub, school.homes / name
        self.site = f"{self.hub}/user/{name}"
        self.web, _ = log_in(self.hub, name, school.passwords[name])
        wait_for(lambda: self.web.get(f"{self.hub}/hub/spawn").url.startswith(self.site), name)

    def send(self, method, url, **options):
        scope = "/hub/" if url.startswith(f"{self.hub}/hub/") else f"/user/{self.name}/"
        token = self.web.cookies.get("_xsrf", path=scope)
        return self.web.request(method, url, headers={"X-XSRFToken": token}, **options)

    def stop_server(self):
        self.web.get(f"{self.hub}/hub/home")
        user = f"{self.hub}/hub/api/users/{self.name}"
        self.send("DELETE", f"{user}/server").raise_for_status()
        wait_for(lambda: not self.send("GET", user).json()["servers"], "the server to stop")

    def can_read(self, path):
        return subprocess.call(["runuser", "-u", self.name, "--", "test", "-r", path]) == 0


@pytest.fixture(scope="module")
def school():
    with ExitStack() as undo:
        top = Path(undo.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        top.chmod(0o755)
        # Students must be able to run it, which they cannot if Python lives in root's home.
        python, uv = str(top / "env/bin/python"), [sys.executable, "-m", "uv", "--quiet"]
        run(*uv, "venv", "--python", "/usr/bin/python3", top / "env", cwd=top)
        run(*uv, "pip", "install", "--python", python, f"{ROOT}[hub]", cwd=top)

        group = f"class{secrets.token_hex(3)}"
        run("groupadd", group)
        undo.callback(run, "groupdel", group)
        names = [f"{group}-ada-with-a-long-name", f"{group}-bob", f"{group}-outsider"]
        passwords = {name: secrets.token_urlsafe() for name in names}
        for name, password in passwords.items():
            member = [] if name.endswith("outsider") else ["--groups", group]
            run("useradd", "--create-home", "--user-group", "--base-dir", top, *member, name)
            undo.callback(run, "userdel", "--force", name)
            run("chpasswd", input=f"{name}:{password}")
            (top / name).chmod(0o755)  # As some systems leave a new home.

        (top / "state").mkdir(mode=0o700)
        changes = [f"c.PAMAuthenticator.allowed_groups = {{{group!r}}}"]
        hub, process = undo.enter_context(running_hub(top / "state", changes, python))
        yield SimpleNamespace(hub=hub, process=process, homes=top, names=names, passwords=passwords)


@pytest.fixture(scope="module")
def ada(school):
    return Student(school, school.names[0])


@pytest.fixture(scope="module")
def bob(school):
    return Student(school, school.names[1])


def test_it_takes_the_right_password_and_a_place_in_the_class(school):
    student, _, outsider = school.names
    assert log_in(school.hub, student, "wrong")[1].status_code == 403
    assert log_in(school.hub, outsider, school.passwords[outsider])[1].status_code == 403


def test_the_first_login_brings_a_copy_and_later_ones_keep_it(school, bob):
    assert bob.web.get(bob.hub).url.partition("?")[0] == f"{bob.site}/lab/tree/{FIRST}"
    copies = sorted((bob.home / "shading-lessons").glob("*.ipynb"))
    assert [path.name for path in copies] == sorted(p.name for p in ROOT.glob("notebooks/*.ipynb"))
    assert {path.owner() for path in copies} == {bob.name}

    address = f"{bob.site}/api/contents/{FIRST}"
    notebook = bob.send("GET", address).json()
    notebook["content"]["cells"][0]["source"] = "Bob was here"
    bob.send("PUT", address, json=notebook).raise_for_status()
    bob.stop_server()
    bob.web = Student(school, bob.name).web
    assert bob.send("GET", address).json()["content"]["cells"][0]["source"] == "Bob was here"


def test_students_cannot_read_each_other_s_files(ada, bob):
    assert ada.can_read(ada.home / FIRST) and bob.can_read(bob.home / FIRST)
    assert not bob.can_read(ada.home / FIRST) and not bob.can_read(ada.home)


def test_students_cannot_use_each_other_s_servers(ada, bob):
    for page in ("lab", f"files/{FIRST}", f"api/contents/{FIRST}", "api/kernels"):
        assert ada.send("GET", f"{ada.site}/{page}").status_code == 200
        assert bob.send("GET", f"{ada.site}/{page}").status_code == 403


def test_a_kernel_runs_as_its_student_and_listens_on_private_sockets(school, ada, bob):
    kernel_id = ada.send("POST", f"{ada.site}/api/kernels", json={}).json()["id"]
    wait_for(lambda: len(list(ada.home.glob(".run/*-ipc-*"))) == 5, "the kernel's sockets", 60)
    for socket in ada.home.glob(".run/*-ipc-*"):
        assert ada.can_read(socket) and not bob.can_read(socket)
    family = school.process.children(recursive=True)
    (kernel,) = [process for process in family if kernel_id in " ".join(process.cmdline())]
    assert kernel.username() == ada.name
    spec = ada.send("GET", f"{ada.site}/api/kernelspecs/python3").json()["spec"]
    assert spec["metadata"]["debugger"] is False
