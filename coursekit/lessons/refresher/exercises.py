"""The refresher's diagnostic, and one exercise for each of its sections."""

from collections.abc import Iterator

import numpy as np

from coursekit.arrays import Array
from coursekit.exercises.core import Case, Question, Quiz, exercise


def _noise(*shape: int) -> Array:
    return np.random.default_rng(shape).random(shape)


def _image_cases() -> Iterator[Case]:
    yield (np.array([[[10, 0, 200], [20, 5, 250]]], np.uint8),)
    yield (_noise(3, 3, 3),)
    yield (_noise(5, 7, 3),)


@exercise(
    _image_cases,
    hints=[
        "The result has only the axis of length 3. The other two must disappear.",
        "The height is axis 0 and the width is axis 1. Give `mean` both of them.",
    ],
)
def mean_colour(image: Array) -> Array:
    """The axes that you name are the ones that go."""
    return image.mean(axis=(0, 1))


@mean_colour.mistake("Name the axes that should go, not the one that should stay.")
def _(image: Array) -> Array:
    return image.mean(axis=2)


@mean_colour.mistake("You removed the width and the colours. Remove the height and the width.")
def _(image: Array) -> Array:
    return image.mean(axis=(1, 2))


def _pair_cases() -> Iterator[Case]:
    yield np.array([[10, 20]]), np.array([[1, 2], [3, 4]])
    yield _noise(3, 3), 2 * _noise(3, 3) ** 2
    yield _noise(4, 2), _noise(5, 2)


@exercise(
    _pair_cases,
    hints=[
        "The shapes `(m, 1, d)` and `(n, d)` broadcast to `(m, n, d)`.",
        "`first[:, None]` puts a new axis of length 1 after the first.",
    ],
)
def all_differences(first: Array, second: Array) -> Array:
    """Each row of `first` is repeated along the new axis, once for each row of `second`."""
    return first[:, None] - second


@all_differences.mistake("That pairs row i with row i alone. Give `first` a new axis.")
def _(first: Array, second: Array) -> Array:
    return first - second


@all_differences.mistake("Your shape is `(n, m, d)`. The new axis belongs in `first`.")
def _(first: Array, second: Array) -> Array:
    return first - second[:, None]


def _class_cases() -> Iterator[Case]:
    yield np.array([[1, 2], [9, 9], [2, 6]]), np.array(["cat", "dog", "cat"]), "cat"
    yield _noise(4, 3), np.array([0, 0, 1, 0]), 1
    yield _noise(20, 5), np.arange(20) % 3, 2


@exercise(
    _class_cases,
    hints=[
        "`labels == wanted` is a mask with one value for each row.",
        "Index `rows` with the mask, and then remove the axis of the samples.",
    ],
)
def class_mean(rows: Array, labels: Array, wanted: object) -> Array:
    """A mask in the first place of an index keeps whole rows."""
    return rows[labels == wanted].mean(axis=0)


@class_mean.mistake("Multiplying by the mask leaves rows of zeros in the mean. Index with it.")
def _(rows: Array, labels: Array, wanted: object) -> Array:
    return (rows * (labels == wanted)[:, None]).mean(axis=0)


@class_mean.mistake("Those are the right rows. Average them along axis 0, to keep the features.")
def _(rows: Array, labels: Array, wanted: object) -> Array:
    return rows[labels == wanted].mean()


def _group_cases() -> Iterator[Case]:
    yield np.array([1, 10, 4]), np.array([0, 1, 0])
    yield _noise(4), np.array([2, 0, 1, 2])
    yield _noise(30), np.arange(30) % 7


@exercise(
    _group_cases,
    hints=[
        "A mean is a sum over a count. Find both for every group.",
        "`np.bincount(groups)` gives the counts, and with `weights=values` it gives the sums.",
    ],
)
def group_means(values: Array, groups: Array) -> Array:
    """What is counted is the group's number. The values are its weights."""
    return np.bincount(groups, weights=values) / np.bincount(groups)


@group_means.mistake("Those are the sums. Divide each by its group's count.")
def _(values: Array, groups: Array) -> Array:
    return np.bincount(groups, weights=values)


@group_means.mistake("You divided by the number of all the values. Each group has its own count.")
def _(values: Array, groups: Array) -> Array:
    return np.bincount(groups, weights=values) / len(values)


