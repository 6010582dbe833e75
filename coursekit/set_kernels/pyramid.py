"""The pyramid match: features are partners once they share a cell of an ever coarser grid.

No two features are ever compared, so the time is linear in their number.

References
----------
Grauman and Darrell, "The pyramid match kernel: discriminative classification with sets of image
features", ICCV 2005.
"""

from collections import Counter
from numbers import Integral

import numpy as np

from coursekit._fast.counters import intersections
from coursekit.arrays import Array, check_positive
from coursekit.set_kernels.sets import Sets, as_sets


def pyramid_match(
    queries: Sets, references: Sets, extent: float = 1.0, levels: int = 5, normalise: bool = True
) -> Array:
    """Return Σ Nᵢ/2ⁱ, where Nᵢ pairs first meet in grid i, and grid 0 is the finest.

    Parameters
    ----------
    extent : float
        Every coordinate lies between 0 and this, which is the side of the coarsest cell.
    levels : int
        How many times that cell is halved. There are `levels + 1` grids.
    normalise : bool
        Divide by the root of the product of the sets' sizes, so that a set scores 1 with itself.

    Examples
    --------
    >>> pyramid_match([[[0], [3], [6]]], [[[0], [2], [5]]], extent=8, levels=3, normalise=False)
    array([[1.75]])
    """
    first, second = as_sets(queries, references)

    # 1. Count each set's features in the cells of each grid, and intersect the histograms.
    matches = _matches_in_each_grid(first, second, extent, levels)

    # 2. Pairs that share a cell also share every coarser one, so keep only each grid's new pairs.
    new_matches = np.diff(matches, prepend=0)

    # 3. A pair's weight halves each time that the cell's side doubles.
    scores = new_matches @ 0.5 ** np.arange(levels + 1)
    if not normalise:
        return scores

    # 4. Take away the advantage of large sets.
    sizes = np.outer([len(each) for each in first], [len(each) for each in second])
    return scores / np.sqrt(sizes.clip(min=1))


def pyramid_match_cost(
    queries: Sets, references: Sets, extent: float = 1.0, levels: int = 5
) -> Array:
    """Charge each pair the L1 distance across its cell: never less than `optimal_matching`.

    >>> pyramid_match_cost([[[0], [3], [6]]], [[[0], [2], [5]]], extent=8, levels=3)
    array([[7.]])
    """
    first, second = as_sets(queries, references)
    new_matches = np.diff(_matches_in_each_grid(first, second, extent, levels), prepend=0)
    cell_sides = extent * 0.5 ** np.arange(levels, -1, -1)
    n_dimensions = first[0].shape[1]
    return new_matches @ (n_dimensions * cell_sides)


def _matches_in_each_grid(
    first: list[Array], second: list[Array], extent: float, levels: int
) -> Array:
    """Return how many pairs share a cell of each grid, `(n_queries, n_references, levels + 1)`."""
    check_positive("extent", extent)
    if not (isinstance(levels, Integral) and 0 <= levels <= 30):
        raise ValueError(f"levels is {levels!r}, but should be a whole number from 0 to 30. Try 5.")
    for features in first + second:
        if features.size and not 0 <= features.min() <= features.max() <= extent:
            raise ValueError(
                f"These features run from {features.min():g} to {features.max():g}, but the grids "
                f"cover 0 to {extent:g}. Give a larger extent, or rescale every set with one "
                "sklearn.preprocessing.MinMaxScaler(clip=True)."
            )
    matches = np.empty((len(first), len(second), levels + 1), int)
    for level in range(levels + 1):
        per_side = 2 ** (levels - level)
        matches[..., level] = intersections(
            [_histogram(each / extent, per_side) for each in first],
            [_histogram(each / extent, per_side) for each in second],
        )
    return matches


def _histogram(features: Array, per_side: int) -> Counter[bytes]:
    """Count the features in each cell. Empty cells, which are nearly all, are not listed."""
    cells = (features * per_side).astype(np.int32).clip(max=per_side - 1)
    return Counter(cell.tobytes() for cell in cells)
