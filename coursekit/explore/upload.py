"""Buttons through which the learner gives a picture of their own, from a file or the camera."""

import io
from typing import Any

from numpy.typing import ArrayLike
from PIL import Image

from coursekit import images
from coursekit.arrays import Array
from coursekit.datasets.contact_sheet import fitted
from coursekit.explore.core.controls import InputError
from coursekit.explore.core.sources import Source
from coursekit.explore.core.widget import Widget

_PREVIEW_SIZE = (320, 200)
_MOST_ELONGATION = 2.5
_EXAMPLE = "The example picture, which is used until you choose your own."
_PRIVACY = "Your picture stays in memory, but a figure drawn from it is saved with the notebook."


class Upload(Widget):
    """Choose or take a picture. It is written neither to disk nor to the notebook.

    Show it in one cell, and use `image` in the next: running its own cell again starts afresh.
    A picture with a side under `shortest_side` is refused; of a panorama, the middle is kept.

    Attributes
    ----------
    image : (h, w) or (h, w, 3) array of uint8
        The learner's picture, upright and reduced to `longest_side`; until then, `default_image`.
    name : str or None
        The chosen file's name.
    """

    def __init__(
        self,
        default_image: ArrayLike,
        longest_side: int = images.WORKING_SIDE,
        shortest_side: int = 32,
    ) -> None:
        self.image = images.as_uint8(default_image)
        self.name: str | None = None
        self._longest_side = longest_side
        # A picture that was large enough must not be refused for having been reduced.
        self._shortest_side = min(shortest_side, int(longest_side / _MOST_ELONGATION))
        self._status = "Using the example picture."
        super().__init__({"source": Source("Your picture", self._receive)}, _EXAMPLE)

    def picture(self) -> Image.Image:
        preview = fitted(self.image, *_PREVIEW_SIZE)
        page = Image.new("RGB", _PREVIEW_SIZE, "white")
        page.paste(
            preview, ((page.width - preview.width) // 2, (page.height - preview.height) // 2)
        )
        return page

    def words(self) -> dict[str, str]:
        alt = _EXAMPLE if self.name is None else "Your picture"
        return {"alt": alt, "status": f"{self._status} {_PRIVACY}"}

    def _shown(self) -> list[Any]:
        return [self.image]

    def _receive(self, content: bytes, name: str) -> None:
        image, note = images.read(io.BytesIO(content), self._longest_side), ""
        elongation = max(image.shape[:2]) / min(image.shape[:2])
        if elongation > _MOST_ELONGATION:
            larger = images.read(io.BytesIO(content), round(self._longest_side * elongation))
            image = images.as_uint8(images.shrink(_middle(larger), self._longest_side))
            note = " It is very long and thin, so only its middle is used."
        if min(image.shape[:2]) < self._shortest_side:
            raise InputError(
                f"'{name}' is too small: its shorter side has {min(image.shape[:2])} pixels, and "
                f"needs at least {self._shortest_side}. The picture has not changed."
            )
        self.image, self.name = image, name
        self._status = f"Using '{name}'.{note} Now run the cells below again."


def _middle(image: Array) -> Array:
    """The central part that is twice as long as it is broad."""
    length = 2 * min(image.shape[:2])
    top, left = (max(0, (side - length) // 2) for side in image.shape[:2])
    return image[top : top + length, left : left + length]
