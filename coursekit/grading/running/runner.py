"""Grade the code of one notebook: it runs in the sandbox, and its results are judged out here."""

import builtins
import pickle
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from coursekit.exercises.core import Case
from coursekit.exercises.core.attempt import Attempt
from coursekit.grading import results
from coursekit.grading.authoring.answer_key import questions_of
from coursekit.grading.authoring.master import Master
from coursekit.grading.authoring.number import Number
from coursekit.grading.authoring.question import Question
from coursekit.grading.errors import Ungradable
from coursekit.grading.results import Mark, Result
from coursekit.grading.running import wire
from coursekit.grading.running.channel import Stopped
from coursekit.grading.running.libraries import WATCHED, Run
from coursekit.grading.running.notebook import Notebook
from coursekit.grading.running.sandbox import MEGABYTE, Sandbox
from coursekit.grading.running.session import Session

_MISSING = "was not found"
_KNOWN_ERRORS = {*dir(builtins), "LinAlgError", "AxisError", "UFuncTypeError"}


def grade_notebook(master: Master, notebook: Notebook, sandbox: Sandbox) -> Result:
    """Return the marks for the coded questions, or a status that says why there are none."""
    questions = questions_of(master)
    try:
        _check_assignment(master, questions, notebook)
        cells = master.handout.code_of(notebook)
        with Session(cells, sandbox, master.data) as session:
            result = _examine(session, questions)
    except Ungradable as error:
        return Result(error.status, error.note)
    if notebook.assignment and not cells[0].number:
        note = "Its set-up is not the master's: it was edited, or is from an earlier handout."
        return replace(result, note=f"{note} {result.note}".strip())
    return result


def _check_assignment(master: Master, questions: list[Question], notebook: Notebook) -> None:
    code = "\n".join(cell.source for cell in notebook.cells if cell.kind == "code")
    words = set(re.findall(r"\w+", code))
    found = [question.name in words for question in questions]
    if notebook.assignment not in ("", master.name) and not all(found):
        raise Ungradable(results.WRONG_ASSIGNMENT, f"It is for {wire.text(notebook.assignment)}.")
    if not any(found):
        raise Ungradable(
            results.WRONG_ASSIGNMENT, f"It has none of the functions of {master.name}."
        )


def _examine(session: Session, questions: list[Question]) -> Result:
    seconds = {each.name: session.sandbox.timeout * each.timeouts for each in questions}

    def run(question: Question, cases: Sequence[Case], expected: Sequence[Any]) -> Run:
        if seconds[question.name] <= 0:
            return Run(stopped=session.sandbox.out_of_time)
        if isinstance(question, Number):
            return numbers[question.name] if cases else Run()
        outcome = _call(session, question, cases, expected, seconds[question.name])
        seconds[question.name] -= session.spent
        return outcome

    # All that is quoted in the feedback is gathered before the student's code sees a hidden case.
    numbers = {
        q.name: _read(session, q, seconds[q.name]) for q in questions if isinstance(q, Number)
    }
    visible = [run(q, [c for c, _ in q.examples], [v for _, v in q.examples]) for q in questions]
    faults = session.describe_faults()
    absences = {question.name: session.explain_absence(question.name) for question in questions}
    lines = {line.strip() for cell in session.cells for line in cell.source.split("\n")}

    marks, stops = [], []
    for question, seen in zip(questions, visible):
        if seen.stopped == _MISSING:
            marks.append(Mark(question.name, 0, question.points, [absences[question.name]]))
            stops.append(f"{question.name} {_MISSING}.")
            continue
        runs = [run(question, part.cases, part.expected) for part in question.parts]
        runs = [replace(r, attempts=[_discreet(a, lines) for a in r.attempts]) for r in runs]
        marks.append(question.mark(runs, seen))
        reasons = [f"calls {each.library}" if each.library else each.stopped for each in runs]
        stops += [f"{question.name} {reason}." for reason in reasons if reason][:1]
    note = " ".join([*stops, *(fault[:200] for fault in faults[:2])])
    return Result(results.GRADED_WITH_ERRORS if note else results.GRADED, note, marks, faults[:20])


def _read(session: Session, question: Number, seconds: float) -> Run:
    try:
        reply = session.ask("read", question.name, seconds=seconds)
    except Stopped as reason:
        return Run(stopped=str(reason))
    return (
        Run(stopped="was not given")
        if reply.get("missing")
        else Run([Attempt(reply.get("number"))])
    )


def _call(
    session: Session,
    question: Question,
    cases: Sequence[Case],
    expected: Sequence[Any],
    seconds: float,
) -> Run:
    sizes = [len(pickle.dumps(value)) for value in expected]
    # There is room for a right answer in a wider dtype, or for a modest wrong one.
    most_bytes = MEGABYTE + 16 * max(sizes, default=0)
    request = (question.name, pickle.dumps(cases), question.libraries, most_bytes)
    try:
        limit = (1 + len(cases)) * 2 * MEGABYTE + 32 * sum(sizes)
        reply = session.ask("call", *request, seconds=seconds, most_bytes=limit)
        if reply.get("missing"):
            return Run(stopped=_MISSING)
        pairs = zip(reply["attempts"], cases, strict=True)
        attempts = [wire.unpack(packed, len(case)) for packed, case in pairs]
        return Run(attempts, reply["library"] if reply["library"] in WATCHED else "")
    except Stopped as reason:
        return Run(stopped=str(reason))
    except (LookupError, TypeError, ValueError, OverflowError):
        session.stop()
        return Run(stopped="sent back something unreadable")


def _discreet(outcome: Attempt, own_lines: set[str]) -> Attempt:
    """Keep only what cannot carry a hidden case: the kind of error, and the student's own line."""
    if not outcome.error:
        return outcome
    is_known = outcome.error.partition(":")[0] in _KNOWN_ERRORS
    quoted = (line.partition(":  ")[2] for line in outcome.error_lines)
    return Attempt(
        error=outcome.error if is_known else "an error",
        error_lines=tuple(line for line in quoted if line and line in own_lines),
    )
