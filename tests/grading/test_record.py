"""The output folder is one assignment's record, through all that happens in a term."""

import os
import shutil
import stat
import zipfile
from pathlib import Path

import pytest

from coursekit.grading import autograde
from coursekit.grading.authoring import answer_key
from coursekit.grading.batch import grade_class
from coursekit.grading.errors import GradingError
from coursekit.grading.running.sandbox import Sandbox
from tests.grading.notebooks import cell, notebook, write
from tests.grading.term import AL, CANVAS, JO, Term, judge_here, work


def test_another_assignment_is_refused_and_nothing_changes(marked, assignment):
    marked.override("doejo_101,total,3,Late")
    marked.grade()
    before = marked.snapshot()
    marked.set_master("lab2")
    with pytest.raises(GradingError, match="holds the grades of lab, not of lab2"):
        marked.grade({JO: work(3)})
    marked.master = shutil.copytree(assignment, marked.folder / "week2/lab")
    with pytest.raises(GradingError, match="another assignment, with the questions scale"):
        marked.grade()
    assert marked.snapshot() == before


def test_late_work_adds_to_the_class_and_an_old_download_undoes_nothing(term):
    term.set_master(written=0)
    term.grade({JO: work(3)}, CANVAS)
    first = term.source
    said = term.grade({"roeal_LATE_102_9002_lab.ipynb": work()})
    assert term.imported() == {"101": "0", "102": "4"}
    assert "kept from earlier runs: 1" in said
    assert "roeal_102: total none -> 4, scale none -> 4 (now graded on roeal_LATE_102" in said

    said = term.grade({"doejo_LATE_101_9003_lab-1.ipynb": work()})
    assert "doejo_101: total 0 -> 4" in said and "roeal_102:" not in said
    assert "is older than doejo_LATE_101_9003_lab-1.ipynb" in term.grade(source=first)
    assert term.imported() == {"101": "4", "102": "4"}
    assert term.column("late") == {"doejo_101": "yes", "roeal_102": "yes"}
    assert (term.out / "changes.txt").read_text("utf-8").count("total") == 2


@pytest.mark.parametrize("name", ["Jo Doe_7_assignsubmission_file/lab.ipynb", "jo.ipynb"])
def test_without_upload_numbers_the_newest_file_counts_even_if_it_is_an_old_one_again(term, name):
    term.set_master(written=0)
    term.grade({name: work(3)})
    first = term.source
    term.grade({name: work(2)})
    term.grade(source=first)
    assert [*term.column().values()] == ["4"]
    term.grade({name: work(3)})
    assert [*term.column().values()] == ["0"]


def test_another_assignments_download_displaces_no_work(marked):
    other = {"doejo_101_9500_two.ipynb": notebook([cell("x = 1")]), "roeal_102_9501_two.pdf": ""}
    said = marked.grade(other)
    assert marked.column() == {"doejo_101": "5.5", "roeal_102": "5"}
    assert f"{JO} counted, and not the newer doejo_101_9500_two.ipynb (wrong assignment)" in said


def test_a_new_name_keeps_the_marks_and_the_override(marked):
    marked.override("doejo_101,scale,3,Agreed")
    marked.grade({"poejo_101_9001_lab.ipynb": work()}, CANVAS.replace("Doe", "Poe"))
    assert marked.column() == {"poejo_101": "4.5", "roeal_102": "5"}
    assert marked.column("comment", "marks.csv")["poejo_101"] == "For Jo"
    assert marked.pages() == ["poejo_101", "roeal_102"]


def test_marks_given_anonymously_carry_over_to_the_names(term):
    said = term.grade({"anon_aB3xY_9001_lab.ipynb": work()}, CANVAS)
    assert "The download is anonymous" in said
    assert [*term.column("status").values()] == ["graded", "unmatched", "unmatched"]
    term.mark("anon_aB3xY", mark=1)
    term.grade({JO: work()})
    assert term.column() == {"doejo_101": "5", "Roe, Al_102": ""}


