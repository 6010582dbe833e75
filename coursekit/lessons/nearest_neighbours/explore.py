"""Widgets for lesson 6, on nearest neighbours."""

import numpy as np
from matplotlib.patches import Circle

from coursekit import distances
from coursekit.arrays import Array
from coursekit.explore.core import Explorer, panels, steps
from coursekit.lessons.nearest_neighbours import figures
from coursekit.models import NearestNeighbours
from coursekit.plots import BLUE, GREY
from coursekit.plots.planes import grid_over, labelled_points, regions


def voters(points: Array, labels: Array, unseen: Array, unseen_labels: Array) -> Explorer:
    """Change k, and watch the decision regions and the two errors. It needs 121 points or more."""
    ks = [1, 3, 5, 9, 15, 25, 45, 75, 121]
    models = {k: NearestNeighbours(k).fit(points, labels) for k in ks}
    errors = {
        "training": np.array([1 - model.score(points, labels) for model in models.values()]),
        "validation": np.array([1 - each.score(unseen, unseen_labels) for each in models.values()]),
    }

    figure, (plane, graph) = panels(2, height=4)
    labelled_points(plane, points, labels)
    plane.set(xlabel="weight on component 1", ylabel="weight on component 2")
    plane.legend(loc="center left", bbox_to_anchor=(1, 0.5), title="digit", handletextpad=0)
    figures.error_curves(graph, ks, errors)

    grid = grid_over(plane, 100)
    winners = {k: model.predict(grid) for k, model in models.items()}

    def draw(k: int) -> None:
        regions(plane, grid, winners[k], models[k].classes_)
        graph.axvline(k, color=GREY, ls="--")
        graph.set_title(
            ", ".join(f"{name} {rates[ks.index(k)]:.0%}" for name, rates in errors.items())
        )

    return Explorer(
        figure,
        draw,
        "Decision regions for three digits, ragged when k is 1 and smoother as k grows. Training "
        "error starts at zero and rises. Validation error falls at first, and then rises too.",
        k=steps("k", ks),
    )


def stretch(points: Array, labels: Array, unseen: Array, unseen_labels: Array) -> Explorer:
    """Multiply the second of two features, and watch the nearest neighbour's regions turn."""
    figure, axes = panels(1, height=3.9)
    labelled_points(axes, points, labels)
    axes.set(xlabel="ink (pixels)", ylabel="share of the ink in the top half")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), title="digit")
    grid = grid_over(axes, 110)

    def draw(factor: int) -> None:
        scale = np.array([1, factor])
        model = NearestNeighbours().fit(points * scale, labels)
        regions(axes, grid, model.predict(grid * scale), model.classes_)
        axes.set_title(f"validation error {1 - model.score(unseen * scale, unseen_labels):.0%}")

    return Explorer(
        figure,
        draw,
        "Sixes lie below sevens in a plane of two features. The decision regions are upright "
        "stripes that ignore this, until the vertical feature is multiplied by a hundred or more.",
        factor=steps("Multiply the share by", [1, 3, 10, 30, 100, 300, 1000, 10000]),
    )


def crowd() -> Explorer:
    """Scatter points in a cube of d dimensions, and see how far they are from one more."""
    n_points = 500
    figure, (dial, graph) = panels(2, height=3.4, width_ratios=[1, 1.5])
    dial.add_patch(Circle((0, 0), 1, fill=False, color=GREY))
    dial.plot(0, 0, "k*", ms=12)
    dial.set(xlim=(-1.05, 1.05), ylim=(-1.05, 1.05), aspect="equal")
    dial.set_title("distances to scale, directions arbitrary")
    dial.set_axis_off()
    graph.set(xlim=(0, 1), ylim=(0, 0.5 * n_points), ylabel="points")
    graph.set_xlabel("distance from the query, as a share of the largest")
    angles = np.linspace(0, 2 * np.pi, n_points, endpoint=False)

    def draw(d: int) -> None:
        cube = np.random.default_rng(0).random((n_points + 1, d))
        apart = distances.euclidean(cube[:1], cube[1:])[0]
        shares = apart / apart.max()
        dial.plot(shares * np.cos(angles), shares * np.sin(angles), ".", ms=3, color=BLUE)
        graph.stairs(*np.histogram(shares, 40, (0, 1)), fill=True, color=BLUE)
        graph.set_title(f"the nearest is {shares.min():.0%} as far as the farthest")

    return Explorer(
        figure,
        draw,
        "Random points drawn at their distances from a query. In two dimensions they fill a disc. "
        "In hundreds of dimensions they form a thin ring, all about equally far away.",
        d=steps("Dimensions, d", [2, 3, 5, 10, 30, 100, 300, 784]),
    )
