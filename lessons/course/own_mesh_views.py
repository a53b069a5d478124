"""A report painted on its model, and a model before and after a repair."""

from dataclasses import dataclass, replace

import ipywidgets as widgets
import numpy as np
from IPython import get_ipython
from IPython.display import display

from ..formulas.vectors import Array, Indices, cross, length
from ..models.mesh import Mesh
from ..models.report import Finding, Report
from ..rendering.camera import Camera
from ..rendering.hits import Hits
from ..rendering.lights import Material
from ..rendering.scene import Scene
from ..rendering.shading import shade
from ..showing import palette, svg
from ..showing.marks import Line, Mark, circle
from ..showing.panels import Panel
from ..showing.paper import Paper
from ..showing.view import View, explore

PLASTER = Material("#b9c0cc", ambient=0.2, specular=0.1)
STRIPES = np.array([(1, 0.06, 0.3), (0.16, 0.005, 0.04)], np.float32)
MOST_EDGES, MOST_RINGS = 1500, 12
SMALL = 0.02  # of the model's area
BACKFACES = [("Lit", "flip"), ("As wound", "keep"), ("Hidden", "cull")]


@dataclass(frozen=True, eq=False)
class Rings:
    """Rings around places that are easy to miss. They are dashed where the model is in the way."""

    points: Array

    def draw(self, paper: Paper) -> str:
        rings = paper.place(self.points)[:, None] + circle((0, 0), 11)[::4]
        seen = paper.shows(self.points)
        return "".join(
            svg.stroke(svg.outline(rings[seen == solid]), palette.INK, 1.6, not solid, halo=True)
            for solid in np.unique(seen)
        )


def staged(mesh: Mesh, backfaces: str = "keep") -> Scene:
    """The default scene, with room above the model for a title of two lines."""
    scene = Scene(mesh, backfaces=backfaces)
    rise = 0.12 * mesh.radius * scene.camera.axes[1]
    camera = Camera.framing(mesh.center + rise, 1.12 * mesh.radius, -scene.camera.axes[2])
    return replace(scene, camera=camera)


def painted(scene: Scene, finding: Finding) -> Panel:
    """The model in plaster, with the faces of one finding striped and its edges drawn."""
    mesh = scene.shape
    assert isinstance(mesh, Mesh)
    guilty = np.zeros(len(mesh.faces), bool)
    guilty[finding.faces] = True

    def paint(scene: Scene, hits: Hits) -> Array:
        color, on = shade(scene, hits), np.flatnonzero(guilty[hits.faces])
        y, x = np.divmod(hits.pixels[on], hits.size[0])
        stripe = (x + y + hits.top) * 110 // hits.size[1] % 3 // 2
        color[on] = STRIPES[stripe] * (0.5 + color[on, :1])
        return color

    marks: list[Mark] = [Rings(_easily_missed(mesh, finding))]
    if finding.edges is not None:
        some = finding.edges[:: 1 + len(finding.edges) // MOST_EDGES]
        marks.append(Line(mesh.vertices[some], palette.INK, 2, hide=True))
    # Flat shading uses no stored normal, so the plaster is lit well whatever is wrong with them.
    plain = replace(scene, material=PLASTER, shading="flat", backfaces="flip")
    alt = f"The model in gray, with stripes on the faces at fault. {finding.heading}."
    return Panel(plain, f"{finding.title}\n{finding.extent}, striped", paint, marks, alt=alt)


def choices(report: Report) -> list[tuple[str, str]]:
    return [(f"{n}. {finding.title}", finding.kind) for n, finding in enumerate(report.findings, 1)]


def display_report(report: Report) -> None:
    """A live view in a notebook, and plain text in a terminal."""
    if (shell := get_ipython()) and "text/html" in shell.display_formatter.active_types:
        display(show_report(report))
    else:
        print(report)


def show_report(report: Report) -> View:
    """The model beside one fault at a time, with the whole report under them."""
    scene = staged(report.mesh)
    model = Panel(scene, "The model", alt="The model, lit as its winding and normals say.")
    if report.clean:
        return explore(lambda: [model, *report.lines], tools="light orbit", size=(600, 340))
    panels = {finding.kind: painted(scene, finding) for finding in report.findings}
    return explore(
        lambda show: [model, panels[show], *report.lines],
        show=widgets.ToggleButtons(options=choices(report)),
        tools="light orbit",
    )


def pair(scene: Scene, before: Mesh, after: Mesh, repair: str = "") -> list[Panel]:
    """Two meshes in the same scene."""
    return [
        Panel(replace(scene, shape=before), "Before", alt="The model before the repair."),
        Panel(replace(scene, shape=after), f"After\n{repair}", alt="The model after the repair."),
    ]


def before_after(before: Mesh, after: Mesh) -> View:
    """Two meshes under one light, with a choice of what becomes of their back faces."""
    scene = staged(before)
    return explore(
        lambda back_faces: pair(replace(scene, backfaces=back_faces), before, after),
        back_faces=widgets.ToggleButtons(options=BACKFACES, value="keep"),
        tools="light orbit arrows",
    )


def _easily_missed(mesh: Mesh, finding: Finding) -> Array:
    """The centers of a few of the faces, well apart; or none, if the faces cover enough to see."""

    def sample(faces: Indices) -> tuple[Array, float]:
        a, b, c = mesh.vertices[faces[:: 1 + len(faces) // 5000].T]
        return (a + b + c) / 3, length(cross(b - a, c - a)).mean() * len(faces)

    centers, area = sample(mesh.faces[finding.faces])
    places: list[Array] = []
    if area <= SMALL * sample(mesh.faces)[1]:
        while len(centers) and len(places) < MOST_RINGS:
            places.append(centers[0])
            centers = centers[length(centers - centers[0]) > mesh.radius / 3]
    return np.reshape(places, (-1, 3))
