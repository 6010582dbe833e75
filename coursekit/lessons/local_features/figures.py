"""Figures for lesson 9: gradients, SIFT's cells, detectors, and normalised patches."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle, Ellipse
from scipy.ndimage import gaussian_filter

from coursekit import distances, features
from coursekit.arrays import Array
from coursekit.features import Regions, cut_patches
from coursekit.lessons.local_features import patches
from coursekit.plots.descriptors import cell_borders, gradient_arrows, stars
from coursekit.plots.marks import TAG, faded, outline_regions
from coursekit.plots.pictures import gallery, panels, picture
from coursekit.plots.scores import shaded_table
from coursekit.plots.style import BLUE, ORANGE, RED, SKY


def patches_to_find(first: Array, second: Array, places: Mapping[str, Sequence[int]]) -> None:
    """Draw some named patches of one photograph, enlarged, between it and another."""
    grid = panels(3, 3, height=3.3, width_ratios=[3.7, 1, 3.7])
    figure, layout = grid[0, 0].figure, grid[0, 0].get_gridspec()
    for axes in grid[:, [0, 2]].flat:
        axes.remove()
    left, right = figure.add_subplot(layout[:, 0]), figure.add_subplot(layout[:, 2])
    picture(left, first, "from the front")
    picture(right, second, "from the side")
    squares = Regions.squares(list(places.values()), 16)
    outline_regions(left, squares, ORANGE, 2)
    for axes, (name, (x, y)), patch in zip(grid[:, 1], places.items(), cut_patches(first, squares)):
        left.text(x + 13, y - 6, name, bbox=TAG)
        picture(axes, patch)
        axes.set_ylabel(name, rotation=0, labelpad=8)


def gradients(grey: Array, right: Array, down: Array) -> None:
    """Draw an image, its two slopes, and their combined strength."""
    strength = np.hypot(right, down)
    titles = ["grey levels", "slope to the right", "slope downwards", "strength"]
    gallery(
        [grey, right, down, strength / strength.max()], titles, signed=[False, True, True, False]
    )


def sift_steps(patch: Array) -> None:
    """Draw a 16 × 16 patch, its gradients, their votes in all, and their votes by cell."""
    descriptor = features.dense_sift(patch).descriptors[0]
    plain, arrows, whole, cells = panels(4, height=2.5)
    picture(plain, patch, "1. a patch")
    picture(arrows, faded(patch), "2. its gradients")
    gradient_arrows(arrows, patch)
    picture(whole, faded(patch), "3. one histogram")
    votes = descriptor.reshape(16, 8).sum(axis=0)
    for number, length in enumerate(6 * votes / votes.max()):
        heading = np.array([np.cos(number * np.pi / 4), np.sin(number * np.pi / 4)])
        whole.plot(*(7.5 + np.outer(heading, [0, length])), color=RED, lw=3)
        whole.text(*(7.5 + 7 * heading), str(number), ha="center", va="center")
    picture(cells, faded(patch), "4. one in each cell")
    cell_borders(cells)
    stars(cells, descriptor)


def samplings(image: Array) -> None:
    """Draw a grid, random squares and segments over an image."""
    from skimage.segmentation import mark_boundaries

    grid, scattered, segments = panels(3, height=2.4)
    picture(grid, faded(image), "a grid")
    outline_regions(grid, features.sample_grid(image, step=32, patch=32), width=1.2)
    picture(scattered, faded(image), "at random")
    outline_regions(scattered, features.sample_random(image, 40, (16, 48)), width=1.2)
    parts = features.segment(image, count=60)
    picture(segments, mark_boundaries(faded(image), parts, (0, 0.45, 0.7)), "segments")


def gradient_clouds(grey: Array, places: Mapping[str, Sequence[int]]) -> None:
    """Draw each patch's gradients as points, with the eigenvalues of their matrix M."""
    grid = panels(len(places), height=3, sharex=True, sharey=True)
    cut = cut_patches(grey, Regions.squares(list(places.values()), 16))
    for axes, name, patch in zip(grid, places, cut):
        gradients = np.reshape(np.gradient(patch)[::-1], (2, -1))
        small, large = np.linalg.eigvalsh(gradients @ gradients.T)
        axes.plot(*gradients, ".", alpha=0.5)
        axes.set(xlim=(-0.35, 0.35), ylim=(0.35, -0.35), aspect="equal")
        axes.set(xlabel="slope to the right", title=f"{name}: eigenvalues {large:.2f}, {small:.2f}")
        picture(axes.inset_axes((0.01, 0.75, 0.25, 0.25)), patch)
    grid[0].set_ylabel("slope downwards")


