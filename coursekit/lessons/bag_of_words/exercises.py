"""Exercises and quiz for lesson 11, on bags of visual words."""

from collections.abc import Iterator

import numpy as np

from coursekit.arrays import Array
from coursekit.exercises.core import Build, Case, Question, Quiz, exercise


def _word_cases() -> Iterator[Case]:
    yield ["hot", "and", "dry", "and", "hot"], ["dry", "hot", "wet"]
    yield ["red", "blue", "red", "red"], ["red", "blue"]
    yield ["low", "hills", "hill", "low", "and", "low"], ["plain", "low", "hill", "high"]


@exercise(
    _word_cases,
    hints=[
        "Go through the vocabulary, not the document, so that every word gets its place.",
        "`document.count(word)` counts one word. Make an array of those, and divide by its sum.",
    ],
)
def fill_bag(document: list[str], vocabulary: list[str]) -> Array:
    """The vocabulary fixes the row's length and order, so that any two documents can be compared
    entry by entry. Dividing by the total lets a long document match a short one."""
    counts = np.array([document.count(word) for word in vocabulary])
    return counts / counts.sum()


def _counts(document: list[str], words: list[str]) -> Array:
    return np.array([document.count(word) for word in words])


@fill_bag.mistake("Those are counts, which grow with the document. Divide by their total.")
def _(document: list[str], vocabulary: list[str]) -> Array:
    return _counts(document, vocabulary)


@fill_bag.mistake(
    "You divided by the whole document's length, so the shares add up to less than 1. Leave the "
    "unknown words out of the total too."
)
def _(document: list[str], vocabulary: list[str]) -> Array:
    return _counts(document, vocabulary) / len(document)


@fill_bag.mistake(
    "You left out the words that do not occur, so rows would differ in length. Each needs a 0."
)
def _(document: list[str], vocabulary: list[str]) -> Array:
    counts = _counts(document, vocabulary)
    return counts[counts > 0] / counts.sum()


@fill_bag.mistake("You noted only whether each word occurs. Count how often it does.")
def _(document: list[str], vocabulary: list[str]) -> Array:
    occurs = _counts(document, vocabulary) > 0
    return occurs / occurs.sum()


def _error_cases() -> Iterator[Case]:
    yield np.array([[0.0, 0.0], [2.0, 0.0], [10.0, 3.0]]), np.array([[1.0, 0.0], [10.0, 0.0]])
    random = np.random.default_rng(3)
    yield random.normal(size=(4, 4)).round(1), random.normal(size=(4, 4)).round(1)
    yield random.random((50, 3)), random.random((6, 3))


@exercise(
    _error_cases,
    hints=[
        "Make an `(n, k)` table of squared distances, from each point to each centre.",
        "`points[:, None] - centres` has shape `(n, k, d)`. Square it and sum over the last axis.",
        "Each point is charged for its nearest centre only: take the smallest entry of each row.",
    ],
)
def clustering_error(points: Array, centres: Array) -> float:
    """Broadcasting gives every difference between a point and a centre. The minimum along a row
    picks that point's nearest centre, and the sum runs over the points."""
    squared = ((points[:, None] - centres) ** 2).sum(axis=2)
    return squared.min(axis=1).sum()


@clustering_error.mistake(
    "You added up distances. The error adds their squares, which is what makes the mean the best "
    "centre."
)
def _(points: Array, centres: Array) -> float:
    return np.linalg.norm(points[:, None] - centres, axis=2).min(axis=1).sum()


@clustering_error.mistake(
    "You found each centre's nearest point. Find each point's nearest centre: use the other axis."
)
def _(points: Array, centres: Array) -> float:
    return ((points[:, None] - centres) ** 2).sum(axis=2).min(axis=0).sum()


@clustering_error.mistake("You charged each point for every centre. Only its nearest one counts.")
def _(points: Array, centres: Array) -> float:
    return ((points[:, None] - centres) ** 2).sum()


@clustering_error.mistake("That is the mean over the points. The error is their sum.")
def _(points: Array, centres: Array) -> float:
    return ((points[:, None] - centres) ** 2).sum(axis=2).min(axis=1).mean()


def _k_means_cases() -> Iterator[Case]:
    line = np.array([[0.0], [2.0], [10.0], [12.0]])
    yield line, line[:2].copy(), 1
    yield line, line[:2].copy(), 2
    yield line, np.array([[0.0], [50.0], [9.0]]), 2  # No point chooses the second centre.
    yield np.array([[0, 0], [1, 0], [7, 4], [8, 9]]), np.array([[0, 0], [8, 9]]), 1
    random = np.random.default_rng(5)
    yield random.random((60, 3)), random.random((4, 3)), 3


@exercise(
    _k_means_cases,
    hints=[
        "Start with `centres = start.astype(float)`, which makes a copy that can hold fractions. "
        "Then write one loop over the rounds, and inside it one over the centres.",
        "To assign, make the `(n, k)` table of exercise 2 again. `argmin(axis=1)` gives the number "
        "of each point's nearest centre.",
        "`points[nearest == j]` holds the members of cluster j. If there are any, their "
        "`mean(axis=0)` is the new centre.",
    ],
)
def k_means(points: Array, start: Array, rounds: int) -> Array:
    """Every point is assigned before any centre moves. An empty cluster has no mean, and NumPy
    would give NaN for it, so that centre is left where it is."""
    centres = 1.0 * start  # A copy, which can hold fractions.
    for _ in range(rounds):
        squared = ((points[:, None] - centres) ** 2).sum(axis=2)
        nearest = squared.argmin(axis=1)
        for j in range(len(centres)):
            members = points[nearest == j]
            if len(members) > 0:
                centres[j] = members.mean(axis=0)
    return centres


