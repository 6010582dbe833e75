"""Release an assignment, hand in some submissions, and read their marks.

A test module makes one `Assignment`, grades all its submissions in one `grade` call, and gives
the results to its `check_` methods. A subclass of `StandardTests` does all of that.
"""

import ast
import json
import re
from functools import cached_property

import matplotlib.pyplot as plt
import pytest

from coursekit import plots
from coursekit.grading.authoring.answer_key import questions_of
from coursekit.grading.authoring.master import read_master
from coursekit.grading.authoring.release import release
from coursekit.grading.batch import grade_class
from coursekit.grading.running.sandbox import Sandbox
from coursekit.grading.running.shell import Shell
from tests.grading.notebooks import ROOT, cell, filled_in, write


class Assignment:
    """The folder `assignments/<name>`, released and graded in the folder `scratch`."""

    def __init__(self, name, scratch):
        self.folder, self.scratch = ROOT / "assignments" / name, scratch
        self.master = read_master(self.folder)
        self.questions = {each.name: each for each in questions_of(self.master)}
        self.handout = release(self.folder, scratch / "handout")
        self.untouched = json.loads(self.handout.read_bytes())

    def submission(self, code):
        """The release, with `code` in a last cell. Its definitions replace the stubs."""
        return self.untouched | {"cells": [*self.untouched["cells"], cell(code)]}

    @property
    def solved(self):
        """The release, with the master's own answers."""
        answers = {each.name: each.source for each in self.master.cells if each.role == "answer"}
        return filled_in(self.untouched, **answers)

    @property
    def echo(self):
        """A submission in which every function hands back its first argument."""
        return self.submission("\n".join(f"{q} = lambda *given: given[0]" for q in self.questions))

    @cached_property
    def hidden_functions(self):
        """The source of each function that a hidden half defines, without its decorators."""
        found = {}
        for each in self.master.cells:
            hidden = each.source.partition("### BEGIN HIDDEN TESTS")[2]
            for node in ast.parse(hidden).body:
                if isinstance(node, ast.FunctionDef):
                    assert node.name not in found, f"two hidden functions are called {node.name}"
                    node.decorator_list = []
                    found[node.name] = ast.unparse(node)
        return found

    @property
    def mistaken(self):
        """Submissions by name: `mistake_0` makes each question's first named mistake, and so on."""
        made = {}
        for name, question in self.questions.items():
            for number, mistake in enumerate(question.mistakes):
                lines = made.setdefault(f"mistake_{number}", [*self.hidden_functions.values()])
                lines.append(f"{name} = {mistake.example.__name__}")
        return {student: self.submission("\n".join(lines)) for student, lines in made.items()}

    def grade(self, **submissions):
        """Return `marks[student][question]`, a dict with "score", "notes" and "mistakes"."""
        for student, book in submissions.items():
            write(self.scratch / "submissions" / f"{student}.ipynb", book)
        out = self.scratch / "graded"
        # The code is our own, and confinement has tests of its own.
        grade_class(self.folder, self.scratch / "submissions", out, Sandbox("none"), jobs=1)
        results = [json.loads(path.read_bytes()) for path in (out / "results").glob("*.json")]
        assert {each["student"] for each in results} >= set(submissions)
        return {each["student"]: {m["question"]: m for m in each["marks"]} for each in results}

    def check_full_marks(self, marks):
        scores = {name: mark["score"] for name, mark in marks.items()}
        assert scores == {name: each.points for name, each in self.questions.items()}, marks

    def check_no_marks(self, marks):
        scores = {name: mark["score"] for name, mark in marks.items()}
        assert scores == dict.fromkeys(self.questions, 0), marks

    def check_mistakes_are_named(self, marks_by_student):
        """The students of `mistaken` each lose marks, and are told their own mistake alone."""
        for name, question in self.questions.items():
            for number, mistake in enumerate(question.mistakes):
                mark = marks_by_student[f"mistake_{number}"][name]
                assert mark["mistakes"] == [mistake.message], mark
                assert mark["score"] < question.points

    def check_nothing_leaks(self):
        handed_out = {path.name for path in self.handout.parent.iterdir()}
        assert handed_out <= {self.handout.name, "data"}
        text = "\n".join("".join(each["source"]) for each in self.untouched["cells"])
        for each in self.master.cells:
            for secret in re.findall(r"### BEGIN [A-Z ]+\n(.*?)### END", each.source, re.S):
                telling = [line.strip() for line in secret.split("\n") if len(line.strip()) > 60]
                assert not [line for line in [secret.strip(), *telling] if line in text]
        assert not [name for name in self.hidden_functions if f"def {name}(" in text]
        assert not [each.name for each in self.master.written if each.rubric in text]

    def check_the_figure_is_drawn(self, monkeypatch):
        (figure,) = [each for each in self.master.cells if each.role == "figure"]
        shell, drawn = Shell(), []
        monkeypatch.setattr(plots, "show", lambda description: plt.close())
        for each in self.master.cells[: self.master.cells.index(figure)]:
            is_needed = each.released.role != "demonstration" or "small_words =" in each.source
            if each.released.kind == "code" and each.role != "test" and is_needed:
                shell.run(each.source)
        monkeypatch.setattr(plots, "show", lambda description: drawn.append(plt.gcf()))
        shell.run(figure.source)
        assert [all(axes.has_data() for axes in each.axes) for each in drawn] == [True]
        plt.close()

    def check_the_release_runs(self, monkeypatch):
        """Every cell of the untouched release runs, bar the last, which reruns the saved file."""
        monkeypatch.chdir(self.handout.parent)
        code = [each for each in self.untouched["cells"] if each["cell_type"] == "code"]
        shell = Shell()
        for each in code[:-1]:
            shell.run("".join(each["source"]))
        assert "ready_to_hand_in(" in "".join(code[-1]["source"])


class StandardTests:
    """A subclass names the folder, and gives the code of a right and of a lazy submission."""

    name = other = lazy = ""

    @pytest.fixture(scope="class")
    @classmethod
    def assignment(cls, tmp_path_factory):
        return Assignment(cls.name, tmp_path_factory.mktemp(cls.name))

    @pytest.fixture(scope="class")
    @classmethod
    def marks(cls, assignment):
        return assignment.grade(
            master=assignment.solved,
            other=assignment.submission(cls.other),
            untouched=assignment.untouched,
            lazy=assignment.submission(cls.lazy),
            **assignment.mistaken,
        )

    @pytest.mark.parametrize("student", ["master", "other"])
    def test_right_answers_get_full_marks(self, assignment, marks, student):
        assignment.check_full_marks(marks[student])

    @pytest.mark.parametrize("student", ["untouched", "lazy"])
    def test_no_work_gets_no_marks(self, assignment, marks, student):
        assignment.check_no_marks(marks[student])

    def test_each_mistake_gets_its_own_message(self, assignment, marks):
        assignment.check_mistakes_are_named(marks)

    def test_nothing_hidden_is_released(self, assignment):
        assignment.check_nothing_leaks()

    def test_the_model_figure_is_drawn(self, assignment, monkeypatch):
        assignment.check_the_figure_is_drawn(monkeypatch)

    def test_the_untouched_release_runs(self, assignment, monkeypatch):
        assignment.check_the_release_runs(monkeypatch)
