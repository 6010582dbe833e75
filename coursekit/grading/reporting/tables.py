"""Read and write CSV files that people open in Excel."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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


def read_table(path: Path, is_header: Callable[[Collection[str]], bool], expected: str) -> Table:
    """Read the rows below the first that `is_header`, with commas, semicolons or tabs between."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise GradingError(
            f'{path} is not UTF-8 text. In Excel, choose Save As, and the type "CSV UTF-8".'
        ) from None
    for delimiter in ",;\t":
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
        headings: list[str] = []
        rows = []
        try:
            for number, line in enumerate(lines, start=1):
                cells = [_unguarded(cell) for cell in line]
                if headings and any(cells):
                    rows.append(_row(headings, cells, f"{path}, row {number}"))
                elif not headings and is_header([cell.lower() for cell in cells]):
                    headings = _distinct(cells)
        except csv.Error as error:
            if headings:
                raise GradingError(
                    f"{path}, line {lines.line_num}: bad quotes ({error})."
                ) from None
        if headings:
            return Table(list(filter(None, headings)), rows, delimiter == ";")
    raise GradingError(f"{path} has no row of headings. I expected {expected}.")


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
