"""Slips of Python and NumPy that beginners make in any exercise."""

import ast
import dis
import inspect
import re
import textwrap
from collections.abc import Callable
from typing import Any

import numpy as np

from coursekit.exercises.core.attempt import Attempt

POWER = "In Python, `^` is not a power. Write `x ** 2` for x squared."
UNFILLED = (
    "With `where=` and no `out=`, NumPy leaves the other entries holding whatever was in memory, "
    "so the result is right only by luck. Pass an array for them, such as `out=np.zeros(shape)`."
)

# What NumPy says when an array, a fraction or too large a number is given as an axis.
_BAD_AXIS = ("AxisError", "integer scalar arrays", "cannot be interpreted as an integer")


def explain_error(outcome: Attempt) -> str:
    """Name the slip behind an error, or return "" if it is not a known one."""
    line = outcome.error_lines[-1] if outcome.error_lines else ""
    if "bitwise_xor" in outcome.error or "operand type(s) for ^" in outcome.error:
        return POWER
    call = re.search(r"np\.(min|max)\(.*,(?!\s*(axis|keepdims))", line)
    if call and any(words in outcome.error for words in _BAD_AXIS):
        return (
            f"`np.{call[1]}` looks within one array, and takes its second argument for an axis. "
            f"To compare two things entry by entry, use `np.{call[1]}imum(a, b)`."
        )
    call = re.search(r"(?<![\w.])(min|max)\(", line)
    if call and "truth value of an array" in outcome.error:
        return (
            f"Python's own `{call[1]}` compares single numbers. "
            f"To compare arrays entry by entry, use `np.{call[1]}imum(a, b)`."
        )
    return ""


def uses_caret(function: Callable[..., Any]) -> bool:
    """Say whether `function` has a `^`, which on whole numbers is wrong without any error."""
    return inspect.isfunction(function) and any(
        step.opname == "BINARY_OP" and step.argrepr in ("^", "^=")
        for step in dis.get_instructions(function)
    )


def leaves_unfilled(function: Callable[..., Any]) -> bool:
    """Say whether `function` has a call such as `np.divide(a, b, where=...)`, with no `out`.

    No case can be relied on to show that up, as the memory often happens to hold zeros.
    """
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, TypeError, SyntaxError):
        return False
    for call in ast.walk(tree):
        if isinstance(call, ast.Call):
            called = vars(np).get(ast.unparse(call.func).split(".")[-1])
            if isinstance(called, np.ufunc) and len(call.args) == called.nin:
                keywords = {keyword.arg for keyword in call.keywords}
                if "where" in keywords and "out" not in keywords:
                    return True
    return False
