"""An exception as a learner needs it: their own line, and what went wrong there."""

import sysconfig
import traceback
from pathlib import Path

_NOT_THEIRS = (
    str(Path(__file__).parent.parent),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)


def describe(error: BaseException) -> str:
    """The exception, under the last line of the learner's code that it passed through."""
    what = "".join(traceback.format_exception_only(error)).strip()
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.line and not frame.filename.startswith(_NOT_THEIRS):
            return f"In {frame.name}, line {frame.lineno}:\n    {frame.line}\n{what}"
    return what
