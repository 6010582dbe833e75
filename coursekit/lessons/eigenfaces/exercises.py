"""Exercises and quiz for lesson 3, on eigenfaces."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from coursekit.arrays import Array
from coursekit.exercises.core import Case, Question, Quiz, exercise

Rates = tuple[Any, Any]
"""Members shut out, and strangers let in."""


def _face_cases() -> Iterator[Case]:
    stripes = np.array([[[1, 1], [-1, -1]], [[1, -1], [1, -1]]]) / 2
    yield np.array([[0.9, 0.5], [0.4, 0.0]]), np.array([[0.6, 0.6], [0.4, 0.4]]), stripes
    random = np.random.default_rng(0)
    for k, height, width in (3, 3, 3), (4, 7, 5):
        directions = np.linalg.qr(random.normal(size=(height * width, k)))[0].T
        face, mean_face = random.random((2, height, width)).round(2)
        yield face, mean_face, directions.reshape(k, height, width)


@exercise(
    _face_cases,
    hints=[
        "Subtract the mean face once. Then each eigenface gives one number.",
        "The dot product of two images is `np.sum(first * second)`. Take it between "
        "`face - mean_face` and each eigenface in turn.",
    ],
)
def face_weights(face: Array, mean_face: Array, eigenfaces: Array) -> Array:
    """Broadcasting multiplies the centred face into all k eigenfaces at once. Adding over the
    rows and the columns then leaves one dot product for each."""
    return np.sum((face - mean_face) * eigenfaces, axis=(1, 2))


@face_weights.mistake(
    "Subtract the mean face first: the weights say how this face differs from it."
)
def _(face: Array, mean_face: Array, eigenfaces: Array) -> Array:
    return np.sum(face * eigenfaces, axis=(1, 2))


@face_weights.mistake("You added everything into one number. Keep one sum for each eigenface.")
def _(face: Array, mean_face: Array, eigenfaces: Array) -> float:
    return np.sum((face - mean_face) * eigenfaces)


@face_weights.mistake("You have the products, pixel by pixel. Now add them up for each eigenface.")
def _(face: Array, mean_face: Array, eigenfaces: Array) -> Array:
    return (face - mean_face) * eigenfaces


@face_weights.mistake(
    "Between two images, `@` and `np.dot` are matrix products. Multiply with `*`, and add up."
)
def _(face: Array, mean_face: Array, eigenfaces: Array) -> Array:
    return np.array([eigenface @ (face - mean_face) for eigenface in eigenfaces])


def _rates_cases() -> Iterator[Case]:
    yield np.array([2.0, 3.0, 4.0, 7.0]), np.array([4.5, 8.0]), 5.0
    yield np.array([1.0, 6.0, 6.0, 9.0, 2.0]), np.array([6.0, 7.0, 11.0]), 6.0
    random = np.random.default_rng(0)
    yield random.normal(6, 2, 30).round(2), random.normal(9, 2, 20).round(2), 7.5


@exercise(
    _rates_cases,
    hints=[
        "A member is wrongly treated when too far away. A stranger is when too near.",
        "`members > threshold` is an array of True and False, and its mean is the share of True.",
    ],
)
def error_rates(members: Array, strangers: Array, threshold: float) -> Rates:
    """Each rate is a share of its own group, so neither depends on how many strangers we happen
    to have photographed. The two comparisons point opposite ways."""
    return np.mean(members > threshold), np.mean(strangers <= threshold)


@error_rates.mistake("Those are counts. Divide each by the size of its own group.")
def _(members: Array, strangers: Array, threshold: float) -> Rates:
    return np.sum(members > threshold), np.sum(strangers <= threshold)


@error_rates.mistake("Those are the shares treated rightly. A small distance opens the door.")
def _(members: Array, strangers: Array, threshold: float) -> Rates:
    return np.mean(members <= threshold), np.mean(strangers > threshold)


@error_rates.mistake("The right two numbers, in the other order. The members' rate comes first.")
def _(members: Array, strangers: Array, threshold: float) -> Rates:
    return error_rates.answer(members, strangers, threshold)[::-1]


@error_rates.mistake("A stranger exactly at the threshold is let in: use `<=`.")
def _(members: Array, strangers: Array, threshold: float) -> Rates:
    return np.mean(members > threshold), np.mean(strangers < threshold)


@error_rates.mistake(
    "The door opens at exactly the threshold: shut out with `>`, and let in with `<=`."
)
def _(members: Array, strangers: Array, threshold: float) -> Rates:
    return np.mean(members >= threshold), np.mean(strangers < threshold)


@error_rates.mistake("You divided by the size of both groups together. Use each group's own size.")
def _(members: Array, strangers: Array, threshold: float) -> Rates:
    everyone = len(members) + len(strangers)
    return np.sum(members > threshold) / everyone, np.sum(strangers <= threshold) / everyone


def _space_cases() -> Iterator[Case]:
    yield np.array([4.0, 5.0, 13.0]), np.ones(3), np.array([[0.0, 0.0, 1.0]])
    random = np.random.default_rng(1)
    for k, d in (2, 4), (5, 30):
        yield *random.random((2, d)).round(2), np.linalg.qr(random.normal(size=(d, k)))[0].T


@exercise(
    _space_cases,
    hints=[
        "Either rebuild the row and measure how far that is from it, or use Pythagoras.",
        "With `centred = row - mean`, the weights are `components @ centred`, and the part that "
        "they explain is `weights @ components`. You want the length of the rest.",
    ],
)
def distance_from_face_space(row: Array, mean: Array, components: Array) -> float:
    """We take away the part of the centred row that the eigenfaces explain, and measure what
    remains. By Pythagoras, its square is also the centred row's squared length less the
    weights' squared length."""
    centred = row - mean
    weights = components @ centred
    return float(np.linalg.norm(centred - weights @ components))


