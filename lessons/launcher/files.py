"""Writing a file so that it is either all there or not there at all."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def _draft(path: Path, content: bytes) -> Iterator[Path]:
    """A finished, hidden file beside `path`, which is gone afterward."""
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    except OSError as error:  # Name the file that was asked for, and not the draft.
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def create(path: Path, content: bytes) -> None:
    """Write a new file. Raises `FileExistsError` if anything has that name."""
    with _draft(path, content) as draft:
        try:
            os.link(draft, path)  # Unlike a rename, a link never takes another file's place.
        except OSError:  # The name is taken, or the disk has no links, as on a USB stick.
            if os.path.lexists(path):
                raise FileExistsError(errno.EEXIST, "File exists", str(path)) from None
            draft.rename(path)


def replace(path: Path, content: bytes) -> None:
    """Write a file in place of any that has its name."""
    with _draft(path, content) as draft:
        draft.replace(path)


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
