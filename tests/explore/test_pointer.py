import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from coursekit.explore.core import Box, Explorer, Paint, Pick, Points, Position, panels
from coursekit.explore.core.controls import InputError
from tests.lessons.drive_widgets import drive, stroke

PLANE = panels(1)[1]
PLANE.set(xlim=(0, 10), ylim=(-100, 100))
PICTURE = panels(1)[1]
PICTURE.imshow(np.zeros((50, 100)))
PICTURE.apply_aspect()

places = st.lists(st.tuples(st.floats(-1, 2), st.floats(-1, 2)), min_size=1, max_size=4)
keys = st.lists(st.tuples(st.sampled_from(["ArrowUp", "ArrowLeft", "ArrowRight"]), st.booleans()))


def test_points_are_dragged_added_and_removed_with_their_classes():
    start = np.array([[1.0, 0], [9, 0]])
    control = Points("Points", PLANE, start, labels=[0, 1], classes=["a", "b"], most=3)
    assert_allclose(stroke(control, (0.11, 0.5), (0.2, 0.75))[0], [[2, 50], [9, 0]])
    control.on_tool(1)
    points, labels = stroke(control, (0.5, 0))
    assert_allclose(points[2], [5, -100])
    assert list(labels) == [0, 1, 1]
    with pytest.raises(InputError, match="room for 3"):
        stroke(control, (0.5, 1))
    control.on_tool(2)
    assert_allclose(stroke(control, (0.9, 0.5), (0, 0))[0], [[2, 50], [5, -100]])
    with pytest.raises(InputError, match="at least 1"):
        stroke(control, (0.5, 0))
    control.on_reset()
    assert_array_equal(control.value[0], [[1, 0], [9, 0]])


def test_a_fixed_number_of_points_can_only_be_dragged():
    control = Points("Centres", PLANE, [[1, 0], [9, 0]], least=2, most=2)
    control.on_key("Enter")
    assert_allclose(stroke(control, (0.7, 0.5), (0.6, 0.5)), [[1, 0], [6, 0]])


def test_points_can_all_be_removed_and_added_again_by_keys():
    control = Points("Points", PLANE, [[1, 0]], least=0)
    for key in "Delete", "Delete", "n", "ArrowUp":
        control.on_key(key)
    assert control.value.shape == (0, 2) and control.state()["spoken"] == "No points"
    control.on_key("Enter")
    assert_allclose(control.value, [[5, 0]], atol=0.2)


def test_a_position_on_a_picture_is_a_column_and_a_row():
    control = Position("Patch", PICTURE, (20, 20), step=1, margin=4)
    assert stroke(control, (0.305, 0.79)) == (30, 10)
    control.on_key("ArrowUp")
    assert control.value == (30, 9) and type(control.value[0]) is int
    assert stroke(control, (2, -1)) == (95, 45)


def test_a_logarithmic_axis_is_followed():
    axes = panels(1)[1]
    axes.set(xscale="log", xlim=(1, 100), ylim=(0, 1))
    assert_allclose(stroke(Position("Place", axes, (1, 0)), (0.5, 0.5)), (10, 0.5))


def test_the_nearest_place_is_picked_and_an_arrow_goes_that_way_on_the_screen():
    control = Pick("Keypoint", PICTURE, [[10, 10], [10, 40], [80, 12]])
    assert stroke(control, (0.2, 0.1)) == 1
    for key, expected in ("ArrowUp", 0), ("ArrowUp", 0), ("ArrowRight", 2), ("n", 0):
        control.on_key(key)
        assert control.value == expected


def test_a_box_is_drawn_from_any_corner_and_a_click_moves_it():
    control = Box("Box", PICTURE, (0, 0, 10, 10))
    assert stroke(control, (0.6, 0.2), (0.2, 0.8)) == (20, 10, 60, 40)
    assert stroke(control, (0.7, 0.5), (0.701, 0.5)) == (50, 10, 90, 40)
    assert stroke(control, (0, 0), (1, 1)).cut(np.zeros((50, 100))).shape == (50, 100)


@given(places, keys)
def test_a_box_stays_inside_the_picture_and_is_never_too_small(route, presses):
    control = Box("Box", PICTURE, (0, 0, 10, 10), least=6)
    stroke(control, *route)
    for key, shift in presses:
        control.on_key(key, shift)
    left, top, right, bottom = control.value
    assert 0 <= left <= right - 6 <= 94 and 0 <= top <= bottom - 6 <= 44


def test_a_quick_stroke_leaves_no_gap_and_can_be_erased():
    control = Paint("Cover", PICTURE, np.zeros((50, 100)), radius=2.1)
    route = (0.105, 0.79), (0.905, 0.79)
    mask = stroke(control, *route)
    assert mask[8:13, 10:91].all() and mask.sum() == 5 * 81 + 2 * 4
    control.on_tool(1)
    assert not stroke(control, *route).any() and mask.any()


@pytest.mark.parametrize("is_drawn", [True, False])
@pytest.mark.parametrize(
    "make",
    [
        lambda axes: Points("Points", axes, [[1, 1], [5, 5], [7, 2]]),
        lambda axes: Position("Place", axes, (5, 5)),
        lambda axes: Pick("Place", axes, [[1, 1], [5, 5], [9, 1]]),
        lambda axes: Box("Box", axes, (1, 1, 5, 5)),
        lambda axes: Paint("Paint", axes, np.zeros((10, 10)), radius=1),
    ],
)
def test_driving_finds_a_pointer_that_does_nothing(make, is_drawn):
    figure, axes = panels(1, height=1)
    axes.imshow(np.zeros((10, 10)))

    def draw(value):
        axes.set_title(f"{np.sum(value):.1f}" if is_drawn else "the same")

    explorer = Explorer(figure, draw, "A sum.", value=make(axes))
    if is_drawn:
        drive(explorer)
    else:
        with pytest.raises(AssertionError, match="value does not change"):
            drive(explorer)
