"""Distances between large tables, rearranged as matrix products and sums over filled bins.

The rearranged forms subtract large numbers, which leaves little but rounding error between near
twins. Each therefore takes the plain `formula(q, v)`, and uses it for those pairs.
"""

from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import cdist

from coursekit._fast.sums import sum_over_filled_bins
from coursekit.arrays import Array

Formula = Callable[[Array, Array], Array]


def squared_euclidean(queries: Array, references: Array, formula: Formula) -> Array:
    """‖q − v‖² = ‖q‖² + ‖v‖² − 2 q·v, and one matrix product gives every q·v."""
    if queries.shape[1] <= 16 or len(queries) == 1:
        return cdist(queries, references, "sqeuclidean")
    sizes = np.vecdot(queries, queries), np.vecdot(references, references)
    result = queries @ references.T
    result *= -2
    return _add_sizes(result, queries, references, sizes, formula)


def quadratic_form(queries: Array, references: Array, matrix: Array, formula: Formula) -> Array:
    """For a symmetric A, (q − v)ᵀA(q − v) = qᵀAq + vᵀAv − 2 qᵀAv."""
    blurred = queries @ matrix
    sizes = np.vecdot(blurred, queries), np.vecdot(references @ matrix, references)
    return _add_sizes((-2 * blurred) @ references.T, queries, references, sizes, formula)


def intersection(queries: Array, references: Array) -> Array:
    """A bin that the query leaves empty adds nothing to Σ min(q, v)."""
    return sum_over_filled_bins(queries, references, lambda q, v, out: np.minimum(q, v, out=out))


def chi_square(queries: Array, references: Array, formula: Formula) -> Array:
    """(q − v)²/(q + v) = q + v − 4/(1/q + 1/v), and the last part is 0 if either bin is empty."""
    with np.errstate(divide="ignore", over="ignore"):
        result = sum_over_filled_bins(queries, references, _reciprocal_of_sum, _reciprocal)
    result *= -4
    totals = queries.sum(axis=1), references.sum(axis=1)
    return _add_sizes(result, queries, references, totals, formula)


def kl(queries: Array, references: Array, formula: Formula) -> Array:
    """Σ q log(q/v) = Σ q log q − Σ q log v, and the second sum is a matrix product."""
    result = queries @ -_log_or_zero(references).T
    result += np.vecdot(queries, _log_or_zero(queries))[:, None]
    result[(queries > 0).astype(np.float32) @ (references == 0).T > 0] = np.inf
    totals = queries.sum(axis=1), references.sum(axis=1)
    return _recompute_close_pairs(result, queries, references, totals, formula)


def jeffrey(queries: Array, references: Array, formula: Formula) -> Array:
    """With s = q + v, a bin adds s log 2 + q log q + v log v − s log s.

    Only the last logarithm depends on the pair, and where q = 0 it cancels against v log v.
    """
    result = -sum_over_filled_bins(queries, references, _sum_times_its_log, _above_zero)
    result += np.sign(queries) @ (_log_or_zero(references) * references).T
    totals = queries.sum(axis=1), references.sum(axis=1)
    result += (np.log(2) * totals[0] + np.vecdot(queries, _log_or_zero(queries)))[:, None]
    result += np.log(2) * totals[1]
    return _recompute_close_pairs(result, queries, references, totals, formula)


def _add_sizes(
    result: Array, queries: Array, references: Array, sizes: tuple[Array, Array], formula: Formula
) -> Array:
    result += sizes[0][:, None]
    result += sizes[1]
    return _recompute_close_pairs(result, queries, references, sizes, formula)


def _recompute_close_pairs(
    result: Array, queries: Array, references: Array, sizes: tuple[Array, Array], formula: Formula
) -> Array:
    """Use `formula`, in place, where `result` is a tiny share of the two rows' `sizes`."""
    share = 1e-2 if queries.dtype == np.float32 else 1e-6
    limits = share * sizes[0], share * sizes[1]
    may_be_close = result.min(axis=1, initial=np.inf) < limits[0] + limits[1].max(initial=0)
    for index in np.flatnonzero(may_be_close):
        close = np.flatnonzero(result[index] < limits[0][index] + limits[1])
        result[index, close] = formula(queries[index], references[close])
    return result


def _reciprocal(rows: Array) -> Array:
    sizes = np.abs(rows)  # or −0.0 would give −∞
    return np.divide(1, sizes, out=sizes)


def _reciprocal_of_sum(q: Array, v: Array, out: Array) -> Array:
    return np.divide(1, np.add(q, v, out=out), out=out)


def _above_zero(rows: Array) -> Array:
    return rows + 1e-300  # keeps the logarithm finite where both bins are empty


def _sum_times_its_log(q: Array, v: Array, out: Array) -> Array:
    np.add(q, v, out=out)
    out *= np.log(out)
    return out


def _log_or_zero(rows: Array) -> Array:
    ones_for_zeros = np.where(rows == 0, 1, rows)
    return np.log(ones_for_zeros, out=ones_for_zeros)
