"""Exercises and quiz for lesson 14, on face detection."""

from collections.abc import Iterator

import numpy as np

from coursekit.arrays import Array
from coursekit.exercises.core import Case, Question, Quiz, exercise
from coursekit.features import integral_image


def _sum_cases() -> Iterator[Case]:
    yield integral_image([[1, 2, 3], [4, 5, 6], [7, 8, 9]]), 1, 1, 2, 2
    sums = integral_image(np.random.default_rng(0).integers(10, size=(7, 7)))
    for box in (0, 0, 7, 7), (2, 1, 3, 5), (0, 3, 1, 2), (4, 0, 2, 1):
        yield sums, *box


@exercise(
    _sum_cases,
    hints=[
        "With `bottom = top + height` and `right = left + width`, `sums[bottom, right]` holds the "
        "box, and also everything above it and to its left.",
        "Take away `sums[top, right]` and `sums[bottom, left]`. Which part has now gone twice?",
    ],
)
def box_sum(sums: Array, top: int, left: int, height: int, width: int) -> float:
    """The strip above and the strip to the left share a corner, which we subtract twice and so add
    back once. The row and column of zeros let a box touch the edge with no special case."""
    bottom, right = top + height, left + width
    return sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]


@box_sum.mistake("The part above and to the left was subtracted twice. Add `sums[top, left]` back.")
def _(sums: Array, top: int, left: int, height: int, width: int) -> float:
    return box_sum.answer(sums, top, left, height, width) - sums[top, left]


@box_sum.mistake("`sums[top, left]` has been taken away twice already: add it, do not subtract it.")
def _(sums: Array, top: int, left: int, height: int, width: int) -> float:
    return box_sum.answer(sums, top, left, height, width) - 2 * sums[top, left]


@box_sum.mistake("Two corners are not enough: that leaves the strips above and beside the box in.")
def _(sums: Array, top: int, left: int, height: int, width: int) -> float:
    return sums[top + height, left + width] - sums[top, left]


@box_sum.mistake(
    "You lost the last row and column. `sums[r, c]` stops just before r and c, as a slice does, so "
    "the far corner is at `top + height` and `left + width`."
)
def _(sums: Array, top: int, left: int, height: int, width: int) -> float:
    return box_sum.answer(sums, top, left, height - 1, width - 1)


def _round_cases() -> Iterator[Case]:
    yield np.full(4, 0.25), np.array([1, 1, -1, -1]), np.array([1, 1, -1, 1])
    random = np.random.default_rng(0)
    for n in 6, 25:
        labels = random.choice([-1, 1], n)
        yield random.dirichlet(np.full(n, 3)), labels, np.where(np.arange(n) % 5, labels, -labels)


@exercise(
    _round_cases,
    hints=[
        "`wrong = votes != labels` marks the mistakes, and `weights[wrong].sum()` is ε.",
        "The mistakes weigh ε in all, and must come to weigh ½: divide each by 2ε. The others "
        "weigh 1 − ε, and must come to weigh ½ too.",
    ],
)
def reweight(weights: Array, labels: Array, votes: Array) -> Array:
    """The mistakes get half of the weight, and the rest get the other half. Multiplying by
    exp(−α × label × vote) and dividing by the sum gives the same numbers."""
    wrong = votes != labels
    error = weights[wrong].sum()
    return weights / np.where(wrong, 2 * error, 2 * (1 - error))


def _scaled(weights: Array, wrong: Array, factor: float) -> Array:
    raised = np.where(wrong, factor, 1) * weights
    return raised / raised.sum()


def _odds(weights: Array, wrong: Array) -> float:
    return weights[~wrong].sum() / weights[wrong].sum()


@reweight.mistake("You made the mistakes lighter. They must get heavier: check the sign.")
def _(weights: Array, labels: Array, votes: Array) -> Array:
    return _scaled(weights, votes != labels, 1 / _odds(weights, votes != labels))


@reweight.mistake("You counted the mistakes. ε is their total weight, and the weights are unequal.")
def _(weights: Array, labels: Array, votes: Array) -> Array:
    return _scaled(weights, votes != labels, np.sum(votes == labels) / np.sum(votes != labels))


@reweight.mistake("The mistakes grew too much. Is the ½ missing from α?")
def _(weights: Array, labels: Array, votes: Array) -> Array:
    return _scaled(weights, votes != labels, _odds(weights, votes != labels) ** 2)


@reweight.mistake(
    "The proportions are right, but the new weights must add up to 1.",
    looks_like=lambda got, expected: np.allclose(got / got.sum(), expected),
)
def _(weights: Array, labels: Array, votes: Array) -> Array:
    return 2 * reweight.answer(weights, labels, votes)


def _box_cases() -> Iterator[Case]:
    yield (0, 0, 4, 4), (2, 2, 4, 4)
    yield (0, 0, 2, 3), (5, 7, 2, 2)
    yield (3, 4, 2, 1), (1, 2, 6, 5)
    yield (5, 1, 4, 6), (2, 3, 5, 7)
    yield (0, 0, 4, 2), (1, 5, 2, 2)


@exercise(
    _box_cases,
    hints=[
        "Take one direction at a time. The shared rows start at the larger of the two tops, and "
        "end at the smaller of the two bottoms.",
        "If they end before they start, no rows are shared: use `max(0, ...)`. The union is the "
        "two areas, less the shared area, which they both include.",
    ],
)
def overlap(first: Array, second: Array) -> float:
    """Each shared length is clipped at 0 before we multiply, or two negative lengths would make a
    positive area."""
    (top1, left1, height1, width1), (top2, left2, height2, width2) = first, second
    rows = max(0, min(top1 + height1, top2 + height2) - max(top1, top2))
    columns = max(0, min(left1 + width1, left2 + width2) - max(left1, left2))
    return rows * columns / (height1 * width1 + height2 * width2 - rows * columns)


