"""Widgets for lesson 12, on Naive Bayes."""

from collections.abc import Mapping

import numpy as np
from scipy.special import softmax

from coursekit.arrays import Array
from coursekit.explore.core import Explorer, choice, panels, slider, steps
from coursekit.features import Regions
from coursekit.images import as_uint8
from coursekit.plots import BLUE, COLOURS, MARKERS, RED, picture
from coursekit.plots.legends import legend_beside
from coursekit.plots.marks import faded, outline_regions


def thousand_pictures() -> Explorer:
    """Count, among 1,000 pictures, those that show a clue with and without an excavator."""
    places = np.column_stack(np.divmod(np.arange(1000), 20))
    styles = {
        "excavator, track": {"marker": "s", "color": RED, "ms": 7},
        "excavator, no track": {"marker": "s", "color": RED, "ms": 6, "mfc": "none"},
        "no excavator, track": {"marker": "o", "color": BLUE, "ms": 7},
        "neither": {"marker": ".", "color": "darkgrey", "ms": 3},
    }
    figure, axes = panels(1, height=3.2)
    figure.set_figwidth(8.5)
    for name, style in styles.items():
        axes.plot([], [], ls="", label=name, **style)
    legend_beside(axes)
    axes.set(xlim=(-1, 50), ylim=(20, -1), aspect="equal")
    axes.set_axis_off()

    def draw(excavators: int, with_one: int, without: int) -> None:
        hits = round(excavators * with_one / 100)
        false_alarms = round((1000 - excavators) * without / 100)
        groups = np.split(places, [hits, excavators, excavators + false_alarms])
        for group, style in zip(groups, styles.values()):
            axes.plot(*group.T, ls="", **style)
        tracks = hits + false_alarms
        axes.set_title(
            f"excavators among pictures with a track: {hits} of {tracks}, or {hits / tracks:.0%}"
        )

    return Explorer(
        figure,
        draw,
        "A thousand marks, one for each picture. When excavators are rare, most of the pictures "
        "that seem to show a track have no excavator in them.",
        excavators=steps("Excavators in 1,000", [10, 20, 50, 100, 200, 500]),
        with_one=slider("Track, if excavator (%)", 10, 100, 10, 80),
        without=slider("Track, if not (%)", 1, 20, 1, 4),
    )


def word_by_word(
    pictures: Mapping[str, tuple[Array, Array, Array]], log_theta: Array, classes: Array
) -> Explorer:
    """Read each picture's words in a random order, and watch the classes' scores part.

    `pictures` maps a name to (image, positions, words). The slider sets the last class's prior,
    and the others share what is left.
    """
    most = 60
    random = np.random.default_rng(0)
    orders = {name: random.permutation(len(each[2]))[:most] for name, each in pictures.items()}
    backdrops = {name: as_uint8(faded(each[0])) for name, each in pictures.items()}

    figure, (photo, race, bars) = panels(3, height=3.4, width_ratios=[1, 1.5, 0.9])
    picture(photo, np.ones_like(next(iter(pictures.values()))[0], float))
    photo.set_axis_off()
    race.set(xlim=(-2, most + 2), ylim=(-50, 3), xlabel="words read", ylabel="score, less the best")
    bars.set(xlim=(-0.15, 1), ylim=(len(classes) - 0.5, -0.5), xlabel="posterior probability")
    bars.set_yticks(range(len(classes)), classes)
    for row, (colour, marker) in enumerate(zip(COLOURS[: len(classes)], MARKERS)):
        bars.plot(-0.08, row, marker, color=colour)

    def draw(name: str, read: int, prior: float) -> None:
        _, positions, words = pictures[name]
        seen = orders[name][:read]
        priors = np.append(np.full(len(classes) - 1, (1 - prior) / (len(classes) - 1)), prior)
        scores = np.column_stack([np.log(priors), log_theta[:, words[seen]]]).cumsum(axis=1)
        picture(photo, backdrops[name], f"{read} of {len(words)} patches")
        outline_regions(photo, Regions.squares(positions[seen[:-1]], 16))
        outline_regions(photo, Regions.squares(positions[seen[-1:]], 16), "black", 2.5)
        for behind, colour, marker in zip(scores - scores.max(axis=0), COLOURS, MARKERS):
            race.plot(behind, color=colour, marker=marker, markevery=[-1])
        bars.hlines(range(len(classes)), 0, softmax(scores[:, -1]), COLOURS, lw=22)
        bars.set_title(f"best: {classes[scores[:, -1].argmax()]}" if read else "the prior")

    return Explorer(
        figure,
        draw,
        "Patches of a photograph are read one at a time. Six lines show how far each class is "
        "behind the leader, and bars show the posterior, which soon settles on one class.",
        read=slider("Words read", 0, most, 1, 20),
        prior=steps(f"Prior for {classes[-1]}", [0.0001, 0.001, 0.01, 0.17, 0.5, 0.9, 0.99], 0.17),
        name=choice("Picture", pictures),
    )
