"""Graded assignments. A notebook needs the names here; `coursekit grade` uses the rest."""

import os
from collections.abc import Sequence

from coursekit.grading.authoring.number import Number
from coursekit.grading.authoring.question import Question, is_collecting

__all__ = ["Number", "Question", "ready_to_hand_in"]


def ready_to_hand_in(file: str, functions: Sequence[str], written: Sequence[str] = ()) -> None:
    """Run this notebook afresh, as the grader will, and say whether anything is missing.

    Parameters
    ----------
    file : str
        This notebook's name, for an editor that does not say which notebook is open.
    functions, written : sequence of str
        The names of the coded questions and the numbers, and the ids of those that a person marks.
    """
    if is_collecting() or os.environ.get("NBGRADER_EXECUTION"):
        return
    from coursekit.grading.running import ready  # Late, as each student's process would wait.

    ready.report(file, functions, written)
