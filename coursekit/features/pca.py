"""Principal component analysis, by the cheaper of its two eigenproblems."""

from numbers import Integral, Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from coursekit._fast.eigen import directions_from, largest_eigenpairs
from coursekit.arrays import Array, as_table
from coursekit.features.transformer import Transformer


class PCA(Transformer):
    """Find the directions in which rows of numbers vary most.

    Parameters
    ----------
    n_components : int, float or None
        How many directions to keep. A float between 0 and 1 keeps the fewest that explain that
        share of the variance. None keeps all in which the rows really vary: those whose
        variance stands clear of the rounding error in the largest.

    Attributes
    ----------
    mean_ : (n_features,) array
    components_ : (n_components_, n_features) array
        Orthonormal rows, the most variable first. The entry of largest size in each is positive.
    explained_variance_, explained_variance_ratio_ : (n_components_,) array
        The variance along each component (dividing by n − 1), and its share of the total.

    References
    ----------
    Turk and Pentland, "Eigenfaces for recognition", J. Cognitive Neuroscience 3(1), 1991.

    Examples
    --------
    >>> pca = PCA().fit([[0, 0], [3, 4], [6, 8]])
    >>> pca.components_, pca.explained_variance_
    (array([[0.6, 0.8]]), array([25.]))
    """

    def __init__(self, n_components: int | float | None = None) -> None:
        self.n_components = n_components

    def fit(self, rows: ArrayLike, labels: object = None) -> Self:
        """Learn the mean and the components of `rows`, `(n_samples, n_features)`."""
        table = as_table(rows)
        n_samples, n_features = table.shape
        if n_samples < 2 or n_features == 0:
            raise ValueError(f"PCA needs at least two rows of numbers, but got {table.shape}.")

        # 1. Centre the rows.
        mean = table.mean(axis=0, dtype=np.float64)
        centred = table - mean

        # 2. Form the scatter matrix. XXᵀ has the non-zero eigenvalues of XᵀX, and may be smaller.
        is_wide = n_samples < n_features
        scatter = centred @ centred.T if is_wide else centred.T @ centred
        total = np.trace(scatter)

        # 3. Find its eigenvalues and eigenvectors, the largest first.
        eigenvalues, eigenvectors = largest_eigenpairs(scatter, self.n_components)

        # 4. Choose how many to keep, of those that are more than rounding error.
        noise = max(
            eigenvalues[0] * max(table.shape) * np.finfo(float).eps,
            # Rounding in the input itself, and in its mean.
            n_samples * (mean @ mean) * max(np.finfo(table.dtype).eps, 1e-13) ** 2,
        )
        kept = self._count_kept(eigenvalues[eigenvalues > noise] / total)

        # 5. An eigenvector of XᵀX is a component. One of XXᵀ, u, gives the component Xᵀu/√λ.
        eigenvalues, components = directions_from(centred, eigenvalues, eigenvectors, kept)

        self.mean_ = mean
        self.components_ = _fix_signs(np.ascontiguousarray(components))
        self.explained_variance_ = eigenvalues / (n_samples - 1)
        self.explained_variance_ratio_ = eigenvalues / total
        self.n_components_, self.n_features_in_ = kept, n_features
        return self

    def transform(self, rows: ArrayLike) -> Array:
        """Return each row's weights, its coordinates along the components."""
        check_is_fitted(self)
        return (as_table(rows, width=self.n_features_in_) - self.mean_) @ self.components_.T

    def inverse_transform(self, weights: ArrayLike) -> Array:
        """Rebuild rows from their weights, `(n_samples, n_components_)`."""
        check_is_fitted(self)
        return as_table(weights, "weights", self.n_components_) @ self.components_ + self.mean_

    def reconstruction_error(self, rows: ArrayLike) -> Array:
        """Return the distance from each row to its reconstruction, `(n_samples,)`.

        For eigenfaces, this is the distance from face space.
        """
        return np.linalg.norm(as_table(rows) - self.inverse_transform(self.transform(rows)), axis=1)

    def _count_kept(self, shares: Array) -> int:
        """Apply `n_components` to the real directions' shares of the variance."""
        wanted, most = self.n_components, len(shares)
        if most == 0:
            raise ValueError("These rows are all the same, so they vary in no direction.")
        if wanted is None:
            return most
        if isinstance(wanted, Integral) and wanted > most:
            raise ValueError(
                f"You asked for {wanted} components, but these rows vary in only {most} "
                f"directions, so {most} is the most there can be. Ask for fewer, or add rows."
            )
        if isinstance(wanted, Integral) and wanted > 0:
            return int(wanted)
        if isinstance(wanted, Real) and 0 < wanted < 1:
            return min(most, int(np.searchsorted(shares.cumsum(), wanted)) + 1)
        raise ValueError(
            f"n_components is {wanted!r}. It should be a whole number from 1 up, "
            "a share of the variance such as 0.95, or None for all."
        )


def _fix_signs(components: Array) -> Array:
    """Make each row's largest entry positive, in place; among near ties, the first decides."""
    for component in components:
        sizes = np.abs(component)
        if component[np.argmax(sizes >= sizes.max() * (1 - 1e-9))] < 0:
            component *= -1
    return components
