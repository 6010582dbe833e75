"""Widgets for lesson 1, on what makes recognition hard."""

from collections.abc import Sequence

import numpy as np

from coursekit import challenges, distances, evaluate, features, images
from coursekit.arrays import Array
from coursekit.datasets import Dataset
from coursekit.explore.core import Explorer, choice, panels, slider, steps, tick
from coursekit.lessons.challenges import figures
from coursekit.plots import BLUE, GREY, ORANGE, picture
from coursekit.plots.marks import box


def _kind(label: str) -> str:
    return label.split()[-1]


def fool_the_pixels(products: Dataset) -> Explorer:
    """Change one view in six ways, and see which training view is then the nearest."""
    train = evaluate.training_views()
    pixels = features.Pixels(32, colour=True).fit(train.images)
    known, names = pixels.transform(train.images), train.classes
    positions = np.arange(len(names))

    figure, (shown, nearest, chart) = panels(3, height=3, width_ratios=[1, 1, 1.1])
    picture(shown, train.images[0], "what the camera sees").remove()
    picture(nearest, train.images[0]).remove()
    chart.set(xlim=(0, 38), ylim=(len(names) - 0.4, -0.6), xlabel="distance to its nearest view")
    chart.set_yticks(positions, names)

    def draw(product: str, turn: int, is_new: bool, **changes: float) -> None:
        assert products.masks is not None
        view = figures.low_view(products, product, turn)
        image = challenges.spoil(
            products.images[view], products.masks[view], random_state=1, **changes
        )
        gaps = distances.euclidean(pixels.transform([image]), known)[0]
        if is_new:
            gaps[train.labels == product] = np.nan
        best = int(np.nanargmin(gaps))
        answer = train.labels[best]
        if is_new:
            is_right = _kind(answer) == _kind(product)
            verdict = f"{'✓ also' if is_right else '✗ not'} a {_kind(product)}"
        else:
            verdict = "✓ right" if answer == product else "✗ wrong"

        shown.imshow(images.as_uint8(image))
        nearest.imshow(train.images[best])
        nearest.set_title(f"{answer}: {verdict}")
        least = np.array([gaps[train.labels == name].min() for name in names])
        chart.hlines(positions, 0, least, color=GREY, lw=5)
        chart.plot(least[names == product], positions[names == product], "o", color=BLUE, ms=10)
        chart.axvline(gaps[best], color="black", lw=1, ls=":")

    return Explorer(
        figure,
        draw,
        "A changed view of a product, the training view nearest to it, marked right or wrong, "
        "and a bar for its distance from each of the ten products.",
        product=choice("Product", [n for n in names if _kind(n) in ("can", "box")], "soup can"),
        turn=slider("Viewpoint (degrees)", 0, 45, 15, 15),
        brightness=slider("Lighting", 0.2, 1.4, 0.05, 1),
        size=slider("Scale", 0.4, 1.4, 0.05, 1),
        hidden=slider("Occlusion", 0, 0.9, 0.05),
        cluttered=slider("Clutter", 0, 1, 0.05),
        is_new=tick("Variation: never seen"),
    )


def pyramid(scene: Array, scales: Array, scores: Array, boxes: Sequence[Array] | Array) -> Explorer:
    """Shrink a scene under a window of fixed size. Each scale has its best score and box."""
    percents = [round(100 * scale) for scale in scales]
    room = np.array(scene.shape[:2])
    levels = [images.as_uint8(images.resize(scene, tuple((room * s).astype(int)))) for s in scales]

    figure, (view, graph) = panels(2, height=2.9, width_ratios=[1.2, 1])
    picture(view, scene).remove()
    graph.plot(percents, scores, "o-", color=GREY, ms=4)
    graph.set(xlabel="size of the scene (%)", ylabel="best correlation", ylim=(0.4, 1))

    def draw(percent: int) -> None:
        level = percents.index(percent)
        view.imshow(levels[level], interpolation="nearest")
        box(view, boxes[level] * scales[level])
        view.set_title(f"the best window scores {scores[level]:.2f}")
        graph.plot(percent, scores[level], "s", color=ORANGE, ms=10)

    return Explorer(
        figure,
        draw,
        "The scene shrinks while the window keeps its size. A graph of the best score has three "
        "peaks, one wherever a soup can just fills the window.",
        percent=steps("Scene's size (%)", sorted(percents), max(percents)),
    )
