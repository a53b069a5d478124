"""A class on one JupyterHub: all run a lesson, then some of them drag a light at once."""

import argparse
import asyncio
import os
import secrets
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np
import psutil

from .hub import local_session, running_hub, wait_for
from .student import Frame, Student

COLUMNS = (
    "Dragging at once",
    "Frame, median (ms)",
    "95th percentile (ms)",
    "Last third ÷ first third",
    "Picture width (px)",
    "Memory per student (MB)",
)


def _changes(homes: Path, token: str) -> list[str]:
    """No accounts are made: nobody can log in, and a token starts every server as this user."""
    role = {"name": "load", "services": ["load"]}
    scopes = ["admin:users", "admin:servers", "access:servers"]
    return [
        "c.JupyterHub.authenticator_class = 'null'",
        "c.JupyterHub.spawner_class = 'simple'",
        f"c.SimpleLocalProcessSpawner.home_dir_template = {str(homes / '{username}')!r}",
        f"c.JupyterHub.services = {[{'name': 'load', 'api_token': token}]!r}",
        f"c.JupyterHub.load_roles = {[role | {'scopes': scopes}]!r}",
        "c.Spawner.args.append('--allow-root')" if os.geteuid() == 0 else "",
    ]


def _arrive(hub: str, headers: dict[str, str], name: str, lesson: str) -> tuple[str, Any]:
    """Start a student's server and kernel. Gives the kernel's address and their copy's content."""
    with local_session() as web:
        web.headers.update(headers)

        def call(method: str, path: str) -> Any:
            reply = web.request(method, f"{hub}/{path}", timeout=300)
            reply.raise_for_status()
            return reply.json() if reply.content else None

        call("POST", f"hub/api/users/{name}")
        call("POST", f"hub/api/users/{name}/server")
        wait_for(lambda: call("GET", f"hub/api/users/{name}")["server"], f"the server of {name}")
        notebook = call("GET", f"user/{name}/api/contents/shading-lessons/{lesson}.ipynb")
        kernel = call("POST", f"user/{name}/api/kernels")
        return f"{hub}/user/{name}/api/kernels/{kernel['id']}", notebook["content"]


def _megabytes(hub: psutil.Process) -> dict[str, float]:
    """By student, with "" for the hub and its proxy. Shared pages are split among their users."""
    used: dict[str, float] = {}
    for process in [hub, *hub.children(recursive=True)]:
        memory = process.memory_full_info()
        owner = process.environ().get("JUPYTERHUB_USER", "") if process != hub else ""
        used[owner] = used.get(owner, 0) + getattr(memory, "pss", memory.rss) / 1e6
    return used


def _drift(frames: list[Frame]) -> float:
    """Near 1 for a view that keeps its pace, and above for one that falls further behind."""
    times, third = [frame.seconds for frame in frames], max(1, len(frames) // 3)
    return median(times[-third:]) / median(times[:third])


def _row(drags: list[list[Frame]], megabytes: float) -> str:
    frames = [frame for drag in drags for frame in drag]
    middle, slow = np.percentile([1000 * frame.seconds for frame in frames], [50, 95])
    drift, width = max(map(_drift, drags)), median(frame.width for frame in frames)
    return (
        f"| {len(drags)} | {middle:.0f} | {slow:.0f} | {drift:.2f} "
        f"| {width:.0f} | {megabytes:.0f} |"
    )


async def _measure(active: Sequence[int], seconds: float, lesson: str, top: Path) -> None:
    token = secrets.token_hex()
    headers = {"Authorization": f"token {token}"}
    students = [Student(f"s{number}") for number in range(max(active))]
    with running_hub(top, _changes(top, token)) as (hub, process):
        started = perf_counter()
        with ThreadPoolExecutor(len(students)) as door:
            seats = list(door.map(lambda one: _arrive(hub, headers, one.name, lesson), students))
        arrived = perf_counter()

        async def study(student: Student, kernel: str, notebook: Any) -> None:
            await student.connect(kernel, headers)
            await student.run(notebook)

        await asyncio.gather(*(study(s, *seat) for s, seat in zip(students, seats, strict=True)))
        ran = perf_counter()

        print(f"| {' | '.join(COLUMNS)} |\n|{'---:|' * len(COLUMNS)}")
        for count in sorted(active):
            drags = await asyncio.gather(*(one.drag(seconds) for one in students[:count]))
            used = _megabytes(process)
            print(_row(drags, median(used[one.name] for one in students[:count])), flush=True)
        for student in students:
            student.socket.close()
        print(
            f"\n{len(students)} students on {os.cpu_count()} cores, in `{lesson}`. Arriving all at "
            f"once took {arrived - started:.0f} s, and Run All {ran - arrived:.0f} s. "
            f"The hub and its proxy use {used['']:.0f} MB. No kernel died."
        )


def run(
    active: Sequence[int] = (1, 5, 30), seconds: float = 20, lesson: str = "02_lambert"
) -> None:
    """Print a Markdown table, with a row for each number of students who drag at once."""
    if not shutil.which("configurable-http-proxy"):
        raise SystemExit("The hub needs its proxy: npm install -g configurable-http-proxy")
    with tempfile.TemporaryDirectory(dir="/tmp") as top:  # A socket's path must be short.
        asyncio.run(_measure(active, seconds, lesson, Path(top)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        "python -m benchmarks.classroom", description=__doc__, argument_default=argparse.SUPPRESS
    )
    parser.add_argument("--active", type=int, nargs="+", help="students who drag, for each row")
    parser.add_argument("--seconds", type=float, help="how long they drag")
    parser.add_argument("--lesson", help="a notebook's name without .ipynb")
    options = vars(parser.parse_args())
    if min(options.get("active", [1])) < 1 or not options.get("seconds", 1) > 0:
        parser.error("--active and --seconds take numbers above zero")
    run(**options)
