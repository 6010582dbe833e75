"""Start the student's process where it can do no harm."""

import contextlib
import json
import math
import os
import secrets
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import psutil

from coursekit import locations
from coursekit.grading.errors import GradingError
from coursekit.grading.running import bubblewrap

MEGABYTE = 2**20
PACKAGE = Path(__file__).resolve().parents[2]
_ADDRESSES_PER_BYTE = 64
"""Memory counts only once it is used. The limit on addresses merely keeps page tables small."""


@dataclass(frozen=True)
class Sandbox:
    """How students' code is confined.

    Attributes
    ----------
    kind : str
        "bubblewrap" hides the machine. "user" only changes to an account that owns nothing, for
        root in a container that is thrown away. "none" is for trusted code. "imitation" is for a
        learner's own code on any system, and only refuses what bubblewrap would.
    timeout : float
        Seconds for each cell, and for each question.
    memory : int
        Megabytes, for all of a submission's processes together.
    processes : int
        Processes and threads.
    private : tuple of Path
        Folders and files to cover up, should they lie among Python's own.
    deadline : float
        Seconds by the clock for a whole notebook, after which its marks so far stand.
    libraries : tuple of str
        What an imitation lets the code import, beyond what the course installs.
    """

    kind: Literal["bubblewrap", "user", "imitation", "none"] = "bubblewrap"
    timeout: float = 30
    memory: int = 2048
    processes: int = 64
    private: tuple[Path, ...] = ()
    deadline: float = math.inf
    libraries: tuple[str, ...] = ()

    @property
    def out_of_time(self) -> str:
        return f"ran out of time (the limit is {self.timeout:g} s)"

    @property
    def out_of_memory(self) -> str:
        return f"needed more than {self.memory} MB of memory"

    @contextlib.contextmanager
    def start(self, data: Path | None) -> Iterator[psutil.Popen]:
        """Run a worker in a new folder that holds a copy of `data`."""
        confined = self.kind in ("bubblewrap", "user")
        if confined and sys.platform != "linux":
            raise GradingError(bubblewrap.HOW_TO_GET_ONE)
        # Root is above the limit on processes, so each run gets an unused account of its own.
        user = 40_000 + secrets.randbelow(20_000) if confined and os.geteuid() == 0 else None
        settings = {
            "restrict": self._limits(user) if confined else None,
            "imitate": self._imitation() if self.kind == "imitation" else None,
            "data": data and str(data),
            "path": [str(folder) for folder in [*_site_folders(), PACKAGE.parent]],
        }
        launch = Path(__file__).resolve().with_name("launch.py")
        command = [sys.executable, "-P", str(launch), json.dumps(settings)]
        with tempfile.TemporaryDirectory(prefix="coursekit-", ignore_cleanup_errors=True) as home:
            if self.kind == "bubblewrap":
                visible = [*_needed_by_python(), *filter(None, [data])]
                command = [*bubblewrap.command(visible, self.private, bool(user)), *command]
            elif user:
                os.chown(home, user, user)
            process = psutil.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=home,
                env=self._environment(bubblewrap.HOME if self.kind == "bubblewrap" else home),
                start_new_session=True,
            )
            try:
                yield process
            finally:
                for member in family(process):
                    with contextlib.suppress(psutil.Error):
                        member.kill()
                process.wait()

    def _limits(self, user: int | None) -> dict[str, Any]:
        return {
            "user": user,
            "addresses": _ADDRESSES_PER_BYTE * self.memory * MEGABYTE,
            "processes": self.processes,
            "file_size": bubblewrap.SCRATCH_BYTES,
        }

    def _imitation(self) -> dict[str, Any]:
        own = [Path(sys.base_prefix, "DLLs"), Path(sys.prefix, "share"), PACKAGE, locations.DATA]
        folders = [*own, *_site_folders(), Path(os.__file__).parent]
        return {
            "folders": list(map(str, folders)),
            "libraries": self.libraries,
            "processes": self.processes,
        }

    def _environment(self, home: str) -> dict[str, str]:
        one_thread = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]
        fixed = dict.fromkeys([*one_thread, "LOKY_MAX_CPU_COUNT", "PYTHONUTF8"], "1")
        fixed |= {"MPLBACKEND": "Agg", "JOBLIB_MULTIPROCESSING": "0", "PYTHONHASHSEED": "0"}
        fixed["TMPDIR"] = home
        if self.kind in ("imitation", "none"):
            return {**os.environ, **fixed}
        libraries = f"{sys.base_prefix}/lib"
        return {"PATH": "/usr/bin:/bin", "HOME": home, "LD_LIBRARY_PATH": libraries, **fixed}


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
