"""From a file's name to a mesh, or to an error that names the file and the cause."""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path

import numpy as np

from ..mesh import Mesh
from .folders import Disk, Upload
from .gltf import read_gltf
from .obj import read_obj
from .off import read_off
from .ply import read_ply
from .stl import read_stl

READERS = {".obj": read_obj, ".stl": read_stl, ".ply": read_ply, ".off": read_off}
READABLE = (*READERS, ".gltf", ".glb")

# How files of some kinds begin. This only ever explains why a file could not be read.
SIGNS = {
    b"ply": ".ply",
    b"solid": ".stl",
    b"OFF": ".off",
    b"glTF": ".glb",
    b"{": ".gltf",
    b"Kaydara FBX": "an FBX file",
    b"PK\3\4": "a ZIP archive",
    b"\x1f\x8b": "a gzip archive",
    b"<!": "a web page",
    b"<html": "a web page",
    b"<?xml": "XML",
    b"version https://git-lfs": "a Git LFS pointer",
}


def load(
    path: str | PathLike[str],
    files: Mapping[str, bytes | memoryview] | None = None,
    progress: Callable[[str], None] | None = None,
) -> Mesh:
    """The mesh in an OBJ, STL, PLY, OFF, glTF or GLB file, as stored: nothing is repaired.

    With `files`, a dict from names to contents, the model and its buffers are taken from there
    and the disk is left alone. `progress` is called with a few words as each stage begins.
    """
    path, say = Path(path), progress or (lambda stage: None)
    suffix = path.suffix.lower()
    if suffix not in READABLE:
        raise ValueError(f"Cannot load {path}: its name must end in one of {', '.join(READABLE)}")
    folder = Disk(path) if files is None else Upload(path, files)
    data = b""
    try:
        say(f"Reading {path.name}")
        data = folder.model()
        if not data or data.isspace():
            raise ValueError("the file is empty")
        with np.errstate(all="ignore"):  # Mesh refuses whatever ends up as NaN or inf
            if suffix in READERS:
                polygons = READERS[suffix](data)
            else:
                polygons = read_gltf(data, folder.beside)
            say(f"Making triangles from {polygons.count:,} faces")
            return polygons.mesh()
    except ValueError as error:
        raise ValueError(f"Cannot load {path}: {_mislabeled(data, suffix) or error}") from None


def _mislabeled(data: bytes, suffix: str) -> str | None:
    start = data[:200].lstrip()
    kind = next((kind for sign, kind in SIGNS.items() if start.startswith(sign)), suffix)
    if kind == suffix or {kind, suffix} == {".gltf", ".glb"}:
        return None
    if kind in READABLE:
        return f"it begins like a {kind} file; if it is one, give it that ending"
    return f"it is {kind}, not a {suffix} file"
