"""What an exercise consists of, and the list of them all."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import product
from typing import Any

import numpy as np

from ..rendering.scene import Scene
from .calling import Batch
from .inputs import COUNT, ROUNDS, Draw

Function = Callable[..., Any]
Inputs = Callable[[Draw], Sequence[Any]]


class Mistake:
    """A wrong answer that has a name. Text between backticks in the message is set as code.

    It is recognized if the learner's function behaves as one of the functions `like` does on all
    inputs, or if `when(result, *arguments)` holds wherever the result is wrong.
    """

    def __init__(
        self, name: str, message: str, *like: Function, when: Function | None = None
    ) -> None:
        if not all(map(callable, like)) or not (like or when):
            raise TypeError(f"the mistake {name!r} needs a function that makes it, or `when=`")
        self.name, self.message, self.like, self.when = name, message, like, when

    def __repr__(self) -> str:
        return f"Mistake({self.name!r})"


@dataclass(frozen=True)
class Demo:
    """A picture made with an answer: `paint(fn, scene, hits)` gives the colors of `scene()`."""

    scene: Callable[[], Scene]
    paint: Function
    caption: str


@dataclass(frozen=True, eq=False)
class Exercise:
    """A function to write. It has the name and the required parameters of `solution`."""

    solution: Function
    inputs: Inputs  # the arguments of one round, in order
    mistakes: Sequence[Mistake] = ()
    hints: Sequence[str] = ()
    demo: Demo | None = None
    unit: bool = False  # the results are unit vectors
    on_mesh: bool = False  # it takes whole meshes, and never one point at a time
    channels: int = 0  # so many of the last arguments may be plain numbers in place of colors
    right: dict[str, Function] = field(default_factory=dict)  # several answers, by their remarks
    aside: tuple[Inputs, str] | None = None  # inputs that earn this remark, and fail nobody
    read: Function | None = None  # (result, *arguments) -> the result in one standard form
    fault: Function | None = None  # (result, *arguments) -> what is wrong, or None if nothing is
    shown_with: Sequence[Function] = ()  # the functions that the solution rests on

    def __repr__(self) -> str:
        return f"Exercise({self.name}({', '.join(self.parameters)}))"

    @property
    def name(self) -> str:
        return self.solution.__name__

    @cached_property
    def parameters(self) -> list[str]:
        every = inspect.signature(self.solution).parameters.values()
        return [each.name for each in every if each.default is each.empty]

    @cached_property
    def rounds(self) -> list[Batch]:
        return [self.batch(self.inputs(Draw(round))) for round in range(ROUNDS)]

    def batch(self, arguments: Sequence[Any]) -> Batch:
        """Arguments, sorted into those that have a row for each point and those that all share."""
        if not isinstance(arguments, tuple | list) or len(arguments) != len(self.parameters):
            raise ValueError(
                f"the inputs of {self.name} must be a list with one entry for each of its "
                f"parameters: [{', '.join(self.parameters)}]"
            )
        many = [np.shape(each)[:1] == (COUNT,) and not self.on_mesh for each in arguments]
        return Batch(tuple(arguments), tuple(many))


EXERCISES: dict[str, Exercise] = {}


def add_exercise(solution: Function, inputs: Inputs, *mistakes: Mistake, **more: Any) -> None:
    """Make an exercise known to `check`, `mine` and `source`, in place of any with its name."""
    EXERCISES[solution.__name__] = Exercise(solution, inputs, mistakes, **more)


def add_mistake(exercise: str, mistake: Mistake) -> None:
    """Teach an exercise one more mistake. It is tried first, and replaces any with its name."""
    old = find(exercise)
    others = [each for each in old.mistakes if each.name != mistake.name]
    EXERCISES[exercise] = replace(old, mistakes=(mistake, *others))


def find(name: str) -> Exercise:
    if name not in EXERCISES:
        raise ValueError(
            f"there is no exercise named {name!r}. Give your function the exercise's name, or pass "
            f"that as name=...; the exercises are {', '.join(EXERCISES)}"
        )
    return EXERCISES[name]


def exercise_for(fn: Function, name: str | None) -> Exercise:
    """The exercise that a learner's function answers."""
    if not callable(fn):
        raise TypeError(
            f"got {fn!r:.60}, but need the function itself, with no quotes and no parentheses "
            "after its name, as in check(lambert) or mine(lambert)"
        )
    return find(name or getattr(fn, "__name__", type(fn).__name__))


def variants(fn: Function, **options: Sequence[Any]) -> list[Function]:
    """`fn` with each combination of these keyword arguments, as mistakes come in company."""
    return [partial(fn, **dict(zip(options, c, strict=True))) for c in product(*options.values())]
