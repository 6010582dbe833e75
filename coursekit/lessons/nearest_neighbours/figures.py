"""Figures for lesson 6: Voronoi cells, neighbours, folds, and curves of error."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from coursekit import distances
from coursekit.arrays import Array
from coursekit.plots.legends import legend_above
from coursekit.plots.pictures import gallery, panels
from coursekit.plots.planes import as_surface, grid_over, labelled_points, regions
from coursekit.plots.style import COLOURS, GREY, MARKERS


def voronoi(points: Array, labels: Array, query: Array) -> None:
    """Draw each point's Voronoi cell, beside the decision regions that the cells make up."""
    left, right = panels(2, height=3.9)
    for axes, title in (left, "Voronoi cells"), (right, "decision regions"):
        labelled_points(axes, points, labels, size=8)
        axes.plot(*query, "k*", ms=12, label="the query")
        axes.set(xlim=(0, 8), ylim=(0, 7), aspect="equal", title=title)
        axes.set(xlabel="feature 1", ylabel="feature 2")
    grid = grid_over(left, 400)
    apart = distances.euclidean(grid, points)
    for index in range(len(points)):
        lead = np.delete(apart, index, axis=1).min(axis=1) - apart[:, index]
        left.contour(*as_surface(grid, lead), [0], colors=GREY, linewidths=1)
    regions(right, grid, labels[apart.argmin(axis=1)], np.unique(labels))
    legend_above(left.figure, left)


def neighbours(queries: Array, nearest: Array, labels: Array) -> None:
    """Draw n images, each before its k nearest: `(n, k, h, w)`, with `(n, k)` labels."""
    shown = np.concatenate([queries[:, None], nearest], axis=1)
    titles = [title for row in labels for title in ("query", *(f"label {each}" for each in row))]
    gallery(shown.reshape(-1, *queries.shape[1:]), titles, columns=shown.shape[1])


def fold_diagram(labels: Array, splits: Mapping[str, Sequence[tuple[Array, Array]]]) -> None:
    """For each named list of (training, validation) indices, mark the rows that are held out."""
    classes, starts, counts = np.unique(labels, return_index=True, return_counts=True)
    for axes, (title, folds) in zip(panels(len(splits), height=2.5), splits.items()):
        axes.eventplot([held for _, held in folds], lineoffsets=range(1, len(folds) + 1), lw=0.25)
        axes.set_xticks(starts + counts / 2, classes)
        axes.set(title=title, xlabel="rows held out, by digit", ylabel="round")
        axes.set(yticks=range(1, len(folds) + 1), ylim=(len(folds) + 0.7, 0.3))


def error_curves(axes: Axes, settings: Sequence[int], errors: Mapping[str, Array]) -> None:
    """Draw named error rates against k. Rates of shape `(n_settings, n_folds)` show each fold."""
    for (name, rates), colour, marker in zip(errors.items(), COLOURS, MARKERS):
        percent = 100 * np.reshape(rates, (len(settings), -1))
        axes.plot(settings, percent.mean(axis=1), marker=marker, ms=5, color=colour, label=name)
        if percent.shape[1] > 1:
            axes.plot(settings, percent, "_", color=colour, alpha=0.7)
    axes.set(xscale="log", xlabel="k, the number of voters", ylabel="error (%)", ylim=(0, None))
    axes.set_xticks(settings, map(str, settings))
    axes.minorticks_off()
    axes.legend(loc="lower right")