@pytest.mark.parametrize("upload", [AL, "ar2.ipynb"])
def test_an_emailed_notebook_and_a_later_upload_are_one_student(term, upload):
    term.grade({JO: work()}, CANVAS)
    emailed = write(term.out / "replacements/Roe, Al_102.ipynb", work(3))
    term.grade()
    term.mark("Roe, Al_102", mark=1)
    said = term.grade({upload: work()})
    assert len(term.column()) == 2 and term.imported() == {"102": "1"}
    assert f"replacements/Roe, Al_102.ipynb counted. They also handed in {upload}" in said
    assert "They also handed in" in "".join(term.column("note").values())
    emailed.unlink()
    term.grade()
    assert term.imported() == {"102": "5"}


def test_a_file_named_by_login_joins_that_students_upload(marked):
    assert "doejo_101 and jd1 are one student" in marked.grade({"jd1.ipynb": work(3)})
    marked.grade({JO: work(), AL: work()})  # Downloaded again, so with a new date.
    assert marked.column() == {"doejo_101": "1.5", "roeal_102": "5"}


def test_a_penalty_follows_a_regrade_and_a_stale_total_is_flagged(term):
    term.set_master(factor=3, written=0)
    term.grade({f"{name}.ipynb": work() for name in "abcde"})
    rows = ["a,total,-3,", "b,total,-10%,", "c,total,excused,Ill", "e,scale,plus 1,"]
    term.override(*rows, "d,total,0,Late")
    assert "Warning" not in term.grade()
    assert term.column() == {"a": "0", "b": "0", "c": "", "d": "0", "e": "1"}

    term.set_master(factor=2, written=0)
    said = term.grade()
    assert term.column() == {"a": "1", "b": "3.6", "c": "", "d": "0", "e": "4"}
    assert "a: total 0 -> 1, scale 0 -> 4 (the master, the limits or coursekit changed)" in said
    flag = "d: overrides.csv set total to 0 when it was 0 of 4, and it would now be 4 of 4"
    assert flag in said and flag in term.grade()
    assert "adjusted this score by -10%" in (term.out / "feedback/b.html").read_text("utf-8")
    term.override(*rows, "d,total,0,Late all the same")
    assert "Warning" not in term.grade()


def test_canvas_is_told_of_an_excused_student(marked):
    marked.override('"Roe, Al_102",total,Excused,')
    marked.grade()
    assert marked.imported() == {"101": "5.5", "102": "EX"}


@pytest.mark.parametrize("place", ["labels.csv", "hidden/labels.csv", "../labels.csv"])
def test_a_file_that_the_hidden_half_reads_reruns_everyone(term, place):
    labels = term.master / place
    labels.parent.mkdir(exist_ok=True)
    labels.write_text("3")
    term.set_master(factor=f"np.loadtxt({place!r})", written=0)
    term.grade({"a.ipynb": work()})
    labels.write_text("2")
    if place.startswith(".."):  # Each command starts afresh, and runs the master again.
        answer_key._run.cache_clear()
    assert "2 were run now" in term.grade({"b.ipynb": work()})
    assert term.column() == {"a": "4", "b": "4"}


def test_grades_inside_the_assignments_folder_do_not_rerun_anyone(term):
    term.out = term.master / "graded"
    term.grade({JO: work()})
    assert "0 were run now" in term.grade()


@pytest.mark.parametrize(("points", "mark", "total"), [(10, 8, "12"), (1, 1, "5")])
def test_new_points_withhold_the_total_until_it_is_settled(marked, points, mark, total):
    marked.override("roeal_102,why,2,Appeal")
    marked.grade()
    marked.set_master(written=points)
    marked.override(f"roeal_102,why,{min(points, 2)},Appeal")
    for _ in range(2):
        assert "It was marked out of 2" in marked.grade()
        assert marked.imported() == {}
    marked.mark("doejo_101", mark=mark, check="")
    marked.grade()
    assert marked.imported() == {"101": total}
    marked.mark("roeal_102", check="")
    marked.grade()
    assert ("102" in marked.imported()) == (points == 1), "the override was out of 2 as well"


