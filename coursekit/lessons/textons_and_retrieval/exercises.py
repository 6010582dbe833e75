"""Exercises and quiz for lesson 16, on textons and retrieval."""

from collections.abc import Iterator

import numpy as np

from coursekit.arrays import Array
from coursekit.exercises.core import Case, Question, Quiz, exercise


def _window_cases() -> Iterator[Case]:
    slope = np.array([[0, 0, 0], [-0.5, 0, 0.5], [0, 0, 0]])
    yield np.array([[8.0, 8, 2], [8, 8, 2], [8, 8, 2]]), np.array([slope, slope.T])
    random = np.random.default_rng(0)
    for count, side in (3, 3), (4, 5):
        yield random.random((side, side)).round(1), random.normal(size=(count, side, side)).round(1)


@exercise(
    _window_cases,
    hints=[
        "For one filter, multiply each weight by the pixel beneath it, and add up the products.",
        "`filters * window` does the multiplying for every filter at once. Then sum over the two "
        "axes that run across a filter, with `axis=(1, 2)`.",
    ],
)
def respond(window: Array, filters: Array) -> Array:
    """Broadcasting lays the window under each filter. A response is a dot product, so it is
    largest when the window looks like the filter."""
    return (filters * window).sum(axis=(1, 2))


@respond.mistake("You added all the filters together. Keep one sum for each: `axis=(1, 2)`.")
def _(window: Array, filters: Array) -> Array:
    return (filters * window).sum()


@respond.mistake("`@` multiplies rows by columns. Here each weight meets one pixel, so use `*`.")
def _(window: Array, filters: Array) -> Array:
    return (filters @ window).sum(axis=(1, 2))


@respond.mistake("You took the mean of the products. A response is their sum.")
def _(window: Array, filters: Array) -> Array:
    return (filters * window).mean(axis=(1, 2))


@respond.mistake("Keep the sign. It says which side of an edge is the brighter.")
def _(window: Array, filters: Array) -> Array:
    return np.abs(respond.answer(window, filters))


@respond.mistake("You flipped the filter, as a convolution does. Lay it on the window as it is.")
def _(window: Array, filters: Array) -> Array:
    return respond.answer(window[::-1, ::-1], filters)


def _tree_cases() -> Iterator[Case]:
    top, leaves = np.array([[2.0], [10.0]]), np.array([[[0.0], [4.0]], [[6.0], [14.0]]])
    for value in 13.0, 5.5:
        yield np.array([value]), top, leaves
    random = np.random.default_rng(1)
    for branches in 3, 4, 5, 5:
        top = random.normal(size=(branches, 3))
        leaves = top[:, None] + random.normal(size=(branches, branches, 3))
        yield random.normal(size=3).round(1), top.round(1), leaves.round(1)


@exercise(
    _tree_cases,
    hints=[
        "First find i, the row of `top` that is nearest to x. From then on, look only at "
        "`leaves[i]`.",
        "`np.linalg.norm(top - x, axis=1).argmin()` gives i. Find j in the same way, and return "
        "`i * len(top) + j`.",
    ],
)
def find_word(x: Array, top: Array, leaves: Array) -> int:
    """Each level costs b distances. The leaves under the other branches are never looked at,
    even if one of them is nearer."""
    i = np.linalg.norm(top - x, axis=1).argmin()
    j = np.linalg.norm(leaves[i] - x, axis=1).argmin()
    return i * len(top) + j


@find_word.mistake(
    "You searched all the leaves, which is the work that a tree avoids. Choose the nearest row of "
    "`top` first, and search only its children."
)
def _(x: Array, top: Array, leaves: Array) -> int:
    return np.linalg.norm(leaves - x, axis=2).argmin()


@find_word.mistake(
    "That is j, the child's number within its branch. Every branch has a child j, so the word "
    "must be `i * b + j`."
)
def _(x: Array, top: Array, leaves: Array) -> int:
    return np.linalg.norm(leaves[np.linalg.norm(top - x, axis=1).argmin()] - x, axis=1).argmin()


@find_word.mistake(
    "You always get word 0. Without `axis=1`, a norm or a sum gives one number for the whole "
    "table, and you need a distance for each centre."
)
def _(x: Array, top: Array, leaves: Array) -> int:
    return int(np.linalg.norm(top - x).argmin())


@find_word.mistake("You took b to be 2. Trees differ, so read it from `len(top)`.")
def _(x: Array, top: Array, leaves: Array) -> int:
    i, j = divmod(find_word.answer(x, top, leaves), len(top))
    return 2 * i + j


def _count_cases() -> Iterator[Case]:
    yield (np.array([[5, 2, 0, 1], [5, 0, 1, 1], [4, 0, 3, 0]]),)
    yield (np.array([[1, 0, 2, 0], [0, 0, 1, 3], [2, 0, 0, 1]]),)
    yield (np.random.default_rng(0).poisson(1, (6, 9)),)


@exercise(
    _count_cases,
    hints=[
        "`(counts > 0).sum(axis=0)` is the number of images that use each word.",
        "A word that no image uses would divide by 0. Its counts are all 0, so any finite idf will "
        "do for it: try `np.maximum(users, 1)`.",
        "Multiply the counts by the idf, and only then divide each row by its sum.",
    ],
)
def tf_idf(counts: Array) -> Array:
    """The idf asks how many images use a word, not how often they do. The rows are scaled last,
    so that they still add up to 1 after the weighting."""
    users = (counts > 0).sum(axis=0)
    weights = counts * np.log(len(counts) / np.maximum(users, 1))
    return weights / weights.sum(axis=1, keepdims=True)


