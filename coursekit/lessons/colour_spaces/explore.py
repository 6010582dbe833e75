"""Widgets for lesson 4, on colour spaces."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.patches import Rectangle, Wedge
from skimage.color import rgb2hsv, rgb2xyz

from coursekit import distances, features, images
from coursekit.arrays import Array
from coursekit.datasets import Spectra
from coursekit.explore.core import Camera, Explorer, Position, choice, panels, slider, steps
from coursekit.lessons.colour_spaces import figures
from coursekit.plots import GREY, picture


def spectrum(cie: Spectra, to_screen: Callable[[Array], Array]) -> Explorer:
    """Mix two humps of light. `to_screen` turns XYZ into stored RGB, adding white if it must."""
    figure, (graph, diagram, patch) = panels(3, height=3.5, width_ratios=[1, 1.2, 0.55])
    graph.set(xlabel="wavelength (nm)", ylabel="power (peak = 1)", xlim=(390, 780), ylim=(0, 1.05))
    figures.xy_diagram(diagram, cie)
    diagram.plot([], [], "o", color="black", label="the light")
    diagram.plot([], [], "s", color="black", mfc="none", ms=9, label="the patch")
    diagram.legend(loc="upper right", borderaxespad=0, handletextpad=0)
    patch.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[], aspect="equal")
    patch.spines[:].set_visible(True)

    def draw(first: int, second: int, share: float, width: int) -> None:
        # The width is the hump's full width at half its height.
        humps = 0.5 ** ((2 * (cie.wavelengths - np.c_[[first, second]]) / width) ** 2)
        power = np.array([1 - share, share]) @ humps
        xyz = power @ cie.matching
        colour = to_screen(xyz)
        graph.fill_between(cie.wavelengths, power / power.max(), color=GREY)
        diagram.plot(*figures.xy(humps @ cie.matching), ".:", color="black", lw=1)
        diagram.plot(*figures.xy(xyz), "o", color="black")
        diagram.plot(*figures.xy(rgb2xyz(colour)), "s", color="black", mfc="none", ms=9)
        diagram.set_title("x = {:.2f}, y = {:.2f}".format(*figures.xy(xyz)))
        patch.add_patch(Rectangle((0, 0), 1, 1, color=colour))
        verdict = "within the gamut" if colour.min() > 0 else "a paler stand-in"
        patch.set_title("{}\n{:.0f}, {:.0f}, {:.0f}".format(verdict, *255 * colour))

    return Explorer(
        figure,
        draw,
        "A spectrum with two humps, its point on the xy diagram, and a patch of its colour. The "
        "point lies on the line between the humps' own points, and wide humps move it to white.",
        first=slider("First hump (nm)", 420, 680, 5, 530),
        second=slider("Second hump (nm)", 420, 680, 5, 630),
        share=slider("Second hump's share", 0, 1, 0.05, 0.6),
        width=slider("Width (nm)", 10, 300, 10, 30),
    )


def channels(photographs: Sequence[Array]) -> Explorer:
    """Show the camera's picture, or one of `photographs`, beside its coordinates in a space."""
    figure, (whole, *parts) = panels(4, height=2.1)

    def draw(frame: Array, space: str) -> None:
        small = frame[::2, ::2]
        picture(whole, small, "picture", interpolation="nearest")
        for axes, (name, values) in zip(parts, _coordinates(small, space).items()):
            colours = "hsv" if name == "hue" else "gray"
            picture(axes, values.clip(0, 1), name, cmap=colours, interpolation="nearest")

    return Explorer(
        figure,
        draw,
        "A photograph, beside a picture of each of its three coordinates in a colour space.",
        frame=Camera(photographs, rate=0.4),
        space=choice("Colour space", ["RGB", "XYZ", "HSV", "rg"], "HSV"),
    )


def _coordinates(image: Array, space: str) -> dict[str, Array]:
    names: Sequence[str] = space
    if space == "HSV":
        names, values = ["hue", "saturation", "value"], rgb2hsv(image)
    elif space == "rg":
        names = ["r", "g", "intensity"]
        values = np.dstack([features.chromaticity(image), image.mean(axis=2) / 255])
    elif space == "XYZ":
        values = rgb2xyz(image)
    else:
        values = image / 255
    return dict(zip(names, np.moveaxis(values, 2, 0)))


