"""Read a notebook that may have been through anything."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from coursekit.grading.errors import Ungradable

TEXT_STUB = "YOUR ANSWER HERE"
BY_HAND = ("written", "code", "figure", "task")
"""The roles of the cells that a person marks."""
_MOST_CELLS, _MOST_CHARACTERS = 2000, 10_000_000
PASTED_PICTURE = re.compile(r"data:image/[\w.+-]{1,20};base64,[A-Za-z0-9+/=]*")
_SAVED_PICTURE = re.compile(r'image/[\w.+-]+(?:;base64,|": )("[^"]*"|\[[^]]*\]|[A-Za-z0-9+/=]*)')


@dataclass(frozen=True)
class Cell:
    kind: str
    source: str
    names: tuple[str, ...] = ()
    """Its id and its nbgrader id, as far as they survive."""
    role: str = ""
    """One of "set-up", "demonstration", "answer", "test" or `BY_HAND`, where that is known."""
    stored: Any = field(default=None, compare=False, repr=False)
    """The cell as the file has it, with its outputs and attachments."""

    @property
    def outputs(self) -> list[dict[str, Any]]:
        found = look_up(self.stored, "outputs")
        return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []

    @property
    def pictures(self) -> list[str]:
        """The encoded pictures that were saved with it: drawn, attached or pasted."""
        saved = [look_up(self.stored, "attachments"), [each.get("data") for each in self.outputs]]
        if self.kind != "code":
            saved.append(look_up(self.stored, "source"))
        return _SAVED_PICTURE.findall(json.dumps(saved))


@dataclass(frozen=True)
class Notebook:
    cells: tuple[Cell, ...]
    assignment: str = ""
    """The assignment that it was released for, if its metadata survives."""
    handout: Any = field(default=None, compare=False)
    """What its metadata says that the learners were given. Only their own check trusts it."""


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
    about = look_up(stored, "metadata", "coursekit")
    return Notebook(cells, _text(look_up(about, "assignment")), look_up(about, "handout"))


def _stored_cells(stored: Any) -> Any:
    if "cells" in stored:
        return stored["cells"]
    # In nbformat 3, cells are in worksheets, and code is called input.
    cells = [cell for sheet in stored["worksheets"] for cell in sheet["cells"]]
    return [{"source": cell.get("input")} | cell for cell in cells]


def _read_cell(cell: Any) -> Cell:
    kind, about = str(cell["cell_type"]), look_up(cell, "metadata", "nbgrader")
    source = "".join(cell.get("source") or "").replace("\r\n", "\n")
    names = (_text(look_up(cell, "id")), _text(look_up(about, "grade_id")))
    role = ""
    if look_up(about, "solution"):
        role = "written" if kind != "code" else "code" if look_up(about, "grade") else "answer"
    elif look_up(about, "task"):
        role = "task"
    if kind != "code":
        source = PASTED_PICTURE.sub("a picture: see the notebook", source)
    return Cell(kind, source.encode(errors="replace").decode().rstrip(), names, role, cell)


def look_up(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""
