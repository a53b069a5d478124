"""A real JupyterLab in a real browser, for the tests, the benchmarks and the README's pictures."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
OVERRIDES = {
    "@jupyterlab/apputils-extension/notification": '{"fetchNews": "false"}',
    "@jupyterlab/notebook-extension/tracker": '{"windowingMode": "none"}',
}


def chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


class Lab:
    def __init__(self, folder, url, token, browser):
        self.folder, self.url, self.token, self.browser = folder, url, token, browser

    def write(self, name, *cells):
        """Make a notebook of these code cells."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    def open(self, name, width=1280, height=900, **options):
        page = self.browser.new_page(viewport={"width": width, "height": height}, **options)
        page.set_default_timeout(90_000)
        workspace = secrets.token_hex(4)
        page.goto(f"{self.url}/lab/workspaces/{workspace}/tree/{name}?token={self.token}")
        wait_for_kernel(page)
        page.evaluate("jupyterapp.shell.collapseLeft()")
        return page


def wait_for_kernel(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def command(page, name, **arguments):
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


def run_all(page):
    command(page, "notebook:run-all-cells")


def at_rest(view):
    """Wait for the sharp frame of a `.sl-view`, and give its serial number."""
    stage = view.locator(".sl-stage[data-sharp=true]")
    stage.wait_for()
    return int(stage.get_attribute("data-serial"))


@contextmanager
def changes(view):
    """Wait until what is done inside has led to a new picture, and that has come to rest."""
    before = at_rest(view)
    yield
    stage = view.locator(".sl-stage").element_handle()
    view.page.wait_for_function("([s, n]) => +s.dataset.serial > n", arg=[stage, before])
    view.page.wait_for_timeout(100)
    at_rest(view)


def drag(target, right, down, steps=8):
    """Drag from the middle of an element, by so many pixels."""
    target.scroll_into_view_if_needed()
    box, mouse = target.bounding_box(), target.page.mouse
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + right, y + down, steps=steps)
    mouse.up()


@contextmanager
def running_lab():
    """JupyterLab as the launcher opens it, on loopback, with a folder and settings of its own."""
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as temporary, socket.socket() as free:
        home, token = Path(temporary), secrets.token_hex(16)
        (home / "work").mkdir()
        for name, content in OVERRIDES.items():
            path = home / "settings" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content)
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
        free.close()
        folders = {"JUPYTERLAB_SETTINGS": "settings", "JUPYTERLAB_WORKSPACES": "workspaces"}
        folders |= {"JUPYTER_CONFIG": "config", "JUPYTER_DATA": "data"}
        environment = os.environ | {f"{k}_DIR": str(home / v) for k, v in folders.items()}
        options = [
            *("--no-browser", "--expose-app-in-browser", "--ip=127.0.0.1", f"--port={port}"),
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
        server = subprocess.Popen(
            [sys.executable, "-m", "lessons", home / "work", "--", *options],
            cwd=home,
            env=environment | {"JUPYTER_TOKEN": token},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            url = f"http://127.0.0.1:{port}"
            _wait_for(f"{url}/api")
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=chromium(), args=FLAGS)
                yield Lab(home / "work", url, token, browser)
                browser.close()
        finally:
            server.terminate()
            server.wait()


def _wait_for(url):
    for _ in range(600):
        try:
            return urllib.request.urlopen(url, timeout=5).close()
        except OSError:
            time.sleep(0.2)
    raise TimeoutError(f"{url} never answered")
