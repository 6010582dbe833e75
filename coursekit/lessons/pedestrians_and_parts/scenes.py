"""Small scenes in which votes are to find something, each with its true centre as (x, y)."""

import numpy as np

from coursekit import challenges
from coursekit.arrays import Array, Seed
from coursekit.datasets import Dataset
from coursekit.lessons.pedestrians_and_parts import detector
from coursekit.models import CentreVoting

Scene = tuple[Array, Array]

HEIGHT = 64
_STREET = (128, 160)


def around_people(frames: Dataset, random_state: Seed = 0) -> list[Scene]:
    """Cut a scene around each person who walks alone, off centre and `HEIGHT` pixels tall."""
    random, scenes = np.random.default_rng(random_state), []
    for image, boxes in zip(frames.images, detector.boxes_of(frames)):
        middles = boxes[:, :2] + boxes[:, 2:] / 2
        for box, middle in zip(boxes, middles):
            zoom, offset = box[2] / HEIGHT, random.integers([-20, -50], [21, 51])
            away = np.abs((middles - middle) / zoom + offset)
            if (away < np.divide(_STREET, 2) + 12).all(axis=1).sum() == 1:
                moved = box - np.pad(zoom * offset, (0, 2))
                centre = offset + np.divide(_STREET, 2)
                scenes.append((detector.cut(image, moved, _STREET, HEIGHT), centre[::-1]))
    return scenes


def legs_hidden(scene: Scene) -> Scene:
    """Hide the person from the waist down, behind a grey wall across the whole scene."""
    image, centre = scene[0].copy(), scene[1]
    image[int(centre[1]) :] = 0.5
    return image, centre


def in_clutter(image: Array, mask: Array, random_state: Seed = 0) -> Scene:
    """Put an RGB object somewhere before a photograph that is 32 pixels taller and 96 wider."""
    top, left = np.random.default_rng(random_state).integers((32, 96))
    margins = [(top, 32 - top), (left, 96 - left)]
    mask, image = np.pad(mask, margins), np.pad(image, [*margins, (0, 0)])
    centre = np.argwhere(mask).mean(axis=0)[::-1]
    return challenges.clutter(image, mask, random_state=random_state), centre


def share_found(model: CentreVoting, scenes: list[Scene]) -> float:
    """Return the share of the scenes whose winner is within 10 pixels of the true centre."""
    images, centres = zip(*scenes)
    return float(np.mean(np.linalg.norm(model.predict(images) - centres, axis=1) < 10))
