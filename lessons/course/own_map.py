"""Lesson 11's view of a normal map that the learner brings."""

from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import traitlets

from ..models import shapes
from ..models.normal_map import NormalMap
from ..rendering.camera import Camera
from ..rendering.scene import Scene
from ..showing.panels import Image, Panel
from ..showing.view import View, explore
from .normal_map_views import GRAZING, METAL
from .own_mesh_transfer import Upload

LONGEST_SIDE = 1024


class MapUpload(Upload):
    label = traitlets.Unicode("Choose a normal map…").tag(sync=True)
    hint = traitlets.Unicode("Or drop it here: PNG, JPEG or TGA.").tag(sync=True)


def read_map(name: str, data: bytes) -> NormalMap:
    """The map in a file, shrunk if it is larger than the view can show."""
    from PIL.Image import DecompressionBombError

    try:
        return _shrunk(NormalMap(BytesIO(data)), LONGEST_SIDE)
    except (OSError, SyntaxError):  # Pillow reports some broken PNGs as a SyntaxError
        raise ValueError(f"{name} is damaged or no image; give a PNG, JPEG or TGA") from None
    except (ValueError, DecompressionBombError) as error:
        raise ValueError(f"{name}: {error}") from None


def _shrunk(normal_map: NormalMap, side: int) -> NormalMap:
    from PIL.Image import fromarray

    pixels = normal_map.image
    image = fromarray(pixels if pixels.dtype == np.uint8 else (255 * pixels).round().astype("u1"))
    image.thumbnail((side, side))
    return NormalMap(image)


def own_map(image: Any) -> View:
    """A shape that wears `image`, a path or an array of colors, or else an uploaded file."""
    if isinstance(image, str | PathLike):
        worn = read_map(Path(image).name, Path(image).expanduser().read_bytes())
    else:
        worn = _shrunk(NormalMap(image), LONGEST_SIDE)
    meshes = {"cube": shapes.cube(), "sphere": shapes.sphere(32), "torus": shapes.torus(32)}

    @lru_cache(1)
    def preview(normal_map: NormalMap) -> Image:
        return Image(_shrunk(normal_map, 256), "The map", "The normal map, as colors.")

    @lru_cache(4)
    def read_as(normal_map: NormalMap, flip_green: bool, srgb: bool) -> NormalMap:
        return replace(normal_map, flip_green=flip_green, srgb=srgb)

    def draw(
        shape: str, green_flipped: bool = False, read_as_sRGB: bool = False
    ) -> list[Image | Panel]:
        mesh = replace(meshes[shape], normal_map=read_as(worn, green_flipped, read_as_sRGB))
        camera = Camera.framing((0, 0.08, 0), max(1.2, mesh.radius))
        scene, title = Scene(mesh, camera, GRAZING, METAL), f"{len(mesh.faces):,} triangles"
        return [preview(worn), Panel(scene, title, alt=f"A {shape} that wears the map.")]

    def receive(files: dict[str, bytes]) -> str:
        nonlocal worn
        if len(files) != 1:
            raise ValueError(f"that is {len(files)} files; choose one image")
        [(name, data)] = files.items()
        worn = read_map(name, data)
        read_as.cache_clear()
        view.refresh()
        return f"Showing {name}."

    alt = "A normal map beside a shape that wears it."
    view = explore(draw, shape=list(meshes), tools="light orbit", size=(440, 320), alt=alt)
    controls: Any = list(view.children)[-1]
    controls.children += (MapUpload(receive),)
    return view
