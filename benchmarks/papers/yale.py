"""Belhumeur, Hespanha and Kriegman's comparison of eigenfaces and Fisherfaces."""

from dataclasses import replace
from functools import partial
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, normalize, scale

from benchmarks.papers.cache import Cache
from benchmarks.tables import mean_and_spread, table
from coursekit import datasets, evaluate, features, models, pipelines
from coursekit.arrays import Array
from coursekit.datasets import Dataset

N_SPLITS = 10
# In the centred copies, this rectangle runs from brow to chin of the mean face.
CENTRED_SHAPE, CLOSE_CROP = (231, 195), np.s_[82:200, 50:146]


class PapersFisher(TransformerMixin, BaseEstimator):
    """Keep n − c principal components of n images in c classes, then find c − 1 discriminants."""

    def __init__(self, unit_length: bool = True) -> None:
        self.unit_length = unit_length

    def fit(self, rows: Array, labels: Array) -> Self:
        n_classes = len(np.unique(labels))
        self.pca_ = features.PCA(len(rows) - n_classes).fit(rows)
        analysis = LinearDiscriminantAnalysis(solver="eigen").fit(self.pca_.transform(rows), labels)
        directions = analysis.scalings_.T[: n_classes - 1]
        self.directions_ = normalize(directions) if self.unit_length else directions
        return self

    def transform(self, rows: Array) -> Array:
        return self.pca_.transform(rows) @ self.directions_.T


def _papers(*steps: BaseEstimator) -> Pipeline:
    standardise = FunctionTransformer(partial(scale, axis=1))
    return make_pipeline(features.Pixels(), standardise, *steps, models.NearestNeighbours())


# Each has its published error on the two crops, in per cent.
METHODS: dict[str, tuple[Pipeline, dict[str, float]]] = {
    "Eigenfaces, 30 components": (
        _papers(features.PCA(30)),
        {"close crop": 24.4, "full face": 19.4},
    ),
    "Eigenfaces, 30 after the first three": (
        _papers(features.PCA(33), FunctionTransformer(lambda weights: weights[:, 3:])),
        {"close crop": 15.3, "full face": 10.8},
    ),
    "Fisherfaces": (_papers(PapersFisher()), {"close crop": 7.3, "full face": 0.6}),
    "Fisherfaces, scaled as scikit-learn leaves them": (_papers(PapersFisher(False)), {}),
    "The course's `fisherfaces()`": (pipelines.fisherfaces(), {}),
}
PIPELINES = {
    "`eigenfaces()`": pipelines.eigenfaces(),
    "`fisherfaces(logarithm=False)`": pipelines.fisherfaces(logarithm=False),
    "`fisherfaces()`": pipelines.fisherfaces(),
    "`lbp()`": pipelines.lbp(),
}


def load() -> list[Dataset]:
    return [datasets.load("yale")]


def measure(cache: Cache, yale: Dataset) -> dict[str, object]:
    """Return what the section's text needs."""
    distinct = yale.subset(np.sort(np.unique(yale.groups, return_index=True)[1]))
    height, width = np.shape(yale.images[0])
    crops = {"close crop": _crop(distinct, CLOSE_CROP)} if (height, width) == CENTRED_SHAPE else {}
    crops["full face"] = _crop(distinct, np.s_[:, :])
    rows = []
    for name, (model, published) in METHODS.items():
        row = [name]
        for crop, data in crops.items():
            wrong = cache.get((name, crop), partial(mistakes, model, data))
            share = wrong / len(data)
            error = np.sqrt(share * (1 - share) / len(data))
            row += [
                f"{published[crop]}%" if published else "",
                f"{share:.1%} ± {100 * error:.1f} ({wrong})",
            ]
        rows.append(row)
    header = ["Method", *(f"{whose}, {crop}" for crop in crops for whose in ("Published", "Ours"))]
    return {
        "errors": table(header, rows),
        "few_examples": _few_examples(cache, yale),
        "height": height,
        "width": width,
        "n_images": len(yale),
        "n_distinct": len(distinct),
    }


def mistakes(model: Pipeline, data: Dataset) -> int:
    """Count the images that are misnamed when each in turn is left out of training."""
    predicted = cross_val_predict(model, data.images, data.labels, cv=LeaveOneOut())
    return int((predicted != data.labels).sum())


def _crop(data: Dataset, rectangle: tuple[slice, slice]) -> Dataset:
    pixels = features.Pixels(64)
    rows = pixels.fit_transform([image[rectangle] for image in data.images])
    return replace(data, images=rows.reshape(-1, *pixels.shape_))


def _few_examples(cache: Cache, yale: Dataset) -> str:
    """Return the table of accuracies with three training photographs a person."""
    side_lit = yale.subset(np.isin(yale.details["condition"], ["leftlight", "rightlight"]))
    front_lit = yale.subset(~np.isin(yale.groups, side_lit.groups))
    trials = {
        "Drawn at random; tested on the rest": [
            evaluate.split(yale, 3, seed) for seed in range(N_SPLITS)
        ],
        "Lit from the front; tested on side light": [
            (evaluate.split(front_lit, 3, seed)[0], side_lit) for seed in range(N_SPLITS)
        ],
    }
    rows = [
        [trial]
        + [
            mean_and_spread(cache.get((name, trial), partial(_accuracies, model, splits)))
            for name, model in PIPELINES.items()
        ]
        for trial, splits in trials.items()
    ]
    return table(["Training photographs", *PIPELINES], rows)


def _accuracies(model: Pipeline, splits: list[tuple[Dataset, Dataset]]) -> list[float]:
    return [
        clone(model).fit(train.images, train.labels).score(test.images, test.labels)
        for train, test in splits
    ]
