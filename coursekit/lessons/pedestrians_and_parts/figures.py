"""Figures for lesson 15, on pedestrians and parts."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import PercentFormatter

from coursekit.arrays import Array
from coursekit.evaluate.detection import Curve, hits
from coursekit.images import to_rgb
from coursekit.lessons.pedestrians_and_parts.detector import CELL, Detections, hog_cells
from coursekit.models import Votes
from coursekit.plots import BLUE, GREY, ORANGE, RED, SKY, accuracy_bars, panels, picture
from coursekit.plots.marks import box, faded
from coursekit.plots.planes import joined


def frames(images: Sequence[Array], boxes: Sequence[Array], titles: Sequence[str]) -> None:
    """Draw frames side by side, with their true boxes."""
    for axes, image, truth, title in zip(panels(len(images), height=3.6), images, boxes, titles):
        picture(axes, image, title)
        for place in truth:
            box(axes, place)


def strokes(axes: Axes, histograms: Array) -> None:
    """Draw each bin of each cell as a stroke along its edge, the darker the fuller."""
    rows, columns, bins = np.indices(histograms.shape).reshape(3, -1)
    angles = np.radians(20 * bins + 10)
    middles = np.column_stack([columns, rows])
    half = 0.48 * np.column_stack([-np.sin(angles), np.cos(angles)])
    ink = np.zeros((len(bins), 4))
    ink[:, 3] = histograms.ravel() / max(histograms.max(), 1e-9)
    lines = np.stack([middles - half, middles + half], axis=1)[ink[:, 3] > 0.08]
    axes.add_collection(LineCollection(list(lines), colors=ink[ink[:, 3] > 0.08]), autolim=False)


def stroke_panel(axes: Axes, shape: tuple[int, ...], title: str) -> None:
    """Prepare an empty panel for `strokes` on a grid of `shape`."""
    picture(axes, np.ones(shape[:2]), title)


def hog_stages(crop: Array) -> None:
    """Draw a crop under its cells, its gradients' strengths, its cells, and one histogram."""
    image, edges, cells, chart = panels(4, height=3.6, width_ratios=[1, 1, 1, 1.7])
    histograms = hog_cells(crop)
    row, column = np.unravel_index(histograms[:9].sum(axis=2).argmax(), histograms[:9].shape[:2])
    strengths = np.hypot(*np.gradient(crop))
    picture(image, crop, "the crop", interpolation="nearest")
    picture(edges, 1 - strengths / strengths.max(), "gradient strength", interpolation="nearest")
    stroke_panel(cells, histograms.shape, "the cells")
    strokes(cells, histograms)
    for axes, side in (image, CELL), (edges, CELL), (cells, 1):
        box(axes, side * np.array([row, column, 1, 1]), colour=ORANGE)
    chart.bar(np.arange(10, 180, 20), histograms[row, column], 18, color=ORANGE)
    chart.set(title="the marked cell", xticks=range(0, 181, 60), ylabel="total strength")
    chart.set_xlabel("gradient's angle (degrees)")


def by_orientation(blocks: Array) -> Array:
    """Add up the four histograms of each block, to draw it in one place."""
    return blocks.reshape(*blocks.shape[:2], 4, 9).sum(axis=2)


def template(weights: Array, people: Array) -> None:
    """Draw the mean window of the people, and the template's positive and negative weights."""
    mean, *others = panels(3, height=3.8)
    picture(mean, people.mean(axis=0)[CELL:-CELL, CELL:-CELL], "the mean person")
    for axes, sign, title in zip(
        others, (1, -1), ("edges that count for", "edges that count against")
    ):
        stroke_panel(axes, weights.shape, title)
        strokes(axes, (sign * by_orientation(weights)).clip(0))


def detections(image: Array, truth: Array, found: Mapping[str, Detections]) -> None:
    """Draw each detector's boxes that score above 0: solid if right, and dashed if false."""
    row = np.atleast_1d(panels(len(found), height=3.6))
    for axes, (name, (boxes, scores)) in zip(row, found.items()):
        is_hit = hits(boxes, scores, truth)[scores > 0]
        title = f"{name}: {is_hit.sum()} of {len(truth)} found, {(~is_hit).sum()} false"
        picture(axes, image, title)
        for place, is_right in zip(boxes[scores > 0], is_hit):
            box(axes, place, colour=SKY if is_right else RED, dashed=not is_right)


