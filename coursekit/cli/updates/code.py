"""Read a cell's code without running it: what it defines, and what it needs from cells above."""

import ast
import builtins
import symtable
import textwrap
import warnings
from dataclasses import dataclass, field
from functools import cache

from IPython.core.inputtransformer2 import TransformerManager

BUILT_IN = {*dir(builtins), "display", "get_ipython"}


@dataclass(frozen=True)
class Definition:
    """How a name got its value: by a statement, or as a function with certain parameters.

    `source` is there for the definitions that can be copied to another lesson.
    """

    summary: str
    source: str = field(default="", compare=False)


@dataclass
class Code:
    defines: dict[str, Definition] = field(default_factory=dict)
    needs: set[str] = field(default_factory=set)
    functions: dict[str, ast.FunctionDef] = field(default_factory=dict)
    is_valid: bool = True


@cache
def read_code(source: str) -> Code:
    code = Code()
    try:
        with warnings.catch_warnings(action="ignore"):
            # IPython drops blank lines at the top, which would shift the line numbers.
            for statement in ast.parse(TransformerManager().transform_cell(f"pass\n{source}")).body:
                _add_statement(code, ast.increment_lineno(statement, -1), source)
    except (SyntaxError, ValueError):
        return Code(is_valid=False)
    return code


def body_of(source: str, name: str) -> str:
    """Return what stands below the docstring of the function `name`."""
    start, end = _body_lines(source, name)
    return textwrap.dedent("\n".join(source.split("\n")[start:end]))


def with_body(source: str, name: str, other: str) -> str:
    """Return `source`, with the body of the function `name` taken from the cell `other`."""
    lines, (start, end) = source.split("\n"), _body_lines(source, name)
    function = read_code(source).functions[name]
    indent = " " * function.body[0].col_offset
    first, last = _body_lines(other, name)
    body = other.split("\n")[first:last]
    if read_code(other).functions[name].body[0].col_offset != len(indent):
        body = textwrap.indent(body_of(other, name), indent).split("\n")
    return "\n".join(lines[:start] + body + lines[end:])


def _body_lines(source: str, name: str) -> tuple[int, int | None]:
    function = read_code(source).functions[name]
    first = function.body[0]
    if ast.get_docstring(function) is not None:
        return first.end_lineno or first.lineno, function.end_lineno
    return first.lineno - 1, function.end_lineno


def _add_statement(code: Code, statement: ast.stmt, source: str) -> None:
    text = ast.unparse(statement)
    scopes = [symtable.symtable(text, "<cell>", "exec")]
    assigned = {each.get_name() for each in scopes[0].get_symbols() if each.is_assigned()}
    for scope in scopes:
        scopes += scope.get_children()
    symbols = [symbol for scope in scopes for symbol in scope.get_symbols()]
    used = {each.get_name() for each in symbols if each.is_global() and each.is_referenced()}
    if isinstance(statement, ast.AugAssign):
        used |= assigned
    elif not isinstance(statement, ast.Assign):
        used -= assigned  # Such as a loop's own variables.
    code.needs |= used - set(code.defines)

    if isinstance(statement, ast.FunctionDef):
        parameters = ", ".join(each.arg for each in statement.args.args)
        lines = source.split("\n")[statement.lineno - 1 : statement.end_lineno]
        code.defines[statement.name] = Definition(f"def({parameters})", "\n".join(lines))
        code.functions[statement.name] = statement
    elif isinstance(statement, ast.Import | ast.ImportFrom):
        start = text[: text.index("import ")]
        for alias in statement.names:
            line = f"{start}import {ast.unparse(alias)}"
            name = alias.asname or alias.name.partition(".")[0]
            # The course's own modules may have moved.
            code.defines[name] = Definition(line, "" if "coursekit" in line else line)
    else:
        code.defines |= dict.fromkeys(assigned, Definition(text))
