"""Merge the files that the marking page saves into the marks. Each entry is taken only once."""

import json
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coursekit.datasets.listing import is_ignored
from coursekit.grading.errors import GradingError
from coursekit.grading.files import digest
from coursekit.grading.reporting.folder import ClassRecord
from coursekit.grading.reporting.marks import DISPUTED, Marks, Place, Places, mark_of, row_key
from coursekit.grading.reporting.records import Scheme
from coursekit.grading.reporting.tables import Row

FORMAT = 1


@dataclass(frozen=True)
class Entry:
    """What one marker last typed for one answer."""

    marker: str
    browser: str
    """Tells apart two people who were sent the same page."""
    time: float
    row: Row
    seen: str
    """The `basis` of what the page showed, before they typed."""
    is_checked: bool
    """Whether they typed the mark itself, and so answered any flag."""


def basis(row: Row) -> str:
    """Return a fingerprint of what a marker is shown of a row."""
    words = unicodedata.normalize("NFC", f"{row['comment']} {row['check']}").split()
    return digest(mark_of(row), words)[:12]


def lasting_key(place: Place) -> str:
    return row_key(place[0].names[0], place[1])


def merge_returned(out: Path, marks: Marks, scheme: Scheme, kept: ClassRecord) -> None:
    """Add what is new in `returned/` to `marks`, and flag the marks that disagree."""
    places = Places(kept.students, scheme).by_key
    files = [path for path in sorted(out.glob("returned/*")) if not is_ignored(path.name)]
    newest: dict[tuple[Place, str], Entry] = {}
    for entry in sorted((e for path in files for e in _read(path, scheme)), key=lambda e: e.time):
        if place := places.get(entry.row["key"].partition("-")[0]):
            newest[place, entry.browser] = entry
        else:
            marks.warnings.append(f"{entry.row.place} fits no submission, and is not counted.")

    for (place, browser), entry in newest.items():
        taken = kept.returned.setdefault(lasting_key(place), {})
        if browser not in taken or entry.time > taken[browser]["time"]:
            marks.rows[place] = _merged(marks.rows.get(place, Row()), entry, taken)
            mark = mark_of(entry.row)
            taken[browser] = {"marker": entry.marker, "mark": mark, "time": entry.time}


def _merged(old: Row, entry: Entry, taken: dict[str, dict[str, Any]]) -> Row:
    before, mark = mark_of(old), mark_of(entry.row)
    givers = {browser: each["marker"] for browser, each in taken.items() if each["mark"] == before}
    if entry.seen == basis(old):
        return Row(old | entry.row | ({"check": ""} if entry.is_checked else {}))
    if list(givers) == [entry.browser]:  # They thought again.
        return Row(old | entry.row)

    lines = [*old["comment"].splitlines(), *entry.row["comment"].splitlines()]
    both = {"comment": "\n".join(dict.fromkeys(lines))}
    if before is None:
        return Row(old | entry.row | both)
    if mark in (None, before):
        return Row(old | both)
    others = [name for browser, name in givers.items() if browser != entry.browser]
    comment = f" ({' '.join(entry.row['comment'].split())})" if entry.row["comment"] else ""
    flag = (
        f"{DISPUTED}: {' and '.join(others) or 'marks.csv'} gave {before:g}, and {entry.marker} "
        f"gave {mark:g}{comment}. There is no total until you settle the mark and clear this cell."
    )
    return Row(old | {"check": f"{old['check']} {flag}".strip()})


def _read(path: Path, scheme: Scheme) -> Iterator[Entry]:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != FORMAT:
            raise GradingError(f"{path} was written by a newer coursekit. Upgrade this one.")
        if stored["assignment"] != scheme.name:
            raise GradingError(f"{path} has marks for {stored['assignment']}, not {scheme.name}.")
        for number, each in enumerate(stored["marks"], start=1):
            row = Row(
                {name: str(each[name]).strip() for name in ("key", "mark", "comment", "out_of")}
            )
            row.place = f"{path}, mark {number}"
            mark_of(row, row.number("out_of") or 0)
            marker, browser = str(stored["marker"]), str(stored["browser"])
            yield Entry(marker, browser, float(each["time"]), row, each["seen"], each["isChecked"])
    except (ValueError, KeyError, TypeError, OSError):
        raise GradingError(
            f"{path} is not a file that the marking page saved. Move it away, and ask its marker "
            'to press "Save marks" again.'
        ) from None
