"""How alike two rows of numbers are: larger is closer.

Every kernel takes `(queries, references)` and returns `(n_queries, n_references)`. All are
positive semi-definite, as a support vector machine needs.
"""

from numbers import Real
from typing import Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, clone

from coursekit import distances
from coursekit._fast import pairwise as fast
from coursekit.arrays import Array, as_table
from coursekit.distances.checks import check_is_distance, check_is_function, compare
from coursekit.distances.pairs import Pairwise, as_histograms, as_pair, is_large

Kernel = TypeVar("Kernel")


def _similarity(kernel: Kernel) -> Kernel:
    """Declare that larger means closer, which `models.NearestNeighbours` needs to know."""
    kernel.is_similarity = True  # type: ignore[attr-defined]
    return kernel


@_similarity
def linear(queries: ArrayLike, references: ArrayLike) -> Array:
    """Return the dot product q·v for every pair. Two float32 tables are multiplied in float32.

    >>> linear([[1, 2]], [[3, 4]])
    array([[11.]])
    """
    queries, references = as_pair(queries, references, keep_float32=True)
    return (queries @ references.T).astype(np.float64, copy=False)


@_similarity
def intersection(queries: ArrayLike, references: ArrayLike) -> Array:
    """Return Σ min(q, v) for every pair: what two histograms have in common.

    Two float32 tables are compared in float32, which is quicker and good to about five digits.

    References
    ----------
    Swain and Ballard, "Color indexing", International Journal of Computer Vision 7(1), 1991.

    Examples
    --------
    >>> intersection([[3, 1, 0]], [[2, 2, 5]])
    array([[3.]])
    """
    queries, references = as_histograms(queries, references, keep_float32=True)
    if is_large(queries, references):
        return fast.intersection(queries, references)
    return np.sum(np.minimum(queries[:, None], references), axis=-1, dtype=float)


@_similarity
class Gaussian(BaseEstimator):
    """The generalised Gaussian kernel exp(−D/width). Call it like any other kernel.

    D is the distance as it stands: nothing is squared for you. Not every distance gives a
    positive semi-definite kernel, so it is first tried on a few rows.

    Parameters
    ----------
    distance : function
        `distances.squared_euclidean`, `l1`, `chi_square`, `jeffrey`, a `partial` of
        `quadratic_form` that gives its `similarity`, or your own.
    width : float or None
        scikit-learn's `gamma` is 1/width. With None, `fit` takes the mean of D between training
        rows (300 of them, if there are more). `models.SVM` calls `fit` for you.

    Attributes
    ----------
    width_ : float

    References
    ----------
    Zhang, Marszałek, Lazebnik and Schmid, "Local features and kernels for classification of
    texture and object categories", International Journal of Computer Vision 73(2), 2007.

    Examples
    --------
    >>> Gaussian(width=25)([[0, 0]], [[0, 0], [3, 4]]).round(3)
    array([[1.   , 0.368]])
    >>> Gaussian(distances.chi_square).fit([[1, 0], [0, 1]]).width_
    2.0
    """

    def __init__(
        self, distance: Pairwise = distances.squared_euclidean, width: float | None = None
    ) -> None:
        self.distance = distance
        self.width = width

    def fit(self, rows: ArrayLike, labels: object = None) -> Self:
        """Learn the width from the training rows, unless one was given."""
        table = as_table(rows)
        self._check(table)
        if self.width is not None:
            self.width_ = self.width
            return self
        sample = _evenly_spaced(table, 300)
        total = float(compare(self.distance, sample, sample).sum())
        n_pairs = len(sample) * (len(sample) - 1)
        # Rows that are all the same suit any width.
        self.width_ = total / n_pairs if total > 0 else 1.0
        return self

    def __call__(self, queries: ArrayLike, references: ArrayLike) -> Array:
        queries, references = as_pair(queries, references)
        if not hasattr(self, "width_"):
            self._check(references)
        width = self.width or getattr(self, "width_", None)
        if width is None:
            raise ValueError(
                "This kernel has no width yet. Give one, as in Gaussian(width=2), or learn it "
                "from the training rows with Gaussian().fit(training_rows)."
            )
        exponents = self.distance(queries, references) / -width
        return np.exp(exponents, out=exponents)

    def _check(self, rows: Array) -> None:
        if not (self.width is None or (isinstance(self.width, Real) and self.width > 0)):
            raise ValueError(
                f"width is {self.width!r}, but should be above 0, or None to learn it."
            )
        check_is_function(self.distance, "distance", "distances.l1")
        if len(rows) < 2:
            return
        check_is_distance(self.distance, rows, "A similarity may serve as a kernel by itself.")
        sample = _evenly_spaced(rows, 40)
        if not _gives_a_kernel(compare(self.distance, sample, sample)):
            raise ValueError(
                "Over this distance, exp(−D/width) is not positive semi-definite at every width, "
                "as a kernel must be. Use distances.squared_euclidean, l1, chi_square or jeffrey."
            )


def _evenly_spaced(rows: Array, count: int) -> Array:
    chosen = np.linspace(0, len(rows) - 1, min(len(rows), count), dtype=int)
    return rows[chosen].astype(np.float64)


def _gives_a_kernel(table: Array) -> bool:
    """Say whether a table holds the squared distances of some points (Schoenberg's condition)."""
    if not np.isfinite(table).all():
        return False
    tolerance = 1e-5 * np.abs(table).max()
    if not np.allclose(table, table.T, atol=tolerance):
        return False
    # These would be the points' dot products, with the first point as the origin.
    products = (table[:, :1] + table[:1] - table) / 2
    return bool(np.linalg.eigvalsh(products).min() >= -tolerance)


def is_kernel(measure: object) -> bool:
    """Say whether `measure` is one of this module's kernels.

    >>> is_kernel(intersection), is_kernel(Gaussian()), is_kernel(distances.l1)
    (True, True, False)
    """
    return getattr(measure, "is_similarity", False)


def fitted(kernel: Pairwise, training_rows: Array) -> Pairwise:
    """Return `kernel` ready to call: a fitted copy, if it has anything to learn."""
    return clone(kernel).fit(training_rows) if hasattr(kernel, "fit") else kernel


def induced_distance(queries: ArrayLike, references: ArrayLike, kernel: Pairwise) -> Array:
    """Return (K(q, q) + K(v, v))/2 − K(q, v): half the squared distance in the kernel's space.

    >>> induced_distance([[0.75, 0.25]], [[0.5, 0.5]], intersection)
    array([[0.25]])
    """
    queries, references = as_pair(queries, references)
    sizes = _with_themselves(kernel, queries) / 2, _with_themselves(kernel, references) / 2
    result = sizes[0][:, None] - kernel(queries, references)
    result += sizes[1]
    # What is left between twins is rounding error.
    result[result < 1e-12 * sizes[1]] = 0
    return result


def _with_themselves(kernel: Pairwise, rows: Array) -> Array:
    batches = np.array_split(rows, len(rows) // 32 + 1)
    return np.concatenate([kernel(batch, batch).diagonal() for batch in batches])
