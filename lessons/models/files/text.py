"""Lines of words, handled a whole file at a time: a Python loop over them would be too slow."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...formulas.vectors import Array, Indices

SPACE = ord(" ")
CONTINUED = b"\v"  # stands for a backslash and its line break, so that lines keep their numbers
BLANKS_TO_SPACES = b" " * SPACE + bytes(range(SPACE, 256))
PIECE = 1 << 18  # bytes to work on at a time, so that they stay in the processor's cache


class Text:
    """The lines of a text that hold something besides a comment, numbered from 0.

    `counts` has the number of words in each, and `starts` and `ends` its place in `data`.
    """

    def __init__(self, data: bytes, lines_before: int = 0) -> None:
        refuse_utf16(data)
        data = data.removeprefix(BOM_UTF8)
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if b"#" in data:
            data = re.sub(rb"#.*", b"", data)
        if b"\\" in data:
            data = re.sub(rb"\\[ \t]*\n", CONTINUED, data)
        if b"\0" in data:
            raise ValueError(
                "it holds binary data where text should be; is it damaged or misnamed?"
            )
        self.data = b"".join([b"\n", data, b"\n", b" " * 16])
        self.bytes = np.frombuffer(self.data, np.uint8)
        self.lines_before = lines_before
        found, start = [], 0
        while start < len(data) + 1:
            end = self.data.index(b"\n", min(start + PIECE, len(data) + 1))
            found.append(self._scan(start, end))
            start = end
        self.counts, self.starts, self.ends = map(np.concatenate, zip(*found, strict=True))

    def _scan(self, start: int, end: int) -> tuple[Indices, Indices, Indices]:
        """The counts, starts and ends of the lines from one line break to another."""
        piece = self.bytes[start : end + 1]
        blank = piece <= SPACE
        before_words = np.flatnonzero(blank[:-1] > blank[1:])
        breaks = np.flatnonzero(piece == ord("\n"))
        first_words = np.searchsorted(before_words, breaks)
        counts = first_words[1:] - first_words[:-1]
        filled = np.flatnonzero(counts)
        starts = before_words[first_words[filled]] + (start + 1)
        return counts[filled], starts, breaks[filled + 1] + start

    def __len__(self) -> int:
        return len(self.starts)

    def line(self, line: int) -> bytes:
        return self.data[self.starts[line] : self.ends[line]]

    def error(self, line: Any, cause: str) -> ValueError:
        """An error that quotes the line, with the number that an editor shows for it."""
        before = self.data[: self.starts[line]]
        number = self.lines_before + before.count(b"\n") + before.count(CONTINUED)
        return ValueError(f"line {number} ({quoted(self.line(line))}) {cause}")

    def require(self, lines: Indices, fine: NDArray[np.bool_], cause: str) -> None:
        """Refuse the first of the lines that is not fine."""
        if not fine.all():
            raise self.error(lines[fine.argmin()], cause)

    def starting(self, word: bytes) -> Indices:
        """The lines whose first word is this one, in either case."""
        openings = self._openings
        found = openings[len(word)] <= SPACE
        for letters, letter in zip(openings, word, strict=False):
            found &= letters | 0x20 == letter
        return np.flatnonzero(found)

    @cached_property
    def _openings(self) -> NDArray[np.uint8]:
        """`(8, lines)`: the first eight letters of each line."""
        eights: Any = np.ndarray(len(self.data) - 7, np.uint64, self.data, 0, 1)
        return eights[self.starts].view(np.uint8).reshape(-1, 8).T.copy()

    def pieces(self, lines: Indices) -> list[Indices]:
        """These lines, in groups that each lie close together."""
        if len(self.data) < PIECE:
            return [lines]
        return np.split(lines, np.flatnonzero(np.diff(self.starts[lines] // PIECE)) + 1)

    def joined(self, lines: Indices, skip: int = 0) -> bytes:
        """These lines as one text, each without its first `skip` letters."""
        edges = np.column_stack([self.starts[lines] + skip, self.ends[lines] + 1]).ravel()
        if not len(edges):
            return b""
        inside = np.repeat(np.arange(len(edges) - 1) & 1 == 0, np.diff(edges))
        return self.bytes[edges[0] : edges[-1]][inside].tobytes()

    def numbers(self, lines: Indices, skip: int = 0, kind: type = float, also: bytes = b"") -> Any:
        """All the numbers on these lines, in a row. Blanks part them, and so does `also`."""
        table = BLANKS_TO_SPACES.replace(also or b" ", b" ")
        parts = []
        for some in self.pieces(lines):
            try:
                parts.append(_parse(self.joined(some, skip).translate(table), kind))
            except ValueError:
                if len(some) > 1:  # halve the lines, until one is left to blame
                    for half in np.array_split(some, 2):
                        self.numbers(half, skip, kind, also)
                wanted = "numbers, such as -1.5" if kind is float else "whole numbers"
                raise self.error(some[0], f"must hold only {wanted}") from None
        return np.concatenate(parts)

    def table(self, lines: Indices, width: int, skip: int = 0, least: int | None = None) -> Array:
        """The first `width` numbers of each line. Past the first `least`, missing ones are 0."""
        counts, least = self.counts[lines] - (skip > 0), least or width
        self.require(lines, counts >= least, f"needs {least} numbers; is the file cut off?")
        values = self.numbers(lines, skip)
        if (counts == width).all():
            table = values.reshape(-1, width)
        else:
            table = values.take(offsets(counts)[:, None] + np.arange(width), mode="clip")
            table[counts[:, None] <= np.arange(width)] = 0
        if not np.isfinite(table).all():
            self.require(lines, np.isfinite(table).all(axis=1), "must be finite (no NaN or inf)")
        return table


def _parse(words: bytes, kind: type) -> Any:
    if not words or words.isspace():
        return np.empty(0, kind)
    return np.loadtxt([words.decode("ascii")], kind, comments=None, ndmin=1)


def offsets(sizes: Indices) -> Indices:
    """Where each run begins, when runs of these sizes follow one another."""
    return np.cumsum(sizes) - sizes


def runs(starts: Indices, sizes: Indices, step: int = 1) -> Indices:
    """`start, start + step, ...`, as many as `size`, for one start and size after another."""
    return np.repeat(starts - step * offsets(sizes), sizes) + step * np.arange(sizes.sum())


def quoted(words: bytes) -> str:
    """A short piece of a file, fit for a message."""
    return repr(words[:60].strip().decode(errors="replace"))


def refuse_utf16(data: bytes) -> None:
    if data.startswith((BOM_UTF16_BE, BOM_UTF16_LE)):
        raise ValueError("it is UTF-16 text; save it again as UTF-8")
