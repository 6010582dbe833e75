"""Exercises and quiz for lesson 0, on images as arrays."""

from collections.abc import Iterator

import numpy as np

from coursekit.arrays import Array
from coursekit.exercises.core import Case, Question, Quiz, exercise


def _noise(*shape: int) -> Array:
    return np.random.default_rng(shape).integers(0, 256, shape, dtype=np.uint8)


def _mirror_cases() -> Iterator[Case]:
    yield (np.array([[1, 2, 3], [4, 5, 6]], np.uint8),)
    yield (_noise(2, 2, 3),)
    yield (_noise(7, 5),)


@exercise(
    _mirror_cases,
    hints=[
        "In `image[rows, columns]`, a lone `:` keeps everything, and `::-1` runs backwards.",
        "Left and right are columns. Keep the rows as they are, and run the columns backwards.",
    ],
)
def mirror(image: Array) -> Array:
    """The first index is the row and the second is the column. A third axis, if there is one,
    is left alone, so this works for colour too."""
    return image[:, ::-1]


@mirror.mistake("You turned it upside down. The first index is the row; reverse the second.")
def _(image: Array) -> Array:
    return image[::-1]


@mirror.mistake(
    "You reversed the last axis. In a colour image that swaps red and blue: the columns are "
    "always the second axis."
)
def _(image: Array) -> Array:
    return image[..., ::-1]


@mirror.mistake("You reversed every axis. Tell `np.flip` which one, with `axis=`.")
def _(image: Array) -> Array:
    return np.flip(image)


@mirror.mistake(
    "You swapped rows with columns. A mirror keeps the shape, and reverses the columns."
)
def _(image: Array) -> Array:
    return image.T


def _blend_cases() -> Iterator[Case]:
    yield np.array([[10, 200]], np.uint8), np.array([[20, 100]], np.uint8)
    yield np.array([[0, 255, 3]], np.uint8), np.array([[255, 255, 4]], np.uint8)
    yield _noise(4, 5, 3), _noise(5, 4, 3).reshape(4, 5, 3)


@exercise(
    _blend_cases,
    hints=[
        "The sum of two `uint8` arrays is `uint8` too, so it cannot hold 300. Convert first.",
        "Dividing each image by 255 gives floats from 0 to 1. Then add them, and halve.",
    ],
)
def blend(first: Array, second: Array) -> Array:
    """Division always gives floats, so dividing before adding both rescales the images and
    leaves room for the sum."""
    return (first / 255 + second / 255) / 2


@blend.mistake(
    "Your sum wrapped around: as `uint8`, 200 + 100 is 44. Convert to floats before you add."
)
def _(first: Array, second: Array) -> Array:
    return (first + second) / 2 / 255


@blend.mistake(
    "Two things: as `uint8`, 200 + 100 wraps around to 44, and the result should run from 0 to 1. "
    "Dividing each image by 255 before you add mends both."
)
def _(first: Array, second: Array) -> Array:
    return (first + second) / 2


@blend.mistake("The average is right, but it runs up to 255. Divide, so that white is 1.")
def _(first: Array, second: Array) -> Array:
    return first / 2 + second / 2


@blend.mistake("That is the sum of the two images. Halve it.")
def _(first: Array, second: Array) -> Array:
    return first / 255 + second / 255


@blend.mistake("You divided by 256. White is 255, and it should become exactly 1.")
def _(first: Array, second: Array) -> Array:
    return (first / 256 + second / 256) / 2


@blend.mistake("`//` throws away the half of an odd number. Divide with `/`.")
def _(first: Array, second: Array) -> Array:
    return (first // 2 + second // 2) / 255


quiz = Quiz(
    Question(
        "An image has shape `(480, 640, 3)`. What is `image[0, -1]`?",
        right=(
            "The colour at the top right corner",
            "Row 0 is the top, column −1 is the last, and all three channels come along.",
        ),
        wrong={
            "The colour at the bottom left corner": "That is `image[-1, 0]`: the row comes first.",
            "The amount of blue along the top row": (
                "That is `image[0, :, -1]`. The channel is the third index, not the second."
            ),
        },
    ),
    Question(
        "`a` and `b` are `uint8` images. At one pixel `a` is 5 and `b` is 6. What is "
        "`np.abs(a - b)` there?",
        right=("255", "The subtraction has already wrapped around before `np.abs` sees it."),
        wrong={
            "1": "It would be with floats. A `uint8` cannot hold the −1 that comes first.",
            "0": "Some libraries stop at zero, but NumPy wraps around to the top.",
        },
    ),
    Question(
        "You come back tomorrow, open a lesson, and run a cell in the middle. It says "
        "`NameError`. Why?",
        right=(
            "The new kernel has not run the cells above.",
            "Saving keeps text and pictures, not variables. Use Run ▸ Run All Above Selected Cell.",
        ),
        wrong={
            "You left one of the earlier exercises unfinished.": (
                "A cell that needs your answer says that it is waiting, and gives no error."
            ),
            "The notebook was damaged when it was saved.": (
                "The file is fine. It holds your code, but variables live only in the kernel."
            ),
        },
    ),
)
