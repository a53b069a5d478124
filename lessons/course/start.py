"""The views of lesson 00."""

from ..formulas.vectors import Array, length, normalize
from ..models import shapes
from ..models.exact import Cone, Sphere
from ..rendering.scene import Scene
from ..showing import palette
from ..showing.handles import Handle
from ..showing.marks import Arrow, Label, Line, Mark, circle
from ..showing.panels import Diagram
from ..showing.view import View, explore


def playground() -> View:
    """Every shape, with every tool."""
    scenes = {
        "sphere": Scene(shapes.sphere(16)),
        "torus": Scene(shapes.torus()),
        "cube": Scene(shapes.cube()),
        "cylinder": Scene(shapes.cylinder()),
        "cone": Scene(shapes.cone()),
        "sphericon": Scene(shapes.sphericon()),
        "exact sphere": Scene(Sphere()),
        "exact cone": Scene(Cone()),
    }
    return explore(
        lambda shape: scenes[shape],
        shape=list(scenes),
        tools="light orbit shading wireframe colors arrows probe",
        alt="The chosen shape, at first a ball of triangles, under a light that you can move.",
    )


def unit_arrow() -> View:
    """A vector to drag, and the unit vector along it."""

    def draw(v: Array) -> tuple[Diagram, str]:
        unit = normalize(v)
        marks: list[Mark] = [
            Line([[(-3, 0), (3, 0)], [(0, -2), (0, 2)]], palette.FAINT, 1),
            Line(circle((0, 0), 1), dashed=True),
            Label((0, -1), "length 1", palette.MUTED, offset=(36, -12)),
            Arrow((0, 0), unit, palette.N, width=5),
            Arrow((0, 0), v, width=2),
            Label(
                unit / 2 + 0.18 * unit[::-1] * [-1, 1],
                "normalize(v)",
                palette.N,
                anchor="end" if unit[1] > 0 else "start",
            ),
        ]
        before, after = (f"({x:z.2f}, {y:z.2f})" for x, y in (v, unit))
        sum_ = f"{before} ÷ its length {length(v):.2f} = {after}"
        return Diagram(
            marks, (-2.4, 2.4), (-1.5, 1.5)
        ), sum_ if v.any() else "Zero has no direction."

    return explore(
        draw,
        v=Handle((1.6, 1.1), "v"),
        size=(600, 340),
        alt="An arrow v, and a second arrow along it that ends on the circle of radius 1.",
    )
