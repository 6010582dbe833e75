"""Make a data set by holding objects up to the camera."""

import re
import time
from collections import Counter
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from coursekit import images
from coursekit.arrays import Array
from coursekit.datasets import Dataset
from coursekit.explore.core.controls import Button, InputError, Text
from coursekit.explore.core.sources import Camera
from coursekit.explore.core.widget import Widget

_DESCRIPTION = "The camera's view, beside the first picture of each of the latest bursts."
_MOST_BURSTS = 100
_LONGEST_GAP_SECONDS = 3


class Bursts(Widget):
    """Name a class, and record a burst of pictures of it. Nothing is written unless you `save`.

    Show it in one cell, and use `dataset` in the next: running its own cell again starts afresh.

    Parameters
    ----------
    example : Dataset
        What `dataset` gives until a burst has been recorded.
    clip : sequence of images
        What can be played in place of the camera. A chosen picture makes a burst of one.
    length : int
        Pictures in a burst.
    interval : float
        The least time between them, in seconds.
    """

    def __init__(
        self, example: Dataset, clip: images.Images, length: int = 10, interval: float = 0.2
    ) -> None:
        self._example, self._length, self._interval = example, length, interval
        self._camera, self._name = Camera(clip), Text("Name of the class")
        self._bursts: list[tuple[str, list[Array]]] = []
        self._to_come, self._last_kept, self._last_frame = 0, -np.inf, -np.inf
        controls = {
            "camera": self._camera,
            "name": self._name,
            "record": Button("Record a burst", self._record),
            "undo": Button("Remove the last burst", self._undo),
        }
        super().__init__(controls, _DESCRIPTION)

    @property
    def dataset(self) -> Dataset:
        """The pictures so far. Those of one burst are near-twins, so they share a group."""
        if not self._bursts:
            return self._example
        lengths = [len(frames) for _, frames in self._bursts]
        return Dataset(
            "Your bursts",
            images=np.concatenate([frames for _, frames in self._bursts]),
            labels=np.repeat([name for name, _ in self._bursts], lengths),
            groups=np.repeat(np.arange(len(lengths)), lengths),
        )

    def save(self, folder: str | PathLike[str]) -> None:
        """Add the bursts to `folder`, laid out for `datasets.from_folder`. Nothing is replaced."""
        if not self._bursts:
            raise ValueError("There is nothing to save yet. Record a burst first.")
        number = 1
        for name, frames in self._bursts:
            while any(Path(folder).glob(f"*/burst_{number:03}")):
                number += 1
            burst = Path(folder, name, f"burst_{number:03}")
            burst.mkdir(parents=True)
            for index, frame in enumerate(frames):
                Image.fromarray(frame).save(burst / f"{index:03}.png")

    def picture(self) -> Image.Image:
        sheet = Image.new("RGB", (660, 240), "white")
        sheet.paste(Image.fromarray(self._camera.value))
        for place, (_, frames) in enumerate(self._bursts[-16:]):
            row, column = divmod(place, 4)
            thumbnail = ImageOps.fit(Image.fromarray(frames[0][::4, ::4]), (77, 57))
            sheet.paste(thumbnail, (340 + 80 * column, 61 * row))
        return sheet

    def words(self) -> dict[str, str]:
        counts = Counter(name for name, _ in self._bursts)
        if self._to_come:
            status = f"Recording '{self._bursts[-1][0]}': turn it slowly."
        elif counts:
            tally = ", ".join(f"{name} {count}" for name, count in counts.items())
            status = f"Bursts: {tally}. When you have enough, run the cells below again."
        else:
            status = "Using the example pictures until you record a burst. Yours stay in memory."
        return {"alt": _DESCRIPTION, "status": status}

    def _shown(self) -> list[Any]:
        return [self._camera.value, len(self._bursts)]

    def _handle(self, control: str, action: str, **details: Any) -> None:
        now = time.monotonic()
        # What the camera sees after a break may be another object altogether.
        if action == "stop" or now - self._last_frame > _LONGEST_GAP_SECONDS:
            self._to_come, self._last_frame = 0, -np.inf
        super()._handle(control, action, **details)
        if action in ("frame", "play"):
            self._last_frame = now
            if self._to_come and now - self._last_kept >= self._interval:
                self._bursts[-1][1].append(self._camera.value)
                self._to_come, self._last_kept = self._to_come - 1, now

    def _record(self) -> None:
        name, now = " ".join(self._name.value.split()), time.monotonic()
        is_moving = self._camera.origin != "file"
        if self._to_come:
            return
        # The name will be a folder's, if the bursts are saved.
        if not re.fullmatch(r"[^\W_][\w '-]*", name):
            raise InputError("First name the class, in letters, digits and spaces: red mug, say.")
        if is_moving and now - self._last_frame > _LONGEST_GAP_SECONDS:
            raise InputError("First turn the camera on, play the clip or choose a picture.")
        if any(np.array_equal(frames[0], self._camera.value) for _, frames in self._bursts):
            raise InputError("That very picture starts another burst. Show a new one.")
        if len(self._bursts) >= _MOST_BURSTS:
            raise InputError(f"There is room for {_MOST_BURSTS} bursts. Remove one first.")
        # "Mug" after "mug" is the same class.
        name = next((old for old, _ in self._bursts if old.casefold() == name.casefold()), name)
        self._bursts.append((name, [self._camera.value]))
        self._to_come, self._last_kept = self._length - 1 if is_moving else 0, now

    def _undo(self) -> None:
        self._bursts, self._to_come = self._bursts[:-1], 0
