"""Make the student's process act alike on every run, and on every machine."""

import errno
import inspect
import os
import random
import sys
from pathlib import Path
from typing import Any

import numpy as np

# What the course installs for learners to use. An assignment's own cells may add to it.
_LIBRARIES = {
    *("coursekit", "numpy", "scipy", "sklearn", "skimage", "PIL", "cv2", "ot", "joblib", "tqdm"),
    *("matplotlib", "mpl_toolkits", "pylab", "IPython", "ipywidgets", *sys.stdlib_module_names),
}
_SYSTEM = ["/dev", "/proc", "/sys", "/etc", "/usr", "/System", "/Library", os.devnull]
_STARTS = ("os.fork", "subprocess.Popen", "_thread.start_new_thread")


def make_repeatable() -> None:
    """Seed what the student left unseeded, and let `Pool()` see two cores everywhere."""
    seeds, seed_with = random.Random(0), random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_with(self, seeds.getrandbits(128) if a is None else a, version)

    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    random.Random.seed = seed  # type: ignore[method-assign]
    # This is where `default_rng()` gets its entropy.
    np.random.bit_generator.randbits = seeds.getrandbits  # type: ignore[attr-defined]
    os.cpu_count = lambda: 2


class Imitation:
    """Refuse what the sandbox would, for a learner's check. It is no defence against anyone."""

    def __init__(self, folders: list[str], libraries: list[str], processes: int) -> None:
        folders = [*folders, *_SYSTEM, os.environ.get("SYSTEMROOT", "/usr"), os.curdir]
        self.visible = {Path(form(each)) for each in folders for form in _FORMS}
        self.libraries, self.processes = {*_LIBRARIES, *libraries}, processes
        self.home = Path.cwd()

    def on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Python calls this before it opens a file, imports a module and so on."""
        if event in ("open", "os.listdir", "os.scandir", "os.chdir"):
            self._check_path(arguments[0], event == "open" and bool(arguments[2] & os.O_CREAT))
        elif event == "import" and sys._getframe(1).f_globals.get("__name__") == "__main__":
            name = arguments[0].partition(".")[0]
            if name not in self.libraries and not any(self.home.rglob(f"{name}*")):
                raise ModuleNotFoundError(f"The grader may have no module named {name!r}")
        elif event == "socket.getaddrinfo":
            raise OSError(errno.ENETUNREACH, "The grader has no network")
        elif event in _STARTS and _count_threads() >= self.processes:
            limit = f"The grader allows {self.processes} processes and threads"
            raise BlockingIOError(errno.EAGAIN, limit)

    def _check_path(self, name: Any, is_created: bool) -> None:
        if isinstance(name, int | None):
            return
        paths = [Path(form(os.fsdecode(name))) for form in _FORMS]
        if is_created and paths[0].parent == Path("/tmp"):  # The sandbox has an empty one.
            self.visible.add(paths[0])
        is_visible = any(self.visible & {path, *path.parents} for path in paths)
        if not is_visible and not _is_a_library_starting():
            raise FileNotFoundError(errno.ENOENT, "The grader will not have this file", str(name))


_FORMS = (os.path.abspath, os.path.realpath)


def _is_a_library_starting() -> bool:
    """Say whether a library is reading its own settings or fonts, wherever those are kept."""
    frame = inspect.currentframe()
    while frame and (module := str(frame.f_globals.get("__name__"))) != "__main__":
        if frame.f_code.co_name == "<module>" or module == "matplotlib.font_manager":
            return True
        frame = frame.f_back
    return False


def _count_threads() -> int:
    import psutil

    process = psutil.Process()
    return process.num_threads() + len(process.children(recursive=True))
