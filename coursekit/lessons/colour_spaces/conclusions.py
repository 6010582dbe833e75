"""What the lesson concludes about colour spaces, measured on real photographs."""

import numpy as np

from coursekit import datasets, evaluate, features, images
from coursekit.arrays import Array
from coursekit.lessons.colour_spaces.exercises import blend, nearest_colour

LAMPS = {
    "same lamp": (1, 0),
    "a fifth of the light": (0.2, 0),
    "redder lamp": ((1, 0.6, 0.3), 0),
    "glare": (1, 0.2),
}
"""The factor on the light, and the glare that is added."""


@evaluate.conclusion(
    "Hue and rg recognise a surface in real shadow better than RGB does.",
    holds=lambda scores: min(scores["rg"], scores["hue"]) > scores["rgb"] + 0.1,
)
def shading() -> dict[str, float]:
    """ETH-80: 50 pairs of photographs, each of a pear and a tomato. The brighter half of each fruit
    is its sample, and the pixels of its darkest quarter are labelled.
    """
    eth = datasets.load("eth80", longest_side=128)
    halves: dict[str, list[tuple[Array, Array]]] = {"pear": [], "tomato": []}
    for name, parts in halves.items():
        fruit = eth.subset(eth.labels == name)
        assert fruit.masks is not None
        for index in np.linspace(0, len(fruit) - 1, 50, dtype=int):
            pixels = fruit.images[index][fruit.masks[index]]
            darkest_first = pixels[pixels.sum(axis=1).argsort()]
            parts.append((darkest_first[len(pixels) // 2 :], darkest_first[: len(pixels) // 4]))
    scores = {}
    for space in ("rgb", "rg", "hue"):
        rates = [
            np.mean(nearest_colour([pear[0], tomato[0]], shadow, space) == label)
            for pear, tomato in zip(*halves.values())
            for label, shadow in enumerate([pear[1], tomato[1]])
        ]
        scores[space] = float(np.mean(rates))
    return scores


@evaluate.conclusion(
    "rg ignores the amount of light, but neither its colour nor glare.",
    holds=lambda scores: (
        scores["a fifth of the light"] > scores["same lamp"] - 0.15
        and max(scores["redder lamp"], scores["glare"]) < scores["same lamp"] - 0.3
    ),
)
def lamps() -> dict[str, float]:
    """COIL-100: photographs of its first ten objects, every 30°. One view of each is its sample,
    and the others are named by the rg of their blended colour. The lamps are imitated.
    """
    coil = datasets.load("coil100")
    numbers = np.array([int(str(label).removeprefix("obj")) for label in coil.labels])
    coil = coil.subset((numbers <= 10) & (coil.details["azimuth"] % 30 == 10))
    is_sample = coil.details["azimuth"] == 10
    views = [image[~features.plain_background(image)] for image in coil.images]
    samples = [views[index] for index in np.flatnonzero(is_sample)]
    light = np.array([blend(view, 2.2) / 255 for view in views])[~is_sample] ** 2.2
    scores = {}
    for name, (lamp, glare) in LAMPS.items():
        seen = images.as_uint8(np.clip((light + glare) * lamp, 0, 1) ** (1 / 2.2))
        named = coil.labels[is_sample][nearest_colour(samples, seen, "rg")]
        scores[name] = float(np.mean(named == coil.labels[~is_sample]))
    return scores
