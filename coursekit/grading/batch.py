"""Grade a whole class: from the download to the grades, the feedback and the import file."""

from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from pathlib import Path

from coursekit.grading import autograde
from coursekit.grading.authoring.answer_key import questions_of
from coursekit.grading.authoring.master import Master, read_master
from coursekit.grading.errors import GradingError
from coursekit.grading.reporting import (
    changes,
    copies,
    folder,
    groups,
    lateness,
    marks,
    overrides,
    reports,
)
from coursekit.grading.reporting.collect import Known, collect
from coursekit.grading.reporting.download_names import CANVAS
from coursekit.grading.reporting.enrolment import Enrolment, enrol
from coursekit.grading.reporting.feedback_zip import write_feedback_zip
from coursekit.grading.reporting.marking import shares
from coursekit.grading.reporting.marking.page import write_marking
from coursekit.grading.reporting.marking.returned import merge_returned
from coursekit.grading.reporting.records import Record, Scheme
from coursekit.grading.reporting.roster import Roster, plain, read_roster, write_import
from coursekit.grading.reporting.students import admit
from coursekit.grading.reporting.upgrade import record_of_format_1
from coursekit.grading.running.sandbox import Sandbox
from coursekit.parallel import in_parallel


@dataclass
class Run:
    """What a run was asked to do, and then what its steps find, in their order."""

    master: Master
    scheme: Scheme
    submissions: Path
    out: Path
    sandbox: Sandbox
    roster_file: Path | None
    column: str | None
    jobs: int
    semicolons: bool
    due: str | None = None
    late_penalty: float | None = None
    markers: str | None = None
    overlap: int | None = None

    kept: folder.ClassRecord = field(init=False)
    roster: Roster | None = field(init=False)
    enrolment: Enrolment = field(init=False)
    settings: str = field(init=False)
    records: list[Record] = field(init=False)
    sheet: marks.Marks = field(init=False)
    changed: list[str] = field(init=False)
    said: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def open_the_record(run: Run) -> None:
    """Take up where the last run left off, unless that graded another assignment."""
    kept = folder.read_record(run.out) or record_of_format_1(run.out, run.scheme)
    run.kept = kept or folder.ClassRecord(run.scheme.name, list(run.scheme.coded))
    run.kept.check_is_for(run.scheme, run.out)


def read_the_roster(run: Run) -> None:
    """Read the roster, or else go on with the last one."""
    run.roster = Roster(**run.kept.roster) if run.kept.roster else None
    if run.roster_file:
        last_column = run.roster.column if run.roster else ""
        run.roster = read_roster(run.roster_file, run.scheme, run.column, last_column)


def add_the_download(run: Run) -> None:
    """Add each submission to its student's, with a copy of the notebook."""
    students = run.kept.students
    ids = {student.sender.lms_id for student in students if student.sender.lms == CANVAS}
    names = {plain(name) for student in students for name in student.names}
    if run.roster:
        for person in run.roster.people:
            names |= person.logins | person.spellings
        if run.roster.lms == CANVAS:
            ids |= {person.lms_id for person in run.roster.people}
    leave_out = [run.out, run.master.path.parent, *filter(None, [run.roster_file])]
    found = collect(run.submissions, leave_out, Known(ids, lambda name: plain(name) in names))
    run.warnings += admit(students, found, run.out)
    run.said.append(f"In this download: {len(found)}.")
    if (others := sum(student.has_work for student in students) - len(found)) > 0:
        run.said.append(f"Not in it, and kept from earlier runs: {others}.")


def remember_the_options(run: Run) -> None:
    kept = run.kept
    if run.roster and asdict(run.roster) != kept.roster:
        kept.roster, kept.roster_changed = asdict(run.roster), datetime.now().isoformat()
    if run.due is not None:
        kept.due = "" if run.due == "none" else lateness.read_time(run.due, "--due").isoformat()
    if run.late_penalty is not None:
        if run.late_penalty and not kept.due:
            raise GradingError("--late-penalty needs --due, the deadline.")
        kept.late_penalty = run.late_penalty
    if run.markers is not None:
        shares.name_markers(kept, run.markers)
    if run.overlap is not None:
        kept.overlap = run.overlap


def settle_who_is_in_the_class(run: Run) -> None:
    removed = overrides.removed_names(overrides.read_overrides(run.out, run.scheme))
    run.enrolment = enrol(run.kept.students, run.roster, removed)
    run.warnings += run.enrolment.warnings


def check_the_marks(run: Run) -> None:
    """Show a slip before the long wait. The sheet is read again after it, as marking may go on."""
    marks.read_marks(run.out, run.scheme, run.kept)


