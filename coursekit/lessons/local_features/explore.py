"""Widgets for lesson 9, on local features."""

import numpy as np

from coursekit import challenges, features, images
from coursekit.arrays import Array
from coursekit.explore.core import Explorer, Position, panels, slider
from coursekit.plots import ORANGE, SKY, picture
from coursekit.plots.descriptors import cell_borders, gradient_arrows, stars
from coursekit.plots.marks import faded, outline_regions


def patch_inspector(image: Array, start: tuple[int, int] | None = None) -> Explorer:
    """Point at a patch, and see its gradients, its cells' votes and its 128 numbers."""
    grey = images.to_grey(image)
    height, width = grey.shape
    figure, (scene, arrows, cells, row) = panels(4, height=2.7, width_ratios=[1.7, 1, 1, 1])
    picture(scene, image)
    picture(arrows, np.ones((16, 16)), "gradients")
    picture(cells, np.ones((16, 16)), "votes in each cell")
    cell_borders(cells)
    row.set(xlim=(0, 128), ylim=(0, 0.5), xlabel="entry", ylabel="value", xticks=[0, 64, 128])
    row.set_box_aspect(1)

    def draw(place: tuple[int, int]) -> None:
        x, y = place
        outline_regions(scene, features.Regions.squares([x - 0.5, y - 0.5], 16), ORANGE, 2)
        scene.set_title(f"x = {x}, y = {y}")
        patch = grey[y - 8 : y + 8, x - 8 : x + 8]
        picture(arrows, faded(patch))
        gradient_arrows(arrows, patch)
        found = features.dense_sift(patch)
        row.set_title("descriptor" if found else "a blank patch")
        for descriptor in found.descriptors:
            stars(cells, descriptor)
            row.stairs(descriptor, fill=True, color=SKY)

    return Explorer(
        figure,
        draw,
        "A photograph with one patch outlined, an arrow at each of the patch's pixels, a star of "
        "votes in each of its sixteen cells, and the same votes as 128 bars.",
        place=Position("Patch", scene, start or (width // 2, height // 2), step=1, margin=8),
    )


def changing_patch(grey: Array, centre: tuple[float, float]) -> Explorer:
    """Move, dim or turn a patch, and see how far its pixels and its SIFT descriptor change."""

    def look(shift: int, brightness: float, angle: int) -> tuple[Array, Array]:
        around = features.cut_patches(grey, features.Regions.squares([centre], 48), 48)[0]
        changed = brightness * challenges.shift(challenges.rotate(around, angle), shift)
        middle = features.Regions.squares([[23.5, 23.5]], 16)
        return changed[16:32, 16:32], features.describe_sift(changed, middle).descriptors[0]

    first_patch, first_descriptor = look(0, 1, 0)
    figure, (left, middle, right) = panels(3, height=3)
    picture(left, first_patch, "the original patch")
    picture(middle, np.ones((16, 16)))
    cell_borders(right)
    stars(right, first_descriptor, SKY, 5)
    right.set_xlabel("thick: original. thin: changed")
    right.spines[:].set_visible(False)

    def draw(shift: int, brightness: float, angle: int) -> None:
        patch, descriptor = look(shift, brightness, angle)
        picture(middle, patch, f"pixels: correlation {_correlation(patch, first_patch):.2f}")
        stars(right, descriptor, "black", 1.3)
        right.set_title(f"SIFT: correlation {_correlation(descriptor, first_descriptor):.2f}")

    return Explorer(
        figure,
        draw,
        "A patch, a changed copy, and their two SIFT descriptors drawn as stars. Each is "
        "scored against the original.",
        still={"shift": 2},
        shift=slider("Shift (pixels)", 0, 8, 1, 0),
        brightness=slider("Brightness", 0.2, 1, 0.1, 1),
        angle=slider("Turn (degrees)", 0, 90, 5),
    )


def _correlation(first: Array, second: Array) -> float:
    return np.corrcoef(first.ravel(), second.ravel())[0, 1]
