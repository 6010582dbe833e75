"""Time `coursekit grade`: beside nbgrader on a trivial assignment, or alone on a real one.

ASSIGNMENT is a folder such as assignments/01_eigenfaces. Without one, run `make test` once first,
to install nbgrader.
"""

import csv
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import psutil

from benchmarks.tables import table
from coursekit.grading.authoring.master import read_master
from coursekit.grading.authoring.release import released
from tests.grading import notebooks, peers


def hand_in(assignment: Path, handout: dict, course: Path, n_students: int) -> None:
    """Write the master's own solutions for each student, in the folders that nbgrader wants."""
    master = read_master(assignment)
    solutions = {cell.name: cell.source for cell in master.cells if cell.role == "answer"}
    book = notebooks.filled_in(handout, **solutions)
    for number in range(n_students):
        notebooks.write(course / f"submitted/s{number}" / master.name / master.path.name, book)


def time_coursekit(assignment: Path, course: Path, jobs: int) -> tuple[float, float]:
    """Return the seconds for the whole command, and the grader's own peak memory in MB."""
    out = course / f"out{jobs}"
    words = ["grade", assignment, course / "submitted", "--out", out, "--jobs", jobs]
    began, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", "coursekit.cli", *map(str, words)], stdout=subprocess.DEVNULL
    )
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    seconds = time.perf_counter() - began
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        assert all(row["score"] == row["max_score"] for row in csv.DictReader(file))
    return seconds, peak / 2**20


def row(grader: str, seconds: float, n_students: int, memory: str = "") -> list[str]:
    return [grader, f"{seconds:.1f}", f"{60 * n_students / seconds:.0f}", memory]


@click.command(help=__doc__)
@click.argument("assignment", required=False, type=click.Path(True, path_type=Path))
@click.option("--students", default=30, type=click.IntRange(1), show_default=True)
def main(assignment: Path | None, students: int) -> None:
    rows, job_counts = [], [2] if assignment else [1, 2]
    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch)
        if assignment:
            hand_in(assignment, released(read_master(assignment)), course, students)
        else:
            book = notebooks.notebook(notebooks.SMALL)
            assignment = notebooks.write(course / "small/small.ipynb", book).parent
            handout = json.loads(peers.release_with_nbgrader(assignment, course).read_bytes())
            hand_in(assignment, handout, course, students)
            began = time.perf_counter()
            scores = peers.grade_with_nbgrader(assignment, course)
            rows.append(row("nbgrader", time.perf_counter() - began, students))
            assert scores == [7] * students, scores
        for jobs in job_counts:
            seconds, peak = time_coursekit(assignment, course, jobs)
            rows.append(
                row(f"`coursekit grade --jobs {jobs}`", seconds, students, f"{peak:.0f} MB")
            )
    print(table(["Grader", "Seconds", "Submissions a minute", "Its own peak memory"], rows))


if __name__ == "__main__":
    main()
