"""Checks on the arrays that describe a mesh, and a quick way to look up their rows."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .vectors import Array, Indices

LARGEST = 1e30  # pixels are lit in float32, which ends soon after


def numbers(name: str, values: ArrayLike, shape: tuple[int | None, ...]) -> Array:
    """`values` as finite float64 in that shape, where None stands for any length."""
    wanted = str(shape).replace("None", "n")
    if values is None or isinstance(values, str):
        needed = f"numbers in the shape {wanted}" if shape else "a number"
        raise ValueError(f"{name} is {values!r}, but must be {needed}")
    try:
        array = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be numbers in the shape {wanted}: {error}") from None
    if array.ndim != len(shape) or any(
        want not in (None, got) for want, got in zip(shape, array.shape, strict=True)
    ):
        raise ValueError(f"{name} has shape {array.shape}, but needs the shape {wanted}")
    if not np.isfinite(array).all():
        where = np.argwhere(~np.isfinite(array))[0, :1] if array.ndim > 1 else np.zeros(0, int)
        raise ValueError(
            f"{name}{where.tolist() or ''} is {array[tuple(where)].tolist()}, "
            "but must be finite (no NaN or inf)"
        )
    return array


def indices(name: str, values: ArrayLike, width: int, count: int) -> Indices:
    """`values` as an `(n, width)` array of vertex numbers, each less than `count`."""
    array = values if isinstance(values, np.ndarray) else np.empty(0)
    if array.dtype.kind not in "iu" or array.shape[1:] != (width,):
        array = numbers(name, values, (None, width))
        if (array % 1).any():
            row = np.argwhere(array % 1)[0, 0]
            raise ValueError(f"{name}[{row}] is {array[row].tolist()}, but must be whole numbers")
    if array.size and (array.min() < 0 or array.max() >= count):
        row, column = np.argwhere((array < 0) | (array >= count))[0]
        raise ValueError(
            f"{name}[{row}] names vertex {int(array[row, column])}, "
            f"but there are {count} vertices (0 to {count - 1})"
        )
    return array.astype(np.intp, copy=False)


def mesh_arrays(vertices: ArrayLike, faces: ArrayLike) -> tuple[Array, Indices]:
    """`(V, 3)` finite positions and `(F, 3)` valid indices, or an error that names the fault."""
    vertices = np.asfortranarray(numbers("vertices", vertices, (None, 3)))
    return vertices, np.asfortranarray(indices("faces", faces, 3, len(vertices)))


def one_of(name: str, value: object, choices: tuple[str, ...]) -> None:
    """Refuse a value that is not among the choices."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} is {value!r}, but must be one of {', '.join(map(repr, choices))}")


def rows(table: NDArray[Any], which: Indices) -> NDArray[Any]:
    """`table[which]` for indices known to be valid, laid out as `stack` does."""
    return table.T.take(which, axis=-1, mode="wrap").T
