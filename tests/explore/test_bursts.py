import numpy as np
import pytest
from numpy.testing import assert_array_equal

from coursekit import datasets
from coursekit.explore import Bursts
from tests.lessons.drive_widgets import act, noise

EXAMPLE = datasets.Dataset("Example", np.zeros((1, 8, 8)), np.array(["a"]), np.array([0]))


@pytest.fixture
def bursts():
    clip = [np.roll(noise(24, 32), shift, axis=1) for shift in range(30)]
    return Bursts(EXAMPLE, clip, length=3, interval=0)


def record(bursts, name, then=("play",) * 4):
    """All in one message, so that a busy machine cannot make a break between frames."""
    events = [{"control": "camera", "action": "play"}]
    events += [{"control": "name", "action": "type", "text": name}]
    events += [{"control": "record", "action": "click"}]
    return bursts.respond(events + [{"control": "camera", "action": action} for action in then])


def test_each_burst_is_a_group_and_a_name_typed_again_is_the_same_class(bursts):
    assert bursts.dataset is EXAMPLE
    for name in "red mug", "book", " Red  mug", "mistake":
        record(bursts, name)
    assert "red mug 2, book 1." in act(bursts, "undo", "click")["status"]
    data = bursts.dataset
    assert data.images.shape == (9, 240, 320, 3) and len(np.unique(data.images, axis=0)) == 9
    assert list(data.labels) == ["red mug"] * 3 + ["book"] * 3 + ["red mug"] * 3
    assert list(data.groups) == [0, 0, 0, 1, 1, 1, 2, 2, 2]


def test_a_burst_ends_when_the_camera_stops(bursts):
    record(bursts, "mug", then=("play", "stop", "play", "stop"))
    assert len(bursts.dataset) == 2
    assert "turn the camera on" in act(bursts, "record", "click")["problem"]


@pytest.mark.parametrize("name", ["", "  ", "../mug", "a/b", ".hidden"])
def test_a_name_must_suit_a_folder(bursts, name):
    assert "name the class" in record(bursts, name)["problem"]
    assert bursts.dataset is EXAMPLE


def test_saved_bursts_load_with_their_labels_and_groups(bursts, tmp_path):
    for name in "book", "book", "mug", "mug":
        record(bursts, name)
    bursts.save(tmp_path)
    loaded = datasets.from_folder(tmp_path)
    assert_array_equal(loaded.images, bursts.dataset.images)
    assert_array_equal(loaded.labels, bursts.dataset.labels)
    assert len(set(zip(loaded.groups, bursts.dataset.groups))) == len(set(loaded.groups)) == 4
