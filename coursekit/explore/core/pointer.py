"""Controls that lie over a panel, and give places in its data coordinates.

They draw nothing: the widget's `draw` shows what it is given.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.arrays import Array
from coursekit.explore.core.controls import Control, InputError

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}
_KEY_PIXELS = 5


class Pointer(Control):
    """Turns what the mouse, a finger or the keys do over `axes` into data coordinates.

    The page gives each place as shares of the panel's width and height, from its bottom left.
    """

    how = ""
    keys = ""
    tools: Sequence[str] = ()
    buttons: Sequence[str] = ()

    def __init__(self, label: str, axes: Axes, value: Any) -> None:
        super().__init__("pointer", label, value)
        self.axes, self.tool, self._start = axes, 0, value

    def press(self, place: Array, reach: float) -> None:
        """Begin a drag. `reach` is how many pixels the pointer may miss by."""
        self.drag(place)

    def drag(self, place: Array) -> None:
        raise NotImplementedError

    def cursor(self) -> Array:
        """The place from which the keys work."""
        raise NotImplementedError

    def spoken(self) -> str:
        """What a screen reader says after a move."""
        return "x {:.3g}, y {:.3g}".format(*self.cursor())

    def on_press(self, at: Sequence[float], reach: float = 12) -> None:
        self.press(self._from_shares(at), reach)

    def on_drag(self, at: Sequence[float]) -> None:
        self.drag(self._from_shares(at))

    def on_release(self) -> None:
        pass

    def on_key(self, key: str, shift: bool = False) -> None:
        if key in ARROWS:
            self.drag(self._moved(self.cursor(), key, shift))

    def on_tool(self, index: int) -> None:
        self.tool = index

    def on_reset(self) -> None:
        self.value = self._start

    def appearance(self) -> dict[str, Any]:
        area = self.axes.bbox.transformed(self.axes.figure.transFigure.inverted()).bounds
        words = {"how": self.how, "keys": self.keys, "tools": self.tools, "buttons": self.buttons}
        return {"area": [float(share) for share in area], **words}

    def state(self) -> dict[str, Any]:
        shares = self.axes.transAxes.inverted().transform(self._pixels(self.cursor()))
        return {"cursor": shares.tolist(), "spoken": self.spoken(), "tool": self.tool}

    def _pixels(self, places: ArrayLike) -> Array:
        return self.axes.transData.transform(places)

    def _from_shares(self, shares: ArrayLike) -> Array:
        pixels = self.axes.transAxes.transform(np.clip(shares, 0, 1))
        return self.axes.transData.inverted().transform(pixels)

    def _moved(self, place: Array, arrow: str, shift: bool) -> Array:
        pixels = self._pixels(place) + np.multiply(ARROWS[arrow], _KEY_PIXELS * (5 if shift else 1))
        return self._from_shares(self.axes.transAxes.inverted().transform(pixels))

    def _distances(self, places: Array, place: Array) -> Array:
        """In pixels, as the axes' units may differ."""
        return np.linalg.norm(self._pixels(places) - self._pixels(place), axis=1)


class Position(Pointer):
    """One place, `(x, y)`, which follows the pointer.

    It stays `margin` inside the limits. With a `step` it is a multiple of that, so `step=1` gives
    a picture's column and row as ints.
    """

    how = "Click or drag."
    keys = "The arrows move it, and Shift moves it further."

    def __init__(
        self,
        label: str,
        axes: Axes,
        start: Sequence[float] | Array,
        *,
        step: float | None = None,
        margin: float = 0,
    ) -> None:
        super().__init__(label, axes, tuple(np.asarray(start).tolist()))
        self._step, self._margin = step, margin

    def cursor(self) -> Array:
        return np.array(self.value, float)

    def drag(self, place: Array) -> None:
        low, high = np.sort([self.axes.get_xlim(), self.axes.get_ylim()]).T
        low, high = low + self._margin, high - self._margin
        if step := self._step:
            multiples = np.clip(np.round(place / step), np.ceil(low / step), np.floor(high / step))
            self.value = tuple((multiples.astype(int) * step).tolist())
        else:
            self.value = tuple(np.clip(place, low, high).tolist())

    def _moved(self, place: Array, arrow: str, shift: bool) -> Array:
        moved = super()._moved(place, arrow, shift)
        if self._step:
            return place + np.sign((moved - place).round(9)) * self._step * (5 if shift else 1)
        return moved


