"""Start the student's process where it can do no harm."""

import contextlib
import json
import os
import secrets
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import psutil

from coursekit import locations
from coursekit.grading.errors import GradingError

MEGABYTE = 2**20
PACKAGE = Path(__file__).resolve().parents[2]
_SCRATCH = 128 * MEGABYTE
_HOME = "/home/student"

HOW_TO_GET_ONE = """\
Students' code runs in a sandbox, bubblewrap 0.8 or later, which needs Linux.
  Debian or Ubuntu:  sudo apt install bubblewrap
  Windows:           run coursekit in WSL 2, and install bubblewrap there
  macOS:             run coursekit in a Linux virtual machine or container
To go without, add --no-sandbox. Every submission can then read and change all that you can."""


@dataclass(frozen=True)
class Sandbox:
    """How students' code is confined.

    Attributes
    ----------
    kind : str
        "bubblewrap" hides the machine. "user" only changes to an account that owns nothing, for
        root in a container that is thrown away. "none" is for trusted code.
    timeout : float
        Seconds for each cell, and for each question.
    memory : int
        Megabytes, for all of a submission's processes together.
    processes : int
        Processes and threads.
    private : tuple of Path
        Folders and files to cover up, should they lie among Python's own.
    """

    kind: Literal["bubblewrap", "user", "none"] = "bubblewrap"
    timeout: float = 30
    memory: int = 2048
    processes: int = 16
    private: tuple[Path, ...] = ()

    @property
    def out_of_time(self) -> str:
        return f"ran out of time (the limit is {self.timeout:g} s)"

    @property
    def out_of_memory(self) -> str:
        return f"needed more than {self.memory} MB of memory"

    @contextlib.contextmanager
    def start(self, data: Path | None) -> Iterator[psutil.Popen]:
        """Run a worker in a new folder that holds a copy of `data`."""
        confined = self.kind != "none"
        if confined and sys.platform != "linux":
            raise GradingError(HOW_TO_GET_ONE)
        # Root is above the limit on processes, so each run gets an unused account of its own.
        user = 40_000 + secrets.randbelow(20_000) if confined and os.geteuid() == 0 else None
        limits = {"user": user, "memory": self.memory * MEGABYTE, "processes": self.processes}
        settings = {
            "restrict": {**limits, "file_size": _SCRATCH} if confined else None,
            "data": data and str(data),
            "path": [str(folder) for folder in [*_site_folders(), PACKAGE.parent]],
        }
        launch = Path(__file__).resolve().with_name("launch.py")
        command = [sys.executable, "-P", str(launch), json.dumps(settings)]
        with tempfile.TemporaryDirectory(prefix="coursekit-", ignore_cleanup_errors=True) as home:
            if self.kind == "bubblewrap":
                command = [*self._bubblewrap(data, user), *command]
            elif user:
                os.chown(home, user, user)
            process = psutil.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=home,
                env=self._environment(_HOME if self.kind == "bubblewrap" else home),
                start_new_session=True,
            )
            try:
                yield process
            finally:
                for member in family(process):
                    with contextlib.suppress(psutil.Error):
                        member.kill()
                process.wait()

    def _environment(self, home: str) -> dict[str, str]:
        one_thread = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]
        fixed = dict.fromkeys([*one_thread, "LOKY_MAX_CPU_COUNT", "PYTHONUTF8"], "1")
        fixed |= {"MPLBACKEND": "Agg", "JOBLIB_MULTIPROCESSING": "0", "PYTHONHASHSEED": "0"}
        if self.kind == "none":
            return {**os.environ, **fixed}
        # Each thread's own heap would take 64 MB of the address space that is allowed.
        fixed |= {"MALLOC_ARENA_MAX": "1", "LD_LIBRARY_PATH": f"{sys.base_prefix}/lib"}
        return {"PATH": "/usr/bin:/bin", "HOME": home, "TMPDIR": home, **fixed}

    def _bubblewrap(self, data: Path | None, user: int | None) -> list[str]:
        if not (program := shutil.which("bwrap")):
            raise GradingError(HOW_TO_GET_ONE)
        words = [program, "--die-with-parent", "--new-session"]
        words += ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"]
        if user:
            words += ["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        else:
            words += ["--unshare-user", "--disable-userns"]
        words += ["--proc", "/proc", "--dev", "/dev"]
        for folder in [_HOME, "/tmp", "/dev/shm"]:
            words += ["--perms", "1777", "--size", str(_SCRATCH), "--tmpfs", folder]

        def show(path: Path) -> list[str]:
            above = [word for each in reversed(path.parents[:-1]) for word in ("--dir", str(each))]
            return [*above, "--ro-bind", str(path), str(path)]

        visible = _needed_by_python()
        words += [word for path in visible for word in show(path)]
        for secret in (path.resolve() for path in self.private if path.exists()):
            for shown in (path for path in visible if secret.is_relative_to(path.resolve())):
                place = str(shown / secret.relative_to(shown.resolve()))
                cover = ["--tmpfs", place, "--remount-ro"] if secret.is_dir() else _COVER_A_FILE
                words += [*cover, place]
        words += show(data) if data else []
        return [*words, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", _HOME]


_COVER_A_FILE = ["--ro-bind", os.devnull]


def _site_folders() -> list[Path]:
    own = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    return [Path(folder) for folder in [*own, *site.getsitepackages()]]


def _needed_by_python() -> list[Path]:
    """Return the programs and libraries. The rest of a checkout is not among them."""
    program = Path(sys.executable)
    roots = [Path("/"), Path("/usr"), Path(sys.base_prefix), Path(sys.prefix)]
    roots += [(program.parent / program.readlink()).parent.parent] if program.is_symlink() else []
    roots += [program.resolve().parents[2]]
    paths = [root / name for root in roots for name in ("bin", "lib", "lib64", "pyvenv.cfg")]
    paths += [Path("/etc/ld.so.cache"), Path("/etc/alternatives"), PACKAGE, locations.DATA]
    found = sorted({path for path in [*paths, *_site_folders()] if path.exists()})
    return [path for path in found if not set(path.parents) & set(found)]


def family(process: psutil.Process) -> list[psutil.Process]:
    """Return a process and all its descendants."""
    try:
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []
