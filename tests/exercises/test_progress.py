import io
from contextlib import redirect_stdout

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from coursekit.exercises.core import exercise
from coursekit.exercises.progress import read_progress


@exercise(lambda: [(1,), (3,)])
def double(x):
    return 2 * x


def saved_cell(name, body):
    """Return an exercise's cell, with what the real check shows."""
    source = f"def {name}(x):\n    {body}\n\ndouble.check({name})"
    with redirect_stdout(io.StringIO()) as shown:
        exec(source, {"double": double})
    outputs = [new_output("display_data", data={"text/plain": shown.getvalue()})]
    return new_code_cell(source, outputs=outputs)


def test_the_last_saved_verdict_of_each_exercise_counts(tmp_path):
    cells = [
        saved_cell("right", "return x + x"),
        saved_cell("wrong", "return x"),
        saved_cell("untried", "raise NotImplementedError"),
        saved_cell("second_try", "return x"),
        saved_cell("second_try", "return 2 * x"),
        new_code_cell("double.check(right)"),
        new_code_cell("# double.check(wrong)\nproblem.check(right=3)"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "02_pca.ipynb")
    nbformat.write(new_notebook(), tmp_path / "review.ipynb")
    (tmp_path / "03_cut.ipynb").write_text("{")
    assert read_progress(tmp_path) == {
        "02_pca": {"right": True, "wrong": False, "untried": False, "second_try": True}
    }
