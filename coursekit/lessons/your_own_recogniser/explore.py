"""Widgets for lesson 19, on shortcuts, the camera, trees and a small network."""

import warnings

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier

from coursekit.arrays import Array
from coursekit.datasets import Dataset
from coursekit.explore.core import Camera, Explorer, Paint, choice, panels, steps
from coursekit.lessons.your_own_recogniser.figures import captions, plane
from coursekit.plots import BLUE, GREY, ORANGE, picture
from coursekit.plots.legends import legend_above
from coursekit.plots.planes import regions


def paint_the_floor(model: Pipeline, usual: Dataset, moved: Dataset) -> Explorer:
    """Paint another floor round an object. `usual` and `moved` differ only in their floors."""
    firsts = dict(zip(*np.unique(usual.labels, return_index=True)))
    shape = usual.images[0].shape[:2]
    figure, axes = panels(1, height=3.2)
    picture(axes, usual.images[0]).remove()

    def draw(painted: Array, label: str) -> None:
        scene = np.where(
            painted[..., None], *(part.images[firsts[label]] for part in (moved, usual))
        )
        axes.imshow(scene)
        axes.set_title(f"{painted.mean():.0%} painted. It says: {model.predict([scene])[0]}")

    start = np.zeros(shape, bool)
    start[:, : shape[1] // 5] = True
    return Explorer(
        figure,
        draw,
        "An object on its usual floor, with a strip of another floor painted in, under the "
        "recogniser's answer.",
        painted=Paint("The next floor", axes, start, radius=16),
        label=choice("Object", [str(label) for label in firsts]),
    )


def live(model: Pipeline, shots: Dataset) -> Explorer:
    """Name what the camera sees, in frames of the size of `shots`, which also serve as the clip."""
    camera = Camera(shots.images, rate=4, shape=shots.images[0].shape[:2])
    names = dict(zip(model.classes_, captions(model.classes_, model.classes_)))
    figure, axes = panels(1, height=3)
    picture(axes, camera.value).remove()

    def draw(frame: Array) -> None:
        axes.imshow(frame)
        answer = model.predict([frame])[0]
        axes.set_title(f"It says: {names.get(answer, answer)}")

    description = "The camera's view, or a training picture, under the recogniser's answer for it."
    return Explorer(figure, draw, description, frame=camera)


def trees(points: Array, labels: Array, unseen: Array, unseen_labels: Array) -> Explorer:
    """Deepen one tree, and add trees to a forest. The labels are 0, 1 and 2."""
    figure, (left, right) = panels(2, height=4.3)
    grid = plane(left, points, labels)
    plane(right, points, labels)
    legend_above(figure, left, "class")

    places = points, unseen, grid
    forest = RandomForestClassifier(100, random_state=0).fit(points, labels)
    votes = [np.array([tree.predict_proba(each) for tree in forest], "f2") for each in places]
    together = {
        n_trees: [each[:n_trees].sum(axis=0, dtype=float).argmax(axis=1) for each in votes]
        for n_trees in (1, 3, 10, 30, 100)
    }

    def draw(depth: int, n_trees: int) -> None:
        tree = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(points, labels)
        alone = [tree.predict(each) for each in places]
        for axes, name, (seen, new, everywhere) in [
            (left, f"one tree, {tree.get_n_leaves()} leaves", alone),
            (right, f"a forest of {n_trees}", together[n_trees]),
        ]:
            regions(axes, grid, everywhere, tree.classes_)
            training, validation = np.mean(seen == labels), np.mean(new == unseen_labels)
            axes.set_title(f"{name}\ntraining {training:.0%}, validation {validation:.0%}")

    return Explorer(
        figure,
        draw,
        "Three spiral arms. One tree cuts the plane into boxes, which get smaller as it deepens. "
        "A forest's borders follow the arms more closely as trees are added.",
        depth=steps("The tree's depth", [1, 2, 3, 4, 6, 8, 12], 3),
        n_trees=steps("Trees in the forest", together, 100),
    )


def training(points: Array, labels: Array, unseen: Array, unseen_labels: Array) -> Explorer:
    """Step through the training of a network with one hidden layer, of several widths."""
    widths, stops = [1, 3, 16], [1, 3, 10, 30, 100, 300]
    networks = {
        (width, stop): _stopped_early(width, stop, points, labels)
        for width in widths
        for stop in stops
    }
    losses = {
        width: [
            [log_loss(true, networks[width, stop].predict_proba(rows)) for stop in stops]
            for rows, true in ((points, labels), (unseen, unseen_labels))
        ]
        for width in widths
    }

    figure, (left, graph) = panels(2, height=4.1)
    grid = plane(left, points, labels)
    legend_above(figure, left, "class")
    graph.set(xscale="log", xlim=(0.8, 380), ylim=(0, 1.5), xlabel="epochs", ylabel="loss")
    graph.set_xticks(stops, map(str, stops))
    graph.minorticks_off()
    styles = {"training": (BLUE, "o-"), "validation": (ORANGE, "s--")}
    for name, (colour, style) in styles.items():
        graph.plot([], [], style, color=colour, label=name)
    graph.legend(loc="upper center", ncols=2, frameon=True)

    def draw(width: int, epochs: int) -> None:
        network = networks[width, epochs]
        regions(left, grid, network.predict(grid), network.classes_)
        for w, b in zip(network.coefs_[0].T, network.intercepts_[0]):
            nearest = -b * w / (w @ w)
            left.axline(nearest, nearest + np.array([-w[1], w[0]]), color=GREY, lw=1, ls=":")
        left.set_title(f"validation accuracy {network.score(unseen, unseen_labels):.0%}")
        for curve, (colour, style) in zip(losses[width], styles.values()):
            graph.plot(stops, curve, style, color=colour)
        graph.axvline(epochs, ymax=0.88, color=GREY)

    return Explorer(
        figure,
        draw,
        "A network's regions on three spiral arms, beside its falling loss. With sixteen hidden "
        "units, straight borders bend round the arms as training goes on. With one they cannot.",
        epochs=steps("Epochs of training", stops, 100),
        width=steps("Hidden units", widths, 16),
    )


def _stopped_early(width: int, epochs: int, points: Array, labels: Array) -> MLPClassifier:
    """Train for exactly `epochs`. The seed is fixed, so a longer run retraces a shorter one."""
    network = MLPClassifier(
        (width,), learning_rate_init=0.05, max_iter=epochs, n_iter_no_change=epochs, random_state=0
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return network.fit(points, labels)
