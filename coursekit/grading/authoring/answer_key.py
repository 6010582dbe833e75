"""Run the master, to learn its questions and their right results."""

import contextlib
import functools
import io
import linecache
import os
import pickle
import sys
import threading
import traceback

import numpy as np

from coursekit.grading.authoring.master import Master, MasterCell
from coursekit.grading.authoring.number import Number
from coursekit.grading.authoring.parts import ExactPart
from coursekit.grading.authoring.question import Question, collecting
from coursekit.grading.errors import GradingError
from coursekit.grading.results import COLUMNS
from coursekit.grading.running.shell import Shell

_one_at_a_time = threading.Lock()


def questions_of(master: Master) -> list[Question]:
    """Return the coded questions. Each process runs the master only once."""
    with _one_at_a_time:
        return _run(master)


@functools.lru_cache(maxsize=2)
def _run(master: Master) -> list[Question]:
    os.environ.setdefault("MPLBACKEND", "Agg")
    questions = []
    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.chdir(master.path.parent))
        stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
        sys.path.append(str(master.path.parent))
        stack.callback(sys.path.remove, str(master.path.parent))
        shell = Shell()
        for number, cell in enumerate(master.cells, start=1):
            if cell.released.kind == "code" and cell.released.role not in (
                "demonstration",
                "figure",
            ):
                questions += _run_cell(shell, cell, f"{master.path.name}, cell {number}")
    names = [each.name for each in questions] + [each.name for each in master.written]
    names = [*COLUMNS, *map(str.lower, names)]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise GradingError(f"grades.csv would have two columns called {repeated[0]}. Rename one.")
    return questions


def _run_cell(shell: Shell, cell: MasterCell, label: str) -> list[Question]:
    """Return the question that a test cell makes."""
    try:
        with collecting() as made:
            shell.run(cell.source)
        return [_prepared(made, cell)] if cell.role == "test" else []
    except Exception as error:
        if cell.released.role in (
            "given",
            "task",
        ):  # As for a student, it costs only what needs it.
            return []
        lines = [
            linecache.getline(frame.f_code.co_filename, number).strip()
            for frame, number in traceback.walk_tb(error.__traceback__)
            if frame.f_globals is shell.user_ns
        ]
        message = f"{label}: {type(error).__name__}: {error}"
        raise GradingError("\n  ".join([message, *lines[-1:]])) from error


def _prepared(made: list[Question], cell: MasterCell) -> Question:
    if len(made) != 1 or not made[0].ends_with_grade:
        raise ValueError("a test cell makes one Question, and ends with `question.grade()`.")
    (question,) = made
    if question.points != cell.points:
        raise ValueError(
            f'the parts add up to {question.points:g}, but the cell\'s "points" are {cell.points}.'
        )
    if not (question.examples or question.trials or isinstance(question, Number)):
        raise ValueError("the question needs a visible `example` or `trial`.")
    for part in question.parts:
        pickle.dumps(part.cases)  # They must be able to travel to the student's process.
        if isinstance(part, ExactPart):
            results = (v if isinstance(v, tuple) else (v,) for v in part.expected)
            if any(np.asarray(each).dtype.kind not in "biufU" for r in results for each in r):
                raise ValueError("a result should be real numbers or text, or a tuple of those.")
            part.prepare()
    return question
