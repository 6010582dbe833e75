"""`marks.csv`: the written answers go out in it, and a marker's points come back.

The record remembers every row that holds a marker's work, so a sheet that lacks one loses nothing.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from coursekit.grading.errors import GradingError
from coursekit.grading.files import digest
from coursekit.grading.reporting.folder import ClassRecord, back_up
from coursekit.grading.reporting.records import Given, Record, Scheme
from coursekit.grading.reporting.students import Student, find
from coursekit.grading.reporting.tables import Row, Table, read_table, saved_as, write_table

HEADINGS = ["student", "question", "answer", "mark", "out_of", "comment", "check", "key"]
_OURS = {"student", "question", "answer", "out_of", "check", "key", ""}
_WITHDRAWN = "none"
_MOST_IN_A_CELL = 30_000  # Excel spills a cell of over 32,767 characters into the next rows.
# What Excel makes of a student whose name looks like a long number or a date.
_MANGLED = re.compile(r"\d([.,]\d+)?E\+\d+|\d+-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d+|\d+/\d+/\d+")

_NOT_FOUND = "No answer was found, so it counts as 0. Enter a mark to confirm or change that."
_CHANGED = "The answer changed after it was marked. Clear this cell once you have looked."
_REPOINTED = (
    "It was marked out of {:g}, but the question's points have changed. "
    "There is no total until you correct the mark and clear this cell."
)
DISPUTED = "The markers disagree"
_MARKED_OUT_OF = re.compile(r"It was marked out of ([\d.]+),.*?clear this cell\.")

Place = tuple[Student, str]


@dataclass
class Marks:
    """All that markers have typed, by student and question."""

    rows: dict[Place, Row] = field(default_factory=dict)
    strays: list[Row] = field(default_factory=list)
    """Rows that fit no student or no question."""
    headings: list[str] = field(default_factory=HEADINGS.copy)
    has_semicolons: bool = False
    sheets: dict[str, list[str]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def row_key(student: str, question: str) -> str:
    return f"k{digest(student, question)[:12]}"


def read_sheet(path: Path) -> Table:
    return read_table(path, {"student", "question", "mark"}.issubset, "student, question and mark")


def read_marks(out: Path, scheme: Scheme, kept: ClassRecord) -> Marks:
    """Read and check every sheet of marks, and fill in what only the record still has."""
    places = Places(kept.students, scheme)
    remembered, old_strays = places.sort_out([Row(row) for row in kept.marks], are_checked=False)
    marks = Marks()
    for path in saved_as(out / "marks.csv"):
        table = read_sheet(path)
        _add_headings(marks, table.headings)
        if path.suffix == ".csv":
            marks.rows, marks.strays = places.sort_out(table.rows)
            marks.has_semicolons = table.has_semicolons
        else:
            # Only marks.csv is kept up to date, so of another sheet only fresh edits count.
            seen = set(kept.sheets.get(path.name, []))
            marks.sheets[path.name] = [digest(row) for row in table.rows]
            edited, strays = places.sort_out([row for row in table.rows if digest(row) not in seen])
            _take_edits(marks, edited, remembered)
            marks.strays += [row for row in strays if row not in marks.strays]
    _restore(marks, remembered)

    gone = {row["key"] for row in old_strays} - {row["key"] for row in marks.strays}
    if gone:
        marks.warnings.append(
            f"Rows that fitted no submission are gone from marks.csv ({len(gone)}). "
            "backups/ has them."
        )
    for (_, question), row in marks.rows.items():
        mark_of(row, max(_marked_out_of(row) or 0, scheme.written[question]))
    return marks


class Places:
    """Says which student and question a row is about, and refuses a row that says two things."""

    def __init__(self, students: Sequence[Student], scheme: Scheme) -> None:
        self.students, self.questions = students, scheme.written
        self.by_key = {
            row_key(name, question): (student, question)
            for student in students
            for name in student.names
            for question in scheme.written
        }

    def sort_out(
        self, rows: Sequence[Row], are_checked: bool = True
    ) -> tuple[dict[Place, Row], list[Row]]:
        """Return the rows that hold a marker's work: those with a place, and those without."""
        placed: dict[Place, Row] = {}
        strays = []
        for row in filter(_typed, rows):
            place = self._place(row) if are_checked else self.by_key.get(_key(row))
            if not place:
                strays.append(row)
            elif _typed(placed.setdefault(place, row)) != _typed(row) and are_checked:
                raise _disagreement(row, placed[place])
        return placed, strays

    def _place(self, row: Row) -> Place | None:
        student, question = find(self.students, row["student"]), row["question"].lower()
        asked = [each for each in self.questions if each.lower() == question]
        named = (student, asked[0]) if student and asked else None
        keyed = self.by_key.get(_key(row))
        if not row["key"] or keyed == named:
            return named
        if keyed and not student and asked == [keyed[1]] and _may_mean(row["student"], keyed[0]):
            return keyed
        owner = f"{keyed[0].name}, {keyed[1]}" if keyed else "another answer"
        raise GradingError(
            f"{row.place} is for {row['student']}, {row['question']}, but has the key of {owner}. "
            "If you copied the row, empty its key. If you sorted only some of the columns, undo "
            "that, or take the last sheet from backups/."
        )


