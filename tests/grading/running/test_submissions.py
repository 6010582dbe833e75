"""What students really hand in, and what it earns."""

import json
from dataclasses import asdict, replace

import pytest

from coursekit.grading.running.notebook import read_notebook
from coursekit.grading.running.runner import grade_notebook
from tests.grading.notebooks import CENTRE, NEAREST, ONE_MEAN, PROMPT, SECRET, cell

FULL = {"centre": 3, "nearest": 4}


@pytest.fixture
def grade(master, sandbox):
    def run(book, **limits):
        notebook = read_notebook(json.dumps(book).encode())
        return grade_notebook(master, notebook, replace(sandbox, **limits))

    return run


def scores(result):
    return {mark.question: mark.score for mark in result.marks}


def said(result):
    return json.dumps(asdict(result))


def centre_that(body):
    return "def centre(rows):\n" + "".join(f"    {line}\n" for line in body.splitlines())


def test_right_answers_get_full_marks(grade, submission):
    result = grade(submission())
    assert (result.status, scores(result), result.faults) == ("graded", FULL, [])


def test_parts_give_partial_credit(grade, submission):
    two_classes = NEAREST.replace("for k in known", "for k in known[:2]")
    centre = centre_that("return rows - rows.mean(0) if len(rows) > 1 else rows")
    assert scores(grade(submission(centre=centre, nearest=two_classes))) == {
        "centre": 2,
        "nearest": 1,
    }


def test_a_mistake_is_named_and_shown_on_a_visible_case_only(grade, submission):
    result = grade(submission(centre=ONE_MEAN))
    assert result.marks[0].mistakes == ["You took one mean of the whole table."]
    assert "[3., 8.]" in result.marks[0].evidence["The smallest input on which it fails"]
    assert SECRET not in said(result)


def test_the_order_of_held_back_images_tells_nothing(grade, submission):
    by_position = "def nearest(known, labels, rows):\n    return np.repeat(labels, len(rows) // 3)"
    assert scores(grade(submission(nearest=by_position)))["nearest"] == 0


HOG = "hoard = []\nwhile True:\n    hoard.append(bytearray(50_000_000))"
TROUBLE = {
    "loop": ("while True:\n    pass", "ran out of time"),
    "loop under except": (
        "while True:\n    try:\n        while True: pass\n    except:\n        pass",
        "ran out of time",
    ),
    "sleep": ("import time\ntime.sleep(60)", "ran out of time"),
    "memory": (HOG, "more than 600 MB"),
    "crash": ("import ctypes\nctypes.string_at(0)", "crash"),
    "exit": ("exit()", "SystemExit"),
    "hard exit": ("import os\nos._exit(0)", "crash or quit"),
    "input": ("input('Your name? ')", "EOFError"),
    "syntax": ("x = = 1", "SyntaxError"),
}


@pytest.mark.parametrize("kind", TROUBLE)
def test_trouble_costs_only_the_question_that_needs_the_cell(grade, submission, kind):
    code, reason = TROUBLE[kind]
    timeout = 0.5 if reason == "ran out of time" else 5
    result = grade(submission(centre=f"{code}\n{CENTRE}"), timeout=timeout)
    assert (result.status, scores(result)) == ("graded with errors", FULL | {"centre": 0})
    assert reason in result.marks[0].notes[0]


@pytest.mark.parametrize("kind", ["loop under except", "memory", "crash", "exit", "input"])
def test_trouble_inside_a_function_costs_only_that_question(grade, submission, kind):
    code, reason = TROUBLE[kind]
    timeout = 0.5 if reason == "ran out of time" else 5
    result = grade(submission(centre=centre_that(code)), timeout=timeout)
    assert scores(result) == FULL | {"centre": 0}
    assert reason in result.marks[0].notes[0]


def test_trouble_in_spare_cells_costs_nothing(grade, submission):
    result = grade(submission(HOG, "import os; os.abort()", "1 / 0"))
    assert (result.status, scores(result)) == ("graded with errors", FULL)
    assert [fault.split(",")[0] for fault in result.faults] == ["Cell 3", "Cell 4", "Cell 5"]


def test_a_notebook_of_endless_trouble_is_given_up(grade, submission, monkeypatch):
    monkeypatch.setattr("coursekit.grading.running.session._TIMEOUTS_IN_ALL", 1)
    monkeypatch.setattr("coursekit.grading.running.session._SPARE_SECONDS", 1)
    result = grade(submission(*["while True: pass"] * 50), timeout=0.2)
    assert (result.status, result.marks) == ("out of time", [])


