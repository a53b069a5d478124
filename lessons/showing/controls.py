"""The ipywidgets beside a picture: the built-in tools, and a function's own controls."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np

from .handles import Handle, Switches
from .lifetime import close
from .rig import LEAST_ZOOM, MOST_ZOOM
from .stage import Stage

TOOLS = ("light", "orbit", "camera", "zoom", "shading", "wireframe", "colors", "arrows", "probe")
ZOOMS = 2 ** np.arange(np.log2(LEAST_ZOOM), np.log2(MOST_ZOOM) + 0.1, 0.25)


@dataclass(frozen=True)
class Tool:
    """A widget, and how to read and write the part of the stage that it stands for."""

    widget: Any
    read: Callable[[], Any]
    write: Callable[[Any], None]


def make_tools(stage: Stage) -> list[Tool]:
    """Sliders have whole steps: the browser would answer any other value with a rounded one."""
    rig, tools = stage.rig, []

    def slider(name: str, reach: int, read: Callable[[], float], write: Any) -> None:
        widget = widgets.IntSlider(0, -reach, reach, description=name)
        tools.append(Tool(widget, lambda: round(read()), write))

    def choice(name: str, widget: Any) -> None:
        widget.add_class(f"sl-{name}")
        tools.append(Tool(widget, partial(stage.setting, name), partial(stage.choose, name)))

    def aim(_: int) -> None:
        rig.light_angles = tools[0].widget.value, tools[1].widget.value

    if "light" in stage.tools:
        several = stage.shared and len(stage.shared[0].scene.lights) > 1
        light = "light 1" if several else "light"
        slider(f"{light} around", 180, lambda: rig.light_angles[0], aim)
        slider(f"{light} up", 90, lambda: rig.light_angles[1], aim)
    if "camera" in stage.tools:
        slider("eye around", 180, lambda: rig.turn, partial(setattr, rig, "turn"))
        slider("eye up", 89, lambda: rig.tilt, partial(setattr, rig, "tilt"))
    if "zoom" in stage.tools:
        levels = [(f"{zoom:,.{1 if zoom < 10 else 0}f}×", zoom) for zoom in ZOOMS.tolist()]
        widget = widgets.SelectionSlider(options=levels, description="zoom")
        tools.append(
            Tool(widget, lambda: ZOOMS[np.abs(np.log(ZOOMS / rig.zoom)).argmin()], stage.zoom_to)
        )
    if "shading" in stage.tools:
        options = [("Flat", "flat"), ("Gouraud", "gouraud"), ("Phong", "phong")]
        choice("shading", widgets.ToggleButtons(options=options, description="shading"))
    for tool, name, label in (
        ("wireframe", "wireframe", "Wireframe"),
        ("colors", "colors", "Normals as colors"),
        ("arrows", "face_arrows", "Face normals"),
        ("arrows", "vertex_arrows", "Vertex normals"),
    ):
        if tool in stage.tools:
            choice(name, widgets.ToggleButton(description=label))
    return tools


def make_controls(fn: Callable[..., Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """A control for each parameter, from the shorthands of `ipywidgets.interact`."""
    parameters = inspect.signature(fn).parameters
    named = {n: p for n, p in parameters.items() if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)}
    if not any(p.kind == p.VAR_KEYWORD for p in parameters.values()):
        for name in given.keys() - named.keys():
            raise TypeError(f"there is a control {name!r}, but the function takes {list(named)}")
    controls = {}
    for name in {**named, **given}:
        default = named[name].default if name in named else inspect.Parameter.empty
        if name in given:
            controls[name] = _control(name, given[name], default)
        elif default is inspect.Parameter.empty:
            raise TypeError(f"the parameter {name!r} needs a control, such as {name}=(0.0, 1.0)")
        elif isinstance(default, bool | int | float):
            controls[name] = _control(name, default, default)
    return controls


def _control(name: str, shorthand: Any, default: Any) -> Any:
    if isinstance(shorthand, Handle | Switches | widgets.fixed):
        return shorthand
    widget = widgets.interactive.widget_from_abbrev(shorthand, default)
    if widget is None:
        raise TypeError(
            f"{name}={shorthand!r:.80} makes no control; give (low, high), a list of choices, "
            "True or False, a Handle, a widget, or ipywidgets.fixed(value)"
        )
    if widget is not shorthand:
        if isinstance(widget, widgets.FloatSlider) and np.size(shorthand) < 3:
            widget.step = 10 ** np.floor(np.log10((widget.max - widget.min) / 50))
            widget.readout_format = f".{max(0, round(-np.log10(widget.step)))}f"
        elif isinstance(widget, widgets.Dropdown) and len(widget.options) <= 8:
            dropdown = widget  # a few choices are quicker to compare as buttons
            widget = widgets.ToggleButtons(options=dropdown.options, index=dropdown.index)
            close(dropdown)
    if not getattr(widget, "description", True):
        widget.description = name.replace("_", " ")
    return widget
