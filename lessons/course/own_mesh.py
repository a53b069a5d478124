"""The workbench of lesson 13: upload, look, diagnose, repair, download."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from os import PathLike
from pathlib import Path
from threading import RLock

import ipywidgets as widgets
from IPython.display import HTML, display

from ..models import repairs
from ..models.diagnosis import diagnose
from ..models.files import READABLE, load, to_bytes
from ..models.mesh import DEFAULT_CREASE, Mesh
from ..models.report import Report, counted
from ..showing.panels import Panel
from ..showing.view import explore
from .own_mesh_models import pawn
from .own_mesh_transfer import Download, Upload
from .own_mesh_views import BACKFACES, choices, painted, pair, staged

REPAIRS: dict[str, Callable[..., Mesh]] = {
    "Orient outward": repairs.orient_outward,
    "Weld": repairs.weld,
    "Recompute normals": repairs.recompute_normals,
    "Unit normals": repairs.unit_normals,
    "Zero tips": repairs.zero_tips,
}
LARGE = 20_000  # triangles; from here on, work is slow enough to announce
KEPT = 3_000_000  # triangles in all the steps that can be undone


@dataclass(frozen=True)
class Step:
    """A state of the model, and the repair that led to it."""

    report: Report
    before: Mesh | None = None
    repair: str = ""
    crease_angle: float | None = None


class Workbench:
    """A model, its report and its repairs. `mesh` is the model as it now stands.

    `model` is a mesh or the path of a file. Without one, a faulty pawn lies on the bench.
    """

    def __init__(self, model: Mesh | str | PathLike[str] | None = None) -> None:
        self._lock = RLock()
        self.status = widgets.HTML(_dom_classes=["own-message"])
        self._show = widgets.ToggleButtons(_dom_classes=["own-show"])
        self._crease = widgets.IntSlider(DEFAULT_CREASE, 0, 180)
        self.buttons = {name: widgets.Button(description=name) for name in [*REPAIRS, "Undo"]}
        for name, button in self.buttons.items():
            button.on_click(partial(self._clicked, name))
        self.upload, self.download = Upload(self._receive), Download(self._produce)

        if isinstance(model, str | PathLike):
            line = display(HTML(""), display_id=True)  # the view does not exist yet

            def say(text: str, busy: bool = True) -> None:
                if line:
                    line.update(HTML(_message(text, busy)))

            try:
                self._start(load(model, progress=say), Path(model).stem, say)
                self._make_view()
            finally:
                say("", busy=False)
        else:
            name = "pawn" if model is None else "model"
            self._start(pawn() if model is None else model, name, lambda text: None)
            self._make_view()

    @property
    def report(self) -> Report:
        return self._steps[-1].report

    @property
    def mesh(self) -> Mesh:
        return self.report.mesh

    def _ipython_display_(self) -> None:
        display(self.view)

    def _make_view(self) -> None:
        self._offer()
        self.view = explore(
            self._draw,
            show=self._show,
            back_faces=widgets.ToggleButtons(options=BACKFACES, value="keep"),
            crease_angle=self._crease,
            tools="light orbit arrows",
            columns=2,
        )
        controls: widgets.Box = list(self.view.children)[1]
        looking = [c for c in controls.children if c not in (self._show, self._crease)]
        mending = [self._show, *self.buttons.values(), self._crease]
        controls.children = self.upload, *looking, *mending, self.download, self.status
        controls.add_class("own-bench")

    def _draw(self, show: str, back_faces: str, crease_angle: float) -> list[Panel | str]:
        step = self._steps[-1]
        if step.before and step.crease_angle not in (None, crease_angle):
            self._announce("Recomputing the normals")  # the slider adjusts the last repair
            step = self._steps[-1] = self._repaired(step.before, step.repair)
            self._offer()
            self._say("")
            show = self._show.value
        scene = replace(self._scene, shape=self.mesh, backfaces=back_faces)
        if show in step.report:
            model = Panel(scene, "The model", alt="The model, lit as its winding and normals say.")
            panels = [model, painted(scene, step.report[show])]
        elif step.before:
            panels = pair(scene, step.before, self.mesh, step.repair)
        else:
            flat = replace(scene, shading="flat")
            panels = [Panel(scene, "The model"), Panel(flat, "Its triangles", wireframe=True)]
        return [*panels, *step.report.lines]

    def _start(self, mesh: Mesh, name: str, say: Callable[[str], None]) -> None:
        say("Looking for faults")
        report = diagnose(mesh)
        say(f"Drawing {counted(len(mesh.faces), 'triangle')}")
        self._steps, self._name, self._scene = [Step(report)], name, staged(mesh)

    def _offer(self) -> None:
        """Bring the controls up to date with the last step."""
        repaired, options = len(self._steps) > 1, choices(self.report)
        if repaired or not options:
            options.insert(0, ("Before and after" if repaired else "The model", "model"))
        if tuple(options) != self._show.options:
            self._show.options = options
            self._show.index = 0
        self.buttons["Undo"].disabled = not repaired
        self._crease.continuous_update = len(self.mesh.faces) < LARGE

    def _repaired(self, mesh: Mesh, name: str) -> Step:
        if REPAIRS[name] is repairs.recompute_normals:
            angle = self._crease.value
            return Step(diagnose(repairs.recompute_normals(mesh, angle)), mesh, name, angle)
        return Step(diagnose(REPAIRS[name](mesh)), mesh, name)

    def _clicked(self, name: str, _: object) -> None:
        with self._lock:
            self._announce(name)
            try:
                remark = self._undo() if name == "Undo" else self._repair(name)
            except (ValueError, MemoryError) as error:
                return self._say(f"Not done: {error or 'the kernel is out of memory'}.")
            self._offer()
            self._show.index = 0
            self.view.refresh()
            self._say(remark)

    def _repair(self, name: str) -> str:
        before, remark = self.report, ""
        try:
            step = self._repaired(self.mesh, name)
        except repairs.NotOrientable as error:
            step = Step(diagnose(repairs.orient_outward(self.mesh, partly=True)), self.mesh, name)
            remark = f" The whole model cannot be oriented: {error.reason}. The rest was."
        self._steps.append(step)
        while len(self._steps) > 3 and len(self._steps) * len(self.mesh.faces) > KEPT:
            del self._steps[1]
        gone = [f.title.lower() for f in before.findings if f.kind not in step.report]
        return (f"Mended: {', '.join(gone)}." if gone else f"{name} removed no fault.") + remark

    def _undo(self) -> str:
        if len(self._steps) == 1:
            return ""
        undone = self._steps.pop()
        if (angle := self._steps[-1].crease_angle) is not None:
            self._crease.value = angle
        return f"Undone: {undone.repair}."

    def _receive(self, files: dict[str, bytes]) -> str:
        models = [name for name in files if Path(name).suffix.lower() in READABLE]
        if len(models) > 1:
            raise ValueError(f"{' and '.join(models)} are all models; choose one at a time")
        name, say = models[0] if models else next(iter(files)), partial(self._say, busy=True)
        with self._lock:
            try:
                self._start(load(name, files=files, progress=say), Path(name).stem, say)
                self.view.stage.reset()
                self._offer()
                self._show.index = 0
                self.view.refresh()
            finally:
                self._say("")
        return f"{name}: {counted(len(self.mesh.faces), 'triangle')}."

    def _produce(self, suffix: str) -> tuple[str, bytes]:
        ending = "-repaired" if len(self._steps) > 1 else "-copy"
        return self._name + ending + suffix, to_bytes(self.mesh, suffix)

    def _announce(self, text: str) -> None:
        if len(self.mesh.faces) >= LARGE:
            self._say(text, busy=True)

    def _say(self, text: str, busy: bool = False) -> None:
        self.status.value = _message(text, busy)


def _message(text: str, busy: bool) -> str:
    bar = '<progress aria-label="Working"></progress> ' if busy else ""
    return f'<div role="status">{bar}{escape(text)}{"…" * busy}</div>' if text else ""
