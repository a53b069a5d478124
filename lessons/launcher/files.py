"""Finding out what is in a learner's folder, and making the folder."""

import os
from pathlib import Path


def namesake(path: Path) -> Path | None:
    """Whatever has this name in any letter case, be it only a broken link."""
    names = os.listdir(path.parent)
    alike = sorted(name for name in names if name.casefold() == path.name.casefold())
    if not alike:
        return None
    return path if path.name in alike else path.with_name(alike[0])


def make_folder(folder: Path) -> None:
    """Make sure that a folder is there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError) as error:
        raise NotADirectoryError(
            f"{folder} cannot be a folder: a file or a broken link is in the way."
            " Name another folder."
        ) from error
