"""Timing, and printing the results."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

ROUNDS = 3


def in_turn(jobs: Mapping[str, Callable[[int], object]], seconds: float = 0.45) -> dict[str, float]:
    """The median milliseconds of each job, which is passed a new step number on each call.

    The jobs take turns, so that a slow spell of the machine falls on all of them. Each turn
    starts with a call that is not timed, unless the job is too slow for warming up to matter.
    """
    times: dict[str, list[float]] = {name: [] for name in jobs}
    steps = {name: count() for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            if min(times[name], default=0) < seconds:
                job(next(steps[name]))
            end = time.perf_counter() + seconds / ROUNDS
            while (start := time.perf_counter()) < end:
                job(next(steps[name]))
                times[name].append(time.perf_counter() - start)
    return {name: 1000 * median(spent) for name, spent in times.items()}


def sharp_frame(view: Any) -> float:
    """The milliseconds of a view's frame at rest, on a screen of double density."""
    started = time.perf_counter()
    view.canvas.rest = {"serial": view.canvas.frame["serial"], "scale": 1.1, "density": 2}
    return 1000 * (time.perf_counter() - started)


def in_new_process(script: str) -> list[float]:
    """The numbers that a script prints."""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[1])
    return [float(word) for word in printed.split()]


def figure(value: float | None) -> str:
    """Two or three digits, or a dash for what was not measured."""
    if value is None:
        return "–"
    return f"{value:,.{0 if value >= 20 else 1 if value >= 2 else 2}f}"


def table(header: list[str], rows: Iterable[list[str]], labels: int = 1) -> None:
    """Print rows as they come. The first `labels` columns are text, and the rest are figures."""
    print("|", " | ".join(header), "|")
    print("|" + "---|" * labels + "--:|" * (len(header) - labels))
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
    print()
