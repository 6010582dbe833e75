"""The script that starts the student's process. It gives up its rights before it does anything."""

import contextlib
import gc
import json
import os
import shutil
import sys
import threading
import time
from pathlib import Path


def _copy_data(source: Path) -> None:
    os.umask(0)  # The copy is for the account that this process is about to become.
    for file in filter(Path.is_file, source.rglob("*")):
        copy = "data" / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _end_with(parent: int) -> None:
    """With no sandbox to end it, an endless loop would outlive a grader that was killed."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _restrict(user: int | None, addresses: int, processes: int, file_size: int) -> None:
    import resource

    # Should the machine run short before the grader notices, this process is the one to go.
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    for limit, value in [
        (resource.RLIMIT_AS, addresses),
        (resource.RLIMIT_NPROC, processes),
        (resource.RLIMIT_FSIZE, file_size),
        (resource.RLIMIT_NOFILE, 1024),
        (resource.RLIMIT_CORE, 0),
    ]:
        with contextlib.suppress(ValueError):  # It is lower already.
            resource.setrlimit(limit, (value, value))
    if user is not None:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)


if __name__ == "__main__":
    settings = json.loads(sys.argv.pop())
    if settings["data"]:
        _copy_data(Path(settings["data"]))
    if settings["restrict"]:
        _restrict(**settings["restrict"])
    else:
        threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    sys.path += [folder for folder in settings["path"] if folder not in sys.path]

    # Imports leave little garbage, and looking for it would take a tenth of a short run.
    gc.disable()
    from coursekit.grading.running.worker import main

    gc.freeze()
    gc.enable()
    main(settings["imitate"])
