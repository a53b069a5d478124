import subprocess
import sys

import nbformat
import pytest
from conftest import ROOT
from nbformat.v4 import new_code_cell, new_notebook

from lessons.launcher import regenerate
from lessons.launcher.course import course_notebooks

VIEW = """import ipywidgets, IPython.display as shown
display(ipywidgets.IntSlider(), shown.HTML('<img alt="A ball" src="data:image/png;base64,AA">'))"""


def saved(path, *sources):
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)
    return path


def test_two_runs_give_the_same_bytes_with_stills_and_no_widgets(tmp_path):
    printing = "print(set('shading'), flush=True); print(open('litter', 'w').write('x'))"
    paths = [saved(tmp_path / name, VIEW, printing, printing) for name in ("a.ipynb", "b.ipynb")]
    assert regenerate.main([str(path) for path in paths]) == 0
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert sorted(tmp_path.iterdir()) == paths
    notebook = nbformat.read(paths[0], 4)
    assert notebook.metadata == regenerate.METADATA
    assert [len(cell.outputs) for cell in notebook.cells] == [1, 1, 1]
    assert "A ball" in notebook.cells[0].outputs[0].data["text/html"]
    assert len({cell.id for cell in notebook.cells}) == 3


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("1 / 0", "cell 1 raised ZeroDivisionError"),
        ("import warnings; warnings.warn('mind')", "cell 1 wrote to stderr"),
        ("print(*['x' * 80] * 5000, sep=chr(10))", "under 400 KB"),
        ("import lessons; lessons.__file__", "varies by machine"),
    ],
)
def test_a_failing_notebook_is_left_as_it_was(tmp_path, capsys, source, complaint):
    path = saved(tmp_path / "a.ipynb", source)
    before = path.read_bytes()
    assert regenerate.main([str(path)]) == 1
    assert complaint in capsys.readouterr().err
    assert path.read_bytes() == before


def test_nbval_overlooks_widgets_and_picture_bytes_but_not_text(tmp_path):
    path = saved(tmp_path / "a.ipynb", VIEW, VIEW)
    regenerate.regenerate(path)
    notebook = nbformat.read(path, 4)
    for cell, change in zip(notebook.cells, [(",AA", ",BB"), ("ball", "cube")], strict=True):
        cell.outputs[0].data["text/html"] = cell.outputs[0].data["text/html"].replace(*change)
    nbformat.write(notebook, path)
    command = [sys.executable, "-m", "pytest", "-c", "pyproject.toml", "-pno:cacheprovider", path]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert "1 failed, 1 passed" in report and "A cube" in report


@pytest.mark.parametrize("path", course_notebooks(), ids=lambda path: path.stem)
def test_the_course_is_saved_as_a_student_receives_it(path):
    notebook = nbformat.read(path, 4)
    regenerate.tidy(notebook)
    assert notebook == nbformat.read(path, 4), "Run python -m lessons.launcher.regenerate"
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert path.stat().st_size < regenerate.SIZE_LIMIT
