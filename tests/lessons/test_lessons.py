"""What nbval does not see: the form of each lesson, and its widgets at their extremes."""

import ast
import importlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook

from coursekit.exercises.core import Exercise
from tools import refresh

ROOT = Path(__file__).parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


@each_lesson
def test_every_widget_follows_its_controls_to_their_extremes(path):
    driver = Path(__file__).with_name("drive_widgets.py").read_text(encoding="utf-8")
    notebook = nbformat.read(path, 4)
    notebook.cells.append(new_code_cell(f"exec({driver + 'drive_all()'!r}, {{}})"))
    *cells, driving = refresh.run(notebook).cells

    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    shown = sum(refresh.WIDGET_VIEW in output.get("data", {}) for output in outputs)
    assert shown > 0
    # An error or a warning in a widget's callback would be one more output here.
    assert [output.get("text") for output in driving.outputs] == [f"{shown}\n"], driving.outputs


@each_lesson
def test_stored_outputs_are_fresh_small_and_need_no_kernel(path):
    cells = code_cells(path)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert path.stat().st_size <= 1_500_000
    assert "application/vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    for output in (output for cell in cells for output in cell.outputs):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"


@each_lesson
def test_every_figure_is_described(path):
    descriptions = [
        output.metadata.get(kind, {}).get("alt", "")
        for cell in code_cells(path)
        for output in cell.outputs
        for kind in output.get("data", {})
        if kind.startswith("image/")
    ]
    assert descriptions
    assert [text for text in descriptions if len(text.split()) < 10] == []


@each_lesson
def test_cells_are_short(path):
    assert [cell.source for cell in code_cells(path) if cell.source.count("\n") >= 25] == []


@each_lesson
def test_each_exercise_has_a_stub_that_nothing_else_needs(path):
    sources = [cell.source for cell in code_cells(path)]
    (lesson,) = re.findall(r"from coursekit.lessons.(\w+) import exercises", sources[0])
    module = importlib.import_module(f"coursekit.lessons.{lesson}.exercises")
    for name, exercise in vars(module).items():
        if not isinstance(exercise, Exercise):
            continue
        (source,) = [source for source in sources if f"def {name}(" in source]
        stub = ast.parse(source).body[0]
        assert [argument.arg for argument in stub.args.args] == exercise.parameters
        assert ast.get_docstring(stub)
        assert source.endswith(f"raise NotImplementedError\n\n\nexercises.{name}.check({name})")
        # Another variable of that name would replace the learner's function, or be replaced.
        others = [ast.parse(other) for other in sources if other is not source]
        used = {node.id for tree in others for node in ast.walk(tree) if type(node) is ast.Name}
        assert name not in used
    assert "exercises.quiz" in sources


@each_lesson
def test_links_to_other_lessons_lead_somewhere(path):
    text = "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
    targets = re.findall(r"\]\((\w+\.ipynb)", text)
    assert [target for target in targets if not path.with_name(target).exists()] == []


@each_lesson
def test_code_to_copy_is_whole_and_parses(path):
    for cell in nbformat.read(path, 4).cells:
        assert cell.source.count("~~~") % 2 == 0
        for snippet in re.findall(r"~~~python(.*?)~~~", cell.source, re.DOTALL):
            assert ast.parse(snippet).body


def test_nbval_fails_a_changed_result(tmp_path):
    lesson = nbformat.read(LESSONS[0], 4)
    cell = next(cell for cell in lesson.cells if "dark - bright" in cell.source)
    cell.source = cell.source.replace("dark - bright", "bright - dark")
    nbformat.write(lesson, tmp_path / "changed.ipynb")
    shutil.copy(ROOT / "conftest.py", tmp_path)
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert "Cell outputs differ" in run.stdout
    assert re.search(r"\b1 failed, \d+ passed", run.stdout)


def test_kernels_under_test_are_offline():
    # This raises the event that a look-up would raise, without making one.
    source = "import sys; sys.audit('socket.getaddrinfo', 'example.invalid', 80, 0, 0, 0)"
    with pytest.raises(CellExecutionError, match="must run offline"):
        refresh.run(new_notebook(cells=[new_code_cell(source)]))
