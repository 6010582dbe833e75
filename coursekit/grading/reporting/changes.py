"""Say whose marks a run changed, and why."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from coursekit.grading.files import digest, write_whole
from coursekit.grading.reporting.records import TOTAL, Record, Scheme
from coursekit.grading.reporting.students import Student

LOG = "changes.txt"


def note_changes(
    students: Sequence[Student], records: Sequence[Record], scheme: Scheme, settings: str
) -> list[str]:
    """Compare each student with the last run, and remember this one for the next.

    `settings` is a fingerprint of all that a result depends on, apart from the notebook.
    """
    is_first_run = not any(student.last for student in students)
    record_of, changes = {record.who: record for record in records}, []
    for student in students:
        before = student.last
        if student in record_of:
            student.last = _standing(record_of[student], scheme, settings)
            change = _describe(before, student.last)
        else:
            student.last = {"scores": {}, "is_out": True}
            change = "left the class" if before and not before.get("is_out") else ""
        if change and not is_first_run:
            changes.append(f"{student.name}: {change}.")
    return changes


def _standing(record: Record, scheme: Scheme, settings: str) -> dict[str, Any]:
    scores = {question: record.score(question) for question in scheme.points}
    return {
        "scores": scores | {TOTAL: "excused" if record.is_excused else record.total(scheme.points)},
        "comments": {
            q: digest(mark.comment)[:8] for q, mark in record.marks.items() if mark.comment
        },
        "file": record.file,
        "work": record.fingerprint,
        "settings": settings,
        "points": scheme.points,
        "marks": {q: mark.score for q, mark in record.marks.items() if mark.score is not None},
        "overrides": {question: str(override) for question, override in record.overrides.items()},
        "penalty": record.penalty.score if record.penalty else None,
        "unsettled": sorted(record.unsettled),
    }


def _describe(before: dict[str, Any], after: dict[str, Any]) -> str:
    old, new = before.get("scores", {}), after["scores"]
    moves = [
        f"{name} {_shown(old.get(name))} -> {_shown(new.get(name))}"
        for name in dict.fromkeys([TOTAL, *new, *old])
        if old.get(name) != new.get(name)
    ]
    reasons = f" ({'; '.join(_reasons(before, after))})" if moves else ""
    rewritten = [
        f"the comment on {question} was {'changed' if question in after['comments'] else 'deleted'}"
        for question, comment in before.get("comments", {}).items()
        if after["comments"].get(question) != comment
    ]
    return "; ".join(filter(None, [", ".join(moves) + reasons, *rewritten]))


def _reasons(before: dict[str, Any], after: dict[str, Any]) -> list[str]:
    if not before:
        return [f"new in the class, with {after['file'] or 'no file'}"]
    if before.get("is_out"):
        return ["back in the class"]
    if "settings" not in before:
        return ["since the run of an earlier coursekit"]
    causes = {
        "work": f"now graded on {after['file'] or 'no file'}",
        "settings": "the master, the limits or coursekit changed",
        "points": "the points changed",
        "marks": "a written mark changed",
        "overrides": "an override changed",
        "penalty": "the late penalty changed",
    }
    reasons = [reason for name, reason in causes.items() if before.get(name) != after[name]]
    if set(before["unsettled"]) - set(after["unsettled"]):
        reasons.append("a flag was settled")
    return reasons or ["the same code was run again"]


def _shown(score: float | str | None) -> str:
    if score is None:
        return "none"
    return score if isinstance(score, str) else f"{score:g}"


def log_changes(out: Path, changes: Sequence[str]) -> None:
    """Add this run's changes to the end of the log."""
    if changes:
        earlier = (out / LOG).read_bytes() if (out / LOG).exists() else b""
        lines = [f"{datetime.now():%Y-%m-%d %H:%M:%S}", *(f"  {each}" for each in changes), ""]
        write_whole(out / LOG, earlier + "\n".join(lines).encode(errors="replace"))
