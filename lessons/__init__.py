"""Shading Lessons: how surface normals turn geometry into a lit picture."""

from importlib import import_module
from typing import Any

# Each name is imported when it is first used, so that a formula does not wait for the widgets.
_NAMES = {
    "formulas.vectors": "angle_between cross direction_to dot length normalize",
    "formulas.rays": "hit_sphere hit_triangle",
    "formulas.normals": "cone_normal face_forward face_normal sphere_normal transform_normals",
    "formulas.blending": "barycentric bilinear blend smooth_normal",
    "formulas.lighting": "blinn_specular ggx_specular lambert phong_specular reflect",
    "formulas.shaders": "flat_shading gouraud_shading phong_shading",
    "formulas.averaging": "corner_normals vertex_normals",
    "formulas.tangents": "decode_normal encode_normal tangent_to_world",
    "formulas.color": "from_srgb to_srgb",
    "models": "shapes",
    "models.mesh": "Mesh",
    "models.exact": "Cone Sphere",
    "models.normal_map": "NormalMap",
    "models.seams": "exact_sphericon_normal sharp_edges sphericon_normals zero_apex",
    "models.files": "load save",
    "models.diagnosis": "diagnose",
    "models.repairs": "orient_outward recompute_normals unit_normals weld zero_tips",
    "rendering.camera": "Camera",
    "rendering.lights": "Material PointLight Sun",
    "rendering.scene": "Scene",
    "rendering.sight": "trace",
    "rendering.hits": "Hits",
    "rendering.shading": "illuminate render shade",
    "rendering.picture": "Picture",
    "showing": "palette",
    "showing.view": "explore",
    "showing.panels": "Diagram Image Panel",
    "showing.marks": "Arrow Dot Label Line Polygon arc circle",
    "showing.handles": "Handle Switches",
    "showing.heat": "Heat",
    "showing.plots": "Curve Plot",
    "exercises": "Demo Mistake add_exercise add_mistake check mine source",
}
_HOMES = {name: home for home, names in _NAMES.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'lessons' has no attribute {name!r}")
    home = f"{__name__}.{_HOMES[name]}"
    value = getattr(import_module(home), name, None) or import_module(f"{home}.{name}")
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return __all__
