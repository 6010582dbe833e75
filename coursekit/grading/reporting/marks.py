"""`marks.csv`: the written answers go out in it, and a marker's points come back."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from coursekit.grading.errors import GradingError
from coursekit.grading.files import digest
from coursekit.grading.reporting.records import Given, Record, Scheme
from coursekit.grading.reporting.tables import Row, Table, read_table, write_table

HEADINGS = ["student", "question", "answer", "mark", "out_of", "comment", "check", "key"]
_NEEDED = {"student", "question", "mark"}
_NOT_FOUND = "No answer was found, so it counts as 0. Enter a mark to confirm or change that."
_CHANGED = "The answer changed after it was marked. Clear this cell once you have looked."


def read_marks(path: Path, scheme: Scheme) -> Table:
    """Read the file if it exists, and check that each mark is within its question's points."""
    if not path.exists():
        return Table(HEADINGS, [])
    table = read_table(path, _NEEDED.issubset, "student, question and mark")
    for row in table.rows:
        row.number("mark", scheme.written.get(row["question"], float("inf")))
    return table


def merge_marks(
    path: Path, scheme: Scheme, records: Sequence[Record], semicolons: bool
) -> list[str]:
    """Give the records their marks, bring the file up to date, and return any warnings.

    No row that holds a marker's work is ever dropped, nor any column that they added.
    """
    table = read_marks(path, scheme)
    extra = [heading for heading in table.headings if heading.lower() not in HEADINGS]
    typed = ["mark", "comment", *map(str.lower, extra)]
    places = {
        _key(record.student, question): (record, question)
        for question in scheme.written
        for record in records
    }
    found: dict[str, Row] = {}
    strays = []
    for row in (row for row in table.rows if any(row[heading] for heading in typed)):
        # Excel turns a student called 007 into 7, but leaves the key alone.
        key = row["key"].partition("-")[0].lower() or _key(row["student"], row["question"])
        if key not in places:
            strays.append(row)
        elif any(found.setdefault(key, row)[heading] != row[heading] for heading in typed):
            raise GradingError(
                f"{row.place} marks the same answer as {found[key].place}. Keep one."
            )

    rows: list[dict[str, Any]] = []
    warnings = [f"{row.place} fits no submission. It is kept, but not counted." for row in strays]
    for key, (record, question) in places.items():
        if question not in record.answers and key not in found:
            continue
        old, most = found.get(key, Row()), scheme.written[question]
        answer = record.answers.get(question, old["answer"])
        new_key = f"{key}-{digest(answer)[:6]}" if question in record.answers else old["key"]
        mark = old.number("mark", most)
        has_changed = mark is not None and old["key"].lower() not in ("", new_key)
        check = _CHANGED if has_changed else old["check"]
        warnings += [f"{path.name}, {record.student}, {question}: {check}"] * bool(check)
        if mark is None and record.answers.get(question) == "":
            warnings.append(f"{path.name}, {record.student}, {question}: {_NOT_FOUND}")
        record.marks[question] = Given(mark, old["comment"])
        fresh = {"student": record.student, "question": question, "answer": answer, "mark": mark}
        rows.append(old | fresh | {"out_of": most, "check": check, "key": new_key})
    rows += [row | {"mark": row.number("mark")} for row in strays]
    if rows:
        write_table(path, HEADINGS + extra, rows, semicolons or table.has_semicolons)
    return warnings


def _key(student: str, question: str) -> str:
    return f"k{digest(student, question)[:12]}"
