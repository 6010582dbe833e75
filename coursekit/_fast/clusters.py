"""The two halves of a pass of k-means, as matrix products."""

import numpy as np
from scipy.sparse import csc_array

from coursekit.arrays import Array

_BATCH_SIZE = 512


def nearest_centres(points: Array, centres: Array) -> Array:
    """Return `cdist(points, centres).argmin(axis=1)`."""
    # ‖x − c‖² = ‖x‖² − 2(x·c − ½‖c‖²), so the nearest centre has the largest bracket.
    half_squares = np.vecdot(centres, centres) / 2
    nearest = np.empty(len(points), np.intp)
    for start in range(0, len(points), _BATCH_SIZE):
        scores = points[start : start + _BATCH_SIZE] @ centres.T
        scores -= half_squares
        nearest[start : start + _BATCH_SIZE] = scores.argmax(axis=1)
    return nearest


def cluster_sums(points: Array, clusters: Array, k: int) -> Array:
    """Return `points[clusters == i].sum(axis=0)` for each i below k, `(k, d)`."""
    n = len(points)
    # Column j has a single 1, in the row of point j's cluster.
    return csc_array((np.ones(n, points.dtype), clusters, np.arange(n + 1)), (k, n)) @ points
