"""An instructor's term, acted out on files: downloads, sheets and a master that can change."""

import csv
import io
import json
import zipfile

import numpy as np

from coursekit.grading.authoring.answer_key import questions_of
from coursekit.grading.batch import grade_class
from coursekit.grading.results import Mark, Result
from coursekit.grading.running.sandbox import Sandbox
from tests.grading.notebooks import answer, cell, graded, notebook, write

TEST = """
question = Question(scale)
question.example(np.zeros(1), gives=[0])
question.check()
### BEGIN HIDDEN TESTS
@question.reference
def right(x):
    return FACTOR * x

@question.part(4, "Floats")
def floats():
    yield (np.array([3.0, 5.0]),)

question.grade()
### END HIDDEN TESTS
"""
CANVAS = """\
Student,ID,SIS Login ID,Section,lab (7)
"Doe, Jo",101,jd1,A,
"Roe, Al",102,ar2,A,
"""
JO, AL = "doejo_101_9001_lab.ipynb", "roeal_102_9002_lab.ipynb"


def lab(factor=2, written=2):
    """The master. `scale` is worth 4 points, and is right if it multiplies by `factor`."""
    solution = f"    ### BEGIN SOLUTION\n    return {factor} * x\n    ### END SOLUTION"
    cells = [
        cell("import numpy as np\n\nfrom coursekit.grading import Question"),
        answer("scale", f"def scale(x):\n{solution}"),
        graded("test_scale", 4, TEST.replace("FACTOR", str(factor))),
    ]
    if written:
        cells += [cell("Why?", "markdown"), graded("why", written, "Rubric", "markdown")]
    return notebook(cells)


def work(factor=2, why="Because."):
    code = cell(f"def scale(x):\n    return {factor} * x")
    return notebook([code, cell("Why?", "markdown"), graded("why", 2, why, "markdown")])


def judge_here(master, book, sandbox):
    """Stand in for the runner, which has its own tests and would start a process each time."""
    names = {}
    exec(book.cells[0].source, names)
    if "scale" not in names:
        return Result("wrong assignment", "It has none of the functions.")
    (part,) = questions_of(master)[0].parts
    is_right = np.array_equal(names["scale"](*part.cases[0]), part.expected[0])
    return Result("graded", "", [Mark("scale", 4 * is_right, 4)])


class Term:
    def __init__(self, folder, **master):
        self.folder, self.out, self.n_downloads = folder, folder / "out", 0
        self.set_master(**master)

    def set_master(self, name="lab", **changes):
        self.master = write(self.folder / name / "lab.ipynb", lab(**changes)).parent

    def download(self, files):
        """Return a zip of these files, dated a day after the last."""
        self.n_downloads += 1
        self.source = self.folder / f"download{self.n_downloads}.zip"
        date = (2020, 1 + self.n_downloads // 28, 1 + self.n_downloads % 28, 0, 0, 0)
        with zipfile.ZipFile(self.source, "w") as archive:
            for name, book in files.items():
                archive.writestr(zipfile.ZipInfo(name, date), json.dumps(book))
        return self.source

    def grade(self, files=None, roster=None, source=None, **options):
        """Grade a new download of these files, or else the last one again."""
        if files:
            self.download(files)
        if isinstance(roster, str):
            (self.folder / "roster.csv").write_text(roster, encoding="utf-8")
            roster = self.folder / "roster.csv"
        given = self.master, source or self.source, self.out, Sandbox("none")
        return "\n".join(grade_class(*given, roster=roster, jobs=1, **options))

    def rows(self, name):
        text = (self.out / name).read_text("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    def save(self, name, rows):
        with (self.out / name).open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, list({key: 0 for row in rows for key in row}))
            writer.writeheader()
            writer.writerows(rows)

    def column(self, heading="total", name="grades.csv"):
        return {row["student"]: row[heading] for row in self.rows(name)}

    def imported(self):
        """Return the grades in a Canvas import file, by id."""
        return {row["ID"]: [*row.values()][-1] for row in self.rows("import.csv") if row["ID"]}

    def mark(self, student, **cells):
        rows = self.rows("marks.csv")
        next(row for row in rows if row["student"] == student).update(cells)
        self.save("marks.csv", rows)

    def override(self, *lines):
        text = "\n".join(["student,question,score,reason", *lines])
        (self.out / "overrides.csv").write_text(text, encoding="utf-8")

    def pages(self):
        return sorted(path.stem for path in self.out.glob("feedback/*"))

    def snapshot(self):
        return {path: path.read_bytes() for path in self.out.rglob("[!.]*") if path.is_file()}
