"""Writing a file so that it is either all there or not there at all."""

import os
import secrets
import shutil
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
            path.touch(exist_ok=False)
            draft.replace(path)


def replace(path: Path, content: bytes) -> None:
    """Write a file in place of any that has its name."""
    with _draft(path, content) as draft:
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
