"""Each refusal says what was given and what would work."""

import numpy as np
import pytest
from PIL import Image

from lessons import (
    Camera,
    Material,
    Mesh,
    NormalMap,
    PointLight,
    Scene,
    Sphere,
    Sun,
    blend,
    blinn_specular,
    corner_normals,
    direction_to,
    face_normal,
    ggx_specular,
    hit_sphere,
    lambert,
    render,
    shapes,
    trace,
    transform_normals,
    vertex_normals,
)

V, F = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 1]], [[0, 1, 2], [2, 1, 3]]
UVS, UP, NAN = np.zeros((2, 3, 2)), [0, 1, 0], float("nan")
SCENE = Scene(Mesh(V, F))

REFUSALS = [
    (lambda: Mesh(V, [[0, 1, 2], [1, 2, 90]]), "faces[1] names vertex 90", "4 vertices (0 to 3)"),
    (lambda: Mesh(V, [[0, 1, -1]]), "-1", "0 to 3"),
    (lambda: Mesh(V, np.array([[0, 1, 2**63 + 1]], np.uint64)), "names vertex", "0 to 3"),
    (lambda: Mesh(V, [[0, 1, 2.5]]), "2.5", "whole"),
    (lambda: Mesh(V, [[0, 1, NAN]]), "nan", "finite"),
    (lambda: Mesh(V, [[0, 1, 2, 3]]), "(1, 4)", "(n, 3)"),
    (lambda: Mesh(V, [0, 1, 2]), "(3,)", "(n, 3)"),
    (lambda: Mesh(V, [[0, 1, 2], [0, 1, 2, 3]]), "faces", "(n, 3)"),
    (lambda: Mesh(V, []), "empty", "at least one"),
    (lambda: Mesh(np.zeros((0, 3)), F), "names vertex 0", "0 vertices"),
    (lambda: Mesh([*V[:3], [0, NAN, 0]], F), "vertices[3]", "finite"),
    (lambda: Mesh([*V[:3], [0, np.inf, 0]], F), "inf", "finite"),
    (lambda: Mesh(np.transpose(V), F), "(3, 4)", "(n, 3)"),
    (lambda: Mesh("bunny.obj", F), "bunny.obj", "numbers"),
    (lambda: Mesh(np.multiply(V, 1e200), F), "1e+200", "scale"),
    (lambda: Mesh(V, F, normals=V), "(4, 3)", "normals[faces]"),
    (lambda: Mesh(V, F, normals=np.full((2, 3, 3), NAN)), "normals[0]", "finite"),
    (lambda: Mesh(V, F, uvs=np.zeros((2, 3, 3))), "(2, 3, 3)", "(2, 3, 2)"),
    (lambda: Mesh(V, F, normal_map=np.ones((2, 2, 3))), "normal_map", "uvs"),
    (lambda: Mesh(V, F, None, UVS, np.ones((2, 2))), "(2, 2)", "(h, w, 3)"),
    (lambda: NormalMap(-np.ones((2, 2, 3))), "-1", "0 to 1"),
    (lambda: NormalMap(np.full((2, 2, 3), NAN)), "nan", "finite"),
    (lambda: NormalMap(Image.new("L", (2, 2))), "gray", "RGB"),
    (lambda: NormalMap(np.ones((2, 2, 3)), tangents="mikk"), "mikk", "'vertex'"),
    (lambda: vertex_normals(V, [[0, 1, 4]]), "vertex 4", "0 to 3"),
    (lambda: vertex_normals(V, F, "Angle"), "'Angle'", "'area'"),
    (lambda: corner_normals(V, F, -5), "-5", "0 to 180"),
    (lambda: corner_normals(V, F, NAN), "nan", "finite"),
    (lambda: corner_normals(V, F, 30, split=[(0, 3)]), "(0, 3)", "no edge"),
    (lambda: corner_normals(V, F, 30, split=[(0, 9)]), "vertex 9", "0 to 3"),
    (lambda: corner_normals(V, F, 30, split=(0, 1)), "(2,)", "(n, 2)"),
    (lambda: face_normal([0, 0], [1, 0], [0, 1]), "(2,)", "(..., 3)"),
    (lambda: lambert(np.ones((3, 5)), UP), "(3, 5)", "3)"),
    (lambda: lambert(np.ones((5, 3)), np.ones((5, 1))), "(5, 1)", "3)"),
    (lambda: direction_to(UP, None), "None", ""),
    (lambda: blend([0.5, 0.5], 1, 2, 3), "(2,)", "three"),
    (lambda: hit_sphere(UP, UP, UP, -2), "-2", "greater than 0"),
    (lambda: hit_sphere(UP, UP, UP, 0), "0", "greater than 0"),
    (lambda: blinn_specular(UP, UP, UP, -3), "-3", "0 or more"),
    (lambda: ggx_specular(UP, UP, UP, 0), "roughness is 0", "above 0"),
    (lambda: ggx_specular(UP, UP, UP, 60), "60", "1"),
    (lambda: transform_normals(UP, np.diag([1, 0, 1])), "flattens", "inverse"),
    (lambda: transform_normals(UP, np.eye(2)), "(2, 2)", "3×3"),
    (lambda: transform_normals(UP, np.eye(3) * NAN), "nan", "finite"),
    (lambda: Sphere(radius=-5), "-5", "greater than 0"),
    (lambda: Sphere(radius=np.inf), "inf", "finite"),
    (lambda: Sphere(radius=1e50), "1e+50", "30"),
    (lambda: Sphere(radius=1e-50), "1e-50", "30"),
    (lambda: PointLight((1e40, 0, 0)), "1e+40", "30"),
    (lambda: Sun(UP, intensity=1e40), "1e+40", "30"),
    (lambda: render(Scene(Sphere(), lighting=lambert), (9, 9)), "lambert", "to_viewer"),
    (lambda: Sphere((0, 0), 1), "(2,)", "(3,)"),
    (lambda: shapes.sphere(2), "2", "3 or more"),
    (lambda: shapes.sphere(8.5), "8.5", "whole"),
    (lambda: shapes.sphere(10**5), "000", "limit"),
    (lambda: shapes.torus(10, 10**9), "1000000000", "limit"),
    (lambda: shapes.torus(thickness=1.5), "1.5", "between 0 and 1"),
    (lambda: shapes.cylinder("8"), "8", "number"),
    (lambda: shapes.cone(apex="sharp"), "'sharp'", "'zero'"),
    (lambda: shapes.cone(cuts=[0.5, 1]), "1.0", "between 0 and 1"),
    (lambda: shapes.cone(cuts=0.25), "cuts", "(n,)"),
    (lambda: Camera((1, 2, 3), (1, 2, 3)), "(1.0, 2.0, 3.0)", "move the eye"),
    (lambda: Camera((0, 5, 0)), "up is", "up=(0, 0, -1)"),
    (lambda: Camera((0, 0, 5), up=(0, 0, 0)), "up is", "up=(0, 0, -1)"),
    (lambda: Camera((0, NAN, 5)), "eye", "finite"),
    (lambda: Camera((0, 0, 5), fov=180), "180", "between 0 and 180"),
    (lambda: Camera((0, 0, 5), fov=0), "0", "between 0 and 180"),
    (lambda: PointLight((1, 2)), "(2,)", "(3,)"),
    (lambda: PointLight(UP, intensity=-1), "-1", "0 or more"),
    (lambda: PointLight(UP, color=(1, -1, 0)), "-1", "0 or more"),
    (lambda: Sun((0, 0, 0)), "(0, 0, 0)", "point it"),
    (lambda: Material("reddish"), "'reddish'", "'tomato'"),
    (lambda: Material((1, 0, 0, 1)), "(4,)", "(3,)"),
    (lambda: Material((255, 99, 71)), "255", "1"),
    (lambda: Material(shininess=NAN), "nan", "finite"),
    (lambda: Material(highlight="phong"), "'phong'", "phong_specular"),
    (lambda: Scene(shapes.torus), "function torus", "shapes.torus()"),
    (lambda: Scene(Sphere(), camera=(0, 0, 5)), "(0, 0, 5)", "Camera("),
    (lambda: Scene(Sphere(), lights=(1, 2, 3)), "light", "PointLight("),
    (lambda: Scene(Sphere(), material="red"), "'red'", "Material("),
    (lambda: Scene(Sphere(), shading="smooth"), "'smooth'", "'gouraud'"),
    (lambda: Scene(Sphere(), backfaces=True), "True", "'cull'"),
    (lambda: Scene(Sphere(), lighting=0.5), "0.5", "to_viewer"),
    (lambda: render(Sphere()), "Sphere", "Scene("),
    (lambda: trace(Sphere()), "Sphere", "Scene("),
    (lambda: render(SCENE, 512), "size", "(2,)"),
    (lambda: render(SCENE, (0, 10)), "(0, 10)", "from 1"),
    (lambda: trace(SCENE, (10.5, 10)), "10.5", "whole"),
    (lambda: trace(SCENE, (10**6, 10**6)), "1000000", "limit"),
    (lambda: render(SCENE, (8000, 8000), 4), "samples=4", "limit"),
    (lambda: render(SCENE, samples=0), "0", "1 to 16"),
    (lambda: render(Scene(Sphere(), lighting=lambda *_: None), (9, 9)), "None", "return"),
    (lambda: render(Scene(Sphere(), lighting=lambda n, *_: n.T), (9, 9)), "(3, ", "brightness"),
    (lambda: trace(SCENE, (30, 30)).picture(np.ones((30, 30))), "(30, 30)", "brightness"),
]


@pytest.mark.parametrize(("call", "given", "advice"), REFUSALS, ids=[row[1] for row in REFUSALS])
def test_bad_input_is_named(call, given, advice):
    with pytest.raises((ValueError, TypeError)) as refusal:
        call()
    message = str(refusal.value)
    assert given in message and advice in message and len(message) < 400


def test_a_missing_normal_map_is_named(tmp_path):
    with pytest.raises(OSError, match="bumps.png"):
        NormalMap(tmp_path / "bumps.png")
