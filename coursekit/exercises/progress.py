"""Which exercises a learner has passed, read from their saved notebooks."""

import re
from pathlib import Path

from nbformat import NotebookNode

from coursekit.workspace import lessons_in, read_notebook

_CHECK = re.compile(r"^[\w.]+\.check\(\s*(\w+)\s*[,)]", re.MULTILINE)


def exercises_in(notebook: NotebookNode) -> dict[str, bool]:
    """Return each function that the notebook defines and checks, and whether it passed.

    Nothing is run: the verdict is the last that was saved.
    """
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    defined = re.findall(r"^def (\w+)", "\n".join(cell.source for cell in cells), re.MULTILINE)
    passed = {}
    for cell in cells:
        shown = [each.get("data", {}).get("text/plain", "") for each in cell.get("outputs", [])]
        verdicts = iter(text for text in shown if text.startswith(("✓", "✗", "Not tried")))
        for name in _CHECK.findall(cell.source):
            verdict = next(verdicts, "")
            if name in defined and (verdict or name not in passed):
                passed[name] = verdict.startswith("✓")
    return passed


def read_progress(folder: str | Path = ".") -> dict[str, dict[str, bool]]:
    """Return `exercises_in` each notebook of `folder` that has any, by its name with no suffix."""
    progress = {}
    for path in lessons_in(Path(folder)):
        if (notebook := read_notebook(path)) and (passed := exercises_in(notebook)):
            progress[path.stem] = passed
    return progress


def describe_progress(progress: dict[str, dict[str, bool]]) -> str:
    """Return the total, and a line for each lesson in which an exercise has been passed.

    >>> print(describe_progress({"02_pca": {"centre": True, "project": False}}))
    You have passed 1 of 2 exercises.
      02_pca  1 of 2. Passed: centre. To do: project.
    """
    results = [result for passed in progress.values() for result in passed.values()]
    lines = [f"You have passed {sum(results)} of {len(results)} exercises."]
    begun = {lesson: passed for lesson, passed in progress.items() if any(passed.values())}
    width = max(map(len, begun), default=0)
    for lesson, passed in begun.items():
        done = [name for name in passed if passed[name]]
        line = f"  {lesson:{width}}  {len(done)} of {len(passed)}. Passed: {', '.join(done)}."
        if left := [name for name in passed if not passed[name]]:
            line += f" To do: {', '.join(left)}."
        lines.append(line)
    return "\n".join(lines)
