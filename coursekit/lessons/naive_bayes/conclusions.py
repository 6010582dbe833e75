"""What the lesson concludes about Naive Bayes, measured on real photographs."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import normalize

from coursekit import datasets, distances, evaluate, features, models, pipelines
from coursekit.arrays import Array


@cache
def _scene_counts() -> tuple[Array, Array]:
    """Count words in 80 scenes of each kind, with a vocabulary from five others of each."""
    scenes = datasets.load("scenes15", per_class=85)
    for_words, rest = evaluate.split(scenes, train_per_class=5)
    bag = features.BagOfWords(256, normalise=False).fit(for_words.images)
    return bag.transform(rest.images), rest.labels


def _splits(per_class: int) -> Iterator[tuple[Array, Array, Array, Array]]:
    """Yield ten lots of training counts and labels, and test counts and labels."""
    counts, labels = _scene_counts()
    for seed in range(10):
        order = np.random.default_rng(seed).permutation(len(labels))
        each_class = [order[labels[order] == name] for name in np.unique(labels)]
        known = np.concatenate([members[:per_class] for members in each_class])
        unseen = np.concatenate([members[-30:] for members in each_class])
        yield counts[known], labels[known], counts[unseen], labels[unseen]


def _bayes_and_svm(per_class: int) -> list[float]:
    """Return Naive Bayes's mean accuracy, the SVM's, and Naive Bayes's mean confidence."""
    runs = []
    for known, labels, unseen, truth in _splits(per_class):
        bayes = MultinomialNB().fit(known, labels)
        svm = pipelines.bag_of_words()["svm"].fit(normalize(known, "l1"), labels)
        confidence = bayes.predict_proba(unseen).max(axis=1).mean()
        runs.append(
            [bayes.score(unseen, truth), svm.score(normalize(unseen, "l1"), truth), confidence]
        )
    return np.mean(runs, axis=0).tolist()


@evaluate.conclusion(
    "Naive Bayes is some points behind an SVM on the same words, and far surer than it should be.",
    holds=lambda scores: (
        0.02 < scores["SVM, right"] - scores["Naive Bayes, right"] < 0.15
        and scores["Naive Bayes, sure"] > scores["Naive Bayes, right"] + 0.25
    ),
)
def accuracy_and_confidence() -> dict[str, float]:
    """Fifteen kinds of scene, in 256 words. Training is on 50 photographs of each, and testing on
    30 others. Each score is a mean over ten splits.
    """
    bayes, svm, confidence = _bayes_and_svm(50)
    return {"SVM, right": svm, "Naive Bayes, right": bayes, "Naive Bayes, sure": confidence}


@evaluate.conclusion(
    "With very few examples the two are close, and the SVM gains more from further ones.",
    holds=lambda scores: (
        abs(scores["SVM, 1 each"] - scores["Naive Bayes, 1 each"]) < 0.04
        and scores["SVM, 30 each"] - scores["SVM, 1 each"]
        > scores["Naive Bayes, 30 each"] - scores["Naive Bayes, 1 each"]
    ),
)
def few_examples() -> dict[str, float]:
    """Fifteen kinds of scene, in 256 words. Training is on 1 or 30 photographs of each, and testing
    on 30 others. Each score is a mean over ten splits.
    """
    scores: dict[str, float] = {}
    for per_class in 1, 30:
        bayes, svm, _ = _bayes_and_svm(per_class)
        scores |= {f"Naive Bayes, {per_class} each": bayes, f"SVM, {per_class} each": svm}
    return scores


@evaluate.conclusion(
    "Labels that are wrong at random cost Naive Bayes less than the nearest neighbour.",
    holds=lambda scores: (
        scores["Naive Bayes, 0% wrong"] - scores["Naive Bayes, 40% wrong"] + 0.05
        < scores["nearest, 0% wrong"] - scores["nearest, 40% wrong"]
    ),
)
def wrong_labels() -> dict[str, float]:
    """Fifteen kinds of scene, in 256 words. Training is on 50 photographs of each, of which none or
    40% are given another class at random. Testing is on 30 others, over ten splits.
    """
    random = np.random.default_rng(0)
    runs: dict[str, list[float]] = {}
    for known, labels, unseen, truth in _splits(50):
        classes, numbers = np.unique(labels, return_inverse=True)
        for percent in 0, 40:
            is_wrong = random.random(len(labels)) < percent / 100
            steps = is_wrong * random.integers(1, len(classes), len(labels))
            given = classes[(numbers + steps) % len(classes)]
            bayes = MultinomialNB().fit(known, given)
            nearest = models.NearestNeighbours(1, distances.chi_square)
            nearest.fit(normalize(known, "l1"), given)
            for name, score in [
                ("Naive Bayes", bayes.score(unseen, truth)),
                ("nearest", nearest.score(normalize(unseen, "l1"), truth)),
            ]:
                runs.setdefault(f"{name}, {percent}% wrong", []).append(score)
    return {name: float(np.mean(scores)) for name, scores in runs.items()}