def _may_mean(typed: str, student: Student) -> bool:
    return student.answers_to(typed) or bool(_MANGLED.fullmatch(typed))


def _key(row: Row) -> str:
    """The first half of a key stands for the student and the question, the rest for the answer."""
    return row["key"].partition("-")[0].lower()


def _typed(row: Row) -> dict[str, str]:
    """Return the mark, the comment, and what is in any column that a marker added."""
    typed = {heading: cell for heading, cell in row.items() if cell and heading not in _OURS}
    if "mark" in typed:
        typed["mark"] = re.sub(r"\.0*$|(\.\d*?[1-9])0+$", r"\1", typed["mark"].replace(",", "."))
    return typed


def _disagreement(row: Row, other: Row) -> GradingError:
    return GradingError(f"{row.place} marks the same answer as {other.place}. Keep one.")


def _add_headings(marks: Marks, headings: Sequence[str]) -> None:
    known = {heading.lower() for heading in marks.headings}
    marks.headings += [heading for heading in headings if heading.lower() not in known]


def _take_edits(marks: Marks, edited: dict[Place, Row], remembered: dict[Place, Row]) -> None:
    for place, row in edited.items():
        before = _typed(remembered.get(place, Row()))
        if _typed(row) == before:
            continue
        if place in marks.rows and _typed(marks.rows[place]) not in (before, _typed(row)):
            raise _disagreement(row, marks.rows[place])
        marks.rows[place] = row


def _restore(marks: Marks, remembered: dict[Place, Row]) -> None:
    """Put back what an older or another marker's sheet lacks."""
    restored = []
    for place, old in remembered.items():
        row = marks.rows.get(place, Row())
        if not _typed(row) or (old["mark"] and not row["mark"]):
            restored.append(f"{place[0].name}, {place[1]}")
            merged = Row(old | _typed(row))
        elif _typed(row).get("mark") == _typed(old).get("mark"):
            merged = Row(old | row)  # Columns that the sheet lacks.
        else:
            continue
        merged.place = row.place
        marks.rows[place] = merged
        _add_headings(marks, list(_typed(merged)))
    if restored:
        marks.warnings.append(
            f"marks.csv had lost {len(restored)} of its marks or comments, as when one sheet is "
            f"saved over another. They are put back: {'; '.join(restored[:5])}"
            f"{'; ...' if len(restored) > 5 else '.'} To withdraw a mark, type {_WITHDRAWN}."
        )


def mark_of(row: Row, most: float = float("inf")) -> float | None:
    return None if row["mark"].lower() == _WITHDRAWN else row.number("mark", most)


def _marked_out_of(row: Row) -> float | None:
    """Return the points that the marker had in view, unless they have since looked again."""
    flag = _MARKED_OUT_OF.search(row["check"])
    return float(flag[1]) if flag else row.number("out_of")


