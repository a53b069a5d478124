"""Meshes and views that are hard on a renderer, and a slow one that is plainly right."""

from dataclasses import replace
from functools import cache

import numpy as np

from lessons import Camera, Material, Mesh, PointLight, Scene, hit_triangle, shapes, vertex_normals

GLOSSY = Material((0.7, 0.35, 0.2), ambient=0.05, specular=0.4, shininess=30)


def rotation(seed):
    q = np.linalg.qr(np.random.default_rng(seed).normal(size=(3, 3))).Q
    return q * np.sign(np.linalg.det(q))


def smooth(vertices, faces):
    return Mesh(vertices, faces, vertex_normals(vertices, faces)[faces])


def lumpy(segments=14, seed=0):
    """A closed mesh with no symmetry."""
    ball = shapes.sphere(segments)
    noise = np.random.default_rng(seed).normal(size=ball.vertices.shape) * 0.7 / segments
    return smooth((ball.vertices + noise) * [1, 0.7, 1.3] @ rotation(seed), ball.faces)


def sheet(n=8, bump=0.2):
    """An open, wavy square from −1 to 1 in x and z, facing up."""
    x, z = np.meshgrid(*[np.linspace(-1, 1, n + 1)] * 2)
    at = np.arange((n + 1) ** 2).reshape(n + 1, -1)[:-1, :-1].reshape(-1, 1)
    faces = (at + [0, n + 1, 1, 1, n + 1, n + 2]).reshape(-1, 3)
    return smooth(np.dstack([x, bump * np.sin(5 * x) * np.cos(4 * z), z]).reshape(-1, 3), faces)


def soup(count=60, size=0.5, seed=1):
    """Triangles that run through each other."""
    rng = np.random.default_rng(seed)
    corners = rng.uniform(-1, 1, (count, 1, 3)) + size * rng.normal(size=(count, 3, 3))
    return Mesh(corners.reshape(-1, 3), np.arange(3 * count).reshape(-1, 3))


def joined(*meshes):
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    faces = [mesh.faces + start for mesh, start in zip(meshes, starts, strict=False)]
    return smooth(np.concatenate([mesh.vertices for mesh in meshes]), np.concatenate(faces))


def inside_out(mesh):
    return smooth(mesh.vertices, mesh.faces[:, ::-1])


def moved(scene, scale=1.0, offset=(0, 0, 0)):
    """The same scene, camera and lights included, at another size and place."""

    def move(point):
        return np.multiply(point, scale) + offset

    shape, camera = scene.shape, scene.camera
    if isinstance(shape, Mesh):
        shape = replace(shape, vertices=move(shape.vertices))
    else:
        shape = replace(shape, center=move(shape.center), radius=shape.radius * scale)
    camera = replace(camera, eye=move(camera.eye), target=move(camera.target))
    lights = [replace(light, position=move(light.position)) for light in scene.lights]
    return replace(scene, shape=shape, camera=camera, lights=lights)


def _view(mesh, eye=(1.3, 1.9, 4.1), fov=40, light=(-2, 3, 4), **camera):
    return Scene(mesh, Camera(eye, fov=fov, **camera), PointLight(light), GLOSSY)


def _inside(mesh):
    return _view(mesh, (0.1, 0.15, -0.2), 100, (-0.2, 0.1, 0.1), target=(1, 0.3, 2))


def _holed(segments):
    ball = lumpy(segments)
    return smooth(ball.vertices, ball.faces[np.random.default_rng(2).random(len(ball.faces)) > 0.2])


def spiky(seed=5):
    """A ball pulled in and out along its radii, so that it hides parts of itself."""
    ball = shapes.sphere(12)
    reach = np.random.default_rng(seed).uniform(0.6, 1.3, (len(ball.vertices), 1))
    reach[np.abs(ball.vertices).max(axis=1) > 0.999] = 1.4  # six equal tips keep it centered
    return smooth(ball.vertices * reach, ball.faces)


def _opened():
    ball = shapes.sphere(12)
    return smooth(ball.vertices, ball.faces[ball.face_normals[:, 2] < 0.7])


