"""Exercises and quiz for lesson 13, on Fisherfaces, local binary patterns and robust PCA."""

from collections.abc import Iterator

import numpy as np

from coursekit.arrays import Array
from coursekit.exercises.core import Case, Question, Quiz, exercise


def _ratio_cases() -> Iterator[Case]:
    yield np.array([1.0, 5.0]), np.array([7.0, 8.0, 9.0])
    random = np.random.default_rng(0)
    yield random.normal(4, 2, 6).round(1), random.normal(0, 1, 4).round(1)
    yield random.normal(-1, 3, 20).round(1), random.normal(2, 2, 30).round(1)


@exercise(
    _ratio_cases,
    hints=[
        "The top is the squared gap between the two means. The bottom has one part for each class.",
        "A class's scatter is `np.sum((first - first.mean()) ** 2)`: a sum, not an average.",
    ],
)
def fisher_ratio(first: Array, second: Array) -> float:
    """Each class is measured about its own mean. Doubling every position multiplies both the top
    and the bottom by four, so the ratio does not depend on the units."""
    scatter = np.sum((first - first.mean()) ** 2) + np.sum((second - second.mean()) ** 2)
    return (first.mean() - second.mean()) ** 2 / scatter


@fisher_ratio.mistake(
    "That is only the squared gap between the means. Fisher measures it relative to the spread "
    "within the classes: divide by the sum of their scatters."
)
def _(first: Array, second: Array) -> float:
    return (first.mean() - second.mean()) ** 2


@fisher_ratio.mistake("You divided by variances. A scatter is a sum of squares, not their average.")
def _(first: Array, second: Array) -> float:
    return (first.mean() - second.mean()) ** 2 / (first.var() + second.var())


@fisher_ratio.mistake("You divided each scatter by n − 1. Here it is the plain sum of squares.")
def _(first: Array, second: Array) -> float:
    return (first.mean() - second.mean()) ** 2 / (first.var(ddof=1) + second.var(ddof=1))


@fisher_ratio.mistake("You measured the scatter about the overall mean. Use each class's own mean.")
def _(first: Array, second: Array) -> float:
    both = np.concatenate([first, second])
    return (first.mean() - second.mean()) ** 2 / (len(both) * both.var())


@fisher_ratio.mistake(
    "Square the gap between the means, as the scatters are squares too.",
)
def _(first: Array, second: Array) -> float:
    return fisher_ratio.answer(first, second) / abs(first.mean() - second.mean())


def _scatter_cases() -> Iterator[Case]:
    yield np.array([[0.0, 0.0], [2.0, 2.0], [5.0, 1.0], [9.0, 1.0]]), np.array(list("aabb"))
    random = np.random.default_rng(1)
    yield random.normal(size=(7, 2)).round(1), np.array(list("abcabca"))
    yield random.normal(size=(30, 4)).round(1), random.permutation(np.repeat([3, 5, 8], [5, 9, 16]))


@exercise(
    _scatter_cases,
    hints=[
        "Loop over `np.unique(labels)`. The rows of one class are `rows[labels == label]`.",
        "Centre those rows on their own mean. Then `centred.T @ centred` is that class's part, "
        "and the parts add up.",
    ],
)
def within_scatter(rows: Array, labels: Array) -> Array:
    """Moving every class to the origin leaves only the differences within classes. The scatter of
    that one cloud is the sum of the classes' scatters."""
    centred = rows.astype(float)
    for label in np.unique(labels):
        centred[labels == label] -= rows[labels == label].mean(axis=0)
    return centred.T @ centred


@within_scatter.mistake(
    "You centred on the overall mean, so the gaps between classes count too. Centre each class "
    "on its own mean."
)
def _(rows: Array, labels: Array) -> Array:
    return np.cov(rows.T) * (len(rows) - 1)


@within_scatter.mistake("You added covariance matrices. A scatter is not divided by n − 1.")
def _(rows: Array, labels: Array) -> Array:
    return np.sum([np.cov(rows[labels == label].T) for label in np.unique(labels)], axis=0)


