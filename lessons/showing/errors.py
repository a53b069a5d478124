"""An exception as a learner needs it: their own lines, without the stack of any library."""

import sys
import traceback
from typing import Any

LIBRARIES = ("lessons", "numpy", "scipy", "matplotlib", "PIL", "traitlets", "ipywidgets")
MANY_AT_ONCE = (
    "Here your function is given all the points at once. "
    "Write np.maximum for max, and np.where for if."
)


def describe(error: BaseException) -> str:
    what = "".join(traceback.format_exception_only(error)).strip()
    tip = [MANY_AT_ONCE] if "truth value of an array" in what else []
    return "\n".join([*own_lines(error), what, *tip])


def own_lines(error: BaseException) -> list[str]:
    """The learner's last few lines on the way to an error."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    lines = [
        f"line {entry.lineno}, in {entry.name}" + (f":  {entry.line}" if entry.line else "")
        for frame, entry in zip(frames, traceback.extract_tb(error.__traceback__), strict=True)
        if is_own(frame.f_globals)
    ]
    return list(dict.fromkeys(lines))[-4:]


def is_own(namespace: dict[str, Any]) -> bool:
    """Whether these are the globals of the learner's code."""
    package = str(namespace.get("__name__")).partition(".")[0]
    return package not in LIBRARIES and package not in sys.stdlib_module_names
