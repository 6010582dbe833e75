"""Exercises and quiz for lesson 4, on colour spaces."""

from collections.abc import Iterator

import numpy as np

from coursekit.arrays import Array
from coursekit.exercises.core import Case, Question, Quiz, exercise


def _light_cases() -> Iterator[Case]:
    cones = np.array([[0, 0.1, 1], [0.3, 0.4, 0.1], [0.9, 1, 0], [0.8, 0.3, 0]])
    yield np.array([1.0, 2, 2, 1]), np.array([0, 0.5, 1, 1]), cones
    random = np.random.default_rng(0)
    for n_bands in (7, 79):
        yield 5 * random.random(n_bands), random.random(n_bands), random.random((n_bands, 3))


@exercise(
    _light_cases,
    hints=[
        "First find the light that leaves the surface: one number for each band.",
        "That light is `lamp * reflectance`. Its dot product with each column of `cones` is "
        "one matrix product.",
    ],
)
def cone_responses(lamp: Array, reflectance: Array, cones: Array) -> Array:
    """The surface acts on each band separately, so that step is `*`. A cone adds up over the
    bands, so that step is `@`."""
    return (lamp * reflectance) @ cones


@cone_responses.mistake("You left out the lamp. A surface can reflect only what falls on it.")
def _(lamp: Array, reflectance: Array, cones: Array) -> Array:
    return reflectance @ cones


@cone_responses.mistake(
    "That is the response to the lamp itself. Let the surface reflect it first."
)
def _(lamp: Array, reflectance: Array, cones: Array) -> Array:
    return lamp @ cones


@cone_responses.mistake("A reflectance is a fraction of the lamp's power: multiply, do not add.")
def _(lamp: Array, reflectance: Array, cones: Array) -> Array:
    return (lamp + reflectance) @ cones


@cone_responses.mistake(
    "`*` cannot pair a spectrum with the `(n_bands, 3)` table. Use `@`, which also adds the bands."
)
def _(lamp: Array, reflectance: Array, cones: Array) -> Array:
    return lamp * reflectance * cones


def _pixels(n: int) -> Array:
    return np.random.default_rng(n).integers(256, size=(n, 3), dtype=np.uint8)


def _blend_cases() -> Iterator[Case]:
    yield np.array([[255, 0, 0], [0, 255, 0]], np.uint8), 2
    yield _pixels(3), 2.2
    yield _pixels(40), 1.8


@exercise(
    _blend_cases,
    hints=[
        "Go from stored values to light, take the mean there, and come back.",
        "The light is `(pixels / 255) ** gamma`. Average it with `axis=0`. The way back is the "
        "power `1 / gamma`, and then 255 times that.",
    ],
)
def blend(pixels: Array, gamma: float) -> Array:
    """Light adds up and stored values do not, so the mean is taken between decoding and encoding.
    Dividing by 255 first also turns the bytes into floats, which cannot wrap round."""
    light = (pixels / 255) ** gamma
    return 255 * light.mean(axis=0) ** (1 / gamma)


@blend.mistake("That is the mean of the stored values, which is too dark. Decode them first.")
def _(pixels: Array, gamma: float) -> Array:
    return pixels.mean(axis=0)


@blend.mistake("The two powers have changed places. Light is the stored value to the power gamma.")
def _(pixels: Array, gamma: float) -> Array:
    return 255 * ((pixels / 255) ** (1 / gamma)).mean(axis=0) ** gamma


@blend.mistake("That is the mean light. Encode it again, with the power `1 / gamma`.")
def _(pixels: Array, gamma: float) -> Array:
    return 255 * ((pixels / 255) ** gamma).mean(axis=0)


@blend.mistake("The colour is right, on a scale from 0 to 1. Multiply it by 255.")
def _(pixels: Array, gamma: float) -> Array:
    return blend.answer(pixels, gamma) / 255


@blend.mistake("A whole power of a `uint8` wraps round: 255 ** 2 is 1. Divide by 255 first.")
def _(pixels: Array, gamma: float) -> Array:
    return (pixels**gamma).mean(axis=0) ** (1 / gamma)


@blend.mistake("You used 2.2 every time. Use the `gamma` that you are given.")
def _(pixels: Array, gamma: float) -> Array:
    return blend.answer(pixels, 2.2)


@blend.mistake("The colour is right, but rounded. Return the floats as they are.")
def _(pixels: Array, gamma: float) -> Array:
    return blend.answer(pixels, gamma).round()


def _hue_cases() -> Iterator[Case]:
    yield (np.array([0.95, 0.15]),)
    yield (np.array([0.85, 0.9, 0.05]),)
    yield (np.array([0.3, 0.35, 0.45, 0.6]),)
    yield (np.random.default_rng(0).normal(0.7, 0.15, 50) % 1,)


@exercise(
    _hue_cases,
    hints=[
        "A hue h is the angle 2πh, and its arrow is (cos, sin) of that. Average the cosines, "
        "and average the sines.",
        "`np.arctan2(y, x)` gives the angle of the arrow (x, y), from −π to π. Divide by 2π, and "
        "use `% 1` to bring a negative result round.",
    ],
)
def mean_hue(hues: Array) -> float:
    """The arrows for 0.99 and 0.01 nearly coincide, so the join in the circle does no harm. If the
    hues are spread evenly, the mean arrow has no length, and there is no meaningful mean."""
    angles = 2 * np.pi * hues
    angle = np.arctan2(np.sin(angles).mean(), np.cos(angles).mean())
    return angle / (2 * np.pi) % 1


def _mean_arrow(hues: Array) -> complex:
    return np.exp(2j * np.pi * hues).mean()


@mean_hue.mistake("That is the ordinary mean, which does not know that 1 is next to 0.")
def _(hues: Array) -> float:
    return hues.mean()


