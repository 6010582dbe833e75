"""Figures for lesson 7: margins, Lagrange multipliers, lifting and tables of settings."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from coursekit.arrays import Array
from coursekit.plots.legends import legend_above, legend_beside
from coursekit.plots.pictures import arrow, panels
from coursekit.plots.planes import as_surface, grid_over, labelled_points
from coursekit.plots.style import BLUE, COLOURS, GREY, ORANGE, RED


def _two_classes(axes: Axes, points: Array, labels: Array, size: float) -> None:
    labelled_points(axes, points, labels, size)
    for line, name in zip(axes.lines, ("y = −1", "y = +1")):
        line.set_label(name)


def plane(axes: Axes, points: Array, labels: Array, size: float = 6) -> None:
    """Scatter points labelled −1 and +1 on a square from 0 to 8."""
    _two_classes(axes, points, labels, size)
    axes.set(xlim=(0, 8), ylim=(0, 8), aspect="equal", xlabel="feature 1", ylabel="feature 2")


def margin(axes: Axes, grid: Array, scores: Array) -> None:
    """Draw the boundary, where the score is 0, and shade the margin between −1 and +1."""
    surface = as_surface(grid, scores)
    axes.contourf(*surface, [-1, 1], colors=[GREY], alpha=0.18)
    axes.contour(*surface, [-1, 0, 1], colors="k", linestyles=[":", "-", "--"], linewidths=1.2)


def rings(axes: Axes, points: Array, size: float = 13) -> None:
    """Ring the support vectors."""
    axes.plot(*points.T, "o", ms=size, mfc="none", mec="black", mew=1, label="support vector")


def three_lines(points: Array, labels: Array, query: Array) -> None:
    """Draw three lines that all separate the lesson's eight points, and disagree on a query."""
    axes = panels(1, height=3.6)
    plane(axes, points, labels)
    lines = {"A": ((2.3, 0), (2.7, 8)), "B": ((0, 6), (6, 0)), "C": ((0, 2.75), (8, 2.45))}
    for (name, ends), style in zip(lines.items(), ("--", "-", ":")):
        axes.axline(*ends, color="black", ls=style, lw=1.2, label=f"line {name}")
    axes.plot(*query.T, "*", color=RED, ms=13, label="new points")
    legend_beside(axes)


def solution(points: Array, labels: Array, w: Array, b: float) -> None:
    """Draw a hard margin, with w as an arrow and the points on its edges ringed."""
    axes = panels(1, height=3.8)
    plane(axes, points, labels)
    grid = grid_over(axes, 20)
    margin(axes, grid, grid @ w + b)
    rings(axes, points[labels * (points @ w + b) < 1.001])
    foot = -b * w / (w @ w)
    arrow(axes, foot, w)
    axes.annotate("w", foot + w, xytext=(3, 3), textcoords="offset points", color=RED, size=12)
    for style, score in ("--", "+1"), ("-", "0"), (":", "−1"):
        axes.plot([], [], "k", ls=style, lw=1.2, label=f"score {score}")
    legend_beside(axes)


def bowl_and_walls() -> None:
    """Draw the lowest allowed point of ½‖w‖², behind an idle wall, one that pushes, and two."""
    # Each wall is a·w ≥ c, given as (a, c, its multiplier). The ball rests at Σ α a.
    scenes: dict[str, list[tuple[tuple[float, float], float, float]]] = {
        "an idle wall: α = 0": [((1, 1), -1, 0)],
        "a wall that pushes: α = 1": [((1, 1), 2, 1)],
        "two walls share the load": [((1, 0.25), 1.675, 1.2), ((0.25, 1), 1.45, 0.8)],
    }
    row = panels(3, height=3.5, sharey=True)
    for axes, (title, walls) in zip(row, scenes.items()):
        axes.set(xlim=(-1.5, 3.3), ylim=(-1.5, 3.3), aspect="equal", title=title, xlabel="$w_1$")
        grid = grid_over(axes, 10)
        for radius in np.arange(0.5, 5, 0.5):
            axes.add_patch(Circle((0, 0), radius, fill=False, color=BLUE, lw=0.6, alpha=0.6))
        ball = np.sum([alpha * np.array(a) for a, _, alpha in walls], axis=0)
        for a, c, alpha in walls:
            room = as_surface(grid, grid @ a - c)
            axes.contourf(*room, [-99, 0], colors=[GREY], alpha=0.3)
            axes.contour(*room, [0], colors="k")
            if alpha:
                arrow(axes, ball, alpha * np.array(a))
                axes.annotate("push", ball + alpha * np.array(a) + (-0.3, 0.12), color=RED)
        if ball.any():
            arrow(axes, ball, -ball, "black")
            axes.annotate("pull", (-0.4, -0.35))
        axes.plot(*ball, "o", color=ORANGE, mec="black", ms=11, zorder=5)
    row[0].set_ylabel("$w_2$")


def score_histogram(axes: Axes, scores: Mapping[str, Array]) -> None:
    """Draw two named classes' scores, with the right threshold and the wrong one."""
    bins = np.arange(-4, 4.1, 0.25).tolist()
    for (name, values), colour, hatch in zip(scores.items(), COLOURS, ("", "//")):
        axes.hist(values.clip(-4, 4), bins, color=colour, alpha=0.6, hatch=hatch, label=name)
    axes.axvline(0, color="black", label="the boundary")
    axes.axvline(1, color="black", ls="--", label="the margin's edge")
    axes.set(xlabel="score", ylabel="test images")
    axes.locator_params(axis="y", integer=True)
    legend_beside(axes)


def lifting(x: Array, labels: Array, w: Array, b: float) -> None:
    """Draw numbers on a line, and lifted to (x, x²), with the boundary w·(x, x²) + b = 0."""
    flat, lifted = panels(2, height=3.2)
    _two_classes(flat, np.column_stack([x, 0 * x]), labels, 7)
    flat.vlines(np.roots([w[1], w[0], b]), -0.3, 0.3, color="black")
    flat.axhline(0, color=GREY, lw=0.7, zorder=0)
    flat.set(xlabel="x", ylim=(-1, 1), yticks=[], title="on the line, it takes two cuts")
    flat.spines["left"].set_visible(False)
    along = np.linspace(x.min(), x.max())
    _two_classes(lifted, np.column_stack([x, x**2]), labels, 7)
    lifted.plot(along, along**2, color=GREY, lw=0.7, zorder=0)
    lifted.plot(along, -(w[0] * along + b) / w[1], color="black")
    lifted.set(xlabel="x", ylabel="x²", title="lifted, one straight line will do")
    legend_above(flat.figure, flat)
