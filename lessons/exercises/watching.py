"""What can be learned about a learner's function besides its results."""

import dis
import sys
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

from ..showing.errors import is_own
from .calling import as_numbers, fresh, quietly

STUBS = (
    "pass",
    "return ...",
    "x = ...",
    "x = ...; return ...",
    "raise NotImplementedError",
    "raise NotImplementedError()",
    "raise NotImplementedError('later')",
)


class Watched:
    """Calls a function on copies, and notes its latest call and any argument that it changed."""

    def __init__(self, fn: Callable[..., Any], read: Callable[..., Any] | None = None) -> None:
        self.fn, self.read, self.calls, self.printed = fn, read, 0, ""
        self.arguments: tuple[Any, ...] = ()
        self.changed: int | None = None

    def __call__(self, *arguments: Any) -> Any:
        self.arguments, copies = arguments, [fresh(each) for each in arguments]
        self.calls += 1
        with quietly() as printed:
            try:
                result = self.fn(*copies)
            finally:
                self.printed = printed.getvalue()
        for k, (before, after) in enumerate(zip(arguments, copies, strict=True)):
            if isinstance(before, np.ndarray) and not np.array_equal(before, after):
                self.changed = k
        if self.read and result is not None:
            return self.read(result, *arguments)
        return as_numbers(result).copy()


def unwritten(fn: Callable[..., Any]) -> bool:
    """Whether the body is only a docstring, `...`, `pass` or `raise NotImplementedError`."""
    if not isinstance(fn, FunctionType):
        return False
    # Each version of Python has its own instructions, so ask this one how it compiles a stub.
    stubs = (compile(f"def stub(): {body}", "", "exec").co_consts[0] for body in STUBS)
    return _steps(fn.__code__) in map(_steps, stubs)


def helpers(fn: Callable[..., Any]) -> tuple[FunctionType, ...]:
    """The learner's other functions that this one names, and those that they name."""
    found = [fn] if isinstance(fn, FunctionType) else []
    for each in found:
        for name in _names(each.__code__):
            other = each.__globals__.get(name)
            if isinstance(other, FunctionType) and other not in found and is_own(other.__globals__):
                found.append(other)
    return tuple(found[1:])


def asks_for_first_axis(fn: Callable[..., Any], arguments: list[Any]) -> bool:
    """Whether a call hands `axis=0` to numpy, which shows that it was meant for whole arrays.

    Results cannot tell: Python's own `sum` over one vector also runs down the first axis.
    """
    axes = []

    def notice(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and frame.f_back and is_own(frame.f_back.f_globals):
            axes.append(frame.f_locals.get("axis"))

    before = sys.getprofile()
    sys.setprofile(notice)
    try:
        Watched(fn)(*arguments)
    finally:
        sys.setprofile(before)
    return any(isinstance(axis, int) and axis == 0 for axis in axes)


@lru_cache(maxsize=64)
def _steps(code: CodeType) -> set[tuple[str, str]]:
    """The kinds of instruction in some code, apart from its variables' names and its texts."""
    return {
        (
            step.opname,
            "" if isinstance(step.argval, str) and "GLOBAL" not in step.opname else step.argrepr,
        )
        for step in dis.get_instructions(code)
        if step.opname != "NOP"
    }


def _names(code: CodeType) -> list[str]:
    inner = (_names(each) for each in code.co_consts if isinstance(each, CodeType))
    return sum(inner, list(code.co_names))