def test_putting_the_points_back_settles_it_too(marked):
    for points in (10, 2):
        marked.set_master(written=points)
        said = marked.grade()
    assert "Warning" not in said and marked.column()["doejo_101"] == "5.5"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_link_and_a_mode_are_kept(marked):
    shared = (marked.out / "marks.csv").rename(marked.folder / "shared.csv")
    (marked.out / "marks.csv").symlink_to(shared)
    for path in (shared, marked.out / "grades.csv"):
        path.chmod(0o600)
    marked.grade({"poeed_103_9003_lab.ipynb": work()})
    assert (marked.out / "marks.csv").is_symlink() and "poeed_103" in shared.read_text("utf-8")
    newest = max(marked.out.glob("backups/marks*"), key=lambda path: path.stat().st_mtime_ns)
    for path in (shared, marked.out / "grades.csv", newest):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_second_run_at_once_is_told_so(term, monkeypatch):
    def judge_and_start_another(*given):
        with pytest.raises(GradingError, match="Another run is grading"):
            term.grade()
        return judge_here(*given)

    monkeypatch.setattr(autograde, "grade_notebook", judge_and_start_another)
    term.grade({JO: work()})
    assert term.column("score") == {"doejo_101": "4"}


def test_a_student_who_leaves_has_no_page_and_loses_nothing(marked):
    (marked.out / "feedback/notes.html").write_text("Mine")
    said = marked.grade(roster=CANVAS.rpartition('"Roe')[0])
    assert "roeal_102 is no longer on the roster" in said and "roeal_102: left the class" in said
    assert [*marked.column()] == ["doejo_101"] and marked.pages() == ["doejo_101", "notes"]
    marked.override("doejo_101,total,removed,")
    marked.grade(roster=CANVAS)
    assert marked.imported() == {"102": "5"} and marked.pages() == ["notes", "roeal_102"]


def test_a_damaged_record_is_named_and_can_be_made_again(marked):
    (marked.out / "record.json").write_text("{")
    with pytest.raises(GradingError, match=r"record\.json is damaged"):
        marked.grade()
    (marked.out / "record.json").unlink()
    marked.grade(roster=CANVAS)
    assert marked.imported() == {"101": "5.5", "102": "5"}


@pytest.fixture
def format_1(tmp_path):
    """A master, a download and a roster, with the marked output folder that 0.1.0 made of them.

    It has an emailed notebook, an absentee, an unreadable file, and both kinds of override.
    """
    term = Term(tmp_path)
    with zipfile.ZipFile(Path(__file__).with_name("format_1.zip")) as archive:
        archive.extractall(tmp_path)
    term.source = tmp_path / "class.zip"
    return term


def test_a_folder_of_the_first_release_keeps_its_totals(format_1):
    before = format_1.column(), format_1.rows("import.csv"), format_1.rows("marks.csv")
    assert sorted(before[0].values()) == ["", "", "1", "4", "4.5", "5.5"]
    roster = format_1.folder / "roster.csv"
    for _ in range(2):
        given = format_1.master, format_1.source, format_1.out, Sandbox("none")
        said = "\n".join(grade_class(*given, roster=roster))
        assert "marks changed" not in said and "Warning" not in said
        assert (format_1.column(), format_1.rows("import.csv")) == before[:2]
        assert sorted(map(str, format_1.rows("marks.csv"))) == sorted(map(str, before[2]))


def test_late_work_adds_to_a_folder_of_the_first_release(format_1, judged_here):
    before = format_1.imported()
    format_1.set_master("lab2")
    with pytest.raises(GradingError, match="not of lab2"):
        format_1.grade()
    format_1.master = format_1.folder / "lab"
    late = {"loeli_LATE_106_9100_lab.ipynb": work(why=""), "newname_101_9001_lab.ipynb": work()}
    said = format_1.grade(late, format_1.folder / "roster.csv")
    assert format_1.imported() == before | {"106": "4"}
    assert "roeal_102: An earlier coursekit graded this" in said
    assert "set total to 1 when it was 2 of 6" in format_1.grade({"roeal_102_9200_a.ipynb": work()})
