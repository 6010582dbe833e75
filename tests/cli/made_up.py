"""Made-up courses, and a learner who works in them. Prose starts with # or a capital."""

from contextlib import contextmanager
from unittest.mock import Mock

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursekit import locations
from coursekit.workspace import FIRST_LESSON


def cell(source):
    is_prose = source[0] == "#" or source[0].isupper()
    return new_markdown_cell(source) if is_prose else new_code_cell(source)


def exercise(name, body="raise NotImplementedError", parameters="rows", about="Work it out."):
    check = f"exercises.{name}.check({name})"
    return f'def {name}({parameters}):\n    """{about}"""\n    {body}\n\n\n{check}'


def publish(lessons, folder=None):
    if folder is None:
        folder, lessons = locations.NOTEBOOKS, {FIRST_LESSON: ["# Start"]} | lessons
    folder.mkdir(exist_ok=True)
    for path in folder.glob("*.ipynb"):
        path.unlink()
    for name, texts in lessons.items():
        cells = [cell(text) for text in texts]
        for number, each in enumerate(cells):
            each.id = f"cell-{number:03}"
        nbformat.write(new_notebook(cells=cells), folder / name)


@contextmanager
def editing(path):
    notebook = nbformat.read(path, 4)
    yield notebook.cells
    nbformat.write(notebook, path)


def add(path, position, source):
    with editing(path) as cells:
        cells.insert(position, cell(source))


def edit(path, position, source):
    with editing(path) as cells:
        cells[position].source = source


def answer(path, name, body):
    with editing(path) as cells:
        [stub] = [each for each in cells if f"def {name}(" in each.source]
        stub.source = stub.source.replace("raise NotImplementedError", body)


def sources(path, kind=None):
    return [each.source for each in nbformat.read(path, 4).cells if kind in (None, each.cell_type)]


def contents(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.glob("*.ipynb"))}


def run_all(path):
    """Run every code cell, forgiving no error, and return the variables."""
    variables = {"exercises": Mock()}
    for source in sources(path, "code"):
        exec(source, variables)
    return variables
