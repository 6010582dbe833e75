"""Exercises and quiz for lesson 7, on support vector machines."""

from collections.abc import Iterator

import numpy as np

from coursekit import distances
from coursekit.arrays import Array
from coursekit.exercises.core import Case, Question, Quiz, exercise


def _line_cases() -> Iterator[Case]:
    yield np.array([[1.0, 1.0], [3.0, 4.0], [6.0, 6.0]]), np.array([0.5, 0.5]), -3.0
    yield np.array([[0.0, 2.0], [4.0, 0.5], [1.0, 0.0], [0.0, 0.8]]), np.array([1.0, -2.0]), 1.0
    random = np.random.default_rng(0)
    yield random.normal(size=(30, 5)), random.normal(size=5), 0.5


@exercise(
    _line_cases,
    hints=[
        "`points @ w + b` gives all n scores at once. Only the sign of each one matters.",
        "`np.where(condition, 1, -1)` gives 1 where the condition holds, and −1 elsewhere.",
    ],
)
def classify(points: Array, w: Array, b: float) -> Array:
    """The boundary is where the score is 0, so that is the threshold, however small the score."""
    return np.where(points @ w + b > 0, 1, -1)


@classify.mistake(
    "You asked for a score of at least 1. That is a demand on training points only: a new point "
    "is judged against 0."
)
def _(points: Array, w: Array, b: float) -> Array:
    return np.where(points @ w + b >= 1, 1, -1)


@classify.mistake("You left out `b`, so your line goes through the origin.")
def _(points: Array, w: Array, b: float) -> Array:
    return np.where(points @ w > 0, 1, -1)


@classify.mistake("Your labels are True and False, or 1 and 0. We need +1 and −1.")
def _(points: Array, w: Array, b: float) -> Array:
    return points @ w + b > 0


@classify.mistake("Those are the scores. Turn each into +1 or −1.")
def _(points: Array, w: Array, b: float) -> Array:
    return points @ w + b


def _labelled_cases() -> Iterator[Case]:
    yield np.array([[0.0, 0.0], [3.0, 4.0]]), np.array([-1, 1]), np.array([3.0, 4.0]), -10.0
    yield np.array([[1.0], [2.0], [6.0]]), np.array([-1, 1, 1]), np.array([0.5]), -1.75
    random = np.random.default_rng(0)
    yield random.normal(size=(20, 4)), random.choice([-1, 1], 20), random.normal(size=4), 0.3


@exercise(
    _labelled_cases,
    hints=[
        "A score over the length of `w` is a signed distance. Multiplying by the label makes it "
        "positive on the point's own side.",
        "Take the smallest of `labels * (points @ w + b)`, and divide by `np.linalg.norm(w)`.",
    ],
)
def clearance(points: Array, labels: Array, w: Array, b: float) -> float:
    """Label times score is positive exactly when a point is on its own side. Dividing by ‖w‖
    turns that into a distance, so that rescaling `w` and `b` together changes nothing."""
    return np.min(labels * (points @ w + b)) / np.linalg.norm(w)


@clearance.mistake("That is a score, which doubles if `w` and `b` do. Divide by the length of `w`.")
def _(points: Array, labels: Array, w: Array, b: float) -> float:
    return np.min(labels * (points @ w + b))


@clearance.mistake(
    "An absolute value hides a point on the wrong side. Multiply by the labels instead."
)
def _(points: Array, labels: Array, w: Array, b: float) -> float:
    return np.abs(points @ w + b).min() / np.linalg.norm(w)


@clearance.mistake("You divided by the squared length of `w`. Divide by its length.")
def _(points: Array, labels: Array, w: Array, b: float) -> float:
    return np.min(labels * (points @ w + b)) / (w @ w)


@clearance.mistake("You have not used the labels, so every point of class −1 looks misplaced.")
def _(points: Array, labels: Array, w: Array, b: float) -> float:
    return np.min(points @ w + b) / np.linalg.norm(w)


def _cost_cases() -> Iterator[Case]:
    for case, price in zip(_labelled_cases(), (1.0, 10.0, 0.5)):
        yield *case, price