@distance_from_face_space.mistake("That is ε². The distance is its square root.")
def _(row: Array, mean: Array, components: Array) -> float:
    return distance_from_face_space.answer(row, mean, components) ** 2


@distance_from_face_space.mistake(
    "That is the length of the weights, a distance within face space. Measure what is left over."
)
def _(row: Array, mean: Array, components: Array) -> float:
    return float(np.linalg.norm(components @ (row - mean)))


@distance_from_face_space.mistake("Face space passes through the mean face. Subtract `mean` first.")
def _(row: Array, mean: Array, components: Array) -> float:
    return distance_from_face_space.answer(row, 0 * mean, components)


@distance_from_face_space.mistake(
    "You compared the row with a reconstruction that lacks the mean. Add the mean back."
)
def _(row: Array, mean: Array, components: Array) -> float:
    return float(np.linalg.norm(row - components @ (row - mean) @ components))


@distance_from_face_space.mistake(
    "That is the distance to the mean face. Take away the part that the eigenfaces explain."
)
def _(row: Array, mean: Array, components: Array) -> float:
    return float(np.linalg.norm(row - mean))


@distance_from_face_space.mistake(
    "Pythagoras subtracts the squares of the two lengths. Take the root afterwards."
)
def _(row: Array, mean: Array, components: Array) -> float:
    return float(np.linalg.norm(row - mean) - np.linalg.norm(components @ (row - mean)))


def _door_cases() -> Iterator[Case]:
    names = np.array(["s01", "s02", "s03"])
    for gaps, epsilon in [
        ([9.0, 4.0, 8.0], 5.0),
        ([9.0, 8.0, 11.0], 5.0),
        ([3.0, 8.0, 9.0], 20.0),
        ([15.0, 14.0, 19.0], 20.0),
        ([6.5, 6.0, 2.0], 10.0),
        ([8.0, 7.0, 9.0], 12.0),
    ]:
        yield np.array(gaps), names, epsilon, 7.0, 12.0


@exercise(
    _door_cases,
    hints=[
        "There are three possible answers, so two tests. Which makes sense to ask first?",
        "If `epsilon` is too large, nothing else matters. Otherwise compare `gaps.min()` with "
        "`name_limit`, and if it is near enough, return `names[gaps.argmin()]`.",
    ],
)
def answer_door(
    gaps: Array, names: Array, epsilon: float, name_limit: float, face_limit: float
) -> str:
    """Anything at all has weights, and they may fall near a member's by chance. So we ask
    whether this is a face before we ask whose it is."""
    if epsilon > face_limit:
        return "not a face"
    if gaps.min() > name_limit:
        return "unknown"
    return names[gaps.argmin()]


