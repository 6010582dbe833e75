"""Widgets for lesson 7, on support vector machines."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit import kernels
from coursekit.arrays import Array
from coursekit.distances import Pairwise
from coursekit.explore.core import Explorer, choice, panels, slider, steps
from coursekit.lessons.kernels import figures
from coursekit.models import SVM
from coursekit.plots import GREY, ORANGE, RED
from coursekit.plots.legends import legend_beside
from coursekit.plots.planes import grid_over

_PRICES = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100, 1000]


def widest_strip(points: Array, labels: Array) -> Explorer:
    """Turn the empty strip between two classes, and watch its width."""
    angles = np.arange(91)
    directions = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    low = (points[labels < 0] @ directions.T).max(axis=0)
    high = (points[labels > 0] @ directions.T).min(axis=0)
    widths = high - low

    figure, (plane, graph) = panels(2, height=3.7)
    figures.plane(plane, points, labels)
    grid = grid_over(plane, 10)
    graph.plot(angles, widths, color=GREY)
    graph.set(xlabel="direction of w (degrees)", ylabel="width of the strip")
    graph.set(xticks=range(0, 91, 15), ylim=(0, 1.1 * widths.max()))

    def draw(angle: int) -> None:
        scores = 2 * (grid @ directions[angle] - low[angle]) / widths[angle] - 1
        figures.margin(plane, grid, scores)
        graph.plot(angle, widths[angle], "D", color=RED, ms=8)
        graph.set_title(f"width {widths[angle]:.2f}")

    return Explorer(
        figure,
        draw,
        "An empty strip turns between two classes of points. A graph of its width rises to one "
        "peak, where the strip touches three points.",
        angle=slider("Direction (degrees)", 0, 90, 1, 15),
    )


def _stage(axes: Axes, points: Array, labels: Array) -> Array:
    """Draw what stays still while an outlier moves, and return a grid over it."""
    figures.plane(axes, points, labels, size=5)
    axes.plot([], [], "s", color=ORANGE, mec=RED, mew=2, ms=6, label="the movable +1")
    figures.rings(axes, np.empty((0, 2)), size=11)
    legend_beside(axes)
    return grid_over(axes, 50)


def _fit_and_draw(
    axes: Axes, grid: Array, model: SVM, points: Array, labels: Array, outlier: Array
) -> str:
    """Train with one more point of class +1, draw the result, and return a summary of it."""
    points, labels = np.vstack([points, outlier]), np.append(labels, 1)
    model.fit(points, labels)
    figures.margin(axes, grid, model.decision_function(grid))
    axes.plot(*outlier, "s", color=ORANGE, mec=RED, mew=2, ms=6)
    figures.rings(axes, model.support_vectors_, size=11)
    n_wrong = np.sum(model.predict(points) != labels)
    return f"{len(model.support_)} support vectors, {n_wrong} on the wrong side"


def soft_margin() -> Explorer:
    """Move one point towards the other class, and change the price of ignoring it."""
    labels = np.repeat([-1, 1], 15)
    points = np.random.default_rng(3).uniform(-1.3, 1.3, (30, 2)) + 4 + 2 * labels[:, None]
    figure, axes = panels(1, height=4)
    grid = _stage(axes, points, labels)

    def draw(C: float, journey: float) -> None:
        outlier = np.array([6.0, 6.0]) - journey * np.array([0.9, 1.0])
        axes.set_title(_fit_and_draw(axes, grid, SVM(kernels.linear, C), points, labels, outlier))

    return Explorer(
        figure,
        draw,
        "Two clusters, and one point that strays from its own towards the other. With a large C "
        "the margin narrows to keep it out. With a small C the margin stays wide and lets it in.",
        C=steps("C", _PRICES, 1000),
        journey=slider("Distance strayed", 0, 5, 0.25, 2.5),
    )


def _quadratic(queries: ArrayLike, references: ArrayLike) -> Array:
    """(1 + x·z)², measured from the middle of the plot and scaled to suit its size."""
    return (1 + kernels.linear(np.subtract(queries, 4), np.subtract(references, 4)) / 8) ** 2


def kernel_choice() -> Explorer:
    """Separate a cluster from the arc round it, with each kernel, any C and one outlier."""
    random = np.random.default_rng(0)
    turns = np.linspace(-0.15, 1.15, 24) * np.pi
    arc = 3 * np.column_stack([np.cos(turns), np.sin(turns)]) + random.normal(0, 0.2, (24, 2))
    points = np.vstack([random.normal(0, 0.6, (20, 2)), arc]) + np.array([4, 3.5])
    labels = np.repeat([-1, 1], [20, 24])
    named: dict[str, Pairwise] = {
        "linear": kernels.linear,
        "quadratic": _quadratic,
        "Gaussian, A = 8": kernels.Gaussian(width=8),
        "Gaussian, A = 0.3": kernels.Gaussian(width=0.3),
    }
    figure, axes = panels(1, height=4)
    grid = _stage(axes, points, labels)

    def draw(kernel: str, C: float, height: float) -> None:
        model, outlier = SVM(named[kernel], C), np.array([4, height])
        axes.set_title(_fit_and_draw(axes, grid, model, points, labels, outlier))

    return Explorer(
        figure,
        draw,
        "A cluster inside an arc of the other class. A straight boundary fails, the quadratic and "
        "wide Gaussian kernels curve round the cluster, and a narrow Gaussian hugs the points.",
        kernel=choice("Kernel", named, "Gaussian, A = 8"),
        C=steps("C", [0.3, 1, 3, 10, 30, 100], 10),
        height=slider("Movable point's height", 0.5, 7.5, 0.25, 6),
    )
