"""Saving the pages, in place of earlier handouts and of nothing else."""

import hashlib
from pathlib import Path

from ... import disk
from .. import files
from .pages import pages


def _sealed(page: bytes) -> bytes:
    """The page, and a last line by which it can be known later as ours and unedited."""
    digest = hashlib.sha256(page).hexdigest()
    return page + f"<!-- Shading Lessons handout, sha256 {digest} -->\n".encode()


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    content = path.read_bytes()
    return content == _sealed(content.rpartition(b"<!--")[0])


def write_handouts(notebooks: list[Path], folder: Path) -> list[Path]:
    """Write a page for each notebook, and an index. Returns the files that stood in the way."""
    files.make_folder(folder)
    kept = []
    for name, page in pages(notebooks).items():
        present = files.namesake(folder / name)
        if present is None:
            disk.create(folder / name, _sealed(page.encode()))
        elif present.name == name and _is_ours(present):
            disk.replace(present, _sealed(page.encode()))
        else:
            kept.append(present)
    return kept
