"""The passes that SIFT makes over every pixel, in float32."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import as_strided

from coursekit.arrays import Array


def padded_gradients(grey: Array, margin: int) -> Array:
    """Return `np.gradient(grey)`, each part with `margin` zeros all round."""
    height, width = grey.shape
    padded = np.zeros((2, height + 2 * margin, width + 2 * margin), grey.dtype)
    down, right = padded[:, margin : margin + height, margin : margin + width]
    np.subtract(grey[2:], grey[:-2], out=down[1:-1])
    np.subtract(grey[:, 2:], grey[:, :-2], out=right[:, 1:-1])
    padded *= 0.5
    down[0], down[-1] = grey[1] - grey[0], grey[-1] - grey[-2]
    right[:, 0], right[:, -1] = grey[:, 1] - grey[:, 0], grey[:, -1] - grey[:, -2]
    return padded


def direction_planes(right: Array, down: Array) -> Array:
    """Share each of `(h, w)` gradients between the two nearest of 8 directions: `(h, w, 8)`."""
    import cv2

    _keep_freed_memory()
    polar: tuple[Array, Array] = cv2.cartToPolar(right, down)
    strength, direction = polar[0].ravel(), polar[1].ravel()
    direction *= 8 / (2 * np.pi)
    below = np.floor(direction)
    upper_share = np.subtract(direction, below, out=direction)
    upper_share *= strength
    lower_share = np.subtract(strength, upper_share, out=strength)
    planes = np.zeros(8 * right.size, np.float32)
    starts, lower = np.arange(0, planes.size, 8), below.astype(np.int8)
    planes[starts + (lower & 7)] = lower_share  # & 7 is a quicker % 8.
    starts += (lower + 1) & 7
    planes[starts] = upper_share
    return planes.reshape(*right.shape, 8)


def pool_cells(planes: Array, weights: Array, step: int, border: int = 0) -> Array:
    """Add up `(h, w, 8)` planes within each cell of each patch of a grid: `(n_patches, 128)`.

    `weights`, `(4, reach)`, says how much each row or column counts in each cell. A pixel's weight
    is its row's times its column's, so the double sum is two matrix products. The outermost
    `border` pixels are ignored.
    """
    import cv2

    planes = planes[border : planes.shape[0] - border, border : planes.shape[1] - border]
    height, width, _ = planes.shape
    cell_rows = _pool_rows(planes.reshape(height, -1), weights, step)
    by_column = cv2.transpose(cell_rows.reshape(-1, width, 8))
    cells = _pool_rows(by_column.reshape(width, -1), weights, step)
    # Reordering is quicker with each cell's 8 floats viewed as one item of 32 bytes.
    items = cells.view("V32").reshape(len(cells), 4, len(cell_rows), 4)
    return np.ascontiguousarray(items.transpose(2, 0, 3, 1)).view(np.float32).reshape(-1, 128)


def _pool_rows(table: Array, weights: Array, step: int) -> Array:
    """Return 4 weighted sums of the rows of each band of `table`: `(n_bands, 4, n_columns)`."""
    reach = weights.shape[1]
    shape = ((len(table) - reach) // step + 1, reach, table.shape[1])
    bands = as_strided(table, shape, (step * table.strides[0], *table.strides), writeable=False)
    return weights @ bands


@cache
def _keep_freed_memory() -> None:
    """Stop Linux from fetching new pages for every image, which takes longer than SIFT itself.

    Its allocator keeps spare memory up to twice the largest block that it has seen freed: see
    M_MMAP_THRESHOLD in `man mallopt`. This block is never touched, so it costs nothing.
    """
    np.empty(16_000_000, np.uint8)