@within_scatter.mistake("The rows are not centred. Subtract each class's mean from its rows first.")
def _(rows: Array, labels: Array) -> Array:
    return rows.T @ rows


@within_scatter.mistake("That is the last class's scatter alone. Add up those of all the classes.")
def _(rows: Array, labels: Array) -> Array:
    last = labels == np.unique(labels)[-1]
    return within_scatter.answer(rows[last], labels[last])


@within_scatter.mistake(
    "`.mean()` gives one number for the whole table. Each column needs its own: pass `axis=0`."
)
def _(rows: Array, labels: Array) -> Array:
    centred = rows - np.array([[rows[labels == label].mean()] for label in labels])
    return centred.T @ centred


def _code_cases() -> Iterator[Case]:
    yield (np.array([[1, 9, 9], [1, 5, 1], [1, 1, 1]], np.uint8),)
    yield (np.array([[7, 2, 4], [4, 4, 9], [1, 8, 3]], np.uint8),)
    for patch in np.random.default_rng(0).integers(256, size=(6, 3, 3), dtype=np.uint8):
        yield (patch,)


_WORTH = np.array([[8, 4, 2], [16, 0, 1], [32, 64, 128]])


@exercise(
    _code_cases,
    hints=[
        "`patch >= patch[1, 1]` compares all nine pixels with the centre at once.",
        "Write the table of what each neighbour is worth as a 3 × 3 array, with 0 in the middle. "
        "Multiply it by the comparison, and add up.",
    ],
)
def pattern_code(patch: Array) -> int:
    """The comparison gives True or False, which count as 1 or 0. The centre always equals itself,
    so it is worth nothing."""
    worth = np.array([[8, 4, 2], [16, 0, 1], [32, 64, 128]])
    return np.sum(worth * (patch >= patch[1, 1]))


@pattern_code.mistake("A neighbour that equals the centre counts too: compare with `>=`.")
def _(patch: Array) -> int:
    return np.sum(_WORTH * (patch > patch[1, 1]))


@pattern_code.mistake("You counted the bright neighbours. Each is worth its own power of two.")
def _(patch: Array) -> int:
    return np.sum(patch >= patch[1, 1]) - 1


@pattern_code.mistake(
    "You always get 255. Subtracting `uint8` values wraps round, and never goes below 0: compare "
    "the pixels directly."
)
def _(patch: Array) -> int:
    return np.sum(_WORTH * (patch - patch[1, 1] >= 0))


@pattern_code.mistake("You went along the rows. Go round the ring, anticlockwise from the right.")
def _(patch: Array) -> int:
    return np.delete(patch >= patch[1, 1], 4) @ 2 ** np.arange(8)


@pattern_code.mistake("You went clockwise. Row 0 is the top, so the neighbour worth 2 is [0, 2].")
def _(patch: Array) -> int:
    return pattern_code.answer(patch[::-1])


def _grid_cases() -> Iterator[Case]:
    yield np.array([[0, 0, 1, 2], [0, 1, 2, 2]]), 2, 3
    random = np.random.default_rng(2)
    yield random.integers(4, size=(4, 6)), 2, 5
    yield random.integers(9, size=(9, 6)), 3, 9


@exercise(
    _grid_cases,
    hints=[
        "Use two loops, `top` outside and `left` inside, each a `range` in steps of `cell`.",
        "`np.bincount(part.ravel(), minlength=n_bins)` counts one cell, with zeros for bins that "
        "do not occur. Join the counts with `np.concatenate`, and divide by their sum.",
    ],
)
def grid_histogram(bins: Array, cell: int, n_bins: int) -> Array:
    """Every cell needs all `n_bins` places, even the empty ones, or the places would mean different
    things in different images. Dividing once, at the end, makes the whole row sum to 1."""
    counts = [
        np.bincount(bins[top : top + cell, left : left + cell].ravel(), minlength=n_bins)
        for top in range(0, bins.shape[0], cell)
        for left in range(0, bins.shape[1], cell)
    ]
    return np.concatenate(counts) / bins.size


