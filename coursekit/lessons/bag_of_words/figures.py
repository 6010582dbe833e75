"""Figures for lesson 11: regions, gradients, SIFT's cells, and words."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba

from coursekit.arrays import Array
from coursekit.features import Regions, cut_patches
from coursekit.plots.marks import faded, outline_regions
from coursekit.plots.pictures import gallery, panels, picture
from coursekit.plots.style import ORANGE, RED, SKY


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


def samplings(image: Array, sampled: Mapping[str, Regions], segments: Array) -> None:
    """Draw each way of sampling over the image, and last the borders of its segments."""
    from skimage.segmentation import mark_boundaries

    *grid, last = panels(len(sampled) + 1, height=2.5)
    for axes, (name, regions) in zip(grid, sampled.items()):
        picture(axes, faded(image), name)
        outline_regions(axes, regions)
    picture(last, mark_boundaries(faded(image), segments, (0, 0.45, 0.7), mode="inner"), "segments")


def gradients(grey: Array, right: Array, down: Array) -> None:
    """Draw an image, its two slopes, and their combined strength."""
    strength = np.hypot(right, down)
    titles = ["grey levels", "slope to the right", "slope downwards", "strength"]
    gallery(
        [grey, right, down, strength / strength.max()], titles, signed=[False, True, True, False]
    )


def cell_borders(axes: Axes) -> None:
    """Rule a 16 × 16 patch into SIFT's cells."""
    for rule in (axes.hlines, axes.vlines):
        rule([3.5, 7.5, 11.5], -0.5, 15.5, color=SKY, lw=0.8)
    axes.set(xlim=(-0.5, 15.5), ylim=(15.5, -0.5), aspect="equal", xticks=[], yticks=[])


def stars(axes: Axes, descriptor: Array, colour: str = RED, width: float = 2) -> None:
    """Draw a SIFT descriptor as a star in each cell, with a spoke for each direction."""
    row, column, direction = np.indices((4, 4, 8)).reshape(3, -1)
    centres = 4 * np.column_stack([column, row]) + 1.5
    headings = np.column_stack([np.cos(direction * np.pi / 4), np.sin(direction * np.pi / 4)])
    tips = centres + 7 * descriptor[:, None] * headings
    spokes = LineCollection(list(np.stack([centres, tips], 1)), colors=colour, linewidths=width)
    axes.add_collection(spokes, autolim=False)
    axes.plot(*centres[::8].T, "k.", ms=3)


def sift_steps(patch: Array, descriptor: Array) -> None:
    """Draw a 16 × 16 patch, its gradients, their histograms by cell, and the row of numbers."""
    plain, arrows, cells, row = panels(4, height=2.5, width_ratios=[1, 1, 1, 1.1])
    picture(plain, patch, "1. a patch")
    picture(arrows, faded(patch), "2. its gradients")
    down, right = np.gradient(patch)
    scale = np.hypot(right, down).max() / 1.8
    arrows.quiver(right, down, angles="xy", scale_units="xy", scale=scale, width=0.008)
    picture(cells, faded(patch), "3. votes in each cell")
    cell_borders(cells)
    stars(cells, descriptor)
    row.stairs(descriptor, fill=True)
    row.set(title="4. the descriptor", xlabel="entry", ylabel="value", xticks=[0, 64, 128])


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


def word_examples(examples: Sequence[Array], titles: Sequence[str] | Array) -> None:
    """Draw a block of nine patches for each word."""
    gallery([block_of_nine(patches) for patches in examples], titles, columns=6)


def normalising(
    views: Sequence[tuple[Array, Sequence[Regions]]], titles: Sequence[str], point: int
) -> None:
    """Follow one point through each view's stages: its final region, then its patch at each."""
    pictures = []
    for view, stages in views:
        pictures += [view, *(cut_patches(view, stage[point], 32)[0] for stage in stages)]
    grid = gallery(pictures, ["the final frame", *titles], columns=len(titles) + 1)
    for axes, (_, stages) in zip(grid[:, 0], views):
        outline_regions(axes, stages[-1][point], ORANGE, 2)
