"""Figures for lesson 12: the graphical model, and evidence drawn on images."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Rectangle

from coursekit.arrays import Array
from coursekit.images import Images, to_grey
from coursekit.plots.marks import faded
from coursekit.plots.pictures import arrow, panels, picture
from coursekit.plots.style import BLUE, RED

_RADIUS = 0.36


def graphical_model() -> None:
    """Draw the class pointing to each word, in full and then with a plate."""
    full, short = panels(2, height=2.4, width_ratios=[5.4, 3])
    for axes, reach, title in (full, 2.7, "in full"), (short, 1.5, "with a plate"):
        axes.set(xlim=(-reach, reach), ylim=(-0.7, 2), aspect="equal", title=title)
        axes.set_axis_off()
        _node(axes, (0, 1.5), "$y$", "white")
    for x, name in (-2, "$w_1$"), (-0.9, "$w_2$"), (0.2, "$w_3$"), (2, "$w_m$"):
        _word_node(full, x, name)
    full.text(1.1, 0, "…", ha="center", va="center", fontsize=16)
    _word_node(short, 0, "$w_i$")
    short.add_patch(Rectangle((-0.8, -0.6), 1.6, 1.2, fill=False))
    short.text(0.5, -0.52, "$m$", fontsize=13)


def _node(axes: Axes, centre: tuple[float, float], name: str, fill: str) -> None:
    axes.add_patch(Circle(centre, _RADIUS, facecolor=fill, edgecolor="black"))
    axes.text(*centre, name, ha="center", va="center", fontsize=14)


def _word_node(axes: Axes, x: float, name: str) -> None:
    _node(axes, (x, 0), name, "lightgrey")
    step = np.array([x, -1.5])
    rim = _RADIUS * step / np.linalg.norm(step)
    arrow(axes, rim + np.array([0, 1.5]), step - 2 * rim, "black")


def word_evidence(words: Sequence[str], evidence: Array, xlabel: str) -> None:
    """Draw each word's evidence as a bar, in the order of the text."""
    axes = panels(1, height=0.8 + 0.22 * len(words))
    axes.barh(
        range(len(words)), evidence, tick_label=words, color=np.where(evidence > 0, RED, BLUE)
    )
    axes.axvline(0, color="black", lw=1)
    axes.set(xlabel=xlabel, ylim=(len(words) - 0.4, -0.6))


def evidence_maps(images: Images, positions: Sequence[Array], evidence: Sequence[Array]) -> None:
    """Mark every patch of each image with its word's evidence: a cross for, a ring against."""
    for axes, image, places, values in zip(
        panels(len(images), height=3.3), images, positions, evidence
    ):
        picture(
            axes, faded(to_grey(image)), f"total evidence {values.sum():+.0f}".replace("-", "−")
        )
        areas, is_for = 16 * np.abs(values).clip(max=3), values > 0
        axes.scatter(*places[is_for].T, s=1.5 * areas[is_for], c=RED, marker="+", lw=1.3)
        axes.scatter(*places[~is_for].T, s=0.5 * areas[~is_for], fc="none", ec=BLUE, lw=0.7)
