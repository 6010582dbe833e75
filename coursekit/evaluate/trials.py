"""The scoreboard's images: a few clean views of each product, and changed views to test on."""

from copy import deepcopy
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

from coursekit import challenges, datasets, images
from coursekit.arrays import Array
from coursekit.datasets import Dataset

PRODUCT_CHALLENGES = (
    "unchanged",
    "viewpoint",
    "lighting",
    "scale",
    "occlusion",
    "clutter",
    "all at once",
)
TEST_PHOTOGRAPHS = (
    "books 1",
    "building",
    "butterfly",
    "circuit",
    "fruit",
    "orange",
    "street 1",
    "toys",
)
"""The backgrounds and occluders. None is among `challenges.BACKGROUNDS`."""
MOST_SHIFT = 16


def training_views() -> Dataset:
    """Return four views of each product: front, back and both sides, from a low camera."""
    products, turn, is_low = _products()
    return products.subset(is_low & (turn == 0))


def trial_views(challenge: str | None = "unchanged", random_state: int = 0) -> Dataset:
    """Return 80 test images for one of `PRODUCT_CHALLENGES`. None of them is a training view.

    The `"unchanged"` views are 15° from a training view, and four challenges change those at
    random. For `"viewpoint"` the views are 45° away, from the low camera and from the high one.
    For `"all at once"` they are 30° away, in clutter, with each other change at half strength.
    """
    challenge = challenge or "unchanged"
    if challenge not in PRODUCT_CHALLENGES:
        raise ValueError(f"{challenge!r} is not one of {', '.join(PRODUCT_CHALLENGES)}.")
    return deepcopy(_trial_views(challenge, random_state))


@lru_cache(len(PRODUCT_CHALLENGES))
def _trial_views(challenge: str, random_state: int) -> Dataset:
    products, turn, is_low = _products()
    if challenge == "viewpoint":
        return products.subset(turn == 45)
    turns = (30, 60) if challenge == "all at once" else (15, 75)
    views = products.subset(is_low & np.isin(turn, turns))
    if challenge == "unchanged":
        return views
    assert views.masks is not None
    random = np.random.default_rng(random_state)
    changed = [_change(*view, challenge, random) for view in zip(views.images, views.masks)]
    return replace(views, images=np.array(changed), masks=None)


def _change(image: Array, mask: Array, challenge: str, random: np.random.Generator) -> Array:
    is_all = challenge == "all at once"
    strength = 0.5 if is_all else 1
    settings: dict[str, Any] = {}
    if challenge == "lighting" or is_all:
        settings["brightness"] = 1 - strength * random.uniform(0.3, 0.65)
        settings["side"] = strength * random.uniform(-0.6, 0.6)
        settings["warmth"] = strength * random.uniform(-0.3, 0.3)
    if challenge == "scale" or is_all:
        settings["size"] = 1 - strength * random.uniform(0.2, 0.5)
    if challenge == "occlusion" or is_all:
        settings["hidden"] = strength * random.uniform(0.3, 0.6)
    if challenge == "clutter" or is_all:
        settings["cluttered"] = 1
    # Nobody centres an object for us when it is far off, partly hidden, or among other things.
    if challenge != "lighting":
        settings["offset"] = tuple(random.integers(-MOST_SHIFT, MOST_SHIFT + 1, size=2))
    spoiled = challenges.spoil(
        image, mask, random_state=random, photographs=TEST_PHOTOGRAPHS, **settings
    )
    return images.as_uint8(spoiled)


@cache
def _products() -> tuple[Dataset, Array, Array]:
    """Return the products, each view's turn past a training view, and whether it is a low one."""
    products = datasets.load("products")
    elevation = products.details["elevation"]
    return products, products.details["azimuth"] % 90, elevation == elevation.min()
