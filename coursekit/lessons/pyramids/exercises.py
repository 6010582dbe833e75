"""Exercises and quiz for lesson 17, on pyramids and parts."""

from collections.abc import Iterator

import numpy as np

from coursekit.arrays import Array
from coursekit.exercises.core import Case, Question, Quiz, exercise


def _similarity_cases() -> Iterator[Case]:
    yield (np.array([[0.9, 0.1, 0.2], [0.7, 0.3, 0.1]]),)
    for shape in (4, 4), (7, 3):
        yield (np.random.default_rng(shape).random(shape).round(2),)


@exercise(
    _similarity_cases,
    hints=[
        "A row holds one feature of A against every feature of B, so its best match is the "
        "largest number in that row. For a feature of B, look down a column.",
        "`alike.max(axis=1).mean()` is the direction from A to B. Average it with the other.",
    ],
)
def mean_best_match(alike: Array) -> float:
    """Each direction is averaged over its own set before the two are averaged together, so the
    larger set has no more say than the smaller."""
    return (alike.max(axis=1).mean() + alike.max(axis=0).mean()) / 2


@mean_best_match.mistake("That is only from A to B. Let B's features choose too, and average.")
def _(alike: Array) -> float:
    return alike.max(axis=1).mean()


@mean_best_match.mistake("That is only from B to A. Let A's features choose too, and average.")
def _(alike: Array) -> float:
    return alike.max(axis=0).mean()


@mean_best_match.mistake("These are similarities, not distances: the best match is the largest.")
def _(alike: Array) -> float:
    return (alike.min(axis=1).mean() + alike.min(axis=0).mean()) / 2


@mean_best_match.mistake("You added the two directions. Halve the sum, to get their average.")
def _(alike: Array) -> float:
    return 2 * mean_best_match.answer(alike)


@mean_best_match.mistake(
    "You pooled all the best matches, so the larger set counts for more. Take each direction's "
    "mean first."
)
def _(alike: Array) -> float:
    return np.concatenate([alike.max(axis=0), alike.max(axis=1)]).mean()


def _intersection_cases() -> Iterator[Case]:
    yield (np.array([1, 2, 2, 3]),)
    yield (np.array([5, 5, 5]),)
    yield (np.array([0, 3, 4, 9, 17, 20]),)


@exercise(
    _intersection_cases,
    hints=[
        "A pair that shares a small cell shares every larger one. So the new pairs at a level "
        "are its intersection minus the one before. At level 0, all are new.",
        "`np.diff(intersections, prepend=0)` gives the new pairs, and `2 ** np.arange(n)` gives "
        "the sides of the first n levels' cells.",
    ],
)
def pyramid_score(intersections: Array) -> float:
    """Each pair is paid once, at the first level at which it shares a cell. The 0 put in front
    says that there were no pairs before level 0."""
    new_pairs = np.diff(intersections, prepend=0)
    return np.sum(new_pairs / 2 ** np.arange(len(new_pairs)))


@pyramid_score.mistake(
    "You paid each pair again at every coarser level. Subtract the pairs already found."
)
def _(intersections: Array) -> float:
    return np.sum(intersections / 2 ** np.arange(len(intersections)))


@pyramid_score.mistake("Your coarse levels count for most. Divide by the cell's side.")
def _(intersections: Array) -> float:
    return float(np.diff(intersections, prepend=0) @ 2 ** np.arange(len(intersections)))


@pyramid_score.mistake("You left out level 0. Every pair found there is new, and is worth 1.")
def _(intersections: Array) -> float:
    return pyramid_score.answer(intersections) - intersections[0]


@pyramid_score.mistake(
    "`np.diff` dropped level 0, so every later level took the weight of the one before. Give it "
    "`prepend=0`."
)
def _(intersections: Array) -> float:
    return np.sum(np.diff(intersections) / 2 ** np.arange(len(intersections) - 1))


@pyramid_score.mistake(
    "At level 0 you subtracted `intersections[-1]`, which in Python is the last entry. The "
    "formula means 0 there: no pairs come before level 0."
)
def _(intersections: Array) -> float:
    return pyramid_score.answer(intersections) - intersections[-1]


def _position_cases() -> Iterator[Case]:
    yield np.array([[70.0, 10.0], [10.0, 30.0]]), (40, 80), 1
    random = np.random.default_rng(0)
    for shape, level in ((64, 64), 2), ((90, 30), 3), ((20, 50), 0):
        yield (random.random((8, 2)) * shape[::-1]).astype(int) + 0.3, shape, level


