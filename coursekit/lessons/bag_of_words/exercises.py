"""Exercises and quiz for lesson 11, on bags of visual words."""

from collections.abc import Iterator

import numpy as np

from coursekit.arrays import Array
from coursekit.exercises.core import Case, Question, Quiz, exercise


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


def _gradient_cases() -> Iterator[Case]:
    yield np.array([[2.0, 0.0], [3.0, 0.0]]), np.array([[0.0, 1.0], [4.0, -2.0]])
    yield np.array([[12.0, -1.0, -4.0], [1.0, 0.0, 5.0]]), np.array([[-5.0, 0, -3], [0, 0, -1]])
    yield tuple(np.random.default_rng(1).normal(size=(2, 4, 4)))


@exercise(
    _gradient_cases,
    hints=[
        "Find each pixel's strength with `np.hypot`, and its angle with `np.arctan2(down, right)`.",
        "The angle is in radians, from −π to π. Divide by π/4 and round. Then `% 8` turns −1 into "
        "7, and −4 into 4.",
        "`np.bincount(bins.ravel(), weights=strength.ravel(), minlength=8)` adds up strengths "
        "in place of counting. The bins must be of type `int`.",
    ],
)
def direction_histogram(right: Array, down: Array) -> Array:
    """`arctan2` sees both signs, so it tells a direction from its opposite. Directions go round
    in a circle, and `% 8` closes it. Each pixel votes with its strength, so that the faint
    gradients of a flat area, whose directions are mostly noise, count for little."""
    strength = np.hypot(right, down)
    bins = np.round(np.arctan2(down, right) / (np.pi / 4)).astype(int) % 8
    return np.bincount(bins.ravel(), weights=strength.ravel(), minlength=8)


def _bins(radians: Array) -> Array:
    return np.round(radians / (np.pi / 4)).astype(int) % 8


def _votes(radians: Array, strength: Array) -> Array:
    return np.bincount(_bins(radians).ravel(), strength.ravel(), 8)


@direction_histogram.mistake(
    "Every pixel has one vote in your histogram. It should vote with its gradient's strength."
)
def _(right: Array, down: Array) -> Array:
    return _votes(np.arctan2(down, right), np.ones_like(right))


@direction_histogram.mistake("`np.arctan2` takes y before x: write `np.arctan2(down, right)`.")
def _(right: Array, down: Array) -> Array:
    return _votes(np.arctan2(right, down), np.hypot(right, down))


@direction_histogram.mistake(
    "You rounded the angles down. Take the nearest direction: 40° belongs in bin 1, with 45°."
)
def _(right: Array, down: Array) -> Array:
    return _votes(np.arctan2(down, right) // (np.pi / 4) * np.pi / 4, np.hypot(right, down))


@direction_histogram.mistake(
    "Gradients that point upwards have negative angles, and so negative bins. Wrap them round "
    "with `% 8`."
)
def _(right: Array, down: Array) -> Array:
    bins = np.round(np.arctan2(down, right) / (np.pi / 4)).astype(int)
    return np.bincount(bins.ravel(), np.hypot(right, down).ravel(), 8)


@direction_histogram.mistake(
    "`int` and `astype(int)` cut off the fraction, which puts 40° in bin 0. Call `np.round` first."
)
def _(right: Array, down: Array) -> Array:
    eighths = np.trunc(np.arctan2(down, right) / (np.pi / 4))
    return _votes(eighths * np.pi / 4, np.hypot(right, down))


@direction_histogram.mistake("`np.arctan2` gives radians, not degrees. One bin is π/4 wide.")
def _(right: Array, down: Array) -> Array:
    return _votes(np.radians(np.arctan2(down, right)), np.hypot(right, down))


@direction_histogram.mistake(
    "Each bin has kept one vote only. `votes[bins] += strength` does not add up repeats: use a "
    "loop, or `np.bincount` with weights."
)
def _(right: Array, down: Array) -> Array:
    votes = np.zeros(8)
    votes[_bins(np.arctan2(down, right))] += np.hypot(right, down)
    return votes


@direction_histogram.mistake("Those are squared strengths. Take the root of right² + down².")
def _(right: Array, down: Array) -> Array:
    return _votes(np.arctan2(down, right), right**2 + down**2)


def _cap_cases() -> Iterator[Case]:
    yield (np.array([100.0, 10.0, 0.0, 5.0]),)
    yield (np.array([0.03, 0.0, 0.04, 0.001, 0.002]),)
    yield (np.zeros(6),)
    yield (np.random.default_rng(2).exponential(size=128) ** 2,)


@exercise(
    _cap_cases,
    hints=[
        "Deal with the blank patch first: if `np.linalg.norm(votes)` is 0, return `votes`.",
        "`np.minimum(unit, 0.2)` lowers every entry above 0.2. That shortens the vector, so "
        "divide by its new length afterwards.",
    ],
)
def finish_descriptor(votes: Array) -> Array:
    """The first division removes the contrast, so that 0.2 means the same in every patch. The cap
    then limits the say of the strongest edges, and the second division restores the length.
    Entries can end above 0.2 again: what has changed is their ratio to the weak ones."""
    if not votes.any():
        return votes
    capped = np.minimum(votes / np.linalg.norm(votes), 0.2)
    return capped / np.linalg.norm(capped)


def _unit(vector: Array) -> Array:
    return vector / (np.linalg.norm(vector) or 1)


@finish_descriptor.mistake("The cap has shortened the vector. Scale it to length 1 once more.")
def _(votes: Array) -> Array:
    return np.minimum(_unit(votes), 0.2)


@finish_descriptor.mistake(
    "You capped the raw votes, whose size depends on the contrast. Scale to length 1 first."
)
def _(votes: Array) -> Array:
    return _unit(np.minimum(votes, 0.2))


@finish_descriptor.mistake(
    "Right, except for a blank patch, where you divide 0 by 0. Return the zeros as they are."
)
def _(votes: Array) -> Array:
    return _unit(np.minimum(_unit(votes), 0.2)) if votes.any() else votes * np.nan


@finish_descriptor.mistake(
    "You scaled to a sum of 1. A vector's length is the root of its sum of squares, "
    "`np.linalg.norm`."
)
def _(votes: Array) -> Array:
    capped = np.minimum(votes / (votes.sum() or 1), 0.2)
    return capped / (capped.sum() or 1)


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
        "Every grey level of a patch is halved, and then 0.1 is added to it. What happens to its "
        "SIFT descriptor?",
        right=(
            "It stays the same.",
            "Differences remove the 0.1, and scaling to length 1 removes the half.",
        ),
        wrong={
            "Each of its numbers is halved.": (
                "The votes are halved, but the descriptor is then scaled to length 1."
            ),
            "Its votes move to other directions.": (
                "Both parts of each gradient are halved, so its direction does not change."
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
