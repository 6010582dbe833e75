"""Print the recognisers' accuracy on the bundled sets, over ten splits, with default settings.

python -m benchmarks.accuracy [TRIAL ...]

Each trial says where its defaults were chosen. Images used for that may return as test images in
other splits, so the figures may be slightly hopeful. The public sets are in benchmarks.papers.
"""

from collections.abc import Callable

import click
import numpy as np
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from benchmarks.tables import mean_and_spread, table
from coursekit import (
    challenges,
    datasets,
    distances,
    evaluate,
    features,
    images,
    kernels,
    models,
    pipelines,
)
from coursekit.arrays import Array
from coursekit.lessons.face_detection.material import conference, face_material
from coursekit.lessons.textons_and_retrieval.material import box_snapshots, catalogue

SEEDS = range(10)
SHORTLIST, ENOUGH_INLIERS = 3, 8

Scores = dict[str, list[float]]


def _by_name(runs: list[dict[str, float]]) -> Scores:
    return {name: [run[name] for run in runs] for name in runs[0]}


def _on_splits(
    data: datasets.Dataset, train_per_class: int, recognisers: Callable[[int], dict]
) -> Scores:
    """Score the recognisers that each seed gives on the split with that seed."""
    runs = []
    for seed in SEEDS:
        train, test = evaluate.split(data, train_per_class, seed)
        runs.append(
            {
                title: model.fit(train.images, train.labels).score(test.images, test.labels)
                for title, model in recognisers(seed).items()
            }
        )
    return _by_name(runs)


def products() -> Scores:
    """Store one view of each product, and test on the other views at multiples of 30°.

    The defaults were chosen on the views between those.
    """
    data = datasets.load("products")
    data = data.subset(data.details["azimuth"] % 30 == 0)
    views = 100 * data.details["azimuth"] + data.details["elevation"]
    stored_views = np.random.default_rng(0).choice(np.unique(views), len(SEEDS), replace=False)
    conditions = {
        "unchanged": data.images,
        "half as bright": [images.as_uint8(challenges.relight(each, 0.5)) for each in data.images],
        "half the size": [images.as_uint8(challenges.rescale(each, 0.5)) for each in data.images],
    }
    scores = {}
    for space in ("hsv", "rgb", "rg"):
        # A histogram learns nothing from the training set, so each is computed once.
        describe, nearest = pipelines.colour_histogram(space)
        clean = describe.transform(data.images)
        for condition, changed in conditions.items():
            rows = describe.transform(changed)
            scores[f"{space} histogram, {condition}"] = [
                nearest.fit(clean[stored], data.labels[stored]).score(
                    rows[~stored], data.labels[~stored]
                )
                for stored in views == stored_views[:, None]
            ]
    return scores


def digits() -> Scores:
    """Train on 400 of each digit, and test on the other 100."""
    rows = FunctionTransformer(images.as_rows)
    recognisers = {
        "3 nearest neighbours": make_pipeline(rows, models.NearestNeighbours(3)),
        "SVM": make_pipeline(rows, models.SVM()),
    }
    return _on_splits(datasets.load("digits"), 400, lambda seed: recognisers)


def objects() -> Scores:
    """Predict every object once by five-fold cross-validation, and average the class rates."""
    data = datasets.load("objects")
    describe = features.remember(features.root_sift, data.images)
    scores = {}
    for make in pipelines.bag_of_words, pipelines.naive_bayes:
        model = make().set_params(words__describe=describe)
        predictions = [
            cross_val_predict(model, data.images, data.labels, cv=evaluate.folds(data, 5, seed))
            for seed in SEEDS
        ]
        scores[make.__name__] = [balanced_accuracy_score(data.labels, each) for each in predictions]
    return scores


