"""Widgets for lesson 14, on Haar features, boosting, the cascade and the detector."""

from typing import Any

import numpy as np

from coursekit import evaluate, features, images, models
from coursekit.arrays import Array
from coursekit.explore.core import Box, Camera, Explorer, Region, choice, panels, slider
from coursekit.features import Windows
from coursekit.lessons.face_detection import figures
from coursekit.plots import BLUE, GREY, ORANGE, picture
from coursekit.plots.legends import legend_beside


def draw_a_feature(faces: Array, others: Windows) -> Explorer:
    """Draw a Haar feature on the mean of some faces, and see how well it tells them from others."""
    mean_face, face_windows = faces.mean(axis=0), Windows(faces)
    some = np.random.default_rng(0).choice(len(others), len(faces), replace=False)
    labels = np.repeat([1, -1], len(faces))

    figure, (view, chart) = panels(2, height=3.3, width_ratios=[1, 1.7])
    picture(view, mean_face).remove()
    chart.set(xlim=(-4, 4), ylim=(0, 0.4 * len(faces)), ylabel="windows")
    chart.set_xlabel("white minus black, scaled to fit")
    styles: dict[str, dict[str, Any]] = {
        "faces": {"color": ORANGE, "fill": True, "alpha": 0.7},
        "non-faces": {"color": BLUE, "lw": 2},
    }
    for name, style in styles.items():
        chart.stairs([0], [0, 0], label=name, **style)
    chart.legend(loc="upper left")

    def draw(box: Region, pattern: str) -> None:
        rows, columns = features.HAAR_PATTERNS[pattern].shape
        cell = (box.bottom - box.top) // rows, (box.right - box.left) // columns
        kind = list(features.HAAR_PATTERNS).index(pattern)
        feature = np.array([[kind, box.top, box.left, *cell]])
        values = np.vstack([face_windows.haar_values(feature), others.haar_values(feature, some)])
        values /= np.sqrt(np.mean(values**2))
        stump = models.StumpSearch(values, labels).best(np.ones(len(labels)))
        picture(view, figures.on_face(mean_face, feature[0]), interpolation="nearest")
        for part, style in zip(np.split(values, 2), styles.values()):
            chart.stairs(*np.histogram(part, 40, (-4, 4)), **style)
        chart.axvline(stump.threshold, color="black", ls="--")
        error = np.mean(stump.votes(values) != labels)
        chart.set_title(f"the best threshold gets {error:.0%} wrong")

    return Explorer(
        figure,
        draw,
        "A Haar feature on the mean face, beside histograms of its values for faces and for "
        "non-faces, with the best threshold between them.",
        box=Box("Feature", view, (3, 4, 21, 12), least=3),
        pattern=choice("Pattern", list(features.HAAR_PATTERNS), "top against bottom"),
    )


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
        still={"number": 3},
    )


def survivors(cascade: models.HaarCascade, photograph: Array, windows: Windows) -> Explorer:
    """Add the stages one by one, and see the centres of the windows that are still alive."""
    passed, _ = cascade.scan(windows)
    # The picture is drawn at half size, where a dot is large enough to see.
    rows, columns = ((windows.boxes[:, :2] + windows.boxes[:, 2:] / 2) // 2).astype(int).T
    height, width = photograph.shape
    half = images.resize(photograph, ((height + 1) // 2, (width + 1) // 2))
    backdrop = images.as_uint8(images.to_rgb(0.7 * half))
    counts = [np.sum(passed >= stage) for stage in range(len(cascade.stages_) + 1)]

    figure, (view, graph) = panels(2, height=4.1, width_ratios=[2.3, 1])
    picture(view, backdrop).remove()
    graph.semilogy(counts, "o-", color=GREY)
    graph.set(xlabel="stages passed", ylabel="windows left", xticks=range(len(counts)))

    def draw(stage: int) -> None:
        dotted = backdrop.copy()
        for down, right in np.ndindex(2, 2):
            dotted[rows[passed >= stage] + down, columns[passed >= stage] + right] = (255, 230, 0)
        view.imshow(dotted, interpolation="nearest")
        view.set_title(f"{counts[stage]:,} windows, with a dot at each centre")
        graph.plot(stage, counts[stage], "s", color=ORANGE, ms=10)

    return Explorer(
        figure,
        draw,
        "Dots cover the photograph at first. Each stage removes most of them, until what is left "
        "is a cluster on nearly every face, and some strays.",
        still={"stage": len(cascade.stages_)},
        stage=slider("Stages", 0, len(cascade.stages_), 1, 1),
    )


def threshold(photograph: Array, boxes: Array, scores: Array, truth: Array) -> Explorer:
    """Raise the score that a box needs, and watch the boxes and the precision and recall."""
    curve = evaluate.precision_recall([(boxes, scores)], [truth])
    is_hit = evaluate.hits(boxes, scores, truth)

    figure, (view, graph) = panels(2, height=4.1, width_ratios=[2.3, 1])
    picture(view, photograph, "solid: a hit; dashed: a false positive")
    graph.plot(curve.recall, curve.precision, color=GREY)
    graph.set(xlabel="recall", ylabel="precision", xlim=(0, 1.03), ylim=(0, 1.03))

    def draw(least: int) -> None:
        figures.verdicts(view, boxes[scores >= least], is_hit[scores >= least])
        last = np.sum(curve.thresholds >= least) - 1
        graph.plot(curve.recall[last], curve.precision[last], "s", color=ORANGE, ms=10)
        graph.set_title(f"precision {curve.precision[last]:.0%}\nrecall {curve.recall[last]:.0%}")

    return Explorer(
        figure,
        draw,
        "The boxes on the photograph that reach a threshold, beside a curve of precision against "
        "recall, on which a marker shows that threshold.",
        still={"least": int(np.quantile(scores, 0.65))},
        least=slider("Threshold", 0, int(curve.thresholds[0])),
    )


def live_faces(cascade: models.HaarCascade, least: float, clip: images.Images) -> Explorer:
    """Find faces in the camera's frames. The threshold starts at `least`."""
    camera = Camera(clip, start=len(clip) // 2)
    figure, view = panels(1, height=3.9)
    picture(view, camera.value).remove()

    def draw(frame: Array, least: int) -> None:
        # A smaller search is quick enough for video, and still finds a face at arm's length.
        boxes, scores = cascade.detect(frame, longest_side=180)
        picture(view, frame, f"boxes: {np.sum(scores >= least)}", interpolation="nearest")
        figures.outlines(view, boxes[scores >= least])

    return Explorer(
        figure,
        draw,
        "A frame from the camera, or from a clip that moves along the conference, with a box "
        "on each face that the cascade finds.",
        frame=camera,
        least=slider("Threshold", 0, 60, 1, round(least)),
    )