def corners(grey: Array, response: Array, points: Array) -> None:
    """Draw Harris's response, and its peaks, which are given as (row, column)."""
    left, right = panels(2, height=3.5)
    # The cube root keeps the weaker edges and corners in sight.
    picture(left, np.cbrt(response), "R: red at corners, blue along edges", signed=True)
    picture(right, faded(grey), f"the {len(points)} highest peaks")
    right.plot(*points.T[::-1], "+", color=RED, ms=9, mew=2)


def blobs(image: Array, grey: Array, found: Regions) -> None:
    """Draw blobs as circles; and for a small and a large one, its patch and its strength by blur.

    `found` is from `features.sample_interest_points`, whose squares are 8 σ wide.
    """
    scene, curves = panels(2, height=3.3, width_ratios=[1.1, 1])
    picture(scene, image, f"the {len(found)} strongest blobs")
    for centre, size in zip(found.positions, found.sizes):
        scene.add_patch(Circle(centre, np.sqrt(2) * size / 8, fill=False, color=RED, lw=1.5))
    sigmas = 2 ** (np.arange(13) / 3)
    differences = abs(np.diff([gaussian_filter(grey, sigma) for sigma in sigmas], axis=0))
    between = np.sqrt(sigmas[1:] * sigmas[:-1])
    chosen = found.sizes.argmin(), found.sizes.argmax()
    for name, which, style, height in zip(("small", "large"), chosen, ("o-", "s--"), (0.7, 0.38)):
        x, y = found.positions[which].astype(int)
        arrow = {"arrowstyle": "->", "color": SKY, "lw": 2, "shrinkB": 3}
        scene.annotate(name, (x, y), (x, y + 35), ha="center", bbox=TAG, arrowprops=arrow)
        curves.plot(between, differences[:, y, x], style, label=name)
        inset = curves.inset_axes((0.78, height, 0.22, 0.24))
        picture(inset, cut_patches(image, found[which], 24)[0])
        inset.set_ylabel(name)
    curves.set(xscale="log", xlabel="blur σ (pixels)", ylabel="difference of Gaussians")
    curves.set(xlim=(1, 40), ylim=(0, None))
    curves.set_xticks([1, 2, 4, 8, 16], ["1", "2", "4", "8", "16"])
    curves.minorticks_off()
    curves.legend(loc="lower right")


def normalising(first: Array, second: Array) -> None:
    """Follow the best match between two images' large keypoints through each kind of frame."""
    one, other = features.keypoint_sift(first), features.keypoint_sift(second)
    if not one or not other:
        raise ValueError("One of the pictures has no keypoints. Try something with more detail.")
    table = distances.euclidean(one.descriptors, other.descriptors)
    table[one.sizes < np.quantile(one.sizes, 0.9)] = np.inf
    pair = np.unravel_index(table.argmin(), table.shape)
    grid = panels(4, 2, height=4.2, width_ratios=[1.4, 1, 1, 1])
    for row, view, keypoints, which in zip(grid, (first, second), (one, other), pair):
        stages = {name: frame[which] for name, frame in patches.frames(keypoints).items()}
        picture(row[0], view)
        final = stages["own size and direction"]
        outline_regions(row[0], final, ORANGE, 2)
        row[0].plot(*final.in_image(np.array([[0, 0], [0.5, 0]]))[0].T, color=ORANGE, lw=2)
        for axes, stage in zip(row[1:], stages.values()):
            picture(axes, cut_patches(view, stage, 32)[0])
    for axes, title in zip(grid[0], ["the final frame", *stages]):
        axes.set_title(title)


