"""Intersect histograms that list only their filled bins."""

from collections import Counter

import numpy as np
from scipy.sparse import csr_array

from coursekit.arrays import Array


def intersections(queries: list[Counter[bytes]], references: list[Counter[bytes]]) -> Array:
    """Return `(q & v).total()` for every pair, by one sparse product.

    A count of n is written in unary, as 1s in the first n of its bin's columns. The dot product
    of two such counts is the smaller of them.
    """
    column_of: dict[tuple[bytes, int], int] = {}
    columns, row_starts = [], [0]
    for histogram in queries + references:
        for name, count in histogram.items():
            for digit in range(count):
                columns.append(column_of.setdefault((name, digit), len(column_of)))
        row_starts.append(len(columns))
    shape = len(queries) + len(references), len(column_of)
    unary = csr_array((np.ones(len(columns)), columns, row_starts), shape)
    return (unary[: len(queries)] @ unary[len(queries) :].T).toarray()
