"""The widget for lesson 0."""

import numpy as np

from coursekit.arrays import Array
from coursekit.explore.core import Explorer, panels, slider
from coursekit.plots import picture


def brighten(image: Array) -> Explorer:
    """Add a number to every pixel of a `uint8` image, carelessly and carefully."""
    figure, (careless, careful) = panels(2, height=3.4)

    def draw(amount: int) -> None:
        wrapped = image + np.uint8(amount)
        clipped = ((image + float(amount)) / 255).clip(0, 1)
        title = f"as uint8: {np.mean(wrapped < image):.0%} wrapped around"
        # Enlarging grey levels is quicker than enlarging the colours that they are turned into.
        picture(careless, wrapped, title, interpolation_stage="data")
        picture(careful, clipped, "as floats, stopping at white", interpolation_stage="data")

    return Explorer(
        figure,
        draw,
        "A face with a number added to every pixel in two ways: as uint8, and as floats.",
        still={"amount": 70},
        amount=slider("Add to every pixel", 0, 200, 2, 0),
    )
