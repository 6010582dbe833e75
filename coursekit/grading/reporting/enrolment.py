"""Match the students on record to the roster. Namesakes are never guessed."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from coursekit.grading.reporting.download_names import CANVAS, MOODLE, Sender
from coursekit.grading.reporting.roster import Person, Roster, plain
from coursekit.grading.reporting.students import EITHER_LMS, Student, find
from coursekit.grading.results import MISSING, UNMATCHED, Result

_ANONYMOUS = (
    "The download is anonymous, and Canvas's gradebook does not say whose file is whose. Mark "
    "the work, turn anonymous grading off, and grade a new download: the marks will carry over."
)


@dataclass
class Enrolment:
    students: list[Student] = field(default_factory=list)
    """The class as it is now, with those who have handed nothing in."""
    people: dict[Student, Person] = field(default_factory=dict)
    """Each student's row in the roster, in its order."""
    absences: dict[Student, Result] = field(default_factory=dict)
    """Why there may be a file for someone who has none."""
    warnings: list[str] = field(default_factory=list)

    def absence(self, student: Student) -> Result:
        return self.absences.get(student, Result(MISSING, "Nothing was handed in."))

    def late_in_worksheet(self, student: Student) -> bool | None:
        """Return what Moodle's worksheet says of lateness, or None if it does not."""
        person = self.people.get(student)
        if not (person and person.row["identifier"] and person.row["status"]):
            return None
        return bool(re.search(r"\blate\b", person.row["status"]))


def enrol(students: list[Student], roster: Roster | None, removed: Collection[str]) -> Enrolment:
    """Work out who is in the class. Absentees join `students`, and doubles in it are merged."""
    enrolment = _match(students, roster, removed) if roster else Enrolment(list(students))
    out = {find(students, name) for name in removed}
    present = [student for student in enrolment.students if student not in out]
    enrolment.students = sorted(present, key=lambda each: (each.name.casefold(), each.name))
    enrolment.people = {each: row for each, row in enrolment.people.items() if each not in out}
    return enrolment


def _match(students: list[Student], roster: Roster, removed: Collection[str]) -> Enrolment:
    enrolment, out = Enrolment(), {find(students, name) for name in removed}
    fits = {student: _fits(student, roster) for student in students}
    claimants = defaultdict(list)
    for student, people in fits.items():
        for person in people:
            claimants[person].append(student)

    for person in roster.people:
        senders = [each for each in claimants[person] if each.has_work]
        senders = [each for each in senders if each not in out] or senders
        entries = [each for each in claimants[person] if not each.has_work]
        is_clear = all(len(fits[each]) == 1 for each in senders) and _are_one(senders, person)
        same = senders + entries if is_clear else entries
        if not same and _is_test_student(person, roster):
            continue
        if is_clear and len(senders) > 1:
            names = " and ".join(each.name for each in senders)
            enrolment.warnings.append(f"{names} are one student. The file that came last counts.")
        student = _merged(same, students) if same else _absentee(person, students)
        student.person = person.key
        if person.lms_id and not find(students, person.student):
            student.add_name(person.student)
        enrolment.people[student] = person
        if not student.has_work and (note := _possible_file(person, senders, students, roster)):
            enrolment.absences[student] = Result(UNMATCHED, note)

    for student in students:
        if student in enrolment.people:
            enrolment.students.append(student)
        elif student.has_work and student not in out:
            has_left = not fits[student] and student.person.startswith(f"{roster.lms}:")
            if not has_left:
                enrolment.students.append(student)
            if not roster.is_group(student.sender.name):
                enrolment.warnings.append(_why_unmatched(student, has_left, fits[student]))
    enrolment.warnings = list(dict.fromkeys(enrolment.warnings))
    return enrolment


def _fits(student: Student, roster: Roster) -> list[Person]:
    """Return the people who might be this student, by the best evidence that there is."""
    sender, people = student.sender, roster.people
    as_before = [person for person in people if person.key == student.person]
    if not student.has_work:
        return as_before or [p for p in people if student.name in (p.student, p.full_student)][:1]
    if sender.is_anonymous or roster.is_group(sender.name):
        return []
    if roster.lms and sender.lms in (roster.lms, EITHER_LMS):
        by_id = [person for person in people if person.lms_id == sender.lms_id]
        if roster.lms == MOODLE:
            by_id = [p for p in by_id if p in as_before or _names_agree(sender, p, roster)]
        if by_id or sender.lms == roster.lms:
            return by_id
    whole, name = plain(student.name), plain(sender.name)
    return (
        [person for person in people if whole in person.logins or name in person.logins]
        or [person for person in people if name in person.spellings]
        or as_before
    )


def _names_agree(sender: Sender, person: Person, roster: Roster) -> bool:
    """Moodle gives a group's folder the group's number, which may be some participant's too."""
    if plain(sender.name).endswith("participant"):
        return True
    if not person.plain_name:
        return not roster.groups
    return person.plain_name in plain(sender.name)


def _are_one(senders: list[Student], person: Person) -> bool:
    """Several entries are one student if all but one are named by that person's login."""
    return sum(plain(each.name) not in person.logins or _has_id(each) for each in senders) <= 1


def _has_id(student: Student) -> bool:
    return student.sender.lms in (CANVAS, MOODLE)


def _merged(same: list[Student], students: list[Student]) -> Student:
    student = max(same, key=_has_id)
    for other in same:
        if other is not student:
            student.absorb(other)
            if other in students:
                students.remove(other)
    return student


def _absentee(person: Person, students: list[Student]) -> Student:
    """Return an entry for someone who has no file, with a name that nobody else has."""
    is_taken = any(person.student in student.names for student in students)
    name = person.full_student if is_taken or not person.student else person.student
    students.append(student := Student(Sender(name)))
    return student


def _possible_file(
    person: Person, senders: list[Student], students: list[Student], roster: Roster
) -> str:
    if senders:
        return "A submission may be theirs, or a namesake's."
    for student in students:
        if student.sender.is_anonymous:
            return "One of the anonymous submissions may be theirs."
        if roster.groups and plain(person.row["group"]) == plain(student.sender.name) != "":
            return f"{student.name} may be their group, or one with a like name."
    return ""


def _why_unmatched(student: Student, has_left: bool, fits: list[Person]) -> str:
    if has_left:
        return (
            f"{student.name} is no longer on the roster, and is left out. Their work and marks "
            "are kept, and come back with a roster that lists them."
        )
    if student.sender.is_anonymous:
        return _ANONYMOUS
    reason = "cannot be told from a namesake" if fits else "is not on the roster"
    return f"{student.name} {reason}, and is left out of the import file."


def _is_test_student(person: Person, roster: Roster) -> bool:
    """Canvas's Student View adds one to the gradebook, with a SHA-1 hash for a login."""
    return (
        roster.lms == CANVAS
        and person.plain_name in ("studenttest", "teststudent")
        and bool(re.fullmatch(r"([0-9a-f]{40})?", person.row["sis login id"]))
    )
