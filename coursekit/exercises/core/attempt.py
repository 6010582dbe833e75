"""Run a learner's function on one input, and record what happened."""

import contextlib
import copy
import inspect
import io
import linecache
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

_MOST_PRINTED = 1000


@dataclass(frozen=True)
class Attempt:
    """The outcome of one call. It holds data alone, so it can be judged anywhere."""

    value: Any = None
    error: str = ""
    """The exception's last line, such as "ZeroDivisionError: division by zero"."""
    error_lines: tuple[str, ...] = ()
    """The learner's own lines on the way to the exception, outermost first."""
    changed_input: int | None = None
    """The position of an argument that the function changed in place."""
    printed: str = ""

    @property
    def is_stub(self) -> bool:
        return self.error.startswith("NotImplementedError")


class Interrupted(KeyboardInterrupt):
    """The learner stopped a call. `outcome` says where it was, and what it had printed."""

    def __init__(self, outcome: Attempt) -> None:
        super().__init__()
        self.outcome = outcome

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through the checker's own code."""
        return ["Interrupted.", *self.outcome.error_lines]


class _Beginning(io.StringIO):
    """Keeps the start of what is printed, however much follows."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)


def attempt(function: Callable[..., Any], inputs: tuple[Any, ...]) -> Attempt:
    """Call `function` on a copy of `inputs`. Warnings do not count against it."""
    given, printed = copy.deepcopy(inputs), _Beginning()
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
            contextlib.redirect_stdout(printed),
        ):
            value = function(*given)
    except KeyboardInterrupt as stop:
        lines = _own_lines(stop, function)
        raise Interrupted(Attempt(None, "Interrupted", lines, printed=printed.getvalue())) from None
    except (Exception, SystemExit) as error:
        return Attempt(
            error=f"{type(error).__name__}: {error}".removesuffix(": "),
            error_lines=_own_lines(error, function),
            printed=printed.getvalue(),
        )
    changed = (i for i, pair in enumerate(zip(inputs, given)) if _was_changed(*pair))
    return Attempt(value, changed_input=next(changed, None), printed=printed.getvalue())


def _own_lines(error: BaseException, function: Callable[..., Any]) -> tuple[str, ...]:
    # A notebook's cells share their globals, so this finds the learner's helpers too.
    namespace = getattr(inspect.unwrap(function), "__globals__", None)
    lines = [
        f"line {number}, in {frame.f_code.co_name}:  "
        + linecache.getline(frame.f_code.co_filename, number).strip()
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is namespace
    ]
    return tuple(dict.fromkeys(lines))


def _was_changed(before: Any, after: Any) -> bool:
    if isinstance(before, np.ndarray):
        return before.shape != after.shape or before.tobytes() != after.tobytes()
    if isinstance(before, list | tuple):
        return len(before) != len(after) or any(map(_was_changed, before, after))
    return False