@mean_hue.mistake("The direction is right, but some results are negative. Finish with `% 1`.")
def _(hues: Array) -> float:
    return np.angle(_mean_arrow(hues)) / (2 * np.pi)


@mean_hue.mistake("`np.arctan2` takes y first and x second: the sines, and then the cosines.")
def _(hues: Array) -> float:
    return (0.25 - mean_hue.answer(hues)) % 1


@mean_hue.mistake("`np.arctan` cannot tell an arrow from its opposite. Use `np.arctan2(y, x)`.")
def _(hues: Array) -> float:
    return np.arctan(np.tan(np.angle(_mean_arrow(hues)))) / (2 * np.pi) % 1


@mean_hue.mistake(
    "That is in radians. Divide by 2π to get a hue, and finish with `% 1`.",
    looks_like=lambda got, expected: np.isclose(got / (2 * np.pi) % 1, expected),
)
def _(hues: Array) -> float:
    return float(np.angle(_mean_arrow(hues)))


@mean_hue.mistake("A hue is a fraction of a turn. Multiply by 2π before `np.sin` and `np.cos`.")
def _(hues: Array) -> float:
    return np.arctan2(np.sin(hues).mean(), np.cos(hues).mean())


def _rg_cases() -> Iterator[Case]:
    yield (np.array([[200, 120, 80]], np.uint8),)
    yield (np.array([[200, 120, 80], [0, 0, 0], [0, 0, 1], [255, 255, 255]], np.uint8),)
    yield (_pixels(30),)


@exercise(
    _rg_cases,
    hints=[
        "Turn the pixels into floats. `sum(axis=1, keepdims=True)` gives totals of shape (n, 1), "
        "which can divide the rows.",
        "Before you divide, replace each black pixel by any grey, such as (1, 1, 1). "
        "`np.where(pixels.any(axis=1, keepdims=True), pixels, 1.0)` does that.",
    ],
)
def to_rg(pixels: Array) -> Array:
    """Every grey gives (⅓, ⅓), so swapping black for another grey applies the rule, and nothing
    is ever divided by zero."""
    lit = np.where(pixels.any(axis=1, keepdims=True), pixels, 1.0)
    return lit[:, :2] / lit.sum(axis=1, keepdims=True)


@to_rg.mistake("A black pixel gives 0/0, which is NaN. Give it (1/3, 1/3), like the other greys.")
def _(pixels: Array) -> Array:
    return pixels[:, :2] / pixels.sum(axis=1, keepdims=True)


@to_rg.mistake(
    "Black has come out as (0, 0), which is the chromaticity of pure blue. A tiny number in the "
    "denominator hides the 0/0 but does not mend it: give black (1/3, 1/3)."
)
def _(pixels: Array) -> Array:
    return pixels[:, :2] / (pixels.sum(axis=1, keepdims=True) + 1e-9)


@to_rg.mistake(
    "R + G + B has wrapped round past 255, as `uint8` does. Convert to floats before you add.",
    looks_like=lambda got, expected: np.nanmax(got) > 1.001,
)
def _(pixels: Array) -> Array:
    return pixels[:, :2] / (pixels[:, [0]] + pixels[:, [1]] + pixels[:, [2]])


@to_rg.mistake("A pixel is black only if all three channels are 0. Test their sum.")
def _(pixels: Array) -> Array:
    return np.where(pixels[:, :2] == 0, 1 / 3, to_rg.answer(pixels))


quiz = Quiz(
    Question(
        "A lemon and its picture on your screen look exactly the same colour. What must be equal?",
        right=(
            "The responses of your three kinds of cone",
            "Those three numbers are all that colour vision has to go on. The lights are metamers.",
        ),
        wrong={
            "The power that reaches your eye at each wavelength": (
                "That would be enough, but is not needed. The screen has only three lights to mix."
            ),
            "The wavelength at which the light is strongest": (
                "A screen makes yellow from red and green, with little power in the yellow itself."
            ),
        },
    ),
    Question(
        "In an sRGB photograph, one grey wall has the value 200 and another 100. How much more "
        "light came from the first, if the camera followed the standard?",
        right=("About 4.5 times", "They decode to 0.58 and 0.13. As a check, 2 to the 2.2 is 4.6."),
        wrong={
            "Exactly twice as much": "That would hold for linear values. Stored ones are encoded.",
            "About 1.4 times": "That applies the encoding curve again, where you need its inverse.",
        },
    ),
    Question(
        "You convert a laser's XYZ to linear sRGB, and R comes out negative. What does that mean?",
        right=(
            "No mixture of the three primaries matches it.",
            "Its point is outside their triangle. The screen can show only a stand-in for it.",
        ),
        wrong={
            "The laser is too bright, and dimming it would bring R above zero.": (
                "Dimming multiplies all three numbers by a positive factor, so the sign stays."
            ),
            "The spectrum was measured wrongly, as light cannot be negative.": (
                "The spectrum is fine. Only the recipe in these three primaries is negative."
            ),
        },
    ),
    Question(
        "A robot sorts matt toy bricks by their rg chromaticity. Which of these troubles it least?",
        right=(
            "A cloud halves the light, keeping its colour.",
            "All three channels shrink by one factor, and that factor cancels in the ratios.",
        ),
        wrong={
            "Evening comes, and tungsten lamps replace the daylight.": (
                "Red gains on blue, so the factors differ and do not cancel. Every brick moves."
            ),
            "Grey bricks are added to the white ones.": (
                "Grey and white differ only in intensity, which is just what rg throws away."
            ),
            "The exposure is raised until the reds reach 255.": (
                "A clipped channel stops growing while the others go on, so the ratios change."
            ),
        },
    ),
)
