import pytest

from coursekit.grading.errors import GradingError
from tests.grading.lms import delivered_by_canvas, delivered_by_moodle
from tests.grading.term import AL, CANVAS, JO, work

WORKSHEET = """\
Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)
Participant 11,Jo Doe,Submitted for grading - 1 hour late,Team 1.1,,6,-
Participant 12,Al Roe,Submitted for grading - 1 hour late,Team 1.1,,6,-
Participant 13,Em Poe,No submission,Team 11,,6,-
"""


def test_a_canvas_pair_is_marked_once_and_personal_matters_stay_private(term):
    term.grade({JO: work(), "roeal_102_9001_lab.ipynb": work()}, CANVAS)
    assert list(term.column("mark", "marks.csv")) == ["doejo_101"]
    term.mark("doejo_101", mark=2, comment="Well put")
    term.override("roeal_102,scale,3,Appeal", "doejo_101,total,excused,Illness")
    term.grade()
    assert term.imported() == {"101": "EX", "102": "5"}
    pages = delivered_by_canvas(term.out / "feedback.zip", {"101": "9001", "102": "9001"})
    for page in (pages["101"], pages["102"]):
        assert "Well put" in page and "Total: 5 of 6" in page and "Illness" not in page


def test_a_moodle_teams_mark_reaches_its_members_and_nobody_else(term):
    term.grade({"Team 1.1_13_assignsubmission_file/lab.ipynb": work()}, WORKSHEET)
    term.mark("Team 1.1_13", mark=1, comment="Short")
    term.override("Team 1.1_13,total,-1,", "Al Roe_12,total,6,Did it all")
    term.grade()
    grades = {row["Identifier"][-2:]: row["Grade"] for row in term.rows("import.csv")}
    assert grades == {"11": "4", "12": "6"}
    assert term.column("late")["Jo Doe_11"] == "yes"
    ((team, page),) = delivered_by_moodle(term.out / "feedback.zip").items()
    assert team == "13" and "Short" in page and "Did it all" not in page


def test_listed_partners_share_one_notebook_but_not_two(term):
    term.grade({JO: work()}, CANVAS)
    term.save("groups.csv", [{"student": s, "group": "A"} for s in ("doejo_101", "Roe, Al_102")])
    term.mark("doejo_101", mark=1)
    term.grade()
    assert term.imported() == {"101": "5", "102": "5"}
    assert "one group, with different notebooks" in term.grade({AL: work(factor=3)})
    assert term.column("score") == {"doejo_101": "4", "roeal_102": "0"}
    term.save("groups.csv", [{"student": "nobody", "group": "A"}])
    with pytest.raises(GradingError, match="row 2: nobody in grades"):
        term.grade()


def test_a_tutorial_group_in_a_class_list_shares_nothing(term):
    term.grade({"a.ipynb": work()}, "student,group\na,Monday\nb,Monday\n")
    assert term.column("status") == {"a": "graded", "b": "missing"}