def pick_by_hue(image: Array, start: tuple[int, int] | None = None) -> Explorer:
    """Click a pixel, and keep those of about its hue that are saturated enough.

    `start` is the first pixel's column and row. It is the middle one if left out.
    """
    image = images.as_uint8(images.to_rgb(image))
    hues, saturations, _ = np.moveaxis(rgb2hsv(image), 2, 0)
    figure, (whole, wheel, kept) = panels(3, height=2.9, width_ratios=[1, 1.15, 1])
    picture(whole, image)
    figures.hue_wheel(wheel)

    def draw(place: tuple[int, int], reach: float, palest: float) -> None:
        hue, saturation = hues[place[::-1]], saturations[place[::-1]]
        whole.plot(*place, "o", ms=9, mfc="white", mec="black")
        whole.set_title(f"hue {hue:.2f}, saturation {saturation:.2f}")
        wheel.plot(*figures.on_wheel(hue, saturation), "o", mfc="white", mec="black")
        gaps = distances.circular([[hue]], hues.reshape(-1, 1)).reshape(hues.shape)
        chosen = (gaps <= reach) & (saturations >= palest)
        turn = 360 * (hue - reach), 360 * (hue + reach)
        wheel.add_patch(Wedge((0, 0), 1, *turn, width=1 - palest, fill=False, lw=2))
        shown = np.where(chosen[..., None], image, np.uint8(70))
        picture(kept, shown, f"{chosen.mean():.0%} of the pixels", interpolation="nearest")

    middle = image.shape[1] // 2, image.shape[0] // 2
    return Explorer(
        figure,
        draw,
        "A photograph with one pixel marked, a colour wheel with a sector round that pixel's hue, "
        "and the same picture with only the pixels whose colours lie in that sector.",
        place=Position("Pixel", whole, start or middle, step=1),
        reach=slider("Reach either way", 0.01, 0.25, 0.01, 0.04),
        palest=slider("Least saturation", 0, 0.9, 0.05, 0.3),
    )


def lamp(image: Array, mask: Array, photograph: Callable[..., Array]) -> Explorer:
    """Change the lamp, and watch an object's RGB and rg histograms.

    `photograph(image, lamp, glare)` returns the `uint8` picture under another lamp.
    """
    figure, (view, graph, triangle) = panels(3, height=3.1, width_ratios=[0.8, 1.25, 1])
    edges = np.arange(0, 257, 8)
    for name, (colour, line) in zip("RGB", figures.CHANNEL_STYLES):
        graph.plot([], [], line, color=colour, label=name)
    graph.set(xlabel="stored value", ylabel="share of the pixels", xlim=(0, 256), ylim=(0, 1))
    graph.legend(loc="upper center", ncols=3, columnspacing=1)
    graph.set_title("R, G and B histograms")
    centres, colours = features.colour_bin_centres(32, "rg"), features.colour_bin_colours(32, "rg")
    before = features.colour_histogram(image, 32, "rg", mask)
    figures.rg_triangle(triangle)
    triangle.scatter(*centres.T, 900 * before, "none", edgecolors="black", lw=0.7, zorder=3)
    triangle.plot([], [], "o", color="black", mfc="none", label="at the start")
    triangle.legend(loc="upper right", borderaxespad=0, handletextpad=0)
    triangle.set_title("rg histogram")

    def draw(brightness: float, warmth: float, glare: float) -> None:
        light = brightness * np.array([min(1, 4**warmth), 2 ** -abs(warmth), min(1, 4**-warmth)])
        taken = photograph(image, light, glare)
        picture(view, taken, interpolation="nearest")
        for channel, (colour, line) in zip(taken[mask].T, figures.CHANNEL_STYLES):
            shares = np.bincount(channel // 8, minlength=32) / len(channel)
            graph.plot(edges[:-1] + 4, shares, line, color=colour, lw=2)
        now = features.colour_histogram(taken, 32, "rg", mask)
        filled = now > 0
        triangle.scatter(*centres[filled].T, 900 * now[filled], 0.85 * colours[filled], lw=0)

    return Explorer(
        figure,
        draw,
        "A product under a lamp that you control, beside its R, G and B histograms and its rg "
        "histogram.",
        still={"brightness": 0.35},
        brightness=steps("Light (times)", [0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.7, 1, 2, 4, 8], 1),
        warmth=slider("Bluer or redder", -1, 1, 0.1, 0),
        glare=slider("Glare", 0, 0.4, 0.02, 0),
    )
