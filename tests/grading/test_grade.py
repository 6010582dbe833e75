"""`coursekit grade`, from the download to the import file."""

import json
import shutil
from urllib.parse import quote

import pytest
from click.testing import CliRunner

from coursekit.cli import main
from coursekit.grading import autograde, results
from tests.grading.notebooks import ONE_MEAN, SECRET, write, zipped

MARKUP = "<script>alert(1)</script>"
ROSTER = """\
Student,ID,Section,small (5)
Points Possible,,,9
"Doe, Zoë",1,A,
"Roe, J",2,A,
"Poe, E",3,A,
"Moe, A",4,A,
"""


@pytest.fixture
def grade(assignment, tmp_path):
    def run(*options, source="class", master=assignment, code=0):
        words = ["grade", master, tmp_path / source, "--out", tmp_path / "out", *options]
        outcome = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
        assert outcome.exit_code == code, outcome.output
        return outcome.output

    return run


@pytest.fixture
def grades(tmp_path, rows_of):
    return lambda *style: {r["student"]: r for r in rows_of(tmp_path / "out/grades.csv", *style)}


def test_a_canvas_class_from_download_to_import(grade, grades, sandbox, submission, tmp_path):
    files = {
        "doezoë_1_91_small.ipynb": submission(why=MARKUP),
        "roej_LATE_2_92_renamed.ipynb": submission(centre=ONE_MEAN, why="=1+1"),
        "poee_3_93_small.ipynb": "<html>",
    }
    (tmp_path / "class.zip").write_bytes(zipped(files))
    (tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    options, out = ["--roster", tmp_path / "roster.csv", "--memory", 600], tmp_path / "out"

    said = grade(*options, source="class.zip")
    assert "1 missing: Moe, A_4" in said and "Written answers to mark: 2" in said
    columns = ["status", "score", "max_score", "total", "late", "centre"]
    assert {student: [row[each] for each in columns] for student, row in grades().items()} == {
        "doezoë_1": ["graded", "7", "7", "", "no", "3"],
        "poee_3": ["not a notebook", "", "7", "", "no", ""],
        "roej_2": ["graded", "4", "7", "", "yes", "0"],
        "Moe, A_4": ["missing", "", "7", "", "", ""],
    }
    assert (out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert "one mean of the whole table" in (out / "summary.html").read_text("utf-8")
    assert "RUBRIC" in (out / "marking.html").read_text("utf-8")

    (regrade,) = out.glob("regrades/*")
    assert "rows - np.mean(rows)" in regrade.read_text("utf-8")
    assert f"rows = array([[{SECRET}." in regrade.read_text("utf-8")
    for page in [regrade, *out.glob("feedback/*")]:
        link = quote(page.relative_to(out).as_posix())
        assert f'href="{link}"' in (out / "summary.html").read_text("utf-8")

    marks = (out / "marks.csv").read_text("utf-8")
    assert ",'=1+1," in marks
    marks = marks.replace(",,2,,", ",1.5,2,<b>Good</b>,").replace(",", ";").replace("1.5", "1,5")
    (out / "marks.csv").write_text(marks, encoding="utf-8")
    (out / "overrides.csv").write_text("student,question,score,reason\nroej_2,centre,1,Appeal\n")
    assert "0 were run now" in grade(*options, source="class.zip")
    assert (out / "import.csv").read_text("utf-8").splitlines()[2:] == [
        '"Doe, Zoë",1,A,8.5',
        '"Roe, J",2,A,6.5',
    ]
    feedback = "".join(page.read_text("utf-8") for page in (out / "feedback").iterdir())
    assert "<script" not in feedback and "&lt;b&gt;Good" in feedback and "Appeal" in feedback
    assert not any(each in feedback for each in [MARKUP, SECRET, "RUBRIC", "rows.mean(axis=0)"])
    assert MARKUP not in (out / "marking.html").read_text("utf-8")


def test_only_what_changed_is_redone(grade, grades, submission, assignment, tmp_path, monkeypatch):
    ran, failures = [], {2: KeyboardInterrupt, 3: ZeroDivisionError}

    def count(master, notebook, sandbox):
        ran.append(notebook)
        if len(ran) in failures:
            raise failures[len(ran)]
        return results.Result("graded", "", [results.Mark("centre", 3, 3)])

    monkeypatch.setattr(autograde, "grade_notebook", count)
    for name in "abc":
        write(tmp_path / f"class/{name}.ipynb", submission())
    grade("--jobs", 1, code=1)
    grade("--jobs", 1)
    assert [row["status"] for row in grades().values()] == ["graded", "grader error", "graded"]
    assert "1 were run now" in grade()

    write(tmp_path / "class/a.ipynb", submission(why="Only the prose is new."))
    assert "0 were run now" in grade()
    write(tmp_path / "class/a.ipynb", submission(centre=ONE_MEAN))
    (tmp_path / "out/results/b.json").write_text("{")
    assert "2 were run now" in grade()
    assert "3 were run now" in grade("--timeout", 31)

    edited = shutil.copytree(assignment, tmp_path / "small") / "small.ipynb"
    for old, new, expected in [("RUBRIC", "Rubric", 0), ("0.65", "0.6", 3)]:
        edited.write_text(edited.read_text().replace(old, new))
        assert f"{expected} were run now" in grade("--timeout", 31, master=edited.parent)


def test_a_saved_result_of_the_first_format_is_read(tmp_path):
    mark = {
        "question": "q",
        "score": 1,
        "max_score": 2,
        "notes": [],
        "mistakes": [],
        "evidence": {},
    }
    stored = {"format": 1, "student": "a", "fingerprint": "f", "status": "graded", "note": ""}
    path = write(tmp_path / "a.json", stored | {"marks": [mark], "faults": []})
    result = results.recall(path, "f")
    assert result == results.Result("graded", marks=[results.Mark("q", 1, 2)])
    results.save(tmp_path / "b.json", "a", "f", result)
    again = json.loads((tmp_path / "b.json").read_text())
    assert again["marks"][0].pop("hidden_evidence") == {}
    assert again == json.loads(path.read_text())


def test_the_instructor_can_choose_between_two_files(grade, grades, submission, tmp_path):
    for name in ["old", "new"]:
        write(tmp_path / f"class/=1+1/{name}.ipynb", submission())
    grade("--no-sandbox", "--semicolons")
    assert grades(";")["'=1+1"]["status"] == "several notebooks"
    write(tmp_path / "out/replacements/=1+1.ipynb", submission())
    grade("--no-sandbox")
    assert grades()["'=1+1"]["score"] == "7"
    write(tmp_path / "out/replacements/nobody.ipynb", submission())
    assert "named after no student" in grade(code=1)


def test_a_notebook_that_came_by_email_is_graded(grade, grades, rows_of, submission, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text('Student,ID,Section\n"Doe, Jo",101,A\n"Roe, Al",102,A\n')
    write(tmp_path / "class/doejo_101_9001_a.ipynb", submission())
    grade("--no-sandbox", "--roster", str(roster))
    assert grades()["Roe, Al_102"]["status"] == "missing"
    write(tmp_path / "out/replacements/Roe, Al_102.ipynb", submission(why=""))
    grade("--no-sandbox", "--roster", str(roster))
    assert {name: row["score"] for name, row in grades().items()} == {
        "doejo_101": "7",
        "Roe, Al_102": "7",
    }
    assert rows_of(tmp_path / "out/import.csv")[-1]["small"] == "7"


def test_it_stops_without_a_sandbox(grade, submission, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    write(tmp_path / "class/a.ipynb", submission(f"open({str(tmp_path / 'ran')!r}, 'w')"))
    assert "--no-sandbox" in grade(code=1)
    assert not (tmp_path / "ran").exists() and not (tmp_path / "out/grades.csv").exists()
