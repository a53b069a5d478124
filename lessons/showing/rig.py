"""The camera and the lights that the hand moves, shared by all scenes of a view."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.vectors import Array, cross, length, normalize
from ..models.exact import triple
from ..rendering.camera import Camera, Size
from ..rendering.lights import Sun
from ..rendering.scene import Light, Scene, default_camera

LEAST_ZOOM, MOST_ZOOM = 0.5, 1024
# A light's handle lies on the side that the light comes from: the further from the middle of the
# picture (in heights of it), the greater the angle between the light and the viewer.
ANGLES, RADII = [0, 30, 60, 90, 175], [0, 0.2, 0.34, 0.39, 0.46]


class Rig:
    """Changes to the first scene's camera and lights. Untouched, it changes nothing."""

    def __init__(self, focus: ArrayLike | None = None) -> None:
        self.focus = None if focus is None else np.array(triple("focus", focus))
        self._home = Camera((0, 0, 1))
        self._given: list[Array] = []
        self._pose: tuple[object, ...] = ()  # for which the camera was last worked out
        self.reset()

    def reset(self) -> None:
        self.turn, self._tilt, self.zoom, self._shift = 0.0, 0.0, 1.0, np.zeros(3)
        self._aimed: dict[int, Array] = {}

    def follow(self, scenes: list[Scene]) -> None:
        """Start from these scenes. If they have moved their own lights, that overrules the hand."""
        first = scenes[0]
        self._home, self._center = first.camera, np.array(first.shape.center)
        others = any(scene.camera != first.camera for scene in scenes)
        if others and all(scene.camera == default_camera(scene.shape) for scene in scenes):
            reach = max(length(s.shape.center - self._center) + s.shape.radius for s in scenes)
            self._home = Camera.framing(self._center, float(reach), -first.camera.axes[2])
        given = [self._offset(light) for light in first.lights]
        same = len(given) == len(self._given)
        if not (same and np.allclose(normalize(given), normalize(self._given), atol=1e-4)):
            self._aimed = {}
        self._given, self._suns = given, [isinstance(light, Sun) for light in first.lights]

    def apply(self, scene: Scene) -> Scene:
        """The scene with the shared camera, and its lights in the shared places."""
        lights = list(scene.lights)
        for index, (light, given) in enumerate(zip(lights, self._given, strict=False)):
            offset = self._aimed[index] * length(given) if index in self._aimed else given
            if isinstance(light, Sun):
                lights[index] = replace(light, direction=triple("direction", offset))
            else:
                if self._suns[index]:
                    offset = normalize(offset) * length(self._offset(light))
                lights[index] = replace(light, position=triple("position", self._center + offset))
        return replace(scene, camera=self.camera, lights=tuple(lights))

    @property
    def camera(self) -> Camera:
        pose = self._home, self.turn, self._tilt, self.zoom, *self._shift
        if pose != self._pose:
            self._pose, self._camera = pose, self._posed()
        return self._camera

    def _posed(self) -> Camera:
        home = self._home
        if (self.turn, self._tilt, self.zoom) == (0, 0, 1):
            return home
        up, right = normalize(home.up), home.axes[0]
        away = _direction(self.turn, self.tilt) @ [right, up, cross(right, up)]
        target = home.target + self._shift
        eye = target + away * length(np.subtract(home.eye, home.target))
        fov = 2 * np.degrees(np.arctan(np.tan(np.radians(home.fov / 2)) / self.zoom))
        return Camera(triple("eye", eye), triple("target", target), home.up, fov)

    @property
    def tilt(self) -> float:
        """How far the eye is above the target, in degrees."""
        return float(np.clip(self._home_tilt + self._tilt, -89, 89))

    @tilt.setter
    def tilt(self, degrees: float) -> None:
        self._tilt = float(np.clip(degrees, -89, 89)) - self._home_tilt

    @property
    def _home_tilt(self) -> float:
        return float(np.degrees(np.arcsin(-self._home.axes[2] @ normalize(self._home.up))))

    def orbit(self, right: float, down: float) -> None:
        """Follow a drag, measured in heights of the picture."""
        pace = 200 / max(1, self.zoom) ** 0.25
        self.turn = (self.turn - pace * right + 180) % 360 - 180
        self.tilt += pace * down

    def zoom_to(self, zoom: float, toward: Array | None = None) -> None:
        """Zooming in holds the focus, or else `toward`, still; zooming out leads back home."""
        old, self.zoom = max(1, self.zoom), float(np.clip(zoom, LEAST_ZOOM, MOST_ZOOM))
        new, toward = max(1, self.zoom), toward if self.focus is None else self.focus
        if new < old:
            self._shift = self._shift * (1 - 1 / new) / (1 - 1 / old)
        elif toward is not None:
            self._shift = self._shift + (toward - self._home.target - self._shift) * (1 - old / new)

    def direction(self, index: int) -> Array:
        """From the model toward a light."""
        return self._aimed.get(index, normalize(self._given[index]))

    @property
    def light_angles(self) -> tuple[float, float]:
        """How far the first light is around from the front, and up, in degrees."""
        x, y, z = self.direction(0) if self._given else (0, 0, 1)
        return np.degrees(np.arctan2(x, z)), np.degrees(np.arctan2(y, np.hypot(x, z)))

    @light_angles.setter
    def light_angles(self, angles: tuple[float, float]) -> None:
        self._aimed[0] = _direction(*angles)

    def light_handle(self, index: int, box: Size) -> tuple[Array, bool]:
        """Where a light's handle lies on the panel, and whether the light is behind the model."""
        right, up, forward = self.camera.axes @ self.direction(index)
        angle = np.degrees(np.arctan2(np.hypot(right, up), -forward))
        radius = np.interp(angle, ANGLES, RADII) * min(box)
        side = normalize([right, -up]) if right or up else np.array([0, -1])
        return np.divide(box, 2) + radius * side, bool(forward > 1e-9)

    def drag_light(self, index: int, box: Size, place: ArrayLike) -> None:
        right, down = (place - np.divide(box, 2)) / min(box)
        angle = np.radians(np.interp(np.hypot(right, down), RADII, ANGLES))
        seen = [*(np.sin(angle) * normalize([right, -down])), -np.cos(angle)]
        self._aimed[index] = seen @ self.camera.axes

    def _offset(self, light: Light) -> Array:
        return (
            np.array(light.direction) if isinstance(light, Sun) else light.position - self._center
        )


def _direction(around: float, up: float) -> Array:
    around, up = np.radians([around, up])
    return np.array([np.cos(up) * np.sin(around), np.sin(up), np.cos(up) * np.cos(around)])
