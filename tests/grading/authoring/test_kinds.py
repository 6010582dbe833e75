"""Numbers, figures, code that a person marks, and tasks."""

import json

import nbformat
import pytest

from coursekit.grading.authoring.master import read_master
from coursekit.grading.authoring.release import release, released
from coursekit.grading.errors import GradingError
from coursekit.grading.running import ready
from coursekit.grading.running.notebook import read_notebook
from coursekit.grading.running.runner import grade_notebook
from coursekit.grading.running.sandbox import Sandbox
from tests.grading.notebooks import cell, drawn, filled_in, notebook, write

SCHEME = "=== BEGIN MARK SCHEME ===\nRUBRIC of the task\n=== END MARK SCHEME ==="
NUMBER_TEST = """### GRADE test test_share, 2 points
question = Number("share")
question.check()
### BEGIN HIDDEN TESTS
question.expect(2, 0.7, within=0.1)
question.grade()
### END HIDDEN TESTS"""
CELLS = [
    cell("import numpy as np\nfrom coursekit.grading import Number"),
    cell("### GRADE answer share\n### BEGIN SOLUTION\nshare = 0.7\n### END SOLUTION"),
    cell(NUMBER_TEST),
    cell("print('RUBRIC')", grade_id="tidy", solution=True, grade=True, points=1),
    cell("Plot it.", "markdown"),
    cell("### GRADE figure plot, 3 points\n### BEGIN SOLUTION\n# RUBRIC\nx = 1\n### END SOLUTION"),
    cell(f"Be neat.\n{SCHEME}", "markdown", grade_id="neat", task=True, points=2),
]


def master_of(folder, cells=CELLS):
    return read_master(write(folder / "kinds/kinds.ipynb", notebook(cells)).parent)


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    return master_of(tmp_path_factory.mktemp("kinds"))


def read(book):
    return read_notebook(json.dumps(book).encode())


def test_the_handout_has_no_rubric_and_no_number(master, tmp_path):
    path = release(master.path.parent, tmp_path)
    nbformat.validate(nbformat.read(path, 4))
    assert not [word for word in ["RUBRIC", "0.7", "GRADE"] if word in path.read_text("utf-8")]
    assert [(q.role, q.points) for q in master.written] == [("code", 1), ("figure", 3), ("task", 2)]
    assert master.written[1].rubric == "RUBRIC\n\n```python\nx = 1\n```"
    assert (master.written[2].prompt, master.written[2].rubric) == (
        "Be neat.",
        "RUBRIC of the task",
    )


@pytest.mark.parametrize(
    ("value", "score"),
    [("0.8", 2), ("np.array([0.6])", 2), ("0.81", 0), ("'0.7'", 0), ("np.nan", 0), ("1 / 0", 0)],
)
def test_a_number_is_marked_within_its_tolerance(master, value, score):
    book = filled_in(released(master), share=f"share = {value}")
    (mark,) = grade_notebook(master, read(book), Sandbox("none")).marks
    assert mark.score == score and "0.7" not in str(mark.notes)


@pytest.mark.parametrize(("code", "is_run"), [("1 / 0", False), ("share = 0.7\n1 / 0", True)])
def test_a_figures_cell_is_run_only_if_it_holds_an_answer(master, code, is_run):
    result = grade_notebook(master, read(filled_in(released(master), plot=code)), Sandbox("none"))
    assert bool(result.faults) == bool(result.marks[0].score) == is_run


@pytest.mark.parametrize("has_ids", [True, False])
def test_each_kind_of_answer_is_found(master, has_ids):
    def answers(book):
        if not has_ids:
            book = {"cells": [each | {"id": "", "metadata": {}} for each in book["cells"]]}
        return master.answers(read(book))

    untouched = answers(released(master))
    assert untouched["tidy"] == untouched["plot"] == "" != untouched["neat"]
    book = filled_in(released(master), plot="plt.plot(x)")
    book["cells"].append(cell("I was.", "markdown"))
    assert answers(book)["neat"] == "I was."
    assert answers(book)["plot"] == "plt.plot(x)\n\n[No figure was saved with the notebook.]"
    red, blue = (answers(drawn(book, "plot", colour))["plot"] for colour in ("red", "blue"))
    assert red != blue and "[Picture" in red


def test_the_learner_is_told_of_a_missing_number_or_figure(master, tmp_path):
    def problems(book):
        return " ".join(ready._examine(read(book), ["share"], ["tidy", "plot"], tmp_path)[0])

    said = problems(filled_in(released(master), plot="x = 2"))
    assert "`share` is not answered" in said and "code question `tidy` has no answer" in said
    assert "`plot` shows no figure" in said
    book = filled_in(released(master), share="share = 99", tidy="y = 1", plot="x = 2")
    assert problems(drawn(book, "plot")) == ""


@pytest.mark.parametrize(
    "header",
    [
        "### GRADE writen why, 2 points",
        "### grade written why, 2 points",
        "GRADE written why, 2 points",
        "### GRADE written why",
        "### GRADE figure why, 2 points",
        "Text\n### GRADE written why, 2 points",
    ],
)
def test_a_slip_in_a_header_never_releases_the_rubric(tmp_path, header):
    with pytest.raises(GradingError, match="cell 9"):
        master_of(tmp_path, [*CELLS, cell("Why?", "markdown"), cell(f"{header}\nSo.", "markdown")])
