"""The least-squares SVM: a kernel classifier that one system of linear equations trains."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg
from sklearn.utils.validation import check_is_fitted

from coursekit.arrays import Array
from coursekit.distances import Pairwise
from coursekit.models.examples import compare_in_batches
from coursekit.models.svm import SVM


class LeastSquaresSVM(SVM):
    """Make each class's score as near as it can be to 1 on its own rows, and to 0 on the rest.

    An `SVM` pays only for rows inside the margin. This pays the square of every row's error, on
    either side, so every training row has a say. A class with half the average number of rows
    counts double, and aims at 2 in place of 1, or the large classes would outscore it.

    Parameters
    ----------
    kernel, C
        As in `SVM`.

    Attributes
    ----------
    classes_ : (n_classes,) array
    rows_ : (n_samples, n_features) array
    coefficients_, offsets_ : (n_samples, n_classes) and (n_classes,) arrays
        The scores are `kernel_(new_rows, rows_) @ coefficients_ + offsets_`.

    References
    ----------
    Suykens and Vandewalle, "Least squares support vector machine classifiers", Neural Processing
    Letters 9(3), 1999.

    Examples
    --------
    >>> from coursekit import kernels
    >>> model = LeastSquaresSVM(kernels.linear).fit([[0], [2]], ["low", "high"])
    >>> model.predict([[0.9], [1.1]]).tolist()
    ['low', 'high']
    """

    def __init__(self, kernel: Pairwise | None = None, C: float = 10.0) -> None:
        super().__init__(kernel, C, class_weight="balanced")

    def fit(self, rows: ArrayLike, labels: ArrayLike) -> Self:
        """Learn from `rows`, `(n_samples, n_features)`: features, and not a kernel matrix."""
        # 1. Compare every training row with every other.
        table, targets, weights, matrix = self._set_up(rows, labels)

        # 2. Write an equation for each row's scores. 1/C on the diagonal lets them miss a little.
        matrix += np.diag(1 / (self.C * weights))
        wanted = np.eye(len(self.classes_))[targets] * weights[:, None]

        # 3. Solve. One more equation, that a class's coefficients add up to 0, settles its offset.
        ones = np.ones((len(table), 1))
        solution = linalg.solve(
            np.block([[matrix, ones], [ones.T, 0]]),
            np.pad(wanted, ((0, 1), (0, 0))),
            assume_a="sym",
        )
        self.coefficients_, self.offsets_ = solution[:-1], solution[-1]
        self.rows_ = table
        return self

    def decision_function(self, rows: ArrayLike) -> Array:
        """Return a score for each class, `(n_rows, n_classes)`. The largest wins.

        With two classes it is `(n_rows,)`, and above 0 means `classes_[1]`.
        """
        check_is_fitted(self)
        batches = compare_in_batches(self.kernel_, rows, self.rows_)
        scores = np.vstack([batch @ self.coefficients_ for batch in batches]) + self.offsets_
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores
