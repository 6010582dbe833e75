"""Figures for lesson 19. They take any classes, and images of any shape."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ticker import PercentFormatter
from sklearn.tree import DecisionTreeRegressor

from coursekit import images
from coursekit.arrays import Array
from coursekit.datasets import Dataset
from coursekit.lessons.your_own_recogniser.scoring import balanced_accuracy
from coursekit.plots import scores
from coursekit.plots.pictures import gallery, panels
from coursekit.plots.planes import as_surface, grid_over, labelled_points
from coursekit.plots.style import BLUE, GREY

_LONGEST_CAPTION = 14


def captions(labels: Array, classes: Array) -> list[str]:
    """Return each label in a form that a figure can hold.

    A name that is too long, or that the font cannot draw, gets its class's number, from 1.

    >>> captions(np.array(["猫", "café"]), np.array(["café", "猫"]))
    ['class 2', 'café']
    """
    drawable = get_font(findfont(FontProperties())).get_charmap()

    def caption(name: str, number: int) -> str:
        if any(ord(letter) not in drawable for letter in name):
            return f"class {number}"
        if len(name) > _LONGEST_CAPTION:
            name = f"{name[: _LONGEST_CAPTION - 4]}… {number}"
        return name.replace("$", r"\$")  # A pair of them would start a formula.

    known = {label: caption(str(label), number) for number, label in enumerate(classes, start=1)}
    return [known[label] for label in labels]


def league_table(
    true: Array, guesses: Mapping[str, Array], folds: list[tuple[Array, Array]]
) -> None:
    """Draw each recogniser's balanced accuracy, the best first, with a mark for each fold."""
    overall = {name: balanced_accuracy(true, guess) for name, guess in guesses.items()}
    names = sorted(overall, key=overall.__getitem__, reverse=True)
    axes = plt.subplots(figsize=(7.5, 1.2 + 0.3 * len(names)))[1]
    axes.barh(names, [overall[name] for name in names], color=BLUE, alpha=0.45)
    for row, name in enumerate(names):
        by_fold = [balanced_accuracy(true[held], guesses[name][held]) for _, held in folds]
        (dots,) = axes.plot(by_fold, [row] * len(folds), "k.")
        axes.text(1.12, row, f"{overall[name]:.0%}", ha="right", va="center")
    chance = axes.axvline(1 / len(np.unique(true)), color=GREY, ls="--")
    axes.figure.legend([dots, chance], ["one fold", "guessing"], loc="outside upper right", ncols=2)
    axes.set(xlim=(0, 1.13), xlabel="balanced accuracy in cross-validation")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.invert_yaxis()


def confusion(data: Dataset, predicted: Array) -> None:
    """Draw the confusion matrix of `predicted` against the labels of `data`."""
    scores.confusion(captions(data.labels, data.classes), captions(predicted, data.classes))


def mistakes(data: Dataset, predicted: Array, most: int = 14) -> None:
    """Draw the images that got a wrong label. If there are more than `most`, take a spread."""
    wrong = np.flatnonzero(predicted != data.labels)
    if len(wrong) == 0:
        axes = plt.subplots(figsize=(6, 0.6))[1]
        axes.text(0, 0.5, f"No mistakes in {len(data)} images. Is there a shortcut, or a leak?")
        axes.set_axis_off()
        return
    wrong = wrong[np.argsort(data.labels[wrong], kind="stable")]
    shown = wrong[np.linspace(0, len(wrong) - 1, min(most, len(wrong))).astype(int)]
    classes = np.union1d(data.classes, predicted)  # An answer may be a class that `data` lacks.
    true, said = (captions(labels[shown], classes) for labels in (data.labels, predicted))
    titles = [f"{label}\n→ {answer}" for label, answer in zip(true, said)]
    gallery([_squared(data.images[index]) for index in shown], titles, columns=7)


def answers(pictures: images.Images, said: Array, classes: Array) -> None:
    """Draw a spread of at most six of the pictures, each under its answer."""
    shown = np.linspace(0, len(said) - 1, min(6, len(said))).astype(int)
    gallery([pictures[index] for index in shown], captions(said[shown], classes))


def _squared(image: Array) -> Array:
    """Pad an image with white, so that upright and wide ones line up in a grid."""
    spare = max(image.shape[:2]) - np.array(image.shape[:2])
    margins = [(gap // 2, gap - gap // 2) for gap in spare]
    return np.pad(images.to_rgb(image), [*margins, (0, 0)], constant_values=1)


def plane(axes: Axes, points: Array, labels: Array) -> Array:
    """Scatter the spiral's points, and return a grid that covers the axes."""
    labelled_points(axes, points, labels, size=3.5)
    axes.set(xlim=(-3, 3), ylim=(-3, 3), aspect="equal", xlabel="feature 1", ylabel="feature 2")
    return grid_over(axes, 110)


def boosting_rounds(
    points: Array, targets: Array, steps: list[DecisionTreeRegressor], rate: float
) -> None:
    """Draw the sum of the first 1, 10 and all of the fitted `steps`, each times `rate`."""
    row = panels(3, height=3.1, sharey=True)
    for axes, count in zip(row, (1, 10, len(steps))):
        axes.plot(*points[targets > 0].T, "ko", ms=3.5, label="y = +1")
        axes.plot(*points[targets < 0].T, "x", color="#444444", ms=3.5, label="y = −1")
        axes.set(xlim=(-3, 3), ylim=(-3, 3), aspect="equal", xlabel="feature 1")
        axes.set_title("after 1 tree" if count == 1 else f"after {count} trees")
        grid = grid_over(axes, 110)
        total = rate * np.sum([step.predict(grid) for step in steps[:count]], axis=0)
        shading = axes.pcolormesh(*as_surface(grid, total), cmap="RdBu_r", vmin=-1.5, vmax=1.5)
    row[0].set_ylabel("feature 2")
    row[0].figure.colorbar(shading, ax=row, label="F(x)", shrink=0.8)
    row[0].figure.legend(*row[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
