"""`overrides.csv`: scores that the instructor sets by hand. Grading never rewrites it."""

from collections.abc import Sequence
from pathlib import Path

from coursekit.grading.errors import GradingError
from coursekit.grading.reporting.records import TOTAL, Given, Record, Scheme
from coursekit.grading.reporting.tables import Row, read_table, write_table

HEADINGS = ["student", "question", "score", "reason"]


def read_overrides(path: Path, scheme: Scheme, semicolons: bool) -> list[Row]:
    """Read and check the file, or start an empty one."""
    if not path.exists():
        write_table(path, HEADINGS, [], semicolons)
    points = scheme.points | {TOTAL: scheme.most}
    rows = read_table(path, set(HEADINGS[:3]).issubset, "student, question and score").rows
    for row in rows:
        if row["question"] not in points:
            raise GradingError(
                f"{row.place}: the question is {row['question']!r}, "
                f"but should be one of {', '.join(points)}."
            )
        if row.number("score", points[row["question"]]) is None:
            raise GradingError(f"{row.place} has no score. Give one, or delete the row.")
    return rows


def apply_overrides(rows: Sequence[Row], records: Sequence[Record]) -> list[str]:
    """Give the records their overrides, and return any warnings."""
    warnings = []
    for row in rows:
        student, question = row["student"], row["question"]
        # Excel drops the zeros from the front of a number.
        owners = [each for each in records if each.student == student] or [
            each for each in records if student.isdigit() and each.student.lstrip("0") == student
        ]
        if len(owners) != 1:
            warnings.append(f"{row.place} is not applied: no student is called {student!r}.")
        elif question in owners[0].overrides:
            raise GradingError(f"{row.place} overrides {question} for {student} again. Keep one.")
        else:
            owners[0].overrides[question] = Given(row.number("score"), row["reason"])
    return warnings
