"""Widgets for lesson 18, on topic models."""

from collections.abc import Mapping, Sequence

import numpy as np

from coursekit.arrays import Array
from coursekit.explore.core import Explorer, panels, slider, steps, tick
from coursekit.features import Occurrences
from coursekit.images import Images
from coursekit.lessons.topic_models.figures import paint, tiled
from coursekit.models import PLSA
from coursekit.plots import BLUE, COLOURS, picture
from coursekit.plots.marks import faded


def em_rounds(runs: Sequence[Sequence[tuple[Array, float]]]) -> Explorer:
    """Watch topics form. Each run lists (topics, log-likelihood for each word) for every round."""
    curves = np.array([[score for _, score in run] for run in runs])
    figure, (strip, chart) = panels(1, rows=2, height=3.9, height_ratios=[1, 2])
    figure.set_figwidth(8.5)
    strip.imshow(tiled(runs[0][0][0]) * np.nan)
    strip.set_axis_off()
    chart.plot(curves.T, color="lightgrey", lw=1)
    chart.set(xlabel="round", ylabel="log-likelihood per word")

    def draw(done: int, start: int) -> None:
        topics, score = runs[start - 1][done]
        strip.imshow(tiled(topics), cmap="Blues", vmin=0, vmax=0.3)
        strip.set_title(
            f"the topics after round {done}: log-likelihood {score:.3f}".replace(" -", " −")
        )
        chart.plot(curves[start - 1, : done + 1], "o-", color=BLUE, markevery=[-1])

    return Explorer(
        figure,
        draw,
        "Eight squares start as noise and sharpen into bars, while the log-likelihood climbs, "
        "slowly at first, then quickly, and then levels off.",
        done=slider("Rounds of EM", 0, curves.shape[1] - 1, 1, 10),
        start=slider("Random start", 1, len(runs)),
    )


def painter(images: Images, found: Sequence[Occurrences], fitted: Mapping[int, PLSA]) -> Explorer:
    """Paint the first training images by models with several numbers of topics."""
    figure, (plain, marked, bars) = panels(3, height=3.1)
    for axes in plain, marked:
        picture(axes, np.ones_like(images[0], float))
    bars.set(xlim=(-0.6, max(fitted) - 0.4), ylim=(0, 1), xlabel="topic", ylabel="share")
    bars.set_xticks(range(max(fitted)))

    def draw(number: int, n_topics: int, use_mixture: bool) -> None:
        model, patches = fitted[n_topics], found[number]
        mixture = model.mixtures_[number]
        support = model.topics_[:, patches.words] * (mixture[:, None] if use_mixture else 1)
        picture(plain, images[number])
        picture(marked, faded(images[number]))
        paint(marked, patches.positions, support.argmax(axis=0))
        bars.bar(range(n_topics), mixture, color=COLOURS[:n_topics])

    return Explorer(
        figure,
        draw,
        "A mosaic, the same mosaic with a mark for each patch's topic, and bars for its mixture. "
        "With four topics, each material gets one kind of mark.",
        number=slider("Mosaic", 0, len(images) - 1),
        n_topics=steps("Topics", fitted, 4),
        use_mixture=tick("Use the mixture", True),
    )


def dirichlet_draws() -> Explorer:
    """Draw mixtures of three topics from a Dirichlet distribution."""
    corners = np.array([[0, 0], [1, 0], [0.5, np.sqrt(0.75)]])
    figure, (triangle, bars) = panels(2, height=3.2)
    triangle.fill(*corners.T, fill=False, color="grey")
    triangle.set(xlim=(-0.2, 1.2), ylim=(-0.12, 0.98), aspect="equal")
    triangle.set_axis_off()
    for topic, (x, y) in enumerate(corners):
        triangle.text(x, y + (0.04 if y else -0.1), f"only topic {topic}", ha="center")
    bars.set(
        xlim=(0.3, 1.02), ylim=(0, 500), xlabel="largest share in a mixture", ylabel="mixtures"
    )

    def draw(alpha: float) -> None:
        mixtures = np.random.default_rng(0).dirichlet([alpha] * 3, 500)
        triangle.plot(*(mixtures @ corners).T, ".", color=BLUE, alpha=0.5)
        bars.stairs(*np.histogram(mixtures.max(axis=1), 10, (1 / 3, 1)), fill=True, color=BLUE)

    return Explorer(
        figure,
        draw,
        "Five hundred mixtures, as points in a triangle. A small alpha sends them to the corners "
        "and edges, and a large one gathers them in the middle.",
        alpha=steps("α", [0.03, 0.1, 0.3, 1, 3, 10, 30], 0.3),
    )
