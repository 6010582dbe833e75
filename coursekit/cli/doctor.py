"""Find the usual faults of an install, and say how to mend each.

Any package may be the broken one, so each check imports what it needs itself.
"""

import base64
import csv
import hashlib
import importlib
import os
import pkgutil
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import coursekit
from coursekit import locations

# Each with its job, its package, and its oldest major version that serves ipywidgets 8.
_EXTENSIONS = {
    "@jupyter-widgets/jupyterlab-manager": ("draws sliders", "jupyterlab_widgets", 5),
    "anywidget": ("draws the course's widgets", "anywidget", 0),
}
_INSTALL_AFRESH = (
    "Install the course in a new environment. After `make lab`, delete the folder .venv and run "
    "`make lab` again. Your own lessons are not in there."
)


class Fault(NamedTuple):
    """Something that is wrong, and what to do about it."""

    problem: str
    remedy: str


def examine(folder: Path) -> Iterator[tuple[str, list[Fault]]]:
    """Run every check, and yield its subject with its faults. `folder` is the learner's own."""
    checks: dict[str, Callable[[], Iterator[Fault]]] = {
        f"Packages of {sys.executable}": package_faults,
        "Kernel": kernel_faults,
        "Widgets": widget_faults,
        "Data": data_faults,
        "Original lessons": lesson_faults,
    }
    if folder.is_dir():
        checks[f"Your lessons in {folder}"] = lambda: copy_faults(folder)
    for subject, check in checks.items():
        try:
            faults = list(check())
        except Exception as error:
            problem = f"The check stopped with {type(error).__name__}: {error}"
            faults = [Fault(problem, f"Mend any fault above first. Otherwise: {_INSTALL_AFRESH}")]
        yield subject, faults


def package_faults() -> Iterator[Fault]:
    """Find packages that are missing, of the wrong version, or will not import."""
    if unmet := list(_unmet_requirements("coursekit", seen=set())):
        yield from dict.fromkeys(unmet)
        return
    for module in pkgutil.iter_modules(coursekit.__path__, prefix="coursekit."):
        try:
            importlib.import_module(module.name)
        except Exception as error:
            problem = f"{module.name} does not import. {type(error).__name__}: {error}"
            yield Fault(problem, _INSTALL_AFRESH)
            return


def kernel_faults() -> Iterator[Fault]:
    """Start the kernel that the lessons name, and see that it is this Python."""
    from jupyter_client.kernelspec import get_kernel_spec

    from coursekit.cli.lab import KERNEL

    if problem := _kernel_problem(KERNEL):
        yield Fault(
            f"Jupyter's kernel '{KERNEL}' {problem}.",
            "Open the lessons with `coursekit start`, which brings its own kernel. To use plain "
            f"Jupyter too, remove the folder {get_kernel_spec(KERNEL).resource_dir}",
        )


def widget_faults() -> Iterator[Fault]:
    """See that JupyterLab will load the extensions that draw the widgets."""
    from jupyter_core.paths import jupyter_path
    from jupyterlab.commands import get_app_dir
    from jupyterlab_server.config import get_federated_extensions, get_page_config

    folders = jupyter_path("labextensions")
    extensions = get_federated_extensions(folders)
    page = get_page_config(folders, str(Path(get_app_dir(), "settings")))
    for name, (job, package, oldest) in _EXTENSIONS.items():
        reinstall = _command("pip", "install", "--force-reinstall", "--no-deps", package)
        if name not in extensions:
            yield Fault(f"JupyterLab lacks the extension that {job}.", f"Run: {reinstall}")
            continue
        folder = Path(extensions[name]["ext_path"])
        too_old = int(extensions[name]["version"].split(".")[0]) < oldest
        if too_old or not (folder / extensions[name]["jupyterlab"]["_build"]["load"]).is_file():
            yield Fault(
                f"The extension that {job} is {'too old' if too_old else 'damaged'}.",
                f"Remove the folder {folder}, then run: {reinstall}",
            )
        if name in page["disabledExtensions"]:
            yield Fault(
                f"The extension that {job} is switched off.",
                f"Run: {_command('jupyterlab.labextensions', 'enable', name)}",
            )


def data_faults() -> Iterator[Fault]:
    """Load every bundled data set, which compares it with its hash."""
    from coursekit.datasets import bundled

    for name in bundled.names():
        try:
            bundled.load(name)
        except OSError:
            yield Fault(
                f"The data set in {locations.DATA / name} is missing or damaged.",
                "In a checkout, run `git restore data`; otherwise install coursekit again.",
            )


