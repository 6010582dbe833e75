import csv
import os
import sys

import pytest

from coursekit.grading import autograde
from coursekit.grading.authoring.master import read_master
from coursekit.grading.authoring.release import released
from coursekit.grading.errors import GradingError
from coursekit.grading.running.sandbox import Sandbox
from coursekit.grading.running.session import Session
from tests.grading.notebooks import CENTRE, NEAREST, SMALL, cell, filled_in, notebook, write
from tests.grading.term import AL, CANVAS, JO, Term, judge_here, work

# These notebooks are inputs, which nbval would otherwise run as tests.
collect_ignore = ["released"]


@pytest.fixture(scope="session")
def unavailable():
    """Skip for want of a tool, except in CI on Linux, which must have them all."""
    in_ci = os.environ.get("CI") and sys.platform == "linux"
    return pytest.fail if in_ci else pytest.skip


@pytest.fixture(scope="session")
def sandbox(unavailable):
    small = Sandbox(timeout=5, memory=600, processes=8)
    try:
        with Session([], small, None) as session:
            session.ask("hello", seconds=5)
    except GradingError as error:
        unavailable(f"There is no sandbox here. {error}")
    return small


@pytest.fixture(scope="session")
def assignment(tmp_path_factory):
    return write(tmp_path_factory.mktemp("masters") / "small/small.ipynb", notebook(SMALL)).parent


@pytest.fixture(scope="session")
def master(assignment):
    return read_master(assignment)


@pytest.fixture(scope="session")
def submission(master):
    """Make a right submission, but for these answers, with `extra` cells under the set-up."""

    def make(*extra, **answers):
        right = {"centre": CENTRE, "nearest": NEAREST, "why": "To measure spread."}
        book = filled_in(released(master), **right | answers)
        book["cells"][2:2] = map(cell, extra)
        return book

    return make


@pytest.fixture(scope="session")
def rows_of():
    def read(path, delimiter=","):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file, delimiter=delimiter))

    return read


@pytest.fixture
def judged_here(monkeypatch):
    monkeypatch.setattr(autograde, "grade_notebook", judge_here)


@pytest.fixture
def term(tmp_path, judged_here):
    return Term(tmp_path)


@pytest.fixture
def marked(term):
    """A term in which Jo has 5.5 of 6, and Al has 5."""
    term.grade({JO: work(), AL: work()}, CANVAS)
    term.mark("doejo_101", mark=1.5, comment="For Jo")
    term.mark("roeal_102", mark=1)
    term.grade()
    return term
