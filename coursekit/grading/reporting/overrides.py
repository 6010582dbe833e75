"""`overrides.csv`: the instructor's own say on scores. Grading never rewrites it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from coursekit.grading.errors import GradingError
from coursekit.grading.reporting.folder import back_up
from coursekit.grading.reporting.records import TOTAL, Override, Record, Scheme
from coursekit.grading.reporting.students import Student, find
from coursekit.grading.reporting.tables import Row, read_table, saved_as, write_table

HEADINGS = ["student", "question", "score", "reason"]
_EXCUSED, _REMOVED = "excused", "removed"
# Excel turns +2 into 2, so there is a word for it. Word processors turn - into a dash.
_RELATIVE = re.compile(
    r"(?:(?P<minus>[-\u2212\u2013])|\+|plus)\s*(?P<size>\d*[.,]?\d+)\s*(?P<percent>%?)"
)


def read_overrides(out: Path, scheme: Scheme) -> list[Row]:
    """Read the rows, and check those that can be checked without their students."""
    questions = {question.lower(): question for question in [*scheme.points, TOTAL]}
    rows = [
        row
        for path in saved_as(out / "overrides.csv")
        for row in read_table(path, set(HEADINGS[:3]).issubset, "student, question and score").rows
    ]
    for row in rows:
        if row["question"].lower() not in questions:
            raise GradingError(
                f"{row.place}: the question is {row['question']!r}, "
                f"but should be one of {', '.join(questions.values())}."
            )
        row["question"] = questions[row["question"].lower()]
        _override(row, scheme)
    return rows


def _override(row: Row, scheme: Scheme) -> Override:
    text, reason = row["score"].lower(), row["reason"]
    most = scheme.points.get(row["question"], scheme.most)
    if text in (_EXCUSED, _REMOVED):
        if row["question"] != TOTAL:
            raise GradingError(f"{row.place}: only the {TOTAL} can be {text}.")
        return Override(text, 0, most, reason)
    if match := _RELATIVE.fullmatch(text):
        size = float(match["size"].replace(",", "."))
        kind = "percent" if match["percent"] else "add"
        return Override(kind, -size if match["minus"] else size, most, reason)
    try:
        score = row.number("score", most)
    except GradingError as error:
        raise GradingError(f"{error} It may also be like -3, -10%, plus 2 or excused.") from None
    if score is None:
        raise GradingError(f"{row.place} has no score. Give one, or delete the row.")
    return Override("set", score, most, reason)


def removed_names(rows: Sequence[Row]) -> list[str]:
    """Return the students whom the instructor took out of the class."""
    return [row["student"] for row in rows if row["score"].lower() == _REMOVED]


def apply_overrides(
    rows: Sequence[Row], scheme: Scheme, records: Sequence[Record], students: Sequence[Student]
) -> list[str]:
    """Give the records their overrides, and return any warnings."""
    warnings, record_of = [], {record.who: record for record in records}
    for row in rows:
        student, question = find(students, row["student"]), row["question"]
        if not student:
            warnings.append(f"{row.place} is not applied: no student is called {row['student']!r}.")
        elif student in record_of:
            override = _override(row, scheme)
            if student.last.get("overrides", {}).get(question) == f"+{row['score']}":
                raise GradingError(
                    f"{row.place} was +{override}, and Excel drops such a sign. Write "
                    f"plus {override} to add, or delete the row, grade, and put it back to set it."
                )
            if record_of[student].overrides.setdefault(question, override) != override:
                raise GradingError(
                    f"{row.place} overrides {question} for {student.name} again. Keep one."
                )
    _share_with_groups(records)
    for record in records:
        _check_bases(record, scheme)
    return warnings


def _share_with_groups(records: Sequence[Record]) -> None:
    """An override of a question is about the group's work. One of the total is personal."""
    shared: dict[Student, dict[str, Override]] = {}
    for record in sorted(records, key=lambda each: each.lead is not None):
        for question, override in record.overrides.items():
            if question != TOTAL or record.is_team:
                shared.setdefault((record.lead or record).who, {}).setdefault(question, override)
    for record in records:
        record.overrides = shared.get((record.lead or record).who, {}) | record.overrides


def _check_bases(record: Record, scheme: Scheme) -> None:
    """Flag each absolute override that was typed when the score beneath it was another."""
    bases = {}
    for question in [*scheme.points, TOTAL]:
        override = record.overrides.get(question)
        if not override or override.kind != "set":
            continue
        score = record.sum(scheme.points) if question == TOTAL else record.earned(question)
        typed = [override.amount, override.reason]
        now = {"typed": typed, "score": score, "out_of": override.most}
        then = {"typed": typed} | record.who.bases.get(question, now)
        bases[question] = then if then["typed"] == typed else now
        if bases[question] == now:
            continue
        effect = "It still counts"
        if then["out_of"] != override.most:
            record.unsettled.add(question)
            effect = "There is no total"
        record.notes.append(
            f"overrides.csv set {question} to {override} when it was {_standing(then)}, and it "
            f"would now be {_standing(now)}. {effect}. Change the row's score or reason to settle "
            "this, or give an adjustment such as -3."
        )
    record.who.bases = bases


def _standing(basis: dict[str, Any]) -> str:
    score = "unknown, out" if basis["score"] is None else f"{basis['score']:g}"
    return f"{score} of {basis['out_of']:g}"


def keep_overrides(out: Path, semicolons: bool) -> list[str]:
    """Back up the overrides, or start an empty file of them, and return any warnings."""
    paths = saved_as(out / "overrides.csv")
    if not paths:
        write_table(out / "overrides.csv", HEADINGS, [], semicolons)
    for path in paths:
        back_up(path, out)
    if len(paths) > 1:
        names = " and ".join(path.name for path in paths)
        return [f"The rows of {names} all count. Keep one file, and delete the other."]
    return []
