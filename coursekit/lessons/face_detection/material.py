"""Material for a face detector: crops to learn from, photographs of no face, and a test."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image
from scipy.ndimage import gaussian_filter

from coursekit import challenges, datasets, images
from coursekit.arrays import Array, Seed

# From the eyebrows to below the mouth, in a 112 × 92 photograph of the `faces` set.
_FACE_SIDE = 64

# The portraits, and the names in the `photographs` set. The parts share no person and no place.
_PEOPLE = {"train": slice(0, 320), "validation": slice(320, 400)}
_PLACES = {
    "train": ("building", "palace", "street 1", "desk", "fruit", "toys", "plant 1", "books 1",
              "squirrel", "sudoku", "town 1", "heap"),
    "validation": ("graffiti 1", "apple", "butterfly", "circuit", "orange", "sweets"),
}  # fmt: skip


@dataclass(frozen=True, eq=False, repr=False)
class FaceMaterial:
    """Portraits from the `faces` set, and the box of each face, and photographs of no face."""

    portraits: Array
    boxes: Array
    backgrounds: list[Array]

    def crops(self, copies: int = 4, random_state: Seed = 0) -> Array:
        """Return `(copies × n_portraits, 24, 24)` faces, each moved, scaled and lit a little anew.

        Every second copy is mirrored. A sliding window never fits exactly, and nor do these.
        """
        random = np.random.default_rng(random_state)
        crops = []
        for portrait, (top, left, side, _) in zip(self.portraits, self.boxes):
            picture = Image.fromarray(np.pad(portrait, 8, mode="edge"))
            for copy in range(copies):
                reach = side / 2 * random.uniform(0.93, 1.07)
                x, y = np.array([left, top]) + 8 + side / 2 + random.uniform(-2.5, 2.5, 2)
                box = (x - reach, y - reach, x + reach, y + reach)
                crop = np.asarray(picture.resize((24, 24), Image.Resampling.BILINEAR, box))
                crops.append(_relight(crop[:, ::-1] if copy % 2 else crop, random))
        return np.array(crops)

    def non_faces(self) -> list[Array]:
        """Return the backgrounds, and one portrait of each person upside down.

        Those have the skin, hair and outline of a head, so a detector must learn more than that.
        """
        return [*self.backgrounds, np.hstack(list(self.portraits[::10, ::-1]))]


def face_material(part: str) -> FaceMaterial:
    """Return the material for "train" (32 people) or "validation" (8 others).

    >>> face_material("validation").crops(2).shape
    (160, 24, 24)
    """
    if part not in _PEOPLE:
        raise ValueError(f"{part!r} is not one of {', '.join(_PEOPLE)}.")
    photographs = datasets.load("photographs")
    backgrounds = [
        images.to_grey(images.shrink(photographs.named(name), 300)) for name in _PLACES[part]
    ]
    portraits, boxes = _portraits_and_boxes()
    return FaceMaterial(portraits[_PEOPLE[part]].copy(), boxes[_PEOPLE[part]].copy(), backgrounds)


def conference(width: int = 900) -> tuple[Array, Array]:
    """Return the Solvay conference in grey, and the `(29, 4)` boxes of its faces.

    At 900 pixels wide the faces are about 30 across, a little more than a window.
    """
    solvay = datasets.load("solvay")
    photograph, boxes = solvay.images[0], np.asarray(solvay.boxes)[0]
    # It is black and white, so one channel holds it all.
    grey = images.as_uint8(images.shrink(photograph[..., 1], width))
    return grey, boxes * width / photograph.shape[1]


def tilted(photograph: Array, boxes: Array, degrees: float) -> tuple[Array, Array]:
    """Turn a photograph anticlockwise about its centre, and move its upright boxes with it."""
    turned = Image.fromarray(images.as_uint8(photograph)).rotate(degrees, Image.Resampling.BICUBIC)
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    middle, sizes = np.array(photograph.shape[:2]) / 2, boxes[:, 2:]
    centres = (boxes[:, :2] + sizes / 2 - middle) @ np.array([[cos, sin], [-sin, cos]]) + middle
    return np.asarray(turned), np.hstack([centres - sizes / 2, sizes])


def panning_clip() -> list[Array]:
    """Return 320 × 240 frames that move along the faces of the Solvay conference."""
    photograph = conference(1800)[0]
    return [photograph[440:680, left : left + 320] for left in range(100, 1400, 20)]


@cache
def _portraits_and_boxes() -> tuple[Array, Array]:
    """Line the faces up: put each box where it best matches the mean of the training boxes."""
    portraits = np.asarray(datasets.load("faces").images)
    halved = portraits.reshape(-1, 56, 2, 46, 2).mean(axis=(2, 4), dtype=np.float32)
    details = halved - gaussian_filter(halved, 3, axes=(1, 2))
    first_row, side = 11, _FACE_SIDE // 2
    candidates = sliding_window_view(details[:, first_row:], (side, side), axis=(1, 2))
    rows, columns = np.full((2, len(portraits)), 7)
    for _ in range(3):
        chosen = candidates[np.arange(len(portraits)), rows, columns]
        mean = chosen[_PEOPLE["train"]].mean(axis=0)
        scores = np.einsum("nrcij,ij->nrc", candidates, mean + mean[:, ::-1])
        rows, columns = divmod(scores.reshape(len(scores), -1).argmax(axis=1), scores.shape[2])
    return portraits, 2 * np.column_stack(
        [first_row + rows, columns, np.full((len(rows), 2), side)]
    )


def _relight(image: Array, random: np.random.Generator) -> Array:
    return challenges.relight(image, random.uniform(0.6, 1.1), random.uniform(-0.3, 0.3))
