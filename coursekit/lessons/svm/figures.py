"""Figures for lesson 7: margins, signed distances, the hinge loss and training."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from coursekit.arrays import Array
from coursekit.plots.legends import legend_beside
from coursekit.plots.margins import margin, plane, rings
from coursekit.plots.pictures import arrow, panels, picture
from coursekit.plots.planes import grid_over
from coursekit.plots.style import BLUE, COLOURS, GREY, RED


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


def signed_distances(points: Array, w: Array, b: float) -> None:
    """Join each point to the boundary by the shortest line, with its score and distance."""
    axes = panels(1, height=3.6)
    scores, length = points @ w + b, np.linalg.norm(w)
    plane(axes, points, np.sign(scores))
    axes.axline((0, -b / w[1]), slope=-w[0] / w[1], color="black", lw=1.2, label="score 0")
    for point, score in zip(points, scores):
        foot = point - score * w / length**2
        axes.plot(*np.transpose([point, foot]), "--", color=GREY)
        label = f"score {score:+g}\ndistance {score / length:+.2f}".replace("-", "−")
        axes.annotate(
            label, point, xytext=(10, -16 if score < 0 else 0), textcoords="offset points"
        )
    start = np.array([5, -(b + 5 * w[0]) / w[1]])
    arrow(axes, start, w)
    axes.annotate("w", start + w, xytext=(3, 3), textcoords="offset points", color=RED, size=12)
    legend_beside(axes)


def hinge() -> None:
    """Draw the hinge loss against label times score, and name its three stretches."""
    axes = panels(1, height=2.6)
    axes.axvspan(0, 1, color=GREY, alpha=0.18, lw=0)
    axes.plot([-1.5, 1, 2.5], [2.5, 0, 0], color=BLUE, lw=2.5)
    for place, name in (-0.6, "wrong side"), (0.5, "inside the margin"), (1.75, "beyond its edge"):
        axes.text(place, 2.4, name, ha="center")
    axes.set(xlabel="label times score, y (w·x + b)", ylabel="slack", xlim=(-1.5, 2.5))
    axes.set(ylim=(-0.1, 2.8), xticks=[-1, 0, 1, 2], yticks=[0, 1, 2])


def descent(costs: Sequence[float], least: float, my_w: Array, their_w: Array) -> None:
    """Draw the cost at each step above the library's, and both machines' weights as pictures."""
    curve, mine, theirs = panels(3, height=2.9, width_ratios=[2, 1, 1])
    curve.loglog(range(1, len(costs) + 1), costs, color=BLUE, label="yours")
    curve.axhline(least, color="black", ls="--", lw=1, label="SVC's")
    curve.set(xlabel="step", ylabel="cost")
    curve.legend()
    picture(mine, my_w.reshape(28, 28), "your w", signed=True)
    picture(theirs, their_w.reshape(28, 28), "SVC's w", signed=True)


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
