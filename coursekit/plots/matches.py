"""Matches between two images, drawn so that the images can still be seen."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke

from coursekit.arrays import Array
from coursekit.images import to_rgb
from coursekit.plots.pictures import picture
from coursekit.plots.style import ORANGE, RED, SKY

EDGED = [withStroke(linewidth=4, foreground="black")]


def outline(axes: Axes, corners: Array, colour: str = ORANGE, style: str = "-") -> None:
    """Join the corners in order, with a dark edge that shows on any photograph."""
    closed = np.vstack([corners, corners[:1]])
    axes.plot(*closed.T, style, color=colour, lw=2, path_effects=EDGED, scalex=False, scaley=False)


def side_by_side(axes: Axes, stored: Array, query: Array) -> Array:
    """Draw two images in one panel, and return the (x, y) of the second's top left corner."""
    left = stored.shape[1] + 6
    both = np.ones((max(len(stored), len(query)), left + query.shape[1], 3))
    both[: len(stored), : stored.shape[1]] = to_rgb(stored)
    both[: len(query), left:] = to_rgb(query)
    picture(axes, both)
    axes.set_autoscale_on(False)
    axes.set_axis_off()
    return np.array([left, 0])


def mark_matches(axes: Axes, points: Array, inliers: Array) -> None:
    """Mark one end of each match: a blue dot for an inlier, and a red cross for an outlier."""
    axes.plot(*points[~inliers].T, "x", color=RED, ms=4)
    axes.plot(*points[inliers].T, "o", color=SKY, mec="black", mew=0.5, ms=4)


def verified(
    axes: Axes, stored: Array, query: Array, sources: Array, targets: Array, inliers: Array
) -> None:
    """Draw two images with their matches marked, under the number that agree."""
    offset = side_by_side(axes, stored, query)
    mark_matches(axes, sources, inliers)
    mark_matches(axes, targets + offset, inliers)
    axes.set_title(f"{inliers.sum()} of {len(sources)} matches agree")
