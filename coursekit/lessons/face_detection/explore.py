"""Widgets for lesson 14, on boosting, the cascade and the detector's threshold."""

from collections.abc import Sequence

import numpy as np

from coursekit import evaluate, images, models
from coursekit.arrays import Array
from coursekit.explore.core import Explorer, panels, slider
from coursekit.features import Windows
from coursekit.lessons.face_detection import figures
from coursekit.plots import BLUE, GREY, ORANGE, picture
from coursekit.plots.legends import legend_beside


def boosting_rounds(n_rounds: int = 40) -> Explorer:
    """Boost stumps on a disc of points within a ring, and watch the weights and the boundary."""
    points = np.random.default_rng(3).uniform(-1, 1, (120, 2))
    radii = np.hypot(*points.T)
    labels = np.where(radii < np.median(radii), 1, -1)
    stumps, alphas = models.adaboost(points, labels, n_rounds)
    grid = np.stack(np.meshgrid(*[np.linspace(-1.1, 1.1, 110)] * 2), axis=-1).reshape(-1, 2)
    totals, surfaces = (
        np.cumsum([np.zeros(len(x)), *(a * h.votes(x) for a, h in zip(alphas, stumps))], axis=0)
        for x in (points, grid)
    )
    kinds = [(labels < 0, "o", BLUE, "y = −1"), (labels > 0, "s", ORANGE, "y = +1")]

    figure, (single, together) = panels(2, height=3.7)
    for axes in single, together:
        axes.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), xlabel="feature 1", ylabel="feature 2")
        axes.set(aspect="equal", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    for members, marker, colour, name in kinds:
        together.scatter(*points[members].T, 16, colour, marker=marker, label=name)
    legend_beside(together)

    def draw(number: int) -> None:
        weights = np.exp(-labels * totals[number - 1])
        for members, marker, colour, _ in kinds:
            sizes = 20 * weights[members] / weights.mean()
            single.scatter(*points[members].T, sizes, colour, marker=marker, linewidths=0)
        stump = stumps[number - 1]
        (single.axhline if stump.feature else single.axvline)(stump.threshold, color="black")
        single.set_title(f"this round's weights and stump: α = {alphas[number - 1]:.2f}")
        shade = np.where(surfaces[number].reshape(110, 110, 1) > 0, (0.9, 0.62, 0, 0.25), 0)
        together.imshow(
            shade, origin="lower", extent=(-1.1, 1.1, -1.1, 1.1), interpolation="nearest"
        )
        together.set_title(f"the vote so far: {np.sum(totals[number] * labels <= 0)} wrong")

    return Explorer(
        figure,
        draw,
        "Round by round, the points near the edge of a disc grow heavy, and the region that the "
        "stumps vote for closes in on the disc.",
        number=slider("Round", 1, n_rounds),
    )


def survivors(cascade: models.HaarCascade, scene: Array) -> Explorer:
    """Add the stages one by one, and see the centres of the windows that are still alive."""
    windows = Windows([scene])
    passed, _ = cascade.scan(windows)
    rows, columns = (windows.boxes[:, :2] + windows.boxes[:, 2:] / 2).astype(int).T
    counts = [np.sum(passed >= stage) for stage in range(len(cascade.stages_) + 1)]

    figure, (view, graph) = panels(2, height=3.4, width_ratios=[1.4, 1])
    picture(view, scene).remove()
    graph.semilogy(counts, "o-", color=GREY)
    graph.set(xlabel="stages passed", ylabel="windows left", xticks=range(len(counts)))

    def draw(stage: int) -> None:
        dotted = images.as_uint8(images.to_rgb(0.7 * scene))
        # The last few dots are drawn larger, so that they can be seen.
        for down, right in np.ndindex(*[3 if counts[stage] < 1000 else 1] * 2):
            dotted[rows[passed >= stage] + down, columns[passed >= stage] + right] = (255, 230, 0)
        view.imshow(dotted, interpolation="nearest")
        view.set_title(f"{counts[stage]:,} windows, with a dot at each centre")
        graph.plot(stage, counts[stage], "s", color=ORANGE, ms=10)

    return Explorer(
        figure,
        draw,
        "Dots cover the scene at first. Each stage removes most of them, until what is left is a "
        "cluster on each face and a few strays.",
        stage=slider("Stages", 0, len(cascade.stages_), 1, 1),
    )


def threshold(
    scenes: Sequence[Array], detections: Sequence[tuple[Array, Array]], truths: Sequence[Array]
) -> Explorer:
    """Raise the score that a box needs, and watch one scene and the curve for all of them."""
    curve = evaluate.precision_recall(detections, truths)
    verdicts = [evaluate.hits(*found, truth) for found, truth in zip(detections, truths)]

    figure, (view, graph) = panels(2, height=3.4, width_ratios=[1.4, 1])
    picture(view, scenes[0], "solid: a hit; dashed: a false positive").remove()
    graph.plot(curve.recall, curve.precision, color=GREY)
    graph.set(xlabel="recall", ylabel="precision", xlim=(0, 1.03), ylim=(0, 1.03))

    def draw(least: int, number: int) -> None:
        boxes, scores = detections[number - 1]
        picture(view, scenes[number - 1], interpolation="nearest")
        figures.verdicts(view, boxes[scores >= least], verdicts[number - 1][scores >= least])
        last = np.sum(curve.thresholds >= least) - 1
        graph.plot(curve.recall[last], curve.precision[last], "s", color=ORANGE, ms=10)
        graph.set_title(f"precision {curve.precision[last]:.0%}, recall {curve.recall[last]:.0%}")

    return Explorer(
        figure,
        draw,
        "As the threshold rises, false boxes vanish from a scene, and then true ones. A marker "
        "moves along the curve from high recall to high precision.",
        least=slider("Threshold", 0, int(curve.thresholds[0])),
        number=slider("Scene", 1, len(scenes)),
    )
