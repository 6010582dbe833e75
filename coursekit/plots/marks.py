"""Marks that are drawn over an image."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle

from coursekit.arrays import Array
from coursekit.features import Regions
from coursekit.images import to_rgb
from coursekit.plots.style import BLUE, SKY

Box = Sequence[float] | Array
"""Top, left, height and width, in pixels."""

TAG = {"facecolor": "white", "edgecolor": "none", "pad": 2}
"""The backing of a name that is written on an image."""


def faded(image: Array) -> Array:
    """Return a paler copy of an image, on which marks stand out."""
    return 0.45 + 0.55 * to_rgb(image)


def spread(shape: Sequence[int], positions: Array, values: Array, reach: float) -> Array:
    """Return an `(h, w)` map in which each pixel has the mean of the values at nearby (x, y).

    Nearness is a Gaussian of `reach` pixels. Far from every position, the map fades to 0.

    >>> spread((1, 41), np.array([[0, 0], [20, 0]]), np.array([3, -1]), 2)[0, ::20].round(3) + 0
    array([ 3., -1.,  0.])
    """
    down = np.exp(-(((np.arange(shape[0])[:, None] - positions[:, 1]) / reach) ** 2) / 2)
    across = np.exp(-(((np.arange(shape[1])[:, None] - positions[:, 0]) / reach) ** 2) / 2)
    return (down * values) @ across.T / np.maximum(down @ across.T, 1)


def box(axes: Axes, place: Box, name: str = "", colour: str = SKY, dashed: bool = False) -> None:
    """Outline part of an image, with its name above it."""
    top, left, height, width = place
    edge = Rectangle((left - 0.5, top - 0.5), width, height, fill=False, color=colour, lw=2)
    edge.set_linestyle("--" if dashed else "-")
    axes.add_patch(edge)
    if name:
        axes.annotate(name, (left, top), (1, 5), textcoords="offset points", bbox=TAG)


def outline_regions(axes: Axes, regions: Regions, colour: str = BLUE, width: float = 0.8) -> None:
    """Draw the edge of each region over an image."""
    edges = LineCollection(list(regions.outlines), colors=colour, linewidths=width)
    axes.add_collection(edges, autolim=False)
