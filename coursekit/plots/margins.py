"""Two classes in a plane, with an SVM's boundary, margin and support vectors."""

import numpy as np
from matplotlib.axes import Axes

from coursekit.arrays import Array
from coursekit.models import SVM
from coursekit.plots.legends import legend_beside
from coursekit.plots.planes import as_surface
from coursekit.plots.style import COLOURS, GREY, MARKERS

CLASS_NAMES = ("y = −1", "y = +1")
BUTTONS = ("circle (−1)", "square (+1)")


def two_classes(axes: Axes, points: Array, labels: Array, size: float = 6) -> None:
    """Scatter points labelled −1 and +1."""
    for label, name, colour, marker in zip((-1, 1), CLASS_NAMES, COLOURS, MARKERS):
        axes.plot(*points[labels == label].T, marker, color=colour, ms=size, label=name)


def plane(axes: Axes, points: Array, labels: Array, size: float = 6) -> None:
    """Scatter points labelled −1 and +1 on a square from 0 to 8."""
    two_classes(axes, points, labels, size)
    axes.set(xlim=(0, 8), ylim=(0, 8), aspect="equal", xlabel="feature 1", ylabel="feature 2")


def margin(axes: Axes, grid: Array, scores: Array) -> None:
    """Draw the boundary, where the score is 0, and shade the margin between −1 and +1."""
    surface = as_surface(grid, scores)
    axes.contourf(*surface, [-1, 1], colors=[GREY], alpha=0.18)
    axes.contour(*surface, [-1, 0, 1], colors="k", linestyles=[":", "-", "--"], linewidths=1.2)


def rings(axes: Axes, points: Array, size: float = 13) -> None:
    """Ring the support vectors."""
    axes.plot(*points.T, "o", ms=size, mfc="none", mec="black", mew=1, label="support vector")


def empty_plane(axes: Axes) -> None:
    """Draw the axes and the legend that `trained_machine` needs."""
    plane(axes, np.empty((0, 2)), np.empty(0))
    rings(axes, np.empty((0, 2)), size=11)
    legend_beside(axes)


def trained_machine(axes: Axes, grid: Array, model: SVM, points: Array, labels: Array) -> None:
    """Train `model`, and draw it over `grid`, under a title that counts its support vectors."""
    model.fit(points, labels)
    margin(axes, grid, model.decision_function(grid))
    two_classes(axes, points, labels, size=5)
    rings(axes, model.support_vectors_, size=11)
    n_wrong = np.sum(model.predict(points) != labels)
    axes.set_title(f"{len(model.support_)} support vectors, {n_wrong} on the wrong side")
