"""SIFT: describe a patch by the directions of its gradients, in each of 4 × 4 cells.

A descriptor's 128 numbers reshape to (cell row, cell column, direction). Direction k holds the
gradients that point k × 45° from the x axis towards the y axis, which is clockwise on screen.

References
----------
Lowe, "Distinctive image features from scale-invariant keypoints", IJCV 60(2), 2004.
"""

from collections.abc import Sequence
from functools import cache
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from coursekit._fast.sift import direction_planes, padded_gradients, pool_cells
from coursekit.arrays import Array
from coursekit.features.patches import LocalFeatures, cut_patches
from coursekit.features.sampling import Regions, grid_positions
from coursekit.images import to_grey

# A patch is blank if its gradients are weaker than a slope of about a tenth of a grey level
# in each pixel.
_BLANK = 0.1 / 255


def dense_sift(image: ArrayLike, step: int = 8, patch: int | Sequence[int] = 16) -> LocalFeatures:
    """Describe the squares of `sample_grid(image, step, patch)`, leaving out the blank ones.

    Given several sizes of `patch`, it lists the grid of each in turn.

    Returns
    -------
    LocalFeatures
        With `descriptors`, `(n, 128)` rows of length 1, and `positions`, `(n, 2)` centres as
        (x, y). An image that is blank, or smaller than a patch, has n = 0.

    Examples
    --------
    >>> brighter_to_the_right = np.tile(np.linspace(0, 1, 24), (16, 1))
    >>> found = dense_sift(brighter_to_the_right)
    >>> found.positions
    array([[ 7.5,  7.5],
           [15.5,  7.5]])
    >>> found.descriptors[0].reshape(16, 8).argmax(axis=1)
    array([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
    """
    grey = to_grey(image, np.float32)
    patches = np.ravel(patch).tolist()
    grids = [grid_positions(grey.shape, step, side) for side in patches]
    if (smallest := min(patches, default=0)) < 4:
        raise ValueError(f"A patch has 4 × 4 cells, so needs 4 pixels or more, not {smallest}.")
    positions = np.concatenate(grids)
    sizes = np.repeat(patches, [len(grid) for grid in grids])
    if len(positions) == 0:
        return LocalFeatures(np.empty((0, 128), np.float32), positions, sizes)

    # 1. Measure the gradient at every pixel. The outer cells reach past the edge, where it is 0.
    margin = _margin(max(patches))
    down, right = padded_gradients(grey, margin)

    # 2. Share each gradient's strength between the two nearest of 8 directions: (h, w, 8).
    planes = direction_planes(right, down)

    # 3. Add up each direction within each of a patch's 4 × 4 cells: 128 numbers for a patch.
    histograms = [
        pool_cells(planes, _cell_weights(side), step, border=margin - _margin(side))
        for side in patches
        if side <= min(grey.shape)
    ]

    # 4. Drop the blank patches, cap the strongest bins, and scale each row to length 1.
    return _normalise(np.concatenate(histograms), positions, sizes)


def root_sift(
    image: ArrayLike, step: int | None = None, patch: int | Sequence[int] = 16
) -> LocalFeatures:
    """Take `dense_sift`, scale each descriptor to a sum of 1, and take square roots.

    Euclidean distance then gives weak directions a fairer weight. With no `step`, the grid gets
    finer as the image gets smaller: 8 pixels for 256 × 256 or more, and 4 for 128 × 128.

    References
    ----------
    Arandjelović and Zisserman, "Three things everyone should know to improve object
    retrieval", CVPR 2012.
    """
    grey = to_grey(image, np.float32)
    if step is None:
        step = min(8, max(2, round(np.sqrt(grey.size) / 32)))
    found = dense_sift(grey, step, patch)
    # The roots' squared length is the row's sum, so scaling them to length 1 scales that sum to 1.
    roots = np.sqrt(found.descriptors, out=found.descriptors)
    roots /= _lengths(roots)
    return LocalFeatures(roots, found.positions, found.sizes)


def describe_sift(image: ArrayLike, regions: Regions) -> LocalFeatures:
    """Describe any regions, of any size, slant or rotation, leaving out the blank ones."""
    # 1. Resample each region to 16 pixels, within a tile of 24: the outer cells reach beyond it.
    tiles = cut_patches(to_grey(image), Regions(regions.positions, regions.frames * 1.5), 24)

    # 2. Take gradients, directions and cells as `dense_sift` does, for a batch of tiles at a time.
    histograms = np.empty((len(regions), 128), np.float32)
    for start in range(0, len(regions), 64):
        batch = tiles[start : start + 64].astype(np.float32)
        down, right = np.array(np.gradient(batch, axis=(1, 2)))[..., 2:-2, 2:-2]
        planes = direction_planes(right.reshape(-1, 20), down.reshape(-1, 20))
        histograms[start : start + 64] = pool_cells(planes, _cell_weights(16), step=20)

    # 3. Drop the blank patches, cap the strongest bins, and scale each row to length 1.
    return _normalise(histograms, regions.positions, regions.sizes)


def _margin(patch: int) -> int:
    """Return how far the outer cells reach beyond the patch: half a cell, in whole pixels."""
    return ceil(patch / 8)


@cache
def _cell_weights(patch: int) -> Array:
    """Return how much each pixel along a patch counts in each of 4 cells, `(4, reach)`.

    A pixel is shared between the two nearest cells, so the outer ones reach half a cell beyond
    the patch. A Gaussian favours the middle. The weights add up to 1.
    """
    reach = patch + 2 * _margin(patch)
    in_cells = (np.arange(reach) - (reach - 1) / 2) / (patch / 4)
    shares = np.maximum(0, 1 - np.abs(in_cells - np.array([[-1.5], [-0.5], [0.5], [1.5]])))
    weights = shares * np.exp(-(in_cells**2) / 8)
    return (weights / weights.sum()).astype(np.float32)


def _normalise(histograms: Array, positions: Array, sizes: Array) -> LocalFeatures:
    """Cap each row at 0.2 of its length, so that no edge dominates; then scale it to length 1."""
    lengths = _lengths(histograms)
    # An even slope fills 16 bins with a sixteenth each, which has a length of a quarter.
    kept = lengths[:, 0] > _BLANK / 4
    if not kept.all():
        histograms, lengths = histograms[kept], lengths[kept]
        positions, sizes = positions[kept], sizes[kept]
    descriptors = np.minimum(histograms, 0.2 * lengths, out=histograms)
    descriptors /= _lengths(descriptors)
    return LocalFeatures(descriptors, positions, sizes)


def _lengths(rows: Array) -> Array:
    return np.sqrt(np.vecdot(rows, rows))[:, None]
