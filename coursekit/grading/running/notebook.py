"""Read a notebook that may have been through anything, and find the written answers in it."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from coursekit.grading.errors import Ungradable

TEXT_STUB = "YOUR ANSWER HERE"
_MOST_CELLS, _MOST_CHARACTERS = 2000, 2_000_000
_LONGEST_ANSWER = 20_000


@dataclass(frozen=True)
class Cell:
    kind: str
    source: str
    names: tuple[str, ...] = ()
    """Its id and its nbgrader id, as far as they survive."""


@dataclass(frozen=True)
class Notebook:
    """A notebook without its outputs."""

    cells: tuple[Cell, ...]
    assignment: str = ""
    """The assignment that it was released for, if its metadata survives."""


def read_notebook(content: bytes) -> Notebook:
    """Take what grading needs. nbformat would refuse files that JupyterLab opens happily."""
    if not content.strip():
        raise Ungradable("empty", "The file is empty.")
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError) as error:
        note = f"The file is not JSON, as a notebook is: {error}."
        raise Ungradable("not a notebook", note) from None
    try:
        cells = tuple(map(_read_cell, _stored_cells(stored)))
    except (KeyError, TypeError, AttributeError):
        raise Ungradable("not a notebook", "The file is JSON, but has no readable cells.") from None
    if not any(cell.source for cell in cells):
        raise Ungradable("empty", "The notebook has nothing in it.")
    if len(cells) > _MOST_CELLS or sum(len(cell.source) for cell in cells) > _MOST_CHARACTERS:
        note = (
            f"It has over {_MOST_CELLS:,} cells, or over {_MOST_CHARACTERS:,} characters in them."
        )
        raise Ungradable("too large", note)
    return Notebook(cells, _look_up(stored, "metadata", "coursekit", "assignment"))


def _stored_cells(stored: Any) -> Any:
    if "cells" in stored:
        return stored["cells"]
    # In nbformat 3, cells are in worksheets, and code is called input.
    cells = [cell for sheet in stored["worksheets"] for cell in sheet["cells"]]
    return [{"source": cell.get("input")} | cell for cell in cells]


def _read_cell(cell: Any) -> Cell:
    source = "".join(cell.get("source") or "").replace("\r\n", "\n")
    names = (_look_up(cell, "id"), _look_up(cell, "metadata", "nbgrader", "grade_id"))
    return Cell(str(cell["cell_type"]), source.encode(errors="replace").decode().rstrip(), names)


def _look_up(data: Any, *keys: str) -> str:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, str) else ""


def written_answer(notebook: Notebook, name: str, prompt: str, given: Collection[Cell]) -> str:
    """Return the text in the answer's cell, or under its prompt, up to the next given cell."""
    sources = {cell.source for cell in given} - {TEXT_STUB}
    other_names = {each for cell in given for each in cell.names} - {name, ""}
    pieces, is_inside = [], False
    for cell in notebook.cells:
        if name in cell.names:
            is_inside, text = True, cell.source
        elif prompt and cell.source.startswith(prompt):
            is_inside, text = True, cell.source.removeprefix(prompt)
        else:
            is_inside &= cell.source not in sources and not other_names & set(cell.names)
            text = cell.source if is_inside else ""
        pieces.append(text.replace(TEXT_STUB, "").strip())
    answer = "\n\n".join(dict.fromkeys(filter(None, pieces)))
    return answer[:_LONGEST_ANSWER] + " [cut short]" * (len(answer) > _LONGEST_ANSWER)
