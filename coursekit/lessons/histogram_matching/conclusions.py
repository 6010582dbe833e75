"""What the lesson concludes about colour histograms, measured on real photographs."""

import numpy as np
from sklearn.pipeline import Pipeline

from coursekit import challenges, datasets, distances, evaluate, features, images, pipelines
from coursekit.datasets import Dataset
from coursekit.models import NearestNeighbours


def _coil() -> Dataset:
    """The first 30 objects of COIL-100, every 30°."""
    coil = datasets.load("coil100")
    numbers = np.array([int(str(label).removeprefix("obj")) for label in coil.labels])
    return coil.subset((numbers <= 30) & (coil.details["azimuth"] % 30 == 10))


def _coil_halves() -> tuple[Dataset, Dataset]:
    """Four views of each object to store, and the four that are 30° further on."""
    coil = _coil()
    turn = coil.details["azimuth"] % 90
    return coil.subset(turn == 10), coil.subset(turn == 40)


def _from_one_view(coil: Dataset, rows: np.ndarray, distance: distances.Pairwise) -> float:
    """Store each direction in turn, and return the mean accuracy on all the others."""
    azimuth, scores = coil.details["azimuth"], []
    for angle in np.unique(azimuth):
        kept = azimuth == angle
        nearest = NearestNeighbours(distance=distance).fit(rows[kept], coil.labels[kept])
        scores.append(nearest.score(rows[~kept], coil.labels[~kept]))
    return float(np.mean(scores))


def _histograms(coil: Dataset) -> np.ndarray:
    masks = [~features.plain_background(image) for image in coil.images]
    return np.array([features.colour_histogram(i, mask=m) for i, m in zip(coil.images, masks)])


@evaluate.conclusion(
    "From one stored view, a colour histogram recognises an object far better than pixels do.",
    holds=lambda scores: scores["histograms"] > max(0.9, scores["pixels"] + 0.15),
)
def viewpoint() -> dict[str, float]:
    """COIL-100: photographs of 30 objects on a turntable, from 12 directions. Each direction is
    stored in turn, and tested on the other 11.
    """
    coil = _coil()
    pixels = features.Pixels().fit_transform(coil.images)
    return {
        "histograms": _from_one_view(coil, _histograms(coil), distances.l1),
        "pixels": _from_one_view(coil, pixels, distances.euclidean),
    }


@evaluate.conclusion(
    "L1, chi-square and Jeffrey do about equally well, and better than the Euclidean distance.",
    holds=lambda scores: all(
        scores["Euclidean"] + 0.02 < scores[name] > max(scores.values()) - 0.02
        for name in ("L1", "chi-square", "Jeffrey")
    ),
)
def bin_by_bin() -> dict[str, float]:
    """COIL-100, 30 objects. Each of 12 directions is stored in turn, and tested on the other 11."""
    coil = _coil()
    rows = _histograms(coil)
    measures = {
        "Euclidean": distances.euclidean,
        "L1": distances.l1,
        "chi-square": distances.chi_square,
        "Jeffrey": distances.jeffrey,
    }
    return {name: _from_one_view(coil, rows, measure) for name, measure in measures.items()}


@evaluate.conclusion(
    "Raw counts do at least as well as shares in clutter, and far worse after a change of size.",
    holds=lambda scores: (
        scores["raw counts, clutter"] >= scores["shares, clutter"]
        and scores["shares, scale"] > scores["raw counts, scale"] + 0.1
    ),
)
def counts_or_shares() -> dict[str, float]:
    """COIL-100, 30 objects, with four views stored. Four other views are pasted on photographs,
    or shrunk to between 50% and 80% of their width.
    """
    stored, test = _coil_halves()
    random = np.random.default_rng(0)
    changed = {
        "clutter": [
            challenges.clutter(image, ~features.plain_background(image), random_state=random)
            for image in test.images
        ],
        "scale": [challenges.rescale(image, random.uniform(0.5, 0.8)) for image in test.images],
    }
    models: dict[str, Pipeline] = {
        "raw counts": pipelines.swain_ballard().fit(stored.images, stored.labels),
        "shares": pipelines.colour_histogram("rgb").fit(stored.images, stored.labels),
    }
    return {
        f"{name}, {change}": model.score(views, test.labels)
        for change, views in changed.items()
        for name, model in models.items()
    }


@evaluate.conclusion(
    "An rg histogram survives a dimmer lamp, but not a lamp of another colour.",
    holds=lambda scores: (
        scores["rg, dimmer"] > max(0.9, scores["rgb, dimmer"] + 0.3) and scores["rg, redder"] < 0.7
    ),
)
def lamps() -> dict[str, float]:
    """COIL-100, 30 objects, with four views stored. For four other views, the lamps are imitated
    by multiplying the pixel values, as in the lesson.
    """
    stored, test = _coil_halves()
    scores = {}
    for space in ("rgb", "rg"):
        model = pipelines.colour_histogram(space).fit(stored.images, stored.labels)
        for name, tint in {"dimmer": (0.5, 0.5, 0.5), "redder": (1, 0.8, 0.6)}.items():
            relit = [images.as_uint8(challenges.relight(each, tint=tint)) for each in test.images]
            scores[f"{space}, {name}"] = model.score(relit, test.labels)
    return scores


@evaluate.conclusion(
    "Colour identifies an object far better than it names a category.",
    holds=lambda scores: scores["which object"] > scores["which category"] + 0.3,
)
def categories() -> dict[str, float]:
    """Four stored pictures of each of 20 classes, and a mean over ten splits. The objects are from
    COIL-100, and the categories, such as faces and motorbikes, from Caltech-101.
    """
    scores = {}
    caltech = datasets.load("caltech101", longest_side=128)
    for name, data in {"which object": _coil(), "which category": caltech}.items():
        data = data.subset(np.isin(data.labels, data.classes[:20]))
        splits = (evaluate.split(data, 4, seed) for seed in range(10))
        model = pipelines.colour_histogram()
        rates = [model.fit(a.images, a.labels).score(b.images, b.labels) for a, b in splits]
        scores[name] = float(np.mean(rates))
    return scores
