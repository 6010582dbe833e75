"""From a master to the learners' notebook, and what the learner can do with it."""

import json

import nbformat
import pytest
from nbclient import NotebookClient

from coursekit.grading import ready_to_hand_in
from coursekit.grading.authoring.release import release
from coursekit.grading.batch import grade_class
from coursekit.grading.errors import GradingError
from coursekit.grading.running.sandbox import Sandbox
from tests.grading import notebooks
from tests.grading.notebooks import SECRET, SMALL, cell, filled_in, notebook, write


def test_the_example_in_the_docs_is_released_and_graded(tmp_path, rows_of):
    book = notebooks.example_from_the_docs()
    folder = write(tmp_path / "digits/digits.ipynb", book).parent
    handout = json.loads(release(folder, tmp_path / "handout").read_bytes())
    write(tmp_path / "class/a.ipynb", filled_in(handout, centre=notebooks.ONE_MEAN))
    grade_class(folder, tmp_path / "class", tmp_path / "out", Sandbox("none"))
    (row,) = rows_of(tmp_path / "out/grades.csv")
    assert (row["status"], row["score"], row["max_total"]) == ("graded", "0", "9")
    assert "Each column has its own" in (tmp_path / "out/feedback/a.html").read_text("utf-8")


def test_nothing_hidden_is_released(tmp_path):
    book = notebook(SMALL)
    book["metadata"]["widgets"] = SECRET
    book["cells"][3]["outputs"] = [{"output_type": "stream", "name": "stdout", "text": SECRET}]
    book["cells"][7]["attachments"] = {"model.png": {"image/png": SECRET}}
    folder = write(tmp_path / "small/small.ipynb", book).parent
    write(folder / "data/given.json", 1)
    write(folder / "hidden.py", 2)
    path = release(folder, tmp_path / "out")

    nbformat.validate(nbformat.read(path, 4))
    text = path.read_text("utf-8")
    for secret in [SECRET, "RUBRIC", "rows.mean", "argmin", "one mean", "default_rng", "BEGIN"]:
        assert secret in json.dumps(book) and secret not in text
    assert text.count("raise NotImplementedError()") == 2
    assert {p.name for p in (tmp_path / "out").rglob("*.*")} == {"small.ipynb", "given.json"}


def test_a_master_is_never_overwritten(assignment, tmp_path):
    write(tmp_path / "small.ipynb", notebook(SMALL))
    for out in [assignment, tmp_path]:
        with pytest.raises(GradingError, match=r"holds the solutions|is a master"):
            release(assignment, out)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("### END SOLUTION", "", "cell 3: `BEGIN SOLUTION` has no partner"),
        ("BEGIN SOLUTION", "BEGIN SOLUTON", "misspelt"),
        ("HIDDEN TESTS", "hidden tests", "misspelt"),
        ('"solution": true', '"solution": false', "does not belong"),
        ("question.check()", "question.grade()", "belongs between the HIDDEN TESTS"),
        ('"points": 3', '"points": 5', "parts add up to 3"),
        ("test_nearest", "test_centre", "also has the"),
        ('"grade_id": "why"', '"grade_id": "total"', "two columns called total"),
        ("yield (np.array([[4.0, 6.0, 11.0]]),)", "yield np.ones(3)", "should yield tuples"),
        ("Question(centre)", "Question(centre, ['numpi'])", "No module named 'numpi'"),
        ("[[4.0], [7.0]]", "[[4.0], [4.0]]", "zeros or an unchanged argument pass 'One row"),
        ("rows - rows.sum(axis=0) / len(rows)", "{0: rows}", "real numbers or text"),
        ("rows.mean(axis=0)", "np.median(rows, 0)", "solution of centre loses marks"),
        ("[1, 3]]", "[1, 4]]", "solution of centre fails"),
        ("rows - rows.mean()", "rows - rows.mean(0)", "is never named"),
        (', [\\"why\\"]', "", "ready_to_hand_in lacks 'why'"),
    ],
)
def test_a_faulty_master_is_refused(tmp_path, old, new, message):
    text = json.dumps(notebook(SMALL))
    assert old in text
    folder = write(tmp_path / "small/small.ipynb", json.loads(text.replace(old, new))).parent
    with pytest.raises(GradingError, match=message):
        release(folder, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_learners_checks_work_in_a_kernel(submission, tmp_path):
    book = submission(centre=notebooks.ONE_MEAN)
    run = nbformat.read(write(tmp_path / "small.ipynb", book), 4)
    NotebookClient(run, resources={"metadata": {"path": tmp_path}}).execute()
    centre, nearest, ready = [
        c.outputs[0].data["text/plain"] for c in run.cells if c.get("outputs")
    ]
    assert centre.startswith("✗ Not right yet") and "[[-1, -3], [1, 3]]" in centre
    assert nearest.startswith("✓ Right") and "100.0%" in nearest
    assert "`centre` fails its check" in ready and "nearest" not in ready


def test_ready_to_hand_in_goes_by_a_fresh_run(submission, tmp_path, capsys):
    def verdict(book):
        ready_to_hand_in(write(tmp_path / "mine.ipynb", book), ["centre", "nearest"], ["why"])
        return capsys.readouterr().out

    assert verdict(submission()).startswith("✓ Ready to hand in")
    needs_a_deleted_cell = "def centre(rows):\n    return helper(rows)"
    said = verdict(submission(centre=needs_a_deleted_cell, nearest="", why="YOUR ANSWER HERE"))
    assert "`centre` fails" in said and "No cell defines `nearest`" in said
    assert "`why` has no answer" in said
    with pytest.raises(FileNotFoundError, match="renamed"):
        ready_to_hand_in("other.ipynb", [])


def test_demonstrations_are_skipped_unless_an_answer_needs_them(tmp_path, rows_of):
    given = [cell("axes = []"), cell("axes.append(0)"), cell("shown = 1 / 0")]
    folder = write(tmp_path / "small/small.ipynb", notebook([*SMALL, *given])).parent
    handout = json.loads(release(folder, tmp_path / "handout").read_bytes())
    centre = "def centre(rows):\n    return rows - rows.mean(axes[0])"
    write(tmp_path / "class/a.ipynb", filled_in(handout, centre=centre))
    grade_class(folder, tmp_path / "class", tmp_path / "out", Sandbox("none"))
    (row,) = rows_of(tmp_path / "out/grades.csv")
    assert (row["status"], row["centre"]) == ("graded", "3")


def test_the_feedback_numbers_a_question_as_the_handout_does(tmp_path):
    book = notebook(SMALL)
    book["cells"][6]["source"] = "## Means\n\n### Written question A: why? (2 points)\n\nSay why."
    folder = write(tmp_path / "small/small.ipynb", book).parent
    release(folder, tmp_path / "class")
    grade_class(folder, tmp_path / "class", tmp_path / "out", Sandbox("none"))
    page = (tmp_path / "out/feedback/small.html").read_text("utf-8")
    assert "<b>Written question A, why: 0 of 2" in page and "<b>centre: 0 of 3" in page
