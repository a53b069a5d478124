"""Giving a learner their own notebooks, and knowing when a release has newer ones.

A learner's copy soon differs from ours, so comparing the two says nothing about releases.
Instead, a record in their folder lists the editions of each lesson that they were given.
"""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from .. import disk
from . import files
from .course import course_notebooks

RECORD = ".shading-lessons.json"
FORMAT = 1


@dataclass
class Delivery:
    """What one visit to a learner's folder did and found, as file names."""

    copied: list[str] = field(default_factory=list)
    beside: list[str] = field(default_factory=list)  # Newer versions that were just written.
    newer: list[str] = field(default_factory=list)  # Theirs is from another release.
    unrecorded: list[str] = field(default_factory=list)  # Theirs differs, and is not on record.
    trouble: str = ""  # Why the record could not be used.


def edition(path: Path) -> str | None:
    """A fingerprint of a notebook's prose and code, or `None` for what is not a notebook.

    Running a notebook and saving it leaves its edition the same.
    """
    if not path.is_file():
        return None
    try:
        cells = json.loads(path.read_bytes())["cells"]
        text = [(cell["cell_type"], "".join(cell["source"]).splitlines()) for cell in cells]
    except (OSError, ValueError, KeyError, TypeError):
        return None
    return hashlib.sha256(json.dumps([cell for cell in text if cell[1]]).encode()).hexdigest()


def _read_record(path: Path) -> dict[str, list[str]]:
    if not files.namesake(path):
        return {}
    match json.loads(path.read_bytes()):
        case {"format": version} if version != FORMAT:
            raise ValueError(f"it has format {version!r}, and this release reads format {FORMAT}")
        case {"format": _, "delivered": dict(delivered)} if all(
            isinstance(editions, list) for editions in delivered.values()
        ):
            return delivered
    raise ValueError("it is not a record of notebooks")


def _put_beside(lesson: Path, folder: Path) -> Path:
    """Copy a lesson under the first free name of `x.new.ipynb`, `x.new-2.ipynb` and so on."""
    number = count(2)
    path = folder / f"{lesson.stem}.new.ipynb"
    while taken := files.namesake(path):
        if edition(taken) == edition(lesson):
            return taken
        path = folder / f"{lesson.stem}.new-{next(number)}.ipynb"
    disk.create(path, lesson.read_bytes())
    return path


def deliver(folder: Path, with_newer: bool = False) -> Delivery:
    """Copy the lessons that `folder` lacks and, if asked, newer versions of those it has."""
    lessons, delivery = course_notebooks(), Delivery()
    files.make_folder(folder)
    try:
        before = _read_record(folder / RECORD)
    except (OSError, ValueError) as error:
        before = {}
        delivery.trouble = f"{folder / RECORD} is ignored: {error}. Delete it to start a new one."

    record = dict(before)
    for lesson in lessons:
        current, given = edition(lesson), record.get(lesson.name, [])
        if current is None:
            raise ValueError(f"{lesson} is not a notebook. Install the project again.")
        theirs = files.namesake(folder / lesson.name)
        if theirs is None:
            with suppress(FileExistsError):  # A second launcher got there first.
                disk.create(folder / lesson.name, lesson.read_bytes())
                delivery.copied.append(lesson.name)
                record[lesson.name] = [current]
        elif current in given:
            continue
        elif edition(theirs) == current:
            record[lesson.name] = [*given, current]
        elif with_newer:
            delivery.beside.append(_put_beside(lesson, folder).name)
            record[lesson.name] = [*given, current]
        else:
            (delivery.newer if given else delivery.unrecorded).append(theirs.name)

    if record != before and not delivery.trouble:
        content = json.dumps({"format": FORMAT, "delivered": record}, indent=1)
        try:
            disk.replace(folder / RECORD, content.encode())
        except OSError as error:  # No reason to keep someone from their notebooks.
            delivery.trouble = f"The record of your notebooks' versions was not saved: {error}"
    return delivery
