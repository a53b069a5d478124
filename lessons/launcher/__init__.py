"""The `lessons` command, and the tools that deliver the course."""

from .command import main

__all__ = ["main"]