def curves(named: Mapping[str, Curve]) -> None:
    """Draw precision against recall, with each average precision in the legend."""
    axes = panels(1, height=3.4)
    for (name, curve), style in zip(named.items(), (":", "-.", "--", "-")):
        label = f"{name}: {curve.average_precision:.0%}"
        axes.plot(curve.recall, curve.precision, style, label=label)
    axes.set(xlabel="recall", ylabel="precision", xlim=(0, 1), ylim=(0, 1.03))
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(PercentFormatter(1))
    axes.legend(title="average precision", loc="center left", bbox_to_anchor=(1, 0.5))


def election(left: Axes, right: Axes, scene: Array, votes: Votes) -> None:
    """Draw the winner on the scene with its strongest voters, beside the tally."""
    picture(left, scene, interpolation="nearest")
    if not votes.tally.any():
        return
    winner, won = votes.winner, votes.supporters
    voters, which = np.unique(votes.voters[won], axis=0, return_inverse=True)
    strongest = voters[np.argsort(np.bincount(which.ravel(), votes.weights[won]))[-20:]]
    left.plot(*joined(strongest, np.broadcast_to(winner, strongest.shape)), color=SKY, lw=0.8)
    left.plot(*winner, "o", ms=8, color="yellow", mec="black")
    picture(right, to_rgb(1 - votes.tally / votes.tally.max()), interpolation="nearest")


def tallies(images: Sequence[Array], totals: Sequence[Array]) -> None:
    """Draw scenes with the peak of their tallies marked, above those tallies."""
    for (above, below), image, tally in zip(panels(len(images), 2, 3.7).T, images, totals):
        picture(above, image)
        above.plot(*np.unravel_index(tally.argmax(), tally.shape)[::-1], "o", c="yellow", mec="k")
        picture(below, 1 - tally / tally.max())


def part_models(person: Array) -> None:
    """Sketch a constellation and a star on a crop of 80 × 48, beside one part's choice of place."""
    constellation, star, chart = panels(3, height=3.5, width_ratios=[1, 1, 2.2])
    parts = np.array([[24, 13], [15, 32], [33, 32], [17, 62], [31, 62]])
    for axes, title in (constellation, "constellation"), (star, "root and parts"):
        picture(axes, faded(person), title)
        for x, y in parts:
            box(axes, (y - 6, x - 6, 13, 13), colour=BLUE)
    for pair in combinations(parts, 2):
        constellation.plot(*np.transpose(pair), color=RED, lw=1.2)
    box(star, (4, 6, 72, 37), colour="black", dashed=True)
    star.plot(*joined(parts, np.broadcast_to([24, 42], parts.shape)), color=RED, lw=1.2)

    moves = np.arange(-4, 5)
    scores = np.array([0.4, 0.2, 0.3, 0.5, 1, 2.2, 0.9, 1.2, 2.8])
    chart.plot(moves, scores, "o--", color=GREY, label="the part's score")
    chart.plot(moves, scores - 0.2 * moves**2, "s-", color=BLUE, label="less 0.2 × move²")
    chart.set(xlabel="move from the resting place (cells)", ylabel="score", title="one spring")
    chart.legend(loc="lower center")


def several_views(found: Mapping[str, float], true: Array, elected: Sequence[int]) -> None:
    """Draw how often each model found the object, and the view that the votes named."""
    left, right = panels(2, height=2.9)
    accuracy_bars(left, found)
    left.set_xlabel("new views in which the drill is found")
    right.axline((0, 0), slope=1, color=GREY, ls="--")
    right.plot(true, elected, "o")
    right.set(xlabel="true angle (degrees)", ylabel="angle of the elected view")
    right.set(xticks=range(0, 361, 60), yticks=range(0, 361, 60))
