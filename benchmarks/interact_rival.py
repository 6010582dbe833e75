"""The rival of each widget: `ipywidgets.interact`, drawing a new figure on every change.

`benchmarks.widgets` runs this file in a lesson's kernel, after the last cell.

A widget's own `draw` supplies the picture, so both sides do the same sums. The rival's new figure
is a copy of the widget's fixed parts. Copying is a little quicker than building them, which favours
the rival. It is then laid out and shown inline, as any figure in a notebook is.
"""

from collections.abc import Callable
from types import CellType, FunctionType
from typing import Any

import cloudpickle
import ipywidgets
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coursekit.explore.core import Explorer
from coursekit.explore.core.controls import Control, Options


def figure_maker(explorer: Explorer) -> Callable[..., Figure]:
    """Return a function from the controls' values to a new figure of the widget's picture."""
    draw: Any = explorer.frames._draw
    cells = dict(zip(draw.__code__.co_freevars, draw.__closure__))
    axes = {name: c.cell_contents for name, c in cells.items() if _is_axes(c.cell_contents)}
    blank = cloudpickle.dumps((explorer.frames._figure, axes))

    def make(**values: Any) -> Figure:
        figure, new_axes = cloudpickle.loads(blank)
        figure.set_layout_engine("constrained")
        # The same function, but for the axes that it draws on.
        closure = cells | {name: CellType(each) for name, each in new_axes.items()}
        FunctionType(draw.__code__, draw.__globals__, closure=tuple(closure.values()))(**values)
        return figure

    return make


def _is_axes(value: object) -> bool:
    if isinstance(value, list | np.ndarray) and np.iterable(value):
        return any(isinstance(each, Axes) for each in value[:1])
    return isinstance(value, Axes)


def show_rival(explorer: Explorer) -> None:
    """Show `interact` with controls like those of `explorer`, and at the same values."""
    make = figure_maker(explorer)
    controls = {name: _twin(control) for name, control in explorer.controls.items()}
    ipywidgets.interact(lambda **values: display(make(**values)), **controls)


def _twin(control: Control) -> Any:
    if not isinstance(control, Options):
        return ipywidgets.fixed(control.value)  # `interact` has no pointer and no camera.
    if control.kind == "tick":
        return ipywidgets.Checkbox(value=control.value, description=control.label)
    kind = ipywidgets.Dropdown if control.kind == "list" else ipywidgets.SelectionSlider
    options = list(zip(control.appearance()["options"], control.options))
    return kind(options=options, value=control.value, description=control.label)


if __name__ == "__main__":
    # In the order in which the lesson made them.
    for widget in list(ipywidgets.widgets.widget._instances.values()):
        if isinstance(widget, Explorer) and any(
            isinstance(control, Options) for control in widget.controls.values()
        ):
            show_rival(widget)
