"""What the learner's last check says is what the grader does."""

import json
import sys
from functools import partial
from types import SimpleNamespace

import nbformat
import pytest
from nbclient import NotebookClient

from coursekit.grading import ready_to_hand_in
from coursekit.grading.running import ready
from coursekit.grading.running.notebook import read_notebook
from coursekit.grading.running.runner import grade_notebook
from coursekit.grading.running.sandbox import Sandbox
from tests.grading.notebooks import CENTRE, NEAREST, ONE_MEAN, cell, write

READY = "✓ Ready to hand in"


@pytest.fixture
def verdict(tmp_path, capsys):
    def check(book):
        ready_to_hand_in(write(tmp_path / "mine.ipynb", book), ["centre", "nearest"], ["why"])
        return capsys.readouterr().out

    return check


def after(line):
    return CENTRE.replace("    return", f"    {line}\n    return")


MINUS = "def minus(rows, axis=0):\n    return rows - rows.mean(axis)\n"
POOL = (
    "import multiprocessing\nwith multiprocessing.get_context('fork').Pool({}) as pool: AXIS = 0\n"
)
ANSWERS = {
    "lambda": ("centre = lambda rows: rows - rows.mean(0)", True),
    "alias": (MINUS + "centre = minus", True),
    "partial": (MINUS + "import functools\ncentre = functools.partial(minus, axis=0)", True),
    "decorator": (f"def bare(f):\n    return lambda *given: f(*given)\n@bare\n{CENTRE}", True),
    "unused import": (f"from google.colab import drive\n{CENTRE}", True),
    "needed import": (after("import hypothesis_of_my_own"), False),
    "untouched zeros": (after("np.zeros(500_000_000)"), True),
    "pool of 16": (POOL.format(16) + CENTRE.replace("0", "AXIS"), True),
    "pool of 70": (POOL.format(70) + CENTRE.replace("0", "AXIS"), False),
    "absolute path": (after("open(r'FOLDER/own.py').read()"), False),
    "own module": (after("import sys; sys.path.append(r'FOLDER'); import own"), False),
    "figure": (after("import matplotlib.pyplot as plt; plt.title('a'); plt.savefig('a')"), True),
}


@pytest.mark.parametrize("kind", ANSWERS)
def test_the_check_and_the_grader_agree(verdict, submission, master, sandbox, tmp_path, kind):
    code, is_right = ANSWERS[kind]
    (tmp_path / "own.py").write_text("")
    book = submission(centre=code.replace("FOLDER", str(tmp_path)))

    result = grade_notebook(master, read_notebook(json.dumps(book).encode()), Sandbox())
    said = verdict(book)
    assert (said.startswith(READY), result.marks[0].score) == (is_right, 3 * is_right), said


def test_a_library_that_only_the_learner_has_is_named(verdict, submission):
    said = verdict(submission(centre=after("import pytest")))
    assert "The grader may have no module named 'pytest'" in said


def test_it_goes_by_a_fresh_run(verdict, submission):
    needs_a_deleted_cell = "def centre(rows):\n    return helper(rows)"
    said = verdict(submission(centre=needs_a_deleted_cell, nearest="", why="YOUR ANSWER HERE"))
    assert "`centre` fails" in said and "No cell defines `nearest`" in said
    assert "`why` has no answer" in said
    with pytest.raises(FileNotFoundError, match="renamed"):
        ready_to_hand_in("other.ipynb", [])


def test_a_missing_answer_does_not_spoil_the_check_above_it(verdict, submission):
    assert "`centre`" not in verdict(submission(nearest=""))


def test_a_deleted_set_up_is_run_as_the_grader_runs_it(verdict, submission):
    book = submission()
    del book["cells"][1]
    assert verdict(book).startswith(READY)


def test_an_answer_too_slow_for_the_hidden_images_is_told(verdict, submission, monkeypatch):
    """There are 30 times as many, and 5 times the time."""
    monkeypatch.setattr(ready, "Sandbox", partial(Sandbox, timeout=6))
    slow = NEAREST.replace("    return", "    import time; time.sleep(len(rows) * 2)\n    return")
    assert "Its check must take under 1 s" in verdict(submission(nearest=slow))


@pytest.mark.parametrize("has_metadata", [True, False])
def test_a_written_answer_in_a_new_cell_is_found(verdict, submission, master, has_metadata):
    book = submission(why="YOUR ANSWER HERE")
    book["cells"].insert(8, cell("**To measure** spread.", "markdown"))
    if not has_metadata:
        del book["metadata"]["coursekit"]
    assert verdict(book).startswith(READY)
    assert master.answers(read_notebook(json.dumps(book).encode()))["why"].endswith("spread.")


def test_in_colab_the_notebook_comes_from_the_browser(verdict, submission, monkeypatch):
    def blocking_request(request_type, request="", timeout_sec=5):
        assert request_type == "get_ipynb"
        return {"ipynb": submission(centre=ONE_MEAN)}

    colab = SimpleNamespace(blocking_request=blocking_request)
    monkeypatch.setitem(sys.modules, "google.colab._message", colab)
    assert "`centre` fails" in verdict(submission())


@pytest.mark.parametrize(
    ("session", "message"),
    [("copy.ipynb", "`centre` fails"), ("", "not the one that you last ran")],
)
def test_a_broken_copy_is_not_passed_for_its_original(
    submission, tmp_path, monkeypatch, session, message
):
    write(tmp_path / "small.ipynb", submission())
    copy = nbformat.read(write(tmp_path / "copy.ipynb", submission(centre=ONE_MEAN)), 4)
    monkeypatch.setenv("JPY_SESSION_NAME", session)
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    NotebookClient(copy, resources={"metadata": {"path": tmp_path}}).execute()
    said = copy.cells[-1].outputs[0].data["text/plain"]
    assert said.startswith("✗ Not ready") and message in said
