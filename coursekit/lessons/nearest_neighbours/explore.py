"""Widgets for lesson 6, on nearest neighbours."""

import numpy as np
from matplotlib.patches import Circle
from scipy import ndimage

from coursekit import distances, images
from coursekit.arrays import Array
from coursekit.datasets import Dataset
from coursekit.explore.core import Explorer, Paint, Points, panels, steps, tick
from coursekit.lessons.nearest_neighbours import figures
from coursekit.models import NearestNeighbours
from coursekit.plots import BLUE, COLOURS, GREY, MARKERS, picture
from coursekit.plots.planes import grid_over, labelled_points, regions


def drag_points(points: Array, labels: Array) -> Explorer:
    """Drag, add and remove points of classes A and B, under the regions of a vote among k."""
    figure, axes = panels(1, height=4.2)
    axes.set(xlim=(0, 8), ylim=(0, 7), aspect="equal", xlabel="feature 1", ylabel="feature 2")
    grid = grid_over(axes, 130)
    start = np.unique(labels, return_inverse=True)[1]

    def draw(examples: tuple[Array, Array], k: int) -> None:
        places, classes = examples
        model = NearestNeighbours(min(k, len(places))).fit(places, classes)
        regions(axes, grid, model.predict(grid), model.classes_)
        for number in model.classes_:
            axes.plot(*places[classes == number].T, MARKERS[number], color=COLOURS[number], ms=9)
        wrong = np.sum(model.predict(places) != classes)
        axes.set_title(f"k = {model.k}: {wrong} of {len(places)} points on the wrong side")

    return Explorer(
        figure,
        draw,
        "Points of two classes over their decision regions. A square among the circles has a "
        "region of its own.",
        still={"examples": (np.vstack([points, [2, 3.5]]), np.append(start, 1))},
        examples=Points(
            "Examples", axes, points, labels=start, classes=["A, circle", "B, square"], most=100
        ),
        k=steps("k", [1, 3, 5]),
    )


def draw_digit(stored: Dataset, k: int, example: Array) -> Explorer:
    """Paint a digit, and see its k nearest stored digits. The page starts with `example` on it."""
    model = NearestNeighbours(k).fit(images.as_rows(stored.images), stored.labels)
    figure, (page, seen, found) = panels(3, height=2.9, width_ratios=[1.5, 0.7, 0.7 * k])
    picture(page, np.zeros((112, 112)), "draw here")

    def draw(ink: Array, as_drawn: bool) -> None:
        picture(page, ink * 1.0, interpolation="nearest")
        digit = images.resize(ink * 1.0, (28, 28)) if as_drawn or not ink.any() else _centred(ink)
        picture(seen, digit, "the query", interpolation="nearest")
        row = digit.reshape(1, -1)
        nearest = model.kneighbours(row)[1][0]
        votes = ", ".join(map(str, stored.labels[nearest]))
        verdict = f"nearest: {votes}. Read as {model.predict(row)[0]}"
        title = verdict if ink.any() else "there is no ink yet"
        shown = np.hstack([stored.images[index] for index in nearest]) * ink.any()
        picture(found, shown, title, interpolation="nearest")

    return Explorer(
        figure,
        draw,
        "A page with a digit drawn on it, that digit at 28 by 28 pixels, and the stored digits "
        "that are nearest to it.",
        ink=Paint("Pen", page, images.resize(example, (112, 112)) > 0.5, radius=5),
        as_drawn=tick("Leave its size and position as drawn"),
    )


def _centred(ink: Array) -> Array:
    """Prepare a drawing as the stored digits were: 20 pixels long, with its ink centred in 28."""
    cropped = ink[ndimage.find_objects(ink.astype(int))[0]]
    height, width = (max(1, round(20 * side / max(cropped.shape))) for side in cropped.shape)
    small = images.resize(cropped * 1.0, (height, width))
    digit = np.pad(small, ((0, 28 - height), (0, 28 - width)))
    return ndimage.shift(digit, np.round(14 - np.array(ndimage.center_of_mass(digit))), order=0)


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
        "Decision regions for three digits, beside the training and validation errors against k.",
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
        "Random points drawn at their distances from a query, beside a histogram of the distances.",
        still={"d": 784},
        d=steps("Dimensions, d", [2, 3, 5, 10, 30, 100, 300, 784]),
    )
