"""Everything that a picture depends on."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from inspect import signature
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.arrays import one_of
from ..formulas.vectors import normalize
from ..models.exact import Cone, Sphere, Triple, triple
from ..models.mesh import Mesh
from .camera import THREE_QUARTERS, Camera
from .colors import BACKGROUND, linear_color
from .lights import Color, Material, PointLight, Sun

Shape = Mesh | Sphere | Cone
Light = PointLight | Sun
Lighting = Callable[..., ArrayLike]
SHADINGS = ("flat", "gouraud", "phong")


@dataclass(frozen=True, init=False)
class Scene:
    """A shape, seen and lit. By default the camera frames it, and a bulb hangs to the upper left.

    `backfaces`: "flip" turns normals to face the ray, "keep" leaves them, "cull" hides such faces.
    `lighting(normal, to_light, to_viewer)` replaces the material's own term.
    """

    shape: Shape
    camera: Camera
    lights: tuple[Light, ...]
    material: Material
    shading: str
    backfaces: str
    lighting: Lighting | None
    background: Triple

    def __init__(
        self,
        shape: Shape,
        camera: Camera | None = None,
        lights: Light | Iterable[Light] | None = None,
        material: Material | None = None,
        shading: str = "phong",
        backfaces: str = "flip",
        lighting: Lighting | None = None,
        background: Color = BACKGROUND,
    ) -> None:
        _need("shape", shape, Shape, "a Mesh, Sphere or Cone, such as shapes.torus()")
        _need("camera", camera, Camera | None, "a Camera, such as Camera(eye=(0, 0, 5))")
        _need("material", material, Material | None, "a Material, such as Material('tomato')")
        one_of("shading", shading, SHADINGS)
        one_of("backfaces", backfaces, ("flip", "keep", "cull"))
        if lighting is not None:
            _check_lighting(lighting)
        camera = camera or default_camera(shape)
        if lights is None:
            offset = 2.5 * shape.radius * (np.array([-0.9, 0.9, -1]) @ camera.axes)
            lights = PointLight(triple("light", shape.center + offset))
        lights = tuple(lights) if isinstance(lights, Iterable) else (lights,)
        for light in lights:
            _need("a light", light, Light, "a PointLight or a Sun, such as PointLight((2, 3, 4))")
        vars(self).update(
            shape=shape,
            camera=camera,
            lights=lights,
            material=material or Material(),
            shading=shading,
            backfaces=backfaces,
            lighting=lighting,
            background=linear_color("background", background),
        )


def default_camera(shape: Shape) -> Camera:
    """From the front, a little above and to the right; a flat sheet is seen from its broad side."""
    toward = np.array(THREE_QUARTERS)
    if isinstance(shape, Mesh):
        some = shape.face_normals[:: 1 + len(shape.faces) // 500]
        facing = some @ normalize(toward)
        best = np.abs(facing).argmax()
        if abs(facing[best]) < 0.75 and np.abs(some @ some[best]).mean() > 0.8:
            toward = toward + 20 * np.copysign(1, facing[best]) * some[best]
    return Camera.framing(shape.center, shape.radius, toward)


def _check_lighting(lighting: Lighting) -> None:
    try:
        with suppress(ValueError):  # a built-in function may have no signature to check
            signature(lighting).bind("normal", "to_light", "to_viewer")
    except TypeError:
        raise TypeError(
            f"lighting is {getattr(lighting, '__name__', lighting)!r}, but must be a function of "
            "(normal, to_light, to_viewer), such as lambda n, l, v: lambert(n, l)"
        ) from None


def _need(name: str, value: object, kind: Any, example: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} is {value!r:.80}, but must be {example}")
