"""Figures for lesson 5: colour histograms, and how well they recognise."""

from collections.abc import Mapping, Sequence
from itertools import combinations, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from coursekit import features
from coursekit.arrays import Array
from coursekit.explore.core import Region
from coursekit.plots.legends import legend_beside
from coursekit.plots.pictures import panels, picture
from coursekit.plots.style import BLUE, GREY, MARKERS, ORANGE, RED, SKY

# Where a step along R, G and B goes on the page. Black and white must not hide each other.
_CUBE_TO_PAGE = np.array([[1, -0.12], [0, 1], [-0.45, -0.4]])


def cube_frame(axes: Axes) -> None:
    """Draw the edges of the RGB cube, and name its corners."""
    for start, end in combinations(np.array(list(product((0, 1), repeat=3))), 2):
        if np.abs(start - end).sum() == 1:
            axes.plot(*(np.array([start, end]) @ _CUBE_TO_PAGE).T, color="#bbbbbb", lw=0.8)
    for name, (x, y) in zip("RGB", _CUBE_TO_PAGE * 1.08 + [[0, 0], [0, 0], [-0.04, -0.02]]):
        axes.text(x, y, name, ha="center", va="center")
    leader = {"arrowstyle": "-", "color": GREY, "ls": ":"}
    axes.annotate("black", (0, 0), (-0.85, 0.15), arrowprops=leader)
    axes.annotate("white", _CUBE_TO_PAGE.sum(axis=0).tolist(), (1.12, 0.3), arrowprops=leader)
    axes.set(xlim=(-0.9, 1.45), ylim=(-0.6, 1.15), aspect="equal")
    axes.set_axis_off()


def cube_discs(axes: Axes, histogram: Array, bins: int) -> None:
    """Draw each filled bin in the `cube_frame`, as a disc whose area shows its share."""
    filled = histogram > 0
    colours = features.colour_bin_centres(bins)[filled]
    x, y = (colours @ _CUBE_TO_PAGE).T
    axes.scatter(x, y, 2500 * histogram[filled], colours, edgecolors=GREY, lw=0.4, zorder=3)


def accuracy_by_bins(scores: Mapping[int, Mapping[str, float]]) -> None:
    """Draw accuracy against the bins along each axis, with a line for each named training set."""
    axes = panels(1, height=2.9)
    for name, marker in zip(next(iter(scores.values())), MARKERS):
        axes.plot([row[name] for row in scores.values()], marker=marker, label=name)
    axes.set_xticks(range(len(scores)), [f"{bins}\n({bins**3:,} in all)" for bins in scores])
    axes.set(xlabel="bins along each axis", ylabel="validation accuracy", ylim=(0.65, 1.01))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    legend_beside(axes)
    axes.grid(alpha=0.3)


def best_scores(known: Array, unknown: Array, threshold: float) -> None:
    """Draw the best scores of stored products and of strangers, and the threshold between them."""
    axes = panels(1, height=2.6)
    edges = np.linspace(0, 1, 41).tolist()
    axes.hist(unknown, edges, color=ORANGE, alpha=0.7, hatch="//", label="product not stored")
    axes.hist(known, edges, color=BLUE, alpha=0.7, label="product stored")
    axes.axvline(threshold, color="black", ls="--", label="threshold")
    axes.set(xlabel="best intersection with a stored view", ylabel="test images", xlim=(0, 1))
    legend_beside(axes)


def sliding_hump(start: Array, moved: Array, by_distance: Mapping[str, Array]) -> None:
    """Draw a histogram and a shifted copy, beside each distance against the size of the shift."""
    left, right = panels(2, height=2.9)
    bins = np.arange(len(start))
    left.bar(bins, start, label="q")
    left.bar(bins, moved, hatch="//", label="v, shifted")
    left.set(xlabel="bin", ylabel="share", ylim=(0, 1.3 * start.max()))
    left.legend(ncols=2, loc="upper center")
    for (name, values), marker in zip(by_distance.items(), MARKERS):
        right.plot(values / values.max(), marker=marker, mfc="none", label=name)
    right.set(xlabel="shift (bins)", ylabel="distance (largest = 1)")
    right.legend(loc="lower right")


def accuracy_and_cost(scores: Mapping[str, Sequence[float]], seconds: Mapping[str, float]) -> None:
    """Draw each distance's accuracies and their mean, beside its time for one pair."""
    left, right = panels(2, height=3.1, sharey=True)
    names, table = list(scores), np.array(list(scores.values()))
    left.barh(names, table.mean(axis=1), color=BLUE, alpha=0.45)
    left.plot(table, names, "|", color="black")
    for row, mean in enumerate(table.mean(axis=1)):
        left.text(0.02, row, f"{mean:.0%}", va="center")
    left.set(xlabel="validation accuracy, from one stored view", xlim=(0, 1))
    left.xaxis.set_major_formatter(PercentFormatter(1, 0))
    left.invert_yaxis()
    right.plot([1e6 * seconds[name] for name in names], names, "o", color=ORANGE)
    right.set(xlabel="microseconds for one pair (logarithmic)", xscale="log")
    right.xaxis.set_major_formatter("{x:g}")
    right.grid(alpha=0.3)


def back_projection(source: Array, box: Region, scene: Array, scores: Array) -> None:
    """Draw a box on one photograph, another photograph, and the score of each of its pixels."""
    first, second, third = panels(3, height=2.3)
    picture(first, source, "the object, in its box")
    box.outline(first, SKY)
    picture(second, scene, "the scene")
    picture(third, scores, "score (white is 1)")


def overlap(query: Array, stored: Mapping[str, Array]) -> None:
    """Draw a query's histogram against each named one, and shade the smaller bar in each bin."""
    filled = np.flatnonzero(np.max([query, *stored.values()], axis=0) > 0.015)
    places, colours = np.arange(len(filled)), features.colour_bin_centres(8)[filled]
    column = panels(1, len(stored), height=4.2, sharex=True, sharey=True)
    for axes, (name, other) in zip(column, stored.items()):
        smaller = np.minimum(query, other)
        axes.bar(places, smaller[filled], color=SKY, label="the smaller")
        axes.bar(places, query[filled], fill=False, ec="black", lw=1.2, label="query")
        axes.bar(places, other[filled], fill=False, ec=RED, lw=1.2, ls="--", label="stored")
        axes.set(ylabel="share", title=f"stored {name}: the intersection is {smaller.sum():.2f}")
    under = column[-1].get_xaxis_transform()
    column[-1].scatter(
        places, [-0.09] * len(places), 110, colours, "s", ec=GREY, transform=under, clip_on=False
    )
    column[-1].set_xticks([])
    column[-1].set_xlabel("the colour of each of the fuller bins", labelpad=20)
    legend_beside(column[0])
