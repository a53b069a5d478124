"""The clinic: models with one fault each, to be named from the picture alone."""

from dataclasses import dataclass
from functools import cache

import ipywidgets as widgets

from ..models import shapes
from ..models.diagnosis import diagnose
from ..models.mesh import Mesh
from ..models.report import Finding
from ..rendering.scene import Scene
from ..showing import palette
from ..showing.marks import Label
from ..showing.panels import Diagram, Panel
from ..showing.view import View, explore
from . import own_mesh_models as models
from .own_mesh_views import painted, staged

# For each fault: its button, and how it shows.
SIGNS = {
    "flipped": ("Flipped", "a patch of triangles takes its light from the opposite side"),
    "inside_out": ("Inside out", "the near walls are gone, and you see the far ones from within"),
    "opposed_normals": ("Reversed normals", "the whole shape is lit on the side away from the sun"),
    "zero_normals": ("Missing normals", "one patch is faceted, though it faces the right way"),
    "seams": ("A seam", "the light jumps along one line, where the shape has no edge"),
    "smoothed_edges": ("Smoothed edges", "flat sides look swollen, and sharp edges look soft"),
    "smoothed_tips": (
        "Smoothed tip",
        "a cone is lit like an egg, and its highlight stops short of the tip",
    ),
    "holes": ("A hole", "you look through a gap at the far wall, which shifts as you orbit"),
}
VIEWERS = {
    "flip": "This viewer lights both sides of a face.",
    "keep": "This viewer lights each face as it is wound.",
    "cull": "This viewer hides back faces.",
}
GIVE_UP = "give up"


@dataclass(frozen=True)
class Patient:
    """`looks` describes the picture, for those who cannot see it."""

    mesh: Mesh
    looks: str
    backfaces: str = "keep"


def patients() -> list[Patient]:
    ring, ball, egg = shapes.torus(32), shapes.sphere(), models.vase()
    patch = models.around(ring, (-0.3, 0.3, 1.1), 0.36)
    gap, side = models.around(ball, (0.2, 0.4, 0.9), 0.42), models.around(ring, (-0.7, 0.3, 1), 0.8)
    return [
        Patient(shapes.cube().smoothed(), "A cube whose light fades gradually over its edges."),
        Patient(models.flipped(ring, patch), "A ring with a dark, jagged patch on its lit side."),
        Patient(
            models.with_seam(egg).smoothed(), "An egg with a line in its light, top to bottom."
        ),
        Patient(
            models.flipped(shapes.cylinder(32)), "A can that shows its floor and far wall.", "cull"
        ),
        Patient(shapes.cone(), "A pointed cone with an oval highlight low on its side."),
        Patient(models.without(ball, gap), "A ball with a jagged patch that seems deep.", "flip"),
        Patient(models.with_normals(ball, True, -1), "A ball that is dark toward the sun.", "flip"),
        Patient(models.with_normals(ring, side, 0), "A smooth ring with one faceted stretch."),
    ]


def clinic() -> View:
    """One patient at a time. The diagnosis stays covered until the fault has been named."""
    ward = patients()
    first_answers: dict[int, bool] = {}
    options = [(name, kind) for kind, (name, _) in SIGNS.items()] + [("Tell me", GIVE_UP)]
    answer = widgets.ToggleButtons(options=options, value=None, description="fault")
    numbers = widgets.ToggleButtons(options=[(str(n + 1), n) for n in range(len(ward))])
    numbers.observe(lambda _: setattr(answer, "value", None), "value")

    @cache
    def examine(patient: int) -> tuple[Scene, Finding]:
        (finding,) = diagnose(ward[patient].mesh).findings
        return staged(ward[patient].mesh, ward[patient].backfaces), finding

    def draw(patient: int, your_answer: str | None) -> list[Panel | Diagram | str]:
        scene, finding = examine(patient)
        title = f"Patient {patient + 1}\n{VIEWERS[scene.backfaces]}"
        shown: list[Panel | Diagram | str] = [Panel(scene, title, alt=ward[patient].looks)]
        if your_answer:
            first_answers.setdefault(patient, your_answer == finding.kind)
        if your_answer in (finding.kind, GIVE_UP):
            verdict = "Right. " if your_answer == finding.kind else ""
            shown += [painted(scene, finding), f"{verdict}The sign: {SIGNS[finding.kind][1]}."]
            shown.append(finding.advice)
        else:
            cover = Label((0, 0), "?", palette.MUTED, size=5)
            shown.append(Diagram([cover], title="Diagnosis", alt="The diagnosis, still covered."))
            shown.append(
                f"Not that one. With that fault, {SIGNS[your_answer][1]}. Look again."
                if your_answer
                else "Move the sun and orbit the model. Then name its fault."
            )
            shown.append(" ")  # keeps the buttons where they are
        right = sum(first_answers.values())
        return [*shown, f"Named at the first try: {right} of {len(first_answers)}."]

    return explore(draw, patient=numbers, your_answer=answer, tools="light orbit")
