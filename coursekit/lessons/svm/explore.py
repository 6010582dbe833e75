"""Widgets for lesson 7, on support vector machines."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from scipy.optimize import nnls

from coursekit import kernels
from coursekit.arrays import Array
from coursekit.explore.core import Explorer, Points, panels, slider, steps
from coursekit.models import SVM
from coursekit.plots import BLUE, GREY, RED, arrow, margins
from coursekit.plots.legends import legend_beside
from coursekit.plots.planes import grid_over

_DISC = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "linewidth": 0.5}


def widest_strip(points: Array, labels: Array) -> Explorer:
    """Turn the empty strip between two classes, and watch its width."""
    figure, axes = panels(1, height=3.7)
    margins.plane(axes, points, labels)
    legend_beside(axes)
    grid = grid_over(axes, 10)

    def draw(angle: int) -> None:
        direction = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        low = np.max(points[labels < 0] @ direction)
        high = np.min(points[labels > 0] @ direction)
        margins.margin(axes, grid, 2 * (grid @ direction - low) / (high - low) - 1)
        axes.set_title(f"width {high - low:.2f}")

    return Explorer(
        figure,
        draw,
        "An empty strip lies between two classes of points, and turns. Its width is in the title.",
        angle=slider("Direction of w (degrees)", 0, 90, 1, 15),
    )


def multipliers(normals: Array) -> Array | None:
    """Return the α of the shortest w with `normals @ w >= 1`, or None if there is no such w."""
    # Lawson and Hanson's reduction of this problem to non-negative least squares.
    matrix = np.vstack([normals.T, np.ones(len(normals))])
    solution, residual = nnls(matrix, np.array([0.0, 0.0, 1.0]))
    return solution / residual**2 if residual > 1e-3 else None


def _band(axes: Axes, normal: Array, low: float, high: float) -> None:
    """Shade the places p at which `normal @ p` is between `low` and `high`."""
    unit = normal / (normal @ normal)
    along = 100 * np.array([-normal[1], normal[0]]) / np.linalg.norm(normal)
    corners = [low * unit - along, low * unit + along, high * unit + along, high * unit - along]
    axes.fill(*np.transpose(corners), facecolor=(GREY, 0.2), edgecolor="black", lw=0.8)


def walls() -> Explorer:
    """Drag three training points, and watch the constraint that each puts on the weights."""
    start, labels = np.array([[2, 0], [0, -1], [2, 2.5]]), np.array([1, -1, 1])
    figure, (data, weights) = panels(2, height=4)
    data.set(xlim=(-3, 3), ylim=(-3, 3), aspect="equal", xlabel="feature 1", ylabel="feature 2")
    weights.set(xlim=(-1, 2.5), ylim=(-1, 2.5), aspect="equal", xlabel="$w_1$", ylabel="$w_2$")
    for radius in np.arange(0.5, 3.6, 0.5):
        weights.add_patch(Circle((0, 0), radius, fill=False, color=BLUE, lw=0.6, alpha=0.5))
    weights.plot(0, 0, "+", color="black")

    def draw(points: Array) -> None:
        margins.two_classes(data, points, labels, size=8)
        normals = labels[:, None] * points
        for number, (point, normal) in enumerate(zip(points, normals), start=1):
            data.text(*point + 0.15, str(number), clip_on=True)
            if normal.any():
                _band(weights, normal, -100, 1)
                place = normal / (normal @ normal)
                weights.text(
                    *place, str(number), bbox=_DISC, ha="center", va="center", clip_on=True
                )

        alphas = multipliers(normals)
        if alphas is None:
            data.set_title("no line through (0, 0) will do")
            weights.set_title("every w is forbidden")
            return
        w = alphas @ normals
        _band(data, w, -1, 0)
        _band(data, w, 0, 1)
        for push in (alphas[:, None] * normals)[alphas > 0]:
            arrow(weights, w, push)
        weights.plot(*w, "D", color=RED, mec="black", ms=8)
        weights.text(*w + 0.08, "w", color=RED, size=12, clip_on=True)
        data.set_title(f"w = ({w[0]:.2f}, {w[1]:.2f})")
        weights.set_title("α = " + ", ".join(f"{alpha:.2f}" for alpha in alphas))

    return Explorer(
        figure,
        draw,
        "Three training points with their margin. Beside them, each point is a wall that shades "
        "the weights that it forbids, and w is the unshaded place nearest to the origin.",
        points=Points("Points", data, start, least=3, most=3),
    )


def soft_margin() -> Explorer:
    """Drag, add and remove points, and change the price of slack."""
    classes = np.repeat([0, 1], [15, 16])
    clusters = np.random.default_rng(3).uniform(-1.3, 1.3, (30, 2)) + 2 + 4 * classes[:30, None]
    start = np.vstack([clusters, [3.75, 3.5]])
    figure, axes = panels(1, height=4)
    margins.empty_plane(axes)
    grid = grid_over(axes, 10)

    def draw(C: float, cloud: tuple[Array, Array]) -> None:
        points, chosen = cloud
        margins.trained_machine(axes, grid, SVM(kernels.linear, C), points, 2 * chosen - 1)

    return Explorer(
        figure,
        draw,
        "Two clusters, with one square close to the circles, under an SVM's boundary and margin.",
        C=steps("C", [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100, 1000], 1000),
        cloud=Points("Points", axes, start, labels=classes, classes=margins.BUTTONS, most=80),
    )
