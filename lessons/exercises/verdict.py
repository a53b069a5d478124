"""`check`, and the verdict that it gives."""

import html
import re
from functools import partial
from typing import Any

from .adapting import adapted
from .comparison import Comparison, painted, still
from .exercise import Exercise, Function, exercise_for
from .judging import Finding, judge
from .listing import folded, source
from .watching import unwritten

LOOKS = {  # a sign and a color for each outcome; the words say it too
    "Right": ("✓", "#2e9e5b"),
    "Not yet": ("✗", "#d9822b"),
    "Not written yet": ("○", "#8a8f98"),
}


def check(fn: Function, name: str | None = None) -> "Verdict":
    """Judge your answer to the exercise that has its name, or else `name`."""
    exercise = exercise_for(fn, name)
    if unwritten(fn):
        message = f"Fill in the body of `{exercise.name}`, and run this again."
        return Verdict(fn, exercise, Finding(message, drawable=False), written=False)
    return Verdict(fn, exercise, judge(fn, exercise))


class Verdict:
    """Whether an answer `passed`, the name of its `mistake` if that is known, and a `message`."""

    def __init__(
        self, fn: Function, exercise: Exercise, finding: Finding, written: bool = True
    ) -> None:
        self._fn, self._exercise, self._finding = fn, exercise, finding
        self.passed, self.mistake, self.written = finding.passed, finding.mistake, written
        self.message = f"{finding.message}\n{finding.evidence}".strip()
        self._outcome = "Right" if self.passed else "Not yet" if written else "Not written yet"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self._heading()}. {self.message}"

    def view(self) -> Any:
        """The live view of your picture, the target and their difference; None if it has none."""
        comparison = self._comparison()
        return comparison and comparison.view()

    def _repr_html_(self) -> str:
        comparison = self._comparison()
        pictures = self._caption() + comparison.stills() if comparison else self._target()
        return self._card(self._words() + pictures + self._help())

    def _ipython_display_(self) -> None:
        from IPython import get_ipython
        from IPython.display import display

        def show(body: str, text: str) -> None:
            display({"text/html": self._card(body), "text/plain": text}, raw=True)

        if not hasattr(get_ipython(), "kernel"):
            print(repr(self))
        elif self._finding.drawable and self._exercise.demo:
            show(self._words() + self._caption(), repr(self))
            display(self.view())
            if not self.passed:
                show(self._help(), "Hints, and the solution")
        else:
            show(self._words() + self._target() + self._help(), repr(self))

    def _comparison(self) -> Comparison | None:
        exercise = self._exercise
        if not (self._finding.drawable and exercise.demo):
            return None
        target = self._finding.target or exercise.solution
        return Comparison(exercise.demo, adapted(self._fn, exercise), target)

    def _caption(self) -> str:
        assert self._exercise.demo
        legend = "The difference is bright where yours is off."
        return _small(f"{self._exercise.demo.caption} {legend}")

    def _target(self) -> str:
        if not (demo := self._exercise.demo):
            return ""
        caption, paint = (
            f"The target. {demo.caption}",
            partial(painted, demo, self._exercise.solution),
        )
        return still(demo.scene(), paint, caption, side=160) + _small(caption)

    def _heading(self) -> str:
        return f"{self._outcome}: {self.mistake}" if self.mistake else self._outcome

    def _card(self, body: str) -> str:
        color = LOOKS[self._outcome][1]
        return f'<div style="border-left: 4px solid {color}; padding: 0.3em 0.9em">{body}</div>'

    def _words(self) -> str:
        words = _prose(self._finding.message)
        heading = f"<strong>{LOOKS[self._outcome][0]} {html.escape(self._heading())}.</strong>"
        evidence = self._finding.evidence and (
            f'<pre style="margin: 0.5em 0 0 1em">{html.escape(self._finding.evidence)}</pre>'
        )
        if evidence and self.mistake and self._finding.drawable:  # the picture comes first
            evidence = folded("An example in numbers", evidence)
        return f'<div role="status">{heading} {words}</div>{evidence}'

    def _help(self) -> str:
        """Each hint holds the next one folded inside it, and the last holds the solution."""
        if self.passed:
            return ""
        hints = self._exercise.hints
        inner = folded("The solution", source(self._exercise.name).highlighted())
        for k, hint in reversed(list(enumerate(hints, 1))):
            text = f'<div style="margin: 0.2em 0 0 1em">{_prose(hint)}</div>'
            inner = folded(f"Hint {k} of {len(hints)}", text + inner)
        return inner


def _small(text: str) -> str:
    return f'<div style="margin-top: 0.4em"><small>{html.escape(text)}</small></div>'


def _prose(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))
