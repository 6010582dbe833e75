"""For the instructor alone: a student's code, beside the hidden cases that it failed."""

import re
from html import escape
from pathlib import Path

from coursekit.exercises.core.feedback import WRONG, Note
from coursekit.grading.authoring.answer_key import questions_of
from coursekit.grading.authoring.master import Master
from coursekit.grading.reporting import pages
from coursekit.grading.reporting.records import Record, Scheme
from coursekit.grading.running.notebook import read_notebook


def regrade_page(out: Path, record: Record, master: Master, scheme: Scheme) -> str:
    cells = read_notebook((out / record.copy).read_bytes()).cells
    tests = [cell.source for cell in master.cells if cell.role == "test"]
    test_of = {question.name: test for question, test in zip(questions_of(master), tests)}
    parts = ["<p>This page shows hidden cases and solutions. Do not send it to students.</p>"]
    for mark in record.result.marks:
        if mark.score == mark.max_score:
            continue
        defines = re.compile(rf"^\s*(def\s+{mark.question}\b|{mark.question}\s*=)", re.MULTILINE)
        code = {
            f"Cell {number}": cell.source
            for number, cell in enumerate(cells, start=1)
            if cell.kind == "code" and defines.search(cell.source)
        }
        failures = [
            Note(title, [], evidence, colour=WRONG)._repr_html_()
            for title, evidence in mark.hidden_evidence.items()
        ]
        theirs = Note("Their code", [], code, " ".join(mark.notes))
        parts += [
            f"<h2>{escape(scheme.title(mark.question))}: {mark.score:g} of {mark.max_score:g}</h2>",
            f'<div class="beside">{theirs._repr_html_()}',
            f"<div>{''.join(failures)}</div></div>",
            "<details><summary>How the hidden cases are made</summary>",
            f"<pre>{escape(test_of[mark.question])}</pre></details>",
        ]
    code = {f"Cell {n}": c.source for n, c in enumerate(cells, start=1) if c.kind == "code"}
    whole = Note(record.file, record.result.faults, code)._repr_html_()
    parts.append(f"<details><summary>All their code</summary>{whole}</details>")
    return pages.page(f"{scheme.heading}: regrading {record.student}", parts)