def shares_matched(shares: Mapping[str, Mapping[str, float]]) -> None:
    """Draw the share of right matches as a table: kinds of frame down, descriptors across."""
    table = np.array([list(row.values()) for row in shares.values()])
    texts = np.vectorize("{:.0%}".format)(table)
    axes = plt.subplots(figsize=(6.5, 2))[1]
    shaded_table(axes, table, texts, list(shares), list(next(iter(shares.values()))))
    axes.set(xlabel="descriptor", ylabel="frame", title="partners found")


def matches(first: Array, second: Array, starts: Array, ends: Array, is_right: Array) -> None:
    """Draw two images of one size side by side, with a line from each start to its end."""
    axes = panels(1, height=3.9)
    picture(axes, faded(np.hstack([first, second])))
    lines = np.stack([starts, ends + np.array([first.shape[1], 0])], axis=1)
    for kept, colour, style, name in (is_right, BLUE, "-", "right"), (~is_right, RED, ":", "wrong"):
        label = f"{kept.sum()} {name}"
        axes.add_collection(LineCollection(list(lines[kept]), colors=colour, ls=style, label=label))
        axes.plot(*lines[kept].reshape(-1, 2).T, "o", ms=3, color=colour)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2)


def _ellipse(axes: Axes, region: Regions, share: float) -> None:
    """Draw the ellipse that the frame makes of a circle, `share` of the patch across."""
    turn, lengths, _ = np.linalg.svd(share * region.frames[0])
    angle = np.degrees(np.arctan2(turn[1, 0], turn[0, 0]))
    axes.add_patch(Ellipse(region.positions[0], *lengths, angle=angle, fill=False, ec=ORANGE, lw=2))


def unslanting(
    views: Sequence[Array], squares: Sequence[Regions], inside: Sequence[tuple[int, int]]
) -> None:
    """In each view, fit one ellipse to a square's gradients, and one to the MSER at a pixel."""
    grid = panels(4, 2, height=4.6)
    for row, view, square, pixel in zip(grid, views, squares, inside):
        adapted = features.normalise_viewpoint(view, square)
        mask, stable = patches.stable_region(view, pixel)
        for (scene, result), region, share in (row[:2], adapted, 1), (row[2:], stable, 0.5):
            picture(scene, view)
            _ellipse(scene, region, share)
            (x, y), reach = region.positions[0], 0.9 * region.sizes[0]
            scene.set(xlim=(x - reach, x + reach), ylim=(y + reach, y - reach))
            picture(result, cut_patches(view, features.normalise_rotation(view, region), 48)[0])
        row[2].contour(mask, [0.5], colors=SKY, linewidths=1.5)
    for axes, title in zip(grid[0], ["Harris-affine", "normalised", "MSER", "normalised"]):
        axes.set_title(title)
    grid[0, 0].set_ylabel("from the front")
    grid[1, 0].set_ylabel("from the side")


def cell_responses(
    weights: Array, angles: Array, turned: Array, shifts: Array, moved: Array
) -> None:
    """Draw a filter, and the (simple, complex) responses to an edge that turns and that moves."""
    left, *graphs = panels(3, height=2.6, width_ratios=[1, 1.6, 1.6])
    picture(left, weights, "the filter's weights", signed=True)
    labels = ["edge's angle (degrees)", "edge's position (pixels)"]
    for axes, settings, responses, label in zip(graphs, (angles, shifts), (turned, moved), labels):
        simple, pooled = (responses / responses.max(axis=0)).T
        axes.plot(settings, simple, label="one filter")
        axes.plot(settings, pooled, "--", label="pooled")
        axes.set(xlabel=label, ylabel="response, over its peak", ylim=(0, 1.25))
    graphs[1].legend(ncols=2, loc="upper center", borderpad=0)
