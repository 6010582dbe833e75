from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from coursekit.exercises.claims import without_claims


def test_claims_go_without_a_trace_and_the_original_is_kept():
    result = new_output("execute_result", {"text/plain": "1"}, execution_count=3)
    cells = [
        new_code_cell("x = 1", execution_count=1),
        new_code_cell("assert x == 1", execution_count=2, metadata={"tags": ["claim"]}),
        new_markdown_cell("Words."),
        new_code_cell("x", execution_count=3, outputs=[result]),
    ]
    lesson = new_notebook(cells=cells)
    shown = without_claims(lesson).cells
    assert [cell.source for cell in shown] == ["x = 1", "Words.", "x"]
    assert shown[2].execution_count == shown[2].outputs[0].execution_count == 2
    assert [cell.get("execution_count") for cell in lesson.cells] == [1, 2, None, 3]
