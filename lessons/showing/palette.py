"""The course's colors. Pictures have the same dark ground in both of Jupyter's themes."""

from ..rendering.colors import BACKGROUND as GROUND

N, L, V = "#3ddc97", "#ffc53d", "#c39bff"
FACE, VERTEX = "#5cb3ff", "#ff5566"
A, B, C = "#ff8fa3", "#b5e853", "#66d9ef"  # the corners of a triangle
INK, MUTED, FAINT = "#f2f4f8", "#a9b1c2", "#454d5f"

__all__ = ["A", "B", "C", "FACE", "FAINT", "GROUND", "INK", "L", "MUTED", "N", "V", "VERTEX"]
