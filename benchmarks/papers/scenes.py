"""Lazebnik, Schmid and Ponce's experiment on fifteen scenes, and the Georgia Tech assignment."""

from collections.abc import Mapping

import numpy as np
from scipy.ndimage import uniform_filter
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer

from benchmarks.papers import sharing
from benchmarks.papers.cache import Cache
from benchmarks.tables import mean_and_spread, table
from coursekit import datasets, distances, features, images, kernels, models, pipelines
from coursekit.arrays import Array
from coursekit.datasets import Dataset

STEP, PATCH = 8, 16
# The mean gradient, in shares of white for each pixel, below which a patch counts as weak.
WEAK = 0.01


def papers_sift(image: Array) -> features.LocalFeatures:
    """Describe every patch of the grid. A weak one keeps a length in proportion to its gradient."""
    grey = images.to_grey(image, np.float32)
    grid, found = features.sample_grid(grey, STEP, PATCH), features.dense_sift(grey, STEP, PATCH)
    columns, rows = np.ceil(found.positions).astype(int).T
    strengths = uniform_filter(np.hypot(*np.gradient(grey)), PATCH)[rows, columns]
    # dense_sift leaves out the blank patches. Here they stay, as zeros.
    is_found = np.isin(grid.positions @ (1, 1j), found.positions @ (1, 1j))
    descriptors = np.zeros((len(grid), 128), np.float32)
    descriptors[is_found] = found.descriptors * np.minimum(1, strengths / WEAK)[:, None]
    return features.LocalFeatures(descriptors, grid.positions, grid.sizes)


def _tiny(pictures: images.Images) -> Array:
    rows = images.as_rows([images.resize(images.to_grey(each), (16, 16)) for each in pictures])
    return rows - rows.mean(axis=1, keepdims=True)


def _recipe(n_words: int, levels: int) -> Pipeline:
    svm = models.SVM(kernels.intersection, C=10 if levels else 3)
    return make_pipeline(features.SpatialPyramid(n_words, levels, papers_sift), svm)


# The published accuracy in per cent, for each number of words and finest level.
PUBLISHED = {(200, 0): 72.2, (200, 2): 81.1, (400, 0): 74.8, (400, 2): 81.4}
TOPICS = make_pipeline(
    features.BagOfWords(200, papers_sift, normalise=False),
    models.PLSA(60, n_starts=1),
    models.SVM(kernels.intersection, C=3),
)
_WORDS = features.BagOfWords(200, features.dense_sift)
LADDER = {
    "Tiny images, nearest neighbour": (
        "18% to 25%",
        make_pipeline(FunctionTransformer(_tiny), Normalizer(), models.NearestNeighbours()),
    ),
    "Words, nearest neighbour": (
        "50% to 60%",
        make_pipeline(_WORDS, models.NearestNeighbours(distance=distances.l1)),
    ),
    "Words, linear SVM": (
        "60% to 70%",
        make_pipeline(_WORDS, Normalizer(), models.SVM(kernels.linear, C=3)),
    ),
}


def load() -> list[Dataset]:
    return [datasets.load("scenes15")]


def measure(cache: Cache, scenes: Dataset) -> dict[str, object]:
    """Return what the section's text needs."""
    theirs = {
        f"{words} words, {'pyramid' if levels else 'flat'}": (figure, _recipe(words, levels))
        for (words, levels), figure in PUBLISHED.items()
    } | {"200 words, as 60 pLSA topics": (63.3, TOPICS)}
    richer = {
        f"`spatial_pyramid({words})`": (figure, pipelines.spatial_pyramid(words))
        for (words, levels), figure in PUBLISHED.items()
        if levels
    }

    def beside_published(recognisers: dict[str, tuple[float, Pipeline]]) -> str:
        scores = _scores(recognisers, scenes, cache)
        rows = [
            [name, f"{figure}%", mean_and_spread(scores[name])]
            for name, (figure, _) in recognisers.items()
        ]
        return table(["Features", "Published", "Ours"], rows)

    rungs = [
        [name, LADDER[name][0], mean_and_spread(scores)]
        for name, scores in _scores(LADDER, scenes, cache).items()
    ]
    return {
        "n_images": len(scenes),
        "ladder": table(["Recogniser", "Students are told to expect", "Ours"], rungs),
        "their_recipe": beside_published(theirs),
        "richer": beside_published(richer),
    }


def _scores(
    rows: Mapping[str, tuple[object, Pipeline]], scenes: Dataset, cache: Cache
) -> dict[str, list[float]]:
    return sharing.scores({name: model for name, (_, model) in rows.items()}, scenes, cache)
