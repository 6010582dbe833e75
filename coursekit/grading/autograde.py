"""Choose the file that counts for a student, and run it unless its result is saved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import joblib

from coursekit.grading import results
from coursekit.grading.authoring.answer_key import questions_of
from coursekit.grading.authoring.master import Master
from coursekit.grading.errors import GradingError, Ungradable
from coursekit.grading.files import digest, file_stem
from coursekit.grading.reporting.display import cells_as_html
from coursekit.grading.reporting.download_names import Sender
from coursekit.grading.reporting.records import Record
from coursekit.grading.reporting.students import Student, Upload, find
from coursekit.grading.results import Result
from coursekit.grading.running.notebook import read_notebook
from coursekit.grading.running.runner import grade_notebook
from coursekit.grading.running.sandbox import Sandbox

# Such an upload does not displace a notebook: it may come from another assignment's download.
_BESIDE_THE_POINT = (results.WRONG_ASSIGNMENT, "no notebook")
_INHERITED = (
    "An earlier coursekit graded this, and kept no copy to run again. Grade its download once more."
)


def settings_of(master: Master, sandbox: Sandbox) -> str:
    """Return a fingerprint of all that a result depends on, apart from the notebook."""
    # The cases themselves count, as the master may have read them from anywhere.
    hidden = [(part.cases, part.expected) for each in questions_of(master) for part in each.parts]
    return digest(master.fingerprint, joblib.hash(hidden), float(sandbox.timeout), sandbox.memory)


def find_replacements(out: Path, students: Sequence[Student]) -> dict[Student, Upload]:
    """Return the files that the instructor wants graded in place of what was handed in."""
    by_stem = {file_stem(name): student for student in students for name in student.names}
    chosen: dict[Student, Upload] = {}
    for path in sorted(out.glob("replacements/[!.]*.ipynb")):
        student, name = (
            find(students, path.stem) or by_stem.get(path.stem),
            f"replacements/{path.name}",
        )
        if not student:
            raise GradingError(f"{path} is named after no student in grades.csv.")
        if student in chosen:
            raise GradingError(
                f"{chosen[student].file} and {name} are both for {student.name}. Keep one."
            )
        chosen[student] = Upload(Sender(student.name), name, time="", added="", copy=name)
    return chosen


@dataclass(frozen=True)
class Autograder:
    master: Master
    sandbox: Sandbox
    out: Path
    settings: str

    def grade(self, job: tuple[Student, Upload | None]) -> tuple[Record, bool]:
        """Grade a student, or their replacement, and say whether any code had to be run."""
        student, replacement = job
        if replacement:
            record, was_run = self._grade_file(student, replacement)
            if student.uploads and student.uploads[-1].copy:
                other = student.uploads[-1]
                record.notes.append(
                    f"{replacement.file} counted. They also handed in {other.file}, kept as "
                    f"{other.copy}. Delete the replacement if that should count."
                )
            return replace(record, late=student.sender.late), was_run
        if student.inherited:
            return self._inherited(student), False

        newest, *earlier = reversed(student.uploads)
        record, was_run = self._grade_file(student, newest)
        if record.result.status in _BESIDE_THE_POINT:
            for upload in earlier:
                older, was_run = self._grade_file(student, upload)
                if older.result.status not in _BESIDE_THE_POINT:
                    older.notes.append(
                        f"{upload.file} counted, and not the newer {newest.file} "
                        f"({record.result.status})."
                    )
                    return older, was_run
        return record, was_run

    def _grade_file(self, student: Student, upload: Upload) -> tuple[Record, bool]:
        record = Record(
            student, Result(results.GRADER_ERROR), {}, upload.file, upload.copy, upload.sender.late
        )
        try:
            notebook = read_notebook(upload.read(self.out))
            code = [cell.source * (cell.kind == "code") for cell in notebook.cells]
            fingerprint = digest(self.settings, notebook.assignment, code)
            path = self.out / "results" / f"{file_stem(student.name)}.json"
            saved = results.recall(path, fingerprint)
            record.result = saved or grade_notebook(self.master, notebook, self.sandbox)
            if record.result.status != results.WRONG_ASSIGNMENT:
                record.answers = self.master.answers(notebook)
                for name in record.answers:
                    added = self.master.handout.added(notebook, name)
                    record.shown[name] = cells_as_html(cell for cell, _ in added)
            if not saved and (
                record.result.status != results.WRONG_ASSIGNMENT or not path.exists()
            ):
                results.save(path, student.name, fingerprint, record.result)
            record.fingerprint = digest(code, record.answers)
            return record, not saved
        except Ungradable as error:
            return replace(record, result=Result(error.status, error.note)), False
        except GradingError:
            raise
        except Exception as error:  # Such as a `canonical` that cannot cope with one odd result.
            note = f"The grader met {type(error).__name__}, and will try again next time."
            return replace(record, result=Result(results.GRADER_ERROR, note)), True

    def _inherited(self, student: Student) -> Record:
        result = results.from_json(student.inherited["result"])
        points = {question.name: question.points for question in questions_of(self.master)}
        marks = [mark for mark in result.marks if points.get(mark.question) == mark.max_score]
        answers = student.inherited["answers"]
        record = Record(student, replace(result, marks=marks), answers, file="an earlier download")
        return replace(record, late=student.sender.late, notes=[_INHERITED])
