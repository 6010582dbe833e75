"""Add the harness's tests to nbval's cells, so that one kernel serves them all."""

from collections import defaultdict

from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell

from tools.cells import lend_solutions

AFTER_THE_LAST_CELL = [
    "nothing_changed_in_place",
    "untouched_builds_wait",
    "widgets_follow_their_controls",
    "invited_changes_work",
    "snippets_work",
]


def with_harness(notebook, cells):
    """Return nbval's items for the cells of `notebook`, with ours before, among and after them."""

    def item(name, source):
        # nbval compares its outputs with none, so a warning or a widget's error fails it too.
        cell = new_code_cell(source, execution_count=1)
        options = defaultdict(bool, check=True)
        return IPyNbCell.from_parent(notebook, name=name, cell_num=-1, cell=cell, options=options)

    items = [item("watch", "from tests.lessons.harness import in_kernel as _tests; _tests.watch()")]
    for each in cells:
        if source := lend_solutions(each.cell):
            items.append(item(f"solutions for {each.name}", source))
        items.append(each)
    path = str(notebook.path)
    return items + [item(name, f"_tests.{name}({path!r})") for name in AFTER_THE_LAST_CELL]
