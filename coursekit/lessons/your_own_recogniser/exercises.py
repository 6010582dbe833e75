"""Exercises and quiz for lesson 19, on a recogniser for one's own photographs."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from coursekit.arrays import Array
from coursekit.exercises.core import Build, Case, Question, Quiz, exercise


def _group_cases() -> Iterator[Case]:
    yield np.array([1, 1, 2, 3, 3]), np.array([3, 3, 4, 5])
    yield np.array([0, 0, 1]), np.array([2, 3, 3])
    yield np.array([7, 8, 9, 9]), np.array([9, 7])
    random = np.random.default_rng(0)
    yield random.integers(40, size=30), random.integers(40, size=45)


@exercise(
    _group_cases,
    hints=[
        "Ask one question of each test photograph: is its group among the training groups?",
        "`np.isin(a, b)` gives True or False for each entry of `a`. The mean of that is a share.",
    ],
)
def leaked_share(train_groups: Array, test_groups: Array) -> float:
    """One True or False for each test photograph, averaged. A fair split gives exactly 0."""
    return float(np.isin(test_groups, train_groups).mean())


@leaked_share.mistake("That is a share of the training photographs. We want one of the test's.")
def _(train_groups: Array, test_groups: Array) -> float:
    return float(np.isin(train_groups, test_groups).mean())


@leaked_share.mistake("You counted each group once. Every photograph in a leaked group counts.")
def _(train_groups: Array, test_groups: Array) -> float:
    return float(np.isin(np.unique(test_groups), train_groups).mean())


@leaked_share.mistake(
    "You divided a number of groups by a number of photographs. Count photographs both times."
)
def _(train_groups: Array, test_groups: Array) -> float:
    return len(np.intersect1d(train_groups, test_groups)) / len(test_groups)


@leaked_share.mistake("That is how many have leaked. Divide by the number of test photographs.")
def _(train_groups: Array, test_groups: Array) -> float:
    return np.isin(test_groups, train_groups).sum()


@leaked_share.mistake("That is the share with no relative in training. We want the others.")
def _(train_groups: Array, test_groups: Array) -> float:
    return 1 - leaked_share.answer(train_groups, test_groups)


def _fold_cases() -> Iterator[Case]:
    yield np.zeros(7, int), np.array([0, 1, 1, 1, 2, 2, 3]), 2
    yield np.array(list("ababababb")), np.array([5, 2, 5, 9, 1, 9, 7, 9, 4]), 2
    random = np.random.default_rng(1)
    for n_folds in 3, 4:
        groups = random.integers(18, size=50)
        yield np.array(["cup", "key", "pen"])[groups % 3], groups, n_folds


def _up_to_equal_groups(fold_of: Array, labels: Array, groups: Array, n_folds: int) -> Array:
    """Sort the folds of each class's groups of one size, as those may be dealt in any order."""
    same_group = groups[:, None] == groups
    if np.any(same_group & (fold_of[:, None] != fold_of)):
        return fold_of  # Sorting could hide that a group is split.
    return fold_of[np.lexsort((fold_of, same_group.sum(axis=1), labels))]


@exercise(
    _fold_cases,
    canonical=_up_to_equal_groups,
    hints=[
        "Loop over the classes. `np.unique(groups[labels == label], return_counts=True)` gives "
        "that class's groups, lowest number first, and their sizes.",
        "`np.argsort(-sizes)` gives the groups' places in that list, with the largest first.",
        "Start each class with `filled = np.zeros(n_folds)`. A group goes to `filled.argmin()`, "
        "which then grows by the group's size.",
    ],
)
def deal_folds(labels: Array, groups: Array, n_folds: int) -> Array:
    """A whole group is placed at once, so none can leak. The large ones go first, which leaves
    the small ones to even out the folds."""
    fold_of = np.zeros(len(labels), int)
    for label in np.unique(labels):
        numbers, sizes = np.unique(groups[labels == label], return_counts=True)
        filled = np.zeros(n_folds)
        for index in np.argsort(-sizes, stable=True):
            emptiest = filled.argmin()
            fold_of[groups == numbers[index]] = emptiest
            filled[emptiest] += sizes[index]
    return fold_of


def _deal_with(slip: str, labels: Array, groups: Array, n_folds: int) -> Array:
    """Deal the groups with one slip."""
    fold_of, filled = np.zeros(len(labels), int), np.zeros(n_folds)
    for label in np.unique(labels):
        numbers, sizes = np.unique(groups[labels == label], return_counts=True)
        order = {
            "unsorted": np.arange(len(sizes)),
            "smallest first": np.argsort(sizes, stable=True),
        }.get(slip, np.argsort(-sizes, stable=True))
        if slip != "never emptied":
            filled = np.zeros(n_folds)
        for index in order:
            fold_of[groups == numbers[index]] = emptiest = filled.argmin()
            filled[emptiest] += 1 if slip == "in turn" else sizes[index]
    return fold_of