def _clusters(points: Array, centres: Array) -> list[Array]:
    nearest = ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
    return [points[nearest == j] for j in range(len(centres))]


@k_means.mistake("Your centres move only once. Assign the points again in every round.")
def _(points: Array, start: Array, rounds: int) -> Array:
    return k_means.answer(points, start, 1)


@k_means.mistake("You ran too many rounds. Stop after `rounds`, even if the centres still move.")
def _(points: Array, start: Array, rounds: int) -> Array:
    return k_means.answer(points, start, rounds + 1)


@k_means.mistake(
    "A centre that no point chose has become NaN, the mean of nothing. Leave it where it is.",
    looks_like=lambda got, expected: np.isnan(got).any() or np.allclose(got, expected),
)
def _(points: Array, start: Array, rounds: int) -> Array:
    is_empty = [[len(members) == 0] for members in _clusters(points, start)]
    return np.where(is_empty, np.nan, k_means.answer(points, start, rounds))


@k_means.mistake(
    "Your fractions were cut off: a copy of whole numbers holds only whole numbers. Begin with "
    "`start.astype(float)`."
)
def _(points: Array, start: Array, rounds: int) -> Array:
    return k_means.answer(points, start, rounds).astype(start.dtype)


@k_means.mistake("Each centre has one value in all its columns. Take the mean with `axis=0`.")
def _(points: Array, start: Array, rounds: int) -> Array:
    centres = start.astype(float)
    for _ in range(rounds):
        for j, members in enumerate(_clusters(points, centres)):
            if len(members) > 0:
                centres[j] = members.mean()
    return centres


def _start_cases() -> Iterator[Case]:
    yield np.array([[0.0], [2.0], [7.0], [11.0], [12.0]]), 3
    random = np.random.default_rng(6)
    yield random.normal(size=(12, 2)).round(2), 5
    yield random.random((40, 3)), 8
    yield random.random((3, 2)), 1


@exercise(
    _start_cases,
    hints=[
        "Keep an `(n,)` array of each point's squared distance to its nearest start so far.",
        "The next start is at that array's `argmax`. Then lower the array with `np.minimum`, "
        "wherever the new start is nearer.",
    ],
    stretch=True,
)
def spread_starts(points: Array, k: int) -> Array:
    """A new start can only bring a point's nearest start closer, so one array of n distances is
    all that we need to keep."""
    starts = [points[0]]
    to_nearest = np.full(len(points), np.inf)
    while len(starts) < k:
        to_newest = ((points - starts[-1]) ** 2).sum(axis=1)
        to_nearest = np.minimum(to_nearest, to_newest)
        starts.append(points[to_nearest.argmax()])
    return np.array(starts)


@spread_starts.mistake(
    "You measured from the newest start only. A point must be far from all the starts so far."
)
def _(points: Array, k: int) -> Array:
    starts = [points[0]]
    while len(starts) < k:
        starts.append(points[((points - starts[-1]) ** 2).sum(axis=1).argmax()])
    return np.array(starts)


@spread_starts.mistake(
    "You took the points farthest from the first, and those can be neighbours. Choose one at a "
    "time, and measure again."
)
def _(points: Array, k: int) -> Array:
    farthest = np.argsort(-((points - points[0]) ** 2).sum(axis=1))
    return points[[0, *farthest[: k - 1]]]


build = Build(fill_bag, clustering_error, k_means)

quiz = Quiz(
    Question(
        "One image gives 500 descriptors and another 2,000, each of 128 numbers. The vocabulary "
        "has 300 words. How long are the two rows that reach the classifier?",
        right=("300 and 300", "There is one bin for each word, however many patches fill them."),
        wrong={
            "128 and 128": "That is the length of a descriptor, and of a word: not of a bag.",
            "500 and 2,000": "Those are the totals of the counts. A classifier needs equal rows.",
        },
    ),
    Question(
        "You run k-means twice on the same points, from different starts, until nothing moves. "
        "The two errors differ. What does that show?",
        right=(
            "Nothing is wrong: k-means can settle in more than one place.",
            "It stops where neither step helps. Keep the run with the smaller error.",
        ),
        wrong={
            "One run needs more rounds.": "Once nothing moves, every later round is the same.",
            "There is a bug, as the error can never rise.": (
                "It never rises within one run. That says nothing about two different runs."
            ),
        },
    ),
    Question(
        "A friend runs k-means on the training images to count their words, and again on the test "
        "images to count theirs. What should they expect?",
        right=(
            "Accuracy near to guessing.",
            "The numbering of clusters is arbitrary, so word 17 means two unrelated things.",
        ),
        wrong={
            "A little too good a score, as the test images have leaked.": (
                "That is the risk of one vocabulary learnt from both. Here there are two."
            ),
            "The usual score, as both runs find much the same words.": (
                "They may find similar words, but in another order, and the classifier goes by bin."
            ),
        },
    ),
    Question(
        "Which pair would a bag of upright, densely sampled SIFT words find hardest to tell apart?",
        right=(
            "A face, and that face with its eyes and mouth swapped",
            "Nearly all the same patches occur in both, and the bag does not record where.",
        ),
        wrong={
            "A fence of upright planks, and that fence turned on its side": (
                "Every gradient turns by 90°, so the two have quite different words."
            ),
            "A smooth ball, and a hairy ball of the same size and colour": (
                "Their outlines agree, but all the patches inside differ in texture."
            ),
        },
    ),
)