def run_the_code(run: Run) -> None:
    """Grade each notebook that has no saved result."""
    run.settings = autograde.settings_of(run.master, run.sandbox)
    grader = autograde.Autograder(run.master, run.sandbox, run.out, run.settings)
    chosen = autograde.find_replacements(run.out, run.kept.students)
    students = run.enrolment.students
    with_files = [student for student in students if student.has_work or student in chosen]
    jobs = [(student, chosen.get(student)) for student in with_files]
    graded = in_parallel(grader.grade, jobs, "Grading", run.jobs)

    run.records = []
    for student, (record, _) in zip(with_files, graded, strict=True):
        late = run.enrolment.late_in_worksheet(student) if student.has_work else None
        # A worker in another process hands back only a copy of the student.
        run.records.append(replace(record, who=student, late=record.late if late is None else late))
    absent = [student for student in students if student not in with_files]
    run.records += [Record(student, run.enrolment.absence(student)) for student in absent]
    n_run = sum(was_run for _, was_run in graded)
    run.said.append(f"Submissions: {len(graded)}, of which {n_run} were run now.")


def share_out_groups(run: Run) -> None:
    students = run.kept.students
    listed = groups.read_groups(run.out, students)
    run.warnings += groups.share_out(run.records, students, run.enrolment, run.roster, listed)


def apply_the_late_rule(run: Run) -> None:
    extensions = lateness.read_extensions(run.out, run.kept.students)
    run.warnings += lateness.apply_late_rule(
        run.kept, extensions, run.enrolment, run.scheme, run.records
    )


def add_marks_and_overrides(run: Run) -> None:
    run.sheet = marks.read_marks(run.out, run.scheme, run.kept)
    merge_returned(run.out, run.sheet, run.scheme, run.kept)
    run.warnings += marks.apply_marks(run.sheet, run.scheme, run.records)
    rows = overrides.read_overrides(run.out, run.scheme)
    run.warnings += overrides.apply_overrides(rows, run.scheme, run.records, run.kept.students)
    run.warnings += [f"{each.student}: {note}" for each in run.records for note in each.notes]


def deal_the_shares(run: Run) -> None:
    shares.deal(run.kept, run.records)


def save_the_record(run: Run) -> None:
    """Until this step, a refusal or an interruption leaves the record as it was."""
    run.changed = changes.note_changes(run.kept.students, run.records, run.scheme, run.settings)
    marks.write_marks(run.out, run.sheet, run.scheme, run.semicolons)
    marks.remember_marks(run.sheet, run.kept)
    run.warnings += overrides.keep_overrides(run.out, run.semicolons)
    changes.log_changes(run.out, run.changed)
    run.kept.save(run.out)


def look_for_copies(run: Run) -> None:
    findings = copies.write_copies(run.out, run.master, run.records, run.semicolons)
    run.warnings += [f"{finding} See copies.html." for finding in findings]


def write_the_feedback_zip(run: Run) -> None:
    run.said.append(write_feedback_zip(run.out, run.scheme, run.records, run.enrolment, run.roster))


def write_the_reports(run: Run) -> None:
    reports.write_grades(run.out, run.scheme, run.records, run.semicolons)
    reports.write_pages(run.out, run.master, run.scheme, run.records, run.warnings, run.changed)
    reports.remove_stale_files(run.out, run.kept.students, run.records)
    run.said += reports.describe(run.records, run.changed)


def write_the_marking_pages(run: Run) -> None:
    run.said += write_marking(run.out, run.master, run.scheme, run.records, run.sheet, run.kept)


def write_the_import_file(run: Run) -> None:
    path = run.out / "import.csv"
    if run.roster:
        record_of = {record.who: record for record in run.records}
        enrolled = [(person, record_of[who]) for who, person in run.enrolment.people.items()]
        run.said.append(write_import(path, run.roster, enrolled, run.scheme))
    elif path.exists():
        path.unlink()
        run.warnings.append(f"{path.name} was out of date. Give --roster to get a new one.")


STEPS = [
    open_the_record,
    read_the_roster,
    add_the_download,
    remember_the_options,
    settle_who_is_in_the_class,
    check_the_marks,
    run_the_code,
    share_out_groups,
    apply_the_late_rule,
    add_marks_and_overrides,
    deal_the_shares,
    save_the_record,
    look_for_copies,
    write_the_reports,
    write_the_marking_pages,
    write_the_feedback_zip,
    write_the_import_file,
]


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
    due: str | None = None,
    late_penalty: float | None = None,
    markers: str | None = None,
    overlap: int | None = None,
) -> list[str]:
    """Add a download to the record in `out`, write every report, and return what to tell the user.

    The submissions are shared out by joblib, so `joblib.parallel_config` can send them elsewhere.
    """
    master, out = read_master(assignment), out.resolve()
    if out in (submissions.resolve(), master.path.parent):
        raise GradingError(f"The grades need a folder of their own, not {out}.")
    private = (master.path.parent, submissions.resolve(), out)
    sandbox = replace(sandbox or Sandbox(), private=private)
    coded = {question.name: question.points for question in questions_of(master)}
    written = {each.name: each.points for each in master.written}
    scheme = Scheme(master.name, coded, written, master.numbers, master.heading)

    run = Run(master, scheme, submissions, out, sandbox, roster, column, jobs, semicolons)
    run.due, run.late_penalty, run.markers, run.overlap = due, late_penalty, markers, overlap
    with folder.locked(out):
        for step in STEPS:
            step(run)
    warnings = [f"Warning: {warning}" for warning in run.warnings]
    return [*run.said, *warnings, f"See {out / 'grades.csv'} and summary.html beside it."]
