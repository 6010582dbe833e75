"""Widgets for lesson 12, on Naive Bayes."""

from collections.abc import Mapping

import numpy as np
from scipy.special import softmax

from coursekit.arrays import Array
from coursekit.explore.core import (
    Camera,
    Explorer,
    Paint,
    Snapshot,
    choice,
    panels,
    remember,
    slider,
    steps,
)
from coursekit.features import Regions, Vocabulary, root_sift
from coursekit.images import Images, as_uint8
from coursekit.lessons.naive_bayes import figures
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


def paint_over(
    pictures: Mapping[str, Array], vocabulary: Vocabulary, evidence: Array, needed: float
) -> Explorer:
    """Paint on pictures of one size, and find their words afresh. `evidence` is each word's."""
    first = next(iter(pictures.values()))
    figure, (canvas, result) = panels(2, height=3.7)
    for axes in canvas, result:
        picture(axes, first).remove()
    figures.evidence_key(result, "no", "yes")

    def draw(name: str, mask: Array, colour: str) -> None:
        painted = as_uint8(pictures[name]).copy()
        painted[mask] = 0 if colour == "black" else 255
        found = root_sift(painted)
        values = evidence[vocabulary.predict(found.descriptors)]
        picture(canvas, painted, f"paint here, in {colour}", interpolation="nearest")
        picture(result, figures.tinted(painted, found.positions, values), interpolation="nearest")
        result.set_title(f"A vehicle? {figures.verdict(values.sum(), needed)}")

    stroke = np.zeros(first.shape[:2], bool)
    stroke[35:95, np.arange(first.shape[1]) % 24 < 6] = True
    return Explorer(
        figure,
        draw,
        "A picture that you can paint on, beside its evidence and the verdict, which follow "
        "every stroke.",
        still={"mask": stroke},
        mask=Paint("Brush", canvas, np.zeros_like(stroke), radius=3),
        name=choice("Picture", pictures),
        colour=choice("Paint", ["black", "white"]),
    )


def live_evidence(vocabulary: Vocabulary, first: Array, second: Array, clip: Images) -> Explorer:
    """Learn two classes, A and B, from one frame each, and draw their evidence on the camera's."""
    camera = Camera(clip, rate=1)
    figure, _ = panels(2, height=3.7)
    figure.clear()
    grid = figure.subplot_mosaic("AV;BV", width_ratios=[1, 2.3])
    for axes in grid.values():
        picture(axes, camera.value).remove()
    grid["A"].set_ylabel("A")
    grid["B"].set_ylabel("B")
    figures.evidence_key(grid["V"], "B", "A")

    def log_theta(frame: Array) -> Array:
        words = vocabulary.predict(root_sift(frame).descriptors)
        totals = np.bincount(words, minlength=vocabulary.n_words_) + 1
        return np.log(totals / totals.sum())

    learn = remember(lambda a, b: log_theta(a) - log_theta(b))

    def draw(frame: Array, a: Array, b: Array) -> None:
        found = root_sift(frame)
        values = learn(a, b)[vocabulary.predict(found.descriptors)]
        picture(grid["A"], a[::2, ::2], interpolation="nearest", extent=whole)
        picture(grid["B"], b[::2, ::2], interpolation="nearest", extent=whole)
        view = figures.tinted(frame[::2, ::2], found.positions / 2, values)
        picture(grid["V"], view, interpolation="nearest", extent=whole)
        winner = "A" if values.sum() > 0 else "B" if values.sum() < 0 else "neither"
        grid["V"].set_title(f"total {values.sum():+.0f}: {winner}".replace("-", "−"))

    # Everything is drawn at half size, which is quicker, over the axes of a whole frame.
    whole = (*grid["V"].get_xlim(), *grid["V"].get_ylim())
    return Explorer(
        figure,
        draw,
        "Two example pictures, A and B, and a third that is tinted red where its words speak for "
        "A, and blue where they speak for B.",
        frame=camera,
        a=Snapshot("This is A", camera, first),
        b=Snapshot("This is B", camera, second),
    )
