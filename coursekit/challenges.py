"""Change an image in the ways that make recognition hard.

Every function returns a new image of the same height and width, as floats in [0, 1]. Where a
move uncovers part of the frame, the nearest pixel of the border fills it.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from coursekit import datasets
from coursekit.arrays import Array, Seed
from coursekit.images import as_float, as_mask, as_uint8, resize, shrink, to_grey, to_rgb

BACKGROUNDS = ("apple", "desk", "graffiti 1", "palace", "plant 1", "squirrel", "sudoku", "town 2")
"""Names in the `photographs` set. The scoreboard uses others, so these are safe to train on."""


def relight(
    image: ArrayLike,
    brightness: float = 1.0,
    side: float = 0.0,
    tint: tuple[float, float, float] | None = None,
) -> Array:
    """Imitate another lamp, by multiplying the pixel values. Nothing casts a shadow.

    Parameters
    ----------
    brightness : float
        1 changes nothing, and 0.5 halves every value.
    side : float from -1 to 1
        Where the lamp stands. At 1 the right edge gets twice the light, and the left none.
    tint : (red, green, blue), optional
        A further factor for each channel. It makes a grey image RGB.
    """
    _check_range("brightness", brightness, 0, 100)
    _check_range("side", side, -1, 1)
    pixels = as_float(image) if tint is None else to_rgb(image) * tint
    light = brightness * (1 + side * np.linspace(-1, 1, pixels.shape[1]))
    return (pixels * (light if pixels.ndim == 2 else light[:, None])).clip(0, 1)


def rescale(image: ArrayLike, factor: float) -> Array:
    """Zoom about the centre: a `factor` of 0.5 shows the object at half its width."""
    from scipy.ndimage import gaussian_filter

    _check_range("factor", factor, 0.01, 100)
    # Blurring first keeps fine patterns from aliasing as they shrink.
    blur = max(0, (1 / factor - 1) / 2)
    pixels = gaussian_filter(as_float(image), blur, mode="nearest", axes=(0, 1))
    return _move(pixels, np.eye(2) * factor)


def rotate(image: ArrayLike, degrees: float) -> Array:
    """Turn the image anticlockwise about its centre."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return _move(as_float(image), np.array([[cos, sin], [-sin, cos]]))


def shift(image: ArrayLike, right: float = 0, down: float = 0) -> Array:
    """Slide the image by a number of pixels. Negative numbers go left and up."""
    return _move(as_float(image), np.eye(2), (right, down))


def occlude(
    image: ArrayLike,
    fraction: float,
    mask: ArrayLike | None = None,
    random_state: Seed = 0,
    photographs: Sequence[str] = BACKGROUNDS,
) -> Array:
    """Hide about `fraction` of the object behind part of a photograph, slid in from a random side.

    `mask` is True on the object. Without one, the object is the whole image.
    """
    _check_range("fraction", fraction, 0, 1)
    pixels = as_float(image)
    inside = np.ones(pixels.shape[:2], bool) if mask is None else as_mask(mask, pixels)
    random = np.random.default_rng(random_state)
    # On turned views of both arrays, the occluder can always come from the top.
    turns = int(random.integers(4))
    rows, columns = np.nonzero(np.rot90(inside, turns))
    hidden = round(fraction * len(rows))
    if hidden:
        covered = np.s_[rows[0] : rows[hidden - 1] + 1, columns.min() : columns.max() + 1]
        occluder = background(pixels.shape, random, photographs)
        occluder = occluder if pixels.ndim == 3 else to_grey(occluder)
        np.rot90(pixels, turns)[covered] = np.rot90(occluder, turns)[covered]
    return pixels


def clutter(
    image: ArrayLike,
    mask: ArrayLike,
    amount: float = 1.0,
    random_state: Seed = 0,
    photographs: Sequence[str] = BACKGROUNDS,
) -> Array:
    """Put the object, where `mask` is True, before a random part of a photograph.

    `amount` fades from the old background, at 0, to the photograph, at 1.
    """
    _check_range("amount", amount, 0, 1)
    pixels = as_float(image)
    outside = ~as_mask(mask, pixels)
    scene = background(outside.shape, random_state, photographs)
    scene = scene if pixels.ndim == 3 else to_grey(scene)
    pixels[outside] += amount * (scene - pixels)[outside]
    return pixels.clip(0, 1)


def spoil(
    image: Array,
    mask: Array,
    brightness: float = 1,
    size: float = 1,
    hidden: float = 0,
    cluttered: float = 0,
    random_state: Seed = 0,
    *,
    side: float = 0,
    warmth: float = 0,
    offset: tuple[float, float] = (0, 0),
    photographs: Sequence[str] = BACKGROUNDS,
) -> Array:
    """Apply several challenges to one view. The defaults change nothing.

    The object is resized, moved by `offset` (right, down), put in clutter and hidden. Then the
    lamp lights the whole scene: a `warmth` of 0.2 gives a fifth more red and a fifth less blue.
    """
    random = np.random.default_rng(random_state)
    if size != 1:
        image, mask = rescale(image, size), rescale(mask, size)
    if any(offset):
        image, mask = shift(image, *offset), shift(mask, *offset)
    if cluttered:
        image = clutter(image, mask, cluttered, random, photographs)
    image = occlude(image, hidden, mask, random, photographs)
    return relight(image, brightness, side, (1 + warmth, 1, 1 - warmth) if warmth else None)


def background(
    shape: tuple[int, ...], random_state: Seed = 0, photographs: Sequence[str] = BACKGROUNDS
) -> Array:
    """Return a random part of one of the named `photographs`, as RGB of (height, width)."""
    random = np.random.default_rng(random_state)
    choices = _photographs(tuple(photographs))
    photograph = choices[random.integers(len(choices))]
    room = np.array(photograph.shape[:2])
    size = np.maximum(1, random.uniform(0.5, 0.9) * min(room / shape[:2]) * np.array(shape[:2]))
    (top, left), (height, width) = random.uniform(0, room - size).astype(int), size.astype(int)
    return resize(photograph[top : top + height, left : left + width], (shape[0], shape[1]))


@cache
def _photographs(names: tuple[str, ...]) -> list[Array]:
    bundled = datasets.load("photographs")
    return [as_uint8(to_rgb(shrink(bundled.named(name), 512))) for name in names]


def _move(pixels: Array, matrix: Array, offset: tuple[float, float] = (0, 0)) -> Array:
    """Send each point p = (x, y), measured from the centre, to `matrix @ p + offset`."""
    from skimage.transform import warp

    centre = (np.array(pixels.shape[1::-1]) - 1) / 2
    forward = np.eye(3)
    forward[:2, :2] = matrix
    forward[:2, 2] = centre - matrix @ centre + offset
    return warp(pixels, np.linalg.inv(forward), order=1, mode="edge")


def _check_range(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise ValueError(f"{name} must be between {low} and {high}, but it is {value}.")
