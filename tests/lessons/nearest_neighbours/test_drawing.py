import numpy as np

from coursekit import datasets
from coursekit.lessons.nearest_neighbours import explore


def test_a_small_seven_in_a_corner_is_read_only_once_it_is_centred():
    digits = datasets.load("digits")
    widget = explore.draw_digit(digits, 3, digits.images[0])
    pen = widget.controls["ink"]
    pen.on_clear()
    pen.press(np.array([8, 10]), 0)
    for place in [45, 10], [22, 60]:
        pen.drag(np.array(place))

    widget.render(ink=pen.value)
    assert widget.frames.titles[-1].endswith("Read as 7")
    widget.render(ink=pen.value, as_drawn=True)
    assert not widget.frames.titles[-1].endswith("Read as 7")
