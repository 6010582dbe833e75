"""Colour histograms: how much of each colour an image has, wherever it is."""

from functools import partial
from math import prod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import Tags

from coursekit._fast import colour as fast
from coursekit.arrays import Array
from coursekit.features.colour_bins import (
    Bins,
    bins_or_default,
    colour_bin_indices,
    histogram_shape,
)
from coursekit.features.transformer import Transformer
from coursekit.images import Images, as_batch, as_mask, to_rgb
from coursekit.parallel import for_each_image


def colour_histogram(
    image: ArrayLike, bins: Bins = 8, space: str = "rgb", mask: ArrayLike | None = None
) -> Array:
    """Return the share of the pixels in each colour bin: flat, and summing to 1.

    Parameters
    ----------
    bins : int, or a tuple with one for each axis
        Steps along each axis: 8 gives 8 × 8 × 8 = 512 bins, or 8 × 8 = 64 for "rg".
    space : "rgb", "rg" or "hsv"
        "rg" is `chromaticity`, which ignores brightness. Greys have hue 0.
    mask : (h, w) array of bool, optional
        Count only the pixels where it is True.

    References
    ----------
    Swain and Ballard, "Color indexing", International Journal of Computer Vision 7(1), 1991.

    Examples
    --------
    >>> red, blue = [255, 0, 0], [0, 0, 255]
    >>> colour_histogram([[red, red], [red, blue]], bins=2)
    array([0.  , 0.25, 0.  , 0.  , 0.75, 0.  , 0.  , 0.  ])
    """
    pixels, shape = np.asarray(image), histogram_shape(bins, space)
    if space == "rgb" and mask is None and fast.can_count(pixels, shape):
        counts = fast.count_rgb(pixels, shape)  # Steps 1 and 2 at once.
    else:
        # 1. Find each pixel's bin.
        indices = colour_bin_indices(pixels, bins, space)
        # 2. Count the pixels in each bin.
        counts = _count(indices, bins, space, mask)
    # 3. Divide by the total, so that the image's size does not matter.
    return counts / counts.sum()


def back_project(
    image: ArrayLike,
    model: ArrayLike,
    bins: Bins = 8,
    space: str = "rgb",
    mask: ArrayLike | None = None,
    radius: float = 0,
) -> Array:
    """Score each pixel of `image` from 0 to 1 for belonging to the object in `model`, `(h, w)`.

    A pixel gets min(M/I, 1), where M and I count the pixels of its colour in the model and in
    the image. So a colour that is also common elsewhere in the image counts for little.

    Parameters
    ----------
    model : image
        A picture of the object, at about the size that it has in `image`.
    mask : array of bool, optional
        True on the object in `model`.
    radius : float
        Average the scores over a disc of this many pixels. At about the object's own radius, the
        highest score marks its centre.

    References
    ----------
    Swain and Ballard, "Color indexing", International Journal of Computer Vision 7(1), 1991.

    Examples
    --------
    >>> red, green, blue = [255, 0, 0], [0, 255, 0], [0, 0, 255]
    >>> back_project([[red, blue, blue, green]], model=[[red, blue]])
    array([[1. , 0.5, 0.5, 0. ]])
    """
    from scipy.signal import fftconvolve

    indices = colour_bin_indices(image, bins, space)
    if not 0 <= radius <= max(indices.shape):
        raise ValueError(f"radius should be 0 to {max(indices.shape)} pixels, but it is {radius}.")

    # 1. Count the colours of the model, and of the image.
    in_model = _count(colour_bin_indices(model, bins, space), bins, space, mask)
    in_image = _count(indices, bins, space)

    # 2. Give each pixel the ratio of the two counts for its colour.
    scores = np.minimum(in_model / np.maximum(in_image, 1), 1)[indices]
    if radius < 1:
        return scores

    # 3. Average the scores over a disc.
    offsets = np.arange(-int(radius), int(radius) + 1)
    disc = np.hypot(offsets, offsets[:, None]) <= radius
    return fftconvolve(scores, disc / disc.sum(), mode="same").clip(0, 1)


def _count(indices: Array, bins: Bins, space: str, mask: ArrayLike | None = None) -> Array:
    chosen = indices.ravel() if mask is None else indices[as_mask(mask, indices)]
    if chosen.size == 0:
        raise ValueError("The mask is False everywhere. It should be True on the pixels to count.")
    return np.bincount(chosen, minlength=prod(histogram_shape(bins, space)))


def plain_background(image: ArrayLike, tolerance: float = 0.03) -> Array:
    """Return an `(h, w)` mask of the backdrop, which is all False if there is no plain one.

    A backdrop is one colour that fills over half of the image's border. Pixels have that colour
    if each channel is within `tolerance` of it.

    >>> plain_background(np.pad([[0.5]], 1)).astype(int).tolist()
    [[1, 1, 1], [1, 0, 1], [1, 1, 1]]
    """
    pixels = to_rgb(image, np.float32)
    border = np.ones(pixels.shape[:2], bool)
    border[1:-1, 1:-1] = False
    red, green, blue = (
        np.abs(plane - np.median(plane[border])) <= tolerance for plane in pixels.transpose(2, 0, 1)
    )
    alike = red & green & blue
    if alike[border].mean() > 0.5:
        return alike
    return np.zeros_like(alike)


class ColourHistogram(Transformer):
    """Turn images of any size into colour histograms, one in each row.

    A `plain_background` gets a tenth of the histogram, however much of the frame it fills.
    Otherwise an object that moved away would turn into its backdrop. A large image is sampled on
    a grid, which keeps at least 65,000 of its pixels.

    Parameters
    ----------
    bins, space
        As in `colour_histogram`. With `bins=None`, "rgb" gets 8 × 8 × 8, "rg" gets 32 × 32, and
        "hsv" gets 16 × 4 × 8.

    Examples
    --------
    >>> near, far = np.pad([[1.0]], 1), np.pad([[1.0]], 20)
    >>> ColourHistogram(bins=2).fit_transform([near, far])[:, [0, -1]]
    array([[0.1, 0.9],
           [0.1, 0.9]])
    """

    def __init__(self, bins: Bins | None = None, space: str = "rgb") -> None:
        self.bins = bins
        self.space = space

    def fit(self, images: Images, labels: object = None) -> Self:
        """Do nothing: there is nothing to learn."""
        return self

    def transform(self, images: Images) -> Array:
        """Return `(n_images, n_bins)`, with rows that sum to 1."""
        describe = partial(self._describe, shape=bins_or_default(self.bins, self.space))
        return np.array(list(for_each_image(describe, as_batch(images), "Counting colours")))

    def _describe(self, image: Array, shape: tuple[int, ...]) -> Array:
        image = np.asarray(image)
        # Skipping pixels, unlike resizing, mixes no new colours.
        if (step := int(np.sqrt(prod(image.shape[:2])) / 256)) > 1 and image.ndim > 1:
            image = image[::step, ::step]
        indices = colour_bin_indices(image, shape, self.space)
        weights = np.full(indices.shape, 1 / indices.size)
        backdrop, share = plain_background(image), 0.1
        if 0 < (area := backdrop.sum()) < indices.size:
            weights = np.where(backdrop, share / area, (1 - share) / (indices.size - area))
        return np.bincount(indices.ravel(), weights.ravel(), prod(shape))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags
