"""Hold each lesson to its budget: `python -m benchmarks.lessons [LESSON_PREFIX ...]`.

It is the learner's copy, with every exercise solved.
Time runs from starting a fresh kernel to the end of the last cell. Memory is the peak resident
size of the kernel and any workers, sampled every 20 ms.

The package keeps no results on disk, and each lesson gets an empty folder for downloads. Two
caches belong to the installation: Python's .pyc files, which pip and conda write as they install,
and Matplotlib's list of fonts. Both start empty here. Filling them is timed once, on a line of its
own, and the lessons then use them. A module that is imported late is compiled in its lesson.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from statistics import median

import nbformat
import psutil
from nbclient import NotebookClient

from benchmarks.tables import table
from coursekit import locations
from coursekit.exercises.claims import without_claims
from tools.refresh import with_solutions

BUDGETS = {"Seconds": 20, "Peak MB": 600, "Set-up cell, s": 2, "Slowest check, s": 1}
HELP_BUDGET = 0.3
NETWORK_LESSON_SECONDS = 30

# In a process of its own, so that a check's first call pays for whatever it loads.
_CHECKS = """
import contextlib, importlib, sys, time
import numpy as np
from coursekit.exercises.core import Exercise

for each in vars(importlib.import_module(f"coursekit.lessons.{sys.argv[1]}.exercises")).values():
    if isinstance(each, Exercise):
        # A wrong answer comes first: it is also compared with every known mistake.
        for answer in each.mistakes[-1].example, each.answer:
            started = time.perf_counter()
            with contextlib.redirect_stdout(None):
                each.check(answer)
            print(time.perf_counter() - started)
"""


def chosen_lessons(prefixes: list[str]) -> list[Path]:
    """Return the lessons that start with one of `prefixes`, if any are given."""
    return [
        path
        for path in sorted(locations.NOTEBOOKS.glob("[0-9]*.ipynb"))
        if path.name.startswith(tuple(prefixes) or "")
    ]


def measure(notebook: nbformat.NotebookNode) -> tuple[float, float, list[float]]:
    """Return a notebook's seconds, its megabytes, and each code cell's seconds."""
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryDirectory() as downloads, ThreadPoolExecutor() as pool:
        environment = os.environ | {"COURSEKIT_DATA": downloads}
        running = pool.submit(NotebookClient(notebook, timeout=600).execute, env=environment)
        while not running.done():
            with suppress(psutil.NoSuchProcess):
                kernel = psutil.Process().children(recursive=True)
                peak = max(peak, sum(process.memory_info().rss for process in kernel))
            time.sleep(0.02)
        running.result()
    stamps = [cell.metadata.execution for cell in notebook.cells if cell.cell_type == "code"]
    cells = [
        datetime.fromisoformat(stamp["iopub.status.idle"]).timestamp()
        - datetime.fromisoformat(stamp["iopub.status.busy"]).timestamp()
        for stamp in stamps
    ]
    return time.perf_counter() - started, peak / 1e6, cells


def fill_installation_caches(lessons: dict[Path, nbformat.NotebookNode]) -> float:
    """Run every set-up cell in one kernel, and return their seconds in all."""
    set_up = [next(c.source for c in n.cells if c.cell_type == "code") for n in lessons.values()]
    cells = [nbformat.v4.new_code_cell(source) for source in set_up]
    _, _, times = measure(nbformat.v4.new_notebook(cells=cells))
    return sum(times)


def slowest_check(lesson: Path) -> float:
    command = [sys.executable, "-c", _CHECKS, lesson.stem.split("_", 1)[1]]
    return max(map(float, subprocess.check_output(command).split()))


def help_seconds() -> float:
    command = [str(shutil.which("coursekit", path=Path(sys.executable).parent)), "--help"]
    started = time.perf_counter()
    subprocess.check_output(command)
    return time.perf_counter() - started


def main(prefixes: list[str]) -> None:
    lessons = {path: without_claims(nbformat.read(path, 4)) for path in chosen_lessons(prefixes)}
    for notebook in lessons.values():
        notebook.cells = with_solutions(notebook.cells)
    first_ever = fill_installation_caches(lessons)
    rows, misses = [], []
    for path, notebook in lessons.items():
        print(f"Timing {path.name}", file=sys.stderr)
        seconds, megabytes, (set_up, *cells) = measure(notebook)
        check = slowest_check(path)
        figures = f"{seconds:.1f} {megabytes:.0f} {set_up:.2f} {check:.2f} {max(cells):.1f}"
        rows.append([path.stem, *figures.split()])
        budgets = dict(BUDGETS)
        if path.stem.endswith("learned_features"):
            budgets["Seconds"] = NETWORK_LESSON_SECONDS
        for name, figure in zip(budgets, (seconds, megabytes, set_up, check)):
            if figure > budgets[name]:
                misses.append(f"{path.stem} ({name})")
    helping = median(help_seconds() for _ in range(5))
    if helping > HELP_BUDGET:
        misses.append("`coursekit --help`")

    print(table(["Lesson", *BUDGETS, "Slowest other cell, s"], rows))
    print(f"\n- `coursekit --help`: {helping:.2f} s, the median of five runs.")
    print(f"- All the set-up cells in one kernel, with no .pyc or font list: {first_ever:.1f} s.")
    print(f"- Over budget: {', '.join(misses) or 'nothing'}.")
    sys.exit(bool(misses))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as caches:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ |= {"PYTHONPYCACHEPREFIX": f"{caches}/pyc", "MPLCONFIGDIR": f"{caches}/fonts"}
        main(sys.argv[1:])
