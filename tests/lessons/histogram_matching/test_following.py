import re

import numpy as np

from coursekit import datasets
from coursekit.lessons.histogram_matching import explore


def test_the_ring_stays_on_the_red_jacket():
    clip = datasets.load("red_jacket")
    widget = explore.follow(clip)
    is_red = []
    for image in clip.images:
        frame = widget.controls["frame"].fit(image)
        widget.render(frame=frame)
        x, y = map(int, re.findall(r"\d+", widget.frames.titles[0]))
        red, green, _ = frame[max(y - 4, 0) : y + 5, max(x - 4, 0) : x + 5].mean(axis=(0, 1))
        is_red.append(red > 1.5 * green)
    # The sign hides the jacket for a moment.
    assert np.mean(is_red) > 0.85


def test_a_frame_without_the_colours_gets_no_ring():
    widget = explore.follow(datasets.load("red_jacket"))
    widget.render(frame=np.full((240, 320, 3), (0, 255, 0), np.uint8))
    assert widget.frames.titles[0] == "none of those colours"
