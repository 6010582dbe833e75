"""The script that starts the student's process. It gives up its rights before it does anything."""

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


def _restrict(user: int | None, memory: int, processes: int, file_size: int) -> None:
    import resource

    for limit, value in [
        (resource.RLIMIT_AS, memory),
        (resource.RLIMIT_NPROC, processes),
        (resource.RLIMIT_FSIZE, file_size),
        (resource.RLIMIT_NOFILE, 128),
        (resource.RLIMIT_CORE, 0),
    ]:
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

    from coursekit.grading.running.worker import main

    main()
