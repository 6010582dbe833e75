"""What grading found for one submission, and its file in `results/`."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from coursekit.grading.files import write_whole

FORMAT = 1
GRADED, GRADED_WITH_ERRORS, GRADER_ERROR = "graded", "graded with errors", "grader error"
WRONG_ASSIGNMENT, MISSING, UNMATCHED = "wrong assignment", "missing", "unmatched"
# In grades.csv, a column for each question follows these.
COLUMNS = [
    "student",
    "status",
    "score",
    "max_score",
    "total",
    "max_total",
    "late",
    "note",
    "feedback",
]


@dataclass(frozen=True)
class Mark:
    """The points for one coded question, with the reasons."""

    question: str
    score: float
    max_score: float
    notes: list[str] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)
    evidence: dict[str, str] = field(default_factory=dict)
    """A visible case on which the answer fails."""
    hidden_evidence: dict[str, dict[str, str]] = field(default_factory=dict, repr=False)
    """For each part that it fails, a hidden case. Only the instructor may see these."""


@dataclass(frozen=True)
class Result:
    """A submission that could not be run has no marks, rather than marks of zero."""

    status: str
    note: str = ""
    marks: list[Mark] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """The cells that did not run to their end, and why."""


def save(path: Path, student: str, fingerprint: str, result: Result) -> None:
    stored = {"format": FORMAT, "student": student, "fingerprint": fingerprint, **asdict(result)}
    write_whole(path, json.dumps(stored, indent=1) + "\n")


def recall(path: Path, fingerprint: str | None = None) -> Result | None:
    """Return the saved result, if it is whole and came from the same code and settings."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != FORMAT or fingerprint not in (None, stored["fingerprint"]):
            return None
        return from_json(stored)
    except (OSError, ValueError, KeyError, TypeError):
        return None


def from_json(stored: dict[str, Any]) -> Result:
    marks = [Mark(**mark) for mark in stored["marks"]]
    return Result(stored["status"], stored["note"], marks, stored["faults"])
