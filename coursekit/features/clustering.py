"""k-means, for vocabularies: it is given few passes, and skips scikit-learn's checks."""

from collections.abc import Sequence

import numpy as np

from coursekit._fast.clusters import cluster_sums, nearest_centres
from coursekit.arrays import Array


def k_means(points: Array, centres: Array, n_passes: int, batch_sizes: Sequence[int] = ()) -> Array:
    """Return `centres`, `(k, d)`, moved to fit `points`, `(n, d)`.

    A step is first taken on each of some small batches: the next few points, which should be in
    random order. Then come `n_passes` of plain k-means, on all of them.

    >>> k_means(np.array([[0.0], [2], [10], [12]]), np.array([[0.0], [2]]), n_passes=2)
    array([[ 1.],
           [11.]])
    """
    # 1. Early steps move the centres far, and a small batch shows the way as well as a large one.
    start = 0
    for size in batch_sizes:
        batch = points.take(start + np.arange(min(size, len(points))), axis=0, mode="wrap")
        counts, offsets = _assign(batch, centres)
        # k-means creeps the same way for many passes, so go half as far again; but less far for
        # a centre with few members, whose mean is mostly chance.
        centres = centres + 1.5 * offsets / (counts + 5)
        start += size

    # 2. Give each point to its nearest centre, and move each centre to the mean of its members.
    for _ in range(n_passes):
        counts, offsets = _assign(points, centres)
        centres = centres + offsets / np.maximum(counts, 1)
    return centres


def _assign(points: Array, centres: Array) -> tuple[Array, Array]:
    """Return each centre's number of members, `(k, 1)`, and Σ (member − centre), `(k, d)`."""
    nearest = nearest_centres(points, centres)
    counts = np.bincount(nearest, minlength=len(centres)).astype(points.dtype)[:, None]
    return counts, cluster_sums(points, nearest, len(centres)) - counts * centres
