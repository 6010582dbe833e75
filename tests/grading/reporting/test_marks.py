"""The files that people edit, after Excel and other markers have had them."""

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit.grading.errors import GradingError
from coursekit.grading.reporting.tables import read_table, write_table
from tests.grading.term import AL, CANVAS, JO, work

# As the first release wrote it. Instructors keep these files, so it must always be read.
STORED = (
    "student,question,answer,mark,out_of,comment,check,key\r\n"
    "007,why,Because.,1.5,2,Très près,,kb85d14845c6d-3904d9\r\n"
)


@pytest.fixture
def merge(term):
    term.grade({"007.ipynb": work()})

    def run(text):
        (term.out / "marks.csv").write_bytes(text.encode() if isinstance(text, str) else text)
        return term.grade()

    return run


def save_workbook(path, rows, percent_at=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(list(row))
    if percent_at:
        book.active[percent_at].number_format = "0%"
    book.save(path)


@pytest.mark.parametrize(
    "text",
    [
        STORED,
        "\ufeff" + STORED.replace(",", ";").replace("1.5", "1,5").replace("\n007", "\n7"),
        STORED.replace("1.5", '"1,5"'),
        STORED.replace("1.5", "1.5E+00").replace("007", "7E+00"),
        STORED.replace("key\r", "key,Mark\r").removesuffix("\r\n") + ",0\r\n",
        "Marks for week 3\n\n" + STORED.replace(",", "\t") + "\t\t\t\n",
        "Mark , Question,Student,comment\n 1.50 ,why,007,Très près\n",
        STORED + STORED,
        STORED.encode("cp1252"),
        STORED.replace(",", "\t").encode("utf-16"),
    ],
)
def test_a_mark_survives_a_spreadsheet(merge, term, text):
    assert "Warning" not in merge(text)
    said = term.grade()
    assert "Warning" not in said and "changed" not in said
    assert term.column() == {"007": "5.5"}
    assert "Très près" in (term.out / "feedback/007.html").read_text("utf-8")


def test_names_that_excels_plain_csv_cannot_hold(term):
    term.grade({"王_101_9001_a.ipynb": work(), "李_102_9002_a.ipynb": work()})
    term.mark("李_102", mark=1)
    term.override("李_102,total,-1,")
    for path in (term.out / "marks.csv", term.out / "overrides.csv"):
        path.write_bytes(path.read_text("utf-8-sig").encode("cp1252", errors="replace"))
    term.grade()
    assert term.column() == {"李_102": "4", "王_101": ""}


def test_marks_overrides_and_a_roster_as_workbooks(term):
    roster = [["Student", "ID", "Section"], ["Doe, Jo", 101, "A"], ["Roe, Al", 102.0, "A"]]
    save_workbook(term.folder / "roster.xlsx", roster)
    term.grade({JO: work(), AL: work()}, term.folder / "roster.xlsx")
    jo, al = term.rows("marks.csv")
    save_workbook(term.out / "marks.xlsx", [jo, (jo | {"mark": 1}).values(), al.values()])
    (term.out / "overrides.csv").unlink()
    overrides = [["student", "question", "score"], ["doejo_101", "total", -0.1]]
    save_workbook(term.out / "overrides.xlsx", overrides, percent_at="C2")
    term.grade()
    assert term.imported() == {"101": "4.5"}

    term.mark("doejo_101", mark=2)
    rows = [jo, (jo | {"mark": 1}).values(), (al | {"mark": 0}).values()]
    save_workbook(term.out / "marks.xlsx", rows)
    term.grade()
    assert term.imported() == {"101": "5.4", "102": "4"}, "the workbook's 1 is not a new edit"

    term.mark("roeal_102", mark=1)
    save_workbook(term.out / "marks.xlsx", [al, (al | {"mark": 2}).values()])
    with pytest.raises(GradingError, match=r"marks.xlsx, row 2 marks the same answer as .*row 3"):
        term.grade()


def test_an_unmarked_answer_has_no_total_but_an_absent_one_is_zero(term):
    assert "b, why: No answer was found" in term.grade({"a.ipynb": work(), "b.ipynb": work(why="")})
    assert term.column() == {"a": "", "b": "4"}


def test_a_changed_answer_keeps_its_mark_and_is_flagged_until_cleared(marked):
    assert "changed after it was marked" in marked.grade({JO: work(why="Something else.")})
    assert "changed after it was marked" in marked.grade()
    assert marked.column()["doejo_101"] == "5.5"
    marked.mark("doejo_101", check="")
    assert "Warning" not in marked.grade()


def test_no_work_of_a_marker_is_dropped(term):
    term.out.mkdir()
    with_marker = STORED.replace("key\r", "key,Marker\r").removesuffix("\r\n") + ",AB\r\n"
    (term.out / "marks.csv").write_bytes(with_marker.encode())
    assert "fits no submission" in term.grade({"other.ipynb": work()})
    assert "Warning" not in term.grade({"007.ipynb": "unreadable"})
    term.grade({"007.ipynb": work()})
    assert (term.column()["007"], term.column("Marker", "marks.csv")["007"]) == ("5.5", "AB")


def test_a_row_that_names_two_students_is_refused(marked):
    jo, al = marked.rows("marks.csv")
    copied = [jo, jo | {"student": "roeal_102"}]
    misspelt = [jo, jo | {"student": "roal_102"}]
    sorted_but_for_keys = [al | {"key": jo["key"]}, jo | {"key": al["key"]}]
    for rows, number in [(copied, 3), (misspelt, 3), (sorted_but_for_keys, 2)]:
        marked.save("marks.csv", rows)
        before = marked.snapshot()
        with pytest.raises(GradingError, match=rf"row {number} is for ro.* key of doejo_101, why"):
            marked.grade()
        assert marked.snapshot() == before
    marked.save("marks.csv", [jo, jo | {"student": "roeal_102", "key": ""}])
    marked.grade()
    assert marked.column() == {"doejo_101": "5.5", "roeal_102": "5.5"}


def test_one_markers_sheet_saved_over_anothers_loses_nothing(term):
    term.grade({JO: work(), AL: work()}, CANVAS)
    jo, al = term.rows("marks.csv")
    term.mark("doejo_101", mark=2, comment="Good", Marker="AB")
    term.grade()
    term.save("marks.csv", [jo, al | {"mark": 1}])
    typed = (term.out / "marks.csv").read_bytes()
    assert "had lost 1 of its marks" in term.grade()
    assert term.imported() == {"101": "6", "102": "5"}
    assert [*term.rows("marks.csv")[0].values()][5::3] == ["Good", "AB"]
    assert typed in [path.read_bytes() for path in term.out.glob("backups/marks-*.csv")]

    term.mark("doejo_101", mark="none", comment="")
    said = term.grade()
    assert "total 6 -> none, why 2 -> none (a written mark changed); the comment on why" in said
    assert "Warning" not in term.grade() and term.imported() == {"102": "5"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STORED.replace("1.5", "15"), "row 2: mark is '15', but should be a number from 0 to 2"),
        (STORED.replace("1.5", "01-May"), "row 2: mark is '01-May'"),
        (STORED.replace("1.5", "nan"), "row 2: mark is 'nan'"),
        (STORED.replace("1.5", "1,5"), "row 2: .* has no heading"),
        (STORED + STORED.split("\n")[1].replace("1.5", "1"), "row 3 marks the same answer"),
        (STORED.replace("Très", '"Très'), "bad quotes"),
        ("PK\x03\x04", "not an Excel workbook"),
        ("", "no row of headings"),
    ],
)
def test_a_slip_is_named_and_the_file_is_left_alone(merge, term, text, message):
    with pytest.raises(GradingError, match=message):
        merge(text)
    assert (term.out / "marks.csv").read_bytes() == text.encode()


