"""Mitsuba 3: as it comes (scalar), and at its fastest (a kernel of our own in its LLVM variant)."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import drjit as dr
import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

from . import split_vertices, unit_space, view_axes


class Mitsuba:
    """The scalar variant's `direct` integrator, on rough plastic: its nearest match to Blinn."""

    def __init__(self, scene: Any, size: tuple[int, int]) -> None:
        mi.set_variant("scalar_rgb")
        color = {"type": "rgb", "value": list(scene.material.color)}
        plastic = {"type": "roughplastic", "diffuse_reflectance": color, "alpha": 0.18}
        film = {"type": "hdrfilm", "width": size[0], "height": size[1], "rfilter": {"type": "box"}}
        self.world = _load(
            scene,
            {"type": "twosided", "bsdf": plastic},
            integrator={"type": "direct", "emitter_samples": 1, "bsdf_samples": 0},
            eye={"type": "perspective", "fov": scene.camera.fov, "fov_axis": "y", "film": film},
            bulb={"type": "point", "intensity": {"type": "rgb", "value": 30}},
        )
        self.eye, self.bulb = map(mi.traverse, (self.world.sensors()[0], self.world.emitters()[0]))

    def hit(self, scene: Any, direction: Any) -> tuple[float, ...]:
        """Along one unit ray from the eye: the distance or inf, the face, and its three weights."""
        ray = mi.Ray3f(unit_space(scene, scene.camera.eye).tolist(), direction.tolist())
        hit = self.world.ray_intersect_preliminary(ray)
        b, c = hit.prim_uv
        return hit.t * scene.shape.radius, hit.prim_index, 1 - b - c, b, c

    def draw(self, scene: Any) -> NDArray[np.uint8]:
        mi.set_variant("scalar_rgb")
        eye, target = unit_space(scene, [scene.camera.eye, scene.camera.target]).tolist()
        self.eye["to_world"] = mi.Transform4f().look_at(eye, target, scene.camera.up)
        self.bulb["position"] = unit_space(scene, scene.lights[0].position).tolist()
        self.eye.update()
        self.bulb.update()
        image = mi.Bitmap(mi.render(self.world, spp=1))
        return np.array(image.convert(mi.Bitmap.PixelFormat.RGB, mi.Struct.Type.UInt8, True))


class MitsubaKernel:
    """Rays, hits and our own lighting, compiled into one vectorized kernel, with no shadow rays."""

    def __init__(self, scene: Any, size: tuple[int, int]) -> None:
        mi.set_variant("llvm_ad_rgb")
        self.size, self.world = size, _load(scene, {"type": "diffuse"})

    def draw(self, scene: Any) -> NDArray[np.uint8]:
        mi.set_variant("llvm_ad_rgb")
        rays, material = self._rays(scene), scene.material
        hit = self.world.ray_intersect(rays, mi.RayFlags.Minimal | mi.RayFlags.ShadingFrame, True)
        normal = dr.select(dr.dot(hit.n, rays.d) > 0, -hit.sh_frame.n, hit.sh_frame.n)
        to_light = dr.normalize(_variable(unit_space(scene, scene.lights[0].position)) - hit.p)
        cosine = dr.dot(normal, to_light)
        glint = dr.abs(dr.dot(normal, dr.normalize(to_light - rays.d))) ** material.shininess
        # `select` stands in for `minimum` and `maximum`, which LLVM 15 cannot compile.
        lit = mi.Color3f(material.color) * cosine + material.specular * glint
        color = mi.Color3f(material.color) * material.ambient + dr.select(cosine > 0, lit, 0)
        color = dr.select(color < 1, color, 1)
        color = dr.select(hit.is_valid(), color, mi.Color3f(scene.background))
        color = dr.select(color < 0.0031308, 12.92 * color, 1.055 * color ** (1 / 2.4) - 0.055)
        red, green, blue = (mi.UInt32(255 * part + 0.5) for part in color)
        packed = (red | green << 8 | blue << 16).numpy()
        return packed.view(np.uint8).reshape(*self.size[::-1], 4)[..., :3]

    def _rays(self, scene: Any) -> Any:
        width, height = self.size
        step = 2 * np.tan(np.radians(scene.camera.fov / 2)) / height
        right, up, forward = map(_variable, view_axes(scene) * [[step], [step], [1]])
        pixel = dr.arange(mi.UInt32, width * height)
        x, y = mi.Float(pixel % width) + 0.5, mi.Float(pixel // width) + 0.5
        direction = dr.normalize(forward + (x - width / 2) * right + (height / 2 - y) * up)
        return mi.Ray3f(mi.Point3f(_variable(unit_space(scene, scene.camera.eye))), direction)


def _variable(vector: Any) -> Any:
    """A vector that the kernel reads from memory, so that a new value needs no new kernel."""
    return mi.Vector3f(*(dr.opaque(mi.Float, float(part)) for part in vector))


def _load(scene: Any, bsdf: dict[str, Any], **others: Any) -> Any:
    """A Mitsuba scene that holds the mesh, with its BVH built."""
    positions, normals, faces = split_vertices(scene.shape)
    columns = "".join(f"property float {name}\n" for name in ("x", "y", "z", "nx", "ny", "nz"))
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {len(positions)}\n{columns}"
        f"element face {len(faces)}\nproperty list int int vertex_indices\nend_header\n"
    )
    vertices = np.hstack([unit_space(scene, positions), normals]).astype("<f4")
    triangles = np.insert(faces, 0, 3, axis=1).astype("<i4")
    with TemporaryDirectory() as folder:
        path = Path(folder, "mesh.ply")
        path.write_bytes(header.encode() + vertices.tobytes() + triangles.tobytes())
        mesh = {"type": "ply", "filename": str(path), "bsdf": bsdf}
        return mi.load_dict({"type": "scene", "mesh": mesh, **others})