def _punched_through():
    """Closed and wound alike, but one vertex comes out at the far side, and shows its back."""
    ball = shapes.sphere(12)
    vertices = ball.vertices.copy()
    vertices[vertices[:, 2].argmin()] *= -1.8
    return smooth(vertices, ball.faces)


def _mixed_winding():
    ring = shapes.torus(130)
    flipped = np.random.default_rng(3).random((len(ring.faces), 1)) < 0.3
    return Mesh(ring.vertices, np.where(flipped, ring.faces[:, ::-1], ring.faces))


def _crossed():
    ring = shapes.torus(110)
    return joined(ring, inside_out(ring.transformed(rotation(4))))


_HARD = {
    "torus": lambda: _view(shapes.torus()),
    "cube": lambda: _view(shapes.cube(), (2.3, 2.9, 4.1)),
    "rolled camera": lambda: _view(lumpy(), up=(1, 0.4, 0.1), target=(0.4, -0.2, 0)),
    "open": lambda: _view(sheet()),
    "open, from below": lambda: _view(sheet(), (1.3, -0.9, 3), light=(1, -3, 2)),
    "eye inside": lambda: _inside(lumpy()),
    "eye inside a cube": lambda: _inside(shapes.cube()),
    "across the eye's plane": lambda: _view(sheet(2), (0.1, 0.3, 0.4), 90, target=(0.3, 0, -1)),
    "self-intersecting": lambda: _view(soup()),
    "eye in a thicket": lambda: _inside(soup(size=1)),
    "inside out": lambda: _view(inside_out(shapes.torus())),
    "spiky": lambda: _view(spiky()),
    "a ball with an opening": lambda: _view(_opened()),
    "a ball punched through": lambda: _view(_punched_through()),
    "long and thin": lambda: _view(shapes.cylinder(300), (2.3, 2.9, 4.1)),
    "close-up": lambda: _view(lumpy(), fov=1.5),
    "tiny": lambda: moved(_view(shapes.torus()), 1e-8),
    "huge": lambda: moved(_view(shapes.torus()), 1e12),
    "far off": lambda: moved(_view(shapes.torus()), 1, (4e6, -3e6, 2e6)),
    "dense": lambda: _view(shapes.torus(150)),
    "dense, with holes": lambda: _view(_holed(130)),
    "dense, eye inside": lambda: _inside(shapes.torus(150, thickness=0.7)),
    "dense, wound both ways": lambda: _view(_mixed_winding()),
    "dense, self-intersecting": lambda: _view(_crossed()),
    "dense, cropped": lambda: _view(_crossed(), fov=14, target=(0.7, 0, 0)),
}
HARD = list(_HARD)


@cache
def hard(name):
    return _HARD[name]()


def rays(camera, size):
    """`(h, w, 3)`: through each pixel's center, from the definition of a pinhole."""
    forward = np.subtract(camera.target, camera.eye)
    right = np.cross(forward, camera.up)
    forward, right, up = (v / np.linalg.norm(v) for v in (forward, right, np.cross(right, forward)))
    y, x = np.indices(size[::-1])[..., None] + 0.5
    step = 2 * np.tan(np.radians(camera.fov / 2)) / size[1]
    through = forward + step * ((x - size[0] / 2) * right + (size[1] / 2 - y) * up)
    return through / np.linalg.norm(through, axis=-1, keepdims=True)


def first_hits(scene, directions):
    """The distance to the nearest face along each of `(n, 3)` rays, by `hit_triangle` on all."""
    a, b, c = scene.shape.vertices[scene.shape.faces.T]
    if scene.backfaces == "cull":
        front = (np.cross(b - a, c - a) * (scene.camera.eye - a)).sum(axis=1) > 0
        a, b, c = a[front], b[front], c[front]
    parts = np.array_split(directions[:, None], 1 + len(directions) * len(a) // 50_000)
    ts = [hit_triangle(scene.camera.eye, part, a, b, c)[0] for part in parts]
    return np.concatenate([t.min(axis=1, initial=np.inf) for t in ts])


def levels_apart(one, other):
    """`(h, w)`: the largest difference between two pictures' bytes at each pixel."""
    return np.abs(np.asarray(one, int) - np.asarray(other, int)).max(axis=-1)