def test_overrides(term):
    term.grade({"007.ipynb": work(why=""), "b.ipynb": work()})
    rows = "student;question;score;reason\n7;scale;2,5;Appeal\nb;Total;0;\nc;why;1;\n"
    (term.out / "overrides.csv").write_text(rows)
    assert "no student is called 'c'" in term.grade()
    assert term.column() == {"007": "2.5", "b": "0"}
    assert rows in [path.read_text("utf-8") for path in term.out.glob("backups/overrides*")]
    term.override("b,scale,+2,")
    term.grade()
    slips = {
        "b,scael,1": "one of scale, why, total",
        "b,why,": "no score",
        "b,why,50%": "like -3, -10%",
        "b,why,excused": "only the total",
        "b,why,1\nb,why,2": "again",
        "b,scale,2": "Excel drops such a sign",
    }
    for row, message in slips.items():
        term.override(row)
        with pytest.raises(GradingError, match=message):
            term.grade()


@given(st.text(' =+-@\t\n",;é1a').map(str.strip).filter(bool), st.booleans())
def test_text_stays_text_and_comes_back_whole(tmp_path_factory, rows_of, text, semicolons):
    path = tmp_path_factory.getbasetemp() / "table.csv"
    write_table(path, ["a", "b"], [{"a": text, "b": 1.5}], semicolons)
    (seen,) = rows_of(path, ";" if semicolons else ",")
    assert len(text) == 1 or seen["a"][0] not in "=+-@"
    (row,) = read_table(path, lambda cells: "a" in cells, "a").rows
    assert (row["a"], row.number("b")) == (text, 1.5)
