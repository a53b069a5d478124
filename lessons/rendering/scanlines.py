"""The pixels that triangles cover, found row by row. A span is one triangle's part of one row."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..formulas.vectors import Array, Indices
from .groups import Groups, batches

BATCH = 65536  # of faces or spans: few enough for the cache, and enough to keep both cores busy


def scan(
    edges: Array, volume: Array, faces: Indices, top: Indices, height: Indices, width: int
) -> Iterator[tuple[Indices, Array, Indices]]:
    """Batches of covered pixels: their numbers in reading order, 1/depth there, and their face.

    `edges` is as in `Raster.edges`. Each face is sought in `height` rows from `top`.
    """
    with np.errstate(all="ignore"):
        nearness = edges.sum(axis=0)
        nearness /= volume
        slope = -1e-150 - edges[:, 0]  # no edge is quite level
        lines = edges[:, 1:] / slope[:, None]  # each edge as x = m y + q
    on_left = (slope < 0) == (volume > 0)
    height = height * (volume != 0)
    for part in batches(height, BATCH):
        rows = Groups(height[part])
        y = rows.count_from(top[part].astype(float))
        left, count = _spans(rows, lines[..., part], on_left[:, part], y, width)
        filled = np.flatnonzero(count > 0)
        owner, y, left, count = (x.take(filled, mode="wrap") for x in (rows.owner, y, left, count))
        owner += part.start
        first, sizes, face = y * width + left, count.astype(np.intp), faces.take(owner, mode="wrap")
        step, per_row, start = nearness.take(owner, axis=1, mode="wrap")
        start += (per_row - step * width) * y  # so that 1/depth is start + step × pixel number
        for some in batches(sizes, 2 * BATCH):
            spans = Groups(sizes[some])
            pixels = spans.count_from(first[some])
            near = spans.spread(step[some])
            near *= pixels
            near += spans.spread(start[some])
            yield pixels.astype(np.intp), near, spans.spread(face[some])


def _spans(rows: Groups, lines: Array, on_left: Any, y: Array, width: int) -> tuple[Any, Any]:
    """Where each row enters its face, and for how many pixels it stays inside."""
    past = np.empty((3, len(y)), np.int16)  # the first pixel to the right of each edge
    with np.errstate(all="ignore"):
        for pixel, (m, q) in zip(past, lines, strict=True):
            x = rows.spread(m)
            x *= y
            x += rows.spread(q)
            pixel[:] = np.ceil(x.clip(0, width, out=x), out=x)
    on_left = rows.spread(on_left)
    left = (past * on_left).max(axis=0)
    return left, width + ((past - width) * ~on_left).min(axis=0) - left