for _slip, _message in {
    "unsorted": "You dealt the groups by their numbers. Deal the largest first.",
    "smallest first": "You dealt the smallest first. Sort by `-sizes`.",
    "never emptied": "Count each class afresh, so that every class is spread over all the folds.",
    "in turn": "You dealt to the folds in turn. Choose the one with the fewest photographs.",
}.items():
    deal_folds.mistake(_message)(partial(_deal_with, _slip))


@deal_folds.mistake("You dealt single photographs, so groups are split. Deal whole groups.")
def _(labels: Array, groups: Array, n_folds: int) -> Array:
    return deal_folds(labels, np.arange(len(labels)), n_folds)


def _duel_cases() -> Iterator[Case]:
    yield tuple(np.array(list(letters)) for letters in ("aabbcc", "aabbab", "abbacc"))
    yield tuple(np.array(list(letters)) for letters in ("abca", "abca", "bbaa"))
    yield tuple(np.random.default_rng(0).choice(["cup", "key", "pen"], size=(3, 40)))


@exercise(
    _duel_cases,
    hints=[
        "`first == true` is True wherever the first recogniser is right.",
        "Join two such arrays with `&`, each in its own brackets, and sum: "
        "`(first == true) & (second != true)` marks the first one's wins.",
    ],
)
def duel(true: Array, first: Array, second: Array) -> tuple[int, int]:
    """A win needs one to be right and the other wrong. Two different wrong answers are a draw."""
    first_right, second_right = first == true, second == true
    return np.sum(first_right & ~second_right), np.sum(second_right & ~first_right)


@duel.mistake("Those are all their right answers. Leave out the photographs that both got right.")
def _(true: Array, first: Array, second: Array) -> tuple[int, int]:
    return np.sum(first == true), np.sum(second == true)


@duel.mistake("The two counts are swapped. The first recogniser's wins come first.")
def _(true: Array, first: Array, second: Array) -> tuple[int, int]:
    return duel.answer(true, second, first)


@duel.mistake(
    "When they disagree and one is wrong, the other may be wrong too. Compare both with `true`."
)
def _(true: Array, first: Array, second: Array) -> tuple[int, int]:
    wins = np.sum((first != second) & (first == true))
    return wins, np.sum(first != second) - wins


def _question_cases() -> Iterator[Case]:
    roundness, kinds = np.array([0.2, 0.3, 0.5, 0.7, 0.8, 0.9]), np.array([0, 0, 1, 0, 1, 1])
    yield roundness, kinds, 0.4
    yield roundness, kinds, 0.6
    yield np.array([4.0, 1.0, 2.0, 3.0, 2.0]), np.array([2, 0, 0, 1, 1]), 2.0
    random = np.random.default_rng(0)
    yield random.random(30), random.integers(4, size=30), 0.3


@exercise(
    _question_cases,
    hints=[
        "`labels[values <= threshold]` is one side. Its class shares are "
        "`np.bincount(side) / len(side)`.",
        "For each side, work out `1 - np.sum(shares**2)`, and multiply it by "
        "`len(side) / len(labels)`. Add the two.",
    ],
)
def impurity_after(values: Array, labels: Array, threshold: float) -> float:
    """Each side counts by its size. Otherwise a tree would be paid for shaving off one sample,
    which is always pure."""
    total = 0.0
    for side in labels[values <= threshold], labels[values > threshold]:
        shares = np.bincount(side) / len(side)
        total += len(side) / len(labels) * (1 - np.sum(shares**2))
    return total


def _gini(labels: Array) -> float:
    return 1 - np.sum((np.bincount(labels) / len(labels)) ** 2)


@impurity_after.mistake("Both sides count equally in your average. Weight each by its size.")
def _(values: Array, labels: Array, threshold: float) -> float:
    return (_gini(labels[values <= threshold]) + _gini(labels[values > threshold])) / 2


@impurity_after.mistake("You added the two impurities. Weight each by its share of the samples.")
def _(values: Array, labels: Array, threshold: float) -> float:
    return _gini(labels[values <= threshold]) + _gini(labels[values > threshold])


@impurity_after.mistake("That is the chance that two labels agree. The impurity is 1 minus that.")
def _(values: Array, labels: Array, threshold: float) -> float:
    return 1 - impurity_after.answer(values, labels, threshold)


@impurity_after.mistake("That is how far the impurity falls. Return the impurity that is left.")
def _(values: Array, labels: Array, threshold: float) -> float:
    return _gini(labels) - impurity_after.answer(values, labels, threshold)


@impurity_after.mistake("A value equal to the threshold belongs with the lower ones: use `<=`.")
def _(values: Array, labels: Array, threshold: float) -> float:
    return impurity_after.answer(values, labels, np.nextafter(threshold, -np.inf))


