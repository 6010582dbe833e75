"""Report on a graded class: `grades.csv`, the pages, and a few lines for the terminal."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from coursekit.grading import results
from coursekit.grading.authoring.master import Master
from coursekit.grading.files import write_whole
from coursekit.grading.reporting import pages
from coursekit.grading.reporting.records import Record, Scheme
from coursekit.grading.reporting.tables import write_table


def write_reports(
    out: Path,
    master: Master,
    scheme: Scheme,
    records: Sequence[Record],
    warnings: Sequence[str],
    semicolons: bool,
) -> None:
    """Write `grades.csv` and every page in `out`."""
    rows = (_row(record, scheme) for record in records)
    write_table(out / "grades.csv", [*results.COLUMNS, *scheme.points], rows, semicolons)
    for record in records:
        if path := pages.feedback_path(record):
            write_whole(out / path, pages.feedback(record, scheme))
    write_whole(out / "summary.html", pages.summary(records, scheme, warnings))
    if scheme.written:
        write_whole(out / "marking.html", pages.marking(records, scheme.name, master.written))


def _row(record: Record, scheme: Scheme) -> dict[str, Any]:
    overridden = f" Overridden: {', '.join(record.overrides)}." * bool(record.overrides)
    return {
        "student": record.student,
        "status": record.result.status,
        "score": record.sum(scheme.coded),
        "max_score": sum(scheme.coded.values()),
        "total": record.total(scheme.points),
        "max_total": scheme.most,
        "late": {True: "yes", False: "no", None: ""}[record.submission.late],
        "note": (record.result.note + overridden).strip(),
        "feedback": pages.feedback_path(record),
    } | {question.lower(): record.score(question) for question in scheme.points}


def describe(records: Sequence[Record]) -> list[str]:
    """Return the lines that tell the instructor how the class stands."""
    said = []
    for status, count in Counter(record.result.status for record in records).most_common():
        students = [record.student for record in records if record.result.status == status]
        names = f": {'; '.join(students[:10])}{'; ...' * (count > 10)}" * (status != results.GRADED)
        said.append(f"{count:6} {status}{names}")
    unmarked = sum(each.score(question) is None for each in records for question in each.answers)
    if unmarked:
        said.append(f"Written answers to mark: {unmarked}. Fill in marks.csv, and run this again.")
    return said
