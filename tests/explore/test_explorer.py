import base64
import io

import numpy as np
import pytest
from PIL import Image

from benchmarks.interact_rival import figure_maker
from coursekit.explore.core import Explorer, panels, slider
from tests.lessons.drive_widgets import drive


def widget(height_of, **options):
    figure, axes = panels(1)
    axes.set(xlim=(-1, 1), ylim=(0, 10), xlabel="x")

    def draw(level):
        axes.bar([0], [height_of(level)])
        axes.set_title(f"height {height_of(level)}")

    return Explorer(figure, draw, "A bar.", level=slider("Level", 1, 9, value=5), **options)


def still(explorer):
    data, _ = explorer._repr_mimebundle_()
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(data["image/png"])))).astype(int)


def test_a_frame_is_what_matplotlib_would_draw_afresh():
    explorer = widget(lambda level: level)
    for level in 9, 2:
        explorer.controls["level"].value = level
    figure, axes = panels(1)
    axes.set(xlim=(-1, 1), ylim=(0, 10), xlabel="x", title="height 2")
    axes.bar([0], [2])
    afresh = io.BytesIO()
    figure.savefig(afresh, format="png")
    differs = np.abs(still(explorer) - np.asarray(Image.open(afresh).convert("RGB"))) > 8
    # Only the piece of axis that the bar now covers may differ.
    assert differs.any(axis=(1, 2)).sum() <= 2


def test_a_still_picture_stands_in_for_the_widget():
    data, metadata = widget(abs)._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= set(data)
    assert data["text/plain"] == metadata["image/png"]["alt"] == "A bar."


def test_a_slow_widget_says_so_while_it_works():
    explorer, seen = widget(abs, slow=True), []
    explorer.picture.observe(lambda _: seen.append(explorer.status.value), "value")
    explorer.controls["level"].value = 2
    assert "Working" in seen[0]
    assert explorer.status.value == ""


def test_an_error_reaches_the_screen_and_the_widget_recovers():
    explorer = widget(lambda level: 9 / (9 - level))
    first = explorer.picture.value
    with pytest.raises(ZeroDivisionError):
        drive(explorer)
    assert "division by zero" in explorer.status.value
    explorer.controls["level"].value = 5
    assert (explorer.picture.value, explorer.status.value) == (first, "")


def test_driving_finds_a_control_that_does_nothing():
    with pytest.raises(AssertionError, match="level does not change"):
        drive(widget(lambda level: 3))


def test_the_benchmarks_rival_draws_the_same_picture_on_a_new_figure():
    explorer = widget(lambda level: level)
    make = figure_maker(explorer)
    figures = [make(level=9), make(level=2)]
    explorer.controls["level"].value = 2
    assert figures[0] is not figures[1]
    afresh = io.BytesIO()
    figures[1].savefig(afresh, format="png")
    differs = np.abs(still(explorer) - np.asarray(Image.open(afresh).convert("RGB"))) > 8
    assert differs.any(axis=(1, 2)).sum() <= 2
