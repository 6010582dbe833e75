"""What the lesson concludes about Fisherfaces and LBP, measured under real lamps."""

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.pipeline import Pipeline

from coursekit import datasets, evaluate, pipelines
from coursekit.datasets import Dataset


def _mean_scores(
    models: dict[str, Pipeline], splits: list[tuple[Dataset, Dataset]]
) -> dict[str, float]:
    scores = {}
    for name, model in models.items():
        each = [model.fit(a.images, a.labels).score(b.images, b.labels) for a, b in splits]
        scores[name] = float(np.mean(each))
    return scores


@evaluate.conclusion(
    "With the paper's n − c components, Fisherfaces beat eigenfaces, if each direction has "
    "length 1. Shrinkage does as well.",
    holds=lambda scores: (
        min(scores["with shrinkage"], scores["length 1"]) > scores["PCA alone"] + 0.05
        and scores["length 1"] > scores["divided by the spread"] + 0.1
    ),
)
def lengths() -> dict[str, float]:
    """The Yale faces, 15 people. Training is on five photographs of each, and testing on the rest,
    with no logarithm. Each score is a mean over ten splits.
    """
    yale = datasets.load("yale", longest_side=64)
    splits = [evaluate.split(yale, 5, seed) for seed in range(10)]

    def fisherfaces(shrinkage: float) -> Pipeline:
        model = pipelines.fisherfaces(shrinkage, logarithm=False)
        return model.set_params(pca__n_components=4 * len(yale.classes))

    scaled = LinearDiscriminantAnalysis(solver="eigen", shrinkage=1e-9)
    models = {
        "PCA alone": fisherfaces(1).set_params(fisher="passthrough"),
        "divided by the spread": fisherfaces(1).set_params(fisher=scaled),
        "length 1": fisherfaces(1e-9),
        "with shrinkage": fisherfaces(0.1),
    }
    return _mean_scores(models, splits)


@evaluate.conclusion(
    "With the logarithm, Fisherfaces cope with a side lamp that they were never shown.",
    holds=lambda scores: (
        scores["Fisherfaces"] > max(scores["eigenfaces"], scores["Fisherfaces, no logarithm"]) + 0.2
    ),
)
def side_lamp() -> dict[str, float]:
    """The Yale faces, 15 people. Training is on three photographs of each, lit from the front, and
    testing is under a real lamp to the left or right. Each score is a mean over ten splits.
    """
    yale = datasets.load("yale")
    side_lit = yale.subset(np.isin(yale.details["condition"], ["leftlight", "rightlight"]))
    front_lit = yale.subset(~np.isin(yale.groups, side_lit.groups))
    models = {
        "eigenfaces": pipelines.eigenfaces(),
        "Fisherfaces, no logarithm": pipelines.fisherfaces(logarithm=False),
        "Fisherfaces": pipelines.fisherfaces(),
        "LBP": pipelines.lbp(),
        "LBP, 14 × 14 cells": pipelines.lbp(grid=(14, 14)),
    }
    return _mean_scores(
        models, [(evaluate.split(front_lit, 3, seed)[0], side_lit) for seed in range(10)]
    )


@evaluate.conclusion(
    "In deep shadow LBP is far the best, if its grid is fine. Fisherfaces need to have been shown "
    "such lamps.",
    holds=lambda scores: (
        scores["LBP, 14 × 14 cells"] > max(scores["LBP, 5 × 3 cells"], scores["Fisherfaces"]) + 0.3
        and scores["Fisherfaces, shown all lamps"] > scores["Fisherfaces"] + 0.3
    ),
)
def deep_shadow() -> dict[str, float]:
    """Yale B: faces aligned by their eyes. Training is under lamps within 12° of the camera.
    Testing is under half of the lamps beyond 77°, those with a positive azimuth; the grid was
    chosen on the others. The last row trains under every lamp that is not tested.
    """
    yale = datasets.load("yale_b")
    azimuth, elevation = np.radians([yale.details["azimuth"], yale.details["elevation"]])
    angle = np.degrees(np.arccos(np.cos(azimuth) * np.cos(elevation)))
    is_test = (angle > 77) & (azimuth > 0)
    test = yale.subset(is_test)
    models = {
        "eigenfaces": pipelines.eigenfaces(),
        "Fisherfaces": pipelines.fisherfaces(),
        "LBP, 5 × 3 cells": pipelines.lbp(),
        "LBP, 14 × 14 cells": pipelines.lbp(grid=(14, 14)),
    }
    shown = {"Fisherfaces, shown all lamps": pipelines.fisherfaces()}
    scores = _mean_scores(models, [(yale.subset(angle < 12), test)])
    return scores | _mean_scores(shown, [(yale.subset(~is_test), test)])
