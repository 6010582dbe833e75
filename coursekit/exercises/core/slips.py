"""Slips of Python and NumPy that beginners make in any exercise."""

import dis
import inspect
import re
from collections.abc import Callable
from typing import Any

from coursekit.exercises.core.attempt import Attempt

POWER = "In Python, `^` is not a power. Write `x ** 2` for x squared."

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
