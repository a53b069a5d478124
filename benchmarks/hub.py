"""The documented JupyterHub configuration, run on loopback for the benchmark and the tests."""

import os
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import requests

CONFIG = Path(__file__).resolve().parent.parent / "docs" / "jupyterhub_config.py"


def wait_for(condition: Callable[[], Any], what: str, seconds: float = 300) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(0.2)


def free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        servers = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [server.getsockname()[1] for server in servers]


def local_session() -> requests.Session:
    session = requests.Session()
    session.trust_env = False  # No web proxy stands between us and loopback.
    return session


@contextmanager
def running_hub(
    folder: Path, changes: list[str], python: str = sys.executable
) -> Iterator[tuple[str, psutil.Process]]:
    """Start a hub that keeps its state in `folder`, and give its address and its process.

    It reads the documented file, then `changes`, which are further lines of configuration.
    """
    public, inner, proxy = (f"http://127.0.0.1:{port}" for port in free_ports(3))
    lines = [
        f"load_subconfig({CONFIG.name!r}, {str(CONFIG.parent)!r})",
        f"c.JupyterHub.bind_url = {public!r}",
        f"c.JupyterHub.hub_bind_url = {inner!r}",
        f"c.ConfigurableHTTPProxy.api_url = {proxy!r}",
        *changes,
    ]
    (folder / "loopback.py").write_text("\n".join(lines), encoding="utf-8")
    log = folder / "hub.log"
    with log.open("wb") as output:
        command = [python, "-m", "jupyterhub", "-f", "loopback.py"]
        environment = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        hub = psutil.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)

    def answers() -> bool:
        if hub.poll() is not None:
            raise RuntimeError("The hub stopped")
        with suppress(requests.ConnectionError), local_session() as session:
            return session.get(f"{public}/hub/health", timeout=60).ok
        return False

    try:
        wait_for(answers, "the hub to start")
        yield public, hub
    except Exception as error:
        error.add_note(f"The end of the hub's log:\n{log.read_text(errors='replace')[-4000:]}")
        raise
    finally:
        if hub.poll() is None:
            family = [hub, *hub.children(recursive=True)]
            hub.terminate()
            with suppress(psutil.TimeoutExpired):
                hub.wait(60)
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
