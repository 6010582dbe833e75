"""Run lessons, and store their outputs and slides: `python -m tools.refresh NOTEBOOK ...`."""

import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from coursekit.exercises.claims import renumber
from tools.cells import lend_solutions
from tools.slides import mark_slides

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def run(notebook: NotebookNode) -> NotebookNode:
    """Run `notebook` in place from a fresh kernel, without progress bars."""
    client = NotebookClient(
        notebook, timeout=600, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    return client.execute(env=os.environ | {"TQDM_DISABLE": "1"})


def with_solutions(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Return the same cells, with one before each build that lends it the solutions."""
    solved = []
    for cell in cells:
        if source := lend_solutions(cell):
            solved.append(new_code_cell(source))
        solved.append(cell)
    return solved


def run_with_solutions(notebook: NotebookNode) -> NotebookNode:
    """Run `notebook` in place, so that a reader with no kernel sees what its builds make."""
    own_cells, notebook.cells = notebook.cells, with_solutions(notebook.cells)
    run(notebook)
    notebook.cells = own_cells
    renumber(notebook)
    return notebook


def keep_stills(notebook: NotebookNode) -> None:
    """Store each picture once, in the form that shows without a kernel."""
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in list(cell.get("outputs", [])):
            data = output.get("data", {})
            if "coursekit-stand-in" in data.get("text/html", ""):
                cell.outputs.remove(output)
            if any(kind.startswith("image/") for kind in data):
                data.pop(WIDGET_VIEW, None)
                data.pop("text/html", None)


def main(paths: list[str]) -> None:
    if not paths:
        sys.exit("Name the lessons that you changed: make lessons LESSONS=notebooks/02_pca.ipynb")
    for path in map(Path, paths):
        notebook = run_with_solutions(nbformat.read(path, as_version=4))
        keep_stills(notebook)
        mark_slides(notebook)
        nbformat.write(notebook, path)
        print(f"{path}: {path.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main(sys.argv[1:])
