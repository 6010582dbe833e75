"""Figures for lesson 3: distances, drawn as one dot for each image."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from coursekit.arrays import Array
from coursekit.plots.style import BLUE


def strips(
    axes: Axes, groups: Mapping[str, Array], xlabel: str, threshold: float | None = None
) -> None:
    """Draw each group's values as a row of dots, scattered a little so that all can be seen."""
    random = np.random.default_rng(0)
    for row, values in enumerate(groups.values()):
        heights = row + random.uniform(-0.25, 0.25, len(values))
        axes.plot(values, heights, ".", color=BLUE, alpha=0.7, mew=0, ms=8)
    axes.set_yticks(range(len(groups)), list(groups))
    axes.set(xlabel=xlabel, xlim=(0, None), ylim=(len(groups) - 0.5, -0.5))
    if threshold is not None:
        axes.axvline(threshold, color="black", ls="--", label="threshold")
        axes.legend()
