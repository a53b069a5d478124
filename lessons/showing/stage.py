"""The state of a live view: its panels, the rig, the toggles and the probe. It has no widgets."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..formulas.vectors import Array
from ..models.normal_map import NormalMap
from ..rendering.camera import Camera, Size
from ..rendering.hits import Hits
from ..rendering.picture import Picture
from ..rendering.scene import Scene, Shape
from ..rendering.sight import look
from . import palette, probe, svg
from .frame import Detail, Frame
from .handles import Handle, Switches, draw_sun
from .panels import Diagram, Image, Panel
from .paper import Deep
from .plots import Drawing, Plot
from .rig import Rig

Shown = Panel | Diagram | Plot | Image | Drawing
WIDTH = 900  # of a row of panels, in CSS pixels, where there is room


class Stage:
    """Draws what it is given to `show`, as the hand has changed it."""

    def __init__(
        self,
        tools: tuple[str, ...],
        handles: Mapping[str, Handle | Switches],
        focus: ArrayLike | None,
        columns: int | None,
        size: Size | None,
    ) -> None:
        self.tools, self.handles, self.rig = tools, handles, Rig(focus)
        self._columns, self._size = columns, size
        self.panels: list[Shown] = []
        self.text: list[str] = []
        self.chosen: dict[str, Any] = {}  # the shading and toggles that the user has set
        self._probe: Camera | None = None
        self._probed: dict[tuple[Any, ...], Hits] = {}

    def show(self, result: Any) -> None:
        """Take what a view's function returned: pictures side by side, and text under them."""
        before = {name: self._given(name) for name in self.chosen}
        self.panels, self.text = sorted_out(result)
        self.chosen = {k: v for k, v in self.chosen.items() if self._given(k) == before[k]}
        if self.shared:
            self.rig.follow([panel.scene for panel in self.shared])

    @property
    def shared(self) -> list[Panel]:
        return [panel for panel in self.panels if isinstance(panel, Panel) and panel.shared]

    @property
    def columns(self) -> int:
        count = max(1, len(self.panels))
        return self._columns or (
            count if count <= 3 else 2 if count == 4 else min(4, -(-count // 2))
        )

    @property
    def box(self) -> Size:
        """The size of each panel, in the units of its overlay."""
        if self._size:
            return self._size
        if len(self.panels) == 1:
            only = self.panels[0]
            if isinstance(only, Image) and isinstance(only.image, Picture):
                width, height = only.image.size
                return (
                    (round(420 * width / height), 420)
                    if width * 7 < height * 10
                    else (600, round(600 * height / width))
                )
            return 600, 420
        width = WIDTH // self.columns
        return width, min(width, 360 if len(self.panels) <= self.columns else 260)

    def setting(self, name: str) -> Any:
        """The present shading, or the state of a toggle."""
        return self.chosen.get(name, self._given(name))

    def choose(self, name: str, value: Any) -> None:
        self.chosen[name] = value

    def reset(self) -> None:
        self.rig.reset()
        self.probe_at(None)

    def probe_at(self, place: ArrayLike | None) -> None:
        self._probed = {}
        self._probe = None if place is None else probe.aim(self.rig.camera, self.box, place)
        if self._probe and not any(len(self._hit(panel.scene)) for panel in self.shared):
            self._probe = None

    def zoom_to(self, zoom: float, place: ArrayLike | None = None) -> None:
        """Zoom toward a place on the panel, or else toward the probe."""
        toward: Array | None = None
        if self.shared and (
            spot := self._probe if place is None else probe.aim(self.rig.camera, self.box, place)
        ):
            hit = probe.hit_of(self.shared[0].scene, spot)
            toward = hit.points[0] if len(hit) else np.array(spot.target)
        self.rig.zoom_to(zoom, toward)

    def grab(self, name: str, index: int, place: ArrayLike) -> None:
        """Move a handle to a place on its panel."""
        if name == "*light":
            self.rig.drag_light(index, self.box, place)
        elif (handle := self.handles[name]).panel < len(diagrams := self._diagrams()):
            handle.move(diagrams[handle.panel].paper(self.box), place, index)

    def draw(self, scale: float = 1, samples: int = 1) -> list[Frame]:
        detail = Detail(self.box, scale, samples)
        frames = [self._draw(panel, detail) for panel in self.panels]
        for panel, frame in zip(self.panels, frames, strict=True):
            frame.add_title(panel.title)
            frame.alt = panel.alt or ": ".join(filter(None, [panel.title, frame.alt]))
        return frames

    def _draw(self, panel: Shown, detail: Detail) -> Frame:
        if isinstance(panel, Panel) and panel.shared:
            return self._draw_shared(panel, detail)
        frame = panel.draw(detail)
        for name, handle in self.handles.items():
            if isinstance(panel, Diagram) and self._diagrams().index(panel) == handle.panel:
                handle.draw(frame, panel.paper(detail.box), name)
        return frame

    def _draw_shared(self, given: Panel, detail: Detail) -> Frame:
        toggles = dict(self.chosen)
        scene = self.rig.apply(given.scene)
        if "shading" in toggles:
            scene = replace(scene, shading=toggles.pop("shading"))
        panel = replace(given, scene=scene, **toggles)
        frame = panel.draw(detail)
        if self._probe:
            paper = Deep(detail.box, look(scene, detail.size, detail.samples))
            probe.explain(panel, self._hit(scene), frame, paper)
        if "light" in self.tools and not (panel.heat and given is not self.shared[0]):
            lights = self.shared[0].scene.lights
            for index, light in enumerate(lights[: len(scene.lights)]):
                place, behind = self.rig.light_handle(index, detail.box)
                color = (
                    palette.L
                    if len(set(light.color)) == 1
                    else np.divide(light.color, max(light.color))
                )
                draw_sun(frame, index, place, color, behind)
                if len(lights) > 1:
                    frame.overlay += svg.text(place + [22, -18], index + 1)
        return frame

    def _hit(self, scene: Scene) -> Hits:
        assert self._probe is not None
        key = scene.shape, scene.backfaces, scene.shading == "flat"
        if key not in self._probed:
            shapes = [panel.scene.shape for panel in self.shared]
            self._probed = {k: hit for k, hit in self._probed.items() if k[0] in shapes}
            self._probed[key] = probe.hit_of(scene, self._probe)
        return self._probed[key]

    def _given(self, name: str) -> Any:
        if not self.shared:
            return "phong" if name == "shading" else False
        return getattr(self.shared[0].scene if name == "shading" else self.shared[0], name)

    def _diagrams(self) -> list[Diagram]:
        return [panel for panel in self.panels if isinstance(panel, Diagram)]


def sorted_out(result: Any) -> tuple[list[Shown], list[str]]:
    """The panels and the lines of text in what a view is to show."""
    items = result if isinstance(result, list | tuple) else [result]
    panels = [_as_panel(item) for item in items if not isinstance(item, str)]
    return panels, [item for item in items if isinstance(item, str)]


def _as_panel(item: Any) -> Shown:
    if isinstance(item, Shown):
        return item
    if isinstance(item, Scene | Shape):
        return Panel(item if isinstance(item, Scene) else Scene(item))
    if isinstance(item, Picture | NormalMap | np.ndarray):
        return Image(item)
    if hasattr(item, "savefig"):
        return Drawing(item)
    raise TypeError(
        f"cannot show {item!r:.80}; give a Scene, a Picture, a matplotlib Figure, a Panel, "
        "a Diagram, a Plot or text, or several in a list"
        + "; is a `return` missing?"
        * (item is None)
    )
