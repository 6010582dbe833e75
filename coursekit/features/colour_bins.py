"""Colour spaces cut into bins: which bin a pixel falls in, and what each bin stands for.

`bins` is the number of equal steps along every axis, or a tuple with a number for each axis.
Bins are numbered as `ravel` would, so the last axis changes fastest.
"""

import numpy as np
from numpy.typing import ArrayLike

from coursekit import distances
from coursekit.arrays import Array
from coursekit.images import to_rgb

Bins = int | tuple[int, ...]

# Hue tells objects apart best. Half of the rg square holds no colours, as r + g ≤ 1.
_USUAL_BINS: dict[str, Bins] = {"hsv": (16, 4, 8), "rg": 32}


def chromaticity(image: ArrayLike) -> Array:
    """Return each pixel's r = R/(R + G + B) and g = G/(R + G + B), as `(h, w, 2)`.

    Black would be 0/0. It gets (⅓, ⅓), like every other grey.

    >>> chromaticity([[[200, 100, 100], [0, 0, 0]]]).round(2).tolist()
    [[[0.5, 0.25], [0.33, 0.33]]]
    """
    pixels = to_rgb(image)
    total = (pixels @ np.ones(3))[..., None]
    shares = np.full((*pixels.shape[:2], 2), 1 / 3)
    return np.divide(pixels[..., :2], total, out=shares, where=total > 0)


def _to_hsv(pixels: Array) -> Array:
    """Return what scikit-image's `rgb2hsv` does, several times sooner, by working on planes."""
    red, green, blue = np.ascontiguousarray(pixels.transpose(2, 0, 1))
    value = np.maximum(np.maximum(red, green), blue)
    spread = value - np.minimum(np.minimum(red, green), blue)
    # Start at the largest channel's hue, and lean towards the second largest.
    sixths = np.select(
        [value == red, value == green],
        [green - blue, blue - red + 2 * spread],
        red - green + 4 * spread,
    )
    # Greys have no spread, and get a hue and a saturation of 0.
    hue = sixths / np.where(spread > 0, 6 * spread, 1)
    hue[hue < 0] += 1
    saturation = spread / np.where(value > 0, value, 1)
    return np.array([hue, saturation, value]).transpose(1, 2, 0)


def histogram_shape(bins: Bins, space: str) -> tuple[int, ...]:
    """Return the number of bins along each axis of the space."""
    if space not in ("rgb", "rg", "hsv"):
        raise ValueError(f"space is {space!r}, but should be 'rgb', 'rg' or 'hsv'.")
    steps = np.asarray(bins).tolist()
    steps = steps if isinstance(steps, list) else [steps] * len(space)
    if len(steps) != len(space) or not all(type(n) is int and 1 <= n <= 256 for n in steps):
        raise ValueError(
            f"bins is {bins!r}, but should be the number of steps along each axis: a whole number "
            f"from 1 to 256, such as 8, or {len(space)} such numbers for {space!r}."
        )
    return tuple(steps)


def bins_or_default(bins: Bins | None, space: str) -> tuple[int, ...]:
    """Like `histogram_shape`, where None asks for the bins that suit recognition in this space."""
    if bins is None:
        bins = _USUAL_BINS.get(space, 8)
    return histogram_shape(bins, space)


def colour_bin_indices(image: ArrayLike, bins: Bins = 8, space: str = "rgb") -> Array:
    """Return the number of each pixel's bin, `(h, w)`. A value on an edge joins the upper bin."""
    shape, pixels = histogram_shape(bins, space), np.asarray(image)

    # 1. Find each pixel's coordinates in the space, each from 0 to 1.
    if space == "rg":
        values = chromaticity(pixels)
    elif space == "hsv":
        values = _to_hsv(to_rgb(pixels))
    else:
        values = to_rgb(pixels)

    # 2. Cut each axis into equal steps, and number the bins with the last axis changing fastest.
    # Many colours lie exactly on an edge, such as r = ½. Rounding must not drop them below it.
    nudge = 2e-4 if pixels.dtype == np.float32 else 1e-9
    indices = np.zeros(values.shape[:2], np.int32)
    for axis, n_steps in enumerate(shape):
        steps = np.minimum(values[..., axis] * n_steps + nudge, n_steps - 1).astype(np.int32)
        indices = indices * n_steps + steps
    return indices


def colour_bin_centres(bins: Bins = 8, space: str = "rgb") -> Array:
    """Return the middle of each bin in the space's own coordinates, `(n_bins, 2 or 3)`."""
    shape = histogram_shape(bins, space)
    return (np.indices(shape).reshape(len(shape), -1).T + 0.5) / shape


def colour_bin_colours(bins: Bins = 8, space: str = "rgb") -> Array:
    """Return an RGB colour to draw each bin in, `(n_bins, 3)`. For rg, the brightest."""
    from skimage.color import hsv2rgb

    centres = colour_bin_centres(bins, space)
    if space == "rg":
        colours = np.column_stack([centres, (1 - centres.sum(axis=1)).clip(0)])
        return colours / colours.max(axis=1, keepdims=True)
    return hsv2rgb(centres) if space == "hsv" else centres


def colour_ground_distances(bins: Bins = 8, space: str = "rgb") -> Array:
    """Return the straight-line distance between every two bins' centres, `(n_bins, n_bins)`.

    HSV is laid out as a cone, with hue as the angle. So the last hue is next to the first, and
    hue matters little in pale or dark colours.

    Give the result to `distances.earth_movers`, or through `distances.similarity_from` to
    `distances.quadratic_form`.

    >>> colour_ground_distances(2, "rg")[0].round(2)
    array([0.  , 0.5 , 0.5 , 0.71])
    """
    points = colour_bin_centres(bins, space)
    if len(points) > 10_000:
        raise ValueError(
            f"A table of distances between {len(points):,} bins would take "
            f"{8e-9 * len(points) ** 2:.1f} GB. Use 10,000 bins or fewer in all, as with bins=8."
        )
    if space == "hsv":
        hue, saturation, value = points.T
        angle, radius = 2 * np.pi * hue, saturation * value
        points = np.column_stack([radius * np.cos(angle), radius * np.sin(angle), value])
    return distances.euclidean(points, points)