@exercise(
    _position_cases,
    hints=[
        "There are `2**level` cells along each side. Find each patch's column from x and the "
        "width, and its row from y and the height.",
        "`(x / width * side).astype(int)` is the column. Each whole row above a cell adds `side` "
        "to its number.",
    ],
)
def cell_numbers(positions: Array, shape: tuple[int, int], level: int) -> Array:
    """Positions are (x, y) and shapes are (height, width): opposite orders. Dividing by the
    image's own size lets images of different sizes share one pyramid."""
    side, (height, width) = 2**level, shape
    column = (positions[:, 0] / width * side).astype(int)
    row = (positions[:, 1] / height * side).astype(int)
    return row * side + column


@cell_numbers.mistake("You numbered down the columns. Go along the rows: row × side + column.")
def _(positions: Array, shape: tuple[int, int], level: int) -> Array:
    return cell_numbers.answer(positions[:, ::-1], shape[::-1], level)


@cell_numbers.mistake("You divided x by the height. `shape` is (height, width), and x goes across.")
def _(positions: Array, shape: tuple[int, int], level: int) -> Array:
    return cell_numbers.answer(positions, shape[::-1], level)


@cell_numbers.mistake("You took x for the row. Positions are (x, y), so y gives the row.")
def _(positions: Array, shape: tuple[int, int], level: int) -> Array:
    return cell_numbers.answer(positions[:, ::-1], shape, level)


@cell_numbers.mistake("You rounded to the nearest border. Round down, to stay inside the cell.")
def _(positions: Array, shape: tuple[int, int], level: int) -> Array:
    return np.round(positions / shape[::-1] * 2**level) @ (1, 2**level)


@cell_numbers.mistake("You rounded the size of a cell down. It need not be whole: divide with `/`.")
def _(positions: Array, shape: tuple[int, int], level: int) -> Array:
    return positions // (np.array(shape[::-1]) // 2**level) @ (1, 2**level)


def _ballot_cases() -> Iterator[Case]:
    yield np.array([[1, 0], [1, 0], [2, 1]]), np.array([0.5, 0.25, 1.0]), (2, 3)
    yield np.array([[-1, 1], [2, 2], [0, -2]]), np.array([1.0, 0.5, 0.25]), (4, 4)
    random = np.random.default_rng(0)
    yield random.integers(-2, 8, (60, 2)), random.random(60).round(2), (4, 6)


@exercise(
    _ballot_cases,
    hints=[
        "Start from `np.zeros(shape)`, and loop over `zip(targets, weights)`. The place (x, y) "
        "is the entry `[y, x]`.",
        "Skip a vote unless `0 <= x < width` and `0 <= y < height`. NumPy would take a negative "
        "index from the far side.",
    ],
)
def count_votes(targets: Array, weights: Array, shape: tuple[int, int]) -> Array:
    """A loop adds every vote, also where several land on one pixel. Without a loop, use
    `np.add.at`: `totals[y, x] += weights` would keep only one vote for each pixel."""
    totals = np.zeros(shape)
    for (x, y), weight in zip(targets, weights):
        if 0 <= x < shape[1] and 0 <= y < shape[0]:
            totals[y, x] += weight
    return totals


@count_votes.mistake(
    "Where several votes land on one pixel, you kept only the last. `totals[y, x] += weights` "
    "does that with arrays: use a loop, or `np.add.at`."
)
def _(targets: Array, weights: Array, shape: tuple[int, int]) -> Array:
    last = dict(zip(map(tuple, targets), weights))
    return count_votes.answer(list(last), list(last.values()), shape)


@count_votes.mistake(
    "Votes beyond the top or left edge came back on the far side, as negative indices do. "
    "Drop them."
)
def _(targets: Array, weights: Array, shape: tuple[int, int]) -> Array:
    return count_votes.answer(np.where(targets < 0, targets + shape[::-1], targets), weights, shape)


@count_votes.mistake("You moved outside votes to the edge, where they pile up. Drop them.")
def _(targets: Array, weights: Array, shape: tuple[int, int]) -> Array:
    return count_votes.answer(targets.clip(0, np.subtract(shape[::-1], 1)), weights, shape)


@count_votes.mistake("You counted each vote as 1. Add its weight.")
def _(targets: Array, weights: Array, shape: tuple[int, int]) -> Array:
    return count_votes.answer(targets, np.ones(len(weights)), shape)


