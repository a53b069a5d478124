"""The live view: `explore`."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from threading import RLock
from time import perf_counter
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from numpy.typing import ArrayLike

from ..formulas.arrays import one_of
from ..models.mesh import Mesh
from ..rendering.camera import Size
from .canvas import Canvas
from .controls import TOOLS, Tool, make_controls, make_tools
from .errors import describe
from .frame import Frame
from .handles import Handle, Switches
from .lifetime import close, close_on_rerun
from .pace import Pace
from .panels import Panel
from .stage import Stage, sorted_out
from .still import still


def explore(
    subject: Any,
    /,
    *,
    tools: Iterable[str] | None = None,
    alt: str = "",
    focus: ArrayLike | None = None,
    columns: int | None = None,
    size: Size | None = None,
    **controls: Any,
) -> "View":
    """A live view of a scene, of several in a list, or of whatever a function returns.

    `controls` give the function's arguments, in the shorthands of `ipywidgets.interact`.
    `tools` chooses among the built-in ones, and `focus` is the point that zooming goes to.
    """
    if tools is None:
        tools = ("light", "orbit", "probe") if callable(subject) else _fitting_tools(subject)
    tools = tuple(tools.split() if isinstance(tools, str) else tools)
    for tool in tools:
        one_of("a tool", tool, TOOLS)
    if callable(subject):
        return View(subject, make_controls(subject, controls), tools, alt, focus, columns, size)
    if controls:
        raise TypeError(f"controls such as {next(iter(controls))!r} need a function to control")
    sorted_out(subject)  # what cannot be shown is refused here, not in the view
    return View(lambda: subject, {}, tools, alt, focus, columns, size)


def _fitting_tools(subject: Any) -> list[str]:
    """All tools, except those for triangles where there are none."""
    panels = sorted_out(subject)[0]
    meshes = any(isinstance(p, Panel) and isinstance(p.scene.shape, Mesh) for p in panels)
    return [tool for tool in TOOLS if meshes or tool not in ("shading", "wireframe")]


class View(widgets.Box):
    """`controls` are the function's own, by name; `error` is what the view shows if it failed."""

    def __init__(
        self,
        fn: Callable[..., Any],
        controls: dict[str, Any],
        tools: tuple[str, ...],
        alt: str,
        *layout: Any,
    ) -> None:
        self.fn, self.controls, self.alt, self.error = fn, controls, alt, ""
        self._lock, self._pace, self._serial = RLock(), Pace(), 0
        self._changing, self._stale, self._frames = False, True, list[Frame]()
        handles = {n: c for n, c in controls.items() if isinstance(c, Handle | Switches)}
        self._first_values = {handle: handle.value for handle in handles.values()}
        self.stage, self.canvas = Stage(tools, handles, *layout), Canvas()
        self._call()
        if not self.stage.shared and not self.error:
            self.stage.tools = ()
        self.tools = make_tools(self.stage)
        own = [control for control in controls.values() if isinstance(control, widgets.Widget)]
        box = widgets.Box(own + [tool.widget for tool in self.tools], _dom_classes=["sl-controls"])
        super().__init__([self.canvas, box], _dom_classes=["sl-view"])
        self._pace.try_out(lambda scale: self._draw(scale, 1))
        with self._change():
            pass
        self._watching: list[tuple[Any, str, Any]] = [
            (control, "value", self._control_moved) for control in controls.values()
        ]
        self._watching += [(t.widget, "value", partial(self._tool_moved, t)) for t in self.tools]
        self._watching += [
            (self.canvas, "hand", self._hand_moved),
            (self.canvas, "rest", self._rest),
        ]
        for source, name, handler in self._watching:
            source.observe(handler, name)
        close_on_rerun(self)

    def __repr__(self) -> str:
        return "A live view"

    def __del__(self) -> None:
        """ipywidgets holds an open view until Python exits, and by then it is too late to close."""

    def refresh(self) -> None:
        """Call the function again, as when a control moves."""
        with self._change():
            self._stale = True

    def close(self) -> None:
        """Let go of everything: the notebook's history of outputs keeps the view itself."""
        if "_watching" not in self.__dict__:
            return super().close()
        with self._lock:
            for source, name, handler in self.__dict__.pop("_watching"):
                source.unobserve(handler, name)
            close(self)
            self.children = ()
            del self.fn, self.stage, self.canvas, self.tools, self._frames, self._first_values

    def _ipython_display_(self) -> None:
        if self.comm is None:
            return print("This view is closed. Run the cell that made it again.")
        with self._lock:
            frames = self._frames if self._pace.coarse else self._draw(1, 2)
            html = still(frames, self.stage.columns, self.stage.text, self.error)
        model = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        display({"application/vnd.jupyter.widget-view+json": model}, raw=True)
        display({"text/html": html, "text/plain": repr(self)}, raw=True)

    @contextmanager
    def _change(self) -> Iterator[None]:
        """Draw one frame after the changes made inside, however many controls they move."""
        with self._lock:
            if self._changing:
                yield
                return
            self._changing = True
            try:
                yield
                if self._stale:
                    self._call()
                scale, started = self._pace.moving(self._area), perf_counter()
                self._show(self._draw(scale, 1), sharp=False)
                if self._serial > 1:  # the first frame also pays for imports and normals
                    self._pace.took_moving(perf_counter() - started, self._area * scale**2)
                for tool in self.tools:
                    tool.widget.value = tool.read()
            finally:
                self._changing = False

    def _control_moved(self, _: Any) -> None:
        self.refresh()

    def _tool_moved(self, tool: Tool, change: Any) -> None:
        with self._lock:
            if not self._changing:
                with self._change():
                    tool.write(change.new)

    def _hand_moved(self, change: Any) -> None:
        """Act on whatever differs from the last report."""
        old, stage = change.old or {}, self.stage
        new = {name: value for name, value in change.new.items() if value != old.get(name)}
        with self._change():
            if "reset" in new:
                stage.reset()
                for handle, value in self._first_values.items():
                    handle.value = value
            if "orbit" in new:
                stage.rig.orbit(*np.subtract(new["orbit"], old.get("orbit", 0)))
            if "zoom" in new:
                factor = np.exp(new["zoom"]["total"] - old.get("zoom", {}).get("total", 0))
                stage.zoom_to(stage.rig.zoom * factor, new["zoom"].get("at"))
            if "grab" in new:
                stage.grab(new["grab"]["name"], new["grab"]["index"], new["grab"]["at"])
            for name, index in new.get("clicks", [])[len(old.get("clicks", [])) :]:
                stage.grab(name, index, (0, 0))
            if "probe" in new:
                stage.probe_at(new["probe"].get("at"))

    def _rest(self, change: Any) -> None:
        with self._lock:
            if change.new["serial"] != self._serial or self.error:
                return
            self._pace.shown_at = float(np.clip(round(change.new["scale"], 1), 0.4, 4))
            wanted = float(np.clip(change.new["scale"] * change.new["density"], 0.4, 8))
            (scale, samples), started = self._pace.sharp(self._area, wanted), perf_counter()
            self._show(self._draw(scale, samples), sharp=True)
            self._pace.took_sharp(perf_counter() - started, self._area * (scale * samples) ** 2)

    @property
    def _area(self) -> int:
        return self.stage.box[0] * self.stage.box[1] * max(1, len(self.stage.panels))

    def _call(self) -> None:
        """Run the function. What it prints is shown under the picture."""
        arguments = {
            name: control.argument()
            if isinstance(control, Handle | Switches)
            else control.get_interact_value()
            for name, control in self.controls.items()
        }
        self._stale, self._call_error = False, ""
        try:
            with redirect_stdout(printed := io.StringIO()):
                result = self.fn(**arguments)
            self.stage.show([] if result is None and printed.getvalue() else result)
            self.stage.text += printed.getvalue()[:4000].splitlines()
        except Exception as error:
            self.error = self._call_error = describe(error)
        if pyplot := sys.modules.get("matplotlib.pyplot"):  # it keeps every figure that it makes
            for panel in self.stage.panels:
                if hasattr(panel, "figure"):
                    pyplot.close(panel.figure)

    def _draw(self, scale: float, samples: int) -> list[Frame]:
        """The frames; or, if there is an error to show, the last good ones."""
        try:
            self._frames, self.error = self.stage.draw(scale, samples), self._call_error
            for frame in self._frames if self.alt else ():
                frame.alt = f"{self.alt} {frame.alt}" if len(self._frames) > 1 else self.alt
        except Exception as error:
            self.error = describe(error)
        return self._frames

    def _show(self, frames: list[Frame], sharp: bool) -> None:
        self._serial += 1
        self.canvas.frame = {
            "serial": self._serial,
            "sharp": sharp,
            "panels": [frame.message(lossless=sharp) for frame in frames],
            "box": self.stage.box,
            "columns": self.stage.columns,
            "tools": self.stage.tools,
            "text": self.stage.text,
            "error": self.error,
        }
