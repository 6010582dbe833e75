"""Count visual words in the whole image, in its quarters, in their quarters, and so on."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from coursekit.arrays import Array, Seed
from coursekit.features.bag_of_words import BagOfWords, Occurrences
from coursekit.features.describing import Describe
from coursekit.features.sift import root_sift
from coursekit.images import checked_shape


def pyramid_histogram(
    found: Occurrences, shape: tuple[int, ...], n_words: int, levels: int = 2
) -> Array:
    """Return the weighted counts of the words in every cell of every level, end to end.

    Level l cuts an image of `shape` into 2ˡ × 2ˡ cells, taken row by row. The finest level has
    weight ½, the one before it ¼, and so on; level 0 has the same weight as level 1. The result
    is divided by the number of patches, so that it sums to 1, or to 0 if there are none.

    >>> one_top_right = Occurrences(np.array([0]), np.array([[7.0, 2.0]]), np.array([4]))
    >>> pyramid_histogram(one_top_right, (10, 10), n_words=1, levels=1)
    array([0.5, 0. , 0.5, 0. , 0. ])
    """
    if not (isinstance(levels, Integral) and 0 <= levels <= 4):
        raise ValueError(
            f"levels is {levels!r}, but should be a whole number from 0, for a plain bag of words, "
            "to 4, for 16 × 16 cells. Try 2."
        )
    across_and_down = (found.positions + 0.5) / shape[1::-1]
    parts = []
    for level in range(levels + 1):
        side = 2**level
        # 1. Find each patch's cell.
        column, row = (across_and_down * side).astype(int).clip(0, side - 1).T
        cells = row * side + column
        # 2. Count the words in each cell.
        counts = np.bincount(cells * n_words + found.words, minlength=side * side * n_words)
        # 3. Give finer levels more weight.
        weight = 0.5 ** (levels - max(level, 1) + 1)
        parts.append(weight * counts)
    return np.concatenate(parts) / max(1, len(found))


class SpatialPyramid(BagOfWords):
    """A bag of words that also records roughly where each word was: see `pyramid_histogram`.

    `kernels.intersection` between two of its rows is the spatial pyramid match kernel.

    Parameters
    ----------
    levels : int
        The finest level. With 2 there are 1 + 4 + 16 cells, so a row has 21 × `n_words` values.
    n_words, describe, longest_side, n_jobs, random_state
        As in `BagOfWords`. None for `n_words` means 256 at most.

    References
    ----------
    Lazebnik, Schmid and Ponce, "Beyond bags of features: spatial pyramid matching for
    recognizing natural scene categories", CVPR 2006.

    Examples
    --------
    >>> from skimage import data
    >>> SpatialPyramid(n_words=10).fit_transform([data.brick(), data.grass()]).shape
    (2, 210)
    """

    def __init__(
        self,
        n_words: int | None = None,
        levels: int = 2,
        describe: Describe = root_sift,
        longest_side: int = 400,
        n_jobs: int | None = -1,
        random_state: Seed = 0,
    ) -> None:
        super().__init__(n_words, describe, True, longest_side, n_jobs, random_state)
        self.levels = levels

    def histogram(self, image: ArrayLike) -> Array:
        """Return one image's pyramid of histograms, in float32: the rows are long."""
        found = self.locate(image)
        row = pyramid_histogram(found, checked_shape(image), self.vocabulary_.n_words_, self.levels)
        return row.astype(np.float32)
