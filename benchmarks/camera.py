"""Frames a second from the camera to the screen: `python -m benchmarks.camera`.

Chromium's fake camera pans over a photograph at 30 frames a second. Each frame goes to the kernel,
is recognised at 320 × 240, and comes back drawn under its answer. The page counts the pictures.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import skimage.data

from benchmarks.tables import table
from coursekit import images, pipelines, plots
from coursekit.arrays import Array
from coursekit.explore.core import Camera, Explorer, panels

LEAST_RATE, SECONDS = 15, 10
RECOGNISERS = ["colour_histogram", "keypoints", "bag_of_words"]
THINGS = {"cat": "chelsea", "cup": "coffee", "astronaut": "astronaut"}

_COUNT = """(picture, seconds) => new Promise(resolve => {
    let frames = 0;
    picture.addEventListener('load', () => frames++);
    setTimeout(() => resolve(frames / seconds), 1000 * seconds);
})"""


def views(thing: str, offsets: range) -> list[Array]:
    """Frames of 320 × 240, cut from a photograph at these distances from its corner."""
    photograph = images.as_uint8(images.resize(getattr(skimage.data, THINGS[thing])(), (300, 400)))
    return [photograph[offset : offset + 240, offset : offset + 320] for offset in offsets]


def live(recogniser: str) -> Explorer:
    """Learn each thing from three views, and name what the camera sees."""
    seen = [view for thing in THINGS for view in views(thing, range(0, 61, 30))]
    model = getattr(pipelines, recogniser)().fit(seen, np.repeat(list(THINGS), 3))
    figure, axes = panels(1, height=2.8)

    def draw(frame: Array) -> None:
        plots.picture(axes, frame, f"I see: {model.predict([frame])[0]}")

    return Explorer(figure, draw, "The camera's view, and its name.", frame=Camera(seen[:3]))


def cell(recogniser: str) -> str:
    """The source of a cell that shows `live`, in a kernel that runs in any folder."""
    root = str(Path(__file__).parents[1])
    imports = f"import sys; sys.path.append({root!r})\nfrom benchmarks.camera import live"
    return f"{imports}\nlive({recogniser!r})"


def main() -> None:
    from tools import browser  # The kernel imports this file too, and needs no browser.

    rates = {}
    with tempfile.TemporaryDirectory() as folder, browser.lab(Path(folder)) as page:
        browser.film(Path(folder), views("cup", range(1, 60)))
        browser.in_front(page, "00_start_here.ipynb")
        for name in RECOGNISERS:
            widget = browser.run_in_new_cell(page, cell(name))
            widget.get_by_role("button", name="Turn the camera on").click()
            widget.get_by_text("I see: cup").wait_for()
            rates[name] = widget.get_by_role("img").evaluate(_COUNT, SECONDS)
            widget.get_by_role("button", name="Turn the camera off").click()
    rows = [[name, f"{rate:.1f}"] for name, rate in rates.items()]
    print(table(["Recogniser", "Frames a second"], rows))
    sys.exit(min(rates.values()) < LEAST_RATE)


if __name__ == "__main__":
    main()
