"""Writing a file so that it is either all there or not there at all."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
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
    finally:
        draft.unlink(missing_ok=True)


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