def faces() -> Scores:
    """Train on five photographs of each person, and test on the other five.

    The defaults were chosen inside the training part of the split with seed 100.
    """
    makers = pipelines.eigenfaces, pipelines.fisherfaces, pipelines.lbp
    return _on_splits(
        datasets.load("faces"), 5, lambda seed: {make.__name__: make() for make in makers}
    )


def textures() -> Scores:
    """Train on eight crops of each material, and test on the other eight.

    The textons' defaults were chosen inside the training part of the split with seed 0.
    """

    def grey_histograms(crops: Array) -> Array:
        return np.array([np.histogram(crop, 32, (0, 256))[0] / crop.size for crop in crops])

    svm = models.SVM(kernels.Gaussian(distances.chi_square))
    return _on_splits(
        datasets.load("textures"),
        8,
        lambda seed: {
            "grey histogram": make_pipeline(FunctionTransformer(grey_histograms), svm),
            "pixels": pipelines.pixels(),
            "bag_of_words": pipelines.bag_of_words(random_state=seed),
            "textons": pipelines.textons(random_state=seed),
        },
    )


def detection() -> Scores:
    """Train the cascade on new crops and features, and find the 29 faces of the Solvay conference.

    The people and backgrounds for training stay the same. No setting was chosen on the photograph.
    """
    train, validation = map(face_material, ("train", "validation"))
    photograph, truth = conference()
    curves = []
    for seed in SEEDS:
        cascade = models.HaarCascade(random_state=seed)
        cascade.fit(train.crops(4, seed), train.non_faces(), validation.crops(4, seed))
        found = cascade.detect(photograph, longest_side=900)
        curves.append(evaluate.precision_recall([found], [truth]))
    return {
        "average precision": [curve.average_precision for curve in curves],
        "recall, with no threshold": [curve.recall[-1] for curve in curves],
        "precision, with no threshold": [curve.precision[-1] for curve in curves],
    }


def search() -> Scores:
    """Search the catalogue for eight snapshots, by words alone and then checking their geometry.

    The settings were chosen on snapshots with seeds 100 to 103: the same eight views of the boxes,
    with other angles, sizes and backgrounds.
    """
    stored = [features.keypoint_sift(image) for image in catalogue().images]
    return _by_name([_search_once(stored, seed) for seed in SEEDS])


def _search_once(stored: list[features.LocalFeatures], seed: int) -> dict[str, float]:
    labels, snapshots = catalogue().labels, box_snapshots(seed)
    tree = features.VocabularyTree(10, 4, seed)
    tree.fit(np.concatenate([each.descriptors for each in stored]))
    index = models.InvertedFile().fit([tree.predict(each.descriptors) for each in stored])
    outcomes = []
    for image, label in zip(snapshots.images, snapshots.labels):
        query = features.keypoint_sift(image)
        shortlist = np.argsort(-index.scores(tree.predict(query.descriptors)))[:SHORTLIST]
        verdicts = [models.verify(*models.match_points(stored[i], query)) for i in shortlist]
        inliers = [verdict.inliers.sum() for verdict in verdicts]
        is_right = labels[shortlist] == label
        is_sure, wins = max(inliers) >= ENOUGH_INLIERS, is_right[np.argmax(inliers)]
        outcomes.append([is_right[0], is_sure and wins, is_sure and not wins, not is_sure])
    names = ["right by words alone", "verified and right", "verified and wrong", "no answer"]
    return dict(zip(names, np.mean(outcomes, axis=0)))


TRIALS = {
    each.__name__: each for each in (products, digits, objects, faces, textures, detection, search)
}


@click.command()
@click.argument("trials", nargs=-1, type=click.Choice(list(TRIALS)))
def main(trials: tuple[str, ...]) -> None:
    """Print a Markdown table for each trial, or for those that are named."""
    for name in trials or TRIALS:
        rows = [[title, mean_and_spread(scores)] for title, scores in TRIALS[name]().items()]
        click.echo(table([f"`{name}`", "Mean ± standard deviation"], rows) + "\n")


if __name__ == "__main__":
    main()
