"""Match submissions to the class list, and write the file that Canvas or Moodle imports."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from coursekit.grading.errors import GradingError
from coursekit.grading.reporting.collect import Submission
from coursekit.grading.reporting.records import Record, Scheme
from coursekit.grading.reporting.tables import Row, read_table, write_table
from coursekit.grading.results import GRADED, MISSING, UNMATCHED, Result

_NAME_PARTS = ["first name", "firstname", "last name", "lastname", "surname"]
_NAMES = ["student", "full name", "name", *_NAME_PARTS]
_LOGINS = ["id", "sis user id", "sis login id", "id number", "username", "email address", "email"]
# What each importer needs beside the grades. Canvas wants them in the order of its export.
_KEPT = [*_NAMES, *_LOGINS, "integration id", "root account", "section", "identifier"]
_MOODLE_NEEDS = "last modified (grade)"
_EXPECTED = (
    "Canvas's gradebook export, Moodle's grading worksheet or gradebook export, in English, "
    "or a list with a column called student"
)


@dataclass(frozen=True)
class Roster:
    lms: str
    """"Canvas", "Moodle" for its grading worksheet, or "" for any other list."""
    headings: list[str]
    people: list[Row]
    column: str
    """The heading that the grades go under."""
    out_of: float | None
    """What the LMS marks this assignment out of, if the roster says."""


def read_roster(path: Path, scheme: Scheme, column: str | None) -> Roster:
    """Read a class list. `column` is the assignment's title in the gradebook."""

    def is_header(cells: Collection[str]) -> bool:
        return any(cell in (*_NAMES, *_LOGINS, "identifier") for cell in cells)

    table = read_table(path, is_header, _EXPECTED)
    headings = {heading.lower() for heading in table.headings}
    points = next((row for row in table.rows if _plain(_name(row)) == "pointspossible"), Row())
    people = [row for row in table.rows if row is not points and (_keys(row) or _lms_id(row))]
    for row in people:
        row["id"] = row["id"].removesuffix(".0")  # As pandas saves a column of ids with a gap.
    if not people:
        raise GradingError(f"{path} lists no students.")
    if {"identifier", "grade", _MOODLE_NEEDS} <= headings:
        out_of = next(filter(None, (row.number("maximum grade") for row in people)), None)
        return Roster("Moodle", table.headings, people, "Grade", out_of)

    titles = [heading for heading in table.headings if heading.lower() not in _KEPT]
    wanted = _plain(column or scheme.name)
    found = [title for title in titles if wanted in (_plain(title), _plain(_bare(title)))]
    if column and len(found) != 1:
        raise GradingError(f"--column should be one of these in {path}: {', '.join(titles)}.")
    title = found[0] if found else scheme.name
    lms = "Canvas" * ({"id", "section"} <= headings)
    return Roster(lms, table.headings, people, title, points.number(title.lower()))


def _bare(title: str) -> str:
    """Canvas writes "Title (1234)", and Moodle "Assignment: Title (Real)"."""
    return re.sub(r"^Assignment: | \((\d+|Real)\)$", "", title)


def enrol(roster: Roster, records: list[Record]) -> tuple[list[Record], list[str]]:
    """Return a record for each person on the roster, and warnings. Absentees join `records`."""
    keys = [_keys(person) for person in roster.people]
    fits = [
        [i for i, row in enumerate(roster.people) if _is_by(each.submission, row, keys[i], roster)]
        for each in records
    ]
    claims = Counter(position for fit in fits for position in fit)
    owners, warnings = {}, []
    for record, fit in zip(records, fits):
        if len(fit) == 1 and claims[fit[0]] == 1:
            owners[fit[0]] = record
        else:
            reason = "cannot be told from a namesake" if fit else "is not on the roster"
            warnings.append(f"{record.student} {reason}, and is left out of the import file.")
    taken = {record.student for record in records}
    for position, person in enumerate(roster.people):
        if position not in owners:
            student = _student(person, taken)
            taken.add(student)
            result = Result(MISSING, "Nothing was handed in.")
            if claims[position]:
                result = Result(UNMATCHED, "A submission may be theirs, or a namesake's.")
            key = _login(person) or _name(person)
            owners[position] = Record(Submission(student, key, roster.lms, _lms_id(person)), result)
            if not _is_test_student(person, roster):
                records.append(owners[position])
        elif roster.lms == "Moodle" and person["status"]:
            is_late = bool(re.search(r"\blate\b", person["status"]))
            owners[position].submission = replace(owners[position].submission, late=is_late)
    return [owners[position] for position in range(len(roster.people))], warnings


