"""PyVista, off screen, with one plotter that lives from frame to frame."""

from typing import Any

import numpy as np
import pyvista
from numpy.typing import NDArray
from vtkmodules.util.numpy_support import vtk_to_numpy

from lessons import to_srgb

from . import screen_background, split_vertices

Plotter: Any = pyvista.Plotter
pyvista.vtk_verbosity("error")  # it warns that there is no X server before it turns to EGL


class PyVista:
    """VTK lights in sRGB with Phong's highlight, so its colors differ a little from ours."""

    def __init__(self, scene: Any, size: tuple[int, int]) -> None:
        positions, normals, faces = split_vertices(scene.shape)
        surface = pyvista.PolyData.from_regular_faces(
            positions.astype("f4", "C"), np.array(faces, order="C").astype(int)
        )
        surface.point_data.active_normals = normals.astype("f4")
        self.plotter = Plotter(off_screen=True, window_size=[*size], lighting="none")
        self.plotter.disable_anti_aliasing()
        self.plotter.background_color = screen_background(scene)
        material = scene.material
        look = self.plotter.add_mesh(
            surface,
            color=to_srgb(material.color).tolist(),
            ambient=material.ambient,
            specular=material.specular,
            specular_power=material.shininess / 4,
            culling="back" if scene.backfaces == "cull" else False,
        ).prop
        look.interpolation, look.specular_color = "phong", "white"
        self.bulb = pyvista.Light(positional=True, cone_angle=90)
        self.plotter.add_light(self.bulb)
        self.plotter.show(auto_close=False)
        self.plotter.render_window.SwapBuffersOff()
        self.size, self.pixels = size, pyvista.convert_array(np.zeros(0, np.uint8))

    def draw(self, scene: Any) -> NDArray[np.uint8]:
        camera, window = self.plotter.renderer.GetActiveCamera(), self.plotter.render_window
        camera.SetPosition(scene.camera.eye)
        camera.SetFocalPoint(scene.camera.target)
        camera.SetViewUp(scene.camera.up)
        camera.SetViewAngle(scene.camera.fov)
        self.plotter.renderer.ResetCameraClippingRange()
        self.bulb.SetPosition(scene.lights[0].position)
        window.Render()
        width, height = self.size
        window.GetRGBACharPixelData(0, 0, width - 1, height - 1, 0, self.pixels, 0)
        return vtk_to_numpy(self.pixels).reshape(height, width, 4)[::-1, :, :3]
