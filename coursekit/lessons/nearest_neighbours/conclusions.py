"""What the lesson concludes about nearest neighbours, measured on real photographs."""

import numpy as np

from coursekit import datasets, evaluate, features
from coursekit.arrays import Array
from coursekit.datasets import Dataset
from coursekit.models import NearestNeighbours


def _accuracy(data: Dataset, rows: Array, k: int = 1, careless: float = 0) -> float:
    """Return the mean over ten rounds of five folds. The share `careless` gets random labels."""
    scores = []
    for seed in range(10):
        random = np.random.default_rng(seed)
        is_spoilt = random.random(len(data)) < careless
        told = np.where(is_spoilt, random.choice(data.classes, len(data)), data.labels)
        for kept, held in evaluate.folds(data, 5, seed):
            model = NearestNeighbours(k).fit(rows[kept], told[kept])
            scores.append(model.score(rows[held], data.labels[held]))
    return float(np.mean(scores))


@evaluate.conclusion(
    "Wrong labels hurt one neighbour far more than they hurt a vote.",
    holds=lambda scores: (
        scores["true labels, k = 1"] - scores["careless labels, k = 1"]
        > scores["true labels, k = 9"] - scores["careless labels, k = 9"] + 0.05
    ),
)
def wrong_labels() -> dict[str, float]:
    """ETH-80: photographs of eight categories, as grey pixels. These are accuracies on unseen
    objects, over ten rounds of five folds. The careless labeller gives a fifth a random label.
    """
    eth = datasets.load("eth80", longest_side=64)
    rows = features.Pixels().fit_transform(eth.images)
    return {
        f"{name} labels, k = {k}": _accuracy(eth, rows, k, share)
        for name, share in {"true": 0, "careless": 0.2}.items()
        for k in (1, 9)
    }


@evaluate.conclusion(
    "Features that say nothing about the label spoil a nearest-neighbour classifier.",
    holds=lambda scores: scores["with noise"] < scores["pixels alone"] - 0.1,
)
def useless_features() -> dict[str, float]:
    """ETH-80: photographs of eight categories, as grey pixels, alone and with eight times as many
    pixels of noise. These are accuracies on unseen objects, over ten rounds of five folds.
    """
    eth = datasets.load("eth80", longest_side=64)
    rows = features.Pixels().fit_transform(eth.images)
    noise = np.random.default_rng(0).random((len(rows), 8 * rows.shape[1]), np.float32)
    return {
        "pixels alone": _accuracy(eth, rows),
        "with noise": _accuracy(eth, np.hstack([rows, noise])),
    }
