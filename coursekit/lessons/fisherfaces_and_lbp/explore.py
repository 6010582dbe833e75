"""Widgets for lesson 13, on Fisher's discriminant, local binary patterns and robust PCA."""

from functools import cache

import numpy as np

from coursekit import challenges, features, images
from coursekit.arrays import Array
from coursekit.explore.core import Explorer, Position, panels, slider, steps, tick
from coursekit.lessons.fisherfaces_and_lbp import figures
from coursekit.plots import BLUE, GREY, ORANGE, picture
from coursekit.plots.marks import box


def separating_line(points: Array, labels: Array) -> Explorer:
    """Turn a line through two classes, and watch the gap, the spread and Fisher's ratio."""
    mean = points.mean(axis=0)
    angles = np.arange(181)
    directions = np.array([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    first, second = ((points[labels == name] - mean) @ directions for name in np.unique(labels))
    gaps = (first.mean(axis=0) - second.mean(axis=0)) ** 2
    ratios = gaps / (len(first) * first.var(axis=0) + len(second) * second.var(axis=0))

    figure, (plane, line, graph) = panels(3, height=3.2)
    figures.two_people(plane, points, labels)
    line.set(xlim=(-0.6, 0.6), ylim=(-0.5, 1.5), xlabel="position along the line")
    line.set_yticks([0, 1], np.unique(labels), rotation=90, va="center")
    graph.plot(angles, gaps / gaps.max(), "--", color=GREY, label="squared gap")
    graph.plot([], [], "o-", color="black", label="Fisher's ratio")
    graph.set(xlabel="angle (degrees)", ylabel="share of its largest value", ylim=(0, 1.35))
    graph.set(xticks=range(0, 181, 45), yticks=[0, 0.5, 1])
    graph.legend(loc="upper left", labelspacing=0.1, borderaxespad=0)

    def draw(angle: int, answer: bool) -> None:
        plane.axline(mean, mean + directions[:, angle], color="black", lw=1)
        for row, (positions, style, colour) in enumerate(
            [(first, "o", BLUE), (second, "s", ORANGE)]
        ):
            heights = row + np.linspace(-0.25, 0.25, len(positions))
            line.plot(positions[:, angle], heights, style, color=colour, ms=3)
        line.set_title(f"J = {ratios[angle]:.3f}")
        graph.plot(angle, ratios[angle] / ratios.max(), "o", color="black")
        if answer:
            graph.plot(angles, ratios / ratios.max(), color="black")

    return Explorer(
        figure,
        draw,
        "A line turns through two long, thin classes. Beside it are their positions along the "
        "line, and a graph of the gap between their means and of Fisher's ratio.",
        angle=slider("Angle (degrees)", 0, 180, 1, 45),
        answer=tick("Show the ratio at every angle"),
    )


def pick_a_pixel(face: Array) -> Explorer:
    """Point at a pixel, and see its neighbours, their bits and its code."""
    face = images.as_uint8(face)
    codes = features.lbp_codes(face)
    worth = np.array([[8, 4, 2], [16, 0, 1], [32, 64, 128]])

    figure, (whole, near, bits) = panels(3, height=2.9)
    picture(whole, face, "click a pixel")
    picture(near, face[:3, :3], "it and its neighbours").remove()
    picture(bits, face[:3, :3]).remove()

    def draw(place: tuple[int, int]) -> None:
        column, row = place
        patch = face[row - 1 : row + 2, column - 1 : column + 2]
        earned = worth * (patch >= patch[1, 1])
        box(whole, (row - 1, column - 1, 3, 3), colour=ORANGE)
        near.imshow(patch, "gray", vmin=0, vmax=255, interpolation="nearest")
        bits.imshow(
            np.where(worth, earned > 0, 0.5), "gray", vmin=0, vmax=1, interpolation="nearest"
        )
        for (y, x), value in np.ndenumerate(patch):
            ink = "white" if value < 128 else "black"
            near.text(x, y, str(value), ha="center", va="center", color=ink)
            if earned[y, x]:
                bits.text(x, y, str(earned[y, x]), ha="center", va="center")
        bits.set_title(f"code {codes[row, column]}")

    return Explorer(
        figure,
        draw,
        "A face with one pixel marked, the grey levels of it and its eight neighbours, and the "
        "worth of each neighbour that is at least as bright. Those add up to the code.",
        place=Position("Pixel", whole, (17, 20), step=1, margin=1),
    )


def steady_codes(face: Array) -> Explorer:
    """Change a photograph, and see which pixels' local binary patterns change with it."""
    # Whole grey levels are far enough apart that rounding cannot reorder them.
    face = images.to_grey(images.as_uint8(face))
    original = features.lbp_codes(face)
    grain = np.random.default_rng(0).normal(size=face.shape)

    figure, (seen, coded, moved) = panels(3, height=3.2)
    for axes, title in (
        (seen, "the photograph"),
        (coded, "its codes, as grey levels"),
        (moved, None),
    ):
        picture(axes, face, title).remove()

    def draw(brightness: float, gamma: float, side: float, noise: float) -> None:
        lit = challenges.relight(face**gamma, brightness / (1 + side), side)
        changed = (lit + noise * grain).clip(0, 1)
        codes = features.lbp_codes(changed)
        for axes, pixels in (seen, changed), (coded, codes), (moved, 0.9 * (codes == original)):
            axes.imshow(images.as_uint8(pixels), "gray", vmin=0, vmax=255, interpolation="nearest")
        moved.set_title(f"changed codes, in black: {np.mean(codes != original):.0%}")

    return Explorer(
        figure,
        draw,
        "A face, its codes, and a map of the codes that have changed. Making the face much "
        "darker, by brightness and gamma, changes none.",
        still={"brightness": 0.6, "gamma": 1.6},
        brightness=slider("Brightness", 0.1, 1, 0.05, 1),
        gamma=slider("Gamma", 0.4, 2.5, 0.1, 1),
        side=slider("Lamp to the side", 0, 0.9, 0.05),
        noise=slider("Noise", 0, 0.05, 0.005),
    )


def error_price(spoilt: Array) -> Explorer:
    """Change robust PCA's penalty, and see how it splits the first of a stack of images."""
    rows = images.as_rows(spoilt)

    @cache
    def split(factor: float) -> tuple[Array, Array, int]:
        low_rank, sparse = features.robust_pca(rows, factor / max(rows.shape) ** 0.5)
        return low_rank[0].copy(), sparse[0].copy(), np.linalg.matrix_rank(low_rank, 1e-2)

    factors = [0.1, 0.3, 1, 3, 5, 10]
    for factor in factors:
        split(factor)

    figure, (whole, simple, errors) = panels(3, height=3)
    picture(whole, spoilt[0], "a row of X")
    picture(simple, spoilt[0]).remove()
    picture(errors, spoilt[0], "its row of S").remove()

    def draw(factor: float) -> None:
        low_rank, sparse, rank = split(factor)
        picture(simple, low_rank.reshape(spoilt[0].shape).clip(0, 1), f"its row of L (rank {rank})")
        picture(errors, sparse.reshape(spoilt[0].shape), signed=True, vmin=-1, vmax=1)

    return Explorer(
        figure,
        draw,
        "A spoilt face, split into a clean face and the damage, at a chosen price for errors.",
        factor=steps("λ, times the usual", factors, 1),
    )