@exercise(
    _cost_cases,
    hints=[
        "A point's slack is how far label times score falls short of 1, or 0 if it does not.",
        "`np.maximum(0, 1 - labels * scores)` gives all the slacks. `np.max` is another function.",
    ],
)
def soft_margin_cost(points: Array, labels: Array, w: Array, b: float, C: float) -> float:
    """The first term is small when the margin is wide, and the second when few points intrude.
    A point beyond its own edge costs nothing, and earns nothing for being further still."""
    slack = np.maximum(0, 1 - labels * (points @ w + b))
    return w @ w / 2 + C * slack.sum()


@soft_margin_cost.mistake("Points far on their own side are earning a refund. No slack is below 0.")
def _(points: Array, labels: Array, w: Array, b: float, C: float) -> float:
    return w @ w / 2 + C * np.sum(1 - labels * (points @ w + b))


@soft_margin_cost.mistake(
    "You charge only past the boundary. Slack starts at the margin's edge, where label times "
    "score is 1."
)
def _(points: Array, labels: Array, w: Array, b: float, C: float) -> float:
    return w @ w / 2 + C * np.maximum(0, -labels * (points @ w + b)).sum()


@soft_margin_cost.mistake("The first term is half the squared length of `w`: you did not square.")
def _(points: Array, labels: Array, w: Array, b: float, C: float) -> float:
    return soft_margin_cost.answer(points, labels, w, b, C) + (np.linalg.norm(w) - w @ w) / 2


@soft_margin_cost.mistake(
    "`np.max(values, 0)` picks the one largest value. To compare each with 0, use `np.maximum`."
)
def _(points: Array, labels: Array, w: Array, b: float, C: float) -> float:
    return w @ w / 2 + C * np.max(1 - labels * (points @ w + b), 0)


@soft_margin_cost.mistake("You averaged the slacks. Add them up.")
def _(points: Array, labels: Array, w: Array, b: float, C: float) -> float:
    return soft_margin_cost.answer(points, labels, w, b, C / len(points))


def _machine_cases() -> Iterator[Case]:
    yield np.array([[1.0, 0.5], [0.0, 1.0]]), np.array([2.0, 2.0]), np.array([1, -1]), 0.5
    random = np.random.default_rng(0)
    for m, n in (3, 3), (7, 12):
        yield random.random((m, n)), random.random(n), np.resize([1, -1], n), -0.3


@exercise(
    _machine_cases,
    hints=[
        "Each support vector adds its α, times its label, times its similarity to the new point. "
        "Then `b` is added once.",
        "`alphas * labels` has one number for each column of `similarities`. A matrix product "
        "does the sum for every row.",
    ],
)
def kernel_scores(similarities: Array, alphas: Array, labels: Array, b: float) -> Array:
    """This is a weighted vote, in which a similar support vector speaks loudly for its own
    label. Neither w nor the lifted points appear anywhere."""
    return similarities @ (alphas * labels) + b


@kernel_scores.mistake("Every support vector is voting for +1. Multiply each α by its label.")
def _(similarities: Array, alphas: Array, labels: Array, b: float) -> Array:
    return similarities @ alphas + b


@kernel_scores.mistake("The sum is right. Add `b` to it.")
def _(similarities: Array, alphas: Array, labels: Array, b: float) -> Array:
    return similarities @ (alphas * labels)


@kernel_scores.mistake("You added `b` for every support vector. Add it once, after the sum.")
def _(similarities: Array, alphas: Array, labels: Array, b: float) -> Array:
    return kernel_scores.answer(similarities, alphas, labels, b * len(alphas))


@kernel_scores.mistake("Those are the predicted labels. Return the scores, without taking signs.")
def _(similarities: Array, alphas: Array, labels: Array, b: float) -> Array:
    return np.sign(kernel_scores.answer(similarities, alphas, labels, b))


@kernel_scores.mistake("You summed over the new points. The support vectors are the columns.")
def _(similarities: Array, alphas: Array, labels: Array, b: float) -> Array:
    return (alphas * labels) @ similarities + b


