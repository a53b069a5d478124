"""Averaging normals at a million triangles, from plain arrays to plain arrays."""

from collections.abc import Callable, Iterator
from typing import Any

import igl
import numpy as np
import pyvista
import trimesh
from vtkmodules.vtkFiltersCore import vtkPolyDataNormals

from lessons import Mesh, corner_normals, vertex_normals

from .measuring import figure, in_turn, table
from .scenes import COUNTS, bumpy, sphere

NAMES = ["lessons", "trimesh", "libigl", "VTK"]
CREASE = 30


def run() -> None:
    print("Milliseconds at 1M triangles. Vertex normals are weighted by angle, except VTK's, which")
    print(f"are uniform. Creases are at {CREASE}°. Speed is a peer's time over ours.\n")
    header = ["Model", "Normals", *NAMES, "Speed, trimesh", "Speed, fastest"]
    table(header, rows(), labels=2)


def rows() -> Iterator[list[str]]:
    for model in (sphere, bumpy):
        for kind, jobs in contests(model(COUNTS["1M"])).items():
            times = in_turn(dict(zip(NAMES, jobs, strict=True)))
            speeds = [times[name] / times["lessons"] for name in NAMES[1:]]
            ratios = [f"{figure(speed)}×" for speed in (speeds[0], min(speeds))]
            yield [model.__name__, kind, *map(figure, times.values()), *ratios]


def contests(mesh: Mesh) -> dict[str, list[Callable[[int], object]]]:
    v, f = np.array(mesh.vertices, order="C"), np.array(mesh.faces, order="C")

    def fresh() -> Any:  # trimesh keeps its results
        return trimesh.Trimesh(v, f, process=False)

    def vtk(split: bool) -> object:
        normals = vtkPolyDataNormals()
        normals.SetInputData(pyvista.PolyData.from_regular_faces(v, f))
        normals.ConsistencyOff()
        normals.SetSplitting(split)
        normals.SetFeatureAngle(CREASE)
        normals.Update()
        return normals.GetOutput().GetPointData().GetNormals()

    return {
        "vertex": [
            lambda _: vertex_normals(v, f),
            lambda _: fresh().vertex_normals,
            lambda _: igl.per_vertex_normals(v, f, igl.PER_VERTEX_NORMALS_WEIGHTING_TYPE_ANGLE),
            lambda _: vtk(split=False),
        ],
        "corner": [
            lambda _: corner_normals(v, f, CREASE),
            lambda _: trimesh.graph.smooth_shade(fresh(), np.radians(CREASE), None).vertex_normals,
            lambda _: igl.per_corner_normals(v, f, CREASE),
            lambda _: vtk(split=True),
        ],
    }