def apply_marks(marks: Marks, scheme: Scheme, records: Sequence[Record]) -> list[str]:
    """Give the records their marks, bring the rows up to date, and return any warnings."""
    warnings = marks.warnings + [
        f"{row.place} fits no submission. It is kept, but not counted." for row in marks.strays
    ]
    for question, most in scheme.written.items():
        for record in records:
            place = (record.who, question)
            if place not in marks.rows and (record.lead or question not in record.answers):
                continue
            row = marks.rows[place] = _renewed(marks.rows.get(place, Row()), record, question, most)
            record.marks[question] = Given(mark_of(row), row["comment"])
            if _MARKED_OUT_OF.search(row["check"]) or DISPUTED in row["check"]:
                record.unsettled.add(question)
            if row["check"]:
                record.notes.append(f"marks.csv, {question}: {row['check']}")
            if not row["mark"] and record.answers.get(question) == "":
                warnings.append(f"marks.csv, {record.student}, {question}: {_NOT_FOUND}")
        for record in records:
            _take_groups_mark(record, question)
    return warnings


def _take_groups_mark(record: Record, question: str) -> None:
    """A member has the group's mark, unless they were given one of their own."""
    if not record.lead or question not in record.lead.marks:
        return
    own, shared = record.marks.get(question, Given(None)), record.lead.marks[question]
    if own.score is None:
        record.marks[question] = Given(shared.score, own.comment or shared.comment)
        record.unsettled |= record.lead.unsettled & {question}
    elif own.score != shared.score:
        record.notes.append(f"marks.csv, {question}: their mark is not their group's.")


def _renewed(old: Row, record: Record, question: str, most: float) -> Row:
    """Return the row with the student's present name and answer, and a flag on what has moved."""
    answer, marked_answer = old["answer"], old["key"].partition("-")[2].lower()
    present_answer = marked_answer
    if question in record.answers:
        answer = record.answers[question]
        # An inherited answer has been through a spreadsheet, so it is no basis for comparison.
        if not (record.who.inherited and marked_answer):
            present_answer = digest(answer)[:6]
    if len(answer) > _MOST_IN_A_CELL:
        answer = f"{answer[:_MOST_IN_A_CELL]} [marking.html has the rest]"

    checks = [_MARKED_OUT_OF.sub("", old["check"]).strip()]
    is_marked = mark_of(old) is not None
    if is_marked and marked_answer not in ("", present_answer) and _CHANGED not in old["check"]:
        checks.append(_CHANGED)
    out_of = _marked_out_of(old) or most
    if is_marked and abs(out_of - most) > 1e-4:
        checks.append(_REPOINTED.format(out_of))
    fresh = {
        "student": record.student,
        "question": question,
        "answer": answer,
        "mark": old["mark"] if is_marked else "",
        "out_of": f"{most:g}",
        "check": " ".join(checks).strip(),
        "key": f"{row_key(record.student, question)}-{present_answer}",
    }
    return Row(old | fresh)


def remember_marks(marks: Marks, kept: ClassRecord) -> None:
    kept.marks = [dict(row) for row in [*marks.rows.values(), *marks.strays] if _typed(row)]
    kept.sheets = marks.sheets


def write_marks(out: Path, marks: Marks, scheme: Scheme, semicolons: bool) -> None:
    """Write `marks.csv`, with every row and column that holds a marker's work."""
    questions = list(scheme.written)
    places = sorted(marks.rows, key=lambda at: (questions.index(at[1]), at[0].name.casefold()))
    rows: list[dict[str, Any]] = [
        row | {"mark": mark_of(row), "out_of": row.number("out_of")}
        for row in [*(marks.rows[place] for place in places), *marks.strays]
    ]
    for path in saved_as(out / "marks.csv"):
        back_up(path, out)
    if rows:
        write_table(out / "marks.csv", marks.headings, rows, semicolons or marks.has_semicolons)
