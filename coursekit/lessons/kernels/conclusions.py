"""What the lesson concludes about kernels, measured on real photographs."""

from collections.abc import Mapping

import numpy as np
from sklearn.model_selection import GridSearchCV

from coursekit import datasets, distances, evaluate, features, kernels, models


def _on_caltech(describe: features.Pixels | features.ColourHistogram, searches: Mapping) -> dict:
    """Return each search's mean test accuracy, with its settings chosen on the training rows."""
    caltech = datasets.load("caltech101")
    scores: dict[str, list[float]] = {name: [] for name in searches}
    for seed in range(10):
        train, test = evaluate.split(caltech, train_per_class=15, random_state=seed)
        rows, test_rows = describe.fit_transform(train.images), describe.transform(test.images)
        for name, search in searches.items():
            scores[name].append(search.fit(rows, train.labels).score(test_rows, test.labels))
    return {name: float(np.mean(each)) for name, each in scores.items()}


def _svm(kernel: distances.Pairwise) -> GridSearchCV:
    return GridSearchCV(models.SVM(kernel, strategy="one-against-one"), {"C": [10, 100]}, cv=3)


@evaluate.conclusion(
    "On the same pixels, a Gaussian SVM beats nearest neighbours.",
    holds=lambda scores: scores["SVM"] > scores["nearest neighbours"] + 0.03,
)
def better_than_neighbours() -> dict[str, float]:
    """20 classes of Caltech-101, as small grey images, with 15 of each class for training. k and
    C are chosen by cross-validation. Each score is a mean over ten splits.
    """
    neighbours = GridSearchCV(models.NearestNeighbours(), {"k": [1, 3, 5]}, cv=3)
    searches = {"nearest neighbours": neighbours, "SVM": _svm(kernels.Gaussian())}
    return _on_caltech(features.Pixels(), searches)


@evaluate.conclusion(
    "On colour histograms, intersection and chi-square beat the linear and Gaussian kernels.",
    holds=lambda scores: (
        min(scores["intersection"], scores["chi-square"])
        > max(scores["linear"], scores["Gaussian"]) + 0.02
    ),
)
def histogram_kernels() -> dict[str, float]:
    """20 classes of Caltech-101, with 15 photographs of each for training. C is chosen by
    cross-validation. Each score is a mean over ten splits.
    """
    searches = {
        "linear": _svm(kernels.linear),
        "Gaussian": _svm(kernels.Gaussian()),
        "intersection": _svm(kernels.intersection),
        "chi-square": _svm(kernels.Gaussian(distances.chi_square)),
    }
    return _on_caltech(features.ColourHistogram(), searches)
