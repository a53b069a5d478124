"""Averaged normals beside libigl and VTK."""

import numpy as np
import pytest
from conftest import need
from scenes import lumpy, sheet

from lessons import Mesh, corner_normals, shapes, vertex_normals

MESHES = {
    "lumpy": lambda: lumpy(20),
    "rough sheet": lambda: sheet(9, bump=0.6),
    "cube": shapes.cube,
    "cylinder": lambda: shapes.cylinder(11),
    "cut cone": lambda: shapes.cone(9, cuts=[0.3, 0.5]),
    "sphericon": lambda: shapes.sphericon(7),
    "many faces": lambda: lumpy(150, seed=3),
}


@pytest.mark.parametrize("weighting", ["angle", "uniform", "area"])
@pytest.mark.parametrize("name", MESHES)
def test_vertex_normals_equal_libigls(name, weighting):
    igl, mesh = need("igl"), MESHES[name]()
    kind = getattr(igl, f"PER_VERTEX_NORMALS_WEIGHTING_TYPE_{weighting.upper()}")
    expected = igl.per_vertex_normals(mesh.vertices, mesh.faces, kind)
    found = vertex_normals(mesh.vertices, mesh.faces, weighting)
    np.testing.assert_allclose(found, expected, atol=1e-9)


def vtk_corner_normals(mesh, angle):
    surface = need("pyvista").PolyData.from_regular_faces(mesh.vertices.copy(), mesh.faces.copy())
    split = surface.compute_normals(
        split_vertices=True, feature_angle=angle, consistent_normals=False
    )
    return np.asarray(split.point_data["Normals"])[split.regular_faces]


@pytest.mark.parametrize("angle", [7, 25, 41, 77, 130])
@pytest.mark.parametrize("name", [name for name in MESHES if name != "many faces"])
def test_creases_split_as_vtks_do(name, angle):
    mesh = MESHES[name]()
    found = corner_normals(mesh.vertices, mesh.faces, angle, "uniform")
    np.testing.assert_allclose(found, vtk_corner_normals(mesh, angle), atol=1e-5)


@pytest.mark.parametrize(
    "faces",
    [[[0, 1, 2], [1, 0, 3], [0, 1, 4]], [[0, 1, 2], [0, 3, 4]]],
    ids=["three faces on an edge", "two faces that touch at a vertex"],
)
def test_odd_joints_split_as_vtks_do(faces):
    mesh = Mesh([[0, 0, 0], [1, 0, 0], [0.4, 1, 0.1], [0.5, -1, 0.2], [0.6, 1, -0.3]], faces)
    found = corner_normals(mesh.vertices, mesh.faces, 60, "uniform")
    np.testing.assert_allclose(found, vtk_corner_normals(mesh, 60), atol=1e-5)
