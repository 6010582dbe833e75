"""The widget for lesson 8, on kernels."""

import numpy as np
from numpy.typing import ArrayLike

from coursekit import kernels
from coursekit.arrays import Array
from coursekit.distances import Pairwise
from coursekit.explore.core import Explorer, Points, choice, panels, steps
from coursekit.models import SVM
from coursekit.plots import margins
from coursekit.plots.planes import grid_over


def _quadratic(queries: ArrayLike, references: ArrayLike) -> Array:
    """(1 + x·z)², measured from the middle of the plot and scaled to suit its size."""
    return (1 + kernels.linear(np.subtract(queries, 4), np.subtract(references, 4)) / 8) ** 2


def kernel_choice() -> Explorer:
    """Separate a cluster from the arc round it, with each kernel and any C. The points move."""
    random = np.random.default_rng(0)
    turns = np.linspace(-0.15, 1.15, 24) * np.pi
    arc = 3 * np.column_stack([np.cos(turns), np.sin(turns)]) + random.normal(0, 0.2, (24, 2))
    start = np.vstack([random.normal(0, 0.6, (20, 2)), arc]) + np.array([4, 3.5])
    classes = np.repeat([0, 1], [20, 24])
    named: dict[str, Pairwise] = {
        "linear": kernels.linear,
        "quadratic": _quadratic,
        "Gaussian, A = 8": kernels.Gaussian(width=8),
        "Gaussian, A = 0.3": kernels.Gaussian(width=0.3),
    }
    figure, axes = panels(1, height=4)
    margins.empty_plane(axes)
    grid = grid_over(axes, 50)

    def draw(kernel: str, C: float, cloud: tuple[Array, Array]) -> None:
        points, chosen = cloud
        margins.trained_machine(axes, grid, SVM(named[kernel], C), points, 2 * chosen - 1)

    return Explorer(
        figure,
        draw,
        "A cluster inside an arc of the other class, under the kernel's boundary and margin.",
        kernel=choice("Kernel", named, "Gaussian, A = 8"),
        C=steps("C", [0.3, 1, 3, 10, 30, 100], 10),
        cloud=Points("Points", axes, start, labels=classes, classes=margins.BUTTONS, most=80),
    )
