"""Find and read the lessons in a folder."""

import re
import warnings
from pathlib import Path

import nbformat
from nbformat import NotebookNode

# Installed copies of the hub's settings import this name from here.
FIRST_LESSON = "00_start_here.ipynb"


class WorkspaceError(Exception):
    """Something that the learner can put right; the message says how."""


def lessons_in(folder: Path) -> list[Path]:
    """Return the notebooks in `folder`, in order, without Jupyter's scratch files and copies."""
    scratch = re.compile(r"^\.|^Untitled\d*$|-Copy\d+$")
    return sorted(path for path in folder.glob("*.ipynb") if not scratch.search(path.stem))


def read_notebook(path: Path) -> NotebookNode | None:
    """Return the notebook at `path`, or None if the file is not one."""
    try:
        with warnings.catch_warnings(action="ignore"):  # nbformat mends cell ids, and says so.
            notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        is_whole = all(cell.cell_type and isinstance(cell.source, str) for cell in notebook.cells)
    except Exception:  # nbformat raises many kinds of error, depending on the damage.
        return None
    return notebook if is_whole else None