@grid_histogram.mistake("Those are the raw counts. Divide them by the number of pixels.")
def _(bins: Array, cell: int, n_bins: int) -> Array:
    return grid_histogram.answer(bins, cell, n_bins) * bins.size


@grid_histogram.mistake("Each of your cells sums to 1. The whole row should: divide by its total.")
def _(bins: Array, cell: int, n_bins: int) -> Array:
    return grid_histogram.answer(bins, cell, n_bins) * bins.size / cell**2


@grid_histogram.mistake(
    "That is one histogram for the whole image. Join the cells; do not add them."
)
def _(bins: Array, cell: int, n_bins: int) -> Array:
    return np.bincount(bins.ravel(), minlength=n_bins) / bins.size


@grid_histogram.mistake("Your cells go down each column. Take them row by row, as you would read.")
def _(bins: Array, cell: int, n_bins: int) -> Array:
    return grid_histogram.answer(bins.T, cell, n_bins)


@grid_histogram.mistake(
    "Your row is too short: `bincount` stops at the largest value that it meets, unless you pass "
    "`minlength=n_bins`."
)
def _(bins: Array, cell: int, n_bins: int) -> Array:
    cells = grid_histogram.answer(bins, cell, n_bins).reshape(-1, n_bins)
    return np.concatenate([np.trim_zeros(counts, "b") for counts in cells])


@grid_histogram.mistake(
    "`reshape` cuts the image into runs along its rows, and those are not squares. Slice out "
    "each cell: `bins[top : top + cell, left : left + cell]`."
)
def _(bins: Array, cell: int, n_bins: int) -> Array:
    return grid_histogram.answer(bins.reshape(-1, cell), cell, n_bins)


@grid_histogram.mistake(
    "`np.histogram` spreads its bins from each cell's smallest value to its largest, so they "
    "differ from cell to cell. Pass `range=(0, n_bins)`, or use `np.bincount`."
)
def _(bins: Array, cell: int, n_bins: int) -> Array:
    cells = bins.reshape(len(bins) // cell, cell, -1, cell).swapaxes(1, 2).reshape(-1, cell**2)
    return np.concatenate([np.histogram(each, n_bins)[0] for each in cells]) / bins.size


quiz = Quiz(
    Question(
        "Along direction A, two classes have means 10 apart, and each has a standard deviation of "
        "10. Along B the means are 1 apart, and the standard deviations are 0.1. Which is better?",
        right=("B, by a factor of 100.", "The gap is ten deviations, not one, and J squares that."),
        wrong={
            "A, because it puts the classes farther apart.": (
                "The gap counts only relative to the spread. Along A the classes overlap heavily."
            ),
            "A, because it keeps more of the variance.": (
                "That is how PCA would choose. Most of that variance is within the classes."
            ),
        },
    ),
    Question(
        "You have 8 photographs of each of 5 people. How many Fisherfaces can there be?",
        right=("4", "Five class means span four directions, and no other direction has any gap."),
        wrong={
            "35": "That is n − c, the most directions in which there is spread within classes.",
            "39": "That is n − 1, the number of eigenfaces, which ignore the labels.",
            "5": "Two means fix one line, and three a plane: it is one fewer than the classes.",
        },
    ),
    Question(
        "After the discriminant, each person's training photographs land on exactly one point. "
        "What do you expect of new photographs?",
        right=(
            "They may land far from it.",
            "With more dimensions than examples, such directions exist even for random labels.",
        ),
        wrong={
            "They will land there too, as the spread is zero.": (
                "The spread was measured on the very photographs that chose the directions."
            ),
            "They will all be given the same name.": (
                "The people's points are still apart. New photographs are scattered among them."
            ),
        },
    ),
    Question(
        "Which of these alters a photograph, but none of its local binary patterns?",
        right=(
            "Squaring every value.",
            "Values from 0 to 1 keep their order when squared, and the codes see only order.",
        ),
        wrong={
            "Adding a little random noise.": (
                "On smooth skin the neighbours are nearly equal, so a little noise reorders them."
            ),
            "Turning it into its negative.": (
                "That reverses the order, so every unequal comparison comes out the other way."
            ),
        },
    ),
)
