"""Figures for lesson 10: matches, votes and outlines."""

from collections.abc import Mapping

import numpy as np

from coursekit.arrays import Array
from coursekit.plots import BLUE, RED, SKY, panels, picture
from coursekit.plots.marks import faded
from coursekit.plots.matches import outline, side_by_side
from coursekit.plots.planes import joined


def first_try(stored: Array, query: Array, sources: Array, targets: Array, corners: Array) -> None:
    """Draw two images, with a line for each match, and an outline on the second."""
    axes = panels(1, height=3.4)
    offset = side_by_side(axes, stored, query)
    axes.plot(*joined(sources, targets + offset), color=SKY, lw=0.6)
    outline(axes, corners + offset)
    axes.set_title(f"{len(sources)} matches")


def right_and_wrong(measures: Mapping[str, Array], is_right: Array) -> None:
    """For each measure of a match, draw its histogram among right matches and among wrong ones."""
    for axes, (name, values) in zip(panels(len(measures), height=2.8), measures.items()):
        bins = np.linspace(values.min(), values.max(), 30)
        axes.hist(values[is_right], bins, color=BLUE, alpha=0.6, label="right")
        axes.hist(values[~is_right], bins, color=RED, histtype="step", lw=2, label="wrong")
        axes.set(xlabel=name, ylabel="matches")
        axes.legend(loc="upper left")


def votes(scene: Array, centres: Array, turns: Array, scales: Array, is_winner: Array) -> None:
    """Draw each match's vote for a centre, and for a turn and a scale."""
    left, right = panels(2, height=3.5)
    picture(left, faded(scene), "votes for the centre")
    left.set_autoscale_on(False)
    for chosen, marker, colour, name in (
        (~is_winner, "x", RED, "other bins"),
        (is_winner, "o", BLUE, "the fullest bin"),
    ):
        left.plot(*centres[chosen].T, marker, color=colour, ms=3)
        degrees = (np.degrees(turns[chosen]) + 180) % 360 - 180
        right.semilogy(degrees, scales[chosen], marker, color=colour, ms=3, label=name)
    right.set(xlabel="turn (degrees clockwise)", ylabel="scale", xticks=range(-180, 181, 90))
    right.set_yticks([0.125, 0.25, 0.5, 1, 2, 4, 8], ["1/8", "1/4", "1/2", "1", "2", "4", "8"])
    right.minorticks_off()
    right.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)


def outlines(scene: Array, found: Mapping[str, Array | None], truth: Array | None = None) -> None:
    """Draw the scene once for each named outline, with the true outline dashed if it is known."""
    grid = panels(len(found), height=3.1, squeeze=False)[0]
    for axes, (name, corners) in zip(grid, found.items()):
        picture(axes, scene, name)
        if corners is not None:
            outline(axes, corners)
        if truth is not None:
            outline(axes, truth, "white", "--")
