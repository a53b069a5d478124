"""Ways to put meshes together and to damage them, for the tests of diagnosis and repair."""

from dataclasses import replace

import numpy as np

from lessons import Mesh, vertex_normals


def bare(mesh):
    return Mesh(mesh.vertices, mesh.faces)


def moved(mesh, scale=1, offset=0):
    return replace(mesh, vertices=mesh.vertices * scale + offset)


def flipped(mesh, which=slice(None), normals=-1):
    """The faces rewound, with their stored normals multiplied by `normals`."""
    arrays = [None if a is None else np.array(a) for a in (mesh.faces, mesh.normals, mesh.uvs)]
    for array in arrays:
        if array is not None:
            array[which] = (
                array[which][..., [0, 2, 1], :] if array.ndim == 3 else array[which][:, [0, 2, 1]]
            )
    if mesh.normals is not None:
        arrays[1][which] *= normals
    return Mesh(mesh.vertices, *arrays)


def together(*meshes):
    starts = np.cumsum([0] + [len(mesh.vertices) for mesh in meshes])
    faces = [mesh.faces + start for mesh, start in zip(meshes, starts, strict=False)]
    return Mesh(np.concatenate([mesh.vertices for mesh in meshes]), np.concatenate(faces))


def without(mesh, which):
    return Mesh(mesh.vertices, np.delete(mesh.faces, which, axis=0))


def soup(mesh):
    """Three vertices of its own for every face."""
    faces = np.arange(mesh.faces.size).reshape(-1, 3)
    return replace(mesh, vertices=mesh.vertices[mesh.faces].reshape(-1, 3), faces=faces)


def averaged(mesh):
    return replace(mesh, normals=vertex_normals(mesh.vertices, mesh.faces)[mesh.faces])


def grid(point, columns, rows):
    """A sheet of `point(u, v)`, with vertices of its own along all four borders."""
    u, v = np.meshgrid(np.linspace(0, 1, columns + 1), np.linspace(0, 1, rows + 1))
    corner = np.arange(u.size).reshape(u.shape)[:-1, :-1].reshape(-1, 1)
    faces = corner + [0, 1, columns + 2, 0, columns + 2, columns + 1]
    return Mesh(np.stack(point(u.ravel(), v.ravel()), axis=-1), faces.reshape(-1, 3))


def uv_sphere(segments=16):
    """As a first program makes it: the seam and the poles repeat, up to rounding."""

    def point(u, v):
        around, radius = 2 * np.pi * u, np.sin(np.pi * v)
        return radius * np.cos(around), np.cos(np.pi * v), radius * np.sin(around)

    return grid(point, segments, segments // 2)


def tube(segments=16):
    return grid(lambda u, v: (np.cos(2 * np.pi * u), -4 * v, np.sin(2 * np.pi * u)), segments, 2)


def mobius():
    def point(u, v):
        radius = 2 + (v - 0.5) * np.cos(np.pi * u)
        return (
            radius * np.cos(2 * np.pi * u),
            (v - 0.5) * np.sin(np.pi * u),
            radius * np.sin(2 * np.pi * u),
        )

    return grid(point, 40, 2)


def sheet():
    return grid(lambda u, v: (u, v, 0.1 * np.sin(5 * u) * v), 8, 8)


def book(pages=3):
    """That many faces on the edge from vertex 0 to vertex 1."""
    turn = np.arange(pages) * 1.2
    tips = np.column_stack([np.cos(turn), np.full(pages, 0.3), np.sin(turn)])
    return Mesh([(0, 0, 0), (0, 2, 0), *tips], [(0, 1, 2 + k) for k in range(pages)])


def volume(mesh):
    return np.linalg.det(mesh.vertices[mesh.faces]).sum() / 6
