"""Wavefront OBJ: lists of positions, UVs and normals, and faces whose corners pick from each."""

import re

import numpy as np

from ...formulas.vectors import Indices
from .polygons import Polygons, limit
from .text import SPACE, Text

SLASH = ord("/")
CORNER_FORMS = "must write all its corners alike, as 1, 1/2, 1//3 or 1/2/3; is the file cut off?"


def read_obj(data: bytes) -> Polygons:
    text = Text(data)
    v, vt, vn, f = (text.starting(word) for word in (b"v", b"vt", b"vn", b"f"))
    sizes = text.counts[f] - 1
    limit(triangles=int((sizes - 2).sum()), vertices=len(v))
    _check_others(text, np.concatenate([v, vt, vn, f]))
    text.require(f, sizes >= 3, "needs 3 corners or more; is the file cut off?")
    vertices = text.table(v, 3, skip=1)
    if not len(f):
        return Polygons(vertices, f)

    face = np.repeat(f, sizes)  # the line of each corner
    picks = np.hstack([_picks(text, some) for some in text.pieces(f)])
    text.require(face, picks[0] != 0, "has an index out of range: OBJ counts from 1")
    polygons = Polygons(vertices, _rows(text, face, picks[0], v, "vertices"), sizes)
    if picks[1].any():
        polygons.uvs = text.table(vt, 2, skip=2, least=1), _rows(text, face, picks[1], vt, "UVs")
    if picks[2].any():
        polygons.normals = text.table(vn, 3, skip=2), _rows(text, face, picks[2], vn, "normals")
    return polygons


def _check_others(text: Text, read: Indices) -> None:
    """Pass over groups, materials and the like, but not over what may be part of the surface."""
    for line in np.delete(np.arange(len(text)), read).tolist():
        word = text.line(line).split()[0]
        if word == b"surf":
            raise text.error(line, "begins a free-form surface; export the model as polygons")
        if not re.fullmatch(rb"[A-Za-z][A-Za-z_]*", word):
            raise text.error(line, "is not OBJ, whose lines begin with a word such as v or f")


def _picks(text: Text, f: Indices) -> Indices:
    """`(3, corners)`: the position, UV and normal that each corner names, or 0 for none."""
    face = np.repeat(f, text.counts[f] - 1)
    values = text.numbers(f, skip=1, kind=int, also=b"/")
    picks = np.zeros((3, len(face)), np.intp)
    letters = np.frombuffer(text.joined(f, skip=1), np.uint8)
    gap = letters == SLASH
    if not gap.any():
        picks[0] = values
        return picks
    gap |= letters <= SPACE
    before = np.flatnonzero(gap[:-1] > gap[1:])  # the letter before each number
    follows = letters[before] == SLASH
    leaders = np.flatnonzero(~follows)
    if len(leaders) != len(face):
        raise ValueError("a face has a corner that begins with a slash, and so names no vertex")
    skips_uv = (follows & (letters[before - 1] == SLASH)).take(leaders + 1, mode="clip")
    count = np.diff(leaders, append=len(values))
    form = 2 * count + skips_uv
    text.require(face, count + skips_uv <= 3, CORNER_FORMS)
    text.require(face[1:], (form[1:] == form[:-1]) | (face[1:] != face[:-1]), CORNER_FORMS)
    picks[0] = values[leaders]
    picks[1] = values.take(leaders + 1, mode="clip") * ((count > 1) & ~skips_uv)
    picks[2] = values[leaders + count - 1] * (count + skips_uv == 3)
    return picks


def _rows(text: Text, face: Indices, picks: Indices, lines: Indices, what: str) -> Indices:
    """Picks counted from 0. A negative one counts back from the line that it stands on."""
    rows = picks - 1
    if (back := picks < 0).any():
        rows[back] = picks[back] + np.searchsorted(lines, face[back])
    fine = (rows < len(lines)) & ~(back & (rows < 0))
    text.require(face, fine, f"has an index out of range: the file has {len(lines)} {what}")
    return rows
