"""Distances between points, whose coordinates may have either sign."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from coursekit._fast import pairwise as fast
from coursekit.arrays import Array
from coursekit.distances.pairs import as_pair, is_large


def euclidean(queries: ArrayLike, references: ArrayLike) -> Array:
    """Return √Σ(q − v)² for every pair, `(n_queries, n_references)`.

    >>> euclidean([[0, 0]], [[3, 4], [0, 0]])
    array([[5., 0.]])
    """
    squares = squared_euclidean(queries, references)
    return np.sqrt(squares, out=squares)


def squared_euclidean(queries: ArrayLike, references: ArrayLike) -> Array:
    """Return Σ(q − v)² for every pair, `(n_queries, n_references)`.

    >>> squared_euclidean([[0, 0]], [[3, 4]])
    array([[25.]])
    """
    queries, references = as_pair(queries, references)

    def formula(q: Array, v: Array) -> Array:
        return np.sum((q - v) ** 2, axis=-1)

    if is_large(queries, references):
        return fast.squared_euclidean(queries, references, formula)
    return formula(queries[:, None], references)


def l1(queries: ArrayLike, references: ArrayLike) -> Array:
    """Return Σ|q − v| for every pair, `(n_queries, n_references)`.

    For histograms that sum to 1, this is 2 × (1 − their intersection).

    >>> l1([[0, 0]], [[3, 4]])
    array([[7.]])
    """
    return cdist(*as_pair(queries, references), "cityblock")


def circular(queries: ArrayLike, references: ArrayLike) -> Array:
    """Return the shorter way round a circle of length 1, as between hues, for every pair.

    Rows with several columns add up their arcs.

    >>> circular([[0.99]], [[0.01], [0.49]]).round(2)
    array([[0.02, 0.5 ]])
    """
    queries, references = as_pair(queries, references)
    result = np.zeros((len(queries), len(references)))
    for query, row in zip(queries, result):
        turns = query - references
        row[:] = np.abs(turns - turns.round()).sum(axis=1)
    return result
