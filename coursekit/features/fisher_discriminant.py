"""The two steps that turn eigenfaces into Fisherfaces: a logarithm, and Fisher's discriminant."""

import warnings
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_is_fitted

from coursekit.arrays import Array, as_table, check_labels
from coursekit.features.transformer import Transformer

# Keeps black finite, and stops the logarithm from magnifying the noise in deep shadow.
_FLOOR = 0.05


def log_brightness(rows: ArrayLike) -> Array:
    """Return log(pixel + 0.05) for rows of pixels in [0, 1], less each row's own mean.

    A lamp multiplies the pixels, so it adds to their logarithms, and adds much the same for every
    face. A linear method can learn to ignore that. The mean holds the lamp's overall strength.

    >>> log_brightness([[0.05, 0.35], [0.15, 0.75]]).round(2)
    array([[-0.69,  0.69],
           [-0.69,  0.69]])
    """
    table = as_table(rows)
    if (table < 0).any():
        raise ValueError(
            f"Pixels run from 0 to 1, but these rows go down to {table.min():g}. "
            "Take the logarithm before centring or PCA."
        )
    logs = np.log(table + _FLOOR)
    return logs - logs.mean(axis=1, keepdims=True)


class FisherDiscriminant(Transformer):
    """Project onto the directions that separate the classes most, relative to their own spread.

    scikit-learn does the work. This adds the checks that a small training set needs.

    Parameters
    ----------
    shrinkage : float above 0, up to 1
        How far the spread within the classes is blended with an equal spread in all directions.
        Without it, directions in which the few examples agree by luck would look perfect.

    Attributes
    ----------
    components_ : (n_classes − 1, n_features) array, or fewer rows if there are fewer features
        The best direction first. Each has length 1, as in the paper.

    References
    ----------
    Belhumeur, Hespanha and Kriegman, "Eigenfaces vs. Fisherfaces", IEEE Trans. Pattern Analysis
    and Machine Intelligence 19(7), 1997.

    Examples
    --------
    >>> rows = [[-9, 0], [9, 0], [-9, 1], [9, 1]]
    >>> abs(FisherDiscriminant().fit(rows, ["a", "a", "b", "b"]).components_).round(1)
    array([[0., 1.]])
    """

    def __init__(self, shrinkage: float = 0.1) -> None:
        self.shrinkage = shrinkage

    def fit(self, rows: ArrayLike, labels: ArrayLike) -> Self:
        """Learn the directions from `rows`, `(n_samples, n_features)`, and their labels."""
        check_labels(labels)
        table, labels = as_table(rows), np.asarray(labels)
        if not 0 < self.shrinkage <= 1:
            raise ValueError(f"shrinkage is {self.shrinkage}, but should be above 0 and at most 1.")
        if labels.shape != (len(table),):
            raise ValueError(f"{len(table)} rows need one label each, not shape {labels.shape}.")
        classes, firsts, members = np.unique(labels, return_index=True, return_inverse=True)
        if len(classes) < 2 or np.allclose(table, table[firsts][members], 0, 1e-9 * np.ptp(table)):
            raise ValueError(
                "Fisher's discriminant needs two or more classes, and two different examples of "
                f"at least one. I was given {len(table)} examples of {len(classes)} classes. "
                "Add images, or use pipelines.lbp, which works from one image of each."
            )
        analysis = LinearDiscriminantAnalysis(solver="eigen", shrinkage=self.shrinkage)
        with warnings.catch_warnings():
            # A class with one example has a mean and no spread, which does no harm.
            warnings.filterwarnings("ignore", "Only one sample available")
            analysis.fit(table, labels)
        # scikit-learn divides each direction by the spread along it, which magnifies those whose
        # spread is small by luck.
        self.components_ = normalize(analysis.scalings_.T[: len(classes) - 1])
        return self

    def transform(self, rows: ArrayLike) -> Array:
        """Return each row's position along each direction."""
        check_is_fitted(self)
        return as_table(rows, width=self.components_.shape[1]) @ self.components_.T
