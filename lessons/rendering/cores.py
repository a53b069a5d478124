"""Sharing work between processor cores. numpy lets go of Python's lock while it computes."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

Job = TypeVar("Job")

CORES = os.cpu_count()
_helper = ThreadPoolExecutor(1, "lessons")

# glibc hands freed memory back to the system, only to fault it in again for the next frame,
# unless it has once seen a block this large freed.
np.empty(16 << 20, np.uint8)


def each(work: Callable[[Job], None], jobs: Sequence[Job], alone: bool = False) -> None:
    """Do all jobs, in any order. One helper is the most that Python's lock leaves room for."""
    waiting = iter(jobs)

    def drain() -> None:
        for job in waiting:
            work(job)

    if alone or len(jobs) < 2 or CORES == 1:
        return drain()
    helping = _helper.submit(drain)
    try:
        drain()
    finally:
        list(waiting)  # after an error or an interrupt, leave the helper nothing more to do
        if not helping.cancel():
            helping.result()
