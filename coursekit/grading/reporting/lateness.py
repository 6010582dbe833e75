"""The late rule: a share of the maximum for each day begun after a student's deadline."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from dateutil import parser

from coursekit.grading.errors import GradingError
from coursekit.grading.reporting.enrolment import Enrolment
from coursekit.grading.reporting.folder import ClassRecord
from coursekit.grading.reporting.records import Given, Record, Scheme
from coursekit.grading.reporting.students import Student, find
from coursekit.grading.reporting.tables import read_table, saved_as

_SHOWN = "%d %B %Y, %H:%M"


@dataclass(frozen=True)
class Extension:
    due: datetime | None = None
    handed_in: datetime | None = None


def read_time(text: str, place: str) -> datetime:
    """Read a date with its time of day, unless it could mean two things.

    >>> read_time("Monday, 4 January 2027, 9:00 PM", "the worksheet")
    datetime.datetime(2027, 1, 4, 21, 0)
    """
    may_swap = not re.match(r"\s*\d{4}\D", text)
    try:
        # Whatever the text leaves out or leaves open comes out differently in the two readings.
        first = parser.parse(text, default=datetime(2000, 1, 1, 1))
        second = parser.parse(text, default=datetime(2004, 3, 3, 3), dayfirst=may_swap)
        # A workbook holds a date that has no time as its first midnight.
        if first == second and not first.tzinfo and not text.endswith(" 00:00:00"):
            return first
    except (ValueError, OverflowError):
        pass
    raise GradingError(
        f"{place}: I cannot be sure when {text!r} is. Write it like 4 March 2027 17:00, with no "
        "time zone. In Excel, put a ' in front, so that it stays as you typed it."
    )


def read_extensions(out: Path, students: Sequence[Student]) -> dict[Student, Extension]:
    extensions: dict[Student, Extension] = {}
    for path in saved_as(out / "extensions.csv"):
        for row in read_table(path, {"student", "due"}.issubset, "student and due").rows:
            if not (student := find(students, row["student"])):
                raise GradingError(f"{row.place}: nobody in grades.csv is {row['student']!r}.")
            times = [row[heading].lstrip("'") for heading in ("due", "handed_in")]
            extension = Extension(*(read_time(t, row.place) if t else None for t in times))
            if extensions.setdefault(student, extension) != extension:
                raise GradingError(f"{row.place} gives {student.name} other times. Keep one.")
    return extensions


def apply_late_rule(
    kept: ClassRecord,
    extensions: dict[Student, Extension],
    enrolment: Enrolment,
    scheme: Scheme,
    records: Sequence[Record],
) -> list[str]:
    """Give each record its penalty, and return any warnings. A group shares its times."""
    if not kept.due:
        return ["extensions.csv does nothing until you give --due."] if extensions else []
    sharing = defaultdict(list)
    for record in records:
        if record.file:
            sharing[(record.lead or record).who].append(record)

    untimed = []
    for owner, members in sharing.items():
        own = [extensions.get(member.who, Extension()) for member in members]
        due = max((e.due for e in own if e.due), default=datetime.fromisoformat(kept.due))
        times = [each.handed_in for each in own if each.handed_in]
        is_newer_than_roster = any(each.added > kept.roster_changed for each in owner.uploads[1:])
        if not times and not is_newer_than_roster:
            times = _times_in_roster(members, enrolment)
        if not times:
            # Only Canvas's file names vouch that work came in time.
            untimed += [owner.name] if owner.sender.late is not False else []
            continue
        days = max(math.ceil((max(times) - due) / timedelta(days=1)), 0)
        reason = f"It was due on {due:{_SHOWN}}, and came on {max(times):{_SHOWN}}."
        points = round(scheme.most * min(days * kept.late_penalty / 100, 1), 6)
        for member in members:
            member.late = days > 0
            member.penalty = Given(points, reason) if points else None
    if not untimed:
        return []
    return [
        f"The roster does not say when these came, so they have no late penalty: "
        f"{'; '.join(untimed)}. Give a fresh grading worksheet, or handed_in in extensions.csv."
    ]


def _times_in_roster(members: Sequence[Record], enrolment: Enrolment) -> list[datetime]:
    people = [enrolment.people[each.who] for each in members if each.who in enrolment.people]
    cells = [person.row["last modified (submission)"] for person in people]
    return [read_time(cell, "The roster") for cell in cells if cell.strip("-")]
