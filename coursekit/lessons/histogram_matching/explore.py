"""Widgets for lesson 5, on recognising objects by their colour histograms."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from coursekit import challenges, distances, features, kernels
from coursekit.arrays import Array
from coursekit.datasets import Dataset
from coursekit.explore.core import (
    Box,
    Camera,
    Explorer,
    Region,
    Snapshot,
    choice,
    panels,
    slider,
    steps,
    tick,
)
from coursekit.lessons.histogram_matching import figures
from coursekit.models import NearestNeighbours
from coursekit.plots import BLUE, GREY, SKY, picture

JACKET = Region(282, 135, 296, 154)
"""Where the jacket is in the first frame of the `red_jacket` clip, at the camera's size."""


def _view_of(views: Dataset, label: str) -> tuple[Array, Array]:
    assert views.masks is not None
    index = views.labels.tolist().index(label)
    return views.images[index], views.masks[index]


def cube(views: Dataset) -> Explorer:
    """Show a product's histogram in the RGB cube, and the product painted in its bins' colours."""
    figure, (view, space) = panels(2, height=3.4, width_ratios=[1, 1.4])
    figures.cube_frame(space)

    def draw(label: str, bins: int) -> None:
        image, mask = _view_of(views, label)
        histogram = features.colour_histogram(image, bins, mask=mask)
        painted = features.colour_bin_centres(bins)[features.colour_bin_indices(image, bins)]
        picture(view, painted * mask[..., None], "in its bins' colours", interpolation="nearest")
        figures.cube_discs(space, histogram, bins)
        space.set_title(f"{np.count_nonzero(histogram):,} of {len(histogram):,} bins are used")

    return Explorer(
        figure,
        draw,
        "A product beside its histogram, drawn as discs in the RGB cube. A few bins hold most of "
        "the pixels. With more bins the colours are truer, and a smaller share of them is used.",
        label=choice("Product", views.labels.tolist(), "mustard bottle"),
        bins=steps("Bins along each axis", [2, 3, 4, 6, 8, 12, 16, 32], 8),
    )


def changes(views: Dataset, stored: Array, label: str) -> Explorer:
    """Change one of `views`, and score it against `stored`, which holds a histogram for each."""
    image, mask = _view_of(views, label)
    is_right = views.labels == label
    rows = np.arange(len(views))
    figure, (view, chart) = panels(2, height=3.2, width_ratios=[1, 1.5])
    chart.set_yticks(rows, views.labels)
    chart.set(xlabel="intersection with the stored view", xlim=(0, 1), ylim=(len(rows) - 0.4, -0.6))
    chart.get_yticklabels()[is_right.argmax()].set_fontweight("bold")

    def draw(angle: int, size: float, hidden: float, brightness: float) -> None:
        changed, outline = (
            challenges.rescale(challenges.rotate(layer, angle), size)
            for layer in (challenges.occlude(image, hidden, mask), mask)
        )
        changed = challenges.relight(changed, brightness)
        histogram = features.colour_histogram(changed, mask=outline > 0.5)
        (scores,) = kernels.intersection([histogram], stored)
        picture(view, changed, interpolation="nearest")
        chart.hlines(rows, 0, scores, np.where(is_right, BLUE, GREY), lw=11)
        chart.set_title(f"best: {views.labels[scores.argmax()]}, {scores.max():.2f}")

    return Explorer(
        figure,
        draw,
        "A product that can be turned, shrunk, covered and dimmed, beside bars of its intersection "
        "with ten stored products.",
        still={"angle": 30, "size": 0.8, "hidden": 0.2},
        angle=slider("Turn (degrees)", 0, 180, 5),
        size=slider("Size", 0.2, 1, 0.05, 1),
        hidden=slider("Share hidden", 0, 0.8, 0.05),
        brightness=slider("Pixel values (times)", 0.3, 1, 0.05, 1),
    )


def search(source: Array, box: Region, scene: Array) -> Explorer:
    """Draw a box on one photograph, and look for its colours in another."""
    figure, (chosen, whole, found) = panels(3, height=2.7)
    picture(chosen, source, "draw a box here")
    picture(whole, scene)

    def draw(box: Region, single: bool) -> None:
        box.outline(chosen, SKY)
        _find(box.cut(source), scene, whole, found, averaged=not single)

    return Explorer(
        figure,
        draw,
        "A box on one photograph, a ring round the best place for its colours in a second, and a "
        "map of the second's scores.",
        box=Box("Object", chosen, box),
        single=tick("Single pixels, not averaged"),
    )


