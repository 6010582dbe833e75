"""Widgets for lesson 11, on bags of visual words."""

from collections.abc import Sequence

import numpy as np

from coursekit import datasets, distances, features, images
from coursekit.arrays import Array
from coursekit.explore.core import (
    Camera,
    Explorer,
    Pick,
    Points,
    Snapshot,
    panels,
    remember,
    slider,
)
from coursekit.features.clustering import k_means
from coursekit.lessons.bag_of_words import figures
from coursekit.plots import BLUE, ORANGE, RED, picture
from coursekit.plots.descriptors import cell_borders, gradient_arrows, stars
from coursekit.plots.marks import faded, outline_regions


def place_centres(photograph: Array) -> Explorer:
    """Place the starting centres among a photograph's colours, and step through k-means.

    The clusters are found in red and blue alone, so that the chart shows all that k-means sees.
    """
    colours = images.to_rgb(images.shrink(photograph, 64))
    shape, colours = colours.shape, colours.reshape(-1, 3)
    points = colours[:, ::2]
    shown = np.arange(0, len(points), len(points) // 300)

    figure, (original, cloud, painted) = panels(3, height=3.4, width_ratios=[1, 1.3, 1])
    picture(original, colours.reshape(shape), "the photograph")
    picture(painted, np.ones(shape))
    cloud.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05), xlabel="red", ylabel="blue", aspect="equal")
    cloud.scatter(*points[shown].T, s=14, c=colours[shown], edgecolors="grey", lw=0.2)

    def draw(start: Array, rounds: int) -> None:
        path = [start]
        for _ in range(rounds):
            path.append(k_means(points, path[-1], n_passes=1))
        centres = path[-1]
        nearest = distances.euclidean(points, centres).argmin(axis=1)
        ends = np.stack([points[shown], centres[nearest[shown]]], axis=1)
        ties = np.pad(ends, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2)
        cloud.plot(*ties.T, color="black", lw=0.3, alpha=0.3)
        cloud.plot(*np.moveaxis(np.array(path), 2, 0), color=BLUE, lw=2)
        cloud.plot(*start.T, "o", ms=11, mfc="none", mec=BLUE, mew=2)
        cloud.plot(*centres.T, "D", ms=7, mfc="white", mec="black")
        cloud.set_title(f"round {rounds}: error {np.sum((points - centres[nearest]) ** 2):.1f}")
        repainted = colours.copy()
        for cluster in np.unique(nearest):
            repainted[nearest == cluster] = colours[nearest == cluster].mean(axis=0)
        picture(painted, repainted.reshape(shape), f"clusters in use: {len(np.unique(nearest))}")

    return Explorer(
        figure,
        draw,
        "A photograph's colours as points, each tied to its nearest centre, with the centres' "
        "paths from their starts. Beside them, each cluster is painted in its mean colour.",
        still={"rounds": 12},
        start=Points("Starts", cloud, [[0.1, 0.3], [0.3, 0.3], [0.45, 0.1], [0.6, 0.4]], most=8),
        rounds=slider("Rounds", 0, 20, 1, 0),
    )


def word_finder(
    bag: features.BagOfWords, image: Array, examples: Sequence[Array], start: tuple[int, int]
) -> Explorer:
    """Point at a patch, and see its gradients, its descriptor, its word, and the word's places."""
    image = bag.size_.apply(image)
    found = bag.describe(image)
    if not found:
        raise ValueError("The picture is blank, or narrower than a patch. Try another.")
    words = bag.vocabulary_.predict(found.descriptors)
    squares = features.Regions.squares(found.positions, found.sizes)
    grey = images.to_grey(image)

    figure, (scene, arrows, cells, sample) = panels(4, height=2.9, width_ratios=[2.1, 1, 1, 1])
    picture(scene, image)
    picture(arrows, np.ones((16, 16)), "gradients")
    picture(cells, np.ones((16, 16)), "descriptor")
    cell_borders(cells)
    picture(sample, figures.block_of_nine(examples[0][:0]))

    def draw(patch: int) -> None:
        word = words[patch]
        outline_regions(scene, squares[words == word], RED, 1.5)
        outline_regions(scene, squares[patch], "black", 5)
        outline_regions(scene, squares[patch], "white", 2)
        scene.set_title(f"patches with word {word}: {np.sum(words == word)} of {len(words)}")
        pixels = features.cut_patches(grey, squares[patch])[0]
        picture(arrows, faded(pixels))
        gradient_arrows(arrows, pixels)
        stars(cells, found.descriptors[patch])
        picture(sample, figures.block_of_nine(examples[word]), f"word {word}")

    first = distances.euclidean([start], found.positions).argmin()
    return Explorer(
        figure,
        draw,
        "A photograph in which one patch is chosen, and a square marks every patch with the same "
        "word. Beside it are the patch's gradients, its descriptor, and nine examples of the word.",
        patch=Pick("Patch", scene, found.positions, int(first)),
    )


def live_words(bag: features.BagOfWords, examples: Sequence[Array]) -> Explorer:
    """Redraw the camera's picture in visual words, and compare its bag with a remembered one."""
    k = len(examples)
    # A word is drawn as the mean of its examples, given the patch's brightness and contrast.
    tiles = np.zeros((k, 16, 16))
    for word, patches in enumerate(examples):
        if len(patches) > 0:
            tiles[word] = features.normalise_brightness(patches.mean(axis=3)).mean(axis=0)

    camera = Camera(datasets.load("cube").images)
    height, width = camera.value.shape[:2]
    figure, (view, rebuilt, bars) = panels(3, height=2.8)
    picture(view, camera.value, "the picture")
    picture(rebuilt, np.ones((height, width)), "its words")
    bars.set(xlim=(0, k), ylim=(0, 0.2), xlabel="word", ylabel="share of the patches")
    bars.plot([], color=BLUE, lw=5, label="now")
    bars.plot([], color=ORANGE, label="remembered")
    bars.legend(loc="upper center", ncols=2, columnspacing=0.8, handlelength=1, borderpad=0)

    def read(frame: Array) -> tuple[Array, Array, Array]:
        """Return the top left corner and word of each patch, and the histogram."""
        found = features.root_sift(frame, step=8)
        words = bag.vocabulary_.predict(found.descriptors)
        histogram = np.bincount(words, minlength=k) / max(1, len(words))
        return (found.positions - 7.5).astype(int), words, histogram

    read_kept = remember(read)

    def draw(frame: Array, kept: Array) -> None:
        corners, words, histogram = read(frame)
        side_by_side = (corners % 16 == 0).all(axis=1)
        mosaic = images.to_grey(frame)
        for (x, y), word in zip(corners[side_by_side], words[side_by_side]):
            patch = mosaic[y : y + 16, x : x + 16]
            patch[:] = patch.mean() + patch.std() * tiles[word]
        picture(view, frame)
        picture(rebuilt, mosaic.clip(0, 1))
        remembered = read_kept(kept)[2]
        bars.stairs(histogram, fill=True, color=BLUE)
        bars.stairs(remembered, color=ORANGE)
        bars.set_title(f"intersection {np.minimum(histogram, remembered).sum():.2f}")

    return Explorer(
        figure,
        draw,
        "A camera's picture, the same picture with each patch replaced by its visual word, and "
        "its histogram of words under that of a remembered view.",
        still={"frame": camera.fit(camera.clip[15])},
        frame=camera,
        kept=Snapshot("Remember this view", camera),
    )
