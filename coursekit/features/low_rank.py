"""Robust PCA: split a table into a part of low rank and a few large errors."""

import numpy as np
from numpy.typing import ArrayLike

from coursekit.arrays import Array, as_table
from coursekit.progress import progress

# The two parts may miss the rows by this share of their length. The gap falls with the threshold,
# so that takes about 50 rounds.
_TOLERANCE = 1e-6
_MOST_ROUNDS = 100


def robust_pca(rows: ArrayLike, penalty: float | None = None) -> tuple[Array, Array]:
    """Return `(low_rank, sparse)`, two tables that add up to `rows`, `(n, d)`.

    This is principal component pursuit. It minimises the sum of the singular values of `low_rank`
    plus `penalty` times the sum of the sizes of the entries of `sparse`, by Lin, Chen and Ma's
    inexact augmented Lagrangian method. The rows are not centred, so a mean adds 1 to the rank.

    Parameters
    ----------
    penalty : float or None
        The higher it is, the fewer entries are called errors. None means 1/√max(n, d).

    References
    ----------
    Candès, Li, Ma and Wright, "Robust principal component analysis?", J. ACM 58(3), 2011.

    Examples
    --------
    >>> rows = np.ones((20, 20))
    >>> rows[3, 4] = 9
    >>> low_rank, sparse = robust_pca(rows)
    >>> print(low_rank[3, 4].round(2), sparse[3, 4].round(2))
    1.0 8.0
    """
    table = as_table(rows).astype(np.float64)
    if penalty is not None and not penalty > 0:
        raise ValueError(f"penalty is {penalty}, but should be above 0, or None.")
    sparse, multipliers = np.zeros_like(table), np.zeros_like(table)
    if not table.any():
        return table, sparse
    penalty = penalty or max(table.shape) ** -0.5
    threshold = 0.8 * np.linalg.norm(table, 2)
    for _ in progress(range(_MOST_ROUNDS), "Separating the errors"):
        # 1. The low-rank part takes what the errors leave, with its singular values shrunk.
        low_rank = _shrink_singular_values(table - sparse + multipliers, threshold)

        # 2. The errors take what remains, with each entry shrunk towards 0 (soft thresholding).
        remainder = table - low_rank + multipliers
        sparse = remainder - remainder.clip(-penalty * threshold, penalty * threshold)
        if np.linalg.norm(table - low_rank - sparse) < _TOLERANCE * np.linalg.norm(table):
            break

        # 3. What neither took becomes the scaled Lagrange multipliers, and the threshold falls.
        multipliers, threshold = (remainder - sparse) / 1.25, threshold / 1.25
    return low_rank, sparse


def _shrink_singular_values(table: Array, amount: float) -> Array:
    """Lower each singular value by `amount`, stopping at 0.

    As in `PCA`, the small matrix XXᵀ has the squared singular values, and is quicker than the SVD.
    """
    if len(table) > table.shape[1]:
        return _shrink_singular_values(table.T, amount).T
    squares, vectors = np.linalg.eigh(table @ table.T)
    kept = 1 - amount / np.sqrt(squares.clip(amount**2))
    return (vectors * kept) @ vectors.T @ table