class Pick(Pointer):
    """The index of the nearest of some fixed `places`, such as keypoints, with rows of (x, y)."""

    how = "Click or drag to choose the nearest."
    keys = "The arrows choose a neighbour, and N and P the next and the previous."

    def __init__(self, label: str, axes: Axes, places: ArrayLike, start: int = 0) -> None:
        super().__init__(label, axes, int(start))
        self._places = np.array(places, float)

    def cursor(self) -> Array:
        return self._places[self.value]

    def drag(self, place: Array) -> None:
        self.value = int(self._distances(self._places, place).argmin())

    def on_key(self, key: str, shift: bool = False) -> None:
        if key in ("n", "p"):
            self.value = (self.value + (1 if key == "n" else -1)) % len(self._places)
        elif key in ARROWS:
            distances = self._distances(self._places, self.cursor())
            ahead = (self._pixels(self._places) - self._pixels(self.cursor())) @ ARROWS[key]
            is_that_way = ahead > 0.6 * distances
            if is_that_way.any():
                self.value = int(np.where(is_that_way, distances, np.inf).argmin())


class Points(Pointer):
    """Points to drag, add and remove: an (n, 2) array, or with `labels`, `(points, labels)`.

    Parameters
    ----------
    start : (n, 2) array
    labels : (n,) array of int, optional
        Each point's class, from 0.
    classes : sequence of str
        The classes' names, such as "blue circle", for the buttons that choose what a click adds.
    least, most : int
        The fewest points that each class may be left with, and the most points in all. If both
        are the number at the start, points can only be dragged.
    """

    how = "Drag a point, or click a space to add one."
    keys = "N and P choose a point, the arrows move it, Enter adds one and Delete removes it."
    buttons = ("reset",)

    def __init__(
        self,
        label: str,
        axes: Axes,
        start: ArrayLike,
        *,
        labels: ArrayLike | None = None,
        classes: Sequence[str] = (),
        least: int = 1,
        most: int = 500,
    ) -> None:
        points = np.array(start, float).reshape(-1, 2)
        super().__init__(label, axes, points if labels is None else (points, np.array(labels, int)))
        self._least, self._most, self._chosen, self._is_held = least, most, 0, False
        if labels is not None and len(classes) <= np.max(labels, initial=0):
            raise ValueError("With `labels`, give a name for each class in `classes`.")
        self._is_fixed = least == most == len(points)
        if self._is_fixed:
            self.how, self.keys = "Drag a point.", "N and P choose a point, and the arrows move it."
        else:
            self.tools = [*(f"Add: {name}" for name in classes or ["point"]), "Remove"]

    def cursor(self) -> Array:
        points, _ = self._get()
        return points[self._chosen] if len(points) else self._from_shares([0.5, 0.5])

    def spoken(self) -> str:
        count = len(self._get()[0])
        return f"Point {self._chosen + 1} of {count}, {super().spoken()}" if count else "No points"

    def press(self, place: Array, reach: float) -> None:
        distances = self._distances(self._get()[0], place)
        is_removing = self.tool == len(self.tools) - 1
        self._is_held = False
        if self._is_fixed or (distances <= reach).any():
            self._chosen = int(distances.argmin())
            if is_removing:
                self._remove()
        elif not is_removing:
            self._add(place)
        self._is_held = not is_removing

    def drag(self, place: Array) -> None:
        if self._is_held:
            self._move(place)

    def on_key(self, key: str, shift: bool = False) -> None:
        count = len(self._get()[0])
        if key == "Enter" and not self._is_fixed:
            self._add(self._moved(self.cursor(), "ArrowRight", shift=False))
        elif count == 0:
            return
        elif key in ARROWS:
            self._move(self._moved(self.cursor(), key, shift))
        elif key in ("n", "p"):
            self._chosen = (self._chosen + (1 if key == "n" else -1)) % count
        elif key in ("Delete", "Backspace"):
            self._remove()

    def on_reset(self) -> None:
        super().on_reset()
        self._chosen = 0

    def _move(self, place: Array) -> None:
        points, labels = self._get()
        points = points.copy()
        points[self._chosen] = place
        self._set(points, labels)

    def _add(self, place: Array) -> None:
        points, labels = self._get()
        if len(points) >= self._most:
            raise InputError(f"There is room for {self._most} points. Remove one first.")
        label = min(self.tool, len(self.tools) - 2)
        self._set(np.vstack([points, place]), np.append(labels, label))
        self._chosen = len(points)

    def _remove(self) -> None:
        points, labels = self._get()
        if np.sum(labels == labels[self._chosen]) <= self._least:
            raise InputError(f"That point stays: at least {self._least} of its kind must be left.")
        self._set(np.delete(points, self._chosen, axis=0), np.delete(labels, self._chosen))
        self._chosen = max(self._chosen - 1, 0)

    def _get(self) -> tuple[Array, Array]:
        if isinstance(self.value, tuple):
            return self.value
        return self.value, np.zeros(len(self.value), int)

    def _set(self, points: Array, labels: Array) -> None:
        self.value = (points, labels) if isinstance(self.value, tuple) else points
