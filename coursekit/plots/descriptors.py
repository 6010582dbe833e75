"""Draw a 16 × 16 patch's gradients, and its SIFT descriptor."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from coursekit.arrays import Array
from coursekit.plots.style import RED, SKY


def gradient_arrows(axes: Axes, patch: Array) -> None:
    """Draw an arrow at each pixel of a grey patch, from dark towards light."""
    down, right = np.gradient(patch)
    scale = max(np.hypot(right, down).max() / 1.8, 0.01)
    axes.quiver(right, down, angles="xy", scale_units="xy", scale=scale, width=0.008)


def cell_borders(axes: Axes) -> None:
    """Rule a 16 × 16 patch into SIFT's cells."""
    for rule in (axes.hlines, axes.vlines):
        rule([3.5, 7.5, 11.5], -0.5, 15.5, color=SKY, lw=0.8)
    axes.set(xlim=(-0.5, 15.5), ylim=(15.5, -0.5), aspect="equal", xticks=[], yticks=[])


def stars(axes: Axes, descriptor: Array, colour: str = RED, width: float = 2) -> None:
    """Draw a SIFT descriptor as a star in each cell, with a spoke for each direction."""
    row, column, direction = np.indices((4, 4, 8)).reshape(3, -1)
    centres = 4 * np.column_stack([column, row]) + 1.5
    headings = np.column_stack([np.cos(direction * np.pi / 4), np.sin(direction * np.pi / 4)])
    tips = centres + 9 * descriptor[:, None] * headings
    spokes = LineCollection(list(np.stack([centres, tips], 1)), colors=colour, linewidths=width)
    axes.add_collection(spokes, autolim=False)
    axes.plot(*centres[::8].T, "k.", ms=3)
