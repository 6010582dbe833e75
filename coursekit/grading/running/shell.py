"""Run a notebook's code in IPython's own shell, one statement at a time."""

import ast
import atexit
import re
import sys
import tempfile
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

# These would make one statement of a whole cell, and change only what it prints.
_WRAPPER = re.compile(r"\A\s*%%(time|capture) *$", re.MULTILINE)


class Shell(InteractiveShell):
    """A kernel's shell, with no screen, no history and no `!commands`."""

    def __init__(self) -> None:
        config = Config(HistoryManager={"enabled": False})
        with tempfile.TemporaryDirectory() as settings:
            super().__init__(ipython_dir=settings, config=config)
        atexit.unregister(self.atexit_operations)

    def split(self, cell: str) -> list[str]:
        r"""Return a cell's statements, as plain Python.

        >>> Shell().split("import pandas\n@cache\ndef f():\n    pass")
        ['import pandas', '@cache\ndef f():\n    pass']
        """
        try:
            code = self.transform_cell(_WRAPPER.sub("", cell))
            nodes = ast.parse(code).body
        except Exception:  # Running it reports the error.
            return [cell]
        starts = []
        for node in nodes:
            if node.col_offset == 0:
                starts.append([*getattr(node, "decorator_list", []), node][0].lineno - 1)
            # If a question cannot be made, its cases must not go to the one before it.
            if _makes_a_question(node):
                break
        lines = code.rstrip().split("\n")
        return ["\n".join(lines[start:end]) for start, end in zip(starts, [*starts[1:], None])]

    def run(self, code: str) -> None:
        """Run a statement or a whole cell, and raise its error if it has one."""
        self.run_cell(code, silent=True).raise_error()

    def transform_ast(self, node: ast.Module) -> ast.Module:
        """Keep a spare copy of a stub from replacing the answer above it."""
        node.body = [
            each
            for each in node.body
            if not (
                isinstance(each, ast.FunctionDef) and each.name in self.user_ns and _is_stub(each)
            )
        ]
        return super().transform_ast(node)

    def system(self, command: str) -> None:
        """Install nothing, and delete nothing."""

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList:
        return SList()

    def enable_matplotlib(self, gui: str | None = None) -> Any:
        return super().enable_matplotlib("agg")

    def ask_exit(self) -> None:
        sys.exit()

    def _do_nothing(self, *arguments: Any, **options: Any) -> None:
        pass

    # Nobody is watching or typing, and the master's shell must leave the grader's process alone.
    showtraceback = showsyntaxerror = showindentationerror = enable_gui = _do_nothing
    init_completer = init_virtualenv = init_sys_modules = _do_nothing


def _makes_a_question(node: ast.stmt) -> bool:
    match node:
        case ast.Assign(value=ast.Call(func=ast.Name(id="Question"))):
            return True
    return False


def _is_stub(function: ast.FunctionDef) -> bool:
    for line in function.body:
        if any(isinstance(each, ast.Return) for each in ast.walk(line)):
            return False
        if isinstance(line, ast.Raise) and "NotImplementedError" in ast.unparse(line):
            return True
    return False
