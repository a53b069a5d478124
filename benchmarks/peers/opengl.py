"""OpenGL through moderngl, with no window. On Mesa's llvmpipe it runs on the processor."""

from functools import cache
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from . import screen_background, split_vertices, unit_space, view_axes

NEAR = 1e-3  # of the shape's radius

LIGHT = """
uniform vec3 eye, bulb, color;
uniform float ambient, specular, shininess;
vec3 light(vec3 point, vec3 n) {
    vec3 l = normalize(bulb - point), h = normalize(l + normalize(eye - point));
    float glint = dot(n, l) > 0.0 ? pow(max(dot(n, h), 0.0), shininess) : 0.0;
    return color * (ambient + max(dot(n, l), 0.0)) + specular * glint;
}
"""
VERTEX = """
uniform mat4 projection;
in vec3 position, normal, lit_at;
out vec3 first, second;
void main() {
    gl_Position = projection * vec4(position, 1.0);
#if PHONG
    first = position, second = normal;
#else
    first = light(lit_at, normal), second = light(lit_at, FLIP ? -normal : normal);
#endif
}
"""
FRAGMENT = """
in vec3 first, second;
out vec4 pixel;
void main() {
#if PHONG
    vec3 c = light(first, normalize(FLIP && !gl_FrontFacing ? -second : second));
#else
    vec3 c = gl_FrontFacing ? first : second;
#endif
    c = mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)));
    pixel = vec4(c, 1.0);
}
"""


@cache
def context() -> Any:
    return moderngl.create_standalone_context(backend="egl")  # type: ignore[arg-type]


class OpenGL:
    """Draws in all three shadings and all `backfaces` modes. The mesh is uploaded once."""

    def __init__(self, scene: Any, size: tuple[int, int]) -> None:
        self.size, self.pixels = size, np.empty((size[1], size[0], 4), np.uint8)
        mesh, phong = scene.shape, scene.shading == "phong"
        if scene.shading == "flat":
            corners = unit_space(scene, mesh.vertices)[mesh.faces]
            across = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
            normals = (across / np.linalg.norm(across, axis=1, keepdims=True)).repeat(3, axis=0)
            positions, lit_at = corners.reshape(-1, 3), corners.mean(axis=1).repeat(3, axis=0)
            faces: Any = np.arange(len(positions))
        else:
            positions, normals, faces = split_vertices(mesh)
            positions = lit_at = unit_space(scene, positions)
        flip = str(scene.backfaces == "flip").lower()
        head = f"#version 330\n#define PHONG {int(phong)}\n#define FLIP {flip}\n{LIGHT}"
        inputs = {"position": positions, "normal": normals} | ({} if phong else {"lit_at": lit_at})
        with context() as gl:
            self.program = gl.program(head + VERTEX, head + FRAGMENT)
            buffers = [
                (gl.buffer(np.ascontiguousarray(values, "f4")), "3f", name)
                for name, values in inputs.items()
            ]
            order = gl.buffer(np.ascontiguousarray(faces, "u4"))
            self.triangles = gl.vertex_array(self.program, buffers, order)
            self.target = gl.simple_framebuffer(size)
        for name in ("color", "ambient", "specular", "shininess"):
            self._set(name, getattr(scene.material, name))

    def draw(self, scene: Any) -> NDArray[np.uint8]:
        eye, axes = unit_space(scene, scene.camera.eye), view_axes(scene)
        zoom = 1 / np.tan(np.radians(scene.camera.fov / 2))
        near, far = max(NEAR, np.linalg.norm(eye) - 1.1), np.linalg.norm(eye) + 1.1
        right, up, forward = np.column_stack([axes, -axes @ eye])
        depth = (forward * (far + near) - [0, 0, 0, 2 * far * near]) / (far - near)
        matrix = np.array([right * zoom * self.size[1] / self.size[0], up * zoom, depth, forward])
        self._set("projection", tuple(matrix.T.ravel()))
        self._set("eye", tuple(eye))
        self._set("bulb", tuple(unit_space(scene, scene.lights[0].position)))
        with context() as gl:
            gl.enable_only(gl.DEPTH_TEST | (gl.CULL_FACE if scene.backfaces == "cull" else 0))
            self.target.use()
            self.target.clear(*screen_background(scene), 0)
            self.triangles.render()
            self.target.read_into(self.pixels, components=4)
        return self.pixels[::-1, :, :3]

    @property
    def mask(self) -> NDArray[np.bool_]:
        """The pixels that the last `draw` covered."""
        return self.pixels[::-1, :, 3] > 0

    def _set(self, name: str, value: Any) -> None:
        with context():
            self.program[name].value = value
