"""A lesson tests its claims in cells tagged `claim`, which learners never see."""

import copy

from nbformat import NotebookNode

TAG = "claim"


def is_claim(cell: NotebookNode) -> bool:
    return TAG in cell.metadata.get("tags", [])


def without_claims(notebook: NotebookNode) -> NotebookNode:
    """Return a copy with no claim cells, and no gaps where they were in the cells' numbers."""
    shown = copy.deepcopy(notebook)
    shown.cells = [cell for cell in shown.cells if not is_claim(cell)]
    renumber(shown)
    return shown


def renumber(notebook: NotebookNode) -> None:
    """Number the cells that have been run from 1 up, as if there had been no others."""
    numbered = [cell for cell in notebook.cells if cell.get("execution_count")]
    for number, cell in enumerate(numbered, start=1):
        for part in cell, *cell.outputs:
            if "execution_count" in part:
                part.execution_count = number
