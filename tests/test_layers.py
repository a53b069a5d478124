"""Each layer imports only from those above it, and heavy libraries come late."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest
from conftest import ROOT

LAYERS = ["formulas", "models", "rendering", "showing", "exercises"]
SCREEN = {"matplotlib", "ipywidgets", "anywidget", "IPython", "traitlets"}
PEERS = {"igl", "vtk", "vtkmodules", "pyvista", "mitsuba", "drjit", "moderngl", "numba"}
# A report shows itself in a notebook, and only then reaches for its view.
ON_DISPLAY = {("report.py", "lessons.course.own_mesh_views.display_report")}


def imports(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ([*module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_knows_only_those_above_it(layer):
    paths = sorted((ROOT / "lessons" / layer).rglob("*.py"))
    allowed = ["disk", *LAYERS[: LAYERS.index(layer) + 1]]
    barred = PEERS | {"benchmarks"} | (set() if "showing" in allowed else SCREEN)
    strays = [
        (path.name, ".".join(name))
        for path in paths
        for name in imports(path)
        if name[0] in barred or (name[0] == "lessons" and name[1] not in allowed)
    ]
    assert paths and not set(strays) - ON_DISPLAY


def test_importing_the_package_loads_nothing_heavy():
    script = "import sys, lessons; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "lessons" in loaded
    assert not {"scipy", "matplotlib", "PIL", "trimesh", "jupyterlab", *PEERS} & set(loaded)
