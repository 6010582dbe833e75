"""Exercises and quiz for lesson 20, on learned features."""

from collections.abc import Iterator

import numpy as np

from coursekit.arrays import Array
from coursekit.exercises.core import Case, Question, Quiz, exercise


def _step_cases() -> Iterator[Case]:
    yield np.array([0.5, 0.5]), np.array([1.0, 3.0]), 1.0, 0.1
    yield np.zeros(3), np.array([0.2, 0.9, 0.4]), 1.0, 0.5
    random = np.random.default_rng(0)
    yield random.normal(size=9).round(2), random.random(9).round(2), 0.0, 0.05


@exercise(
    _step_cases,
    hints=[
        "First find the error, which is one number: the feature's value less the target.",
        "The error is `weights @ patch - target`. Take `rate * error * patch` from the weights.",
    ],
)
def learning_step(weights: Array, patch: Array, target: float, rate: float) -> Array:
    """If the feature came out too high, every weight falls, in proportion to its own pixel. The
    bright pixels did most to cause the error, so their weights take most of the blame."""
    error = weights @ patch - target
    return weights - rate * error * patch


@learning_step.mistake("That step goes uphill, and makes the error larger. Check your signs.")
def _(weights: Array, patch: Array, target: float, rate: float) -> Array:
    return weights + rate * (weights @ patch - target) * patch


@learning_step.mistake("Every weight moved equally. Multiply each one's step by its own pixel.")
def _(weights: Array, patch: Array, target: float, rate: float) -> Array:
    return weights - rate * (weights @ patch - target)


@learning_step.mistake(
    "The feature is one number, the dot product `weights @ patch`. `*` gives one for each pixel."
)
def _(weights: Array, patch: Array, target: float, rate: float) -> Array:
    return weights - rate * (weights * patch - target) * patch


@learning_step.mistake("That is the step alone. Return the weights after they have taken it.")
def _(weights: Array, patch: Array, target: float, rate: float) -> Array:
    return -rate * (weights @ patch - target) * patch


@learning_step.mistake("Your step is twice too long. The ½ in the loss cancels the square's 2.")
def _(weights: Array, patch: Array, target: float, rate: float) -> Array:
    return learning_step.answer(weights, patch, target, 2 * rate)


def _patch_cases() -> Iterator[Case]:
    yield np.arange(16.0).reshape(4, 4), 2
    random = np.random.default_rng(1)
    yield random.random((6, 9)).round(2), 3
    yield random.random((8, 4)).round(2), 2


