"""The passes that SIFT makes over every pixel."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from coursekit.arrays import Array


def gradients(grey: Array, margin: int) -> tuple[Array, Array]:
    """Return the two parts of `np.gradient(grey)`, each with `margin` zeros all round."""
    import cv2

    _keep_freed_memory()
    down = cv2.Sobel(grey, -1, 0, 1, ksize=1, scale=0.5, borderType=cv2.BORDER_REPLICATE)
    right = cv2.Sobel(grey, -1, 1, 0, ksize=1, scale=0.5, borderType=cv2.BORDER_REPLICATE)
    # At the edges, the difference spans one pixel and not two.
    down[[0, -1]] *= 2
    right[:, [0, -1]] *= 2
    border = (margin, margin, margin, margin, cv2.BORDER_CONSTANT)
    return cv2.copyMakeBorder(down, *border), cv2.copyMakeBorder(right, *border)


def direction_planes(right: Array, down: Array) -> Array:
    """Share each of `(h, w)` gradients between the two nearest of 8 directions: `(h, w, 8)`."""
    import cv2

    strength, direction = (part.ravel() for part in cv2.cartToPolar(right, down))
    direction *= 8 / (2 * np.pi)
    below = np.floor(direction)
    upper_share = strength * (direction - below)
    planes = np.zeros(8 * right.size, np.float32)
    starts, lower = np.arange(0, planes.size, 8), below.astype(np.int8)
    planes[starts + (lower & 7)] = strength - upper_share  # & 7 is a quicker % 8.
    planes[starts + ((lower + 1) & 7)] = upper_share
    return planes.reshape(*right.shape, 8)


def pool_cells(planes: Array, weights: Array, step: int, border: int = 0) -> Array:
    """Add up `(h, w, 8)` planes within each cell of each patch of a grid: `(n_patches, 128)`.

    `weights`, `(4, reach)`, says how much each row or column counts in each cell. A pixel's weight
    is its row's times its column's, so the double sum is two matrix products. The outermost
    `border` pixels are ignored.
    """
    planes = planes[border : planes.shape[0] - border, border : planes.shape[1] - border]
    height, width, _ = planes.shape
    reach = weights.shape[1]
    bands = sliding_window_view(planes.reshape(height, -1), reach, axis=0)[::step]
    cell_rows = (bands @ weights.T).reshape(-1, width, 8 * 4)
    windows = sliding_window_view(cell_rows, reach, axis=1)[:, ::step]
    cells = (weights @ windows.mT).reshape(len(bands), -1, 4, 8, 4)
    return np.moveaxis(cells, 4, 2).reshape(-1, 128)


@cache
def _keep_freed_memory() -> None:
    """Stop Linux from fetching new pages for every image, which takes longer than SIFT itself.

    Its allocator keeps spare memory up to twice the largest block that it has seen freed: see
    M_MMAP_THRESHOLD in `man mallopt`. This block is never touched, so it costs nothing.
    """
    np.empty(16_000_000, np.uint8)
