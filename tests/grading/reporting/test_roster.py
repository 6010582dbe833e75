"""Class lists in, and import files out."""

import re

import pytest

from coursekit.grading.errors import GradingError
from tests.grading.notebooks import write
from tests.grading.term import work

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (55),Lab 1 (56),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Doe, Zoë",101,0042,zd1,A,4.00,,80
"Doe, Zoë",102,0043,zd2,A,3.00,,60
=Roe,103,0044,r3,B,,,
"""
WORKSHEET = """\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 7","Zoë Doe",zd@example.org,"Submitted for grading - 2 hours late",,100.00,Yes,-,-,
"Participant 8","J Roe",jr@example.org,"No submission",,100.00,Yes,-,-,
"""
GRADEBOOK = """\
"First name","Last name","ID number",Institution,"Email address","Assignment: Lab 1 (Real)"
Zoë,Doe,,,zd@example.org,-
J,Roe,,,jr1@example.org,-
J,Roe,,,jr2@example.org,-
"""


BLIND_GROUPS = """\
Identifier,Status,Group,Grade,Maximum grade,Last modified (grade)
Participant 11,Submitted for grading,Team A,,100.00,-
Participant 12,No submission,Team B,,100.00,-
"""


def moodle(name):
    return f"{name}_assignsubmission_file/lab.ipynb"


@pytest.fixture
def run(term):
    """Grade these files, all right, and return the warnings and the lines of the import file."""
    term.set_master(written=0)

    def grade(text, *files, column=None):
        said = term.grade(dict.fromkeys(files, work()), text, column=column).splitlines()
        warnings = [line.removeprefix("Warning: ") for line in said if line.startswith("Warning")]
        return warnings, (term.out / "import.csv").read_text("utf-8-sig").splitlines()

    return grade


def absent(term):
    return [student for student, status in term.column("status").items() if status == "missing"]


@pytest.mark.parametrize(
    "text",
    [
        CANVAS,
        CANVAS.replace("102", "102.0"),
        CANVAS.replace("s P", "s\xa0P"),
        f"Grades\n{CANVAS},,",
        f"{CANVAS}Total,,,,,7.00,,140\n",
        CANVAS + CANVAS.splitlines()[4],
        re.sub(r",(?! )", ";", CANVAS).replace('"', "") + "Student, Test;104;;;A;;;\n",
    ],
)
def test_canvas_is_matched_by_id_and_scaled_to_its_column(run, term, text):
    warnings, lines = run(text, "doezoë_102_9001_lab.ipynb", column="Lab 1")
    assert (absent(term), warnings) == (["'=Roe_103", "Doe, Zoë_101"], [])
    assert lines == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (56)",
        "Points Possible,,,,,20",
        '"Doe, Zoë",102,0043,zd2,A,20',
    ]
    assert run(text)[1] == run(None)[1] == lines, "the column and the roster are remembered"


def test_files_named_by_login_or_number_are_matched(run, term):
    warnings, lines = run(CANVAS, "ZD1.ipynb", "44.ipynb", "stranger.ipynb")
    assert absent(term) == ["Doe, Zoë_102"]
    assert warnings == ["stranger is not on the roster, and is left out of the import file."]
    assert lines[1:] == [
        "Points Possible,,,,,4",
        '"Doe, Zoë",101,0042,zd1,A,4',
        "'=Roe,103,0044,r3,B,4",
    ]


@pytest.mark.parametrize(("login", "n_absent"), [("9f" * 20, 3), ("", 3), ("ts1", 4)])
def test_canvass_test_student_is_not_absent_but_a_real_one_of_that_name_is(
    run, term, login, n_absent
):
    text = f'{CANVAS}"Student, Test",104,,{login},A and B,,,\n'
    run(text, "stranger.ipynb")
    assert len(absent(term)) == n_absent
    _, lines = run(text, "studenttest_104_9001_lab.ipynb")
    assert len(absent(term)) == 3
    assert lines[-1] == f'"Student, Test",104,,{login},A and B,4'


@pytest.mark.parametrize("text", [CANVAS, WORKSHEET, GRADEBOOK, "student\nZoë Doe\nJ Roe\nJ Roe\n"])
def test_a_file_for_an_absentee_is_matched_to_that_person_alone(run, term, text):
    _, no_grades = run(text, "stranger.ipynb")
    everyone, imported = absent(term), set()
    for student in everyone:
        name = student.removeprefix("'")
        emailed = write(term.out / f"replacements/{name}.ipynb", work())
        _, lines = run(text)
        assert absent(term) == [each for each in everyone if each != student]
        assert len(lines) == len(no_grades) + 1
        imported.add(lines[-1])
        emailed.unlink()
    assert len(imported) == len({line for line in text.splitlines() if re.search("[DR]oe", line)})


def test_an_unknown_column_is_refused(run):
    with pytest.raises(GradingError, match=r"one of these .*Lab 1 \(56\)"):
        run(CANVAS, "zd1.ipynb", column="Lab 2")


def test_moodles_worksheet_gives_lateness_and_is_not_fooled_by_a_group(run, term):
    warnings, lines = run(WORKSHEET, moodle("Zoë Doe_7"), moodle("Team_8"))
    assert (absent(term), len(warnings)) == (["J Roe_8"], 1)
    assert term.column("late")["Zoë Doe_7"] == "yes"
    assert lines == [
        "Identifier,Full name,Email address,Last modified (grade),Grade",
        "Participant 7,Zoë Doe,zd@example.org,-,100",
    ]
    assert "Allow updating records that have been modified more recently" in term.grade()
    assert run(WORKSHEET.replace("Zoë Doe", "Zoë Poe"))[1][1].endswith("Poe,zd@example.org,-,100")


def test_an_anonymous_teams_grade_goes_to_nobody_in_another(run, term):
    warnings, lines = run(BLIND_GROUPS, moodle("Team A_12"))
    assert (warnings, lines[1:]) == ([], ["Participant 11,-,100"])
    assert term.column("status") == {"Team A_12": "graded", "11": "graded", "12": "missing"}


def test_a_manager_sees_names_in_the_worksheet_of_an_anonymous_download(run, term):
    text = WORKSHEET.replace("Zoë Doe", "Participant 7 (Zoë Doe)")
    for name in ("Participant_7", "Zoë Doe_7"):
        warnings, lines = run(text, moodle(name))
        assert warnings == [] and lines[1].startswith("Participant 7,")
        assert [*term.column()] == [name, "J Roe_8"]


def test_namesakes_in_moodles_gradebook_are_never_guessed(run, term):
    warnings, lines = run(GRADEBOOK, moodle("Zoë Doe_1"), moodle("J Roe_2"), column="Lab 1")
    assert absent(term) == []
    assert "J Roe_2 cannot be told from a namesake" in warnings[0]
    assert lines == [
        "First name,Last name,ID number,Email address,Assignment: Lab 1 (Real)",
        "Zoë,Doe,,zd@example.org,4",
    ]