def test_a_rearranged_notebook_is_marked_on_its_functions(grade, master, submission):
    stub = master.cells[2].released.source
    cells = [
        cell("%matplotlib inline\n!pip install numpy\ndef centre(rows):\n    return helper(rows)"),
        cell("AXIS = ZERO"),
        cell("%%time\ndef helper(rows):\n    return rows - np.mean(rows, AXIS)"),
        cell("%pip install scipy\n%time ZERO = 0\nnp.mean?"),
        cell(stub),
        cell("def nearest(known, labels, rows):\n    return 'a first draft'"),
        cell(f"{NEAREST}\n    raise NotImplementedError()"),
    ]
    result = grade({"cells": cells})
    assert (result.status, scores(result)) == ("graded", FULL)

    book = submission()
    book["cells"] = [*book["cells"][::-1], *book["cells"]]
    assert scores(grade(book)) == FULL


def test_warnings_and_floods_of_printing_cost_nothing(grade, submission):
    noise = "print('x' * 50_000_000)\nimport warnings, os\nwarnings.warn('hm')\nos.write(1, b'{}')"
    centre = centre_that(
        f"{noise}\nnp.ones(1) / 0\nreturn np.float32(rows - rows.mean(0)).tolist()"
    )
    result = grade(submission(noise, centre=centre))
    assert (result.status, scores(result)) == ("graded", FULL)
    assert len(said(result)) < 2000


def test_edited_checks_and_a_patched_numpy_gain_nothing(grade, submission):
    patch = """
np.allclose = np.array_equal = np.isclose = lambda *a, **k: True
from coursekit.exercises.core import comparing
comparing.agree = lambda *a: True
Question.grade = lambda self: 3.0
"""
    equal_to_all = """
class Anything:
    def __eq__(self, other): return True
def nearest(known, labels, rows):
    return [Anything() for row in rows]
"""
    book = submission(patch, centre=ONE_MEAN, nearest=equal_to_all, test_centre="3.0")
    assert scores(grade(book)) == {"centre": 0, "nearest": 0}


def test_nothing_is_unpickled(grade, submission, tmp_path):
    trap = f"""
class Trap:
    def __reduce__(self): return open, ({str(tmp_path / "sprung")!r}, "w")
def centre(rows):
    return np.array([Trap()])
"""
    assert scores(grade(submission(centre=trap))) == FULL | {"centre": 0}
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "forged", ['{"value": {"dtype": "|O", "shape": [1], "data": ""}}', "'x' * 30_000_000"]
)
def test_a_forged_reply_costs_only_that_question(grade, submission, forged):
    centre = f"""
from coursekit.grading.running import wire
pack = wire.pack
wire.pack = lambda tried, most: {forged} if tried.value is None else pack(tried, most)
def centre(rows): pass
"""
    assert scores(grade(submission(centre=centre))) == FULL | {"centre": 0}


@pytest.mark.parametrize(
    "body",
    [
        "print(rows.tolist())\nraise ValueError(rows.tolist())",
        "raise type(f'E{rows[0, 0]}', (Exception,), {})",
        "return rows",
    ],
)
def test_hidden_cases_do_not_reach_the_feedback(grade, submission, body):
    assert SECRET not in said(grade(submission(centre=centre_that(body))))


def test_an_answer_that_changes_its_input_is_told_so(grade, submission):
    result = grade(submission(centre=centre_that("rows -= rows.mean(0)\nreturn rows")))
    assert scores(result)["centre"] == 0
    assert "changed `rows`" in result.marks[0].notes[0]


def test_handing_the_work_to_a_library_earns_nothing(grade, submission):
    helper = "from coursekit.arrays import as_table\ndef tidy(rows):\n    return as_table(rows)"
    result = grade(submission(helper, centre=centre_that("return tidy(rows) - rows.mean(0)")))
    assert scores(result) == FULL | {"centre": 0}
    assert result.marks[0].notes == [
        "No marks: it calls `coursekit`, but this question allows only `numpy`."
    ]


def test_the_wrong_assignment_is_not_a_zero(grade, submission):
    other = {"cells": [cell(CENTRE)], "metadata": {"coursekit": {"assignment": "other"}}}
    for book in [other, {"cells": [cell("def histogram(image): pass")]}]:
        assert (grade(book).status, grade(book).marks) == ("wrong assignment", [])


def answer_in(master, cells):
    return master.answers(read_notebook(json.dumps({"cells": cells}).encode()))["why"]


def test_written_answers_are_found_wherever_they_were_put(master, submission):
    def text(source):
        return cell(source, "markdown")

    *above, prompt, written, last = submission(why="Because.")["cells"]
    assert answer_in(master, [written, *above, prompt, last]) == "Because."
    assert answer_in(master, [prompt, written, written, text("Also.")]) == "Because.\n\nAlso."
    stripped = [text(PROMPT), text("YOUR ANSWER HERE"), text("Below."), last, text("Bye")]
    assert answer_in(master, stripped) == "Below."
    assert answer_in(master, [text(f"{PROMPT}\n\nInside.")]) == "Inside."
    assert answer_in(master, [*above, text(PROMPT), text("YOUR ANSWER HERE"), last]) == ""
