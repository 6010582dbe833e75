"""Class lists in, and import files out."""

import pytest

from coursekit.grading.errors import GradingError
from coursekit.grading.reporting.collect import Submission
from coursekit.grading.reporting.records import Record, Scheme
from coursekit.grading.reporting.roster import absentees, enrol, read_roster, write_import
from coursekit.grading.results import Mark, Result

SCHEME = Scheme("small", {"centre": 8}, {})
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


@pytest.fixture
def run(tmp_path):
    def match(text, *submissions, column=None):
        (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        roster = read_roster(tmp_path / "roster.csv", SCHEME, column)
        records = [Record(s, Result("graded", "", [Mark("centre", 6, 8)])) for s in submissions]
        enrolled, warnings = enrol(roster, records)
        write_import(tmp_path / "import.csv", roster, enrolled, SCHEME)
        return records, warnings, (tmp_path / "import.csv").read_text("utf-8-sig").splitlines()

    return match


def absent(records):
    return [record.student for record in records if record.result.status == "missing"]


@pytest.mark.parametrize(
    "text",
    [
        CANVAS,
        CANVAS.replace("102", "102.0"),
        CANVAS.replace("s P", "s\xa0P"),
        f"Grades\n{CANVAS},,",
    ],
)
def test_canvas_is_matched_by_id_and_scaled_to_its_column(run, text):
    second = Submission("doezoë_102", "doezoë", "Canvas", "102")
    records, warnings, lines = run(text, second, column="Lab 1")
    assert (absent(records), warnings) == (["Doe, Zoë_101", "=Roe_103"], [])
    assert lines == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (56)",
        "Points Possible,,,,,20",
        '"Doe, Zoë",102,0043,zd2,A,15',
    ]


def test_files_named_by_login_or_number_are_matched(run):
    records, warnings, lines = run(CANVAS, *(Submission(s, s) for s in ["ZD1", "44", "stranger"]))
    assert absent(records) == ["Doe, Zoë_102"]
    assert warnings == ["stranger is not on the roster, and is left out of the import file."]
    assert lines[1:] == [
        "Points Possible,,,,,8",
        '"Doe, Zoë",101,0042,zd1,A,6',
        "'=Roe,103,0044,r3,B,6",
    ]


@pytest.mark.parametrize(("login", "n_absent"), [("9f" * 20, 3), ("", 3), ("ts1", 4)])
def test_canvass_test_student_is_not_absent_but_a_real_one_of_that_name_is(run, login, n_absent):
    text = f'{CANVAS}"Student, Test",104,,{login},A and B,,,\n'
    assert len(absent(run(text)[0])) == n_absent
    records, warnings, lines = run(text, Submission("studenttest_104", "", "Canvas", "104"))
    assert (len(absent(records)), warnings) == (3, [])
    assert lines[-1] == f'"Student, Test",104,,{login},A and B,6'


@pytest.mark.parametrize("text", [CANVAS, WORKSHEET, GRADEBOOK, "student\nZoë Doe\nJ Roe\n"])
def test_a_file_for_an_absentee_is_matched_to_that_person_alone(run, tmp_path, text):
    everyone = absent(run(text)[0])
    late = absentees(read_roster(tmp_path / "roster.csv", SCHEME, None), [])
    assert [each.student for each in late] == everyone
    for each in late:
        records, warnings, _ = run(text, each)
        assert (absent(records), warnings) == ([s for s in everyone if s != each.student], [])


def test_an_unknown_column_is_refused(run):
    with pytest.raises(GradingError, match=r"one of these .*Lab 1 \(56\)"):
        run(CANVAS, column="Lab 2")


def test_moodles_worksheet_gives_lateness_and_is_not_fooled_by_a_group(run):
    zoe, group = Submission("Zoë Doe_7", "Zoë Doe", "Moodle", "7"), Submission("Team_8", "Team")
    records, warnings, lines = run(WORKSHEET, zoe, group)
    assert (absent(records), len(warnings), records[0].submission.late) == (["J Roe_8"], 1, True)
    assert lines == [
        "Identifier,Full name,Email address,Last modified (grade),Grade",
        "Participant 7,Zoë Doe,zd@example.org,-,75",
    ]


def test_namesakes_in_moodles_gradebook_are_never_guessed(run):
    zoe, roe = (Submission(f"{name}_1", name, "Moodle", "1") for name in ["Zoë Doe", "J Roe"])
    records, warnings, lines = run(GRADEBOOK, zoe, roe, column="Lab 1")
    assert absent(records) == []
    assert "J Roe_1 cannot be told from a namesake" in warnings[0]
    assert lines == [
        "First name,Last name,ID number,Email address,Assignment: Lab 1 (Real)",
        "Zoë,Doe,,zd@example.org,6",
    ]
