"""Controls that lie on a picture, and are worked with the pointer or the keyboard."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from traitlets import Any as AnyTrait
from traitlets import HasTraits

from ..formulas.vectors import Array, floats, stack
from . import svg
from .frame import Frame
from .palette import GROUND, INK, MUTED, L
from .paper import Flat


class Handle(HasTraits):
    """A point to drag on a `Diagram`. The function receives it as an array of x and y.

    `keep(point)` gives the nearest allowed point. `panel` says which diagram it lies on.
    """

    value = AnyTrait()

    def __init__(
        self,
        at: ArrayLike,
        label: str = "",
        color: Any = INK,
        keep: Callable[[Array], ArrayLike] = floats,
        panel: int = 0,
    ) -> None:
        self.label, self.color, self.keep, self.panel = label, color, keep, panel
        super().__init__(value=tuple(floats(keep(floats(at))).tolist()))

    def argument(self) -> Array:
        return floats(self.value)

    def move(self, paper: Flat, place: ArrayLike, index: int) -> None:
        inside = np.clip(place, 10, np.subtract(paper.box, 10))
        self.value = tuple(floats(self.keep(paper.point_at(inside))).tolist())

    def draw(self, frame: Frame, paper: Flat, name: str) -> None:
        place = paper.place([self.value])
        frame.overlay += f'<g opacity=".28">{svg.discs(place, self.color, 14)}</g>'
        frame.overlay += svg.discs(place, INK, 7.5) + svg.discs(place, self.color, 5)
        frame.overlay += svg.text(place[0] + [15, -16], self.label, self.color, "start", 1.1)
        spoken = (
            f"{self.label or name.replace('_', ' ')} at {self.value[0]:.2f}, {self.value[1]:.2f}"
        )
        frame.add_handle(name, 0, place[0], f"{spoken}. Drag it, or use the arrow keys.")


class Switches(HasTraits):
    """Points to click on and off on a `Diagram`. The function receives the numbers of those on."""

    value = AnyTrait()

    def __init__(
        self,
        at: ArrayLike,
        labels: Sequence[str],
        on: Iterable[int] = (),
        color: Any = L,
        panel: int = 0,
    ) -> None:
        self.at, self.labels, self.color, self.panel = floats(at), labels, color, panel
        super().__init__(value=tuple(sorted(on)))

    def argument(self) -> tuple[int, ...]:
        return tuple(self.value)

    def move(self, paper: Flat, place: ArrayLike, index: int) -> None:
        self.value = tuple(sorted(set(self.value) ^ {index}))

    def draw(self, frame: Frame, paper: Flat, name: str) -> None:
        for index, (place, label) in enumerate(zip(paper.place(self.at), self.labels, strict=True)):
            on = index in self.value
            frame.overlay += svg.discs(place[None], self.color if on else MUTED, 10)
            tick = svg.outline(place + np.array([[[-4.5, 0], [-1.5, 3.5], [4.5, -3.5]]]))
            frame.overlay += (
                svg.stroke(tick, GROUND, 2.5) if on else svg.discs(place[None], GROUND, 8)
            )
            frame.add_handle(name, index, place, label, pressed=on)


def draw_sun(frame: Frame, index: int, place: Array, color: Any, behind: bool) -> None:
    """A light's handle: a sun, hollow while it is behind the model."""
    turn = np.arange(8) * np.pi / 4
    spokes = stack(np.cos(turn), np.sin(turn))[:, None] * [[12], [16.5]]
    frame.overlay += f'<g opacity=".6">{svg.discs(place[None], GROUND, 20)}</g>'
    frame.overlay += svg.stroke(svg.outline(place + spokes), color, 2.2)
    frame.overlay += svg.discs(place[None], color, 8)
    if behind:
        frame.overlay += svg.discs(place[None], GROUND, 5.5)
        below = 29 if place[1] < frame.box[1] - 40 else -29
        x = np.clip(place[0], 28, frame.box[0] - 28)
        frame.overlay += svg.text((x, place[1] + below), "behind", color, size=0.85)
    spoken = f"Light {index + 1}{', behind the model' * behind}. Drag it, or use the arrow keys."
    frame.add_handle("*light", index, place, spoken)
