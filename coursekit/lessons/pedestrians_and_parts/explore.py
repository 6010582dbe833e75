"""Widgets for lesson 15, on pedestrians and parts."""

import numpy as np

from coursekit.arrays import Array
from coursekit.explore.core import Explorer, Paint, Position, panels, slider
from coursekit.images import to_grey
from coursekit.lessons.pedestrians_and_parts import detector, figures, scenes
from coursekit.models import CentreVoting
from coursekit.plots import ORANGE, picture
from coursekit.plots.marks import box


def one_window(model: detector.Detector, frame: Array, start: Array) -> Explorer:
    """Move a window from the box `start`, and see its HOG and each block's part in its score."""
    figure, (scene, window, edges, evidence) = panels(4, height=3.3, width_ratios=[3.6, 1, 1, 1])
    picture(scene, to_grey(frame))
    picture(window, np.ones(detector.WINDOW), "window")
    figures.stroke_panel(edges, model.template.shape, "its HOG")
    figures.stroke_panel(evidence, model.template.shape, "red: for")
    rim = slice(detector.CELL, -detector.CELL)

    def draw(middle: tuple[float, float], height: int) -> None:
        size = np.multiply(detector.PERSON[2:], height / detector.PERSON[2])
        place = np.concatenate([middle[::-1] - size / 2, size])
        crop = detector.cut(frame, place)
        blocks = detector.hog(crop)[1:-1, 1:-1]
        parts = (blocks * model.template).sum(axis=2)
        box(scene, place, colour=ORANGE)
        scene.set_title(f"score {parts.sum() + model.bias:+.1f}")
        picture(window, crop[rim, rim], interpolation="nearest")
        figures.strokes(edges, figures.by_orientation(blocks))
        picture(evidence, parts, signed=True, vmin=-0.2, vmax=0.2, interpolation="nearest")

    y, x = start[:2] + start[2:] / 2
    return Explorer(
        figure,
        draw,
        "A box on a street scene, beside the window that it cuts out, the window's HOG, and a map "
        "of the blocks that raise and lower its score.",
        middle=Position("Window", scene, (round(x), round(y)), step=1),
        height=slider("Height (pixels)", 50, 150, 1, round(start[2])),
    )


def voting(model: CentreVoting, scene: scenes.Scene) -> Explorer:
    """Paint over part of a grey scene, and watch the votes for its centre."""
    image, centre = scene
    figure, (left, right) = panels(2, height=3.6)
    picture(left, np.ones(image.shape))
    picture(right, np.ones(image.shape), "the tally: darker is more votes")

    def draw(hidden: Array) -> None:
        painted = np.where(hidden, 0.5, image)
        votes = model.votes(painted)
        figures.election(left, right, painted, votes)
        miss = np.linalg.norm(votes.winner - centre)
        left.set_title("no votes" if np.isnan(miss) else f"winner: {miss:.0f} px from the centre")

    return Explorer(
        figure,
        draw,
        "A person in a street, with lines from patches to the centre that they voted for, beside "
        "a map of all the votes.",
        hidden=Paint("Hide", left, np.zeros(image.shape, bool), radius=7),
    )