@answer_door.mistake("Something far from face space is not a face, even if it is unknown as well.")
def _(gaps: Array, names: Array, epsilon: float, name_limit: float, face_limit: float) -> str:
    if gaps.min() > name_limit:
        return "unknown"
    return answer_door.answer(gaps, names, epsilon, name_limit, face_limit)


@answer_door.mistake("A non-face got a name, as its weights lay near a member's. Test ε first.")
def _(gaps: Array, names: Array, epsilon: float, name_limit: float, face_limit: float) -> str:
    if gaps.min() <= name_limit:
        return names[gaps.argmin()]
    return answer_door.answer(gaps, names, epsilon, name_limit, face_limit)


@answer_door.mistake("Every face gets a name. Compare the smallest gap with `name_limit`.")
def _(gaps: Array, names: Array, epsilon: float, name_limit: float, face_limit: float) -> str:
    return answer_door.answer(gaps, names, epsilon, np.inf, face_limit)


@answer_door.mistake(
    "You have swapped the limits: `face_limit` is for ε, `name_limit` for the gaps."
)
def _(gaps: Array, names: Array, epsilon: float, name_limit: float, face_limit: float) -> str:
    return answer_door.answer(gaps, names, epsilon, face_limit, name_limit)


@answer_door.mistake("A value exactly at its limit is accepted. Turn away with `>`, not `>=`.")
def _(gaps: Array, names: Array, epsilon: float, name_limit: float, face_limit: float) -> str:
    return answer_door.answer(gaps, names, epsilon, name_limit - 1e-9, face_limit - 1e-9)


@answer_door.mistake("That is the first name within the limit. Give the nearest one.")
def _(gaps: Array, names: Array, epsilon: float, name_limit: float, face_limit: float) -> str:
    return answer_door.answer(gaps.clip(name_limit), names, epsilon, name_limit, face_limit)


quiz = Quiz(
    Question(
        "You keep every eigenface that the training set has. How do the answers compare with "
        "those of the nearest neighbour on raw pixels?",
        right=(
            "They are the same.",
            "Every squared distance falls by the same ε², so the nearest is still the nearest.",
        ),
        wrong={
            "They are better, as PCA removes the noise.": (
                "With every component kept, nothing is removed from the training photographs."
            ),
            "They are worse, as a new face is not rebuilt exactly.": (
                "It is not, but the lost part adds equally to every distance, so no answer changes."
            ),
        },
    ),
    Question(
        "Members complain that the door shuts them out, so you raise the threshold on the "
        "distance between weights. What else happens?",
        right=(
            "More strangers get in.",
            "The two groups' distances overlap, so a threshold trades one error for the other.",
        ),
        wrong={
            "Fewer strangers get in.": "The door still accepts all that it did before, and more.",
            "Some who already got in now get another name.": (
                "The threshold decides whether to give a name. Which stored face is nearest has "
                "not changed."
            ),
        },
    ),
    Question(
        "An image lies very close to face space. What can you conclude?",
        right=(
            "The eigenfaces can redraw it.",
            "That is all that ε measures. Smooth images of many kinds are easy to redraw.",
        ),
        wrong={
            "It shows a face, though perhaps a stranger's.": (
                "The blank wall was closer to face space than the members were."
            ),
            "It shows one of the people in the training set.": (
                "Who it is depends on the distance within face space, between weights."
            ),
        },
    ),
    Question(
        "A supplier's system was right on 99% of 10,000 photographs of its 50 staff. What do you "
        "most need before using it on the public?",
        right=(
            "Both error rates, for each group of its real users.",
            "An average over 50 people can hide a group on which it fails, or leave it out.",
        ),
        wrong={
            "The same test, with ten times as many photographs of the staff.": (
                "That measures the same 50 people more exactly, and still nobody else."
            ),
            "Proof that no test photograph was used in training.": (
                "You need that too, but a clean test on the staff still describes only the staff."
            ),
        },
    ),
)
