"""JupyterHub for the course, on one Linux server. docs/shared-lab.md says how to use it."""

import os
import sys
from pathlib import Path

from coursekit.workspace import FIRST_LESSON

c = get_config()  # noqa: F821
INSTALL = Path(sys.prefix)

# Reach the hub through a web server that adds HTTPS: learners type real passwords into it.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.ConfigurableHTTPProxy.command = [str(INSTALL / "bin" / "configurable-http-proxy")]

# Members of this Unix group sign in with their own system passwords. Nobody else does.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"learners"}

# This runs as the learner. Their server starts even if the copy fails, so they can free some disk.
START = """
umask 077
export JUPYTER_RUNTIME_DIR="$HOME/.jupyter/run"
coursekit start "$HOME/my-course" --no-lab
exec jupyterhub-singleuser "$@"
"""
c.Spawner.cmd = ["/bin/sh", "-c", START, "sh"]
c.Spawner.default_url = f"/lab/tree/my-course/{FIRST_LESSON}"
c.Spawner.http_timeout = 180  # A whole class signs in at once.
c.Spawner.args = [
    # Any user of the server could listen in on a kernel's TCP ports. These sockets are private.
    "--KernelManager.transport=ipc",
    # Free the memory of a lesson that has been closed for half an hour.
    "--MappingKernelManager.cull_idle_timeout=1800",
    "--ServerApp.kernel_websocket_connection_class=coursekit.connection.PromptConnection",
    "--LabApp.extension_manager=readonly",
]

# Left alone, every learner's NumPy and joblib would each start a thread for every core.
THREAD_LIMITS = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "LOKY_MAX_CPU_COUNT"]
c.Spawner.environment = {
    **dict.fromkeys(THREAD_LIMITS, "1"),
    "PATH": f"{INSTALL / 'bin'}:{os.environ['PATH']}",
    "COURSEKIT_DATA": str(INSTALL / "downloads"),
}
