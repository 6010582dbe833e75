"""Figures for lesson 18: the two graphical models, and topics painted on images."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Rectangle

from coursekit.arrays import Array
from coursekit.images import Images, to_grey
from coursekit.plots.marks import faded
from coursekit.plots.pictures import arrow, gallery, panels
from coursekit.plots.style import COLOURS, MARKERS


def three_stories() -> None:
    """Draw the graphical models of Naive Bayes, pLSA and latent Dirichlet allocation."""
    # Each story is a chain of nodes, and the node at which its plate of words starts.
    stories = {
        "Naive Bayes": (["y", "w"], 1),
        "pLSA": (["π", "z", "w"], 1),
        "latent Dirichlet allocation": (["α", "π", "z", "w"], 2),
    }
    grid = panels(3, height=1.8, width_ratios=[2.5, 3.5, 4.5])
    for axes, (title, (names, first)) in zip(grid, stories.items()):
        last = len(names) - 1
        axes.set(xlim=(-0.7, last + 0.8), ylim=(-0.9, 0.7), aspect="equal", title=title)
        axes.set_axis_off()
        for x, name in enumerate(names):
            axes.text(x, 0, name, ha="center", va="center", fontsize=13, style="italic")
            if name != "α" and (title, name) != ("pLSA", "π"):
                axes.add_patch(Circle((x, 0), 0.27, fc="lightgrey" if x == last else "w", ec="k"))
            if x < last:
                arrow(axes, (x + 0.27, 0), (0.46, 0), "black")
        for start, margin, count in (first, 0, "m"), (first - 1, 0.2, "n"):
            size = (last - start + 0.9 + margin, 1 + 2 * margin)
            axes.add_patch(Rectangle((start - 0.4, -0.55 - 1.4 * margin), *size, fill=False))
            axes.text(last + 0.25 + margin, -0.5 - 1.4 * margin, count, style="italic")


def tiled(rows: Array) -> Array:
    """Lay rows of 16 numbers side by side as 4 × 4 squares, with NaN in the gaps."""
    squares = np.reshape(rows, (-1, 4, 4)).astype(float)
    spaced = np.pad(squares, [(0, 0), (0, 0), (0, 1)], constant_values=np.nan)
    return np.hstack(list(spaced))[:, :-1]


def planted(topics: Array, counts: Array) -> None:
    """Draw topics and documents of 16 words as squares. A darker word is more frequent."""
    titles = ["the topics", "some documents"]
    for axes, rows, title in zip(panels(1, 2, height=2.8), (topics, counts), titles):
        axes.imshow(tiled(rows), cmap="Blues", vmin=0)
        axes.set_title(title)
        axes.set_axis_off()


def _mark(topic: int) -> dict[str, Any]:
    """Return a topic's style. Past the eighth, the colours come round again with other shapes."""
    lap, place = divmod(topic, len(COLOURS))
    return {"ls": "", "color": COLOURS[place], "marker": MARKERS[(place + lap) % len(MARKERS)]}


def paint(axes: Axes, positions: Array, topics: Array) -> None:
    """Mark the patches with their topics, in every other row and column of the grid."""
    _, columns = np.unique(positions[:, 0], return_inverse=True)
    _, rows = np.unique(positions[:, 1], return_inverse=True)
    is_shown = (columns % 2 == 0) & (rows % 2 == 0)
    size = 0.028 * axes.bbox.width
    for topic in np.unique(topics):
        places = positions[is_shown & (topics == topic)]
        axes.plot(*places.T, ms=size, mew=0, **_mark(topic))


def painted(images: Images, paintings: Sequence[tuple[Array, Array]]) -> None:
    """Draw pale copies of the images, each with its (positions, topics) marked."""
    grid = gallery([faded(to_grey(image)) for image in images], columns=4)
    for axes, (positions, topics) in zip(grid.flat, paintings):
        paint(axes, positions, topics)
    used = np.unique(np.concatenate([topics for _, topics in paintings]))
    marks = [Line2D([], [], **_mark(z)) for z in used]
    grid[0, 0].figure.legend(
        marks, [f"topic {z}" for z in used], loc="outside lower center", ncols=min(8, len(used))
    )


def mean_mixtures(mixtures: Array, labels: Array) -> None:
    """Draw each class's average mixture as a row of bars."""
    classes = np.unique(labels)
    means = np.array([mixtures[labels == label].mean(axis=0) for label in classes])
    grid = panels(mixtures.shape[1], height=2.5, sharey=True)
    for topic, axes in enumerate(grid):
        axes.barh(classes, means[:, topic], color=_mark(topic)["color"])
        axes.set(title=f"topic {topic}", xlabel="mean share", xlim=(0, 1))
        axes.set_xticks([0, 0.5, 1], ["0", "½", "1"])
    grid[0].invert_yaxis()
