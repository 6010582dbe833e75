"""Figures for lesson 1: the tasks, the pipeline, and a scene to search with a template."""

from collections.abc import Iterable, Mapping

import matplotlib.pyplot as plt
import numpy as np
from skimage import data
from skimage.exposure import rescale_intensity

from coursekit import challenges, images
from coursekit.arrays import Array
from coursekit.datasets import Dataset
from coursekit.plots.marks import TAG, Box, box
from coursekit.plots.pictures import arrow, panels, picture
from coursekit.plots.style import BLUE, ORANGE

# For each panel: its title, the answer for the whole picture, and the answers that have a box.
_TASKS: list[tuple[str, str, list[tuple[str, Box]]]] = [
    ("Categorisation", "a person", []),
    ("Identification", "Eileen Collins", []),
    (
        "Detection",
        "",
        [("face", (68, 175, 110, 98)), ("helmet", (342, 278, 166, 228))],
    ),
    ("Scene classification", "a portrait studio", []),
    ("Tagging", "person, flag, helmet,\nspacesuit, model shuttle", []),
    ("Attributes and activities", "orange, shiny, short-haired;\nsmiling, posing", []),
]


def tasks() -> None:
    """Draw one photograph six times, each with the right answer to a different question."""
    photograph = data.astronaut()
    grid = plt.subplots(2, 3, figsize=(6.9, 4.9))[1]
    for axes, (title, answer, parts) in zip(grid.flat, _TASKS):
        picture(axes, photograph, title)
        axes.text(256, 490, answer, ha="center", va="bottom", bbox=TAG)
        for name, place in parts:
            box(axes, place, name)


def pipeline() -> None:
    """Draw the steps of training above those of testing."""
    axes = panels(1, height=2.2)
    axes.set(xlim=(-0.5, 3.5), ylim=(-0.4, 1.4))
    axes.set_axis_off()
    training = ["training images,\nwith their labels", "features", "training\n(fit)"]
    testing = ["a new image", "the same\nfeatures", "classifier\n(predict)", "a label"]
    for y, steps, colour in (1, training, BLUE), (0, testing, ORANGE):
        frame = {"boxstyle": "round,pad=0.5", "facecolor": "white", "edgecolor": colour, "lw": 2}
        for x, step in enumerate(steps):
            axes.text(x, y, step, ha="center", va="center", fontsize=11, bbox=frame)
            if x:
                arrow(axes, (x - 0.64, y), (0.36, 0), "black")
    arrow(axes, (2, 0.68), (0, -0.36), "black")


def low_view(products: Dataset, label: str, degrees: int) -> int:
    """Return the index of a product's view from the lower camera, turned by `degrees`."""
    return int(np.argmax((products.labels == label) & (products.details["azimuth"] == degrees)))


def cafe_table(products: Dataset) -> tuple[Array, Array]:
    """Paste groceries on a photograph. Return it, and the (row, column) of each soup can's centre.

    Every view is turned 15° from the front, so none is a training view.
    """
    assert products.masks is not None
    scene = images.as_float(data.coffee())
    shopping = [  # what, its size, its brightness, and the top left of its frame
        ("soup can", 0.52, 1.0, 22, 440),
        ("soup can", 0.87, 0.55, 270, 60),
        ("soup can", 1.45, 0.9, 190, 405),
        ("cracker box", 1.2, 1.0, 30, 5),
        ("coffee can", 0.8, 1.0, 290, 250),
        ("mustard bottle", 0.9, 1.0, 60, 480),
    ]
    cans = []
    for label, size, brightness, top, left in shopping:
        view = low_view(products, label, 15)
        side = round(size * len(products.images[view]))
        item = challenges.relight(images.resize(products.images[view], (side, side)), brightness)
        cover = images.resize(products.masks[view], (side, side))[..., None]
        behind = scene[top : top + side, left : left + side]
        behind += cover * (item - behind)
        if label == "soup can":
            cans.append((top + side / 2, left + side / 2))
    return scene, np.array(cans)


def score_map(scene: Array, scores: Array, best: Box) -> None:
    """Draw the best window on the scene, beside the score of every window."""
    left, right = panels(2, height=3)
    picture(left, scene, "the best window")
    box(left, best)
    shades = picture(right, scores, "each window's score, at its top left corner", signed=True)
    shades.set_clim(-1, 1)
    right.plot(best[1], best[0], "o", ms=14, mfc="none", color="black")
    right.figure.colorbar(shades, label="correlation", shrink=0.8)


def found(template: Array, scene: Array, searches: Mapping[str, Iterable[Box]]) -> Array:
    """Draw a template, then the scene once for each search, with that search's boxes.

    The template's contrast is stretched, which correlation ignores. Return the scenes' axes.
    """
    widths = [1.2] + [3 * scene.shape[1] / scene.shape[0]] * len(searches)
    size = (sum(widths), 3.2)
    first, *others = plt.subplots(1, len(widths), figsize=size, width_ratios=widths)[1]
    picture(first, rescale_intensity(template), "template")
    for axes, (title, places) in zip(others, searches.items()):
        picture(axes, scene, title)
        for place in places:
            box(axes, place)
    return np.array(others)
