"""Figures for lesson 16: histograms of textures, the cost of a search, and matches."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from coursekit.arrays import Array
from coursekit.images import Images
from coursekit.plots.matches import outline, side_by_side
from coursekit.plots.pictures import panels, picture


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


def shared_part(axes: Axes, stored: Array, query: Array, sources: Array, targets: Array) -> None:
    """Draw two images, with a border round the inliers in each, so that nothing covers them."""
    from scipy.spatial import ConvexHull

    offset = side_by_side(axes, stored, query)
    for points in sources, targets + offset:
        # Keypoints are the centres of patches, so leave some room around them.
        grown = np.vstack([points + step for step in [(-4, -4), (-4, 4), (4, -4), (4, 4)]])
        outline(axes, grown[ConvexHull(grown).vertices])
    axes.set_title(f"{len(sources)} inliers")
