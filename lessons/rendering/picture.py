"""From amounts of light to the bytes of an image."""

import base64
import html
import io
from functools import cache
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..formulas.color import to_srgb
from ..formulas.vectors import Array, floats
from .colors import BACKGROUND, linear_color

LEVELS = 16383  # so fine that the table is within a tenth of a byte of the formula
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

    def png(self) -> bytes:
        return self._encode(self._image().convert("RGB"), "png", compress_level=1)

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
    mask: NDArray[np.bool_],
    values: ArrayLike,
    encode: bool = True,
    background: Any = BACKGROUND,
    samples: int = 1,
) -> Picture:
    """A picture with these values on the mask, and the background elsewhere."""
    behind = linear_color("background", background)
    packed = blank((mask.shape[1] // samples, mask.shape[0] // samples), behind)
    colors = per_point(values, np.count_nonzero(mask), "the picture's values")
    expose(packed, np.flatnonzero(mask), colors, behind, samples, encode)
    return Picture(packed)


def blank(size: tuple[int, int], background: ArrayLike) -> Packed:
    return np.full(size[::-1], pack(floats([background]))[0], "<u4")


def expose(
    packed: Packed, pixels: Any, colors: Array, behind: ArrayLike, samples: int, encode: bool = True
) -> None:
    """Write colors at the numbered pixels. With more samples than pixels, average the light."""
    if samples == 1:
        packed.ravel()[pixels] = pack(colors, encode)
        return
    fine = np.empty((3, packed.size * samples**2), np.float32)
    fine[:] = (floats(behind) if encode else to_srgb(behind))[:, None]
    for channel, values in zip(fine, np.broadcast_to(colors, (len(colors), 3)).T, strict=True):
        channel[pixels] = values.clip(0, 1)
    lines = fine.reshape(3, len(packed), samples, -1).sum(axis=2).reshape(3, -1)
    packed.ravel()[:] = pack(
        sum(lines[:, k::samples] for k in range(samples)).T / samples**2, encode
    )  # type: ignore[union-attr]


def pack(colors: Array, encode: bool = True) -> Packed:
    """`(n, 3)` colors or `(n, 1)` grays as pixels. This is where light is clipped; NaN is black."""
    levels = colors.T.clip(0, 1)
    levels *= LEVELS
    levels += 0.5
    with np.errstate(invalid="ignore"):
        levels = levels.astype(np.intp)
    red, green, blue = (
        table.take(levels[k % len(levels)], mode="clip") for k, table in enumerate(_tables(encode))
    )
    red |= green
    red |= blue
    return red


def per_point(values: ArrayLike, count: int, name: str) -> Array:
    """One brightness or one color for each point, as `(count, 1)` or `(count, 3)`."""
    if values is None:
        raise ValueError(f"{name} is None; is a `return` missing?")
    values = floats(values)
    if values.shape in ((), (count,)):
        values = values.reshape(-1, 1)
    if values.shape not in ((3,), (1, 1), (1, 3), (count, 1), (count, 3)):
        raise ValueError(
            f"{name} came in the shape {values.shape}, but there are {count} points: give one "
            f"brightness each, shape ({count},), or one color each, shape ({count}, 3)"
        )
    return np.broadcast_to(values, (count, values.shape[-1]))


@cache
def _tables(encode: bool) -> Packed:
    levels = np.arange(LEVELS + 1) / LEVELS
    byte = np.round(255 * (to_srgb(levels) if encode else levels)).astype("<u4")
    return np.array([byte, byte << 8, byte << 16])
