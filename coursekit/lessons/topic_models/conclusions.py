"""What the lesson concludes about topic models, measured on real photographs."""

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.cluster import KMeans
from sklearn.metrics.cluster import contingency_matrix
from sklearn.preprocessing import normalize

from coursekit import datasets, evaluate, features, models
from coursekit.arrays import Array

SIVICS_FOUR = ["Faces", "Motorbikes", "airplanes", "car_side"]
LESS_ALIKE = ["butterfly", "chair", "cup", "elephant", "kangaroo", "starfish"]


def agreement(labels: Array, groups: Array) -> float:
    """Return the share that is right, under the best one-to-one pairing of groups with labels."""
    table = contingency_matrix(labels, groups)
    return float(table[linear_sum_assignment(table, maximize=True)].sum() / table.sum())


def _discover(classes: list[str]) -> dict[str, float]:
    caltech = datasets.load("caltech101", per_class=60)
    chosen = caltech.subset(np.isin(caltech.labels, classes))
    counts = features.BagOfWords(256, normalise=False).fit_transform(chosen.images)
    roots = np.sqrt(normalize(counts, "l1"))
    runs = []
    for seed in range(10):
        model = models.PLSA(len(classes), n_starts=4, random_state=seed).fit(counts)
        clusters = KMeans(len(classes), n_init=4, random_state=seed).fit_predict(roots)
        groupings = model.mixtures_.argmax(axis=1), clusters
        runs.append([agreement(chosen.labels, groups) for groups in groupings])
    return dict(zip(["pLSA", "k-means"], np.mean(runs, axis=0).tolist()))


@evaluate.conclusion(
    "With no labels, pLSA finds a few categories that each look alike. So does k-means.",
    holds=lambda scores: scores["pLSA"] > 0.8 and scores["k-means"] > 0.75,
)
def four_categories() -> dict[str, float]:
    """Caltech-101: 60 photographs each of faces, motorbikes, aeroplanes and cars, in 256 words. A
    score is the agreement with the labels, as a mean over ten runs of four starts each.
    """
    return _discover(SIVICS_FOUR)


@evaluate.conclusion(
    "Categories that vary a great deal are mostly not found, by either method.",
    holds=lambda scores: max(scores.values()) < 0.6,
)
def varied_categories() -> dict[str, float]:
    """Caltech-101: up to 60 photographs each of butterflies, chairs, cups, elephants, kangaroos and
    starfish, in 256 words. A score is the agreement with the labels, as a mean over ten runs.
    """
    return _discover(LESS_ALIKE)
