import runpy

import pytest

from tools import conclusions

MODULE = """
from coursekit import evaluate

@evaluate.conclusion("New beats old.", holds=lambda scores: scores["new"] > scores["old"])
def contest():
    "Two <made-up> scores."
    return {{"old": 0.5, "new": {new}}}
"""


def contest(folder, new):
    file = folder / "conclusions.py"
    file.write_text(MODULE.format(new=new), encoding="utf-8")
    return runpy.run_path(str(file))["contest"]


@pytest.mark.parametrize("topic", conclusions.TOPICS)
def test_the_stored_scores_bear_out_each_conclusion(topic):
    for conclusion in conclusions.conclusions_of(topic):
        assert conclusion.holds(conclusion.scores), conclusion.statement
        assert conclusion.protocol, "Say in the docstring what is measured, and on what."
        assert all(0 <= score <= 1 for score in conclusion.scores.values())


def test_the_command_stores_what_it_measures_and_fails_if_that_is_against_us(tmp_path, monkeypatch):
    false = contest(tmp_path, new=0.25)
    monkeypatch.setattr(conclusions, "conclusions_of", lambda topic: [false])
    with pytest.raises(SystemExit, match="does not hold in: eigenfaces"):
        conclusions.main(["eigenfaces"])
    assert false.scores == {"old": 0.5, "new": 0.25}


def test_a_lesson_shows_its_own_scores_beside_the_stored_ones(tmp_path):
    true = contest(tmp_path, new=0.75)
    assert conclusions.measure_and_store([true])
    page = true.beside({"new": 0.9})._repr_html_()
    assert "<th>new</th><td>90%</td><td>75%</td>" in page
    assert "<th>old</th><td></td><td>50%</td>" in page
    assert "&lt;made-up&gt;" in page
