"""PCA from the eigenvectors of XXᵀ or XᵀX, as accurate as an SVD of X and several times quicker."""

from numbers import Integral

import numpy as np
from scipy import linalg

from coursekit.arrays import Array

# Forming XXᵀ or XᵀX squares the rounding error. Below this share of the largest eigenvalue,
# that would show in the components, so an SVD finds those again.
_SMALLEST_SAFE_SHARE = 1e-8


def largest_eigenpairs(scatter: Array, wanted: object) -> tuple[Array, Array]:
    """Return `np.linalg.eigh(scatter)`, largest first; only `wanted` of them, if that is a few."""
    size = len(scatter)
    if isinstance(wanted, Integral) and 0 < int(wanted) < size / 8:
        values, vectors = linalg.eigh(scatter, subset_by_index=(size - int(wanted), size - 1))
        if values[0] >= _SMALLEST_SAFE_SHARE * values[-1]:
            return values[::-1], vectors[:, ::-1]
    values, vectors = np.linalg.eigh(scatter)
    return values[::-1], vectors[:, ::-1]


def directions_from(
    centred: Array, eigenvalues: Array, eigenvectors: Array, count: int
) -> tuple[Array, Array]:
    """Return the first `count` squared singular values of `centred`, and their directions."""
    n_safe = int(np.sum(eigenvalues[:count] >= _SMALLEST_SAFE_SHARE * eigenvalues[0]))
    eigenvalues, components = eigenvalues[:n_safe], eigenvectors[:, :n_safe].T
    if len(centred) < centred.shape[1]:
        components = (components / np.sqrt(eigenvalues)[:, None]) @ centred
    if n_safe == count:
        return eigenvalues, components
    values, directions = _faint_directions(centred, components, eigenvectors[:, n_safe:].T)
    return np.r_[eigenvalues, values][:count], np.r_[components, directions][:count]


def _faint_directions(centred: Array, components: Array, others: Array) -> tuple[Array, Array]:
    """Return the eigenvalues and directions that are left after the safe `components`.

    Rounding has mixed the `others` among the eigenvectors with each other, but together they
    still span the right space. So an SVD is needed only of the part of the rows that lies in it.
    """
    if len(centred) < centred.shape[1]:
        rest = others @ centred
        rest -= rest @ components.T @ components
        _, singular_values, directions = np.linalg.svd(rest, full_matrices=False)
        return singular_values**2, directions
    _, singular_values, rotation = np.linalg.svd(centred @ others.T, full_matrices=False)
    return singular_values**2, rotation @ others
