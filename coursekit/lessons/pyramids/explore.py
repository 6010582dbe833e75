"""Widgets for lesson 17, on pyramids."""

import numpy as np
from sklearn.mixture import GaussianMixture

from coursekit import features
from coursekit.arrays import Array
from coursekit.explore.core import Explorer, Points, Position, panels, slider, steps
from coursekit.lessons.pyramids import figures
from coursekit.plots import BLUE, GREEN, GREY, ORANGE, RED


def pairs_by_level(first: Array, second: Array, levels: int) -> list[Array]:
    """Return the rows, `(n, 2)`, that the pyramid pairs in cells of side 1, 2, 4 and so on."""
    free, found = list(range(len(second))), []
    waiting = list(range(len(first)))
    for level in range(levels + 1):
        pairs = []
        for row in waiting.copy():
            cell = first[row] // 2**level
            partner = next((j for j in free if (second[j] // 2**level == cell).all()), None)
            if partner is not None:
                pairs.append((row, partner))
                waiting.remove(row)
                free.remove(partner)
        found.append(np.array(pairs, int).reshape(-1, 2))
    return found


def growing_cells(first: Array, second: Array) -> Explorer:
    """Drag two sets in [0, 16) under a grid that coarsens and slides, and watch pairs form."""
    figure, (plane, chart) = panels(2, height=3.6)
    figures.two_sets(plane, first[:0], second[:0])
    plane.set(xlim=(0, 16), ylim=(0, 16), xticks=range(0, 17, 4), yticks=range(0, 17, 4))
    sides = 2 ** np.arange(6)
    chart.set(
        xlim=(-0.6, 5.6),
        ylim=(0, (len(first) + len(second)) // 2),
        xlabel="side of a cell",
        ylabel="new pairs",
    )
    chart.set_xticks(range(6), map(str, sides))

    def draw(features: tuple[Array, Array], side: int, shift: int) -> None:
        points, labels = features
        first, second = points[labels == 0], points[labels == 1]
        plane.plot(*first.T, "o", color=BLUE, ms=6)
        plane.plot(*second.T, "s", color=ORANGE, ms=6)
        level = side.bit_length() - 1
        pairs = pairs_by_level(first + shift, second + shift, level)
        cuts = np.arange(-shift % side, 16, side)
        plane.hlines(cuts, 0, 16, color="#bbbbbb", lw=0.6, zorder=0)
        plane.vlines(cuts, 0, 16, color="#bbbbbb", lw=0.6, zorder=0)
        for each, style in (np.vstack(pairs), (GREY, 1)), (pairs[-1], (RED, 3)):
            figures.links(plane, first[each[:, 0]], second[each[:, 1]], *style)
        chart.bar(range(level + 1), [len(each) for each in pairs], color=[GREY] * level + [RED])
        score = sum(len(each) / size for each, size in zip(pairs, sides))
        chart.set_title(f"score so far: {score:.2f}")

    return Explorer(
        figure,
        draw,
        "Two sets of points under a grid. As its cells double in size, more points share a cell "
        "and are paired. A bar chart counts the new pairs at each size.",
        features=Points(
            "Features",
            plane,
            np.vstack([first, second]),
            labels=np.repeat([0, 1], [len(first), len(second)]),
            classes=["blue disc", "orange square"],
            most=len(first) + len(second),
        ),
        side=steps("Side of a cell", sides.tolist(), 4),
        shift=slider("Slide the grid by", 0, 7),
    )


def departures(mixture: GaussianMixture) -> Explorer:
    """Move and stretch a set drawn from a 2-D mixture's widest Gaussian, beside its description."""
    widest = mixture.covariances_.prod(axis=1).argmax()
    mean, deviations = mixture.means_[widest], np.sqrt(mixture.covariances_[widest])
    noise = np.random.default_rng(0).normal(size=(40, 2))
    noise = (noise - noise.mean(axis=0)) / noise.std(axis=0)

    figure, (plane, chart) = panels(2, height=3.4, width_ratios=[3, 2])
    figures.gaussians(plane, mixture.means_, mixture.covariances_)
    plane.set(xlim=plane.get_xlim(), ylim=mean[1] + np.array([-4, 4]) * deviations[1])
    chart.set_yticks(range(5), ["count", "shift across", "shift up", "spread across", "spread up"])
    chart.set(xlim=(-2.2, 2.2), ylim=(4.6, -0.6), xlabel="value, for the large Gaussian")
    chart.axvline(0, color="black", lw=0.8)

    def draw(middle: tuple[float, float], width: float) -> None:
        points = middle + deviations * noise * (width, 1)
        count = mixture.predict_proba(points)[:, widest].mean()
        entries = features.fisher_vector(points, mixture)[:, widest].ravel()
        plane.plot(*points.T, "o", color=GREEN, ms=4)
        chart.barh(range(5), np.clip([count, *entries], -2.2, 2.2), color=[GREY] + [BLUE] * 4)

    return Explorer(
        figure,
        draw,
        "Forty points move and stretch inside the largest of three ellipses. A bar for their "
        "count hardly changes, while bars for their shift and their spread follow them.",
        middle=Position("Middle of the points", plane, (mean[0], mean[1] + 0.6 * deviations[1])),
        width=slider("Width", 0.2, 1.4, 0.1, 1),
    )
