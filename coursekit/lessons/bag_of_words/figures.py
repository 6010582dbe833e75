"""Figures for lesson 11: bags of text, visual words, and the way from an image to its bars."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import to_rgba

from coursekit import features, images
from coursekit.arrays import Array
from coursekit.plots.marks import faded, outline_regions
from coursekit.plots.pictures import gallery, panels, picture
from coursekit.plots.style import COLOURS, SKY


def block_of_nine(patches: Array) -> Array:
    """Join the first nine RGB patches into one picture, on blue so that white ones show."""
    side = patches.shape[1]
    nine = np.full((9, side + 2, side + 2, 3), to_rgba(SKY)[:3])
    nine[: len(patches), 1:-1, 1:-1] = patches[:9]
    return np.vstack([np.hstack(list(row)) for row in np.split(nine, 3)])


def text_bags(bags: Array, words: Sequence[str], titles: Sequence[str] | Array) -> None:
    """Draw each document's counts of the same few words."""
    grid = panels(len(bags), height=2.8, sharex=True, sharey=True)
    for axes, counts, title in zip(grid, bags, titles):
        axes.barh(words, counts)
        axes.set(xlabel="times used", title=title, xticks=range(bags.max() + 1))
    grid[0].invert_yaxis()


def word_examples(examples: Sequence[Array]) -> None:
    """Draw nine patches for each of twelve words: ten of high contrast, and the two faintest."""
    full = [word for word, patches in enumerate(examples) if len(patches) >= 9]
    full.sort(key=lambda word: -np.median(examples[word].mean(axis=3).std(axis=(1, 2))))
    chosen = full[:30:3] + full[-2:]
    blocks = [block_of_nine(examples[word]) for word in chosen]
    gallery(blocks, [f"word {word}" for word in chosen], columns=6)


def image_to_bars(image: Array) -> None:
    """Draw the whole method on a small scale: a few patches, six words, and their counts."""
    found = features.dense_sift(image, step=16)
    vocabulary = features.Vocabulary(6).fit(found.descriptors)
    words = vocabulary.predict(found.descriptors)
    squares = features.Regions.squares(found.positions, 16)
    cut = features.cut_patches(images.to_rgb(image), squares)

    scene, groups, named, bars = panels(4, height=2.7)
    picture(scene, image, "1. cut and describe")
    outline_regions(scene, squares, "white")

    rows = np.ones((6, 6, 18, 18, 3))
    for word, centre in enumerate(vocabulary.words_):
        errors = np.linalg.norm(found.descriptors[words == word] - centre, axis=1)
        typical = cut[words == word][np.argsort(errors)[:6]]
        rows[word, : len(typical), 1:-1, 1:-1] = typical
    picture(groups, np.vstack([np.hstack(list(row)) for row in rows]), "2. group into words")
    groups.set_yticks(8.5 + 18 * np.arange(6), range(6))
    groups.set_ylabel("word")

    picture(named, faded(image), "3. name each patch")
    for (x, y), word in zip(found.positions, words):
        backing = {"facecolor": COLOURS[word], "edgecolor": "none", "pad": 1.5, "alpha": 0.6}
        named.text(x, y, str(word), ha="center", va="center", size=9, bbox=backing)

    bars.bar(range(6), np.bincount(words, minlength=6), color=COLOURS[:6])
    bars.set(title="4. count", xlabel="word", ylabel="patches", xticks=range(6), box_aspect=1)
    bars.locator_params("y", integer=True)


def histograms(pictures: Sequence[Array], bags: Array) -> None:
    """Draw each image above its histogram of words."""
    grid = panels(len(pictures), 2, height=3.6, height_ratios=[1.2, 1])
    for (top, bottom), image, bag in zip(grid.T, pictures, bags):
        picture(top, image)
        bottom.bar(range(len(bag)), bag, width=1)
        bottom.set(xlabel="word", ylim=(0, 1.05 * bags.max()))
    grid[1, 0].set_ylabel("share")
