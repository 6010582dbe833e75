"""Find the notebook that this kernel is running, whatever it is called by now."""

import contextlib
import json
import os
import re
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from coursekit.grading.running.notebook import Notebook

_PATIENCE = 30


def read_open_notebook(file: str) -> tuple[bytes, str]:
    """Return the notebook, and words that say what was read. `file` is the last resort."""
    # Colab keeps the notebook in the browser, and not on the kernel's disk.
    if colab := sys.modules.get("google.colab._message"):
        reply = colab.blocking_request("get_ipynb", timeout_sec=_PATIENCE)
        if not reply:
            raise TimeoutError("Colab did not hand the notebook over. Run this cell again.")
        return json.dumps(reply["ipynb"]).encode(), "this notebook as it is now"
    variables = getattr(get_ipython(), "user_ns", {})
    # `__session__` is the name that the notebook had when its kernel started.
    names = [_ask_jupyter(), variables.get("__vsc_ipynb_file__"), variables.get("__session__")]
    for path in map(Path, filter(None, [*names, file])):
        if path.suffix == ".ipynb" and path.is_file():
            saved = time.strftime("%H:%M on %d %B", time.localtime(path.stat().st_mtime))
            return path.read_bytes(), f"`{path.name}` as it was saved at {saved}"
    raise FileNotFoundError(
        f"There is no {file} in {Path.cwd()}. If you renamed this notebook, "
        "put its new name in this cell."
    )


def _ask_jupyter() -> Path | None:
    """Ask the server that started this kernel which notebook it belongs to."""
    if not hasattr(get_ipython(), "kernel") or "JPY_SESSION_NAME" not in os.environ:
        return None
    import psutil
    import requests
    from ipykernel.connect import get_connection_file
    from jupyter_server.serverapp import list_running_servers

    parents = {parent.pid for parent in psutil.Process().parents()}
    with contextlib.suppress(OSError, ValueError), requests.Session() as web:
        web.trust_env = False  # The token must not go to a proxy.
        for server in list_running_servers():
            if server["pid"] in parents:
                token = {"Authorization": f"token {server['token']}"}
                reply = web.get(f"{server['url']}api/sessions", headers=token, timeout=_PATIENCE)
                reply.raise_for_status()
                for session in reply.json():
                    is_ours = session["kernel"]["id"] in get_connection_file()
                    if is_ours and session["type"] == "notebook":
                        return Path(server["root_dir"], session["path"])
    return None


def unsaved(notebook: Notebook, functions: Sequence[str]) -> list[str]:
    """Return the functions whose cell, as this kernel last ran it, is not in the notebook."""
    shell: Any = get_ipython()
    if not hasattr(shell, "kernel"):
        return []
    saved = {cell.source.strip() for cell in notebook.cells}
    history = shell.history_manager.input_hist_raw
    found = []
    for name in functions:
        ran = [cell for cell in history if re.search(rf"^(def {name}\(|{name} *=)", cell, re.M)]
        if ran and ran[-1].replace("\r\n", "\n").strip() not in saved:
            found.append(name)
    return found
