"""`copies.csv` and `copies.html`: evidence of copying, for a person. It never changes a mark."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from coursekit.grading.authoring.master import Master
from coursekit.grading.errors import Ungradable
from coursekit.grading.files import write_whole
from coursekit.grading.reporting.likeness import MASTER, Match, Work, find_matches, placed_runs
from coursekit.grading.reporting.pages import page
from coursekit.grading.reporting.records import Record
from coursekit.grading.reporting.tables import write_table
from coursekit.grading.running.notebook import Cell, read_notebook

_COLUMNS = ["student", "alike_to", "what", "percent_alike", "usual_percent"]
_CAUTION = (
    "<p>Marked lines are in both notebooks, apart from names, comments and layout, and were not in "
    "the handout. Likeness is a reason to ask a student, and proves nothing by itself.</p>"
)


def write_copies(
    out: Path, master: Master, records: Sequence[Record], semicolons: bool
) -> list[str]:
    """Write both files, and return a sentence for each finding."""
    notebooks = {MASTER: [Cell(cell.released.kind, cell.source) for cell in master.cells]}
    teams = {}
    for record in records:
        if not record.lead and (cells := _cells_of(record, out)):
            notebooks[record.student] = cells
            teams[record.student] = record.group or record.who.sender.upload_id

    rows, sections, findings = [], [_CAUTION], []
    for kind in "code", "text":
        works = {name: Work.of(kind, cells) for name, cells in notebooks.items()}
        students = {name: work for name, work in works.items() if name != MASTER}
        handout = Work.of(kind, master.handout.cells)
        for match in find_matches(students, works[MASTER], handout, teams):
            percents = round(100 * match.share), round(100 * match.usual)
            rows.append(dict(zip(_COLUMNS, [match.student, match.other, kind, *percents])))
            findings.append(
                f"{match.student} and {match.other} share {match.share:.0%} of their {kind}, "
                f"where {match.usual:.0%} is usual in this class."
            )
            sides = (_side(name, works[name], match) for name in (match.student, match.other))
            sections.append(
                f"<details><summary>{escape(findings[-1])}</summary>"
                f'<div style="display:flex;gap:1em">{"".join(sides)}</div></details>'
            )
    write_table(out / "copies.csv", _COLUMNS, rows, semicolons)
    if not findings:
        sections.append("<p>Nothing stands out.</p>")
    write_whole(out / "copies.html", page(f"{master.name}: likenesses", sections))
    return findings


def _cells_of(record: Record, out: Path) -> list[Cell]:
    if not record.copy:
        return []
    try:
        return list(read_notebook((out / record.copy).read_bytes()).cells)
    except (OSError, Ungradable):
        return []  # Its status says so already.


def _side(name: str, work: Work, match: Match) -> str:
    """Return the cells of one notebook that hold a shared run, with those lines marked."""
    cells = []
    for source in work.sources:
        runs = placed_runs(work.kind, source)
        shared = {line for run, lines in runs if run in match.runs for line in lines}
        if shared:
            lines = [
                f"<mark>{escape(line)}</mark>" if number in shared else escape(line)
                for number, line in enumerate(source.split("\n"))
            ]
            cells.append('<pre style="font-size:12px">' + "\n".join(lines) + "</pre>")
    return f'<div style="flex:1;min-width:0"><h2>{escape(name)}</h2>{"<hr>".join(cells)}</div>'
