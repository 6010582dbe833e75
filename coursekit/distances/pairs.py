"""What distances and kernels share: checking and sizing two tables."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from coursekit.arrays import Array, as_table

Pairwise = Callable[[Array, Array], Array]

_MOST_TERMS = 20_000


def as_pair(
    queries: ArrayLike, references: ArrayLike, keep_float32: bool = False
) -> tuple[Array, Array]:
    """Return two tables whose rows have one length, as float64 unless both are float32 to keep."""
    first, second = as_table(queries, "queries"), as_table(references, "references")
    if first.shape[1] != second.shape[1]:
        raise ValueError(
            f"Each query has {first.shape[1]} values, but each reference has {second.shape[1]}. "
            "Compute both in the same way, with the same image size or number of bins."
        )
    dtype = np.result_type(first, second) if keep_float32 else np.float64
    return first.astype(dtype, copy=False), second.astype(dtype, copy=False)


def as_histograms(
    queries: ArrayLike, references: ArrayLike, keep_float32: bool = False
) -> tuple[Array, Array]:
    """Like `as_pair`, for measures that make sense only on counts or shares."""
    pair = as_pair(queries, references, keep_float32)
    for name, table in zip(("queries", "references"), pair):
        if (lowest := table.min(initial=0)) < 0:
            raise ValueError(
                f"This measure compares histograms, whose bins are 0 or more, but the {name} go "
                f"down to {lowest:g}. For values of either sign, such as PCA weights, use "
                "distances.euclidean, distances.l1 or a kernel built on them."
            )
    return pair


def is_large(queries: Array, references: Array) -> bool:
    """Say whether the terms of all pairs, in all columns, are too many to hold at once."""
    return len(queries) * references.size > _MOST_TERMS
