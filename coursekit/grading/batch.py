"""Grade a whole class: from the download to the grades, the feedback and the import file."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from coursekit.grading import results
from coursekit.grading.authoring.answer_key import questions_of
from coursekit.grading.authoring.master import Master, read_master
from coursekit.grading.errors import GradingError, Ungradable
from coursekit.grading.files import digest, file_stem
from coursekit.grading.reporting import reports
from coursekit.grading.reporting.collect import File, Submission, collect
from coursekit.grading.reporting.marks import merge_marks, read_marks
from coursekit.grading.reporting.overrides import apply_overrides, read_overrides
from coursekit.grading.reporting.records import Record, Scheme
from coursekit.grading.reporting.roster import absentees, enrol, read_roster, write_import
from coursekit.grading.results import Result
from coursekit.grading.running.runner import grade_notebook
from coursekit.grading.running.sandbox import Sandbox
from coursekit.parallel import in_parallel


def grade_class(
    assignment: Path,
    submissions: Path,
    out: Path,
    sandbox: Sandbox | None = None,
    *,
    roster: Path | None = None,
    column: str | None = None,
    jobs: int = -1,
    semicolons: bool = False,
) -> list[str]:
    """Grade whatever has changed, write every report in `out`, and return what to tell the user.

    The submissions are shared out by joblib, so `joblib.parallel_config` can send them elsewhere.
    """
    master, out = read_master(assignment), out.resolve()
    if out in (submissions.resolve(), master.path.parent):
        raise GradingError(f"The grades need a folder of their own, not {out}.")
    private = (master.path.parent, submissions.resolve(), out)
    sandbox = replace(sandbox or Sandbox(), private=private)
    coded = {question.name: question.points for question in questions_of(master)}
    written = {each.name: each.points for each in master.written}
    scheme = Scheme(master.name, coded, written, master.numbers)

    # A slip in one of the instructor's files should show before the long wait, not after it.
    people = read_roster(roster, scheme, column) if roster else None
    found = collect(submissions, leave_out=[out, assignment, *filter(None, [roster])])
    read_marks(out / "marks.csv", scheme)
    read_overrides(out / "overrides.csv", scheme, semicolons)
    absent = absentees(people, found) if people else []
    chosen = _with_replacements(found + absent, out / "replacements")

    graded = in_parallel(partial(_grade_one, master, sandbox, out), chosen, "Grading", jobs)
    records = [record for record, _ in graded]

    enrolled, warnings = enrol(people, records) if people else ([], [])
    warnings += merge_marks(out / "marks.csv", scheme, records, semicolons)
    warnings += apply_overrides(read_overrides(out / "overrides.csv", scheme, semicolons), records)
    reports.write_reports(out, master, scheme, records, warnings, semicolons)

    said = [f"Submissions: {len(graded)}, of which {sum(ran for _, ran in graded)} were run now."]
    said += reports.describe(records)
    if people:
        said.append(write_import(out / "import.csv", people, enrolled, scheme))
    else:  # One from an earlier run would be out of date.
        (out / "import.csv").unlink(missing_ok=True)
    said += [f"Warning: {warning}" for warning in warnings]
    return [*said, f"See {out / 'grades.csv'} and summary.html beside it."]


def _with_replacements(found: list[Submission], folder: Path) -> list[Submission]:
    """Put the instructor's choice of file in the place of what, if anything, was handed in."""
    spare = {path.stem: path for path in folder.glob("*.ipynb")}
    chosen = []
    for each in found:
        path = spare.pop(each.student, None) or spare.pop(file_stem(each.student), None)
        chosen.append(replace(each, files=[File(path.name, path)]) if path else each)
    if spare:
        raise GradingError(f"{min(spare.values())} is named after no student in grades.csv.")
    return [each for each in chosen if each.files]


def _grade_one(
    master: Master, sandbox: Sandbox, out: Path, submission: Submission
) -> tuple[Record, bool]:
    """Return a student's record, and whether their code had to be run for it."""
    try:
        notebook = submission.read()
        code = [cell.source * (cell.kind == "code") for cell in notebook.cells]
        limits = float(sandbox.timeout), sandbox.memory
        fingerprint = digest(master.fingerprint, limits, notebook.assignment, code)
        path = out / "results" / f"{file_stem(submission.student)}.json"
        saved = results.recall(path, fingerprint)
        result = saved or grade_notebook(master, notebook, sandbox)
        if not saved:
            results.save(path, submission.student, fingerprint, result)
        answers = {} if result.status == results.WRONG_ASSIGNMENT else master.answers(notebook)
        return Record(submission, result, answers), not saved
    except Ungradable as error:
        return Record(submission, Result(error.status, error.note)), False
    except GradingError:
        raise
    except Exception as error:  # Such as a `canonical` that cannot cope with one odd result.
        note = f"The grader met {type(error).__name__}, and will try again next time."
        return Record(submission, Result(results.GRADER_ERROR, note)), True
