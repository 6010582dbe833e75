"""The learner's last check: the grader's own run, on the visible cases."""

from collections.abc import Sequence
from pathlib import Path

from IPython.display import display

from coursekit.exercises.core.feedback import RIGHT, WRONG, Note
from coursekit.grading.errors import Ungradable
from coursekit.grading.running.channel import Stopped
from coursekit.grading.running.handout import NO_FIGURE, Handout
from coursekit.grading.running.notebook import Notebook, read_notebook
from coursekit.grading.running.open_notebook import read_open_notebook, unsaved
from coursekit.grading.running.sandbox import Sandbox
from coursekit.grading.running.session import Session


def report(file: str, functions: Sequence[str], written: Sequence[str]) -> None:
    """Show whether the open notebook is ready to hand in."""
    content, what = read_open_notebook(file)
    try:
        problems, remarks = _examine(read_notebook(content), functions, written, Path(file).parent)
    except Ungradable as error:
        problems, remarks = [error.note], []
    footer = f"I checked {what}. Save again after any change."
    if problems:
        display(Note("✗ Not ready yet", problems + remarks, footer=footer, colour=WRONG))
    else:
        found = "A fresh run finds every answer, and each function passes its visible cases."
        display(Note("✓ Ready to hand in", [found, *remarks], footer=footer, colour=RIGHT))


def _examine(
    notebook: Notebook, functions: Sequence[str], written: Sequence[str], folder: Path
) -> tuple[list[str], list[str]]:
    """Return what would cost marks, and what is only worth knowing."""
    handout = Handout.of(notebook)
    problems = [
        f"The saved `{name}` is not the one that you last ran. Run its cell, and save."
        for name in unsaved(notebook, functions)
    ]
    remarks = []
    sandbox = Sandbox("imitation", libraries=tuple(handout.words))
    data = (folder / "data").absolute()
    with Session(handout.code_of(notebook), sandbox, data if data.is_dir() else None) as session:
        for name in functions:
            seconds = sandbox.timeout * handout.trial_shares.get(name, 1)
            if problem := _check(session, name, seconds):
                problems.append(problem)
            elif session.spent > seconds / 2:
                remarks.append(
                    f"`{name}` took {session.spent:.0f} of its {seconds:.0f} seconds. "
                    "The grader's machine may be slower than yours, so make it quicker."
                )
        if faults := session.describe_faults():
            remarks += [*faults, "A line that fails costs marks only if an answer needs it."]
    for name in written:
        answer = handout.written_answer(notebook, name)
        if not answer:
            kind = handout.role_of(name) or "written"
            problems.append(
                f"The {kind} question `{name}` has no answer. Type it just under the question."
            )
        elif answer.endswith(NO_FIGURE):
            problems.append(f"`{name}` shows no figure. Run its cell, and save the notebook.")
    return problems, remarks


def _check(session: Session, name: str, seconds: float) -> str:
    """Return what is wrong with one function, if anything."""
    try:
        reply = session.ask("check", name, seconds=seconds)
    except Stopped as reason:
        if str(reason) == session.sandbox.out_of_time:
            return f"`{name}` is too slow to be marked. Its check must take under {seconds:.3g} s."
        return f"`{name}` {reason}."
    if reply.get("missing"):
        return session.explain_absence(name)
    match reply["status"]:
        case "not tried":
            return f"`{name}` is not answered yet."
        case "unchecked":
            return f"`{name}` is there, but the cell that checks it is missing or fails."
        case "wrong":
            return f"`{name}` fails its check. {reply['message']} {reply['error']}".strip()
    return ""
