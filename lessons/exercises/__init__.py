"""Exercises: `check` judges a learner's function, `mine` runs it, and `source` shows ours."""

from . import course
from .adapting import mine
from .exercise import EXERCISES, Demo, Exercise, Mistake, add_exercise, add_mistake
from .inputs import Draw
from .listing import source
from .verdict import Verdict, check

__all__ = [
    "EXERCISES",
    "Demo",
    "Draw",
    "Exercise",
    "Mistake",
    "Verdict",
    "add_exercise",
    "add_mistake",
    "check",
    "course",
    "mine",
    "source",
]
