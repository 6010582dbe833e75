"""Widgets for lesson 11, on bags of visual words."""

from collections.abc import Callable, Sequence

import numpy as np

from coursekit import challenges, features
from coursekit.arrays import Array
from coursekit.explore.core import Explorer, panels, slider, steps
from coursekit.images import Images
from coursekit.lessons.local_features import figures
from coursekit.plots import RED, SKY, picture
from coursekit.plots.marks import faded, outline_regions


def changing_patch(grey: Array, centre: tuple[float, float]) -> Explorer:
    """Move, dim or turn a patch, and see how far its pixels and its SIFT descriptor change."""

    def look(shift: int, brightness: float, angle: int) -> tuple[Array, Array]:
        around = features.cut_patches(grey, features.Regions.squares([centre], 48), 48)[0]
        changed = brightness * challenges.shift(challenges.rotate(around, angle), shift)
        middle = features.Regions.squares([[23.5, 23.5]], 16)
        return changed[16:32, 16:32], features.describe_sift(changed, middle).descriptors[0]

    first_patch, first_descriptor = look(0, 1, 0)
    figure, (left, middle, right) = panels(3, height=3)
    picture(left, first_patch, "the original patch")
    picture(middle, np.ones((16, 16)))
    figures.cell_borders(right)
    figures.stars(right, first_descriptor, SKY, 5)
    right.set_xlabel("thick: original. thin: changed")
    right.spines[:].set_visible(False)

    def draw(shift: int, brightness: float, angle: int) -> None:
        patch, descriptor = look(shift, brightness, angle)
        picture(middle, patch, f"pixels: correlation {_correlation(patch, first_patch):.2f}")
        figures.stars(right, descriptor, "black", 1.3)
        right.set_title(f"SIFT: correlation {_correlation(descriptor, first_descriptor):.2f}")

    return Explorer(
        figure,
        draw,
        "A patch, a changed copy, and their two SIFT descriptors drawn as stars. A small shift "
        "changes the descriptor less than it changes the pixels.",
        shift=slider("Shift (pixels)", 0, 8, 1, 2),
        brightness=slider("Brightness", 0.2, 1, 0.1, 1),
        angle=slider("Turn (degrees)", 0, 90, 5),
    )


def _correlation(first: Array, second: Array) -> float:
    return np.corrcoef(first.ravel(), second.ravel())[0, 1]


def k_means_steps(
    photograph: Array, k_means: Callable[[Array, int], Sequence[tuple[Array, Array]]]
) -> Explorer:
    """Step through `k_means(colours, k)`, which lists (centres, each point's centre) by round."""
    colours = photograph.reshape(-1, 3)
    runs = {k: k_means(colours, k) for k in (2, 4, 8)}
    shown = np.arange(0, len(colours), len(colours) // 400)

    figure, (original, cloud, painted) = panels(3, height=3)
    picture(original, photograph, "the photograph")
    picture(painted, np.ones_like(photograph))
    cloud.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05), xlabel="red", ylabel="blue", aspect="equal")
    cloud.scatter(*colours[shown][:, ::2].T, s=10, c=colours[shown], edgecolors="grey", lw=0.2)

    def draw(k: int, step: int) -> None:
        # Even steps assign the points, and odd ones move the centres.
        centres, nearest = runs[k][(step + 1) // 2][0], runs[k][step // 2][1]
        ends = np.stack([colours[shown], centres[nearest[shown]]], axis=1)[..., ::2]
        ties = np.pad(ends, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2)
        cloud.plot(*ties.T, color="black", lw=0.3, alpha=0.4)
        cloud.scatter(*centres[:, ::2].T, s=130, c=centres, marker="D", edgecolors="k", zorder=3)
        cloud.set_title("centres moved" if step % 2 else "points assigned")
        error = np.sum((colours - centres[nearest]) ** 2)
        picture(painted, centres[nearest].reshape(photograph.shape), f"error {error:.1f}")

    return Explorer(
        figure,
        draw,
        "A photograph's colours as points, each tied to one of k centres, and the photograph "
        "repainted in the centres' colours. The error falls step by step.",
        step=slider("Step", 0, 2 * len(runs[2]) - 2),
        k=steps("Clusters, k", runs, 4),
    )


def word_finder(
    bag: features.BagOfWords, images: Images, examples: Sequence[Array], first_word: int
) -> Explorer:
    """Outline one word wherever it occurs in some images, beside its training patches."""
    found = [bag.locate(image) for image in images]
    figure, (sample, *grid) = panels(
        len(images) + 1, height=2.3, width_ratios=[0.8] + [1] * len(images)
    )
    picture(sample, figures.block_of_nine(examples[0][:0]))
    for axes, image in zip(grid, images):
        picture(axes, faded(image))

    def draw(word: int) -> None:
        picture(sample, figures.block_of_nine(examples[word]), f"word {word}")
        for axes, occurrences in zip(grid, found):
            here = occurrences.words == word
            regions = features.Regions.squares(occurrences.positions[here], occurrences.sizes[here])
            outline_regions(axes, regions, RED, 1.5)
            axes.set_title(f"count: {here.sum()}")

    return Explorer(
        figure,
        draw,
        "One visual word, and several photographs in which a square marks every patch that was "
        "given that word, with the count above each.",
        word=slider("Word", 0, len(examples) - 1, 1, int(first_word)),
    )
