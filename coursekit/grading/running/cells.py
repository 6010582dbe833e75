"""Run a notebook's code without a kernel, and tell which of its cells matter."""

import ast
import linecache
import re
import symtable
from collections.abc import Collection, Sequence
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

_MAGICS_THAT_RUN_CODE = ("time", "capture", "prun")


class Namespace:
    """The variables that a notebook's cells share."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self.variables = variables
        variables.update(__name__="__main__", get_ipython=lambda: self, display=print)

    def run(self, source: str, label: str = "<cell>") -> None:
        """Run one cell. A spare copy of a stub does not replace the answer above it."""
        code = _as_python(source)
        linecache.cache[label] = (len(code), None, code.splitlines(keepends=True), label)
        tree = ast.parse(code, label)
        tree.body = [node for node in tree.body if not self._is_spare_stub(node)]
        exec(compile(tree, label, "exec"), self.variables)

    def _is_spare_stub(self, node: ast.stmt) -> bool:
        if not isinstance(node, ast.FunctionDef) or node.name not in self.variables:
            return False
        for line in node.body:
            if any(isinstance(each, ast.Return) for each in ast.walk(line)):
                break
            if isinstance(line, ast.Raise) and "NotImplementedError" in ast.unparse(line):
                return True
        return False

    # IPython turns `%magic` and `!command` into calls of these. Most have no bearing on marks.
    def run_line_magic(self, name: str, line: str) -> Any:
        if name != "time":
            return None
        if isinstance(ast.parse(line).body[0], ast.Expr):
            return eval(line, self.variables)
        return self.run(line)

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name in _MAGICS_THAT_RUN_CODE:
            self.run(cell)

    def system(self, command: str) -> list[str]:
        return []

    getoutput = system


def _as_python(source: str) -> str:
    return TransformerManager().transform_cell(source)


def without_demonstrations(sources: Sequence[str], optional: Collection[str]) -> list[int]:
    """Return the positions of the cells to run: all but the `optional` ones that nothing needs.

    >>> without_demonstrations(["a = 1", "b = 2", "lambda b: a + b"], optional={"a = 1", "b = 2"})
    [0, 2]
    """
    waiting = {i: _names_set(source) for i, source in enumerate(sources) if source in optional}
    fresh = kept = set(range(len(sources))) - set(waiting)
    while fresh:
        used = {name for i in fresh for name in _names_used(sources[i])}
        fresh = {i for i, names in waiting.items() if i not in kept and names & used}
        kept = kept | fresh
    return sorted(kept)


def _names_used(source: str) -> set[str]:
    """Return the global variables that a cell names; or, if it is not plain Python, every word."""
    try:
        scopes = [symtable.symtable(source, "<cell>", "exec")]
    except (SyntaxError, ValueError):
        return set(re.findall(r"\w+", source))
    for scope in scopes:
        scopes += scope.get_children()
    names = {
        each.get_name() for scope in scopes for each in scope.get_symbols() if each.is_global()
    }
    return names | set(scopes[0].get_identifiers())


def _names_set(source: str) -> set[str]:
    """Return every name that the cell may bind, or change as in `model.fit(x)` or `a[0] = 1`."""
    names, imported = set(), set()
    for node in ast.walk(ast.parse(_as_python(source))):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            imported.add((node.asname or node.name).partition(".")[0])
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            names.update(re.findall(r"^\w+", ast.unparse(node)))
        elif isinstance(node, ast.Expr):
            names.update(re.findall(r"^\w+(?=\.)", ast.unparse(node)))
    return names - {"np", "plt", "plots"} | imported
