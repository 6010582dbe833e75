"""Find a lesson's exercises and problems, and give its page what it needs to run them."""

import json
import re
import shutil
import sys
import zipfile
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

import coursekit
from coursekit.cli.course import read_course
from coursekit.workspace import lessons_in
from tools.cells import is_exercise
from tools.website.practice import downloads

FOLDER = "_static/practice"

_HERE = Path(__file__).parent
_PACKAGE = Path(coursekit.__file__).parent
_PACKED = [
    "__init__.py",
    "arrays.py",
    "exercises/__init__.py",
    "exercises/core/*.py",
    "lessons/**/__init__.py",
    "lessons/*/exercises.py",
    "lessons/*/problems.py",
]
_SCRIPTS = ["codemirror", "codemirror-python", "codemirror-brackets", "marked", "python", "page"]


def tasks(notebook: NotebookNode) -> list[dict[str, Any]]:
    """Return the exercises and problems in order, with the ids of their cells.

    The learner types in the cell `cell`. A problem's statement is under the cell `draw`.
    """
    found, draws = [], {}
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        checked = re.search(r"^(exercises\.)?(\w+)\.check\(", cell.source, re.M)
        if drawn := re.match(r"(\w+) = problems\.(\w+)\.draw\(seed=\d+\)", cell.source):
            draws[drawn[1]] = {"name": drawn[2], "variable": drawn[1], "draw": cell.id}
        elif checked and checked[1] and is_exercise(cell):
            found.append({"name": checked[2], "cell": cell.id})
        elif checked and checked[2] in draws:
            found.append({**draws[checked[2]], "cell": cell.id})
    return found


def tag_cells(notebook: NotebookNode) -> None:
    """Tag the cells of the tasks, so that the page's script can find them by their class."""
    ids = {task.get(part) for task in tasks(notebook) for part in ("cell", "draw")}
    for cell in notebook.cells:
        if cell.get("id", "") in ids:
            cell.metadata.tags = [*cell.metadata.get("tags", []), f"id-{cell.id}"]


def with_tasks(folder: Path) -> list[dict[str, Any]]:
    """Return what its page needs to know of each lesson in `folder` that has tasks."""
    # These are the notebooks that `coursekit start` hands out, so a download can replace one.
    notebooks = read_course(folder).lessons if lessons_in(folder) else {}
    return [_describe(Path(name).stem, each) for name, each in notebooks.items() if tasks(each)]


def _describe(name: str, notebook: NotebookNode) -> dict[str, Any]:
    found, topic = tasks(notebook), re.sub(r"^\d+_", "", name)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    modules = "exercises, problems" if any("draw" in task for task in found) else "exercises"
    setup = [*_possible_imports(code), f"from coursekit.lessons.{topic} import {modules}"]
    return {
        "name": name,
        "topic": topic,
        "setup": "\n".join(setup),
        "tasks": found,
        "notebook": notebook,
    }


def _possible_imports(source: str) -> list[str]:
    """Return the imports from NumPy and the standard library, which the browser has."""
    lines = re.findall(r"^((?:import|from) (\w+)[^(\n]*(?:\([^)]*\))?)", source, re.M)
    return [line for line, name in lines if name == "numpy" or name in sys.stdlib_module_names]


def add_to(site: Path, notebooks: Path) -> None:
    """Make the tasks work on the built `site`'s pages of the lessons in `notebooks`."""
    if not (lessons := with_tasks(notebooks)):
        return
    folder = shutil.copytree(_HERE / "static", site / FOLDER)
    downloads.copy_to(folder)
    _pack_python(folder / "course.zip")
    for lesson in lessons:
        name = lesson["name"]
        # A script, as a page that is opened from a disk may not fetch a file.
        (folder / f"{name}.js").write_text(f"const LESSON = {json.dumps(lesson)};\n")
        head = [
            f'<link rel="stylesheet" href="../{FOLDER}/{style}.css">'
            for style in ("codemirror", "page")
        ]
        head += [f'<script defer src="../{FOLDER}/{js}.js"></script>' for js in (name, *_SCRIPTS)]
        page = site / "notebooks" / f"{name}.html"
        html = page.read_text(encoding="utf-8")
        page.write_text(html.replace("</head>", "\n".join([*head, "</head>"]), 1), encoding="utf-8")


def _pack_python(archive: Path) -> None:
    """Pack the checks as they are, so that the page and JupyterLab run the same code."""
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.write(_HERE / "runner.py", "runner.py")
        for path in (path for pattern in _PACKED for path in sorted(_PACKAGE.glob(pattern))):
            packed.write(path, path.relative_to(_PACKAGE.parent))
