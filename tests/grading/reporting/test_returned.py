import itertools
import json
import re
import zipfile

import pytest

from coursekit.grading.errors import GradingError
from tests.grading.term import AL, JO, work

_clock = itertools.count(1)


def data_of(html):
    return json.loads(re.search(r'id="data">(.*?)</script>', html)[1])


def page_of(term):
    return data_of((term.out / "marking.html").read_text("utf-8"))


def send(term, page, marker, mark, comment=""):
    """Return a mark for the page's one answer, as the page would save it."""
    (answer,) = page["questions"][0]["answers"]
    entry = {"key": answer["key"], "seen": answer["seen"], "out_of": 2, "isChecked": True}
    entry |= {"mark": mark, "comment": comment, "time": next(_clock)}
    saved = page["about"] | {"marker": marker, "browser": marker, "marks": [entry]}
    (term.out / f"returned/{marker} ({entry['time']}).json").write_text(json.dumps(saved))
    return term.grade()


@pytest.fixture
def page(term):
    term.grade({JO: work()})
    return page_of(term)


def test_a_marker_may_think_again_but_an_old_file_never_undoes_a_correction(term, page):
    send(term, page, "ada", "1")
    send(term, page, "ada", "2")
    assert term.column() == {"doejo_101": "6"}
    term.mark("doejo_101", mark=0.5)
    term.grade()
    assert term.column() == {"doejo_101": "4.5"}
    assert "marks.csv gave 0.5, and ada gave 1" in send(term, page, "ada", "1")


def test_a_disagreement_holds_the_total_until_it_is_settled(term, page):
    send(term, page, "ada", "1", "Short")
    send(term, page, "bo", "1", "Vague")
    assert term.column("comment", "marks.csv") == {"doejo_101": "Short\nVague"}
    assert "ada gave 1, and bo gave 2 (Fine)" in send(term, page, "bo", "2", "Fine")
    assert "markers disagree" in term.grade() and term.column() == {"doejo_101": ""}
    assert "markers disagree" not in send(term, page_of(term), "instructor", "1.5")
    assert term.column() == {"doejo_101": "5.5"}


def test_a_mark_follows_a_new_name_and_is_flagged_for_a_new_answer(term, page):
    term.grade({"newname_101_9005_lab.ipynb": work(why="Rewritten.")})
    assert "The answer changed after it was marked" in send(term, page, "ada", "2")
    assert term.column() == {"newname_101": "6"}


def test_a_mark_out_of_other_points_gives_no_total(term, page):
    term.set_master(written=10)
    assert "marked out of 2" in send(term, page, "ada", "2")
    assert term.column() == {"doejo_101": ""}


def test_a_file_that_cannot_count_is_refused(term, page):
    with pytest.raises(GradingError, match="from 0 to 2"):
        send(term, page, "ada", "3")
    (path,) = term.out.glob("returned/*")
    path.write_text(path.read_text().replace('"lab"', '"other"'))
    with pytest.raises(GradingError, match="has marks for other"):
        term.grade()
    path.write_text("{")
    with pytest.raises(GradingError, match="not a file that the marking page saved"):
        term.grade()


def test_late_work_moves_nobody_between_shares(term):
    def shares():
        paths = sorted(term.out.glob("shares/*"))
        pages = [data_of(zipfile.ZipFile(path).read("marking.html").decode()) for path in paths]
        return [{each["name"] for each in page["questions"][0]["answers"]} for page in pages]

    term.grade({JO: work(), AL: work()}, markers="ada, bo")
    before = shares()
    term.grade({f"new{n}_20{n}_91{n}_lab.ipynb": work() for n in range(4)})
    assert [len(each) for each in shares()] == [3, 3]
    assert all(old < new for old, new in zip(before, shares()))
    term.grade(markers="none")
    assert shares() == []
