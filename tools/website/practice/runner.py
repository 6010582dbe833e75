"""Run a cell and collect its outputs, as a kernel does. This file runs in the browser."""

import ast
import contextlib
import io
import itertools
import json
import linecache
import traceback
from dataclasses import replace
from typing import Any

from coursekit.exercises.core import showing
from coursekit.exercises.core.feedback import Note

Output = dict[str, Any]

_MOST_PRINTED = 10_000
_DEFINITIONS = (
    ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign
)
_numbers = itertools.count(1)


class _Outputs(io.TextIOBase):
    """What a cell prints and shows, in order, in a notebook's format."""

    def __init__(self) -> None:
        self.items: list[Output] = []
        self.room = _MOST_PRINTED

    def write(self, text: str) -> int:
        if kept := text[: self.room]:
            if not self.items or self.items[-1]["output_type"] != "stream":
                self.items.append({"output_type": "stream", "name": "stdout", "text": ""})
            self.room -= len(kept)
            self.items[-1]["text"] += kept if self.room else f"{kept}\n(The rest is left out.)"
        return len(text)

    def show(self, thing: Any) -> None:
        if isinstance(thing, Note):
            # A footer says what to type for a hint or a solution. The page has buttons for them.
            thing = replace(thing, footer="")
            data = {"text/plain": repr(thing), "text/html": thing._repr_html_()}
        elif hasattr(thing, "_repr_markdown_"):
            data = {"text/plain": repr(thing), "text/markdown": thing._repr_markdown_()}
        else:
            data = {"text/plain": repr(thing)[:_MOST_PRINTED]}
        self.items.append({"output_type": "display_data", "data": data, "metadata": {}})

    def show_error(self, error: BaseException) -> None:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if frame.filename.startswith("cell ")]
        self.items.append(
            {
                "output_type": "error",
                "ename": type(error).__name__,
                "evalue": str(error)[:_MOST_PRINTED],
                "traceback": "".join(report.format(chain=False))[-_MOST_PRINTED:].splitlines(),
            }
        )


def run(request: str) -> str:
    """Run a request's `source` in a new namespace, and return its outputs. Both are JSON.

    The namespace first gets the lesson's `setup`, and what the `earlier` cells define.
    """
    asked = json.loads(request)
    namespace: dict[str, Any] = {"__name__": "__main__"}
    exec(asked["setup"], namespace)
    for source in asked["earlier"]:
        _define(source, namespace)
    outputs = _Outputs()
    showing.show = outputs.show
    with contextlib.redirect_stdout(outputs), contextlib.redirect_stderr(outputs):
        try:
            if (value := _run_cell(asked["source"], namespace)) is not None:
                outputs.show(value)
        except BaseException as error:
            outputs.show_error(error)
    return json.dumps(outputs.items)


def _parse(source: str) -> tuple[list[ast.stmt], str]:
    """Return a cell's statements, and a file name under which the checks can read its lines."""
    name = f"cell {next(_numbers)}"
    linecache.cache[name] = (len(source), None, f"{source}\n".splitlines(keepends=True), name)
    return ast.parse(source, name).body, name


def _define(source: str, namespace: dict[str, Any]) -> None:
    """Run only a cell's definitions. Its faults are reported when that cell itself is run."""
    with contextlib.suppress(Exception), contextlib.redirect_stdout(_Outputs()):
        statements, name = _parse(source)
        for statement in statements:
            if isinstance(statement, _DEFINITIONS):
                with contextlib.suppress(Exception):
                    exec(compile(ast.Module([statement], []), name, "exec"), namespace)


def _run_cell(source: str, namespace: dict[str, Any]) -> Any:
    """Run a cell, and return the value of its last line, if that is an expression."""
    statements, name = _parse(source)
    last = ast.Expression(ast.parse("None", mode="eval").body)
    if statements and isinstance(statement := statements[-1], ast.Expr):
        statements, last = statements[:-1], ast.Expression(statement.value)
    exec(compile(ast.Module(statements, []), name, "exec"), namespace)
    return eval(compile(last, name, "eval"), namespace)
