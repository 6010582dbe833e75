"""Read the class list, and write the file that Canvas or Moodle imports."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from coursekit.grading.errors import GradingError
from coursekit.grading.reporting.download_names import CANVAS, MOODLE
from coursekit.grading.reporting.records import Record, Scheme
from coursekit.grading.reporting.tables import Row, read_table, write_table

_NAME_PARTS = ["first name", "firstname", "last name", "lastname", "surname"]
_NAMES = ["student", "full name", "name", *_NAME_PARTS]
_LOGINS = ["id", "sis user id", "sis login id", "id number", "username", "email address", "email"]
_MOODLE_NEEDS = "last modified (grade)"
# What each importer needs beside the grades. Canvas wants them in the order of its export.
_KEPT = [*_NAMES, *_LOGINS, "integration id", "root account", "section", "identifier"]
_ALSO_READ = [_MOODLE_NEEDS, "status", "group", "last modified (submission)"]
_SUMMARY_ROWS = {"total", "totals", "grandtotal", "average", "classaverage"}
_EXPECTED = (
    "Canvas's gradebook export, Moodle's grading worksheet or gradebook export, in English, "
    "or a list with a column called student"
)
_MOODLE_ADVICE = (
    " Moodle skips a grade that it has changed since the worksheet was downloaded, also by an "
    'earlier import. To correct grades, give --roster a fresh worksheet, or tick "Allow updating '
    'records that have been modified more recently in Moodle than in the spreadsheet".'
)


def plain(text: str) -> str:
    """Keep the letters and digits, without case, accents or the leading zeros that Excel drops."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold())).lstrip("0")


@dataclass(frozen=True, eq=False)
class Person:
    """A row of the roster."""

    row: Row
    key: str = ""
    """Finds the same person in a later roster of the same kind."""

    @cached_property
    def lms_id(self) -> str:
        return self.row["id"] or "".join(re.findall(r"\d", self.row["identifier"]))

    @cached_property
    def name(self) -> str:
        row, parts = self.row, filter(None, (self.row[heading] for heading in _NAME_PARTS))
        return row["student"] or row["full name"] or row["name"] or " ".join(parts)

    @property
    def login(self) -> str:
        return next(filter(None, (self.row[heading] for heading in _LOGINS)), "")

    @property
    def student(self) -> str:
        """Their name in `grades.csv` while they have handed nothing in."""
        return "_".join(filter(None, [self.name, self.lms_id]))

    @property
    def full_student(self) -> str:
        """The same, for when a namesake has taken that."""
        return f"{self.student} {self.login or self.key.rpartition(':')[2]}".strip()

    @cached_property
    def plain_name(self) -> str:
        # Under anonymous marking, Moodle shows a manager "Participant 7 (Jane Doe)".
        return plain(re.sub(r"^Participant \d+ \((.*)\)$", r"\1", self.name))

    @cached_property
    def logins(self) -> set[str]:
        """What a file might be called that can only mean this person."""
        logins = [self.row[heading] for heading in _LOGINS if self.row[heading]]
        users = [login.partition("@")[0] for login in logins]
        with_name = [self.name + each for each in [*logins, self.lms_id] if each]
        return set(map(plain, [*logins, *users, *with_name])) - {""}

    @cached_property
    def spellings(self) -> set[str]:
        """What a file might be called after their name, which a namesake may share."""
        last, _, first = self.name.partition(",")
        turned = [first + last, "".join(self.row[heading] for heading in reversed(_NAME_PARTS))]
        return {self.plain_name, *map(plain, turned)} - {""}


