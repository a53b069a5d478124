"""Run the course's notebooks and save them as a student receives them."""

import argparse
import hashlib
import os
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from .. import disk
from .course import PACKAGE, course_notebooks, without_widgets
from .kernel import OwnKernel
from .slides import mark_slides, split_at_headings

SIZE_LIMIT = 400_000
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
# What a front end notes about one sitting.
TRANSIENT = ("collapsed", "execution", "ExecuteTime", "scrolled", "trusted")
COLOR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def execute(notebook: NotebookNode, folder: str) -> None:
    """Run every cell in a fresh kernel that works in `folder`."""
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=OwnKernel())
    if os.name == "posix":
        manager.transport, manager.ip = "ipc", os.path.join(folder, ".kernel")
    client = NotebookClient(
        notebook,
        km=manager,
        timeout=300,
        allow_errors=True,
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
    )
    client.execute(cwd=folder, env=os.environ | {"PYTHONHASHSEED": "0"}, cleanup_kc=True)


def check_outputs(notebook: NotebookNode, folder: str) -> None:
    """Refuse errors, warnings and anything that would read differently on another machine."""
    places = (folder, PACKAGE.parent, sys.prefix, Path.home())
    paths = [re.escape(str(place)) for place in places if Path(place).parent.name]
    local = re.compile("|".join([*paths, r" at 0x[0-9a-fA-F]+"]))
    for number, cell in enumerate(notebook.cells, start=1):
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                trace = COLOR_CODE.sub("", "\n".join(output.traceback))
                raise ValueError(f"cell {number} raised {output.ename}:\n{trace}")
            if output.get("name") == "stderr":
                raise ValueError(f"cell {number} wrote to stderr:\n{output.text}")
            for text in (output.get("text", ""), *output.get("data", {}).values()):
                if 'class="sl-error"' in str(text):
                    raise ValueError(f"cell {number} has a view that shows an error")
                if found := local.search(str(text)):
                    raise ValueError(f"cell {number} shows {found[0]!r}, which varies by machine")


def tidy(notebook: NotebookNode) -> None:
    """Leave only what the cells' text determines, so that a second run changes no byte."""
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    notebook.cells = split_at_headings(notebook.cells)
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:10]
        for key in TRANSIENT:
            cell.metadata.pop(key, None)
        if cell.cell_type == "code":
            cell.outputs = without_widgets(cell.outputs)
    mark_slides(notebook.cells)


def regenerate(path: Path) -> int:
    """Rewrite one notebook and return its size in bytes. One that fails is left as it was."""
    before = path.read_bytes()
    notebook = nbformat.reads(before, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        execute(notebook, folder)
        tidy(notebook)
        check_outputs(notebook, folder)
    content = f"{nbformat.writes(notebook)}\n".encode()
    if len(content) >= SIZE_LIMIT:
        raise ValueError(
            f"it would take {len(content) // 1000} KB, and must stay under {SIZE_LIMIT // 1000} KB:"
            " show fewer or smaller pictures"
        )
    if path.read_bytes() != before:
        raise ValueError("it was edited while it ran: regenerate it again")
    disk.replace(path, content)
    return len(content)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m lessons.launcher.regenerate", description=__doc__)
    parser.add_argument("notebook", nargs="*", type=Path, help="default: every lesson")
    failed = False
    for path in parser.parse_args(arguments).notebook or course_notebooks():
        try:
            print(f"{path.name}: {regenerate(path) // 1000} KB", flush=True)
        except (OSError, ValueError, CellTimeoutError, DeadKernelError) as error:
            print(f"{path.name} is unchanged: {error}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
