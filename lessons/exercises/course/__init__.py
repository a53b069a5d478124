"""The course's exercises, each with its inputs, mistakes, hints and picture."""

from . import blending, highlights, maps, meshes, rays, seams, shaders, surfaces

__all__ = ["blending", "highlights", "maps", "meshes", "rays", "seams", "shaders", "surfaces"]
