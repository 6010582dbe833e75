"""Run a descriptor function over images of any size and number, in little memory."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from statistics import median_high
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from coursekit.arrays import Array, Seed, check_counts
from coursekit.features.patches import LocalFeatures
from coursekit.images import Images, as_batch, as_float, checked_shape, resize
from coursekit.parallel import in_parallel

Describe = Callable[[Array], LocalFeatures]
Key = tuple[tuple[int, ...], int]

LONGEST_SIDE = 400
_IMAGES_AT_ONCE = 50
# Training images within this factor of the median size are taken to be crops at one scale.
_SAME_SCALE = 1.6
# An image with a side below this has nothing that enlarging would bring out.
_SMALLEST_TO_ENLARGE = 16


@dataclass(frozen=True)
class WorkingSize:
    """The size at which a model describes images, as the pixels of their longer side.

    A patch covers less of an object as the image grows, so words that were learnt at one size do
    not fit another. An image from `smallest` to `largest` is described as it is, and any other
    is resized to `usual`. One above `limit` counts as having that size.
    """

    smallest: int
    usual: int
    largest: int
    limit: int

    @classmethod
    def learn(cls, images: Images, longest_side: int) -> Self:
        """Take the size from training images, counting none as larger than `longest_side`."""
        check_counts(longest_side=longest_side)
        sides = [min(max(checked_shape(image)[:2]), longest_side) for image in images]
        usual = median_high(sides)
        alike = [side for side in sides if usual / _SAME_SCALE <= side <= usual * _SAME_SCALE]
        return cls(min(alike), usual, max(alike), longest_side)

    def apply(self, image: ArrayLike) -> Array:
        """Return one image at this size and in its own proportions, as float32."""
        shape = checked_shape(image)[:2]
        side = min(max(shape), self.limit)
        if side > self.largest or (side < self.smallest and min(shape) >= _SMALLEST_TO_ENLARGE):
            side = self.usual
        if side != max(shape):
            height, width = (max(1, round(length * side / max(shape))) for length in shape)
            image = resize(image, (height, width), cubic=True)
        return as_float(image, np.float32)


def describe_image(image: ArrayLike, describe: Describe, size: WorkingSize) -> LocalFeatures:
    """Resize one image and describe it. Positions and sizes are in the original's pixels."""
    if not callable(describe):
        raise ValueError(
            f"describe is {describe!r}, but should be a function of one image. "
            "Try describe=features.dense_sift, without quotes or brackets."
        )
    small = size.apply(image)
    found = describe(small)
    if not isinstance(found, LocalFeatures):
        raise ValueError(
            f"The descriptor function returned a {type(found).__name__}. "
            "It should return features.LocalFeatures(descriptors, positions, sizes)."
        )
    scale = np.divide(checked_shape(image)[1::-1], small.shape[1::-1])
    positions = (found.positions + 0.5) * scale - 0.5
    return LocalFeatures(found.descriptors, positions, found.sizes * scale.max(), found.angles)


def sample_descriptors(
    images: Images,
    describe: Describe,
    count: int,
    size: WorkingSize,
    n_jobs: int | None = -1,
    random_state: Seed = 0,
) -> Array:
    """Return about `count` random descriptors of the images, or fewer if they run out.

    Fifty random images are asked for an equal share each, and then another fifty only if
    that was too few. So a large set costs no more than a small one.
    """
    random = np.random.default_rng(random_state)
    order = random.permutation(len(images))
    seeds = random.integers(2**32, size=len(order))
    share = ceil(count / min(len(order), _IMAGES_AT_ONCE))

    def pick(index: int) -> Array:
        descriptors = describe_image(images[index], describe, size).descriptors
        chosen = np.random.default_rng(seeds[index]).permutation(len(descriptors))[:share]
        return descriptors[chosen]

    samples: list[Array] = []
    while len(samples) < len(order) and sum(map(len, samples)) < 0.8 * count:
        batch = order[len(samples) :][:_IMAGES_AT_ONCE]
        samples += in_parallel(pick, batch, "Sampling patches", n_jobs)
    return np.concatenate(samples)


def remember(describe: Describe, images: Images, longest_side: int = LONGEST_SIDE) -> Describe:
    """Return `describe` with its results for `images` worked out in advance.

    Cross-validation then describes each image once, and not once in every fold. Nothing leaks:
    a descriptor depends on its own image alone. `longest_side` should be the model's own.
    A pickled model keeps `describe`, and leaves these results behind.
    """
    images = as_batch(images)
    size = WorkingSize.learn(images, longest_side)

    def describe_now(image: Array) -> tuple[Key, LocalFeatures]:
        pixels = size.apply(image)
        return _key(pixels), describe(pixels)

    return _Remembered(describe, dict(in_parallel(describe_now, images, "Describing")))


def _key(image: Array) -> Key:
    pixels = as_float(image, np.float32)
    return pixels.shape, hash(pixels.tobytes())


class _Remembered:
    def __init__(self, describe: Describe, known: dict[Key, LocalFeatures]) -> None:
        self.describe = describe
        self.known = known

    def __call__(self, image: Array) -> LocalFeatures:
        found = self.known.get(_key(image))
        return self.describe(image) if found is None else found

    def __deepcopy__(self, memo: object) -> Self:
        """Share the results with every fold: scikit-learn's `clone` copies a model's settings."""
        return self

    def __getstate__(self) -> dict[str, object]:
        return {"describe": self.describe, "known": {}}
