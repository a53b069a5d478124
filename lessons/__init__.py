"""Shading Lessons: how surface normals turn geometry into a lit picture."""

from .formulas.averaging import corner_normals, vertex_normals
from .formulas.blending import barycentric, bilinear, blend, smooth_normal
from .formulas.color import from_srgb, to_srgb
from .formulas.lighting import blinn_specular, ggx_specular, lambert, phong_specular, reflect
from .formulas.normals import (
    cone_normal,
    face_forward,
    face_normal,
    sphere_normal,
    transform_normals,
)
from .formulas.rays import hit_sphere, hit_triangle
from .formulas.shaders import flat_shading, gouraud_shading, phong_shading
from .formulas.tangents import decode_normal, encode_normal, tangent_to_world
from .formulas.vectors import angle_between, cross, direction_to, dot, length, normalize
from .models import shapes
from .models.exact import Cone, Sphere
from .models.mesh import Mesh
from .models.normal_map import NormalMap
from .rendering.camera import Camera
from .rendering.hits import Hits
from .rendering.lights import Material, PointLight, Sun
from .rendering.picture import Picture
from .rendering.scene import Scene
from .rendering.shading import illuminate, render, shade
from .rendering.sight import trace