def lesson_faults() -> Iterator[Fault]:
    """See that the originals are readable and, if a wheel brought them, just as they came."""
    from coursekit import workspace
    from coursekit.cli.course import RESTORE_ORIGINALS

    # Read directly: from Python 3.12, `metadata.files` leaves out the files that have gone.
    rows = csv.reader((metadata.distribution("coursekit").read_text("RECORD") or "").splitlines())
    recorded = {
        locations.NOTEBOOKS / Path(name).name: digest
        for name, digest, _size in rows
        if Path(name).match("notebooks/*.ipynb")
    }
    first = locations.NOTEBOOKS / workspace.FIRST_LESSON
    for path in sorted({first, *recorded, *workspace.lessons_in(locations.NOTEBOOKS)}):
        readable = workspace.read_notebook(path) is not None
        if not readable or (path in recorded and recorded[path] != _record_hash(path)):
            yield Fault(f"The lesson {path} is missing or damaged.", RESTORE_ORIGINALS)


def copy_faults(folder: Path) -> Iterator[Fault]:
    """Find the learner's lessons that are unreadable, or were saved with another kernel."""
    from coursekit import workspace
    from coursekit.cli.lab import KERNEL

    kernel_problem = cache(_kernel_problem)
    for path in workspace.lessons_in(folder):
        if not path.name[0].isdigit() and not (locations.NOTEBOOKS / path.name).exists():
            continue  # A notebook of the learner's own may use any kernel.
        if (notebook := workspace.read_notebook(path)) is None:
            yield Fault(
                f"{path.name} is not a readable notebook.",
                f"Look for an earlier save in {folder / '.ipynb_checkpoints'}. For a fresh copy, "
                f"rename yours to old_{path.name} and run `coursekit start` on this folder.",
            )
            continue
        kernel = notebook.metadata.get("kernelspec", {}).get("name", KERNEL)
        if kernel != KERNEL and (problem := kernel_problem(kernel)):
            yield Fault(
                f"{path.name} asks for the kernel '{kernel}', which {problem}.",
                "Open it, choose Kernel > Change Kernel > Python 3 (ipykernel), and save.",
            )


def _unmet_requirements(package: str, seen: set[str]) -> Iterator[Fault]:
    from packaging.requirements import Requirement

    for needed in map(Requirement, metadata.requires(package) or []):
        if needed.marker and not needed.marker.evaluate({"extra": ""}):
            continue
        wanted = f"{needed.name}{needed.specifier}"
        remedy = f"Run: {_command('pip', 'install', wanted)}"
        try:
            version = metadata.version(needed.name)
        except metadata.PackageNotFoundError:
            yield Fault(f"{package} needs {needed.name}, which is not installed.", remedy)
            continue
        if not needed.specifier.contains(version, prereleases=True):
            yield Fault(f"{package} needs {wanted}, but {version} is installed.", remedy)
        if needed.name not in seen:
            seen.add(needed.name)
            yield from _unmet_requirements(needed.name, seen)


def _kernel_problem(name: str) -> str | None:
    """Start a kernel and say, as the end of a sentence, why it will not do."""
    from jupyter_client.kernelspec import find_kernel_specs
    from jupyter_client.manager import KernelManager

    if name not in find_kernel_specs():
        return "is not installed"
    manager = KernelManager(kernel_name=name)
    try:
        manager.start_kernel(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except OSError:
        return "does not start"
    client = manager.blocking_client()
    client.start_channels()
    try:
        client.wait_for_ready(timeout=60)
        question = {"prefix": "__import__('os').fsencode(__import__('sys').prefix).hex()"}
        reply = client.execute("", silent=True, user_expressions=question, reply=True, timeout=60)
        answer = reply["content"]["user_expressions"]["prefix"]["data"]["text/plain"]
    except (RuntimeError, TimeoutError):
        return "does not start"
    except KeyError:
        return "is not Python"
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    prefix = Path(os.fsdecode(bytes.fromhex(answer.strip("'"))))
    return None if prefix.samefile(sys.prefix) else f"runs another Python, the one in {prefix}"


def _record_hash(path: Path) -> str:
    """Return a file's hash as a wheel's RECORD spells it."""
    digest = hashlib.sha256(path.read_bytes()).digest()
    return "sha256=" + base64.urlsafe_b64encode(digest).decode().rstrip("=")


def _command(module: str, *words: str) -> str:
    """Return a command that runs `module` in this Python, to be pasted into a terminal."""
    if os.name == "nt":
        return " ".join(["python -m", module, *(f'"{word}"' for word in words)])
    return shlex.join([sys.executable, "-m", module, *words])
