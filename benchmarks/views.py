"""Every control of every view in every notebook, timed in the kernel; and Run All."""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from .measuring import figure, sharp_frame, table
from .sweep import NOTEBOOKS, moves, run_notebook


def run(paths: list[Path] = NOTEBOOKS, slowest: int = 5) -> None:
    results = {}
    for path in paths:  # a new process each, as each lesson has a new kernel
        script = f"import sys, {__spec__.name} as v; v.measure(sys.argv[1])"
        printed = subprocess.check_output([sys.executable, "-c", script, path])
        results[path.stem] = json.loads(printed.splitlines()[-1])
    rows = [
        [
            name,
            *map(figure, (r["seconds"], r["after"], r["megabytes"])),
            str(len(r["controls"])),
            *(figure(f(c[2] for c in r["controls"])) for f in (median, max)),
            figure(max(r["sharp"])),
        ]
        for name, r in results.items()
    ]
    header = ["Notebook", "Run All, s", "Then MB", "Peak MB", "Controls", "Median ms", "Slowest ms"]
    table([*header, "At rest, ms"], rows)
    controls: list[Any] = [(name, *c) for name, r in results.items() for c in r["controls"]]
    controls.sort(key=lambda c: -c[3])
    rows = [[n, view, name, figure(ms), figure(worst)] for n, view, name, ms, worst in controls]
    table(["Notebook", "View", "Control", "Median ms", "Worst ms"], rows[:slowest], labels=3)


def measure(path: str) -> None:
    """Print one notebook's figures. A frame includes the function, the drawing and the JPEG."""
    views, seconds = run_notebook(Path(path))
    after = psutil.Process().memory_info().rss / 1e6
    controls: list[Any] = []
    sharp = []
    for number, view in enumerate(views, 1):
        plot = any(type(panel).__name__ in ("Plot", "Drawing") for panel in view.stage.panels)
        for name, steps in moves(view):
            times = []
            for step in steps:
                serial, started = view.canvas.frame["serial"], time.perf_counter()
                step()
                if view.error:
                    raise RuntimeError(f"view {number} of {path}, {name}: {view.error}")
                if view.canvas.frame["serial"] != serial:
                    times.append(1000 * (time.perf_counter() - started))
            controls.append([f"{number}{', with a plot' * plot}", name, median(times), max(times)])
        sharp.append(sharp_frame(view))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    sizes = dict(seconds=seconds, after=after, megabytes=megabytes)
    print(json.dumps(dict(controls=controls, sharp=sharp, **sizes)))


if __name__ == "__main__":
    run([Path(name) for name in sys.argv[1:]] or NOTEBOOKS, slowest=12)
