"""Material for a face detector: crops to learn from, and scenes whose faces are at known places."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image
from scipy.ndimage import gaussian_filter

from coursekit import challenges, datasets, images
from coursekit.arrays import Array, Seed
from coursekit.models.boxes import overlaps

# From the eyebrows to below the mouth, in a 112 × 92 photograph of the `faces` set.
_FACE_SIDE = 64

# The people, and the photographs inside scikit-image's wheel. No part shares either with another.
_PARTS = {
    "train": (slice(0, 240), ("coffee", "coins", "brick", "grass", "hubble_deep_field")),
    "validation": (slice(240, 320), ("immunohistochemistry", "text")),
    "test": (slice(320, 400), ("chelsea", "rocket", "gravel")),
}
_SCENE_SHAPE = (200, 280)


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

    def scenes(self, count: int = 20, random_state: Seed = 0) -> tuple[list[Array], list[Array]]:
        """Return grey scenes, and for each the `(3, 4)` boxes of the three faces pasted on it."""
        random = np.random.default_rng(random_state)
        heads = np.resize(random.permutation(len(self.portraits)), (count, 3))
        scenes, truths = [], []
        for number, chosen in enumerate(heads):
            scene = _random_part(self.backgrounds[number % len(self.backgrounds)], random)
            frames = _frames_apart(len(chosen), random)
            for portrait, frame in zip(self.portraits[chosen], frames):
                _paste(scene, _relight(portrait, random), frame)
            zoom = frames[:, 2:] / self.portraits.shape[1:]
            truths.append(self.boxes[chosen] * np.tile(zoom, 2) + frames * (1, 1, 0, 0))
            scenes.append(scene)
        return scenes, truths


def face_material(part: str) -> FaceMaterial:
    """Return the material for "train" (24 people), "validation" (8 others) or "test" (8 more).

    >>> scenes, truths = face_material("test").scenes(2)
    >>> scenes[0].shape, truths[0].shape
    ((200, 280), (3, 4))
    """
    from skimage import data

    if part not in _PARTS:
        raise ValueError(f"{part!r} is not one of {', '.join(_PARTS)}.")
    people, names = _PARTS[part]
    backgrounds = [images.to_grey(images.shrink(getattr(data, name)(), 400)) for name in names]
    portraits, boxes = _portraits_and_boxes()
    return FaceMaterial(portraits[people].copy(), boxes[people].copy(), backgrounds)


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
        mean = chosen[_PARTS["train"][0]].mean(axis=0)
        scores = np.einsum("nrcij,ij->nrc", candidates, mean + mean[:, ::-1])
        rows, columns = divmod(scores.reshape(len(scores), -1).argmax(axis=1), scores.shape[2])
    return portraits, 2 * np.column_stack(
        [first_row + rows, columns, np.full((len(rows), 2), side)]
    )


def _relight(image: Array, random: np.random.Generator) -> Array:
    return challenges.relight(image, random.uniform(0.6, 1.1), random.uniform(-0.3, 0.3))


def _random_part(photograph: Array, random: np.random.Generator) -> Array:
    room, shape = np.array(photograph.shape), np.array(_SCENE_SHAPE)
    height, width = size = (random.uniform(0.6, 1) * min(room / shape) * shape).astype(int)
    top, left = random.integers(room - size + 1)
    return images.resize(photograph[top : top + height, left : left + width], _SCENE_SHAPE)


def _frames_apart(count: int, random: np.random.Generator) -> Array:
    """Return boxes for whole portraits, of random sizes, that do not touch."""
    while True:
        sizes = np.outer(random.uniform(0.4, 0.9, count), (112, 92)).round().astype(int)
        frames = np.hstack([random.integers(_SCENE_SHAPE - sizes + 1), sizes])
        if np.count_nonzero(overlaps(frames, frames)) == count:
            return frames


def _paste(scene: Array, portrait: Array, frame: Array) -> None:
    """Blend a head into the scene through a soft oval, so that no straight edge gives it away."""
    top, left, height, width = frame
    radius = np.hypot(np.linspace(-1, 1, height)[:, None], np.linspace(-1, 1, width))
    behind = scene[top : top + height, left : left + width]
    behind += ((1.05 - radius) / 0.12).clip(0, 1) * (
        images.resize(portrait, (height, width)) - behind
    )
