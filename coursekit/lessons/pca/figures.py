"""Figures for lesson 2: clouds of points, their ellipses, and aircraft outlines."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from coursekit.arrays import Array
from coursekit.features import PCA
from coursekit.plots.pictures import arrow, panels, picture
from coursekit.plots.planes import joined
from coursekit.plots.style import BLUE, COLOURS, GREY, MARKERS, ORANGE, RED


def cloud(axes: Axes, points: Array) -> None:
    """Scatter pairs of pixel values, on equal scales so that right angles look right."""
    axes.plot(*points.T, ".", ms=5, color=BLUE, alpha=0.6, mew=0)
    axes.set(xlabel="pixel A", ylabel="pixel B", xlim=(0, 1), ylim=(0, 1), aspect="equal")


def two_pixels(face: Array, places: Sequence[tuple[int, int]], points: Array) -> None:
    """Mark two places on a face, beside the cloud of their values in all the faces."""
    left, right = panels(2, height=3.6)
    picture(left, face, "one photograph")
    for name, (row, column), side in zip("AB", places, (-12, face.shape[1] + 6)):
        style = {"arrowstyle": "->", "color": RED, "lw": 2, "shrinkB": 0}
        left.annotate(name, (column, row), (side, row - 6), arrowprops=style, fontsize=13)
    cloud(right, points)
    right.set_title(f"{len(points)} photographs, one dot each")


def ellipse(axes: Axes, mean: Array, components: Array, variances: Array) -> None:
    """Draw each component two standard deviations long, and the ellipse through their tips."""
    arms = 2 * np.sqrt(variances)[:, None] * components
    angles = np.linspace(0, 2 * np.pi, 100)
    axes.plot(*(mean + np.c_[np.cos(angles), np.sin(angles)] @ arms).T, color="black", lw=1)
    for arm in arms:
        arrow(axes, mean, arm)


def residuals(axes: Axes, points: Array, rebuilt: Array) -> None:
    """Join each point to its reconstruction."""
    axes.plot(*joined(points, rebuilt), color=GREY, lw=0.7)
    axes.plot(*rebuilt.T, "s", ms=3, color=ORANGE)


def outline(axes: Axes, row: Array, colour: str = BLUE, filled: bool = True) -> None:
    """Draw one aircraft from its row of coordinates: x, y, x, y and so on."""
    axes.fill(*row.reshape(-1, 2).T, facecolor=colour if filled else "none", edgecolor=colour)


def hangar(grid: Array, titles: Sequence[str] | Array = ()) -> None:
    """Prepare axes for outlines: one common scale, and no frame."""
    for axes in np.ravel(grid):
        axes.set(xlim=(-2.2, 2.2), ylim=(-1.9, 2.6), aspect="equal")
        axes.set_axis_off()
    for axes, title in zip(np.ravel(grid), titles):
        axes.set_title(title, fontsize=10)


def outlines(
    rows: Sequence[Array] | Array, titles: Sequence[str] | Array, original: Array | None = None
) -> None:
    """Draw aircraft side by side, each under the edge of `original` if that is given."""
    grid = panels(len(rows), height=0.3 + 9 / len(rows))
    hangar(grid, titles)
    for axes, row in zip(grid, rows):
        outline(axes, row)
        if original is not None:
            outline(axes, original, RED, filled=False)


def spectrum(variances: Array, shown: int = 15) -> None:
    """Draw the first components' shares of the variance, singly and added up."""
    shares = 100 * variances[:shown] / variances.sum()
    numbers = np.arange(1, len(shares) + 1)
    left, right = panels(2, height=3)
    left.bar(numbers, shares)
    left.set(xlabel="component", ylabel="share of the variance (%)", xticks=numbers[::2])
    right.plot(numbers, shares.cumsum(), "o-")
    right.set(xlabel="components kept", ylabel="variance explained (%)", xticks=numbers[::2])
    right.set_ylim(0, 102)
    right.grid(alpha=0.3)


def classes_along_components(points: Array, labels: Array) -> None:
    """Draw two classes in the plane, and their weights on each principal component."""
    pca = PCA().fit(points)
    weights = pca.transform(points)
    plane, *sides = panels(3, height=2.8, width_ratios=[1.5, 1, 1])
    for label, colour, marker, hatch in zip(np.unique(labels), COLOURS, MARKERS, ("", "//")):
        members = labels == label
        plane.scatter(*points[members].T, s=9, color=colour, marker=marker, label=label)
        for axes, column in zip(sides, weights.T):
            bins = np.histogram_bin_edges(column, 24).tolist()
            axes.hist(column[members], bins, color=colour, alpha=0.6, hatch=hatch)
    ellipse(plane, pca.mean_, pca.components_, pca.explained_variance_)
    plane.set(xlabel="feature 1", ylabel="feature 2", ylim=(-4, 7), aspect="equal")
    plane.legend(loc="upper center", ncols=2, markerscale=2)
    for number, (axes, share) in enumerate(zip(sides, pca.explained_variance_ratio_), start=1):
        axes.set(xlabel=f"weight on component {number}", ylabel="points")
        axes.set_title(f"{share:.0%} of the variance")
