"""One drawn panel, ready for the canvas or for a saved notebook."""

from dataclasses import dataclass, field
from typing import Any

from ..formulas.vectors import Array
from ..rendering.camera import Size
from ..rendering.picture import Picture
from . import svg


@dataclass(frozen=True)
class Detail:
    """How finely to draw: pixels for each unit of the panel's `box`, and samples along a pixel."""

    box: Size
    scale: float = 1
    samples: int = 1

    @property
    def size(self) -> Size:
        return max(1, round(self.box[0] * self.scale)), max(1, round(self.box[1] * self.scale))


@dataclass
class Frame:
    """A picture, the SVG over it, the handles on it, and rows of (name, color, text) under it."""

    box: Size
    alt: str
    picture: Picture | None = None
    overlay: str = ""
    handles: list[dict[str, Any]] = field(default_factory=list)
    rows: list[tuple[str, str, str]] = field(default_factory=list)
    deep: bool = False  # whether it follows the view's camera
    line_art: bool = False  # whether it has few colors

    def add_title(self, title: str) -> None:
        for number, line in enumerate(title.splitlines()):
            size = 0.92 if number else 1.05
            self.overlay += svg.text((12, 18 + 20 * number), line, anchor="start", size=size)

    def add_handle(
        self, name: str, index: int, place: Array, label: str, pressed: bool | None = None
    ) -> None:
        x, y = place.tolist()
        self.handles.append(dict(name=name, index=index, x=x, y=y, label=label, pressed=pressed))

    def message(self, lossless: bool) -> dict[str, Any]:
        """What the canvas is sent."""
        image = self.picture and (self.picture.png() if lossless else self.picture.jpeg())
        return {
            "image": image,
            "svg": svg.document(self.box, self.overlay),
            **{name: getattr(self, name) for name in ("alt", "handles", "rows", "deep")},
        }
