"""A master and a handout that coursekit 0.1.0 wrote, and the points that it gave for them."""

import json
import shutil
from pathlib import Path

import pytest

from coursekit.grading import ready_to_hand_in
from coursekit.grading.authoring.master import read_master
from coursekit.grading.authoring.release import release
from coursekit.grading.errors import GradingError
from coursekit.grading.running.notebook import read_notebook
from coursekit.grading.running.runner import grade_notebook
from coursekit.grading.running.sandbox import Sandbox
from tests.grading.notebooks import CENTRE, NEAREST, ONE_MEAN, cell, filled_in, write

FOLDER = Path(__file__).parents[1] / "released"
HANDOUT = json.loads((FOLDER / "handout.ipynb").read_bytes())
RIGHT = {"centre": CENTRE.replace("0", "AXIS"), "nearest": NEAREST}
PARTLY = {"centre": ONE_MEAN, "nearest": NEAREST.replace("in known", "in known[:2]")}


@pytest.mark.parametrize(
    ("answers", "points"), [(RIGHT | {"why": "Spread."}, [3, 4]), (PARTLY, [0, 1]), ({}, [0, 0])]
)
def test_the_points_are_the_same(answers, points):
    master = read_master(FOLDER / "small")
    notebook = read_notebook(json.dumps(filled_in(HANDOUT, **answers)).encode())
    result = grade_notebook(master, notebook, Sandbox("none"))
    assert (result.status, result.note) == ("graded", "")
    assert [mark.score for mark in result.marks] == points
    assert master.answers(notebook) == {"why": answers.get("why", "")}


def test_the_learners_check_works_without_a_record_of_the_handout(tmp_path, capsys):
    book = filled_in(HANDOUT, **RIGHT)
    ready_to_hand_in(write(tmp_path / "small.ipynb", book), list(RIGHT), ["why"])
    assert "`why` has no answer" in capsys.readouterr().out
    book["cells"].insert(11, cell("Spread.", "markdown"))
    ready_to_hand_in(write(tmp_path / "small.ipynb", book), list(RIGHT), ["why"])
    assert capsys.readouterr().out.startswith("✓ Ready")


def test_the_master_is_released_again_but_not_over_work(tmp_path):
    shutil.copy(FOLDER / "handout.ipynb", tmp_path / "small.ipynb")
    path = release(FOLDER / "small", tmp_path)
    assert json.loads(path.read_bytes())["cells"][2] == HANDOUT["cells"][2]
    write(path, filled_in(HANDOUT, **RIGHT))
    with pytest.raises(GradingError, match="someone's work"):
        release(FOLDER / "small", tmp_path)


def test_a_handout_with_another_set_up_is_pointed_out(tmp_path):
    revised = (FOLDER / "small/small.ipynb").read_text().replace("as np", "as np  # Revised.")
    master = read_master(write(tmp_path / "small/small.ipynb", json.loads(revised)).parent)
    notebook = read_notebook(json.dumps(filled_in(HANDOUT, **RIGHT)).encode())
    result = grade_notebook(master, notebook, Sandbox("none"))
    assert [mark.score for mark in result.marks] == [3, 4]
    assert "an earlier handout" in result.note
