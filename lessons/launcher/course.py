"""The notebooks that ship with the package."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent.parent
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def course_folder() -> Path:
    """Inside the package when it comes from a wheel, and beside it in a checkout."""
    inside = PACKAGE / "notebooks"
    return inside if inside.is_dir() else PACKAGE.parent / "notebooks"


def course_notebooks() -> list[Path]:
    """Every lesson, in the order of the course."""
    notebooks = sorted(course_folder().glob("[0-9]*.ipynb"))
    if not notebooks:
        raise FileNotFoundError(
            f"There are no lessons in {course_folder()}. Install the project again."
        )
    return notebooks


def without_widgets(outputs: Iterable[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """The outputs that mean something without a kernel: of a live view, only its still."""
    return [output for output in outputs if WIDGET_VIEW not in output.get("data", {})]
