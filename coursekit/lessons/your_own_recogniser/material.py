"""Sets that are made up to show one thing: a shortcut, a leak, or a curved boundary."""

from dataclasses import replace

import numpy as np

from coursekit import challenges, datasets, images
from coursekit.arrays import Array, Seed
from coursekit.datasets import Dataset

# A bundled texture for each floor, and the colour that it is dyed.
_FLOORS = {
    "grass": (0.6, 1.2, 0.5),
    "wood": (1.4, 1.0, 0.6),
    "brick": (1.3, 0.6, 0.5),
    "carpet": (0.5, 0.7, 1.4),
    "gravel": (0.7, 0.7, 0.7),
    "sand": (1.6, 1.5, 1.1),
}
_ROOMS = ("desk", "plant 1", "town 2")


def on_floors(cut_outs: Dataset, floors: Array, random_state: Seed = 0) -> Dataset:
    """Lay each masked image on a random part of its floor, which is a number from 0 to 5."""
    assert cut_outs.masks is not None
    random, textures = np.random.default_rng(random_state), datasets.load("textures")
    staged = []
    for image, mask, floor in zip(cut_outs.images, cut_outs.masks, floors):
        material, dye = list(_FLOORS.items())[floor]
        crop = textures.images[random.choice(np.flatnonzero(textures.labels == material))]
        ground = challenges.relight(images.resize(crop, mask.shape), tint=dye)
        staged.append(np.where(mask[..., None], image, images.as_uint8(ground)))
    return replace(cut_outs, images=np.array(staged))


def bursts(data: Dataset, shots: int = 3, random_state: Seed = 0) -> Dataset:
    """Return `shots` small copies of each image in a row, each moved as by an unsteady hand."""
    random = np.random.default_rng(random_state)
    thumbnails = [images.resize(image, (32, 32)) for image in data.images]
    shaken = [
        images.as_uint8(challenges.shift(thumbnail, *random.uniform(-0.7, 0.7, 2)))
        for thumbnail in thumbnails
        for _ in range(shots)
    ]
    return Dataset("Bursts", np.array(shaken), data.labels.repeat(shots), data.groups.repeat(shots))


def held_up(exchanged: bool = False) -> Dataset:
    """Stage bursts of three products that turn, each before a photograph of its own.

    There are three bursts of four frames for each. With `exchanged` there is one, before the
    next product's photograph.
    """
    products, random = datasets.load("products"), np.random.default_rng(int(exchanged))
    is_low = products.details["elevation"] == products.details["elevation"].min()
    frames, labels = [], []
    for number, label in enumerate(products.classes[[0, 3, 6]]):
        views = products.subset(is_low & (products.labels == label))
        assert views.masks is not None
        room = _ROOMS[(number + exchanged) % len(_ROOMS)]
        for first in [2] if exchanged else [0, 4, 12]:
            scene = images.as_uint8(challenges.background((132, 164), random, [room]))
            for view in range(first, first + 4):
                top, left = random.integers(5, size=2)
                frame = scene[top : top + 128, left : left + 160].copy()
                frame[:, 16:144][views.masks[view]] = views.images[view][views.masks[view]]
                frames.append(frame)
                labels.append(label)
    groups = np.arange(len(frames)) // 4
    return Dataset("Staged bursts", np.array(frames), np.array(labels), groups, products.credit)


def spiral(per_arm: int, random_state: Seed = 0) -> tuple[Array, Array]:
    """Return `(3 × per_arm, 2)` points on three noisy arms, and their labels, 0, 1 and 2."""
    random = np.random.default_rng(random_state)
    labels = np.arange(3).repeat(per_arm)
    radii = random.uniform(0.3, 2.6, len(labels))
    angles = 2 * np.pi * labels / 3 + 1.3 * radii
    points = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return points + random.normal(0, 0.32, points.shape), labels
