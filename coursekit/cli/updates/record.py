"""What a copy of a lesson held when it was handed out, so that the learner's work stands out.

The record is in the copy's own metadata. It therefore stays true of the file, even when an old
tab saves an old text over a new one. It holds a short hash of each line of each cell.
"""

import hashlib
import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from nbformat import NotebookNode

_KEY = "coursekit_copy"


@dataclass(frozen=True)
class Record:
    """`version` tells one text of a lesson from another, and `stamp` one copy from another."""

    name: str
    version: str
    stamp: str
    cells: dict[str, str]

    def store_in(self, notebook: NotebookNode) -> None:
        notebook.metadata[_KEY] = asdict(self)


def record_of(notebook: NotebookNode, name: str) -> Record | None:
    """Return the record of the file `name`, or None if it was not handed out under that name."""
    if stored := notebook.metadata.get(_KEY):
        return Record(**stored) if stored["name"] == name else None
    if "coursekit_version" in notebook.metadata and name in _first_release():
        return Record(name, "0.1.0", "", _first_release()[name])
    return None


def version_of(lesson: NotebookNode) -> str:
    """Return a hash of the lesson's text and pictures. Outputs and slide types do not count."""
    text = [(cell.cell_type, cell.source, cell.get("attachments", {})) for cell in lesson.cells]
    return hashlib.sha256(json.dumps(text).encode()).hexdigest()[:16]


def hash_line(line: str) -> str:
    return hashlib.shake_128(line.rstrip().encode(errors="replace")).hexdigest(3)


def hash_lines(source: str) -> list[str]:
    return [hash_line(line) for line in source.rstrip().split("\n")]


def hash_cells(cells: list[NotebookNode]) -> dict[str, str]:
    """Return what a record holds of these cells, by their ids."""
    return {cell.id: " ".join(hash_lines(cell.source)) for cell in cells}


@cache
def _first_release() -> dict[str, dict[str, str]]:
    """Release 0.1.0 kept no record in its copies. This file has theirs, and never changes."""
    return json.loads(Path(__file__).with_name("first_release.json").read_bytes())
