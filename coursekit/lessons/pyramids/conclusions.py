"""What the lesson concludes about layout and Fisher vectors, measured on real photographs."""

import numpy as np
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from coursekit import datasets, evaluate, features, kernels
from coursekit.lessons.pyramids import encodings


@evaluate.conclusion(
    "A spatial pyramid beats a bag of words on pictures that are laid out alike, "
    "and loses to it when things move.",
    holds=lambda scores: (
        scores["pyramid"] > scores["bag"] + 0.03
        and scores["pyramid, moved"] < scores["bag, moved"] - 0.03
    ),
)
def layout() -> dict[str, float]:
    """The fifteen scenes, with 30 training and 30 test pictures of each, and 200 words from 60
    other pictures. In a moved picture, the top and bottom halves change places. Each score is a
    mean over ten splits.
    """
    scenes = datasets.load("scenes15", per_class=64)
    spare, scenes = evaluate.split(scenes, train_per_class=4)
    bag = features.BagOfWords(200).fit(spare.images)
    moved = [np.roll(image, len(image) // 2, axis=0) for image in scenes.images]
    located = [(bag.locate(image), image.shape) for image in [*scenes.images, *moved]]
    splits = [evaluate.folds(scenes, 2, seed)[0] for seed in range(10)]
    scores = {}
    for name, levels in ("bag", 0), ("pyramid", 2):
        rows = np.array([features.pyramid_histogram(*each, 200, levels) for each in located])
        as_taken, as_moved = np.split(kernels.intersection(rows, rows[: len(scenes)]), 2)
        rates = []
        for known, unseen in splits:
            svm = OneVsRestClassifier(SVC(kernel="precomputed", C=10))
            svm.fit(as_taken[np.ix_(known, known)], scenes.labels[known])
            tests = (matrix[np.ix_(unseen, known)] for matrix in (as_taken, as_moved))
            rates.append([svm.score(test, scenes.labels[unseen]) for test in tests])
        scores[name], scores[f"{name}, moved"] = np.mean(rates, axis=0)
    return scores


@evaluate.conclusion(
    "Fisher vectors beat the counts of as many words, even with a few hundred patches an image.",
    holds=lambda scores: all(
        scores[f"Fisher vector, k = {k}"] > scores[f"word counts, k = {k}"] + 0.1
        for k in (2, 8, 32)
    ),
)
def fisher_vectors() -> dict[str, float]:
    """Caltech-101, 30 pictures of each class that is present (20 for the stored scores), with about
    400 patches each. Half are for training. Each score is a mean over ten splits.
    """
    caltech, sizes = datasets.load("caltech101", per_class=30), [2, 8, 32]
    splits = [evaluate.folds(caltech, 2, seed)[0] for seed in range(10)]
    return encodings.means(encodings.compare(caltech, sizes, splits), sizes)
