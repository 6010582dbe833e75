"""Distances between histograms that compare each bin only with its counterpart."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import rel_entr

from coursekit._fast import pairwise as fast
from coursekit.arrays import Array
from coursekit.distances.pairs import as_histograms, is_large


def chi_square(queries: ArrayLike, references: ArrayLike) -> Array:
    """Return Σ(q − v)²/(q + v) for every pair, `(n_queries, n_references)`.

    There is no factor of ½, and a bin that is empty in both adds 0. Two float32 tables are
    compared in float32, which is twice as quick and good to about five digits.

    >>> chi_square([[1, 0, 0]], [[0, 1, 0], [1, 0, 0]])
    array([[2., 0.]])
    """
    queries, references = as_histograms(queries, references, keep_float32=True)

    def formula(q: Array, v: Array) -> Array:
        totals = np.where(q + v > 0, q + v, 1)  # An empty bin adds 0/1.
        return np.sum((q - v) ** 2 / totals, axis=-1, dtype=float)

    if is_large(queries, references):
        return fast.chi_square(queries, references, formula)
    return formula(queries[:, None], references)


def kl(queries: ArrayLike, references: ArrayLike, smoothing: float = 0.0) -> Array:
    """Return the Kullback–Leibler divergence Σ q log(q/v), `(n_queries, n_references)`.

    It is meant for rows that sum to 1, and uses natural logarithms. It is not symmetric, and it
    is infinite if the query fills a bin that the reference leaves empty.

    Parameters
    ----------
    smoothing : float from 0 to 1
        First spread this share of each row evenly over its bins, so that none is empty.

    References
    ----------
    Kullback and Leibler, "On information and sufficiency", Ann. Math. Statistics 22(1), 1951.

    Examples
    --------
    >>> kl([[1, 0]], [[0.5, 0.5], [0, 1]]).round(3)
    array([[0.693,   inf]])
    """
    if not 0 <= smoothing <= 1:
        raise ValueError(f"smoothing is a share from 0 to 1, such as 0.01, but it is {smoothing}.")
    queries, references = as_histograms(queries, references)
    if smoothing > 0:
        queries = (1 - smoothing) * queries + smoothing * queries.mean(1, keepdims=True)
        references = (1 - smoothing) * references + smoothing * references.mean(1, keepdims=True)

    def formula(q: Array, v: Array) -> Array:
        # rel_entr(q, v) is q log(q/v), and 0 where q is 0.
        return np.sum(rel_entr(q, v), axis=-1)

    if is_large(queries, references):
        return fast.kl(queries, references, formula)
    return formula(queries[:, None], references)


def jeffrey(queries: ArrayLike, references: ArrayLike) -> Array:
    """Return Σ q log(q/m) + v log(v/m), with m = (q + v)/2, `(n_queries, n_references)`.

    Unlike `kl`, it is symmetric and always finite. It is twice the Jensen–Shannon divergence;
    some books give the name to KL(q, v) + KL(v, q) instead.

    References
    ----------
    Rubner, Tomasi and Guibas, "The earth mover's distance as a metric for image retrieval",
    International Journal of Computer Vision 40(2), 2000.

    Examples
    --------
    >>> jeffrey([[1, 0]], [[0, 1], [1, 0]]).round(3)
    array([[1.386, 0.   ]])
    """
    queries, references = as_histograms(queries, references)

    def formula(q: Array, v: Array) -> Array:
        # rel_entr(q, m) is q log(q/m). Doubling q and m, then halving, stops m underflowing to 0.
        terms = (rel_entr(2 * q, q + v) + rel_entr(2 * v, q + v)) / 2
        return np.sum(terms, axis=-1).clip(min=0)

    if is_large(queries, references):
        return fast.jeffrey(queries, references, formula)
    return formula(queries[:, None], references)
