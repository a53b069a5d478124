"""The course as web pages that need neither Jupyter nor a network."""

from .writing import write_handouts

__all__ = ["write_handouts"]
