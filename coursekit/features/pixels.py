"""The simplest feature: the pixels themselves."""

from typing import Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from coursekit.arrays import Array
from coursekit.features.transformer import Transformer
from coursekit.images import Images, as_batch, checked_shape, reduced_shape, resize, to_grey, to_rgb
from coursekit.parallel import for_each_image


class Pixels(Transformer):
    """Bring images to one size, and unroll each into a row of floats in [0, 1].

    Parameters
    ----------
    longest_side : int
        The size is the training images' median size, reduced if a side would be longer than this.
    colour : bool
        Keep colour, if any training image has it. Otherwise everything becomes grey.

    Attributes
    ----------
    shape_ : (h, w) or (h, w, 3)
        `row.reshape(shape_)` is an image again.

    Examples
    --------
    >>> Pixels(longest_side=8).fit_transform([np.zeros((40, 20)), np.ones((44, 22))]).shape
    (2, 32)
    """

    def __init__(self, longest_side: int = 128, colour: bool = False) -> None:
        self.longest_side = longest_side
        self.colour = colour

    def fit(self, images: Images, labels: object = None) -> Self:
        """Choose the common size."""
        shapes = [checked_shape(image) for image in as_batch(images)]
        size = np.median([shape[:2] for shape in shapes], axis=0)
        channels = (3,) if self.colour and max(map(len, shapes)) == 3 else ()
        self.shape_ = (*reduced_shape(size, self.longest_side), *channels)
        return self

    def transform(self, images: Images) -> Array:
        """Return `(n_images, n_values)`."""
        check_is_fitted(self)
        images = as_batch(images)
        rows = np.empty((len(images), np.prod(self.shape_)))
        for row, image in zip(rows, for_each_image(self._conform, images, "Resizing")):
            row[:] = image.ravel()
        return rows

    def _conform(self, image: Array) -> Array:
        image = at_size(image, self.shape_)
        return to_rgb(image) if len(self.shape_) == 3 else to_grey(image)


def at_size(image: Array, shape: tuple[int, ...]) -> Array:
    """Return `image` with the height and width in `shape`; untouched, if it has them already."""
    if np.shape(image)[:2] == shape[:2]:
        return image
    return resize(image, (shape[0], shape[1]))
