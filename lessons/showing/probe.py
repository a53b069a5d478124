"""One spot of a picture, worked out in numbers."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.blending import blend
from ..formulas.color import from_srgb, to_srgb
from ..formulas.lighting import lambert
from ..formulas.tangents import encode_normal
from ..formulas.vectors import Array, direction_to, dot, length, normalize
from ..models.exact import triple
from ..models.mesh import Mesh
from ..rendering.camera import Camera, Size
from ..rendering.hits import Hits
from ..rendering.scene import Scene
from ..rendering.shading import illuminate
from ..rendering.sight import Sight
from . import palette, svg
from .frame import Frame
from .marks import Arrow, Dot, Label, Line, Mark
from .panels import Panel
from .paper import Deep

Row = tuple[str, str, str]


def aim(camera: Camera, box: Size, place: ArrayLike) -> Camera:
    """A camera that looks at a place on the panel. Its target is as deep as the first one's."""
    ray = camera.ray_matrix(box) @ np.append(place, 1)
    target = camera.eye + ray * length(np.subtract(camera.target, camera.eye))
    return replace(camera, target=triple("target", target), up=triple("up", camera.axes[1]))


def hit_of(scene: Scene, probe: Camera) -> Hits:
    """What the middle of `probe` sees: one hit or none. It stays put while the view orbits."""
    return Sight(scene.shape, probe, (1, 1), scene.backfaces).hits(0, 1, scene.shading == "flat")


def explain(panel: Panel, hit: Hits, frame: Frame, paper: Deep) -> None:
    """Draw N, L and V at the hit, and list how its color comes about."""
    if not len(hit):
        return
    scene, point, normal = panel.scene, hit.points[0], hit.normals[0]
    marks: list[Mark] = []
    shading = scene.shading if isinstance(scene.shape, Mesh) else "phong"
    if isinstance(scene.shape, Mesh):
        corners, face = np.array(hit.corners)[:, 0], hit.faces[0]
        names = ", ".join(f"{n} = {v}" for n, v in zip("ABC", scene.shape.faces[face], strict=True))
        frame.rows.append(("triangle", "", f"{face}, with the vertices {names}"))
        frame.rows.append(("weights", "", _numbers(hit.weights[0])))
        marks += [Line(corners, palette.INK, 1.2, closed=True), *_corner_names(corners, paper)]
        if shading == "flat":
            point = corners.mean(axis=0)
            frame.rows.append(("lit at", "", "the centroid, with the face normal"))
    directions = {"N": normal, "V": direction_to(point, scene.camera.eye)}
    if scene.lights:
        directions["L"] = scene.lights[0].reach(point[None])[0][0]
    for name in (name for name in "NLV" if name in directions):
        color = getattr(palette, name)
        frame.rows.append(
            (name, color, _numbers(directions[name]) + ", straight at you" * (name == "V"))
        )
        if name != "V":
            marks.append(Arrow(point, directions[name] * 95 * paper.unit(point), color, name, 3))
    # V points at the eye, so all that shows of its arrow is the head, from the front.
    marks += [Dot(point, palette.V, radius=7), Dot(point, palette.GROUND, radius=4.5)]
    marks += [
        Dot(point, palette.V, radius=2),
        Label(point, "V", palette.V, _free_side(scene, directions), size=1.1),
    ]
    frame.overlay += "".join(mark.draw(paper) for mark in marks)

    if panel.heat and panel.paint and not panel.colors:
        value = np.ravel(panel.paint(scene, hit))[0]
        frame.rows.append(("value", "", f"{value:.3g}{panel.heat.unit}"))
        return
    if panel.colors:
        stored = encode_normal(normal)
        shown = ", ".join(f"{byte:.0f}" for byte in 255 * stored)
        swatch = svg.css_color(from_srgb(stored))
        frame.rows.append(("■ pixel", swatch, f"{_numbers(stored)} → bytes ({shown})"))
        return
    if panel.paint:
        color = np.broadcast_to(panel.color(scene, hit)[0], 3)
    elif shading == "gouraud":
        color = _blended(scene, hit, frame.rows)
    else:
        color = _lit(scene, point, directions, frame.rows)
    color = np.nan_to_num(color)
    shown = ", ".join(f"{byte:.0f}" for byte in 255 * to_srgb(color))
    frame.rows.append(("■ pixel", svg.css_color(color), f"{_numbers(color)} → sRGB ({shown})"))


def _lit(scene: Scene, point: Array, directions: dict[str, Array], rows: list[Row]) -> Array:
    """The rows for a point that is lit where it is, and its color."""
    n, material = directions["N"], scene.material
    if scene.lights:
        to_light = directions["L"]
        terms = " + ".join(f"{_term(a)}×{_term(b)}" for a, b in zip(n, to_light, strict=True))
        cosine = float(dot(n, to_light))
        rows.append(("N·L", "", f"{terms} = {_number(cosine)}{', so unlit' * (cosine <= 0)}"))
        if scene.lighting is None and len(scene.lights) == 1:
            arriving = scene.lights[0].reach(point[None])[1].ravel()
            light = "" if (arriving == 1).all() else f" × light {_numbers(arriving)}"
            sum_ = f"{_numbers(material.color)} × (ambient {material.ambient:g} + "
            sum_ += f"{lambert(n, to_light):.2f}{light})"
            if material.specular:
                glint = material.highlight(n, to_light, directions["V"], material.shininess)
                sum_ += f" + {material.specular:g} × highlight {glint:.2f}{light}"
            rows.append(("color", "", sum_))
    if len(scene.lights) > 1:
        rows.append(("color", "", f"the sum over {len(scene.lights)} lights; L is the first one's"))
    return illuminate(scene, point, n)


def _blended(scene: Scene, hit: Hits, rows: list[Row]) -> Array:
    """The rows for a point that takes its color from the corners, and that color."""
    corners, normals = np.array(hit.corners)[:, 0], np.array(hit.corner_normals)[:, 0]
    normals = np.where(normals.any(axis=1, keepdims=True), normals, hit.face_normals) * hit.turn
    if scene.lights:
        cosines = dot(normals, scene.lights[0].reach(corners)[0])
        rows.append(("N·L", "", f"{_numbers(cosines)} at A, B and C: Gouraud lights only those"))
    weights, colors = hit.weights[0], illuminate(scene, corners, normals)
    terms = (f"{w:.2f} × {_numbers(color)}" for w, color in zip(weights, colors, strict=True))
    rows.append(("color", "", " + ".join(terms)))
    return blend(weights, *colors)


def _free_side(scene: Scene, directions: dict[str, Array]) -> tuple[float, float]:
    """An offset that leads away from the arrows."""
    right, up = -18 * normalize(
        normalize(np.array(list(directions.values())) @ scene.camera.axes[:2].T)[[0, -1]].sum(
            axis=0
        )
        + 1e-3
    )
    return right, up


def _corner_names(corners: Array, paper: Deep) -> list[Mark]:
    places = paper.place(corners)
    if not length(places - places.mean(axis=0)).min() > 10:
        return []
    outward = 10 * direction_to(places.mean(axis=0), places) * [1, -1]
    return [
        Label(corner, name, offset=tuple(offset), size=0.85)
        for corner, name, offset in zip(corners, "ABC", outward, strict=True)
    ]


def _number(value: float) -> str:
    return f"{value:z.2f}".replace("-", "−")


def _term(value: float) -> str:
    return f"({_number(value)})" if round(value, 2) < 0 else _number(value)


def _numbers(values: Any) -> str:
    return f"({', '.join(map(_number, values))})"
