"""The files that a marker edits, after Excel has had them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit.grading.errors import GradingError
from coursekit.grading.reporting.collect import Submission
from coursekit.grading.reporting.marks import merge_marks
from coursekit.grading.reporting.overrides import apply_overrides, read_overrides
from coursekit.grading.reporting.records import Record, Scheme
from coursekit.grading.reporting.tables import read_table, write_table
from coursekit.grading.results import Mark, Result

SCHEME = Scheme("small", {"centre": 3}, {"why": 2})
# As the first release wrote it. Instructors keep these files, so it must always be read.
STORED = (
    "student,question,answer,mark,out_of,comment,check,key\r\n"
    "007,why,Because.,1.5,2,Nearly,,kb85d14845c6d-3904d9\r\n"
)


def record(student, answer="Because."):
    return Record(
        Submission(student), Result("graded", "", [Mark("centre", 1, 3)]), {"why": answer}
    )


@pytest.fixture
def merge(tmp_path):
    def run(text, *records):
        if text is not None:
            (tmp_path / "marks.csv").write_bytes(text.encode() if isinstance(text, str) else text)
        return merge_marks(tmp_path / "marks.csv", SCHEME, records, semicolons=False)

    return run


@pytest.mark.parametrize(
    "text",
    [
        STORED,
        "\ufeff" + STORED.replace(",", ";").replace("1.5", "1,5").replace("\n007", "\n7"),
        STORED.replace("1.5", '"1,5"'),
        STORED.replace("1.5", "1.5E+00"),
        STORED.replace("key\r", "key,Mark\r").removesuffix("\r\n") + ",0\r\n",
        "Marks for week 3\n\n" + STORED.replace(",", "\t") + "\t\t\t\n",
        "Mark , Question,Student,comment\n 1.50 ,why,007,Nearly\n",
    ],
)
def test_a_mark_survives_a_spreadsheet(merge, text):
    bond = record("007")
    assert merge(text, bond) == []
    assert (bond.score("why"), bond.marks["why"].comment) == (1.5, "Nearly")
    again = record("007")
    assert merge(None, again) == []
    assert again.marks == bond.marks


def test_an_unmarked_answer_has_no_total_but_an_absent_one_is_zero(merge):
    answered, silent = record("a"), record("b", "")
    (warning,) = merge(None, answered, silent)
    assert "b, why: No answer was found" in warning
    assert [each.total(SCHEME.points) for each in (answered, silent)] == [None, 1]


def test_a_changed_answer_keeps_its_mark_and_is_flagged_until_cleared(merge, tmp_path, rows_of):
    changed = record("007", "Something else.")
    assert "changed after it was marked" in merge(STORED, changed)[0]
    assert changed.score("why") == 1.5
    assert len(merge(None, changed)) == 1
    (row,) = rows_of(tmp_path / "marks.csv")
    assert row["answer"] == "Something else."
    assert (
        merge((tmp_path / "marks.csv").read_text("utf-8").replace(row["check"], ""), changed) == []
    )


def test_no_work_of_a_marker_is_dropped(merge, tmp_path, rows_of):
    with_marker = STORED.replace("key\r", "key,Marker\r").removesuffix("\r\n") + ",AB\r\n"
    assert "fits no submission" in merge(with_marker, record("other"))[0]
    unreadable = Record(Submission("007"), Result("empty"))
    assert merge(None, unreadable) == []
    assert merge(None, back := record("007")) == []
    assert back.score("why") == 1.5
    assert rows_of(tmp_path / "marks.csv")[0]["Marker"] == "AB"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STORED.replace("1.5", "15"), "row 2: mark is '15', but should be a number from 0 to 2"),
        (STORED.replace("1.5", "01-May"), "row 2: mark is '01-May'"),
        (STORED.replace("1.5", "nan"), "row 2: mark is 'nan'"),
        (STORED.replace("1.5", "1,5"), "row 2: .* has no heading"),
        (STORED + STORED.split("\n")[1].replace("1.5", "1"), "row 3 marks the same answer"),
        (STORED.replace("Nearly", '"Nearly'), "bad quotes"),
        (STORED.replace("Nearly", "Très bien").encode("cp1252"), "CSV UTF-8"),
        ("", "no row of headings"),
    ],
)
def test_a_slip_is_named_and_the_file_is_left_alone(merge, tmp_path, text, message):
    with pytest.raises(GradingError, match=message):
        merge(text, record("007"))
    assert (tmp_path / "marks.csv").read_bytes() in (text, str(text).encode())


def test_overrides(tmp_path):
    path = tmp_path / "overrides.csv"
    path.write_text("student;question;score;reason\n7;centre;2,5;Appeal\nb;total;0;\nc;why;1;\n")
    bond, other = record("007", ""), record("b")
    warnings = apply_overrides(read_overrides(path, SCHEME, False), [bond, other])
    assert (bond.total(SCHEME.points), other.total(SCHEME.points)) == (2.5, 0)
    assert len(warnings) == 1 and "no student is called 'c'" in warnings[0]
    for row, message in [("b,center,1", "one of centre, why, total"), ("b,why,", "no score")]:
        path.write_text(f"student,question,score\n{row}\n")
        with pytest.raises(GradingError, match=message):
            read_overrides(path, SCHEME, False)


@given(st.text(' =+-@\t\n",;é1a').map(str.strip).filter(bool), st.booleans())
def test_text_stays_text_and_comes_back_whole(tmp_path_factory, rows_of, text, semicolons):
    path = tmp_path_factory.getbasetemp() / "table.csv"
    write_table(path, ["a", "b"], [{"a": text, "b": 1.5}], semicolons)
    (seen,) = rows_of(path, ";" if semicolons else ",")
    assert len(text) == 1 or seen["a"][0] not in "=+-@"
    (row,) = read_table(path, lambda cells: "a" in cells, "a").rows
    assert (row["a"], row.number("b")) == (text, 1.5)
