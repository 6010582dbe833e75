"""From release to import and feedback, with two assistants who mark in a real browser."""

import csv
import json
import re
import zipfile

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect, sync_playwright

from coursekit.cli import main
from tests.grading.lms import delivered_by_canvas, delivered_by_moodle
from tests.grading.notebooks import cell, drawn, filled_in, png, write, zipped
from tests.grading.term import lab, work
from tools.browser import CHROMIUM

FIGURE = "### GRADE figure plot, 3 points\n### BEGIN SOLUTION\n# RUBRIC\n### END SOLUTION"
# The markers read from an answer what it deserves.
PROSE = """Worth {worth}, as $\\frac{{a}}{{b}}$ shows. Essay {number}.

| k | score |
|---|---|
| 1 | 86% |

![sketch](data:image/png;base64,{picture}) <img src="linked.png" onerror="document.title = 'ran'">
"""


@pytest.fixture(scope="module")
def browser(unavailable):
    if not CHROMIUM:
        unavailable("Chromium is not installed.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


def run(*words):
    outcome = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert outcome.exit_code == 0, outcome.output
    return outcome.output


def open_page(browser, path):
    page = browser.new_context(offline=True).new_page()
    page.goto(path.as_uri())
    return page


def open_share(browser, out, marker):
    with zipfile.ZipFile(out / f"shares/{marker}.zip") as share:
        assert not any(b"pupil" in share.read(name).lower() for name in share.namelist())
        share.extractall(out.parent / marker)
    return open_page(browser, out.parent / marker / "marking.html")


def mark_all(page, is_generous=False):
    """Mark what is left, by keyboard. A 1 gets a comment, which is typed once and then reused."""
    while " 0 left" not in page.text_content("#progress"):
        worth = re.search(r"Worth (\d)", page.text_content("#answer"))[1]
        page.keyboard.type("2" if is_generous else worth)
        if worth == "1" and page.locator("#reusable button").count():
            page.keyboard.press("a")
        elif worth == "1":
            page.keyboard.press("Tab")
            page.keyboard.type("Say more")
            page.keyboard.press("Shift+Tab")
        page.keyboard.press("u")


def send_back(page, out):
    with page.expect_download() as download:
        page.keyboard.press("s")
    download.value.save_as(out / "returned" / download.value.suggested_filename)


def test_two_markers_and_120_students(term, browser):
    def essay(number):
        return work(why=PROSE.format(worth=number % 3, number=number, picture=png("red")))

    term.grade({f"pupil{n}.ipynb": essay(n) for n in range(120)}, markers="ada,bo", overlap=4)
    ada, bo = (open_share(browser, term.out, marker) for marker in ("ada", "bo"))
    expect(ada.locator("#progress")).to_have_text("Answer 1 of 62. 62 left to mark in all.")
    for selector in ["#answer mfrac", "#answer table", "#rubric"]:
        expect(ada.locator(selector)).to_be_in_viewport()
    ada.wait_for_function("() => document.querySelector('[alt=sketch]').naturalWidth === 40")
    assert ada.title().startswith("Marking")
    with ada.context.expect_page() as opened:
        ada.keyboard.press("n")
    expect(opened.value.locator("body")).to_contain_text("def scale")
    opened.value.close()

    ada.keyboard.type("7\n")
    expect(ada.locator("#problem")).to_contain_text("from 0 to 2")
    ada.keyboard.type("0,5\n1")
    ada.keyboard.press("Tab")
    ada.keyboard.type("Half a thou")
    ada.reload()
    expect(ada.locator("#progress")).to_have_text("Answer 2 of 62. 60 left to mark in all.")
    expect(ada.locator("#comment")).to_have_value("Half a thou")
    ada.keyboard.press("Shift+Enter")
    expect(ada.locator("#mark")).to_have_value("0.5")
    ada.evaluate("localStorage.clear()")
    ada.reload()

    mark_all(ada)
    mark_all(bo, is_generous=True)
    for page in (ada, bo):
        send_back(page, term.out)
    said = term.grade()

    def essays(marker):
        html = (term.out.parent / marker / "marking.html").read_text("utf-8")
        return set(map(int, re.findall(r"Essay (\d+)", html)))

    disputed = {n for n in essays("ada") & essays("bo") if n % 3 != 2}
    expected = {n: 6 if n in essays("bo") else 4 + n % 3 for n in range(120)}
    assert said.count("The markers disagree") == len(disputed) > 0
    assert term.column() == {f"pupil{n}": str(t) * (n not in disputed) for n, t in expected.items()}
    comments = term.column("comment", "marks.csv")
    assert comments == {f"pupil{n}": "Say more" * (n % 3 == 1) for n in range(120)}

    own = open_page(browser, term.out / "marking.html")
    for _ in disputed:
        own.keyboard.press("u")
        expect(own.locator("#flag")).to_contain_text("bo gave 2")
        own.keyboard.type("1.5")
    send_back(own, term.out)
    assert "disagree" not in term.grade()
    assert {term.column()[f"pupil{n}"] for n in disputed} == {"5.5"}


LMS = {
    "Canvas": (
        "pupil{0}_10{0}_90{0}_lab.ipynb",
        "Student,ID,Section,lab (7)\nPoints Possible,,,18\n",
        "Pupil {0},10{0},A,\n",
    ),
    "Moodle": (
        "Pupil {0}_10{0}_assignsubmission_file/lab.ipynb",
        "Identifier,Full name,Grade,Maximum grade,"
        "Last modified (submission),Last modified (grade)\n",
        'Participant 10{0},Pupil {0},,18,"{0} March 2027, 9:00 AM",-\n',
    ),
}


@pytest.mark.parametrize("lms", LMS)
def test_a_whole_term(lms, browser, sandbox, tmp_path):
    file_name, headings, row = LMS[lms]
    master, out = lab(), tmp_path / "graded"
    master["cells"][:0] = [cell("# Lab 1: scaling", "markdown")]
    master["cells"] += [cell("Plot it.", "markdown"), cell(FIGURE)]
    folder = write(tmp_path / "lab/lab.ipynb", master).parent
    run("release", folder, "--out", tmp_path / "handout")
    handout = json.loads((tmp_path / "handout/lab.ipynb").read_bytes())

    def answered(number, factor):
        why = PROSE.format(worth=number % 3, number=number, picture=png("red"))
        code = f"def scale(x):\n    return {factor} * x"
        return drawn(filled_in(handout, scale=code, why=why, plot="# Worth 3"), "plot", "blue")

    def grade(files, *options):
        download = tmp_path / "submissions.zip"
        download.write_bytes(zipped({file_name.format(n): book for n, book in files.items()}))
        return run("grade", folder, download, "--out", out, "--jobs", 1, *options)

    def mark():
        for marker in ("ada", "bo"):
            page = open_share(browser, out, marker)
            if page.input_value("#mark"):
                page.keyboard.press("u")
            mark_all(page)
            picture, code = (page.locator(f"#answer {each}") for each in ("img", ".code"))
            page.select_option("#question", "plot")
            assert picture.bounding_box()["y"] < code.bounding_box()["y"]
            send_back(page, out)

    roster = tmp_path / "roster.csv"
    roster.write_text(headings + "".join(map(row.format, range(1, 6))))
    first = {1: answered(1, 2), 2: answered(2, 3), 3: "<html>"}
    options = ["--markers", "ada,bo", "--due", "2 March 2027 17:00", "--late-penalty", 10]
    assert "Written answers to mark: 4" in grade(first, "--roster", roster, *options)
    mark()
    late = {4: answered(4, 2)}
    (out / "extensions.csv").write_text(
        "student,due,handed_in\nPupil 4_104,3 March 2027 17:00,4 March 2027 9:00"
    )
    grade(late)
    mark()
    (regrade,) = out.glob("regrades/*")
    assert "x = array([3., 5.])" in regrade.read_text("utf-8")
    (out / "overrides.csv").write_text("student,question,score,reason\nPupil 2_102,scale,1,Appeal")
    assert "to mark" not in grade(late)

    with (out / "import.csv").open(encoding="utf-8-sig") as file:
        grades = {
            re.search(r"10\d", str(r))[0]: r[-1] for r in csv.reader(file) if "Pupil" in str(r)
        }
    assert grades == {"101": "16", "102": "12", "104": "14.2"}
    if lms == "Canvas":
        pages = delivered_by_canvas(out / "feedback.zip", {f"10{n}": f"90{n}" for n in range(1, 5)})
    else:
        pages = delivered_by_moodle(out / "feedback.zip")
    assert sorted(pages) == ["101", "102", "103", "104"]
    assert all("Lab 1: scaling" in page and "RUBRIC" not in page for page in pages.values())
    assert "What to do next" in pages["103"] and "Late penalty: 0.9" in pages["104"]
    (tmp_path / "feedback.html").write_text(pages["101"], encoding="utf-8")
    page = open_page(browser, tmp_path / "feedback.html")
    for text in ["Total: 8 of 9", "Say more", "Essay 1"]:
        expect(page.locator("body")).to_contain_text(text)
    expect(page.locator("mfrac")).to_be_visible()
    assert page.evaluate("[...document.images].map(each => each.naturalWidth)") == [40, 0, 40]
