"""`source`: the package's own code, folded away until it is wanted."""

import html
import inspect
import textwrap
from importlib import import_module

from .exercise import EXERCISES, Function


class Source:
    """Shows itself in a notebook; `str` gives the code."""

    def __init__(self, *functions: Function) -> None:
        self.functions = functions

    def __repr__(self) -> str:
        return f"Source({', '.join(each.__name__ for each in self.functions)})"

    def __str__(self) -> str:
        return "\n\n".join(map(_text, self.functions))

    def highlighted(self) -> str:
        from pygments import highlight
        from pygments.formatters import HtmlFormatter
        from pygments.lexers import PythonLexer

        # Jupyter styles these classes to match its theme.
        style = HtmlFormatter(prestyles="margin: 0.4em 0; padding: 0.6em; background: none")
        return str(highlight(str(self), PythonLexer(), style))

    def _repr_html_(self) -> str:
        name = html.escape(self.functions[0].__name__)
        return folded(f"The package's <code>{name}</code>", self.highlighted())


def source(fn: Function | str, *more: Function | str) -> Source:
    """The source of the package's function. For one of yours, that of ours with the same name."""
    functions = [each for wanted in (fn, *more) for each in _ours(wanted)]
    return Source(*dict.fromkeys(functions))


def folded(summary: str, body: str) -> str:
    """HTML that opens by mouse or keyboard, and needs neither a kernel nor a script."""
    return (
        '<details style="margin-top: 0.4em">'
        f'<summary style="cursor: pointer">{summary}</summary>{body}</details>'
    )


def _ours(fn: Function | str) -> list[Function]:
    name = fn if isinstance(fn, str) else getattr(fn, "__name__", "")
    if name in EXERCISES:
        return [EXERCISES[name].solution, *EXERCISES[name].shown_with]
    if not str(getattr(fn, "__module__", "")).startswith("lessons."):
        fn = getattr(import_module("lessons"), name, name or fn)
    if not (inspect.isroutine(fn) or inspect.isclass(fn)):
        raise ValueError(f"the package has no function {fn!r:.60}; try source(lambert)")
    return [fn]


def _text(fn: Function) -> str:
    try:
        return textwrap.dedent(inspect.getsource(fn))
    except (OSError, TypeError):
        return f"# Python has kept no source for {fn.__name__}.\n"
