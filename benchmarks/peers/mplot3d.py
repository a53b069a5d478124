"""matplotlib's mplot3d on Agg, with one figure and one collection that live from frame to frame."""

from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from mpl_toolkits.mplot3d import Axes3D
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from numpy.typing import NDArray

from lessons import illuminate, to_srgb

from . import screen_background, unit_space


class Mplot3d:
    """It can only give each face one color, so it draws flat shading."""

    def __init__(self, scene: Any, size: tuple[int, int]) -> None:
        mesh = scene.shape
        self.centroids = mesh.vertices[mesh.faces].mean(axis=1)
        figure = Figure((size[0] / 100, size[1] / 100), 100, facecolor=screen_background(scene))
        self.canvas = FigureCanvasAgg(figure)
        shift = -0.0025 / 0.185  # it looks a little to one side of its axes' center
        self.axes = Axes3D(figure, (shift, shift, 1, 1), facecolor="none")
        figure.add_axes(self.axes)
        corners = unit_space(scene, mesh.vertices)[mesh.faces][..., [2, 0, 1]]  # its z is up
        self.faces = Poly3DCollection(corners, linewidths=0, antialiased=False)
        self.axes.add_collection3d(self.faces)
        self.axes.set(xlim=(-1, 1), ylim=(-1, 1), zlim=(-1, 1))
        self.axes.set_axis_off()
        # Its eye stands 10 × the focal length from a box with these sides, and sees ±0.0925 × 10.
        tangent = np.tan(np.radians(scene.camera.fov / 2))
        self.axes.set_proj_type("persp", focal_length=0.0925 / tangent)
        self.axes.set_box_aspect((1, 1, 1))
        distance = np.linalg.norm(unit_space(scene, scene.camera.eye))
        side = 2 * 0.925 / tangent / distance
        self.axes.set_box_aspect((1, 1, 1), zoom=side / self.axes.get_box_aspect()[0])

    def draw(self, scene: Any) -> NDArray[np.uint8]:
        x, y, z = unit_space(scene, scene.camera.eye)
        self.axes.view_init(*np.degrees([np.arctan2(y, np.hypot(x, z)), np.arctan2(x, z)]))
        normals = scene.shape.face_normals
        behind = np.einsum("fi,fi->f", normals, scene.camera.eye - self.centroids) < 0
        colors = illuminate(scene, self.centroids, np.where(behind[:, None], -normals, normals))
        self.faces.set_facecolor(to_srgb(colors))
        self.canvas.draw()
        return np.asarray(self.canvas.buffer_rgba())[..., :3]
