"""From amounts of light to the bytes of an image."""

import base64
import html
import io
from functools import cache, lru_cache, reduce
from itertools import cycle
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..formulas.color import to_srgb
from ..formulas.vectors import Array, floats
from ..models.exact import Triple
from .colors import BACKGROUND, linear_color

LEVELS = 16383  # so fine that the table is within a tenth of a byte of the formula
Mask = NDArray[np.bool_]
Packed = NDArray[np.uint32]  # red, green, blue and a spare byte for each pixel


class Picture:
    """An image that shows itself in a notebook. `np.asarray` gives its `(h, w, 3)` sRGB bytes."""

    def __init__(self, packed: Packed, alt: str = "A rendered picture") -> None:
        self._packed, self.alt = packed, alt
        self.size = packed.shape[1], packed.shape[0]

    def __repr__(self) -> str:
        return f"Picture({self.size[0]}×{self.size[1]})"

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._packed[..., None].view(np.uint8)[..., :3], dtype, copy=copy)

    def save(self, path: str | PathLike[str]) -> None:
        """Write an image file, in the format that its extension names."""
        self._image().convert("RGB").save(path)

    def png(self, colors: int | None = None) -> bytes:
        """Lossless and quickly made; or small, with only so many `colors`."""
        image = self._image().convert("RGB")
        if colors:
            return self._encode(image.quantize(colors, method=1), "png")
        return self._encode(image, "png", compress_level=1)

    def jpeg(self, quality: int = 88) -> bytes:
        return self._encode(self._image(), "jpeg", quality=quality, subsampling=0)

    def _repr_html_(self) -> str:
        source = "data:image/png;base64," + base64.b64encode(self.png()).decode()
        return f'<img src="{source}" alt="{html.escape(self.alt)}">'

    def _repr_png_(self) -> bytes:
        return self.png()

    def _image(self) -> Any:
        from PIL import Image

        return Image.frombuffer("RGBX", self.size, self._packed, "raw", "RGBX", 0, 1)

    @staticmethod
    def _encode(image: Any, kind: str, **options: int) -> bytes:
        image.save(out := io.BytesIO(), kind, **options)
        return out.getvalue()


def develop(
    mask: Mask, values: ArrayLike, encode: bool = True, background: Any = BACKGROUND
) -> Picture:
    """A picture with these values on the mask, and the background elsewhere."""
    packed = blank((mask.shape[1], mask.shape[0]), linear_color("background", background))
    colors = per_point(values, int(np.count_nonzero(mask)), "the picture's values")
    packed[mask] = pack(colors, encode)
    return Picture(packed)


def blank(size: tuple[int, int], background: Triple) -> Packed:
    return np.full(size[::-1], _packed(background), "<u4")


def expose(packed: Packed, mask: Mask, colors: Array, behind: Triple, samples: int) -> None:
    """Write colors where the mask is set. If it has more samples than pixels, average the light."""
    if samples == 1:
        packed[mask] = pack(colors)
        return
    columns = np.flatnonzero(mask.any(axis=0)) // samples  # only these pixels change
    left, right = (columns[0], columns[-1] + 1) if len(columns) else (0, 1)
    mask = mask[:, left * samples : right * samples].ravel()
    fine = np.empty((3, mask.size), np.float32)
    fine[:] = floats(behind)[:, None]
    for channel, values in zip(fine, cycle(colors.T.clip(0, 1))):
        channel[mask] = values
    lines = fine.reshape(3, len(packed), samples, -1).sum(axis=2).reshape(3, -1)
    average = reduce(np.add, (lines[:, k::samples] for k in range(samples))) / samples**2
    packed[:, left:right] = pack(average.T).reshape(len(packed), -1)


def pack(colors: Array, encode: bool = True) -> Packed:
    """`(n, 3)` colors or `(n, 1)` grays as pixels. This is where light is clipped; NaN is black."""
    channels = []
    for table, values in zip(_tables(encode), cycle(colors.T)):
        try:
            with np.errstate(invalid="raise", over="raise"):
                level = (values * LEVELS).astype(np.intp)
        except FloatingPointError:
            level = (np.nan_to_num(values).clip(0, 1) * LEVELS).astype(np.intp)
        channels.append(table.take(level, mode="clip"))
    red, green, blue = channels
    red |= green
    red |= blue
    return red


@lru_cache(16)
def _packed(color: Triple) -> int:
    return pack(floats([color]))[0]


def per_point(values: ArrayLike, count: int, name: str) -> Array:
    """One brightness or one color for each point, as `(count, 1)` or `(count, 3)`."""
    if values is None:
        raise ValueError(f"{name} is None; is a `return` missing?")
    values = floats(values)
    if values.shape == (count, 3):
        return values
    if values.shape in ((), (count,)):
        values = values.reshape(-1, 1)
    if values.shape not in ((3,), (1, 1), (1, 3), (count, 1)):
        raise ValueError(
            f"{name} came in the shape {values.shape}, but there are {count} points: give one "
            f"brightness each, shape ({count},), or one color each, shape ({count}, 3)"
        )
    return np.broadcast_to(values, (count, values.shape[-1]))


@cache
def _tables(encode: bool) -> Packed:
    levels = np.minimum(1, (np.arange(LEVELS + 1) + 0.5) / LEVELS)  # the middle of each step
    byte = np.round(255 * (to_srgb(levels) if encode else levels)).astype("<u4")
    return np.array([byte, byte << 8, byte << 16])
