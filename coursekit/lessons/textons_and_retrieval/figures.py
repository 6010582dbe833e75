"""Figures for lesson 16: histograms of textures, the cost of a search, and matches."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from coursekit.arrays import Array
from coursekit.images import Images
from coursekit.models import Verdict
from coursekit.plots.marks import faded
from coursekit.plots.pictures import panels, picture
from coursekit.plots.style import BLUE


def crops_and_histograms(
    crops: Images, histograms: Array, titles: Sequence[str] | Array, xlabel: str
) -> None:
    """Draw each crop above its histogram."""
    above, below = panels(len(crops), 2, height=3.6, sharey="row", height_ratios=[1.4, 1])
    for top, bottom, crop, histogram, title in zip(above, below, crops, histograms, titles):
        picture(top, crop, title)
        bottom.stairs(histogram, fill=True)
        bottom.set_xlabel(xlabel)
    below[0].set_ylabel("share")


def search_costs(sizes: Sequence[int], costs: Mapping[str, Mapping[str, Sequence[float]]]) -> None:
    """Draw a panel for each kind of cost, with a line for each way of searching."""
    for axes, (kind, lines) in zip(panels(len(costs), height=3.4), costs.items()):
        for (name, values), style in zip(lines.items(), ("s--", "o-", "^:")):
            axes.loglog(sizes, values, style, label=name)
        axes.set(xlabel="images stored", ylabel=kind)
        axes.set_xticks(sizes, [str(size) for size in sizes])
        axes.minorticks_off()
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1))


def side_by_side(axes: Axes, stored: Array, query: Array) -> Array:
    """Draw two pale images of one height, and return the (x, y) of the second's corner."""
    picture(axes, np.hstack([faded(stored), faded(query)]))
    axes.set_autoscale_on(False)
    return np.array([stored.shape[1], 0])


def match_lines(axes: Axes, starts: Array, ends: Array, agrees: Array) -> None:
    """Join the matches: solid blue if they agree, and dotted grey if not."""
    lines = np.stack([starts, ends], axis=1)
    for chosen, colour, dashes in (~agrees, "#444444", ":"), (agrees, BLUE, "-"):
        axes.add_collection(LineCollection(list(lines[chosen]), colors=colour, ls=dashes, lw=1))


def moved_frame(axes: Axes, sources: Array, matrix: Array, offset: Array) -> None:
    """Draw the rectangle around `sources`, and where `matrix` takes it in the second image."""
    (left, top), (right, bottom) = sources.min(axis=0), sources.max(axis=0)
    frame = np.array([[left, top], [right, top], [right, bottom], [left, bottom], [left, top]])
    for outline in frame, frame @ matrix[:2, :2].T + matrix[:2, 2] + offset:
        axes.plot(*outline.T, color="black", lw=2)


def verified(
    candidates: Images, query: Array, checks: Sequence[tuple[Array, Array, Verdict]]
) -> None:
    """Draw each candidate beside the query, with its (sources, targets, verdict)."""
    grid = panels(len(candidates), height=0.4 + 4.5 / len(candidates))
    for axes, stored, (sources, targets, verdict) in zip(grid, candidates, checks):
        offset = side_by_side(axes, stored, query)
        match_lines(axes, sources, targets + offset, verdict.inliers)
        axes.set_title(f"{verdict.inliers.sum()} of {len(sources)} matches agree")
        if verdict.matrix is not None:
            moved_frame(axes, sources[verdict.inliers], verdict.matrix, offset)
