"""The command that hides the machine from a process, and what to do when it will not run."""

import functools
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from coursekit.grading.errors import GradingError

HOME = "/home/student"
SCRATCH_BYTES = 128 * 2**20
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")

_WITHOUT = (
    "To go without, add --no-sandbox. Every submission can then read and change all that you can."
)
HOW_TO_GET_ONE = f"""\
Students' code runs in a sandbox, bubblewrap, which needs Linux.
  Debian or Ubuntu:  sudo apt install bubblewrap
  macOS or Windows:  grade in the container, as docs/grading.md shows; or in WSL 2
{_WITHOUT}"""
_APPARMOR = """\
AppArmor keeps bubblewrap from making a user namespace, as it does on Ubuntu 24.04. To allow it:

sudo tee /etc/apparmor.d/coursekit-bwrap <<'END'
abi <abi/4.0>,
profile coursekit-bwrap "{program}" flags=(unconfined) {{
  userns,
}}
END
sudo apparmor_parser --replace /etc/apparmor.d/coursekit-bwrap
"""
_NO_NAMESPACES = """\
bubblewrap is installed, but may not be allowed to make namespaces here. In a container, grade on
the host instead, or start the container with --privileged. Elsewhere, check that
`sysctl user.max_user_namespaces` is above 0."""


def command(visible: Sequence[Path], private: Sequence[Path], is_root: bool) -> list[str]:
    """Return the words that run a program with only the `visible` paths, less the `private`."""
    if not (program := shutil.which("bwrap")):
        raise GradingError(HOW_TO_GET_ONE)
    words = [program, "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    words += ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"]
    words += (
        ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"] if is_root else ["--unshare-user"]
    )
    words += ["--proc", "/proc", "--dev", "/dev"]
    scratch = [HOME, "/tmp", "/dev/shm"]
    if _version(program) >= (0, 8):
        words += [] if is_root else ["--disable-userns"]
        for folder in scratch:
            words += ["--perms", "1777", "--size", str(SCRATCH_BYTES), "--tmpfs", folder]
    else:
        words = [*_limits_for_old_versions(len(scratch), is_root), *words]
        for number, folder in enumerate(scratch):
            words += ["--dir", str(Path(folder).parent), "--bind", str(number), folder]

    for path in visible:
        words += [word for each in reversed(path.parents[:-1]) for word in ("--dir", str(each))]
        words += ["--ro-bind", str(path), str(path)]
        for secret in (each.resolve() for each in private if each.exists()):
            if secret.is_relative_to(path.resolve()):
                place = str(path / secret.relative_to(path.resolve()))
                if secret.is_dir():
                    words += ["--tmpfs", place, "--remount-ro", place]
                else:
                    words += ["--ro-bind", os.devnull, place]
    return [*words, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", HOME]


def _limits_for_old_versions(n_folders: int, is_root: bool) -> list[str]:
    """Do what `--size` and `--disable-userns` would, in namespaces around bubblewrap's own."""
    steps = [
        f"mkdir {number} && mount -t tmpfs -o size={SCRATCH_BYTES},mode=1777 tmpfs {number}"
        for number in range(n_folders)
    ]
    outer = ["unshare", "--mount"]
    if not is_root:
        outer += ["--user", "--map-root-user"]
        steps.append("echo 1 > /proc/sys/user/max_user_namespaces")  # The one is bubblewrap's.
    return [*outer, "sh", "-c", " && ".join([*steps, 'exec "$@"']), "sh"]


@functools.cache
def _version(program: str) -> tuple[int, ...]:
    said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    return tuple(map(int, re.findall(r"\d+", said)))


def cure() -> str:
    """Say why an installed bubblewrap may have failed, and how to mend that."""
    is_restricted = _APPARMOR_SWITCH.exists() and _APPARMOR_SWITCH.read_text().strip() == "1"
    if sys.platform == "linux" and is_restricted:
        program = os.path.realpath(shutil.which("bwrap") or "/usr/bin/bwrap")
        return f"{_APPARMOR.format(program=program)}\n{_WITHOUT}"
    return f"{_NO_NAMESPACES}\n{_WITHOUT}"
