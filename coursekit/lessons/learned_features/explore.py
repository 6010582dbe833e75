"""Widgets for lesson 20, on learned features."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.ticker import PercentFormatter, StrMethodFormatter
from scipy.stats import hypergeom

from coursekit import images
from coursekit.arrays import Array
from coursekit.explore.core import Explorer, Position, choice, panels, slider, steps
from coursekit.lessons.learned_features import figures
from coursekit.plots import BLUE, GREY, ORANGE, RED, picture

START = (12, 3)
"""The (row, column) of the patch that `matching_parts` starts on."""


def matching_parts(pictures: Mapping[str, Array], grids: Mapping[str, Sequence[Array]]) -> Explorer:
    """Choose a patch of the first picture, and light up the patches like it in another.

    `grids` holds, for each method, a `(16, 16, d)` array of unit descriptors for each picture.
    """
    names = list(pictures)
    source = pictures[names[0]]
    figure, (chosen, *answers) = panels(1 + len(grids), height=3.1)
    picture(chosen, source, names[0])
    for axes in answers:
        picture(axes, source).remove()

    scale = len(source) / figures.GRID

    def draw(place: tuple[float, float], other: str) -> None:
        column, row = (min(int((value + 0.5) / scale), figures.GRID - 1) for value in place)
        figures.mark(chosen, (row, column), source.shape)
        image = images.to_rgb(pictures[other])
        for axes, (method, described) in zip(answers, grids.items()):
            likeness = described[names.index(other)] @ described[0][row, column]
            # Each method has its own range of likeness, so light the best of each.
            light = ((likeness - likeness.min()) / max(np.ptp(likeness), 1e-12)) ** 3
            lamp = 0.4 + 0.6 * images.resize(light, (image.shape[0], image.shape[1]))
            axes.imshow(images.as_uint8(image * lamp[..., None]))
            if likeness.any():
                figures.mark(axes, figures.best_place(likeness), image.shape)
            axes.set_title(method if likeness.any() else f"{method}: a blank patch")

    return Explorer(
        figure,
        draw,
        "A patch on the horse, and another animal twice, lit where its patches are alike: by SIFT, "
        "and by the network. A square marks the best match of each.",
        place=Position("Patch", chosen, (START[1] * scale + 3, START[0] * scale + 3)),
        other=choice("Compare with", names[1:], names[4]),
    )


def trace_the_curve(pairs: figures.Pairs) -> Explorer:
    """Move a threshold through the genuine and impostor distances, and along their ROC curve."""
    genuine, impostor = pairs
    figure, (spread, curve) = panels(2)
    figures.distance_histograms(spread, pairs)
    figures.roc_curves(curve, {"ROC curve": pairs})
    curve.get_legend().remove()

    def draw(limit: float) -> None:
        false_accepts, false_rejects = np.mean(impostor <= limit), np.mean(genuine > limit)
        spread.axvspan(0, limit, color=GREY, alpha=0.2, lw=0)
        spread.axvline(limit, color="black", ls="--")
        curve.plot(false_accepts, 1 - false_rejects, "s", color=RED, ms=9)
        spread.set_title(f"false rejections {false_rejects:.1%}")
        curve.set_title(f"false acceptances {false_accepts:.1%}")

    low, start, high = np.quantile(impostor, [0.002, 0.03, 0.9]).round(2).tolist()
    return Explorer(
        figure,
        draw,
        "Two overlapping humps of distances, the genuine pairs to the left. As a threshold moves "
        "right through them, a point climbs the ROC curve.",
        limit=slider("Threshold", low, high, 0.01, start),
    )


def watch_list(gaps: Array, labels: Array) -> Explorer:
    """Search ever more photographs of other people, and count the searches that match one.

    `gaps` is the `(n, n)` table of distances between photographs, whose people are `labels`.
    """
    others = labels[:, None] != labels
    available = others.sum(axis=1)
    sizes = np.unique(np.geomspace(1, available.min(), 12).round())
    many = np.geomspace(1, 10_000, 100)

    def measured(rate: float) -> Array:
        matches = np.sum(others & (gaps <= np.quantile(gaps[others], rate)), axis=1)
        # The share of all the galleries of each size that hold none of a photograph's matches.
        return 1 - hypergeom.pmf(0, available, matches, sizes[:, None]).mean(axis=1)

    rates = {f"1 in {n:,}": 1 / n for n in (1000, 500, 200, 100, 50, 20)}
    counted = {name: measured(rate) for name, rate in rates.items()}

    figure, axes = panels(1)
    axes.plot([], [], color=BLUE, label="the formula")
    axes.plot([], [], "s", color=ORANGE, label="our photographs")
    axes.set(xscale="log", xlim=(0.9, many[-1]), ylim=(0, 1.04))
    axes.set(xlabel="photographs in the gallery, N", ylabel="strangers who match somebody")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")

    def draw(rate: str) -> None:
        axes.plot(many, 1 - (1 - rates[rate]) ** many, color=BLUE)
        axes.plot(sizes, counted[rate], "s", color=ORANGE)
        axes.set_title(
            f"at N = {sizes[-1]:.0f}: formula {1 - (1 - rates[rate]) ** sizes[-1]:.0%}, "
            f"our photographs {counted[rate][-1]:.0%}"
        )

    return Explorer(
        figure,
        draw,
        "The share of strangers who are falsely matched, against the size of the gallery: a curve "
        "for the formula, and squares for our photographs.",
        rate=steps("False acceptances, f", rates, "1 in 100"),
    )
