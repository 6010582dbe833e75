"""Local binary patterns: describe a pixel by which of its neighbours are at least as bright."""

import math
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from coursekit.arrays import Array, check_counts
from coursekit.features.pixels import Pixels, at_size
from coursekit.features.transformer import Transformer
from coursekit.images import Images, as_batch, to_grey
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
    padded = np.pad(grey, radius, mode="edge")

    codes = np.zeros((height, width), np.uint8)
    for bit in range(8):
        # 1. Shift the image, so that every pixel lies over its neighbour in this direction.
        angle = bit * math.pi / 4
        top = radius - round(radius * math.sin(angle))
        left = radius + round(radius * math.cos(angle))
        neighbours = padded[top : top + height, left : left + width]

        # 2. Where the neighbour is at least as bright, add its worth to the code.
        codes += (neighbours >= grey).astype(np.uint8) * 2**bit
    return codes


class LBPHistograms(Transformer):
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
        return LBP_BINS.take(lbp_codes(at_size(image, self.shape_), self.radius))
