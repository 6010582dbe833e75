"""Masters and submissions for the tests."""

import base64
import copy
import io
import json
import re
import zipfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[2]


def cell(source, kind="code", **nbgrader):
    made = {"cell_type": kind, "metadata": {"nbgrader": nbgrader} if nbgrader else {}}
    made["source"] = source.strip("\n")
    return made | ({"outputs": [], "execution_count": None} if kind == "code" else {})


def notebook(cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [{"id": f"c{number}", **copy.deepcopy(each)} for number, each in enumerate(cells)]
    return {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}


def write(path, book):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(book), encoding="utf-8")
    return path


def example_from_the_docs():
    page = (ROOT / "docs" / "writing-assignments.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```(python|markdown)\n(.*?)^```", page, re.S | re.M)
    return notebook(cell(source, kind.replace("python", "code")) for kind, source in blocks)


def answer(name, source):
    return cell(source, schema_version=3, grade_id=name, solution=True, grade=False, locked=False)


def graded(name, points, source, kind="code"):
    about = {"solution": kind == "markdown", "grade": True, "locked": kind == "code"}
    return cell(source, kind, schema_version=3, grade_id=name, points=points, **about)


SECRET = "8675309"
PROMPT = "Why is the mean taken away?"

# It needs NumPy alone, so a run of it measures little but the runner.
SMALL = [
    cell("# A small assignment", "markdown"),
    cell("import numpy as np\n\nfrom coursekit.grading import Question, ready_to_hand_in"),
    answer(
        "centre",
        """
def centre(rows):
    ### BEGIN SOLUTION
    return rows - rows.mean(axis=0)
    ### END SOLUTION
""",
    ),
    graded(
        "test_centre",
        3,
        f"""
question = Question(centre)
question.example(np.array([[1.0, 2.0], [3.0, 8.0]]), gives=[[-1, -3], [1, 3]])
question.check()
### BEGIN HIDDEN TESTS
@question.reference
def right_centre(rows):
    return rows - rows.sum(axis=0) / len(rows)

@question.part(2, "Square tables")
def square():
    yield (np.array([[{SECRET}.0, 1e6], [2e6, 7e6]]),)
    yield (np.arange(9.0).reshape(3, 3) ** 2,)

@question.part(1, "One row or column")
def one_row():
    yield (np.array([[4.0, 6.0, 11.0]]),)
    yield (np.array([[4.0], [7.0]]),)

@question.mistake("You took one mean of the whole table.")
def one_mean(rows):
    return rows - rows.mean()

question.grade()
### END HIDDEN TESTS
""",
    ),
    answer(
        "nearest",
        """
def nearest(known, labels, rows):
    ### BEGIN SOLUTION
    return labels[abs(rows[:, None] - known).sum(axis=2).argmin(axis=1)]
    ### END SOLUTION
""",
    ),
    graded(
        "test_nearest",
        4,
        """
question = Question(nearest)
question.trial(np.eye(2), np.array(["a", "b"]), np.eye(2), labels=["a", "b"], target=1)
question.check()
### BEGIN HIDDEN TESTS
@question.accuracy({0.65: 1, 0.9: 4}, "Held-back rows")
def held_back():
    which, labels = np.repeat([0, 1, 2], 20), np.array(["ant", "bee", "cat"])
    rows = np.eye(3)[which] + np.random.default_rng(5).normal(0, 0.1, (60, 3))
    return np.eye(3), labels, rows, labels[which]

question.grade()
### END HIDDEN TESTS
""",
    ),
    cell(PROMPT, "markdown"),
    graded("why", 2, "RUBRIC: the spread is about the mean.", "markdown"),
    cell('ready_to_hand_in("small.ipynb", ["centre", "nearest"], ["why"])'),
]
CENTRE = "def centre(rows):\n    return rows - np.mean(rows, 0)"
ONE_MEAN = "def centre(rows):\n    return rows - np.mean(rows)"
NEAREST = """def nearest(known, labels, rows):
    return [labels[np.argmin([np.linalg.norm(row - k) for k in known])] for row in rows]"""


def filled_in(book, **answers):
    """Return a copy of a released notebook, with new text in the cells of these ids."""
    book = copy.deepcopy(book)
    for each in book["cells"]:
        name = each["metadata"].get("nbgrader", {}).get("grade_id")
        each["source"] = answers.get(name, "".join(each["source"]))
    return book


def png(colour):
    content = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(content, "png")
    return base64.b64encode(content.getvalue()).decode()


def drawn(book, name, colour="red"):
    """Return a copy of a notebook in which the cell of this id has drawn a picture."""
    book = copy.deepcopy(book)
    output = {"output_type": "display_data", "data": {"image/png": png(colour)}, "metadata": {}}
    next(each for each in book["cells"] if each.get("id") == name)["outputs"] = [output]
    return book


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, json.dumps(data) if isinstance(data, dict) else data)
    return content.getvalue()
