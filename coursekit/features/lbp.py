"""Local binary patterns: describe a pixel by which of its neighbours are at least as bright."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from coursekit.arrays import Array, check_counts
from coursekit.features.pixels import Pixels
from coursekit.images import Images, as_batch, resize, to_grey
from coursekit.parallel import for_each_image

_BITS = (np.arange(256)[:, None] >> np.arange(8)) & 1
_IS_UNIFORM = (np.roll(_BITS, 1, axis=1) != _BITS).sum(axis=1) <= 2

LBP_BINS = np.where(_IS_UNIFORM, _IS_UNIFORM.cumsum() - 1, 58)
"""Each code's bin. The 58 uniform codes, with one run of 1s at most, have one each, in order.
The other 198 share the last."""

_N_BINS = 59


def lbp_codes(image: ArrayLike, radius: int = 1) -> Array:
    """Return every pixel's code, as `(h, w)` whole numbers from 0 to 255.

    Eight neighbours lie on a circle, and count 1, 2, 4 and so on, anticlockwise from the right,
    if they are at least as bright as the centre. Each is the pixel nearest to its place: without
    interpolation, only the order of the grey levels matters. The border is repeated outwards.

    >>> int(lbp_codes([[1, 1, 9], [1, 5, 5], [1, 1, 1]])[1, 1])
    3
    """
    check_counts(radius=radius)
    grey = np.asarray(image)
    # Grey bytes are in the same order as their floats, and quicker to compare.
    if not (grey.dtype == np.uint8 and grey.ndim == 2 and grey.size):
        grey = to_grey(grey, np.float32)
    height, width = grey.shape
    rows, columns = np.arange(-radius, height + radius + 1), np.arange(-radius, width + radius)
    padded = grey.take(columns, axis=1, mode="clip").take(rows, axis=0, mode="clip").ravel()
    # In the unrolled image, one slice holds the same neighbour of every pixel.
    stride, near = len(columns), round(radius / 2**0.5)
    upper = [radius, near - near * stride, -radius * stride, -near - near * stride]
    first, size = radius * stride + radius, height * stride
    centres, codes = padded[first : first + size], np.zeros(size, np.uint8)
    for shift in reversed(upper + [-shift for shift in upper]):
        codes += codes  # doubles the worth of the bits so far
        codes += (padded[first + shift : first + shift + size] >= centres).view(np.uint8)
    return codes.reshape(height, stride)[:, :width]


class LBPHistograms(TransformerMixin, BaseEstimator):
    """Count the local binary patterns in each cell of a grid, and join the counts into a row.

    Parameters
    ----------
    radius : int
        How many pixels lie between a centre and its neighbours.
    grid : (rows, columns)
        More cells keep more of the layout, and forgive less movement.
    longest_side : int
        Images are first brought to one size, as by `Pixels`.

    References
    ----------
    Ahonen, Hadid and Pietikäinen, "Face description with local binary patterns", IEEE Trans.
    Pattern Analysis and Machine Intelligence 28(12), 2006.

    Examples
    --------
    >>> LBPHistograms(grid=(2, 2)).fit_transform([np.eye(20)]).shape
    (1, 236)
    """

    def __init__(
        self, radius: int = 3, grid: tuple[int, int] = (5, 3), longest_side: int = 128
    ) -> None:
        self.radius = radius
        self.grid = grid
        self.longest_side = longest_side

    def fit(self, images: Images, labels: object = None) -> Self:
        """Choose the common size."""
        if np.shape(self.grid) != (2,):
            raise ValueError(f"grid is {self.grid!r}, but should be (rows, columns), like (5, 3).")
        check_counts(grid_rows=self.grid[0], grid_columns=self.grid[1])
        self.shape_ = Pixels(self.longest_side).fit(images).shape_
        return self

    def transform(self, images: Images) -> Array:
        """Return `(n_images, 59 × n_cells)`, cell after cell. Each row sums to 1."""
        check_is_fitted(self)
        (height, width), (rows, columns) = self.shape_, self.grid
        cell_rows = np.arange(height) * rows // height
        cell_columns = np.arange(width) * columns // width
        # Each cell has its own range of bins, so that one count serves them all.
        first_bins = _N_BINS * (cell_rows[:, None] * columns + cell_columns)
        images = as_batch(images)
        counts = np.empty((len(images), _N_BINS * rows * columns))
        for row, bins in zip(counts, for_each_image(self._bins, images, "Finding patterns")):
            bins += first_bins
            row[:] = np.bincount(bins.ravel(), minlength=len(row))
        counts /= height * width
        return counts

    def _bins(self, image: Array) -> Array:
        if np.shape(image)[:2] != self.shape_:
            image = resize(image, (self.shape_[0], self.shape_[1]))
        return LBP_BINS.take(lbp_codes(image, self.radius))
