"""Meshes from and to files. Each format has a reader of its own, which returns `Polygons`."""

from .loading import READABLE, load
from .saving import WRITABLE, save, to_bytes

__all__ = ["READABLE", "WRITABLE", "load", "save", "to_bytes"]