def _shared_and_total(first: Array, second: Array) -> tuple[Array, float]:
    boxes = np.array([first, second])
    lengths = (boxes[:, :2] + boxes[:, 2:]).min(axis=0) - boxes[:, :2].max(axis=0)
    return lengths, boxes[:, 2:].prod(axis=1).sum()


@overlap.mistake("Boxes that are apart share nothing. Clip each shared length at 0.")
def _(first: Array, second: Array) -> float:
    lengths, total = _shared_and_total(first, second)
    return lengths.prod() / (total - lengths.prod())


@overlap.mistake("Two negative lengths made a positive area. Clip each one before you multiply.")
def _(first: Array, second: Array) -> float:
    lengths, total = _shared_and_total(first, second)
    return max(0, lengths.prod()) / (total - max(0, lengths.prod()))


@overlap.mistake("The sum of the two areas counts the shared part twice. Subtract it once.")
def _(first: Array, second: Array) -> float:
    lengths, total = _shared_and_total(first, second)
    return lengths.clip(0).prod() / total


@overlap.mistake("You added 1 to each shared length. `top + height` is already just past the box.")
def _(first: Array, second: Array) -> float:
    lengths, total = _shared_and_total(first, second)
    shared = (lengths + 1).clip(0).prod()
    return shared / (total - shared)


def _score_cases() -> Iterator[Case]:
    yield np.array([9.0, 7.0, 5.0, 2.0]), np.array([True, False, True, True]), 5, 5.0
    random = np.random.default_rng(0)
    for n, threshold in (9, 3.5), (40, 6.0):
        yield random.uniform(0, 10, n).round(), random.random(n) < 0.6, n - 1, threshold


@exercise(
    _score_cases,
    hints=[
        "`kept = scores >= threshold` marks the boxes that are reported.",
        "Both shares have the same top: `is_hit[kept].sum()`. One divides it by the number of "
        "boxes reported, and the other by the number of faces.",
    ],
)
def precision_and_recall(
    scores: Array, is_hit: Array, n_faces: int, threshold: float
) -> tuple[float, float]:
    """Recall is out of all the faces, including those on which there is no box at any threshold.
    That is why the list of boxes is not enough, and we need `n_faces`."""
    kept = scores >= threshold
    found = is_hit[kept].sum()
    return found / kept.sum(), found / n_faces


@precision_and_recall.mistake("They are the wrong way round. Precision is out of the boxes.")
def _(scores: Array, is_hit: Array, n_faces: int, threshold: float) -> tuple[float, float]:
    return precision_and_recall.answer(scores, is_hit, n_faces, threshold)[::-1]


@precision_and_recall.mistake(
    "Your recall forgets the faces that got no box at all. Divide by `n_faces`."
)
def _(scores: Array, is_hit: Array, n_faces: int, threshold: float) -> tuple[float, float]:
    return precision_and_recall.answer(scores, is_hit, is_hit.sum(), threshold)


@precision_and_recall.mistake("A box whose score equals the threshold is reported too: use `>=`.")
def _(scores: Array, is_hit: Array, n_faces: int, threshold: float) -> tuple[float, float]:
    return precision_and_recall.answer(scores, is_hit, n_faces, threshold + 1e-9)


@precision_and_recall.mistake("You counted every box. Leave out those below the threshold.")
def _(scores: Array, is_hit: Array, n_faces: int, threshold: float) -> tuple[float, float]:
    return is_hit.mean(), is_hit.sum() / n_faces


quiz = Quiz(
    Question(
        "With an integral image, how much more work is the sum of a 100 × 100 box than that of a "
        "10 × 10 box?",
        right=("None.", "Any box takes four look-ups, one for each of its corners."),
        wrong={
            "Ten times as much.": "That would be so if we had to walk along its edges.",
            "A hundred times as much.": "That is the cost of adding up the pixels themselves.",
        },
    ),
    Question(
        "A stump has a weighted error of 0.9. What does the formula for α do with it?",
        right=(
            "It uses the opposite of its vote.",
            "α = ½ log(0.1/0.9) is negative, and the opposite rule has an error of only 0.1.",
        ),
        wrong={
            "It gives the stump almost no say.": (
                "That happens at an error of 0.5, where the vote tells us nothing."
            ),
            "It gives the stump nine times the usual say.": (
                "The odds are 1 to 9, and the say is half of their logarithm."
            ),
        },
    ),
    Question(
        "Each of ten stages passes 90% of the faces that reach it, and 30% of the non-faces. About "
        "what share of the faces does the cascade find?",
        right=("35%", "A face must pass all ten, and 0.9 to the power of 10 is 0.35."),
        wrong={
            "90%": "That is one stage. A face that any stage drops is never seen again.",
            "Over 99%": "Later stages cannot rescue a face, as they never get to see it.",
        },
    ),
    Question(
        "A scene has two faces. A detector puts four good boxes on one of them, and no box "
        "anywhere else. What are its precision and recall?",
        right=("25% and 50%", "Only one box can claim the face. The others are false positives."),
        wrong={
            "100% and 50%": "All four are on a face, but a face can be found only once.",
            "50% and 25%": "Precision is out of the four boxes, and recall out of the two faces.",
        },
    ),
)
