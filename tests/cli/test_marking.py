import shutil
from pathlib import Path

import nbformat
from click.testing import CliRunner

from coursekit import locations
from coursekit.cli import main
from coursekit.grading.authoring.master import read_master

ROOT = Path(__file__).parents[2]
HANDOUT = ROOT / "handouts/01_eigenfaces/01_eigenfaces.ipynb"


def mark(path):
    return CliRunner().invoke(main, ["mark", str(path)], catch_exceptions=False)


def test_a_lone_learner_gets_marks_and_only_the_rubric_of_what_they_answered(tmp_path):
    master, notebook = read_master(ROOT / "assignments/01_eigenfaces"), nbformat.read(HANDOUT, 4)
    solved = next(cell for cell in master.cells if cell.role == "answer")
    first, second = master.written[:2]
    cells = {cell.id: cell for cell in notebook.cells}
    cells[solved.name].source, cells[first.name].source = solved.source, "My answer."
    nbformat.write(notebook, tmp_path / HANDOUT.name)
    points = next(cell.points for cell in master.cells if cell.role == "test")
    output = mark(tmp_path / HANDOUT.name).output
    assert f"{solved.name}: {points} of {points}" in output and f"Code: {points} of" in output
    assert first.rubric in output and second.rubric not in output


def test_an_unknown_name_and_missing_masters_get_messages(tmp_path, monkeypatch):
    path = shutil.copy(HANDOUT, tmp_path / "mine.ipynb")
    assert "They are: 01_eigenfaces" in mark(path).output
    monkeypatch.setattr(locations, "NOTEBOOKS", tmp_path / "notebooks")
    assert "--masters" in mark(path).output
