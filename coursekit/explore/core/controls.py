"""Labelled controls. Tab reaches each one; the arrow keys or the space bar change it."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np


class InputError(ValueError):
    """What the learner did cannot be used. The widget shows the message, and carries on."""


class Control:
    """One input of a widget. `widget.js` shows it, and calls its `on_...` methods.

    `value` is replaced and never changed in place, so the same object means that nothing moved.
    """

    def __init__(self, kind: str, label: str, value: Any) -> None:
        self.kind, self.label, self.value = kind, label, value

    def appearance(self) -> dict[str, Any]:
        """What the page needs, besides the kind and the label, to build the control."""
        return {}

    def state(self) -> Any:
        """What the page needs to show the control as it is now."""
        return None


class Options(Control):
    """One of several values, shown as a slider, a drop-down list or a tick box."""

    def __init__(
        self, kind: str, label: str, values: Iterable[Any], value: Any, show: Callable = str
    ) -> None:
        self.options, self._show = list(values), show
        super().__init__(kind, label, self.options[0])
        if value is not None:
            self.on_choose(self.options.index(value))

    def appearance(self) -> dict[str, Any]:
        return {"options": [self._show(option) for option in self.options]}

    def state(self) -> int:
        return self.options.index(self.value)

    def on_choose(self, index: int) -> None:
        self.value = self.options[index]


class Button(Control):
    """A button that calls `action`."""

    def __init__(self, label: str, action: Callable[[], None]) -> None:
        super().__init__("button", label, None)
        self.on_click = action


class Text(Control):
    """A line of text."""

    def __init__(self, label: str, value: str = "") -> None:
        super().__init__("text", label, value)

    def state(self) -> str:
        return self.value

    def on_type(self, text: str) -> None:
        self.value = text


def slider(
    label: str, low: float, high: float, step: float = 1, value: float | None = None
) -> Options:
    """A slider that starts at `value`, or else at `low`. It gives ints if all its numbers are."""
    start = low if value is None else value
    numbers = np.append(np.arange(low, high, step), [high, start])
    # Rounding makes 0.30000000000000004 into 0.3, and adding 0 makes -0.0 into 0.0.
    values = np.unique(numbers.round(10) + 0)
    decimals = next(n for n in range(11) if n == 10 or np.array_equal(values.round(n), values))
    show = f"{{:.{min(decimals, 4)}f}}".format
    return Options("slider", label, values.tolist(), np.round(start, 10), show)


def steps(label: str, values: Iterable[Any], value: Any = None) -> Options:
    """A slider over listed values, such as 1, 2, 5, 10."""
    return Options("slider", label, values, value)


def choice(label: str, values: Iterable[Any], value: Any = None) -> Options:
    """A drop-down list. From a dict it shows the keys, and gives the key."""
    return Options("list", label, values, value)


def tick(label: str, value: bool = False) -> Options:
    """A tick box."""
    return Options("tick", label, [False, True], value)