@exercise(
    _patch_cases,
    hints=[
        "Two loops will do: over the tops of the patches, and inside that over their left edges.",
        "One patch is `image[top : top + size, left : left + size].ravel()`, where `top` runs "
        "through `range(0, len(image), size)`.",
    ],
)
def cut_into_patches(image: Array, size: int) -> Array:
    """The first reshape gives four axes: which row of patches, which row within the patch, which
    column of patches, and which column within it. Swapping the middle two brings each patch's
    own pixels together."""
    height, width = image.shape
    blocks = image.reshape(height // size, size, width // size, size)
    return blocks.swapaxes(1, 2).reshape(-1, size * size)


@cut_into_patches.mistake(
    "A plain reshape cuts the image into strips along its rows. A patch takes a few pixels from "
    "each of several rows."
)
def _(image: Array, size: int) -> Array:
    return image.reshape(-1, size * size)


@cut_into_patches.mistake(
    "The right patches, but listed down the columns. Go along the top row of patches first."
)
def _(image: Array, size: int) -> Array:
    blocks = image.reshape(len(image) // size, size, -1, size)
    return blocks.transpose(2, 0, 1, 3).reshape(-1, size * size)


@cut_into_patches.mistake("The right patches, but still square. Unroll each into a row.")
def _(image: Array, size: int) -> Array:
    return cut_into_patches.answer(image, size).reshape(-1, size, size)


@cut_into_patches.mistake("Your patches overlap. Move `size` pixels at a time, and not one.")
def _(image: Array, size: int) -> Array:
    return np.lib.stride_tricks.sliding_window_view(image, (size, size)).reshape(-1, size * size)


def _attention_cases() -> Iterator[Case]:
    keys, values = np.array([[2.0], [0.0], [0.0]]), np.array([[10.0], [0.0], [5.0]])
    yield np.array([[1.0], [0.0], [-1.0]]), keys, values
    random = np.random.default_rng(2)
    for n, d in (4, 4), (6, 3):
        yield tuple(random.normal(size=(3, n, d)).round(2))


@exercise(
    _attention_cases,
    hints=[
        "`queries @ keys.T` holds every score at once, with one row for each query.",
        "Divide by `np.sqrt(d)`, take `np.exp`, and divide each row by its own sum, with "
        "`axis=1, keepdims=True`. One more matrix product mixes the values.",
    ],
)
def attend(queries: Array, keys: Array, values: Array) -> Array:
    """Row i of `shares` says how token i divides its attention, so each row sums to 1. Taking
    away a row's largest score changes none of its shares, and keeps `np.exp` from overflowing."""
    scores = queries @ keys.T / np.sqrt(keys.shape[1])
    shares = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares /= shares.sum(axis=1, keepdims=True)
    return shares @ values


def _raised_scores(queries: Array, keys: Array) -> Array:
    return np.exp(queries @ keys.T / np.sqrt(keys.shape[1]))


@attend.mistake("Divide the scores by √d, where d is the length of one key, before the softmax.")
def _(queries: Array, keys: Array, values: Array) -> Array:
    return attend.answer(queries * np.sqrt(keys.shape[1]), keys, values)


@attend.mistake("Your columns of shares sum to 1. It is each query's row that should: `axis=1`.")
def _(queries: Array, keys: Array, values: Array) -> Array:
    raised = _raised_scores(queries, keys)
    return raised / raised.sum(axis=0) @ values


@attend.mistake(
    "Without `keepdims=True`, the rows' sums are laid across the columns, and divide the wrong "
    "entries."
)
def _(queries: Array, keys: Array, values: Array) -> Array:
    raised = _raised_scores(queries, keys)
    return raised / raised.sum(axis=1) @ values


@attend.mistake("You divided by the sum of the whole table. Each row needs its own sum.")
def _(queries: Array, keys: Array, values: Array) -> Array:
    raised = _raised_scores(queries, keys)
    return raised / raised.sum() @ values


@attend.mistake("You mixed the values by the raw scores. Turn them into shares with the softmax.")
def _(queries: Array, keys: Array, values: Array) -> Array:
    return queries @ keys.T / np.sqrt(keys.shape[1]) @ values


def _equal_error_cases() -> Iterator[Case]:
    yield np.array([1.0, 2.0, 3.0, 6.0]), np.array([2.5, 5.0, 7.0, 8.0])
    yield np.array([1.0, 2.0]), np.array([3.0, 4.0, 5.0])
    yield np.array([1.0, 4.0, 4.0, 6.0, 2.0]), np.array([4.0, 9.0, 7.0])
    random = np.random.default_rng(3)
    for spread in 0.05, 0.2:
        yield random.normal(0.5, spread, 23).round(3), random.normal(0.7, 0.12, 211).round(3)


@exercise(
    _equal_error_cases,
    hints=[
        "The rates change only as the threshold passes a distance, so try each distance in turn.",
        "For a threshold `t`, the worse rate is `max(np.mean(genuine > t), "
        "np.mean(impostor <= t))`. Return the smallest of these.",
    ],
)
def equal_error_rate(genuine: Array, impostor: Array) -> float:
    """One rate falls as the threshold rises, and the other climbs. So the larger of the two is
    least where they cross."""
    thresholds = np.concatenate([genuine, impostor])[:, None]
    false_rejections = np.mean(genuine > thresholds, axis=1)
    false_acceptances = np.mean(impostor <= thresholds, axis=1)
    return np.maximum(false_rejections, false_acceptances).min()


def _rates(genuine: Array, impostor: Array) -> tuple[Array, Array, Array]:
    """Return every threshold, with its rates of false rejection and of false acceptance."""
    limits = np.sort(np.concatenate([genuine, impostor]))[:, None]
    return limits[:, 0], np.mean(genuine > limits, axis=1), np.mean(impostor <= limits, axis=1)


@equal_error_rate.mistake("That is the threshold. Return the rate of errors that it gives.")
def _(genuine: Array, impostor: Array) -> float:
    limits, rejections, acceptances = _rates(genuine, impostor)
    return limits[np.maximum(rejections, acceptances).argmin()]


@equal_error_rate.mistake(
    "You averaged the two rates, which lets one be high if the other is low. Take the larger."
)
def _(genuine: Array, impostor: Array) -> float:
    _, rejections, acceptances = _rates(genuine, impostor)
    return np.min(rejections + acceptances) / 2


@equal_error_rate.mistake(
    "You counted the mistakes among all pairs together, where the many impostors drown the "
    "rest. Keep a rate for each kind, and take the larger."
)
def _(genuine: Array, impostor: Array) -> float:
    _, rejections, acceptances = _rates(genuine, impostor)
    mistakes = rejections * len(genuine) + acceptances * len(impostor)
    return mistakes.min() / (len(genuine) + len(impostor))


@equal_error_rate.mistake("These are distances, so it is the small ones that are accepted.")
def _(genuine: Array, impostor: Array) -> float:
    return equal_error_rate.answer(impostor, genuine)


def _gallery_cases() -> Iterator[Case]:
    yield 0.19, 2
    yield 0.5, 10
    yield 0.3, 1
    yield 0.9, 200


@exercise(
    _gallery_cases,
    hints=[
        "Write down the chance of no false match at all, once with `overall` and once with f.",
        "`(1 - f) ** gallery_size` must equal `1 - overall`. Take the root of both sides, which "
        "is the power `1 / gallery_size`.",
    ],
)
def rate_per_pair(overall: float, gallery_size: int) -> float:
    """A search is clean only if all N comparisons are, so (1 − f)^N = 1 − overall. When `overall`
    is small, f is very nearly overall / N. A list of a million needs about 1 in 100 million, and
    it would take several times that many impostor pairs to measure it."""
    return 1 - (1 - overall) ** (1 / gallery_size)


@rate_per_pair.mistake(
    "Dividing by N is close when the rates are small, but it counts twice a search that makes "
    "two false matches. Solve the formula exactly."
)
def _(overall: float, gallery_size: int) -> float:
    return overall / gallery_size


@rate_per_pair.mistake("That runs the formula forwards. Undo the power N with the power 1/N.")
def _(overall: float, gallery_size: int) -> float:
    return 1 - (1 - overall) ** gallery_size


@rate_per_pair.mistake("That is 1 − f, the chance that a pair is rightly refused.")
def _(overall: float, gallery_size: int) -> float:
    return (1 - overall) ** (1 / gallery_size)


@rate_per_pair.mistake(
    "That would be right if all N pairs had to match. One is enough, so work with the chance "
    "that none does."
)
def _(overall: float, gallery_size: int) -> float:
    return overall ** (1 / gallery_size)


quiz = Quiz(
    Question(
        "You call `fit` on `pipelines.learned_features()` with 40 photographs of your own. What "
        "does it learn from them?",
        right=(
            "It stores their 40 descriptions, with their labels.",
            "The network is frozen, and training a nearest-neighbour classifier is remembering.",
        ),
        wrong={
            "New values for the network's 22 million weights.": (
                "That would be fine-tuning. Our pipeline leaves the weights as they were published."
            ),
            "Which patches show the object, and which the background.": (
                "Nothing in the pipeline learns that, which is why a cat could take over."
            ),
        },
    ),
    Question(
        "You train a network to give a picture and its grey copy the same description. For which "
        "job have you probably made it worse?",
        right=(
            "Telling ripe tomatoes from green ones.",
            "You taught it that colour does not matter, and here colour is the answer.",
        ),
        wrong={
            "Telling cars from bicycles.": "Their shapes differ, and a grey copy keeps the shape.",
            "None, because a network finds whatever features a job needs.": (
                "It finds what lowers its own loss, and that loss knew nothing of your later job."
            ),
        },
    ),
    Question(
        "A verifier falsely accepts 1 impostor pair in 1,000. You compare a stranger with 1,000 "
        "people's photographs. If the comparisons are independent, how likely is a false match?",
        right=("About 63%.", "All 1,000 comparisons are clean with chance 0.999¹⁰⁰⁰, or 37%."),
        wrong={
            "About 0.1%.": "That is the chance for one comparison, and you have made a thousand.",
            "It is certain.": (
                "You expect one false match on average, but some searches give two and some none."
            ),
        },
    ),
    Question(
        "A pretrained network scores 98% on a well-known set of pictures from the web. You kept "
        "the test images out of `fit`. What doubt remains?",
        right=(
            "The network may have met those pictures before.",
            "Your split controls only your own training. New photographs would settle the doubt.",
        ),
        wrong={
            "None, if it was trained without labels.": (
                "It can still have learnt to describe those very pictures especially well."
            ),
            "The nearest neighbour is too simple for the score to be real.": (
                "With good features a simple classifier is enough, as our scoreboard's last "
                "column showed."
            ),
        },
    ),
)