def _rows_to_one(weights: Array) -> Array:
    return weights / weights.sum(axis=1, keepdims=True)


@tf_idf.mistake(
    "You counted how often each word occurs in all. The idf needs the number of images that use "
    "it: count `counts > 0`."
)
def _(counts: Array) -> Array:
    return _rows_to_one(counts * np.log(len(counts) / counts.sum(axis=0).clip(1)))


@tf_idf.mistake("The weights are right, but each row must then be divided by its own sum.")
def _(counts: Array) -> Array:
    return counts * np.log(len(counts) / (counts > 0).sum(axis=0).clip(1))


@tf_idf.mistake("You scaled the rows before weighting them, so they no longer add up to 1.")
def _(counts: Array) -> Array:
    return _rows_to_one(counts) * np.log(len(counts) / (counts > 0).sum(axis=0).clip(1))


@tf_idf.mistake("The logarithm is missing. A word that is in every image should weigh 0, not 1.")
def _(counts: Array) -> Array:
    return _rows_to_one(counts / (counts > 0).sum(axis=0).clip(1))


@tf_idf.mistake(
    "A word that no image uses gave 0 × infinity, which is NaN. Give such a word a finite idf."
)
def _(counts: Array) -> Array:
    with np.errstate(all="ignore"):
        return _rows_to_one(counts * np.log(len(counts) / (counts > 0).sum(axis=0)))


@tf_idf.mistake(
    "You added 1 to every word's number of images, so a word that is in all of them weighs less "
    "than 0. Change only the zeros: `np.maximum(users, 1)`."
)
def _(counts: Array) -> Array:
    return _rows_to_one(counts * np.log(len(counts) / (1 + (counts > 0).sum(axis=0))))


def _trial_cases() -> Iterator[Case]:
    yield 0.5, 3, 0.99
    yield 0.2, 3, 0.99
    yield 0.5, 4, 0.999
    yield 0.9, 2, 0.95


@exercise(
    _trial_cases,
    hints=[
        "All T trials fail with probability `(1 - share**size) ** T`. That must be at most "
        "`1 - confidence`.",
        "Take logarithms of both sides, divide to get T, and round up with `np.ceil`.",
    ],
)
def trials_needed(share: float, size: int, confidence: float) -> int:
    """Solve (1 − share^size)^T = 1 − confidence for T. Rounding down would fall just short of
    the confidence, so we round up."""
    return int(np.ceil(np.log(1 - confidence) / np.log(1 - share**size)))


@trials_needed.mistake("You rounded down, which falls just short of the confidence. Round up.")
def _(share: float, size: int, confidence: float) -> int:
    return int(np.log(1 - confidence) / np.log(1 - share**size))


@trials_needed.mistake("Nearly: the number of trials is a whole number, so round it up.")
def _(share: float, size: int, confidence: float) -> float:
    return np.log(1 - confidence) / np.log(1 - share**size)


@trials_needed.mistake(
    "A trial needs every match in its sample to be right, which has probability `share ** size`."
)
def _(share: float, size: int, confidence: float) -> int:
    return int(np.ceil(np.log(1 - confidence) / np.log(1 - share)))


@trials_needed.mistake("You rounded to the nearest, which can fall short. Always round up.")
def _(share: float, size: int, confidence: float) -> int:
    return round(np.log(1 - confidence) / np.log(1 - share**size))


@trials_needed.mistake("A sample does not always have three matches. Use `size`.")
def _(share: float, size: int, confidence: float) -> int:
    return trials_needed.answer(share, 3, confidence)


quiz = Quiz(
    Question(
        "You shuffle the pixels of a picture of wood. What happens to its two histograms?",
        right=(
            "Only the texton histogram changes.",
            "The grey levels are all still there, but a filter's response depends on neighbours.",
        ),
        wrong={
            "Neither changes, as both ignore position.": (
                "A bag ignores where a texton is, but each texton describes an arrangement."
            ),
            "Both change, as the grain is destroyed.": (
                "The grey histogram never knew about the grain. It counts single pixels."
            ),
        },
    ),
    Question(
        "A vocabulary tree has 10 branches and a depth of 5. How many centres is one descriptor "
        "compared with?",
        right=("50", "Ten at each of the five levels, to choose among 100,000 words."),
        wrong={
            "5": "That is the number of choices. Each takes ten comparisons.",
            "100,000": "That is the number of words, nearly all of which are never looked at.",
        },
    ),
    Question(
        "Every picture in a catalogue has the shop's logo in its corner. With tf-idf, what do the "
        "logo's words do to a search?",
        right=(
            "Nothing: their weight is zero.",
            "A word that all n images use has an idf of log(n / n), which is 0.",
        ),
        wrong={
            "They take over, as they are so common.": (
                "That is the danger with plain counts, and the reason for the idf."
            ),
            "They add the same amount to every score.": (
                "They would do roughly that without the idf. With it, they add nothing."
            ),
        },
    ),
    Question(
        "RANSAC finds an affine map on which 3 of 12 matches agree exactly. What have you learnt?",
        right=(
            "Nothing in favour of this image.",
            "Three matches fix the map's six numbers, so they fit it however wrong they are.",
        ),
        wrong={
            "About a quarter of the object is visible.": (
                "Two unrelated images would give three inliers just as easily."
            ),
            "The object is there, since the fit is exact.": (
                "Six equations in six unknowns can be solved exactly for almost any three matches."
            ),
        },
    ),
)
