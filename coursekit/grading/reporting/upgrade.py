"""Make a record of an output folder of format 1, which had none, and kept no notebooks."""

import html
import re
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from coursekit.grading import results
from coursekit.grading.files import digest, file_stem
from coursekit.grading.reporting.download_names import Sender
from coursekit.grading.reporting.folder import ClassRecord
from coursekit.grading.reporting.marks import read_sheet, row_key
from coursekit.grading.reporting.records import TOTAL, Scheme
from coursekit.grading.reporting.students import EITHER_LMS, Student
from coursekit.grading.reporting.tables import Row, read_table

_WITH_ID = re.compile(r"(.+)_(\d+)")


def record_of_format_1(out: Path, scheme: Scheme) -> ClassRecord | None:
    """Return the class as `grades.csv`, `results/` and `marks.csv` show it, if they do."""
    if not (out / "grades.csv").exists():
        return None
    table = read_table(out / "grades.csv", {"student", "status"}.issubset, "student and status")
    questions = [each for each in table.headings if each.lower() not in results.COLUMNS]
    marks = read_sheet(out / "marks.csv").rows if (out / "marks.csv").exists() else []
    # An empty cell is an empty answer only if the key says so: a marker may have cleared it.
    whole = [row for row in marks if row["answer"] or row["key"].endswith(digest("")[:6])]
    answers = {row["key"].partition("-")[0]: row["answer"] for row in whole}
    numbers = Counter(row["student"].rpartition("_")[2] for row in table.rows if row["feedback"])

    students = []
    for row in table.rows:
        name = row["student"]
        student = Student(Sender(name))
        if row["feedback"]:  # Only those who handed something in have a page.
            if (match := _WITH_ID.fullmatch(name)) and numbers[match[2]] == 1:
                late = {"yes": True, "no": False}.get(row["late"])
                student.sender = Sender(match[1], EITHER_LMS, match[2], late)
            saved = results.recall(out / "results" / f"{file_stem(name)}.json")
            if not saved or saved.status != row["status"]:
                saved = results.Result(row["status"], row["note"])
            keys = {question: row_key(name, question) for question in scheme.written}
            found = {question: answers[key] for question, key in keys.items() if key in answers}
            student.inherited = {"result": asdict(saved), "answers": found}
        _remember_scores(student, row, questions)
        students.append(student)
    return ClassRecord(_assignment(out) or scheme.name, questions, students)


def _remember_scores(student: Student, row: Row, questions: list[str]) -> None:
    scores = {question: row.number(question.lower()) for question in questions}
    student.last = {"scores": scores | {TOTAL: row.number("total")}}
    if re.search(rf"Overridden: .*\b{TOTAL}\b", row["note"]):
        basis = None if None in scores.values() else round(sum(filter(None, scores.values())), 6)
        student.bases[TOTAL] = {"score": basis, "out_of": row.number("max_total")}


def _assignment(out: Path) -> str:
    page = out / "summary.html"
    title = page.exists() and re.search(r"<title>(.*): the class<", page.read_text("utf-8"))
    return html.unescape(title[1]) if title else ""
