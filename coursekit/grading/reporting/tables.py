"""Read tables however Excel saved them, and write CSV files that it opens."""

import contextlib
import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit

from coursekit.grading.errors import GradingError
from coursekit.grading.files import write_whole

_FORMULA = re.compile(r"\s*[=+@-].", re.DOTALL)
_NUMBER = re.compile(r"(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d\d?)?")


class Row(dict[str, str]):
    """A row's cells, by their headings in lower case. A column that is absent reads as empty."""

    place = ""
    """The file and the row, for messages."""

    def __missing__(self, heading: str) -> str:
        return ""

    def number(self, heading: str, most: float = float("inf")) -> float | None:
        """Return the points in a cell, with a decimal point or comma, or None if it is empty."""
        text = self[heading]
        if not text:
            return None
        if not _NUMBER.fullmatch(text) or float(text.replace(",", ".")) > most:
            limit = f" from 0 to {most:g}" * (most < float("inf"))
            raise GradingError(
                f"{self.place}: {heading} is {text!r}, but should be a number{limit}."
            )
        return float(text.replace(",", "."))


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[Row]
    has_semicolons: bool = False


def saved_as(path: Path) -> list[Path]:
    """Return the CSV file, and what Excel's Save As made of it, as far as they exist."""
    return [each for each in map(path.with_suffix, [".csv", ".txt", ".xlsx"]) if each.exists()]


def read_table(path: Path, is_header: Callable[[Collection[str]], bool], expected: str) -> Table:
    """Read the rows below the first that `is_header`, from a workbook or from text."""
    content = path.read_bytes()
    if content.startswith(b"PK\x03\x04"):
        readings = _sheets(path, content)
    else:
        text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
        readings = {delimiter: _lines(path, text or "", delimiter) for delimiter in ",;\t"}

    headers = []
    for name, lines in readings.items():
        with contextlib.suppress(GradingError):  # The wrong delimiter makes quotes look bad.
            for number, line in enumerate(lines, start=1):
                cells = [" ".join(_unguarded(cell).split()) for cell in line]
                if is_header([cell.lower() for cell in cells]):
                    headers.append((number, name, _distinct(cells)))
                    break
    if not headers:
        raise GradingError(f"{path} has no row of headings. I expected {expected}.")
    # With the wrong delimiter, a later row such as "Student, Test" can pass for the headings.
    start, name, headings = min(headers, key=lambda header: (header[0], -len(header[2])))
    rows = []
    for number, line in enumerate(readings[name], start=start + 1):
        cells = [_unguarded(cell) for cell in line]
        if any(cells) and cells != headings:  # Sheets that are pasted together repeat them.
            rows.append(_row(headings, cells, f"{path}, row {number}"))
    return Table(list(filter(None, headings)), rows, name == ";")


def _lines(path: Path, text: str, delimiter: str) -> Iterator[list[str]]:
    lines = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, strict=True, skipinitialspace=True
    )
    try:
        yield from lines
    except csv.Error as error:
        raise GradingError(f"{path}, line {lines.line_num}: bad quotes ({error}).") from None


def _sheets(path: Path, content: bytes) -> dict[str, Iterator[list[str]]]:
    import openpyxl

    try:
        book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, ValueError, SyntaxError) as error:
        raise GradingError(f"{path} is not an Excel workbook that I can read ({error}).") from None
    return {
        sheet.title: ([_as_shown(cell) for cell in row] for row in sheet.iter_rows())
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    }


def _as_shown(cell: Any) -> str:
    """A workbook holds -10% as -0.1, which would be another override."""
    if not isinstance(cell.value, int | float):
        return str(cell.value or "")
    if "%" in cell.number_format:
        return f"{cell.value * 100:.10g}%"
    return f"{cell.value:.15g}"


def _distinct(headings: list[str]) -> list[str]:
    """Number the repeats, so that no column hides another."""
    lower = [heading.lower() for heading in headings]
    return [
        f"{heading} ({n + 1})" if heading and (n := lower[:i].count(lower[i])) else heading
        for i, heading in enumerate(headings)
    ]


def _row(headings: list[str], cells: list[str], place: str) -> Row:
    row = Row()
    row.place = place
    for position, cell in enumerate(cells):
        heading = headings[position].lower() if position < len(headings) else ""
        if cell and not heading:
            raise GradingError(
                f"{place}: {cell[:40]!r} has no heading. Give its column one, "
                "or put quotes round a value that holds a comma."
            )
        row[heading] = cell
    return row


def _unguarded(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell).strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def write_table(
    path: Path, headings: Sequence[str], rows: Iterable[Mapping[str, Any]], semicolons: bool = False
) -> None:
    """Write rows that are keyed by the headings in lower case. Text never becomes a formula."""

    def written(value: Any) -> str:
        if isinstance(value, int | float):
            return f"{round(value, 4):.10g}".replace(".", "," if semicolons else ".")
        return "'" * bool(_FORMULA.match(value or "")) + (value or "")

    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if semicolons else ",")
    writer.writerow(map(written, headings))
    writer.writerows([written(row.get(each.lower())) for each in headings] for row in rows)
    # Without the byte order mark, Excel garbles accents.
    write_whole(path, text.getvalue(), "utf-8-sig")
