"""Still figures. What lessons share is here; a lesson's own figures are in its own folder.

These functions draw, and `show` then displays the figure with its description.
"""

from coursekit.plots.matches import verified
from coursekit.plots.output import show
from coursekit.plots.pictures import arrow, gallery, panels, picture
from coursekit.plots.scores import (
    accuracy_bars,
    accuracy_curves,
    confusion,
    fold_curves,
    scoreboard,
)
from coursekit.plots.style import (
    BLUE,
    COLOURS,
    GREEN,
    GREY,
    MARKERS,
    ORANGE,
    PINK,
    RED,
    SKY,
    use_course_style,
)

__all__ = [
    "BLUE",
    "COLOURS",
    "GREEN",
    "GREY",
    "MARKERS",
    "ORANGE",
    "PINK",
    "RED",
    "SKY",
    "accuracy_bars",
    "accuracy_curves",
    "arrow",
    "confusion",
    "fold_curves",
    "gallery",
    "panels",
    "picture",
    "scoreboard",
    "show",
    "use_course_style",
    "verified",
]
