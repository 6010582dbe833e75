"""One identity for each student, through new names, new files and new runs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from coursekit.grading.errors import Ungradable
from coursekit.grading.files import digest_bytes, file_stem, write_whole
from coursekit.grading.reporting.collect import Submission
from coursekit.grading.reporting.download_names import CANVAS, MOODLE, Sender

# The first release kept a student's number, but not which LMS it came from.
EITHER_LMS = "either"


@dataclass(frozen=True)
class Upload:
    """One version of a student's work, as it was found in a download."""

    sender: Sender
    file: str
    """Its name in the download."""
    time: str
    """The file's date in the download. An LMS may put the time of downloading there."""
    added: str
    """When grading first saw it."""
    copy: str = ""
    """The notebook's copy in the output folder. Without one, `status` and `note` say why."""
    status: str = ""
    note: str = ""

    def read(self, out: Path) -> bytes:
        if not self.copy:
            raise Ungradable(self.status, self.note)
        if not (out / self.copy).exists():
            raise Ungradable("damaged file", f"{self.copy} is gone. Grade its download again.")
        return (out / self.copy).read_bytes()

    def is_newer_than(self, other: "Upload") -> bool:
        """Say whether the LMS shows that this came later. Canvas numbers its uploads in order."""
        if self.sender.upload_id and other.sender.upload_id:
            return int(self.sender.upload_id) > int(other.sender.upload_id)
        return self.sender.lms == other.sender.lms == MOODLE and self.time > other.time


@dataclass(eq=False)
class Student:
    sender: Sender
    """Their present name, and the LMS's id if a download gave one."""
    names: list[str] = field(default_factory=list)
    """Every name that they have had. Marks, overrides and replacements may use any."""
    uploads: list[Upload] = field(default_factory=list)
    """Oldest first."""
    person: str = ""
    """The key of their row in the roster."""
    inherited: dict[str, Any] = field(default_factory=dict)
    """The result and the answers that the first release left, until the notebook comes again."""
    last: dict[str, Any] = field(default_factory=dict)
    """Their scores after the last run, and what those came from."""
    bases: dict[str, dict[str, Any]] = field(default_factory=dict)
    """For each absolute override, the score that it replaced when it was typed."""

    def __post_init__(self) -> None:
        self.add_name(self.name)

    @property
    def name(self) -> str:
        return self.sender.student

    @property
    def has_work(self) -> bool:
        return bool(self.uploads or self.inherited)

    def add_name(self, name: str) -> None:
        if name not in self.names:
            self.names.append(name)

    def answers_to(self, typed: str) -> bool:
        """Say whether this is a name of theirs, perhaps as Excel left it."""
        for name in self.names:
            # Excel drops the zeros from the front of a number.
            if typed == name or (typed.isdigit() and typed == name.lstrip("0")):
                return True
            # Its plain CSV has a question mark for each letter that the code page lacks.
            if len(typed) == len(name) and all(
                a == b or (a == "?" and not b.isascii()) for a, b in zip(typed, name)
            ):
                return True
        is_garbled = "?" in typed or not typed.isascii()
        return is_garbled and bool(self.sender.lms_id) and typed.endswith(f"_{self.sender.lms_id}")

    def add(self, upload: Upload) -> None:
        """Put an upload in its place. Grading an old download again changes nothing."""
        for position, known in enumerate(self.uploads):
            if replace(upload, time=known.time, added=known.added) != known:
                continue
            # The same file with a later date is news only if the student went back to it.
            since = [each.sender.lms for each in self.uploads[position + 1 :]]
            if upload.time <= known.time or upload.sender.lms not in since:
                self.uploads[position] = replace(known, time=max(known.time, upload.time))
                return
            del self.uploads[position]
            break
        newer = (i for i, known in enumerate(self.uploads) if known.is_newer_than(upload))
        self.uploads.insert(next(newer, len(self.uploads)), upload)
        self.inherited = {}
        self.add_name(upload.sender.student)
        self._take_best_name()

    def absorb(self, other: "Student") -> None:
        """Take over all that is known of `other`, who turned out to be the same person."""
        for name in other.names:
            self.add_name(name)
        self.uploads = sorted(self.uploads + other.uploads, key=lambda upload: upload.added)
        self.inherited = {} if self.uploads else self.inherited or other.inherited
        self.last, self.bases = self.last or other.last, other.bases | self.bases

    def _take_best_name(self) -> None:
        """The newest name counts, but one with the LMS's id beats one without."""
        senders = [upload.sender for upload in reversed(self.uploads)]
        self.sender = max(senders, key=lambda sender: (bool(sender.lms), not sender.is_anonymous))


def find(students: Sequence[Student], typed: str) -> Student | None:
    """Return the one student whom a person means by this name."""
    found = (
        [each for each in students if each.name == typed]
        or [each for each in students if typed in each.names]
        or [each for each in students if each.answers_to(typed)]
    )
    return found[0] if len(found) == 1 else None


def admit(students: list[Student], submissions: Sequence[Submission], out: Path) -> list[str]:
    """Add a download to the class, with a copy of each notebook, and return any warnings."""
    warnings, unclaimed, now = [], list(students), datetime.now().isoformat()
    for submission in submissions:
        upload = _keep(submission, out, now)
        student = _owner(upload, students, unclaimed)
        if not student:
            students.append(student := Student(submission.sender))
        elif student in unclaimed:
            unclaimed.remove(student)
        student.add(upload)
        if (newest := student.uploads[-1]).copy != upload.copy:
            warnings.append(
                f"{student.name}: {upload.file} in this download is older than {newest.file} "
                "from an earlier run, and does not replace it."
            )
    return warnings


def _keep(submission: Submission, out: Path, now: str) -> Upload:
    file = submission.main_file
    upload = Upload(submission.sender, file.name, file.time, now)
    try:
        content = submission.content()
    except Ungradable as error:
        return replace(upload, status=error.status, note=error.note)
    copy = f"handed_in/{file_stem(submission.student)}-{digest_bytes(content)[:12]}.ipynb"
    write_whole(out / copy, content)
    return replace(upload, copy=copy)


def _owner(upload: Upload, students: list[Student], unclaimed: list[Student]) -> Student | None:
    sender = upload.sender
    if sender.lms:
        for student in students:
            if (student.sender.lms, student.sender.lms_id) == (sender.lms, sender.lms_id):
                return student
    for student in students:
        if sender.student in student.names:
            return student
    alike = [student for student in unclaimed if sender.lms and _is_same_work(student, upload)]
    return alike[0] if len(alike) == 1 else None


def _is_same_work(student: Student, upload: Upload) -> bool:
    """Say whether a student is on record under another reading of this very submission."""
    sender = upload.sender
    if student.inherited:
        if student.sender.lms_id == sender.lms_id:
            return True
        return bool(re.match(rf"{re.escape(student.name)}[_.]", upload.file))
    for known in student.uploads:
        if sender.lms == CANVAS and known.file == upload.file:
            return True
        # Canvas shows the names again once the grades of an anonymous assignment are posted.
        is_unmasked = known.sender.is_anonymous != sender.is_anonymous
        if is_unmasked and sender.upload_id and known.sender.upload_id == sender.upload_id:
            return True
    return False
