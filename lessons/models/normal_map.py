"""A picture that carries normals."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np

from ..formulas.arrays import numbers, one_of, rows
from ..formulas.blending import bilinear
from ..formulas.color import from_srgb
from ..formulas.tangents import decode_normal
from ..formulas.vectors import Array

MOST_TEXELS = 8192 * 8192


@dataclass(frozen=True, eq=False, repr=False)
class NormalMap:
    """A tangent-space normal map: linear, with green along +v, and v = 1 in its top row.

    `image` is a path, an open file, a Pillow image, or an `(h, w, 3)` array of bytes or of
    numbers from 0 to 1. The other fields say how to read it; each of their other values is
    a classic fault, unless the map was made that way.
    """

    image: Any
    tangents: str = "vertex"
    flip_green: bool = False
    srgb: bool = False

    def __post_init__(self) -> None:
        one_of("tangents", self.tangents, ("vertex", "face"))
        image = self.image
        if isinstance(image, str | PathLike) or hasattr(image, "read"):
            from PIL import Image

            with Image.open(image) as opened:
                image = _from_pillow(opened)
        elif hasattr(image, "getbands"):
            image = _from_pillow(image)
        image = np.array(image)
        if image.ndim != 3 or image.shape[2] not in (3, 4) or image.size == 0:
            raise ValueError(f"the normal map has shape {image.shape}, but needs (h, w, 3)")
        image = image[..., :3]
        if image.dtype != np.uint8:
            top = 255 if image.dtype.kind in "iu" else 1
            image = numbers("the normal map", image, (None, None, 3))
            if image.min() < 0 or image.max() > top:
                raise ValueError(
                    f"the normal map runs from {image.min():g} to {image.max():g}, but colors are "
                    "bytes, or run from 0 to 1; `encode_normal` turns normals into colors"
                )
            image = image / top
        image.flags.writeable = False
        object.__setattr__(self, "image", image)

    def __repr__(self) -> str:
        return f"NormalMap({self.image.shape[1]}×{self.image.shape[0]})"

    def __reduce__(self) -> tuple[Any, ...]:
        return NormalMap, (self.image, self.tangents, self.flip_green, self.srgb)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.image, dtype, copy=copy)

    @cached_property
    def _texels(self) -> Array:
        """The colors as the renderer reads them, `(h · w, 3)`, bottom row first."""
        colors = np.asfortranarray(self.image[::-1].reshape(-1, 3), np.float32)
        if self.image.dtype == np.uint8:
            colors /= 255
        if self.srgb:
            colors = np.asfortranarray(from_srgb(colors))
        if self.flip_green:
            colors[:, 1] = 1 - colors[:, 1]
        return colors

    def sample(self, uv: Array) -> Array:
        """The tangent-space normals at `(n, 2)` UVs: four texels blended. The map repeats."""
        height, width = self.image.shape[:2]
        x, y = uv[:, 0] * width - 0.5, uv[:, 1] * height - 0.5
        left, low = np.floor(x), np.floor(y)
        x0, y0 = _wrap(left, width), _wrap(low, height) * width
        x1, y1 = _wrap(left + 1, width), _wrap(low + 1, height) * width
        four = (rows(self._texels, at) for at in (y0 + x0, y0 + x1, y1 + x0, y1 + x1))
        return decode_normal(bilinear(x - left, y - low, *four))


def _wrap(texel: Array, count: int) -> Any:
    return (texel - count * np.floor(texel / count)).astype(np.intp)


def _from_pillow(image: Any) -> Any:
    if image.width * image.height > MOST_TEXELS:
        raise ValueError(f"the image is {image.width}×{image.height}; the limit is 8192×8192")
    if image.mode in ("1", "L", "LA", "I", "I;16", "F"):
        raise ValueError("the image is gray, as height maps are; a normal map is in color (RGB)")
    return image.convert("RGB")
