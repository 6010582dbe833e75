"""The pages that grading writes: a student's feedback, and the class summary."""

import base64
import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from statistics import mean, median
from urllib.parse import quote

from coursekit.exercises.core.feedback import NEUTRAL, RIGHT, WRONG, Note, boxed, marked_up
from coursekit.grading.files import file_stem
from coursekit.grading.reporting.records import TOTAL, Record, Scheme
from coursekit.grading.results import GRADED
from coursekit.grading.running.handout import NO_FIGURE

_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em }
body > div { margin: 1em 0 }
pre { font-size: 0.85em; white-space: pre-wrap; overflow-wrap: anywhere }
table { border-collapse: collapse }
th, td { text-align: left; vertical-align: top; padding: 0.25em 1.2em 0.25em 0 }
tr { border-bottom: 1px solid #8884 }
img { max-width: 100% }
math[display=block] { margin: 0.5em 0 }
.cell { margin: 0.8em 0; overflow-x: auto; contain: paint }
.code { background: #8882; padding: 0.5em }
body:has(.beside) { max-width: 90em }
.beside { display: grid; grid-template-columns: 1fr 1fr; gap: 1em; align-items: start }
"""
_FULL, _PART, _NONE, _UNKNOWN = RIGHT, "#e69f00", WRONG, NEUTRAL

_AGAIN = "Then ask your instructor how to hand it in again."
_SAVE = f"Open your work in Jupyter, check that it is all there, and save it as .ipynb. {_AGAIN}"
_ALONE = f"Find the one .ipynb file with your answers, and send it alone, with no zip. {_AGAIN}"
_WHAT_NEXT = {
    "empty": _SAVE,
    "not a notebook": _SAVE,
    "damaged file": _SAVE,
    "no notebook": _ALONE,
    "several notebooks": _ALONE,
    "unsafe archive": _ALONE,
    "unsafe file": _ALONE,
    "wrong assignment": f"Find your notebook for this assignment. {_AGAIN}",
    "too large": f"Clear the outputs that no question asks for, and save. {_AGAIN}",
    "out of time": f"Make slow experiments into comments, and run the last cell's check. {_AGAIN}",
}
_NOT_YOUR_FAULT = "The fault may well be ours. Tell your instructor, and keep your file as it is."


def feedback_path(record: Record) -> str:
    return f"feedback/{file_stem(record.student)}.html" if record.file else ""


def regrade_path(record: Record) -> str:
    has_lost_points = any(mark.score < mark.max_score for mark in record.result.marks)
    return f"regrades/{file_stem(record.student)}.html" if has_lost_points and record.copy else ""


def feedback(record: Record, scheme: Scheme, is_for_group: bool = False) -> str:
    """Return one student's page. It holds no rubric, and nothing of anyone else."""
    result, total = record.result, record.total(scheme.points)
    said = [f"Coded questions: {_out_of(record.sum(scheme.coded), sum(scheme.coded.values()))}."]
    if record.penalty:
        said.append(f"Late penalty: {record.penalty.score:g}. {record.penalty.comment}")
    elif record.late:
        said.append("Handed in late.")
    said += _overridden(record, TOTAL)
    if is_for_group or record.is_team:
        said.append("This is your group's mark. The gradebook has any change for you alone.")
    standing = "excused" if record.is_excused else _out_of(total, scheme.most)
    notes = [Note(f"Total: {standing}", said)]
    if not result.marks:
        said = [result.note, f"What to do next: {_WHAT_NEXT.get(result.status, _NOT_YOUR_FAULT)}"]
        notes.append(Note(f"Your code was not run: {result.status}", said, colour=_NONE))
    if result.faults:
        notes.append(Note("Cells that did not run to their end", result.faults, colour=_PART))
    parts = [note._repr_html_() for note in notes]
    marks = {mark.question: mark for mark in result.marks}
    for question, most in scheme.points.items():
        score, said, blocks = record.score(question), _overridden(record, question), {}
        if question in marks:
            said, blocks = said + marks[question].notes, marks[question].evidence
        if question in record.marks and record.marks[question].comment:
            blocks = blocks | {"The marker's comment": record.marks[question].comment}
        colour = {None: _UNKNOWN, 0: _NONE, most: _FULL}.get(score, _PART)
        heading = f"{scheme.title(question)}: {_out_of(score, most)}"
        parts.append(Note(heading, said, blocks, colour=colour)._repr_html_())
        if question in record.answers:
            parts.append(boxed(f"<b>Your answer</b>{answer_as_html(record, question)}", _UNKNOWN))
    title = f"{scheme.heading}: {'your group' if is_for_group else record.student}"
    return page(title, parts)


def answer_as_html(record: Record, question: str) -> str:
    answer = record.answers[question]
    if not record.shown.get(question):
        return f"<pre>{escape(answer or 'No answer was found.')}</pre>"
    return record.shown[question] + (f"<p>{NO_FIGURE}</p>" if answer.endswith(NO_FIGURE) else "")


def _out_of(score: float | None, most: float) -> str:
    return "not marked yet" if score is None else f"{score:g} of {most:g}"


def _overridden(record: Record, question: str) -> list[str]:
    override = record.overrides.get(question)
    if not override:
        return []
    deeds = {"set": "set this score", "excused": "excused you"}
    deed = deeds.get(override.kind, f"adjusted this score by {override}")
    return [f"Your instructor {deed}. {override.reason}"]


def summary(
    records: Sequence[Record], scheme: Scheme, warnings: Sequence[str], changes: Sequence[str]
) -> str:
    """Return the instructor's page: the hardest questions, the commonest mistakes, and oddities."""
    questions, everyone = [], records
    records = [record for record in records if not record.is_team]
    for question, most in scheme.points.items():
        if scores := [s for record in records if (s := record.score(question)) is not None]:
            share = mean(scores) / most
            cells = [f"{mean(scores):.2f} of {most:g}", f"{scores.count(most)} of {len(scores)}"]
            bar = f'<meter value="{share:.3f}"></meter> {share:.0%}'
            questions.append((share, [escape(scheme.title(question)), bar, *cells]))
    marks = [mark for record in records for mark in record.result.marks]
    mistakes = Counter((mark.question, message) for mark in marks for message in mark.mistakes)
    statuses = Counter(record.result.status for record in records)
    unusual = [record for record in records if record.result.status != GRADED]
    totals = [total for each in records if (total := each.total(scheme.points)) is not None]
    standing = f"Finished totals: {len(totals)} of {len(records)}."
    if totals:
        standing += f" Mean {mean(totals):.1f} and median {median(totals):g}, of {scheme.most:g}."
    files = [
        "grades.csv",
        "feedback.zip",
        "copies.html",
        *(["marking.html", "marks.csv"] if scheme.written else []),
    ]
    tables = [
        f"<p>{escape(scheme.heading)}. {standing}</p>",
        f"<p>{' · '.join(_link_to(name, name) for name in files)}</p>",
        _table("Warnings", ["What to look at"], [[escape(each)] for each in warnings]),
        _table("Submissions", ["Status", "Students"], statuses.most_common()),
        _table(
            "Questions, hardest first",
            ["Question", "Share of the points", "Mean", "Full marks"],
            [cells for _, cells in sorted(questions)],
        ),
        _table(
            "Named mistakes, commonest first",
            ["Students", "Question", "Mistake"],
            [[n, escape(name), marked_up(text)] for (name, text), n in mistakes.most_common()],
        ),
        _table(
            "Students to look at",
            ["Student", "Status", "Why"],
            [[_link(each), each.result.status, escape(each.result.note)] for each in unusual],
        ),
        _table("Changed in this run", ["Student, and why"], [[escape(each)] for each in changes]),
        _table("Late", ["Student"], [[_link(each)] for each in records if each.late]),
        _table(
            "Everyone",
            ["Student", "Status", "Total", "For a regrade"],
            [_standing(each, scheme) for each in everyone],
        ),
    ]
    return page(f"{scheme.name}: the class", tables)


def _standing(record: Record, scheme: Scheme) -> list[str]:
    total, regrade = record.total(scheme.points), regrade_path(record)
    shown = "excused" if record.is_excused else "" if total is None else f"{total:g}"
    return [
        _link(record),
        record.result.status,
        shown,
        regrade and _link_to(regrade, "Lost points"),
    ]


def _link(record: Record) -> str:
    return _link_to(feedback_path(record), record.student)


def _link_to(path: str, text: str) -> str:
    return f'<a href="{quote(path)}">{escape(text)}</a>' if path else escape(text)


def _table(title: str, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """The cells are HTML already."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>\n" for row in rows)
    return f"<h2>{title}</h2>\n<table><tr>{head}</tr>\n{body}</table>" if rows else ""


def page(title: str, parts: Iterable[str], script: str = "") -> str:
    """Return a page that can fetch nothing, and can run no script but this one."""
    body = "\n".join(parts)
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    if script:
        fingerprint = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        policy += f"; script-src 'sha256-{fingerprint}'"
        body += f"<script>{script}</script>"
    return f"""<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escape(title)}</title>
<style>{_STYLE}</style>
<h1>{escape(title)}</h1>
{body}
</html>
"""
