"""Report on a graded class: `grades.csv`, the pages, and a few lines for the terminal."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from coursekit.grading import results
from coursekit.grading.authoring.master import Master
from coursekit.grading.files import file_stem, write_whole
from coursekit.grading.reporting import pages, regrades
from coursekit.grading.reporting.changes import LOG
from coursekit.grading.reporting.records import Record, Scheme
from coursekit.grading.reporting.students import Student
from coursekit.grading.reporting.tables import write_table


def write_grades(out: Path, scheme: Scheme, records: Sequence[Record], semicolons: bool) -> None:
    rows = (_row(record, scheme) for record in records)
    write_table(out / "grades.csv", [*results.COLUMNS, *scheme.points], rows, semicolons)


def write_pages(
    out: Path,
    master: Master,
    scheme: Scheme,
    records: Sequence[Record],
    warnings: Sequence[str],
    changes: Sequence[str],
) -> None:
    for record in records:
        if path := pages.feedback_path(record):
            write_whole(out / path, pages.feedback(record, scheme))
        if path := pages.regrade_path(record):
            write_whole(out / path, regrades.regrade_page(out, record, master, scheme))
    write_whole(out / "summary.html", pages.summary(records, scheme, warnings, changes))


def remove_stale_files(out: Path, students: Sequence[Student], records: Sequence[Record]) -> None:
    """Delete the pages and results of former names and former students, and no file of a user's."""
    ours = {file_stem(name) for student in students for name in student.names}
    ours |= {path.stem for path in out.glob("results/*.json")}
    for stem in ours - {file_stem(record.student) for record in records if record.file}:
        (out / "feedback" / f"{stem}.html").unlink(missing_ok=True)
        (out / "results" / f"{stem}.json").unlink(missing_ok=True)
    for stem in ours - {file_stem(each.student) for each in records if pages.regrade_path(each)}:
        (out / "regrades" / f"{stem}.html").unlink(missing_ok=True)


def _row(record: Record, scheme: Scheme) -> dict[str, Any]:
    notes = [record.result.note, *record.notes]
    if record.lead:
        notes.append(f"Shares the work of {record.lead.student}.")
    if record.penalty:
        notes.append(f"Late penalty: {record.penalty.score:g}.")
    if record.is_excused:
        notes.append("Excused.")
    elif record.overrides:
        notes.append(f"Overridden: {', '.join(record.overrides)}.")
    return {
        "student": record.student,
        "status": record.result.status,
        "score": record.sum(scheme.coded),
        "max_score": sum(scheme.coded.values()),
        "total": record.total(scheme.points),
        "max_total": scheme.most,
        "late": {True: "yes", False: "no", None: ""}[record.late],
        "note": " ".join(notes).strip(),
        "feedback": pages.feedback_path(record),
    } | {question.lower(): record.score(question) for question in scheme.points}


def describe(records: Sequence[Record], changes: Sequence[str]) -> list[str]:
    """Return the lines that tell the instructor how the class stands."""
    said = []
    for status, count in Counter(record.result.status for record in records).most_common():
        students = [record.student for record in records if record.result.status == status]
        names = f": {'; '.join(students[:10])}{'; ...' * (count > 10)}" * (status != results.GRADED)
        said.append(f"{count:6} {status}{names}")
    unmarked = sum(
        each.score(question) is None
        for each in records
        if not each.is_excused and not each.lead
        for question in each.answers
    )
    if unmarked:
        said.append(
            f"Written answers to mark: {unmarked}. Use marking.html or marks.csv, then rerun."
        )
    if changes:
        said.append(f"Students whose marks changed: {len(changes)}. {LOG} lists them all.")
        said += [f"  {change}" for change in changes[:20]]
    return said