@dataclass(frozen=True)
class Roster:
    lms: str
    """"Canvas", "Moodle" for its grading worksheet, or "" for any other list."""
    headings: list[str]
    rows: list[dict[str, str]]
    column: str
    """The heading that the grades go under."""
    out_of: float | None
    """What the LMS marks this assignment out of, if the roster says."""

    @cached_property
    def people(self) -> list[Person]:
        people, repeats = [], Counter[tuple[str, str]]()
        for row in map(Row, self.rows):
            person = Person(row)
            mark = person.lms_id or person.login
            repeats[mark, person.name] += 1
            if not mark:  # Namesakes have only their order to tell them apart.
                people.append(Person(row, f"{self.lms}:{person.name}:{repeats[mark, person.name]}"))
            elif repeats[mark, person.name] == 1:
                people.append(Person(row, f"{self.lms}:{mark}"))
        return people

    @cached_property
    def groups(self) -> set[str]:
        """The groups, if this is Moodle's worksheet for a group assignment."""
        groups = {plain(person.row["group"]) for person in self.people} - {""}
        return groups if self.lms == MOODLE else set()

    def is_group(self, name: str) -> bool:
        return plain(name) in self.groups


def read_roster(path: Path, scheme: Scheme, column: str | None, last_column: str = "") -> Roster:
    """Read a class list. `column` is the assignment's title in the gradebook."""

    def is_header(cells: Collection[str]) -> bool:
        return any(cell in (*_NAMES, *_LOGINS, "identifier") for cell in cells)

    table = read_table(path, is_header, _EXPECTED)
    headings = {heading.lower() for heading in table.headings}
    points, people = Row(), []
    for row in table.rows:
        row["id"] = row["id"].removesuffix(".0")  # As pandas saves a column of ids with a gap.
        person, first_cell = Person(row), next(filter(None, row.values()), "")
        if person.plain_name == "pointspossible":
            points = row
        elif plain(first_cell) not in _SUMMARY_ROWS and (person.spellings or person.logins):
            people.append(row)
    if not people:
        raise GradingError(f"{path} lists no students.")
    rows = [{h: row[h] for h in [*_KEPT, *_ALSO_READ] if row[h]} for row in people]
    kept = [heading for heading in table.headings if heading.lower() in (*_KEPT, _MOODLE_NEEDS)]
    if {"identifier", "grade", _MOODLE_NEEDS} <= headings:
        out_of = next(filter(None, (row.number("maximum grade") for row in people)), None)
        return Roster(MOODLE, kept, rows, "Grade", out_of)

    titles = [heading for heading in table.headings if heading.lower() not in _KEPT]
    wanted = plain(column or (last_column if last_column in titles else scheme.name))
    found = [title for title in titles if wanted in (plain(title), plain(_bare(title)))]
    if column and len(found) != 1:
        raise GradingError(f"--column should be one of these in {path}: {', '.join(titles)}.")
    title = found[0] if found else scheme.name
    lms = CANVAS if {"id", "section"} <= headings else ""
    return Roster(lms, kept, rows, title, points.number(title.lower()))


def _bare(title: str) -> str:
    """Canvas writes "Title (1234)", and Moodle "Assignment: Title (Real)"."""
    return re.sub(r"^Assignment: | \((\d+|Real)\)$", "", title)


def write_import(
    path: Path, roster: Roster, enrolled: Sequence[tuple[Person, Record]], scheme: Scheme
) -> str:
    """Write the finished totals, and say so. Other students' grades are left alone."""
    out_of, column = roster.out_of or scheme.most, roster.column.lower()
    rows: list[dict[str, Any]] = []
    excused = []
    for person, record in enrolled:
        if (total := record.total(scheme.points)) is not None:
            rows.append(person.row | {column: round(total * out_of / scheme.most, 2)})
        elif record.is_excused and roster.lms == CANVAS:
            rows.append(person.row | {column: "EX"})
        elif record.is_excused:
            excused.append(record.student)

    said = f"{path.name} has the finished totals ({len(rows)}) under {roster.column!r}"
    said += f", out of {out_of:g}"
    said += "." if out_of == scheme.most else f", scaled from {scheme.most:g}."
    if excused:
        said += f" It cannot excuse a student, so do that in the gradebook: {'; '.join(excused)}."
    if roster.lms == MOODLE:
        said += _MOODLE_ADVICE
    if roster.lms == CANVAS:
        rows.insert(0, {roster.headings[0].lower(): "Points Possible", column: out_of})
    write_table(path, [*roster.headings, roster.column], rows)
    return said
