"""Figures for lesson 12: the graphical model, and evidence drawn on images."""

from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.patches import Circle, Rectangle

from coursekit.arrays import Array
from coursekit.images import Images, to_grey
from coursekit.plots.marks import faded, spread
from coursekit.plots.pictures import arrow, panels, picture

_RADIUS = 0.36
# Evidence is smoothed over neighbouring patches, and its colour is full at ±2.
_SHADES = ScalarMappable(Normalize(-2, 2), colormaps["RdBu_r"])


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


def tinted(image: Array, positions: Array, evidence: Array) -> Array:
    """Return a pale copy of an image, red where its patches speak for, and blue where against."""
    reach = max(image.shape[:2]) / 45
    colours = _SHADES.to_rgba(spread(image.shape, positions, evidence, reach))
    return colours[..., :3] * faded(0.2 + 0.8 * to_grey(image))


def evidence_key(axes: Axes, against: str, in_favour: str) -> None:
    """Put the scale of `tinted` beside a panel."""
    key = axes.figure.colorbar(_SHADES, ax=axes, shrink=0.8, label="evidence of a patch")
    key.set_ticks([-2, 0, 2], labels=[f"−2: {against}", "0", f"+2: {in_favour}"])


def verdict(total: float, needed: float) -> str:
    """Say whether the total evidence is enough to outweigh the prior."""
    return f"total {total:+.0f}: {'yes' if total > needed else 'no'}".replace("-", "−")


def evidence_maps(
    images: Images, positions: Sequence[Array], evidence: Sequence[Array], needed: float = 0
) -> None:
    """Tint each image by its evidence. The answer is yes if the total is above `needed`."""
    row = np.atleast_1d(panels(len(images), height=2.9))
    for axes, image, places, values in zip(row, images, positions, evidence):
        picture(axes, tinted(image, places, values), verdict(values.sum(), needed))
    evidence_key(row[-1], "no", "yes")
