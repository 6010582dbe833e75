import nbformat
import pytest

from tests.grading.lms import delivered_by_canvas, delivered_by_moodle, pages_in
from tests.grading.notebooks import write
from tests.grading.term import AL, CANVAS, JO, work


def test_canvas_gets_each_page_under_the_present_upload(term):
    term.grade({JO: work(why="Jo's."), "roeal_LATE_102_9002_1_2_link.ipynb": work(why="Al's.")})
    said = term.grade({"doejo_101_9005_report.pdf": "", "anon_aB3xY_9003_lab.ipynb": work()})
    assert "pages to send back (3), of which 3 are not fully marked" in said
    uploads = {"101": "9005", "102": "9002", "aB3xY": "9003"}
    pages = delivered_by_canvas(term.out / "feedback.zip", uploads)
    assert pages.keys() == uploads.keys()
    assert "Jo" in pages["101"] and "Al" in pages["102"] and "Jo" not in pages["102"]
    with pytest.raises(nbformat.reader.NotJSONError, match=r"Rename me to feedback\.html"):
        nbformat.reads(pages["101"], 4)


def test_moodle_gets_each_page_in_the_submissions_folder(term):
    files = [". Wu_7_assignsubmission_file/a.ipynb", "Al Roe_8_assignsubmission_file_a.ipynb"]
    worksheet = "Identifier,Full name,Grade,Last modified (grade)\n"
    worksheet += "Participant 7,. Wu,,-\nParticipant 8,Al Roe,,-\nParticipant 9,Em Ail,,-"
    write(term.out / "replacements/Em Ail_9.ipynb", work())
    term.grade(dict.fromkeys(files, work()), worksheet)
    pages = delivered_by_moodle(term.out / "feedback.zip")
    assert "Wu" in pages["7"] and "Al Roe" in pages["8"] and "Em Ail" in pages["9"]


def test_a_page_that_canvas_would_ignore_is_reported(term):
    write(term.out / "replacements/Roe, Al_102.ipynb", work())
    assert "It leaves out Roe, Al_102" in term.grade({JO: work()}, CANVAS)
    term.grade({AL: work()})
    assert len(pages_in(term.out / "feedback.zip")) == 2


def test_a_broken_files_page_has_the_title_and_the_next_step(term):
    master = term.master / "lab.ipynb"
    master.write_text(master.read_text().replace("Why?", "# Lab 1: scaling\\nWhy?"))
    term.grade({"a.ipynb": "junk", "b.pdf": ""})
    pages = pages_in(term.out / "feedback.zip")
    assert "<h1>Lab 1: scaling: a</h1>" in pages["a.html"]
    assert "save it as .ipynb" in pages["a.html"] and "send it alone" in pages["b.html"]
