"""What the lesson concludes about splits and about colour, measured on real photographs."""

from dataclasses import replace

import numpy as np
from sklearn.pipeline import Pipeline

from coursekit import datasets, evaluate, pipelines
from coursekit.datasets import Dataset
from coursekit.evaluate.conclusions import CALTECH_CLASSES


def _mean_score(model: Pipeline, data: Dataset, per_class: int) -> float:
    splits = (evaluate.split(data, per_class, seed) for seed in range(10))
    scores = [model.fit(a.images, a.labels).score(b.images, b.labels) for a, b in splits]
    return float(np.mean(scores))


@evaluate.conclusion(
    "Splitting picture by picture flatters a recogniser of categories.",
    holds=lambda scores: scores["every shot on its own"] > scores["groups kept whole"] + 0.1,
)
def leak() -> dict[str, float]:
    """Colour histograms on ETH-80: eight categories, 50 views of each, half of them for
    training. A group is all the views of one object. Each score is a mean over ten splits.
    """
    eth = datasets.load("eth80", per_class=50, longest_side=64)
    shuffled = replace(eth, groups=np.arange(len(eth)))
    return {
        "every shot on its own": _mean_score(pipelines.colour_histogram(), shuffled, 25),
        "groups kept whole": _mean_score(pipelines.colour_histogram(), eth, 25),
    }


@evaluate.conclusion(
    "Colour finds one object again under the same lamp. For a category, even LBP does better.",
    holds=lambda scores: (
        scores["one object: colour"] > max(0.9, scores["one object: LBP"])
        and scores["a category: LBP"] > scores["a category: colour"] + 0.1
    ),
)
def no_winner() -> dict[str, float]:
    """Objects: 30 from COIL-100, under one lamp and on black, trained on 4 of 12 views.
    Categories: 20 from Caltech-101, trained on 10 of 20 photographs. Means over ten splits.
    """
    coil = datasets.load("coil100", per_class=12, longest_side=64)
    caltech = datasets.load("caltech101", per_class=20, longest_side=96)
    scores = {}
    for task, data, per_class in [
        ("one object", coil.subset(np.isin(coil.labels, [f"obj{n}" for n in range(1, 31)])), 4),
        ("a category", caltech.subset(np.isin(caltech.labels, CALTECH_CLASSES)), 10),
    ]:
        for name, model in ("colour", pipelines.colour_histogram()), ("LBP", pipelines.lbp()):
            scores[f"{task}: {name}"] = _mean_score(model, data, per_class)
    return scores
