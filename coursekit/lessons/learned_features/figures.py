"""Figures for lesson 20, on learned features."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke
from matplotlib.ticker import FuncFormatter, PercentFormatter

from coursekit import features, images
from coursekit.arrays import Array
from coursekit.plots.pictures import arrow, gallery, panels, picture
from coursekit.plots.style import BLUE, GREY, ORANGE, SKY

GRID = 16
"""Patches along each side of a picture, which is what a side of 224 pixels gives."""

Place = tuple[int, int]
"""A patch's (row, column)."""

Pairs = tuple[Array, Array]
"""The distances of the genuine pairs, and those of the impostor pairs."""


def sift_grid(image: Array) -> Array:
    """Return `(16, 16, 128)`: SIFT at the centre of each of the network's patches.

    Each window is three patches wide, so that SIFT sees some surroundings. A blank one gives 0.
    """
    rows, columns = np.indices((GRID, GRID)).reshape(2, -1)
    regions = features.Regions.squares(np.column_stack([columns, rows]) * 14 + 6.5, 42)
    found = features.describe_sift(images.resize(image, (224, 224)), regions)
    columns, rows = (found.positions // 14).astype(int).T
    grid = np.zeros((GRID, GRID, 128))
    grid[rows, columns] = found.descriptors
    return grid


def best_place(likeness: Array) -> Place:
    """Return the (row, column) of the largest entry."""
    return divmod(int(likeness.argmax()), likeness.shape[1])


def mark(axes: Axes, place: Place, shape: Sequence[int]) -> None:
    """Outline one patch of a picture of this shape."""
    height, width = shape[0] / GRID, shape[1] / GRID
    corner = (place[1] * width - 0.5, place[0] * height - 0.5)
    halo = [withStroke(linewidth=3.5, foreground="white")]
    axes.add_patch(Rectangle(corner, width, height, fill=False, ec=BLUE, lw=2, path_effects=halo))


def best_matches(
    pictures: images.Images, grids: Mapping[str, Sequence[Array]], place: Place
) -> None:
    """Mark a patch of the first picture, and its best match in each other one: a row a method."""
    titles = ["this patch"] + ["its best match"] * (len(pictures) - 1)
    table = gallery([*pictures] * len(grids), titles, len(pictures), row_titles=list(grids))
    for row, (first, *others) in zip(table, grids.values()):
        places = [place] + [best_place(other @ first[place]) for other in others]
        for axes, image, found in zip(row, pictures, places):
            mark(axes, found, image.shape)


def transformer(image: Array) -> None:
    """Draw the way from a picture, cut into 8 × 8 patches, to its description."""
    cut, flow = panels(2, height=2.7, width_ratios=[1, 2.7])
    picture(cut, images.resize(image, (112, 112)), "64 patches")
    lines = np.arange(14, 112, 14) - 0.5
    cut.hlines(lines, -0.5, 111.5, GREY, lw=0.8)
    cut.vlines(lines, -0.5, 111.5, GREY, lw=0.8)

    flow.set(xlim=(0, 10), ylim=(-0.8, 5.6))
    flow.set_axis_off()
    levels = {4: "class token", 3: "patch 1", 2: "patch 2", 0: "patch 64"}
    for y, name in levels.items():
        box = {"boxstyle": "round", "fc": ORANGE if y == 4 else SKY, "ec": "none"}
        flow.text(1.1, y, name, ha="center", va="center", bbox=box)
        flow.text(8.9, y, name, ha="center", va="center", bbox=box)
        for other in levels:
            flow.plot([2.5, 4.7], [other, y], color=GREY, lw=0.9)
        flow.plot([[2, 4.7], [2.5, 7]], [[y, y], [y, y]], color=GREY, lw=0.9)
        arrow(flow, (7, y), (1, 0), GREY)
        box = {"boxstyle": "square", "fc": "white", "ec": GREY}
        flow.text(6, y, "small network", ha="center", va="center", bbox=box)
    for x in 1.1, 6, 8.9:
        flow.text(x, 1, "⋮", ha="center", va="center", fontsize=14)
    flow.add_patch(Rectangle((2.3, -0.7), 5, 5.3, fill=False, ec="black", ls="--"))
    flow.text(3.6, -0.45, "attention", ha="center", va="center")
    for x, heading in (1.1, "tokens in"), (4.8, "one block, of 12"), (8.9, "tokens out"):
        flow.text(x, 5, heading, ha="center", fontsize=11)


def distance_histograms(axes: Axes, pairs: Pairs) -> None:
    """Draw the two kinds of pair, each as shares of its own kind."""
    bins = np.histogram_bin_edges(np.concatenate(pairs), 40)
    for gaps, name, colour, hatch in zip(
        pairs, ["genuine", "impostor"], [BLUE, ORANGE], ["", "//"]
    ):
        shares = np.histogram(gaps, bins)[0] / len(gaps)
        axes.stairs(shares, bins, fill=True, alpha=0.6, fc=colour, hatch=hatch, label=name)
    axes.set(xlabel="distance (shaded: accepted)", ylabel="share of pairs", xlim=bins[[0, -1]])
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_ylim(0, 1.2 * axes.get_ylim()[1])
    axes.legend(loc="upper right", ncols=2)


def roc_curves(axes: Axes, methods: Mapping[str, Pairs]) -> None:
    """Draw the share of genuine pairs accepted against the share of impostor pairs accepted."""
    shares = np.geomspace(0.001, 1, 200)
    for (name, (genuine, impostor)), style in zip(methods.items(), ("-", "--", ":")):
        accepted = np.mean(genuine[:, None] <= np.quantile(impostor, shares), axis=0)
        axes.plot(shares, accepted, style, lw=2, label=name)
    axes.set(xscale="log", xlim=(0.001, 1), ylim=(0, 1.03))
    axes.set(xlabel="impostor pairs accepted (log scale)", ylabel="genuine pairs accepted")
    axes.xaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:g}%"))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
