"""Lay out panels, and draw images in them."""

import math
from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from matplotlib.ticker import NullLocator
from numpy.typing import ArrayLike

from coursekit.arrays import Array
from coursekit.images import Images, as_batch, as_uint8
from coursekit.plots.style import RED, WIDTH


def panels(columns: int, rows: int = 1, height: float = 3.2, **options: Any) -> Any:
    """Start a figure of the page's width, and return its axes, as `plt.subplots` would."""
    return plt.subplots(rows, columns, figsize=(WIDTH, height), **options)[1]


def picture(
    axes: Axes, image: ArrayLike, title: str | None = None, signed: bool = False, **options: Any
) -> AxesImage:
    """Draw one image, without ticks. Its values are shown as they are, never stretched.

    A `signed` array, such as a difference or a component, is drawn blue where it is negative,
    white at zero and red where it is positive. Other options go to `imshow`.
    """
    defaults: dict[str, Any]
    if signed:
        pixels = np.asarray(image)
        reach = np.abs(pixels).max() if pixels.any() else 1
        defaults = {"cmap": "RdBu_r", "vmin": -reach, "vmax": reach}
    else:
        pixels = as_uint8(image)
        defaults = {"cmap": "gray", "vmin": 0, "vmax": 255}
    drawn = axes.imshow(pixels, **(defaults | options))
    axes.xaxis.set_major_locator(NullLocator())
    axes.yaxis.set_major_locator(NullLocator())
    axes.spines[:].set(visible=True, color="#cccccc")
    if title is not None:
        axes.set_title(title)
    return drawn


def gallery(
    images: Images,
    titles: Sequence[object] | Array = (),
    columns: int | None = None,
    signed: bool | Sequence[bool] = False,
    row_titles: Sequence[str] = (),
) -> Array:
    """Draw images in a grid, and return its axes, `(rows, columns)`.

    `titles` go to the first images, so one row of them heads the columns. `signed` is as in
    `picture`, for all the images or for each.
    """
    images = as_batch(images)
    columns = columns or min(len(images), 8)
    rows = math.ceil(len(images) / columns)
    width = min(WIDTH / columns, 2.4)
    shape = np.shape(images[0])
    title_lines = max((str(title).count("\n") + 1 for title in titles), default=0)
    titled_rows = math.ceil(len(titles) / columns)
    height = rows * width * shape[0] / shape[1] + 0.2 * title_lines * titled_rows
    grid = plt.subplots(rows, columns, figsize=(width * columns, height), squeeze=False)[1]
    for axes, image, is_signed in zip(grid.flat, images, np.broadcast_to(signed, len(images))):
        picture(axes, image, signed=is_signed)
    for axes in grid.flat[len(images) :]:
        axes.set_visible(False)
    for axes, title in zip(grid.flat, titles):
        axes.set_title(str(title), fontsize=9 if columns > 5 else 10)
    for axes, title in zip(grid[:, 0], row_titles):
        axes.set_ylabel(title)
    return grid


def arrow(axes: Axes, start: ArrayLike, step: ArrayLike, colour: str = RED) -> None:
    """Draw an arrow from the point `start` to `start + step`."""
    (x, y), (right, up) = np.asarray(start), np.asarray(step)
    style = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", (x + right, y + up), (x, y), arrowprops=style, annotation_clip=False)
