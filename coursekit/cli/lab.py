"""Open a learner's folder in JupyterLab."""

import os
import sysconfig
import tempfile
from pathlib import Path
from urllib.parse import quote

from coursekit.workspace import FIRST_LESSON, WorkspaceError

KERNEL = "python3"


def lab_arguments(folder: Path, options: list[str], lesson: str = FIRST_LESSON) -> list[str]:
    """Return JupyterLab's command line: the learner's `options`, opening `lesson`."""
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp
    from traitlets.config.loader import KVArgParseConfigLoader

    # Only Jupyter's own parser knows which of its options take a value.
    parser = KVArgParseConfigLoader(
        options, aliases=ServerApp().aliases | LabApp.aliases, flags=LabApp.flags
    )
    given = parser.load_config()
    if parser.extra_args or "root_dir" in given.ServerApp:
        raise WorkspaceError(
            f"Expected one folder, then JupyterLab's options, but got: {' '.join(options)}\n"
            "Put the folder first, in quotes if it has spaces, as in: "
            'coursekit start "my course" --port 9000'
        )
    arguments = [f"--ServerApp.root_dir={folder}", "--allow-root"]
    if "default_url" not in given.LabApp:
        arguments.append(f"--LabApp.default_url=/lab/tree/{quote(lesson)}")
    return arguments + options


def run_lab(arguments: list[str]) -> None:
    """Run JupyterLab in this process until it is stopped, with this Python as its kernel."""
    from ipykernel.kernelspec import write_kernel_spec
    from jupyterlab.labapp import LabApp

    from coursekit.connection import PromptConnection

    with tempfile.TemporaryDirectory(prefix="coursekit-") as jupyter_data:
        # First on Jupyter's path, this kernel hides any other of the same name.
        write_kernel_spec(Path(jupyter_data, "kernels", KERNEL))
        _put_first("JUPYTER_PATH", jupyter_data)
        # `!coursekit doctor` in a cell must work although `make lab` activates no environment.
        _put_first("PATH", sysconfig.get_path("scripts"))
        server = LabApp.initialize_server(arguments)
        settings = server.web_app.settings
        # A user who has chosen another kind of connection, as for a gateway, keeps it.
        if issubclass(PromptConnection, settings["kernel_websocket_connection_class"]):
            settings["kernel_websocket_connection_class"] = PromptConnection
        server.start()


def _put_first(variable: str, folder: str) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [folder, os.environ.get(variable)]))