def _histogram_cases() -> Iterator[Case]:
    yield np.array([[1.0, 0.0]]), np.array([[0.0, 1.0], [0.5, 0.5]]), 2.0
    yield np.array([[0.5, 0.5, 0.0]]), np.array([[1.0, 0.0, 0.0], [0.2, 0.3, 0.5]]), 0.5
    random = np.random.default_rng(0)
    yield random.dirichlet(np.ones(6), 4), random.dirichlet(np.ones(6), 5), 0.8


@exercise(
    _histogram_cases,
    hints=[
        "Find χ² for every pair first: two loops will do, or `queries[:, None]` against "
        "`references`, which broadcasts to `(m, n, d)`.",
        "Where q + v is 0, so is (q − v)². Dividing by `np.where(q + v > 0, q + v, 1)` then gives "
        "the 0 that you want. Finish with `np.exp(-chi_square / width)`.",
    ],
)
def chi_square_kernel(queries: Array, references: Array, width: float) -> Array:
    """χ² is a sum of squares already, so it goes into the exponential as it stands. Identical
    histograms get 1, and the value falls towards 0 as they grow apart."""
    q, v = queries[:, None], references
    chi_square = np.sum((q - v) ** 2 / np.where(q + v > 0, q + v, 1), axis=2)
    return np.exp(-chi_square / width)


@chi_square_kernel.mistake(
    "You squared χ². Only the Euclidean distance is squared: exp(−(χ²)²/A) can have negative "
    "eigenvalues, so it is not a kernel."
)
def _(queries: Array, references: Array, width: float) -> Array:
    return np.exp(-(distances.chi_square(queries, references) ** 2) / width)


@chi_square_kernel.mistake("A bin that is empty in both histograms gave 0/0. It should add 0.")
def _(queries: Array, references: Array, width: float) -> Array:
    q, v = queries[:, None], references
    return np.exp(-np.sum((q - v) ** 2 / (q + v), axis=2) / width)


@chi_square_kernel.mistake("There is a stray ½. Our χ² has none, and we divide by A, not by 2A.")
def _(queries: Array, references: Array, width: float) -> Array:
    return chi_square_kernel.answer(queries, references, 2 * width)


@chi_square_kernel.mistake("You multiplied by the width, as if it were `gamma`. Divide by it.")
def _(queries: Array, references: Array, width: float) -> Array:
    return chi_square_kernel.answer(queries, references, 1 / width)


@chi_square_kernel.mistake("Your values grow with the distance. The exponent needs a minus sign.")
def _(queries: Array, references: Array, width: float) -> Array:
    return chi_square_kernel.answer(queries, references, -width)


quiz = Quiz(
    Question(
        "You delete a training point that is not a support vector, and train again with the same "
        "kernel and C. What happens to the boundary?",
        right=("It stays where it is.", "That point's α was 0, so it was no part of w or b."),
        wrong={
            "It moves a little towards the gap.": (
                "A class's mean would move. The boundary rests on the support vectors alone."
            ),
            "It stays, but its margin widens.": "The points that hem it in are all still there.",
        },
    ),
    Question(
        "A trained SVM gives a new image the score +0.4. What does it predict?",
        right=("Class +1.", "The threshold is 0. The image is inside the margin, on the +1 side."),
        wrong={
            "Class −1, as the score is below 1.": (
                "Scores of ±1 mark the edges of the margin. The boundary runs midway, at 0."
            ),
            "Class +1, with probability 0.4.": (
                "A score is a scaled distance, and can be −3 or 7. It is not a probability."
            ),
        },
    ),
    Question(
        "With a Gaussian kernel you get no training errors, many validation errors, and every "
        "training image is a support vector. What do you try first?",
        right=(
            "A wider kernel.",
            "Each image resembles only itself, so the machine has memorised them all.",
        ),
        wrong={
            "A narrower kernel.": "Then a new image would resemble the training images even less.",
            "A larger value of C.": "That raises the price of training errors, and there are none.",
        },
    ),
    Question(
        "You trained on a precomputed kernel matrix of 300 images, and have 50 to test. Which "
        "matrix does `predict` need?",
        right=(
            "50 × 300",
            "Each test image gets a row, and is compared with every training image.",
        ),
        wrong={
            "50 × 50": "How the test images resemble each other says nothing about their labels.",
            "300 × 50": "Those are the right numbers, transposed. Samples to be labelled are rows.",
        },
    ),
)
