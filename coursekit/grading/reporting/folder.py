"""The output folder, which is the record of one assignment: `record.json`, a lock, and backups."""

import contextlib
import json
import shutil
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from coursekit.grading.errors import GradingError
from coursekit.grading.files import digest_bytes, write_whole
from coursekit.grading.reporting.download_names import Sender
from coursekit.grading.reporting.records import Scheme
from coursekit.grading.reporting.students import Student, Upload

FORMAT = 2
RECORD = "record.json"


@dataclass
class ClassRecord:
    """What one run hands on to the next."""

    assignment: str
    questions: list[str]
    """The coded ones, which tell this assignment from another in a folder of the same name."""
    students: list[Student] = field(default_factory=list)
    roster: dict[str, Any] = field(default_factory=dict)
    """The last one that was given."""
    marks: list[dict[str, str]] = field(default_factory=list)
    """The rows of `marks.csv` that held a marker's work."""
    sheets: dict[str, list[str]] = field(default_factory=dict)
    """For each other sheet of marks, fingerprints of the rows that were already taken from it."""
    roster_changed: str = ""
    """When the roster last brought news. Its times say nothing of a later upload."""
    due: str = ""
    late_penalty: float = 0
    """The percentage of the maximum that each day costs."""
    shares: dict[str, list[str]] = field(default_factory=dict)
    """The students who were dealt to each marker."""
    overlap: int = 0
    """How many submissions go to every marker."""
    returned: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)
    """For each answer, the last entry that was taken from each marker's browser."""

    def check_is_for(self, scheme: Scheme, out: Path) -> None:
        """Refuse another assignment, whose students would get this one's marks and overrides."""
        advice = "Give --out a new folder."
        if self.assignment != scheme.name:
            if (out / RECORD).exists():
                advice += f' If you only renamed the assignment, change "assignment" in {RECORD}.'
            raise GradingError(
                f"{out} holds the grades of {self.assignment}, not of {scheme.name}. {advice}"
            )
        if not {name.lower() for name in self.questions} & {name.lower() for name in scheme.coded}:
            raise GradingError(
                f"{out} holds the grades of another assignment, with the questions "
                f"{', '.join(self.questions)}. {advice}"
            )
        self.questions = list(scheme.coded)

    def save(self, out: Path) -> None:
        stored = {"format": FORMAT, **asdict(self)}
        write_whole(out / RECORD, json.dumps(stored, indent=1) + "\n")


def read_record(out: Path) -> ClassRecord | None:
    """Return the folder's record, if it has one."""
    path = out / RECORD
    if not path.exists():
        return None
    try:
        stored = json.loads(path.read_bytes())
        if stored.pop("format") != FORMAT:
            raise GradingError(f"{path} was written by a newer coursekit. Upgrade this one.")
        return ClassRecord(**stored | {"students": list(map(_student, stored["students"]))})
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise GradingError(
            f"{path} is damaged ({error}). Put back a copy of it, or delete it and grade every "
            "download again: marks.csv and overrides.csv will still count."
        ) from None


def _student(stored: dict[str, Any]) -> Student:
    uploads = [Upload(**each | {"sender": Sender(**each["sender"])}) for each in stored["uploads"]]
    stored.update(sender=Sender(**stored["sender"]), uploads=uploads)
    return Student(**stored)


@contextlib.contextmanager
def locked(out: Path) -> Iterator[None]:
    """Keep other runs out of the folder. The system frees the lock if this process dies."""
    out.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(out / ".lock").acquire(timeout=0)
    except Timeout:
        raise GradingError(f"Another run is grading into {out}. Try again when it ends.") from None
    with held:
        yield


def back_up(path: Path, out: Path) -> None:
    """Keep a dated copy of a file that a person edits, unless this version is kept already."""
    ending = f"{digest_bytes(path.read_bytes())[:8]}{path.suffix}"
    folder = out / "backups"
    if not any(folder.glob(f"{path.stem}-*-{ending}")):
        folder.mkdir(exist_ok=True)
        shutil.copy(path, folder / f"{path.stem}-{datetime.now():%Y-%m-%d-%H%M%S}-{ending}")
    for copy in folder.glob(f"{path.stem}-*{path.suffix}"):
        if copy.stat().st_mode & ~path.stat().st_mode:  # The file was made more private since.
            shutil.copymode(path, copy)
