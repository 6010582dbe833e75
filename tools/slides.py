"""Divide a lesson into slides, in the cell metadata that `jupyter nbconvert --to slides` reads."""

import base64
import io
import math
import re

from nbformat import NotebookNode
from PIL import Image

from coursekit.exercises.claims import is_claim

# In pixels, as measured on nbconvert's default slide.
SLIDE_HEIGHT = 700
_WIDTH = 830
_PROSE_LINE, _CODE_LINE, _GAP, _HEADING, _EQUATION, _TABLE_ROW = 32, 25, 22, 70, 85, 44
_PROSE_COLUMNS, _CODE_COLUMNS = 78, 70


def mark_slides(notebook: NotebookNode) -> None:
    """Start a slide at each heading, and wherever the next cell would not fit.

    The set-up cell and the claims are left out. Code that follows text on a slide waits for a key,
    so that a class can make the prediction that the text asks for.
    """
    set_up = next((cell for cell in notebook.cells if cell.cell_type == "code"), None)
    room, previous = 0.0, ""
    for cell in notebook.cells:
        if is_claim(cell):
            cell.metadata["slideshow"] = {"slide_type": "skip"}
            continue
        needed = _height(cell)
        is_heading = cell.cell_type == "markdown" and cell.source.startswith("#")
        # A heading by itself, as above an exercise, would make an empty slide.
        follows_heading = re.fullmatch(r"#+ .*\s*", previous)
        if cell is set_up:
            kind = "skip"
        elif is_heading or (needed > room and not follows_heading):
            kind, room = "slide", SLIDE_HEIGHT - needed
        else:
            waits = cell.cell_type == "code" and previous and not follows_heading
            kind, room = "fragment" if waits else "-", room - needed
        previous = cell.source if cell.cell_type == "markdown" else ""
        cell.metadata["slideshow"] = {"slide_type": kind}


def _height(cell: NotebookNode) -> float:
    if cell.cell_type == "markdown":
        return sum(map(_block_height, cell.source.split("\n\n")))
    outputs = sum(map(_output_height, cell.get("outputs", [])))
    return _GAP + _CODE_LINE * _lines(cell.source, _CODE_COLUMNS) + outputs


def _block_height(block: str) -> float:
    if block.startswith("#"):
        return _HEADING
    if block.startswith("$$"):
        return _EQUATION
    if block.startswith("|"):
        return _TABLE_ROW * _lines(block, _PROSE_COLUMNS)
    return _GAP + _PROSE_LINE * _lines(block, _PROSE_COLUMNS)


def _output_height(output: NotebookNode) -> float:
    data = output.get("data", {})
    if picture := data.get("image/png") or data.get("image/jpeg"):
        width, height = Image.open(io.BytesIO(base64.b64decode(picture))).size
        return _GAP + height * min(1, _WIDTH / width)
    if "text/html" in data:
        return 2 * _GAP + _PROSE_LINE * _lines(data.get("text/plain", ""), _PROSE_COLUMNS)
    return _GAP + _CODE_LINE * _lines(output.get("text", data.get("text/plain", "")), _CODE_COLUMNS)


def _lines(text: str, columns: int) -> int:
    return sum(max(1, math.ceil(len(line) / columns)) for line in text.splitlines())
