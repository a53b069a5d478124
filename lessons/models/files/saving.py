"""From a mesh to a file, which is there either whole or not at all."""

import errno
import os
from os import PathLike
from pathlib import Path

from ... import disk
from ..mesh import Mesh
from .writers import write_glb, write_obj, write_ply

WRITERS = {".obj": write_obj, ".ply": write_ply, ".glb": write_glb}
WRITABLE = tuple(WRITERS)


def to_bytes(mesh: Mesh, suffix: str) -> bytes:
    """The contents of a ".obj", ".ply" or ".glb" file that holds the mesh, its normals and UVs."""
    if not isinstance(mesh, Mesh):
        raise TypeError(f"only a Mesh can be saved, and this is a {type(mesh).__name__}")
    writer = WRITERS.get("." + suffix.lower().removeprefix("."))
    if writer is None:
        raise ValueError(f"the ending is {suffix!r}, but must be one of {', '.join(WRITABLE)}")
    if mesh.normal_map is not None:
        raise ValueError(
            "the mesh has a normal map, which the file would lose; to save the rest, pass "
            "dataclasses.replace(mesh, normal_map=None). The image is mesh.normal_map.image"
        )
    return writer(mesh)


def save(mesh: Mesh, path: str | PathLike[str], overwrite: bool = False) -> None:
    """Write the mesh as OBJ, PLY or GLB, according to the ending of `path`."""
    path = Path(os.path.expanduser(path))
    if not overwrite and os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, f"{path} exists; pass overwrite=True to replace it")
    try:
        data = to_bytes(mesh, path.suffix)
    except ValueError as error:
        raise ValueError(f"Cannot save {path}: {error}") from None
    try:
        (disk.replace if overwrite else disk.create)(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise OSError(error.errno, f"Cannot save {path}: {error.strerror}") from None
