"""Write `marking.html`, the notebooks that it opens, and a zip of both for each assistant."""

import json
import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from coursekit.grading.authoring.master import Master
from coursekit.grading.files import digest_bytes, file_stem, write_whole, write_zip
from coursekit.grading.reporting import pages
from coursekit.grading.reporting.display import cells_as_html, markdown_as_html
from coursekit.grading.reporting.folder import ClassRecord
from coursekit.grading.reporting.marking import returned, shares
from coursekit.grading.reporting.marks import Marks, mark_of
from coursekit.grading.reporting.records import Record, Scheme
from coursekit.grading.reporting.students import Student
from coursekit.grading.running.notebook import read_notebook

_PAGE = "marking.html"


def write_marking(
    out: Path,
    master: Master,
    scheme: Scheme,
    records: Sequence[Record],
    marks: Marks,
    kept: ClassRecord,
) -> list[str]:
    """Write the pages, and return what to tell the instructor."""
    everyone = shares.to_mark(records)
    notebooks = {each.who: _write_notebook(out, each) for each in everyone if each.copy}
    zips = {marker: out / "shares" / f"{file_stem(marker)}.zip" for marker in kept.shares}
    for path in out.glob("notebooks/*.html"):
        is_ours = re.fullmatch(r"[0-9a-f]{16}", path.stem)
        if is_ours and f"notebooks/{path.name}" not in notebooks.values():
            path.unlink()
    for path in set(out.glob("shares/*.zip")) - set(zips.values()):
        path.unlink()
    if not scheme.written:
        (out / _PAGE).unlink(missing_ok=True)
        return []

    def page(marker: str, chosen: Sequence[Record]) -> str:
        questions = [
            {
                "title": scheme.title(question.name),
                "points": question.points,
                "kind": question.role,
                "prompt": markdown_as_html(question.prompt),
                "rubric": markdown_as_html(question.rubric),
                "answers": _answers(question.name, chosen, marks, kept, notebooks),
            }
            for question in master.written
        ]
        about = {"format": returned.FORMAT, "assignment": scheme.name, "marker": marker}
        return _page(scheme.heading, {"about": about, "questions": questions})

    (out / "returned").mkdir(exist_ok=True)
    write_whole(out / _PAGE, page("instructor", everyone))
    said = []
    for marker, path in zips.items():
        share = shares.share_of(marker, kept, records)
        theirs = {notebooks[each.who] for each in share if each.copy}
        contents = {name: (out / name).read_bytes() for name in sorted(theirs)}
        write_zip(path, {_PAGE: page(marker, share), **contents})
        said.append(f"For {marker}: shares/{path.name}, with {len(share)} of the submissions.")
    return said


def _write_notebook(out: Path, record: Record) -> str:
    """Return the page of a whole notebook. Its name says nothing of the student."""
    content = (out / record.copy).read_bytes()
    name = f"notebooks/{digest_bytes(content)[:16]}.html"
    if not (out / name).exists():
        cells = cells_as_html(read_notebook(content).cells)
        write_whole(out / name, pages.page("The whole notebook", [cells]))
    return name


def _answers(
    question: str,
    records: Sequence[Record],
    marks: Marks,
    kept: ClassRecord,
    notebooks: dict[Student, str],
) -> list[dict[str, Any]]:
    answers = []
    for record in records:
        if question not in record.answers:
            continue
        place = (record.who, question)
        row, name = marks.rows[place], returned.lasting_key(place)
        answers.append(
            {
                "name": name,
                "key": row["key"],
                "html": pages.answer_as_html(record, question),
                "notebook": notebooks.get(record.who, ""),
                "mark": "" if mark_of(row) is None else f"{mark_of(row):g}",
                "comment": row["comment"],
                "check": row["check"],
                "seen": returned.basis(row),
                "taken": {key: each["time"] for key, each in kept.returned.get(name, {}).items()},
            }
        )
    # The order differs from question to question, and tells nothing of the names.
    return sorted(answers, key=lambda answer: answer["name"])


def _page(title: str, data: dict[str, Any]) -> str:
    layout, script = (
        files(__package__).joinpath(name).read_text("utf-8") for name in ("page.html", "page.js")
    )
    inert = json.dumps(data).replace("<", "\\u003c")
    parts = [layout, f'<script type="application/json" id="data">{inert}</script>']
    return pages.page(f"Marking {title}", parts, script)
