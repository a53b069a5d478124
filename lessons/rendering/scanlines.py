"""The pixels that triangles cover, found row by row. A span is one triangle's part of one row."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..formulas.vectors import Array, Indices
from .groups import Groups, batches

BATCH = 65536  # of faces or spans: few enough for the cache, and enough to keep both cores busy


def scan(
    edges: Array, volume: Array, faces: Indices, top: Array, height: Indices, width: int
) -> Iterator[tuple[Indices, Array, Indices]]:
    """Batches of covered pixels: their numbers in reading order, 1/depth there, and their face.

    `edges` is as in `Raster.edges`. Each face is sought in `height` rows from `top`.
    """
    with np.errstate(all="ignore"):
        nearness = edges.sum(axis=0) / volume
        slope = edges[:, 0] + 1e-30 * np.abs(edges[:, 1:]).sum(axis=1)  # no edge is quite level
        lines = edges[:, 1:] / -slope[:, None]  # each edge as x = m y + q
        on_left = (slope > 0) == (volume > 0)
    height = height * (volume != 0)
    for part in batches(height, BATCH):
        rows = Groups(height[part])
        y = rows.count_from(top[part])
        left, count = _spans(rows.spread(lines[..., part]), rows.spread(on_left[:, part]), y, width)
        filled = np.flatnonzero(count > 0)
        owner = rows.spread(np.arange(part.start, part.stop))
        owner = owner.take(filled, mode="wrap")
        y, left, count = (x.take(filled, mode="wrap") for x in (y, left, count))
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


def _spans(lines: Array, on_left: Any, y: Array, width: int) -> tuple[Array, Array]:
    """Where each row enters its face, and for how many pixels it stays inside."""
    with np.errstate(all="ignore"):
        x = lines[:, 0] * y
        x += lines[:, 1]
        left = np.ceil((x * on_left).max(axis=0, initial=0))
        x -= width
        x *= ~on_left
        return left, np.ceil(x.min(axis=0, initial=0)) + width - left