@count_votes.mistake("You took x for the row. The place (x, y) is the entry `[y, x]`.")
def _(targets: Array, weights: Array, shape: tuple[int, int]) -> Array:
    return count_votes.answer(targets[:, ::-1], weights, shape)


def _mixture_cases() -> Iterator[Case]:
    yield 1.0, np.array([0.75, 0.25]), np.array([0.0, 2.0]), np.array([1.0, 1.0])
    yield 0.0, np.array([0.5, 0.5]), np.array([0.0, 0.0]), np.array([1.0, 9.0])
    yield 2.5, np.array([0.2, 0.5, 0.3]), np.array([1.0, 2.0, 6.0]), np.array([2.0, 0.5, 4.0])


@exercise(
    _mixture_cases,
    hints=[
        "Work out each Gaussian's density at x, multiply by its weight, and divide by the total.",
        "The densities are `np.exp(-(x - means)**2 / (2 * variances))`, divided by "
        "`np.sqrt(2 * np.pi * variances)`.",
    ],
)
def responsibilities(x: float, weights: Array, means: Array, variances: Array) -> Array:
    """This is Bayes' rule, with the weights as priors. The factor in front of the exponential
    matters: a wide Gaussian is spread thinly, so it claims less near its own mean."""
    densities = np.exp(-((x - means) ** 2) / (2 * variances)) / np.sqrt(2 * np.pi * variances)
    return weights * densities / np.sum(weights * densities)


@responsibilities.mistake("You left out the weights. A rare Gaussian should claim less.")
def _(x: float, weights: Array, means: Array, variances: Array) -> Array:
    return responsibilities.answer(x, np.ones(len(weights)), means, variances)


@responsibilities.mistake(
    "You left out the 1/σ in front of the exponential. It cancels only if all the σ are equal."
)
def _(x: float, weights: Array, means: Array, variances: Array) -> Array:
    return responsibilities.answer(x, weights * np.sqrt(variances), means, variances)


@responsibilities.mistake("You used the variances as σ. They are σ² already.")
def _(x: float, weights: Array, means: Array, variances: Array) -> Array:
    return responsibilities.answer(x, weights, means, variances**2)


@responsibilities.mistake("Those are weight × density. Divide by their sum, so they add up to 1.")
def _(x: float, weights: Array, means: Array, variances: Array) -> Array:
    return weights * np.exp(-((x - means) ** 2) / (2 * variances)) / np.sqrt(2 * np.pi * variances)


quiz = Quiz(
    Question(
        "Two features are almost equal, yet the pyramid match pairs them only in its coarsest "
        "grid. How can that be?",
        right=(
            "They lie either side of the middle line.",
            "That line is a border in every grid but the last. Sliding the grids would help.",
        ),
        wrong={
            "The two sets have different numbers of features.": (
                "That leaves some features without a partner, but moves no border between two."
            ),
            "The finest cells are too large to tell them apart.": (
                "Then they would share a finest cell, and be paired at once."
            ),
        },
    ),
    Question(
        "You have 200 words, and a spatial pyramid with levels 0, 1 and 2. How many numbers "
        "describe an image?",
        right=("4,200", "There are 1 + 4 + 16 = 21 cells, and each has a histogram of 200."),
        wrong={
            "600": "That is one histogram for each level. Every cell of a level has its own.",
            "3,200": "Those are the 16 cells of level 2. The coarser levels are kept as well.",
            "1,400": "Each level doubles the cells along both sides, so it has four times as many.",
        },
    ),
    Question(
        "A mug may be anywhere on a crowded desk, and half hidden. Which method can say where?",
        right=(
            "Votes for its centre.",
            "Offsets move with the mug, and the visible half can win the vote by itself.",
        ),
        wrong={
            "A spatial pyramid with many levels.": (
                "Its cells are fixed to the frame, so a mug in a new place fills different bins."
            ),
            "The match kernel between the desk and the mug.": (
                "It may notice mug-like features, but it returns one score and no position."
            ),
        },
    ),
    Question(
        "(Section 17.8.) An image has thousands of descriptors, spread exactly as the Gaussian "
        "mixture predicts. What is its Fisher vector, before any scaling?",
        right=("Close to zero.", "No change to a mean or a spread would fit this image better."),
        wrong={
            "Close to the mixture's weights.": (
                "Those would be its soft counts. The Fisher vector holds shifts and spreads."
            ),
            "As long as it can be.": (
                "The likelihood is at its peak, but the vector is the slope there, which is flat."
            ),
        },
    ),
)
