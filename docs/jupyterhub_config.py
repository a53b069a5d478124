"""JupyterHub for one class on one Linux server. classroom.md has the steps."""

import os
import sys

from lessons.launcher.lab import SETTINGS

c = get_config()  # noqa: F821

# Members of the group log in with their system password, and work as their own system user.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"students"}
c.JupyterHub.spawner_class = "localprocess"

# Only this machine can connect, until you give the hub a certificate or an HTTPS proxy.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Runs as the student at each login. The launcher copies only the notebooks that are missing.
START = """
umask 077 && chmod 700 "$HOME" || exit
lessons "$HOME/shading-lessons" --copy-only
export JUPYTER_RUNTIME_DIR="$HOME/.run"  # Short, as the path of a socket must be.
exec jupyterhub-singleuser "$@"
"""
c.Spawner.cmd = ["/bin/sh", "-c", START, "start"]
c.Spawner.default_url = "/lab/tree/shading-lessons/00_start.ipynb"
c.Spawner.args = [
    # Kernels listen on private socket files. Their TCP ports would be open to every student.
    "--KernelManager.transport=ipc",
    "--ServerApp.kernel_spec_manager_class=lessons.launcher.kernel.SharedMachineKernel",
    "--ServerApp.kernel_websocket_connection_class=lessons.launcher.connection.PromptConnection",
]
c.Spawner.environment = {
    "PATH": f"{os.path.dirname(sys.executable)}:/usr/local/bin:/usr/bin:/bin",
    "JUPYTER_CONFIG_PATH": str(SETTINGS),
    "OPENBLAS_NUM_THREADS": "1",
}
# A class logs in all at once, and then each server takes longer to start.
c.Spawner.http_timeout = c.Spawner.start_timeout = 300
