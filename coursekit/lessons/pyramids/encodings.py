"""Word counts against Fisher vectors, with everything else kept the same."""

from collections.abc import Sequence

import numpy as np
from sklearn.metrics import balanced_accuracy_score
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import normalize
from sklearn.svm import SVC

from coursekit import features
from coursekit.arrays import Array
from coursekit.datasets import Dataset

_SAMPLE_SIZE = 5000


def compare(
    dataset: Dataset, sizes: Sequence[int], splits: Sequence[tuple[Array, Array]]
) -> dict[str, Array]:
    """Return each encoding's balanced accuracy, `(len(sizes), len(splits))`.

    The descriptors are RootSIFT, shortened to 24 numbers. The PCA, the words, the Gaussians and
    the SVM's C all come from each split's training images.
    """
    described = [features.root_sift(image, step=8).descriptors for image in dataset.images]
    scores = np.empty((2, len(sizes), len(splits)))
    for column, split in enumerate(splits):
        training = np.vstack([described[i] for i in split[0]])
        training = training[:: max(1, len(training) // _SAMPLE_SIZE)]
        pca = features.PCA(24).fit(training)
        sample, sets = pca.transform(training), [pca.transform(each) for each in described]
        for row, k in enumerate(sizes):
            words = features.Vocabulary(k).fit(sample)
            soft = GaussianMixture(k, covariance_type="diag", tol=0.05, random_state=0).fit(sample)
            vectors = [features.fisher_vector(each, soft).ravel() for each in sets]
            counts = [np.bincount(words.predict(each), minlength=k) for each in sets]
            for which, rows in enumerate([vectors, counts]):
                scores[which, row, column] = _accuracy(np.array(rows), dataset.labels, *split)
    return {"Fisher vector": scores[0], "word counts": scores[1]}


def _accuracy(rows: Array, labels: Array, known: Array, unseen: Array) -> float:
    rows = normalize(np.sign(rows) * np.sqrt(np.abs(rows)))
    products = rows @ rows[known].T
    svm = SVC(kernel="precomputed", class_weight="balanced")
    search = GridSearchCV(svm, {"C": [1, 10, 100]}, scoring="balanced_accuracy", cv=3)
    search.fit(products[known], labels[known])
    return balanced_accuracy_score(labels[unseen], search.predict(products[unseen]))


def means(scores: dict[str, Array], sizes: Sequence[int]) -> dict[str, float]:
    """Return the mean of `compare`'s scores over the splits, named by encoding and size."""
    return {
        f"{name}, k = {k}": float(table[row].mean())
        for row, k in enumerate(sizes)
        for name, table in scores.items()
    }
