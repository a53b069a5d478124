"""Where a model's bytes come from. A model can ask only for files in its own folder."""

import errno
import os
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

MOST_BYTES = 2 * 10**9


class Disk:
    """A model on the disk, and the files beside or below it."""

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser() if path.parts[0] == "~" else path
        self.contents: dict[Path, bytes] = {}
        self.total = 0

    def model(self) -> bytes:
        return self._read(self.path)

    def beside(self, uri: str) -> bytes:
        name = _relative(uri)
        path = Path(os.path.realpath(self.path.parent / name))
        if not path.is_relative_to(os.path.realpath(self.path.parent)):
            raise ValueError(f"its buffer {name!r} is a link that leads out of the model's folder")
        if not path.exists():
            raise _missing(self.path, f"its buffer {name!r} is missing; put it beside the model")
        return self._read(path)

    def _read(self, path: Path) -> bytes:
        if path not in self.contents:
            self.total += path.stat().st_size
            if not path.is_file():
                raise ValueError(f"{path.name!r} is a folder or a device, not a file")
            _limit(self.total)
            self.contents[path] = path.read_bytes()
        return self.contents[path]


class Upload:
    """A model among files that are held in memory."""

    def __init__(self, path: Path, files: Mapping[str, bytes | memoryview]) -> None:
        self.path = path
        self.files = {Path(name): data for name, data in files.items()}
        self.taken_for: dict[Path, str] = {}

    def model(self) -> bytes:
        if self.path not in self.files:
            raise _missing(self.path, f"it is not among the files {list(map(str, self.files))}")
        _limit(sum(map(len, self.files.values())))
        return self._read(self.path)

    def beside(self, uri: str) -> bytes:
        name = _relative(uri)
        path = self.path.parent / name
        if path not in self.files:
            path = self.path.parent / path.name  # a browser uploads files without their folders
        if path not in self.files:
            raise _missing(self.path, f"its buffer {name!r} is missing; upload it with the model")
        if self.taken_for.setdefault(path, name) != name:
            raise ValueError(f"two of its buffers are named {path.name!r}; export it as one GLB")
        return self._read(path)

    def _read(self, path: Path) -> bytes:
        self.files[path] = data = bytes(self.files[path])
        return data


def _relative(uri: str) -> str:
    name = posixpath.normpath(unquote(uri).replace("\\", "/"))
    if re.match(r"/|\.\.(/|$)|[^/]*:", name):
        raise ValueError(
            f"its buffer {uri[:200]!r} lies outside the model's folder, and nothing is read from "
            "there or from the network; export the model as one GLB"
        )
    return name


def _missing(path: Path, cause: str) -> FileNotFoundError:
    return FileNotFoundError(errno.ENOENT, f"Cannot load {path}: {cause}")


def _limit(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(f"it takes {size:,} bytes, and the limit is {MOST_BYTES:,}")
