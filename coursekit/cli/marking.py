"""Let someone who studies alone mark their own assignment."""

from pathlib import Path

from coursekit.grading.authoring.master import read_master
from coursekit.grading.errors import GradingError
from coursekit.grading.running.notebook import read_notebook
from coursekit.grading.running.runner import grade_notebook
from coursekit.grading.running.sandbox import Sandbox


def mark_own_work(path: Path, masters: Path) -> list[str]:
    """Return the marks for the notebook at `path`, and the rubric of each answered question."""
    if not masters.is_dir():
        raise GradingError(
            "Marking needs the assignments' masters, which only the course's repository has. Get a "
            "copy of it, and add: --masters REPOSITORY/assignments\n"
            "Without them, the notebook's last check tries your answers on the visible cases."
        )
    found = [masters / name for name in (path.stem, path.resolve().parent.name)]
    if (assignment := next(filter(Path.is_dir, found), None)) is None:
        names = ", ".join(sorted(each.name for each in masters.iterdir() if each.is_dir()))
        raise GradingError(f"{path.name} is not named after an assignment. They are: {names}.")
    master, notebook = read_master(assignment), read_notebook(path.read_bytes())
    # The code is the learner's own, so it needs no sandbox.
    result = grade_notebook(master, notebook, Sandbox("none"))
    if not result.marks:
        raise GradingError(result.note)

    lines = list(result.faults)
    for mark in result.marks:
        lines.append(f"{mark.question}: {mark.score:g} of {mark.max_score:g}")
        lines += [f"  {note}" for note in mark.notes if mark.score < mark.max_score]
    score = sum(mark.score for mark in result.marks)
    lines.append(f"Code: {score:g} of {sum(mark.max_score for mark in result.marks):g}")
    answers = master.answers(notebook)
    for question in master.written:
        lines.append(f"\n{question.name} ({question.points:g} points), to mark yourself:")
        is_answered = answers[question.name].strip()
        lines.append(question.rubric if is_answered else "Answer it first, to see the rubric.")
    return lines
