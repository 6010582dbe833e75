"""Give a learner their own copy of the lessons, and open it in JupyterLab."""

import hashlib
import json
import os
import sysconfig
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from coursekit import locations

FIRST_LESSON = "00_start_here.ipynb"
KERNEL = "python3"
RESTORE_ORIGINALS = "In a checkout, run `git restore notebooks`; otherwise install coursekit again."
# A copy keeps the version it was made from in its own metadata, where editing does not change it.
_VERSION_KEY = "coursekit_version"


class WorkspaceError(Exception):
    """Something that the learner can put right; the message says how."""


@dataclass
class Report:
    """What `copy_lessons` did and found, as file names."""

    folder: Path
    added: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        lines = [f"Your lessons are in {self.folder}"]
        for heading, names in [
            ("Added:", self.added),
            ("The course has a newer version of:", self.outdated),
            ("Jupyter will not be able to read:", self.unreadable),
        ]:
            if names:
                lines += [heading, *(f"  {name}" for name in names)]
        if stale := self.outdated + self.unreadable:
            lines.append(
                "Your files are untouched. For a fresh copy, rename yours (say, to "
                f"old_{stale[0]}) and run this command again."
            )
        return "\n".join(lines)


def lessons_in(folder: Path) -> list[Path]:
    """Return the notebooks in `folder` that are named like lessons, in order."""
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def read_notebook(path: Path) -> NotebookNode | None:
    """Return the notebook at `path`, or None if the file is not one."""
    try:
        return nbformat.read(path, as_version=4)
    except Exception:  # nbformat raises many kinds of error, depending on the damage.
        return None


def copy_lessons(folder: Path) -> Report:
    """Copy the lessons that `folder` lacks, without outputs. Change nothing that is there."""
    if folder.resolve().is_relative_to(locations.NOTEBOOKS.resolve()):
        raise WorkspaceError(
            f"{locations.NOTEBOOKS} is for the course's originals, which an update replaces. "
            "Choose a folder outside it, as in: coursekit start ~/my-course"
        )
    originals = _originals()
    report = Report(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Even with nothing to add, work done in a read-only folder could not be saved.
        tempfile.TemporaryFile(dir=folder).close()
        for name, original in originals.items():
            if not os.path.lexists(folder / name):
                _write_whole(folder / name, _learners_copy(original))
                report.added.append(name)
            elif (copy := read_notebook(folder / name)) is None:
                report.unreadable.append(name)
            elif copy.metadata.get(_VERSION_KEY) not in (None, _version(original)):
                report.outdated.append(name)
    except OSError as error:
        reason = "it is a file, not a folder" if os.path.isfile(folder) else error.strerror  # noqa: PTH113
        raise WorkspaceError(
            f"Cannot keep your lessons in {folder}: {reason}. "
            "Choose a folder that you can write to, as in: coursekit start ~/my-course"
        ) from error
    return report


def lab_arguments(folder: Path, options: list[str]) -> list[str]:
    """Return JupyterLab's command line: the learner's `options`, opening the first lesson."""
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
        arguments.append(f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}")
    return arguments + options


def run_lab(arguments: list[str]) -> None:
    """Run JupyterLab in this process until it is stopped, with this Python as its kernel."""
    from ipykernel.kernelspec import write_kernel_spec
    from jupyterlab.labapp import LabApp

    from coursekit.connection import PromptConnection
    from coursekit.images.limits import MOST_UPLOAD_MEGABYTES

    with tempfile.TemporaryDirectory(prefix="coursekit-") as jupyter_data:
        # First on Jupyter's path, this kernel hides any other of the same name.
        write_kernel_spec(Path(jupyter_data, "kernels", KERNEL))
        _put_first("JUPYTER_PATH", jupyter_data)
        # `!coursekit doctor` in a cell must work although `make lab` activates no environment.
        _put_first("PATH", sysconfig.get_path("scripts"))
        server = LabApp.initialize_server(arguments)
        # An upload travels as one message, and the server's own limit for that is 10 MB.
        most_bytes = MOST_UPLOAD_MEGABYTES * 2**20
        settings = server.web_app.settings
        settings.setdefault("websocket_max_message_size", most_bytes)
        # A user who has chosen another kind of connection, as for a gateway, keeps it.
        if issubclass(PromptConnection, settings["kernel_websocket_connection_class"]):
            settings["kernel_websocket_connection_class"] = PromptConnection
        server.start()


def _originals() -> dict[str, NotebookNode]:
    originals = {}
    for path in sorted({locations.NOTEBOOKS / FIRST_LESSON, *lessons_in(locations.NOTEBOOKS)}):
        if (notebook := read_notebook(path)) is None:
            raise WorkspaceError(f"The lesson {path} is missing or damaged. {RESTORE_ORIGINALS}")
        originals[path.name] = notebook
    return originals


def _version(notebook: NotebookNode) -> str:
    text = [(cell.cell_type, cell.source) for cell in notebook.cells]
    return hashlib.sha256(json.dumps(text).encode()).hexdigest()[:16]


def _learners_copy(original: NotebookNode) -> NotebookNode:
    copy = nbformat.from_dict(original)
    copy.metadata[_VERSION_KEY] = _version(original)
    copy.metadata.pop("widgets", None)
    for cell in copy.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
            cell.metadata.pop("execution", None)
    return copy


def _write_whole(path: Path, notebook: NotebookNode) -> None:
    """Write under another name first: half a lesson would pass for the learner's work for ever."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        nbformat.write(notebook, draft)
        draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)


def _put_first(variable: str, folder: str) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [folder, os.environ.get(variable)]))
