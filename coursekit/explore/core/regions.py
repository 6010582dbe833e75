"""Controls that mark part of a picture, on a panel whose units are that picture's pixels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from coursekit.arrays import Array
from coursekit.explore.core.pointer import ARROWS, Pointer
from coursekit.plots.style import ORANGE


class Region(NamedTuple):
    """Whole pixels, counted as in a slice: `right` and `bottom` are just outside."""

    left: int
    top: int
    right: int
    bottom: int

    def cut(self, image: Array) -> Array:
        """Return this part of `image`."""
        return image[self.top : self.bottom, self.left : self.right]

    def outline(self, axes: Axes, colour: str = ORANGE) -> None:
        """Draw its edge over the picture."""
        width, height = self.right - self.left, self.bottom - self.top
        corner = self.left - 0.5, self.top - 0.5
        axes.add_patch(Rectangle(corner, width, height, fill=False, edgecolor=colour, lw=2))


class Box(Pointer):
    """A `Region` inside the picture, at least `least` pixels each way.

    `start` is (left, top, right, bottom).
    """

    how = "Drag to draw a box, or click to move it."
    keys = "The arrows move the box, and with Shift they resize it."

    def __init__(self, label: str, axes: Axes, start: Sequence[int], *, least: int = 4) -> None:
        super().__init__(label, axes, Region(*map(int, start)))
        self._least, self._anchor, self._reach, self._is_drawing = least, self.cursor(), 0.0, False

    def cursor(self) -> Array:
        return np.reshape(self.value, (2, 2)).mean(axis=0) - 0.5

    def spoken(self) -> str:
        return "left {}, top {}, right {}, bottom {}".format(*self.value)

    def press(self, place: Array, reach: float) -> None:
        self._anchor, self._reach, self._is_drawing = place, reach, False

    def drag(self, place: Array) -> None:
        # A click may slip a little, and is still a click.
        self._is_drawing |= self._distances(place[None], self._anchor)[0] > self._reach / 2
        if self._is_drawing:
            first, last = np.sort(np.round(np.array([self._anchor, place]) + 0.5), axis=0)
            self._put(first, last - first)

    def on_release(self) -> None:
        if not self._is_drawing:
            first, last = np.reshape(self.value, (2, 2))
            self._put(self._anchor + 0.5 - (last - first) / 2, last - first)

    def on_key(self, key: str, shift: bool = False) -> None:
        if key in ARROWS:
            first, last = np.reshape(self.value, (2, 2))
            move = np.multiply(ARROWS[key], (1, -1)) * max(1, self._limits().max() // 80)
            if shift:
                self._put(first, last - first + move)
            else:
                self._put(first + move, last - first)

    def _limits(self) -> Array:
        return np.round(np.sort([self.axes.get_xlim(), self.axes.get_ylim()]).T + 0.5)

    def _put(self, corner: Array, size: Array) -> None:
        low, high = self._limits()
        size = np.clip(size, self._least, high - low)
        corner = np.clip(np.round(corner), low, high - size)
        self.value = Region(*map(int, [*corner, *(corner + size)]))


class Paint(Pointer):
    """A mask of the same shape as `start`, which is True where the learner has painted.

    `radius` is the brush's, in the mask's pixels.
    """

    how = "Drag to paint."
    keys = "The arrows move the brush, and Enter puts it down or lifts it."
    tools = ("Paint", "Erase")
    buttons = ("clear", "reset")

    def __init__(self, label: str, axes: Axes, start: ArrayLike, *, radius: float = 8) -> None:
        super().__init__(label, axes, np.array(start, bool))
        height, width = self.value.shape
        self._radius, self._brush, self._is_down = radius, np.array([width, height]) / 2, False

    def cursor(self) -> Array:
        return self._brush

    def spoken(self) -> str:
        return f"Brush {'down' if self._is_down else 'up'}, {super().spoken()}"

    def press(self, place: Array, reach: float) -> None:
        self._brush, self._is_down = place, True
        self.drag(place)

    def drag(self, place: Array) -> None:
        if self._is_down:
            stroke = _near_segment(self.value.shape, self._brush, place, self._radius)
            self.value = self.value | stroke if self.tool == 0 else self.value & ~stroke
        self._brush = place

    def on_release(self) -> None:
        self._is_down = False

    def on_key(self, key: str, shift: bool = False) -> None:
        if key == "Enter":
            self._is_down = not self._is_down
            self.drag(self._brush)
        super().on_key(key, shift)

    def on_clear(self) -> None:
        self.value = np.zeros_like(self.value)


def _near_segment(shape: tuple[int, int], start: Array, end: Array, radius: float) -> Array:
    y, x = np.arange(shape[0])[:, None] - start[1], np.arange(shape[1]) - start[0]
    dx, dy = end - start
    along = np.clip((x * dx + y * dy) / max(dx**2 + dy**2, 1e-9), 0, 1)
    return (x - along * dx) ** 2 + (y - along * dy) ** 2 <= radius**2
