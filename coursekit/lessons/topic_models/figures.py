"""Figures for lesson 18: the two graphical models, and topics painted on images."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import to_rgb, to_rgba_array
from matplotlib.patches import Circle, Rectangle
from skimage.util import montage

from coursekit.arrays import Array
from coursekit.images import Images, to_grey
from coursekit.plots.marks import faded, spread
from coursekit.plots.pictures import arrow, gallery, panels
from coursekit.plots.style import COLOURS, RED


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


def coloured(image: Array, positions: Array, topics: Array) -> Array:
    """Return a grey copy of an image, tinted with the topic of the patches around each pixel."""
    shares = [spread(image.shape, positions, topics == z, 2) for z in range(len(COLOURS))]
    return to_rgba_array(COLOURS)[np.argmax(shares, axis=0), :3] * faded(to_grey(image))


def painted(images: Images, paintings: Sequence[tuple[Array, Array]]) -> None:
    """Tint each image by its (positions, topics), of which there may be eight."""
    grid = gallery([coloured(image, *each) for image, each in zip(images, paintings)], columns=4)
    used = np.unique(np.concatenate([topics for _, topics in paintings]))
    keys = [Rectangle((0, 0), 1, 1, color=COLOURS[z], label=f"topic {z}") for z in used]
    grid[0, 0].figure.legend(handles=keys, loc="outside lower center", ncols=len(used))


def topic_by_topic(
    topics: Array,
    patches: Sequence[Array],
    images: Images,
    paintings: Sequence[tuple[Array, Array]],
) -> None:
    """Give each topic a column: patches of nine words that are its own, and its part of each image.

    `patches` holds examples of each word, as from `BagOfWords.examples`.
    """
    pictures = []
    for topic in topics / topics.sum(axis=0):
        nine = [patches[word][0] for word in np.argsort(-topic)[:9]]
        pictures.append(montage(np.array(nine), fill=(0.5,) * 3, padding_width=1, channel_axis=-1))
    for image, (positions, owners) in zip(images, paintings):
        for z in range(len(topics)):
            share = spread(image.shape, positions, owners == z, 3)[..., None]
            pictures.append(faded(to_grey(image)) * (1 - share * (1 - np.array(to_rgb(RED)))))
    titles = [f"topic {z}" for z in range(len(topics))]
    gallery([each.clip(0, 1) for each in pictures], titles, len(topics), row_titles=["patches"])


def mean_mixtures(mixtures: Array, labels: Array) -> None:
    """Draw each class's average mixture as a row of bars."""
    classes = np.unique(labels)
    means = np.array([mixtures[labels == label].mean(axis=0) for label in classes])
    grid = panels(mixtures.shape[1], height=2.5, sharey=True)
    for topic, axes in enumerate(grid):
        axes.barh(classes, means[:, topic], color=COLOURS[topic])
        axes.set(title=f"topic {topic}", xlabel="mean share", xlim=(0, 1))
        axes.set_xticks([0, 0.5, 1], ["0", "½", "1"])
    grid[0].invert_yaxis()
