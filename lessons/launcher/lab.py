"""Starting JupyterLab on the first lesson."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

from .course import course_notebooks
from .files import namesake

# Defaults, which a user's own settings overrule. With room to scroll past a notebook's end,
# jupyterlab-deck shows each slide with its top cut off.
SETTINGS = Path(__file__).with_name("settings")


def lab_command(folder: Path, options: list[str]) -> list[str]:
    """The command line for JupyterLab. A setting in `options` replaces the same one of ours."""
    first = folder / course_notebooks()[0].name
    first = namesake(first) or first
    ours = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{quote(first.name)}",
        "--ServerApp.kernel_spec_manager_class=lessons.launcher.kernel.OwnKernel",
        "--ServerApp.kernel_websocket_connection_class=lessons.launcher.connection.PromptConnection",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours.append("--allow-root")
    given = {option.partition("=")[0] for option in options}
    if "--notebook-dir" in given:
        raise ValueError("Give the folder as `lessons DIR`, in place of --notebook-dir.")
    ours = [option for option in ours if option.partition("=")[0] not in given]
    # With -P, a learner's own random.py or copy.py is not mistaken for Python's.
    return [sys.executable, "-P", "-m", "jupyterlab", *ours, *options]


def open_lab(folder: Path, options: list[str]) -> int:
    """Run JupyterLab until it is shut down. Ctrl+C is JupyterLab's to answer."""
    command = lab_command(folder, options)
    places = [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)]
    environment = os.environ | {"JUPYTER_CONFIG_PATH": os.pathsep.join(filter(None, places))}
    sys.stdout.flush()
    if os.name == "posix":
        os.execve(command[0], command, environment)
    lab = subprocess.Popen(command, env=environment)  # Windows cannot hand a process over.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return lab.wait()
