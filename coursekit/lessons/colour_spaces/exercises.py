"""Exercises and quiz for lesson 4, on colour spaces."""

from collections.abc import Iterator

import numpy as np

from coursekit.arrays import Array
from coursekit.exercises.core import Build, Case, Question, Quiz, exercise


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


def _wheel_cases() -> Iterator[Case]:
    yield (np.array([[200, 120, 80]], np.uint8),)
    yield (np.array([[200, 80, 120], [90, 90, 90], [0, 0, 0]], np.uint8),)
    yield (np.array([[255, 255, 0], [0, 255, 255], [255, 0, 255], [0, 0, 9]], np.uint8),)
    yield (_pixels(30),)


@exercise(
    _wheel_cases,
    hints=[
        "A loop over `pixels.astype(float)` will do, with one `if` for a grey, and one for each "
        "channel that may be the largest.",
        "Work out the number of sixths from the table, divide by 6, and finish with `% 1`.",
    ],
)
def to_hue(pixels: Array) -> Array:
    """Floats can go below 0, where `uint8` would wrap round. Each `np.where` is one row of the
    table. A grey takes the first row, whose numerator is then 0, so any spread but 0 will do."""
    red, green, blue = pixels.T.astype(float)
    top = pixels.max(axis=1)
    spread = np.maximum(top - pixels.min(axis=1), 1)
    sixths = 4 + (red - green) / spread
    sixths = np.where(top == green, 2 + (blue - red) / spread, sixths)
    sixths = np.where(top == red, (green - blue) / spread, sixths)
    return sixths / 6 % 1


@to_hue.mistake("Between magenta and red, your hues are negative. Finish with `% 1`.")
def _(pixels: Array) -> Array:
    hues = to_hue(pixels)
    return np.where(hues >= 5 / 6, hues - 1, hues)


@to_hue.mistake("A grey has a spread of 0, and 0/0 is NaN. Give it the hue 0.")
def _(pixels: Array) -> Array:
    return np.where(np.ptp(pixels, axis=1) == 0, np.nan, to_hue(pixels))


@to_hue.mistake("Those are sixths of a turn. Divide by 6.")
def _(pixels: Array) -> Array:
    return 6 * to_hue(pixels)


@to_hue.mistake("Those are degrees. Return fractions of a turn, from 0 to 1.")
def _(pixels: Array) -> Array:
    return 360 * to_hue(pixels)


@to_hue.mistake("In `uint8`, 80 − 120 wraps round to 216. Convert to floats before you subtract.")
def _(pixels: Array) -> Array:
    top = pixels.argmax(axis=1)
    lean = (pixels[:, [1, 2, 0]] - pixels[:, [2, 0, 1]])[np.arange(len(top)), top]
    return (2 * top + lean / np.maximum(np.ptp(pixels, axis=1), 1)) / 6 % 1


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
    stretch=True,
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


def _sample_cases() -> Iterator[Case]:
    # A red sample and a brown one. The pixels are a dark red and, just past the join, a crimson.
    samples = [np.array([[240, 30, 20]], np.uint8), np.array([[100, 70, 10]], np.uint8)]
    for space in ("rgb", "rg", "hue"):
        yield samples, np.array([[90, 12, 8], [230, 20, 40]], np.uint8), space
    # Each sample has a bright pixel and a dim one, so that the way of averaging matters.
    samples = [np.array([one, other // 3]) for one, other in _pixels(10).reshape(5, 2, 3)]
    means, pixels = np.array([blend(each, 2.2) for each in samples]), _pixels(80)
    for space in ("rgb", "rg", "hue"):
        # Leave out near ties, which the rounding of the means could decide.
        nudges = 2 * np.vstack([np.eye(3), -np.eye(3)])
        chosen = np.array([_nearest(means + nudge, pixels, space) for nudge in nudges])
        yield samples, pixels[np.ptp(chosen, axis=0) == 0], space


def _nearest(means: Array, pixels: Array, space: str) -> Array:
    samples = list(means.clip(0, 255).round().astype(np.uint8)[:, None])
    return nearest_colour(samples, pixels, space)


@exercise(
    _sample_cases,
    hints=[
        "Make a `(n_samples, 3)` array of the blends. Convert it and the pixels to the space, and "
        "fill a `(n_pixels, n_samples)` table of distances. Then take `argmin(axis=1)`.",
        "`a[:, None] - b` pairs every row of `a` with every row of `b`. For hues, `gaps` is the "
        "size of that difference, and the distance is `np.minimum(gaps, 1 - gaps)`.",
    ],
)
def nearest_colour(samples: list[Array], pixels: Array, space: str) -> Array:
    """Only the table of distances depends on the space. It has a row for each pixel and a column
    for each sample, so the answer is the column of each row's smallest entry."""
    means = np.array([blend(sample, 2.2) for sample in samples]).round().astype(np.uint8)
    if space == "hue":
        gaps = np.abs(to_hue(pixels)[:, None] - to_hue(means))
        apart = np.minimum(gaps, 1 - gaps)
    elif space == "rg":
        apart = np.linalg.norm(to_rg(pixels)[:, None] - to_rg(means), axis=2)
    else:
        apart = np.linalg.norm(pixels.astype(float)[:, None] - means, axis=2)
    return apart.argmin(axis=1)


def _blends(samples: list[Array]) -> Array:
    return np.array([blend(sample, 2.2) for sample in samples]).round().astype(np.uint8)


@nearest_colour.mistake("Hues of 0.99 and 0.01 are neighbours. Take the shorter way round.")
def _(samples: list[Array], pixels: Array, space: str) -> Array:
    if space == "hue":
        return np.abs(to_hue(pixels)[:, None] - to_hue(_blends(samples))).argmin(axis=1)
    return nearest_colour(samples, pixels, space)


@nearest_colour.mistake("Your RGB differences wrap round, as `uint8` does. Convert to floats.")
def _(samples: list[Array], pixels: Array, space: str) -> Array:
    if space == "rgb":
        return np.linalg.norm(pixels[:, None] - _blends(samples), axis=2).argmin(axis=1)
    return nearest_colour(samples, pixels, space)


@nearest_colour.mistake("You averaged the stored values. Use `blend`, which averages the light.")
def _(samples: list[Array], pixels: Array, space: str) -> Array:
    return _nearest(np.array([sample.mean(axis=0) for sample in samples]), pixels, space)


build = Build(blend, to_hue, to_rg, nearest_colour)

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
        "In a photograph of a grey road, the hue jumps about from pixel to pixel. Why?",
        right=(
            "R, G and B are nearly equal, so noise decides which is largest.",
            "Hue divides by the spread between the channels, which is nearly 0 for a grey.",
        ),
        wrong={
            "Its hue lies at the join, between 1 and 0.": (
                "That is true of reds, and would give only hues near 0 and near 1."
            ),
            "Some parts of the road get more light than others.": (
                "More light multiplies all three channels alike, and hue ignores that."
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