def follow(clip: Dataset) -> Explorer:
    """Keep one of the camera's frames, draw a box on it, and follow that object in later frames."""
    figure, (kept, live, found) = panels(3, height=2.6)
    camera = Camera(clip.images, rate=5)
    picture(kept, np.zeros_like(camera.value), "the kept frame: draw a box here")

    def draw(frame: Array, snapshot: Array, box: Region) -> None:
        picture(kept, snapshot, interpolation="nearest")
        box.outline(kept, SKY)
        picture(live, frame, interpolation="nearest")
        # Every second pixel is plenty, and four times quicker.
        _find(box.cut(snapshot), frame, live, found, step=2)

    return Explorer(
        figure,
        draw,
        "A kept frame with a box on a red jacket, a later frame with a ring round that jacket, and "
        "a map of scores that is bright only there.",
        still={"frame": camera.fit(clip.images[len(clip) // 2])},
        frame=camera,
        snapshot=Snapshot("Keep this frame", camera),
        box=Box("Object", kept, JACKET),
    )


def _find(
    model: Array, scene: Array, whole: Axes, found: Axes, averaged: bool = True, step: int = 1
) -> None:
    """Back-project `model`, ring the best place on `whole`, and draw the scores on `found`."""
    radius = min(model.shape[:2]) / 2
    scores = features.back_project(
        scene[::step, ::step], model[::step, ::step], radius=radius / step if averaged else 0
    )
    # Even where every score is 0, the averaging leaves rounding errors.
    best = max(scores.max(), 0.01)
    picture(found, scores / best, f"scores (white is {best:.2f})", interpolation="nearest")
    if scores.max() < 0.01:
        whole.set_title("none of those colours")
        return
    row, column = step * np.array(np.unravel_index(scores.argmax(), scores.shape))
    whole.set_title(f"best at x = {column}, y = {row}")
    for colour, width in (("black", 4), ("white", 2)):
        whole.add_patch(Circle((column, row), radius + 8, fill=False, color=colour, lw=width))


def retrievals(
    objects: Dataset,
    histograms: Array,
    measures: Mapping[str, distances.Pairwise],
    queries: Sequence[str],
) -> Explorer:
    """Show a query's nearest other images, with a column for each distance."""
    assert objects.names is not None
    names, thumbnails = objects.names, np.asarray(objects.images)[:, ::2, ::2]
    side, n_ranks = thumbnails.shape[1], 3
    figure, (asked, found) = panels(2, height=3.2, width_ratios=[1, len(measures)])

    def nearest(query: int) -> Array:
        others = np.flatnonzero(objects.groups != objects.groups[query])
        searches = (
            NearestNeighbours(n_ranks, measure).fit(histograms[others], names[others])
            for measure in measures.values()
        )
        return np.array([others[each.kneighbours(histograms[[query]])[1][0]] for each in searches])

    indices = {name: names.tolist().index(name) for name in queries}
    # Searching beforehand keeps the earth mover's distance out of the frames.
    results = {name: nearest(index) for name, index in indices.items()}

    def draw(name: str) -> None:
        columns = [np.vstack(thumbnails[column]) for column in results[name]]
        picture(asked, thumbnails[indices[name]], "query", interpolation="nearest")
        found.imshow(np.hstack(columns), interpolation="nearest")

    headings = [name.replace(" ", "\n") for name in measures]
    found.set_xticks(side * (np.arange(len(measures)) + 0.5), headings)
    found.set_yticks(side * (np.arange(n_ranks) + 0.5), range(1, n_ranks + 1))
    found.set_ylabel("rank")
    found.xaxis.tick_top()
    found.tick_params(length=0)
    found.spines[:].set_visible(False)
    asked.set_axis_off()
    return Explorer(
        figure,
        draw,
        "A query photograph beside its nearest neighbours, in one column for each distance. They "
        "share its colours, and are often quite different kinds of thing.",
        name=choice("Query", queries),
    )
