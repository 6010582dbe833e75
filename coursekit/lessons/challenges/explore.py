"""Widgets for lesson 1, on what makes recognition hard."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from skimage.feature import match_template

from coursekit import challenges, distances, evaluate, features, images
from coursekit.arrays import Array
from coursekit.datasets import Dataset
from coursekit.explore.core import Box, Explorer, Region, choice, panels, slider, steps, tick
from coursekit.lessons.challenges import figures
from coursekit.lessons.challenges.search import best_windows, shrink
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

    def draw(product: str, turn: int, is_new: bool, **changes: Any) -> None:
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


def draw_a_template(pairs: Mapping[str, tuple[Array, Array]]) -> Explorer:
    """Cut a template from the first photograph of a pair, and slide it over the second."""
    shape = (150, 200)
    greys = {
        name: [images.to_grey(images.resize(photograph, shape)) for photograph in pair]
        for name, pair in pairs.items()
    }
    figure, (source, target, chart) = panels(3, height=2.3)
    titles = {source: "draw a box here", target: None, chart: "every window's score"}
    for axes, title in titles.items():
        picture(axes, np.zeros(shape), title).remove()

    def draw(pair: str, region: Region) -> None:
        first, second = greys[pair]
        template = region.cut(first)
        scores = match_template(second, template)
        top, left = np.unravel_index(scores.argmax(), scores.shape)
        height, width = template.shape
        for axes, image in (source, first), (target, second):
            axes.imshow(image, cmap="gray", vmin=0, vmax=1)
        region.outline(source)
        box(target, np.array([top, left, height, width]))
        target.set_title(f"the best window: {scores.max():.2f}")
        # Each score is drawn at the centre of its window.
        x, y = width / 2 - 1, height / 2 - 1
        extent = (x, x + scores.shape[1], y + scores.shape[0], y)
        chart.imshow(scores, cmap="RdBu_r", vmin=-1, vmax=1, extent=extent)
        chart.plot(left + width / 2, top + height / 2, "o", ms=12, mfc="none", color="black")

    return Explorer(
        figure,
        draw,
        "A box on one photograph, the window that matches it best in a second photograph, and a "
        "map of every window's score, from blue for −1 to red for 1.",
        pair=choice("Photographs", pairs),
        region=Box("Template", source, (76, 42, 114, 88), least=6),
    )


def pyramid(scene: Array, scales: Array, template: Array) -> Explorer:
    """Shrink a scene under a template of fixed size, and see each scale's best window."""
    percents = [round(100 * scale) for scale in scales]
    levels = [images.as_uint8(shrink(scene, scale)) for scale in scales]
    scores, boxes = best_windows(scene, scales, template)

    figure, (wanted, view, graph) = panels(3, height=2.7, width_ratios=[0.35, 1.2, 1])
    picture(wanted, template, "template")
    picture(view, max(levels, key=len)).remove()
    graph.plot(percents, scores, "o-", color=GREY, ms=4)
    graph.set(xlabel="size of the scene (%)", ylabel="best correlation", ylim=(0.5, 1))

    def draw(percent: int) -> None:
        level = percents.index(percent)
        view.imshow(levels[level], cmap="gray", vmin=0, vmax=255, interpolation="nearest")
        box(view, boxes[level] * scales[level])
        view.set_title(f"the best window scores {scores[level]:.2f}")
        graph.plot(percent, scores[level], "s", color=ORANGE, ms=10)

    return Explorer(
        figure,
        draw,
        "The scene shrinks while the window keeps its size. A graph of the best score peaks "
        "where the object just fills the window.",
        still={"percent": percents[scores.argmax()]},
        percent=steps("Scene's size (%)", sorted(percents), max(percents)),
    )
