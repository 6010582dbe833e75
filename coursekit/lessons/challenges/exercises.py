"""Exercises and quiz for lesson 1, on what makes recognition hard."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from coursekit.arrays import Array
from coursekit.exercises.core import Case, Question, Quiz, exercise


def _speckle(seed: int, *shape: int) -> Array:
    return np.random.default_rng(seed).random(shape).round(2)


def _distance_cases() -> Iterator[Case]:
    yield np.array([[0.3, 0.0], [1.0, 0.5]]), np.array([[0.0, 0.0], [1.0, 0.9]])
    yield _speckle(0, 3, 4), _speckle(1, 3, 4)
    yield _speckle(2, 6, 5, 3), _speckle(3, 6, 5, 3)


@exercise(
    _distance_cases,
    hints=[
        "Read the formula from the inside out: subtract, square, add up, take the root.",
        "`(first - second) ** 2` squares every difference at once, and `np.sum` with no `axis` "
        "adds them all, whatever the shape.",
    ],
)
def pixel_distance(first: Array, second: Array) -> float:
    """NumPy subtracts and squares pixel by pixel, so grey and colour need no separate cases.
    `np.linalg.norm(first - second)` is a shorter way to write the same thing."""
    return np.sqrt(np.sum((first - second) ** 2))


@pixel_distance.mistake("That is the square of the distance. Finish with a square root.")
def _(first: Array, second: Array) -> float:
    return np.sum((first - second) ** 2)


@pixel_distance.mistake(
    "You added up the sizes of the differences. Square them, add them, and take one root last."
)
def _(first: Array, second: Array) -> float:
    return np.sum(np.abs(first - second))


@pixel_distance.mistake("You averaged the squares. The formula adds them up.")
def _(first: Array, second: Array) -> float:
    return np.sqrt(np.mean((first - second) ** 2))


@pixel_distance.mistake(
    "Your differences cancel, because some are negative. Square each one before you add."
)
def _(first: Array, second: Array) -> float:
    return np.abs(np.sum(first - second))


@pixel_distance.mistake(
    "Python's own `sum` adds along the first axis only. `np.sum` adds up every pixel."
)
def _(first: Array, second: Array) -> Array:
    return np.sqrt(sum((first - second) ** 2))


@pixel_distance.mistake(
    "On a table, `np.linalg.norm(..., 2)` is another measure altogether. Leave out the 2."
)
def _(first: Array, second: Array) -> float:
    return float(np.linalg.norm(first - second, 2))


def _nearest_cases() -> Iterator[Case]:
    known = np.array([[[1.0, 1.0]], [[0.0, 0.2]], [[0.5, 0.5]]])
    yield np.array([[0.1, 0.1]]), known, np.array(["snow", "coal", "ash"])
    known = np.array([[[0.6, 0.0]], [[0.4, 0.4]], [[1.0, 0.9]]])  # the nearest depends on squaring
    yield np.zeros((1, 2)), known, np.array(["ash", "coal", "snow"])
    for seed, shape in enumerate([(2, 2), (3, 4), (4, 4, 3), (5, 2)]):
        known = _speckle(seed, 6, *shape)
        labels = np.array(["mug", "key", "pen", "key", "cup", "hat"])
        yield (0.7 * known[5 - seed] + 0.3 * _speckle(9, *shape)).round(2), known, labels


@exercise(
    _nearest_cases,
    hints=[
        "Make a list of n distances, one from `image` to each known image. A loop is fine.",
        "`np.argmin(gaps)` is the position of the smallest. The answer is the label there.",
    ],
)
def nearest_label(image: Array, known_images: Array, known_labels: Array) -> str:
    """`argmin` gives the position of the smallest distance, not the distance itself, and the
    labels are in the same order as the images."""
    gaps = [np.linalg.norm(image - known) for known in known_images]
    return known_labels[np.argmin(gaps)]


def _gaps(image: Array, known_images: Array) -> Array:
    return np.linalg.norm((known_images - image).reshape(len(known_images), -1), axis=1)


@nearest_label.mistake("That is the label of the farthest image. You want the smallest distance.")
def _(image: Array, known_images: Array, known_labels: Array) -> str:
    return known_labels[_gaps(image, known_images).argmax()]


@nearest_label.mistake("That is the nearest image's position. Look it up in `known_labels`.")
def _(image: Array, known_images: Array, known_labels: Array) -> int:
    return int(_gaps(image, known_images).argmin())


@nearest_label.mistake(
    "You always give the first label. Do you have n distances, or one for the whole stack?"
)
def _(image: Array, known_images: Array, known_labels: Array) -> str:
    return known_labels[0]


@nearest_label.mistake(
    "You added up the sizes of the differences. Square them first, as in exercise 1."
)
def _(image: Array, known_images: Array, known_labels: Array) -> str:
    return known_labels[np.argmin([np.abs(image - known).sum() for known in known_images])]


@nearest_label.mistake("That is the nearest image itself. Return its label.")
def _(image: Array, known_images: Array, known_labels: Array) -> Array:
    return known_images[_gaps(image, known_images).argmin()]


def _balanced_cases() -> Iterator[Case]:
    yield np.array(["cat", "cat", "cat", "owl"]), np.array(["cat", "cat", "owl", "owl"])
    yield np.array(["bus"] * 4 + ["cat", "owl"]), np.array(["bus"] * 6)
    yield np.array(["cat"] * 4 + ["owl"] * 2), np.array(["cat"] * 3 + ["fig", "owl", "owl"])
    random = np.random.default_rng(0)
    true = random.choice(["bus", "cat", "fig", "owl"], 40, p=[0.5, 0.25, 0.15, 0.1])
    yield true, np.where(random.random(40) < 0.6, true, random.permutation(true))


@exercise(
    _balanced_cases,
    hints=[
        "Loop over `np.unique(true)`. Work out one accuracy for each class, then average them.",
        "`predicted[true == label]` holds the answers given for that class's images. What share "
        "of them equal `label`? The mean of an array of True and False is the share of True.",
    ],
)
def balanced_accuracy(true: Array, predicted: Array) -> float:
    """`true == label` picks out one class's images, so each share is measured within a class.
    The plain mean of the shares then gives a small class the same say as a large one."""
    shares = [np.mean(predicted[true == label] == label) for label in np.unique(true)]
    return float(np.mean(shares))


@balanced_accuracy.mistake(
    "That is the plain accuracy, in which large classes count for more. Score each class apart."
)
def _(true: Array, predicted: Array) -> float:
    return np.mean(true == predicted)


@balanced_accuracy.mistake(
    "You grouped the images by the label that they were given. Group them by their true label."
)
def _(true: Array, predicted: Array) -> float:
    return balanced_accuracy.answer(predicted, true)


@balanced_accuracy.mistake(
    "You left out the classes that were never predicted. They score 0, and must count."
)
def _(true: Array, predicted: Array) -> float:
    kept = np.isin(true, predicted)
    return balanced_accuracy.answer(true[kept], predicted[kept])


@balanced_accuracy.mistake("That is a percentage. Return a share, from 0 to 1.")
def _(true: Array, predicted: Array) -> float:
    return 100 * balanced_accuracy.answer(true, predicted)


@balanced_accuracy.mistake("That is the sum of the classes' shares. Take their mean.")
def _(true: Array, predicted: Array) -> float:
    return len(set(true)) * balanced_accuracy.answer(true, predicted)


@balanced_accuracy.mistake(
    "You counted a class that is only ever predicted. Average over the classes in `true`."
)
def _(true: Array, predicted: Array) -> float:
    return balanced_accuracy.answer(true, predicted) * len(set(true)) / len({*true, *predicted})


def _slide_cases() -> Iterator[Case]:
    yield np.array([[0.0, 0.3, 0.4], [0.3, 0.4, 0.0]]), np.array([[0.3, 0.4]])
    yield _speckle(0, 4, 5), _speckle(1, 2, 2)
    yield _speckle(2, 9, 7), _speckle(3, 3, 4)


@exercise(
    _slide_cases,
    hints=[
        "Make an array of zeros of the shape that you must return, and fill it with two loops, "
        "one over its rows and one over its columns.",
        "The window with its corner at `(top, left)` is `scene[top : top + h, left : left + w]`.",
    ],
)
def slide(scene: Array, template: Array) -> Array:
    """The last window that fits starts at row H − h. Counting from 0, that makes H − h + 1
    rows of windows, and likewise for the columns."""
    h, w = template.shape
    gaps = np.zeros((len(scene) - h + 1, scene.shape[1] - w + 1))
    for top in range(gaps.shape[0]):
        for left in range(gaps.shape[1]):
            gaps[top, left] = np.linalg.norm(scene[top : top + h, left : left + w] - template)
    return gaps


@slide.mistake("You stop one window short, down and across. There are H − h + 1 rows of them.")
def _(scene: Array, template: Array) -> Array:
    return slide.answer(scene, template)[:-1, :-1]


@slide.mistake("Your last row and column are never filled. Each loop needs to go one step further.")
def _(scene: Array, template: Array) -> Array:
    return np.pad(slide.answer(scene, template)[:-1, :-1], (0, 1))


@slide.mistake("Those are squared distances. They rank the windows alike, but take their roots.")
def _(scene: Array, template: Array) -> Array:
    return slide.answer(scene, template) ** 2


@slide.mistake(
    "You multiplied each window by the template. Here we want the distance between them."
)
def _(scene: Array, template: Array) -> Array:
    return np.sum(sliding_window_view(scene, template.shape) * template, axis=(2, 3))


quiz = Quiz(
    Question(
        "A car park's camera must count the cars in its picture, whatever their make. Which task "
        "is that?",
        right=("Detection", "To count the cars it must find each one, and so say where it is."),
        wrong={
            "Identification": "That would say which car this is, as a number plate does.",
            "Tagging": "A tag says that there are cars, but not where or how many.",
            "Scene classification": "That would only tell you that this is a car park.",
        },
    ),
    Question(
        "You try 50 settings, and report the best of their 50 accuracies on the test set. What "
        "should you expect on fresh images?",
        right=(
            "Probably a lower accuracy.",
            "The winner was partly lucky on those images, and luck does not carry over. Choose "
            "on a validation set, and test once.",
        ),
        wrong={
            "The same, as no test image was trained on.": (
                "Choosing a setting is a kind of training, and the test images did the choosing."
            ),
            "A higher accuracy, as the setting is tuned.": (
                "It is tuned to those particular images, and that flatters the figure you gave."
            ),
        },
    ),
    Question(
        "Of 100 castings, 95 are sound and 5 are cracked. A program calls every one sound. What "
        "is its balanced accuracy?",
        right=("50%", "It scores 100% on one class and 0% on the other: no better than a coin."),
        wrong={
            "95%": "That is its plain accuracy, which hides that it finds no cracks at all.",
            "0%": "That is its score on the cracked class alone. The sound class counts too.",
        },
    ),
    Question(
        "A template matches a window with a correlation of 0.9. Which change to the scene leaves "
        "that score as it is?",
        right=(
            "Halving every pixel's value.",
            "The window's mean is subtracted, and its length divided out, so the half cancels.",
        ),
        wrong={
            "A shadow over half of the object.": (
                "Only a change to the whole window cancels. A shadow's edge is a new pattern."
            ),
            "Moving the camera twice as far away.": (
                "Then other parts lie under each template pixel. That is why we need a pyramid."
            ),
        },
    ),
)