def _network_cases() -> Iterator[Case]:
    weights = [np.array([[1.0, -1.0], [1.0, 0.0]]), np.array([[1.0, -1.0], [2.0, 1.0]])]
    yield np.array([[2.0, 1.0]]), weights, [np.array([0.0, 1.0]), np.array([1.0, 0.0])]
    random = np.random.default_rng(0)
    for sizes in (3, 5, 4, 2), (4, 3), (2, 6, 6, 6, 3):
        weights = [random.normal(size=shape) for shape in pairwise(sizes)]
        biases = [random.normal(size=size) for size in sizes[1:]]
        yield random.normal(size=(5, sizes[0])), weights, biases


@exercise(
    _network_cases,
    hints=[
        "Loop over `zip(weights[:-1], biases[:-1])`. Each layer's output is the next one's input.",
        "In the loop, `rows = np.maximum(0, rows @ W + b)`. After it comes the last layer, "
        "without the maximum.",
    ],
    stretch=True,
)
def network_scores(rows: Array, weights: list[Array], biases: list[Array]) -> Array:
    """Every layer but the last ends in a ReLU. The last one's scores may be negative, and the
    softmax would turn them into probabilities."""
    for W, b in zip(weights[:-1], biases[:-1]):
        rows = np.maximum(0, rows @ W + b)
    return rows @ weights[-1] + biases[-1]


@network_scores.mistake("The last layer has no ReLU: a class's score may be negative.")
def _(rows: Array, weights: list[Array], biases: list[Array]) -> Array:
    return np.maximum(0, network_scores.answer(rows, weights, biases))


@network_scores.mistake("There is no ReLU between your layers, so they add up to one linear map.")
def _(rows: Array, weights: list[Array], biases: list[Array]) -> Array:
    for W, b in zip(weights, biases):
        rows = rows @ W + b
    return rows


@network_scores.mistake("You left out the biases. Each layer adds its own, before any ReLU.")
def _(rows: Array, weights: list[Array], biases: list[Array]) -> Array:
    return network_scores.answer(rows, weights, [0 * b for b in biases])


@network_scores.mistake("The bias goes inside the ReLU: add it first, and then take the maximum.")
def _(rows: Array, weights: list[Array], biases: list[Array]) -> Array:
    for W, b in zip(weights[:-1], biases[:-1]):
        rows = np.maximum(0, rows @ W) + b
    return rows @ weights[-1] + biases[-1]


@network_scores.mistake("Those are the probabilities. Stop at the scores, before the softmax.")
def _(rows: Array, weights: list[Array], biases: list[Array]) -> Array:
    powers = np.exp(network_scores.answer(rows, weights, biases))
    return powers / powers.sum(axis=1, keepdims=True)


build = Build(leaked_share, deal_folds, duel)

quiz = Quiz(
    Question(
        "You photographed healthy leaves in the garden, and diseased ones on the kitchen table. "
        "Your test score is 99%. What would best show whether it has learnt the disease?",
        right=(
            "Testing on healthy leaves that lie on the table.",
            "Now the background and the leaf point to different answers, so it must show which "
            "it follows.",
        ),
        wrong={
            "Testing on ten times as many photographs, taken as before.": (
                "They would all have the same shortcut. You would measure the wrong thing more "
                "precisely."
            ),
            "Cross-validating with ten folds.": (
                "Every fold has its healthy leaves in the garden, so the shortcut works in each."
            ),
        },
    ),
    Question(
        "You film 12 dogs and 12 cats, and save 50 frames of each animal. The recogniser is to "
        "tell dogs from cats in other people's homes. What should you hold out for the test?",
        right=(
            "Every frame of a few of the animals.",
            "In use it will meet animals that it has never seen, so the test must consist of such.",
        ),
        wrong={
            "A random quarter of the 1,200 frames.": (
                "Nearly every test frame would have an almost identical neighbour in training."
            ),
            "The last quarter of each animal's film.": (
                "It could still pass by remembering each animal, or the room that it was in."
            ),
        },
    ),
    Question(
        "You reject a picture if it is further from the training set than 95% of your held-out "
        "pictures were. What does that promise?",
        right=(
            "About 5% of new pictures like yours will be rejected.",
            "The limit came from your own classes alone, so they are all that it speaks for.",
        ),
        wrong={
            "About 95% of unknown objects will be rejected.": (
                "No unknown object went into the limit. One that resembles a class will pass."
            ),
            "About 95% of the accepted pictures will be named rightly.": (
                "A picture can be close to the training set, and closest to the wrong class."
            ),
        },
    ),
    Question(
        "Your winner scores 72% on the test set. You look at its test errors, change the features "
        "to mend them, and get 81%. What can you report?",
        right=(
            "72%, and that the new version awaits new test photographs.",
            "The change was designed for those very photographs, so they are validation data now.",
        ),
        wrong={
            "81%, as it never trained on a test photograph.": (
                "It did not, but you did: what you saw in them went into the features."
            ),
            "The average of the two, to be fair.": (
                "Averaging a fair figure with a hopeful one gives another hopeful one."
            ),
        },
    ),
)