def _direction_cases() -> Iterator[Case]:
    yield np.array([[5, 0], [3, 4]]), np.array([3, 4])
    yield _noise(3, 3) - 0.5, np.array([0, -2, 0])
    yield _noise(9, 4), _noise(4)


@exercise(
    _direction_cases,
    hints=[
        "A dot product measures that, but only if the direction has length 1.",
        "Divide `direction` by `np.linalg.norm(direction)`. Then `@` does every row at once.",
    ],
)
def positions_along(rows: Array, direction: Array) -> Array:
    """A table times a vector is the dot product of each row with that vector."""
    return rows @ direction / np.linalg.norm(direction)


@positions_along.mistake("Scale the direction to length 1 first.")
def _(rows: Array, direction: Array) -> Array:
    return rows @ direction


@positions_along.mistake("`*` multiplies entry by entry, and does not add up. Use `@`.")
def _(rows: Array, direction: Array) -> Array:
    return rows * direction / np.linalg.norm(direction)


def _value_cases() -> Iterator[Case]:
    yield (np.array([2.0, 8.0]),)
    yield (np.array([1.0, 3.0, 9.0]),)
    yield (np.linspace(0.001, 0.01, 200),)


@exercise(
    _value_cases,
    hints=[
        "The logarithm of the n-th root of a product is the mean of the logarithms.",
        "Take `np.log`, then the mean, and undo the logarithm with `np.exp`.",
    ],
)
def geometric_mean(values: Array) -> float:
    """No number along the way is very small or very large, so nothing underflows."""
    return np.exp(np.log(values).mean())


@geometric_mean.mistake("The formula is right, but the product underflows to 0. Use logarithms.")
def _(values: Array) -> float:
    return np.prod(values) ** (1 / len(values))


@geometric_mean.mistake("That is the answer's logarithm. Undo it with `np.exp`.")
def _(values: Array) -> float:
    return np.log(values).mean()


quiz = Quiz(
    Question(
        "(A) `rows` has the shape `(100, 64)`. What is the shape of `rows.mean(axis=0)`?",
        right=("`(64,)`", "The axis that you name is the one that disappears."),
        wrong={
            "`(100,)`": "That would be `axis=1`. Read section A, on axes.",
            "`(100, 64)`": "A mean removes an axis. Read section A, on axes.",
        },
    ),
    Question(
        "(B) `a` has the shape `(5, 1)`, and `b` has `(5,)`. What is the shape of `a - b`?",
        right=("`(5, 5)`", "Shapes line up on the right, so both arrays are repeated."),
        wrong={
            "`(5, 1)`": "The 5 of `b` lines up with the 1. Read section B, on broadcasting.",
            "It is an error.": "A length of 1 fits anything. Read section B, on broadcasting.",
        },
    ),
    Question(
        "(C) What is `np.mean(np.array([3, 8, 5, 9]) > 4)`?",
        right=("0.75", "Three of the four are True, and True counts as 1."),
        wrong={
            "7.33": "That is the mean of the values that pass. Read section C, on masks.",
            "True": "The comparison is inside the mean. Read section C, on masks.",
        },
    ),
    Question(
        "(D) What is `np.bincount([1, 3, 1])`?",
        right=("`[0, 2, 0, 1]`", "Position i says how often the number i occurs."),
        wrong={
            "`[2, 1]`": "Numbers that never occur have places too. Read section D.",
            "`[2, 0, 1]`": "The first place is for the number 0. Read section D.",
        },
    ),
    Question(
        "(E) A matrix turns (1, 2) into (3, 6), and (1, 0) into (1, 4). Which is an eigenvector?",
        right=("(1, 2)", "It is only stretched, and its eigenvalue is 3."),
        wrong={
            "(1, 0)": "Its direction has changed. Read section E, on eigenvectors.",
            "Neither of them": "One of them keeps its direction. Read section E.",
        },
    ),
    Question(
        "(F) What is log(0.1 × 0.1 × 0.1)?",
        right=("3 log 0.1", "The logarithm of a product is the sum of the logarithms."),
        wrong={
            "(log 0.1)³": "The logarithms are added, not multiplied. Read section F.",
            "log 0.3": "It is the logarithms that add up, not the numbers. Read section F.",
        },
    ),
)
