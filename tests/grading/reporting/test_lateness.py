from datetime import datetime

import pytest

from coursekit.grading.errors import GradingError
from coursekit.grading.reporting.lateness import read_time
from tests.grading.term import CANVAS, JO, work

WORKSHEET = """\
Identifier,Full name,Status,Grade,Last modified (submission),Last modified (grade)
Participant 1,A,Submitted,,"Monday, 4 January 2027, 5:00 PM",-
Participant 2,B,Submitted,,"Monday, 4 January 2027, 5:01 PM",-
Participant 3,C,Submitted,,"Wednesday, 6 January 2027, 9:00 AM",-
Participant 4,D,Submitted,,"Monday, 1 March 2027, 9:00 AM",-
"""
FILES = {f"{s}_assignsubmission_file/lab.ipynb": work() for s in ["A_1", "B_2", "C_3", "D_4"]}
RULE = {"due": "2027-01-04 17:00", "late_penalty": 10}


def test_each_day_begun_costs_a_share_unless_there_is_an_extension(term):
    term.set_master(written=0)
    term.grade(FILES, WORKSHEET, **RULE)
    assert term.column() == {"A_1": "4", "B_2": "3.6", "C_3": "3.2", "D_4": "0"}
    term.save("extensions.csv", [{"student": "C_3", "due": "6 Jan 2027 9:00"}])
    assert "C_3: total 3.2 -> 4 (the late penalty changed)" in term.grade()
    assert term.column("late") == {"A_1": "no", "B_2": "yes", "C_3": "no", "D_4": "yes"}
    (page,) = term.out.glob("feedback/B_2*")
    assert "Late penalty: 0.4. It was due on 04 January 2027, 17:00" in page.read_text("utf-8")
    term.grade(due="none")
    assert set(term.column().values()) == {"4"}


def test_an_old_worksheet_does_not_vouch_for_a_new_upload(term):
    term.grade(FILES, WORKSHEET, **RULE)
    said = term.grade({"A_1_assignsubmission_file/lab.ipynb": work(why="New.")}, WORKSHEET)
    assert "have no late penalty: A_1." in said


def test_canvas_gives_no_time_so_it_is_asked_for(term):
    term.set_master(written=0)
    said = term.grade({JO: work(), "roeal_LATE_102_9002_lab.ipynb": work()}, CANVAS, **RULE)
    assert "have no late penalty: roeal_102." in said
    row = {"student": "roeal_102", "due": "", "handed_in": "2027-01-05 18:00"}
    term.save("extensions.csv", [row])
    term.grade()
    assert term.imported() == {"101": "4", "102": "3.2"}


@pytest.mark.parametrize("text", ["2027-03-04 17:00", "4 March 2027 5pm", "March 4, 2027, 5:00 PM"])
def test_times_are_read_as_people_write_them(text):
    assert read_time(text, "") == datetime(2027, 3, 4, 17)


@pytest.mark.parametrize(
    "text", ["04/03/2027 17:00", "2027-03-04", "4 March 17:00", "soon", "2027-03-04 17:00Z"]
)
def test_a_doubtful_time_is_refused(text):
    with pytest.raises(GradingError, match="cannot be sure"):
        read_time(text, "")
