"""The learner's last check: does a fresh run of the saved file find every answer?"""

import os
import time
from collections.abc import Sequence
from pathlib import Path

from IPython.display import display

from coursekit.exercises.core.feedback import RIGHT, WRONG, Note
from coursekit.grading.authoring.question import is_collecting
from coursekit.grading.errors import Ungradable
from coursekit.grading.running.channel import Stopped
from coursekit.grading.running.notebook import TEXT_STUB, Notebook, read_notebook
from coursekit.grading.running.sandbox import Sandbox
from coursekit.grading.running.session import Code, Session


def ready_to_hand_in(file: str, functions: Sequence[str], written: Sequence[str] = ()) -> None:
    """Run the saved notebook afresh, as the grader will, and say whether anything is missing.

    Parameters
    ----------
    file : str
        This notebook's name. Save it first: what is checked is the file.
    functions, written : sequence of str
        The names of the coded questions, and the ids of the written ones.
    """
    if is_collecting() or os.environ.get("NBGRADER_EXECUTION"):
        return
    path = Path(file).absolute()
    if not path.is_file():
        raise FileNotFoundError(
            f"There is no {file} in {path.parent}. If you renamed this notebook, "
            "put its new name in this cell."
        )
    try:
        notebook = read_notebook(path.read_bytes())
        problems = _code_problems(notebook, functions, path.parent)
        problems += filter(None, (_written_problem(notebook, name) for name in written))
    except Ungradable as error:
        problems = [error.note]
    saved = time.strftime("%H:%M on %d %B", time.localtime(path.stat().st_mtime))
    footer = f"I checked `{path.name}` as it was saved at {saved}. Save again after any change."
    if problems:
        display(Note("✗ Not ready yet", problems, footer=footer, colour=WRONG))
    else:
        found = "A fresh run finds every answer, and each function passes its visible cases."
        display(Note("✓ Ready to hand in", [found], footer=footer, colour=RIGHT))


def _code_problems(notebook: Notebook, functions: Sequence[str], folder: Path) -> list[str]:
    numbered = enumerate(notebook.cells, start=1)
    cells = [Code(number, cell.source) for number, cell in numbered if cell.kind == "code"]
    sandbox, problems = Sandbox("none"), []
    # Like the grader, this has `data/` but none of the learner's other files.
    with Session(
        cells, sandbox, folder / "data" if (folder / "data").is_dir() else None
    ) as session:
        for name in functions:
            try:
                reply = session.ask("check", name, seconds=sandbox.timeout)
            except Stopped as reason:
                problems.append(f"`{name}` {reason}.")
                continue
            if reply.get("missing"):
                problems.append(f"No cell defines `{name}`.")
            elif reply["status"] == "not tried":
                problems.append(f"`{name}` is not answered yet.")
            elif reply["status"] == "unchecked":
                problems.append(f"`{name}` is there, but the cell that checks it is not.")
            elif reply["status"] == "wrong":
                problems.append(f"`{name}` fails its check. {reply['message']}")
        return problems + session.describe_faults()


def _written_problem(notebook: Notebook, name: str) -> str:
    texts = [cell.source for cell in notebook.cells if name in cell.names]
    if not texts:
        return f"The cell for the written answer `{name}` is gone. Answer just under the question."
    is_answered = any(text.replace(TEXT_STUB, "").strip() for text in texts)
    return "" if is_answered else f"The written question `{name}` has no answer in its cell."