def absentees(roster: Roster, found: Sequence[Submission]) -> list[Submission]:
    """Return an empty submission for each person who has none, named as `enrol` names them."""
    enrolled, _ = enrol(roster, [Record(each, Result(GRADED)) for each in found])
    return [record.submission for record in enrolled if record.result.status == MISSING]


def _is_test_student(person: Row, roster: Roster) -> bool:
    """Canvas's Student View adds one to the gradebook, with a SHA-1 hash for a login."""
    return (
        roster.lms == "Canvas"
        and _plain(_name(person)) in ("studenttest", "teststudent")
        and bool(re.fullmatch(r"([0-9a-f]{40})?", person["sis login id"]))
    )


def _is_by(submission: Submission, person: Row, keys: set[str], roster: Roster) -> bool:
    if submission.lms == roster.lms == "Canvas":
        return submission.lms_id == person["id"]
    if roster.lms == "Moodle" and (match := re.fullmatch(r"(.*)_(\d+)", submission.student)):
        # A group's folder has the group's number, so the name must agree as well.
        return match[2] == _lms_id(person) and _plain(_name(person)) in _plain(match[1])
    return _plain(submission.name) in keys


def _lms_id(person: Row) -> str:
    return person["id"] or "".join(re.findall(r"\d", person["identifier"]))


def _name(person: Row) -> str:
    parts = [person[heading] for heading in _NAME_PARTS]
    return (
        person["student"] or person["full name"] or person["name"] or " ".join(filter(None, parts))
    )


def _login(person: Row) -> str:
    return next(filter(None, (person[heading] for heading in _LOGINS)), "")


def _student(person: Row, taken: Collection[str]) -> str:
    """Name someone who has no file, in a way that no other row shares."""
    student = "_".join(filter(None, [_name(person), _lms_id(person)]))
    return student if student and student not in taken else f"{student} {_login(person)}".strip()


def _keys(person: Row) -> set[str]:
    """Return the ways in which a file might be named after this person."""
    last, _, first = _name(person).partition(",")
    turned = [first + last, "".join(person[heading] for heading in reversed(_NAME_PARTS))]
    logins = [person[heading] for heading in _LOGINS]
    users = [login.partition("@")[0] for login in logins]
    return set(map(_plain, [_name(person), *turned, *logins, *users])) - {""}


def _plain(text: str) -> str:
    """Keep the letters and digits, without case, accents or the leading zeros that Excel drops."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold())).lstrip("0")


def write_import(path: Path, roster: Roster, enrolled: Sequence[Record], scheme: Scheme) -> str:
    """Write the finished totals, and say so. Other students' grades are left alone."""
    headings = [each for each in roster.headings if each.lower() in (*_KEPT, _MOODLE_NEEDS)]
    out_of, column = roster.out_of or scheme.most, roster.column.lower()
    rows: list[dict[str, Any]] = [
        person | {column: round(total * out_of / scheme.most, 2)}
        for person, record in zip(roster.people, enrolled, strict=True)
        if (total := record.total(scheme.points)) is not None
    ]
    said = f"{path.name} has the finished totals ({len(rows)}) under {roster.column!r}"
    scaled = f", scaled from {scheme.most:g}" * (out_of != scheme.most)
    if roster.lms == "Canvas":
        rows.insert(0, {headings[0].lower(): "Points Possible", column: out_of})
    write_table(path, [*headings, roster.column], rows)
    return f"{said}, out of {out_of:g}{scaled}."
