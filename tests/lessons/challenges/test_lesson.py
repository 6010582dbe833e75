"""The images that lesson 1 makes for itself."""

import numpy as np
from skimage import data

from coursekit import datasets, images
from coursekit.challenges import spoil
from coursekit.lessons.challenges.figures import cafe_table


def white_square():
    mask = np.zeros((80, 80), bool)
    mask[20:60, 20:60] = True
    return images.to_rgb(mask), mask


def test_spoiling_changes_nothing_by_default():
    image, mask = white_square()
    assert np.array_equal(spoil(image, mask), image)


def test_the_card_and_the_clutter_follow_the_shrunken_object():
    image, mask = white_square()
    spoilt = spoil(image, mask, size=0.5, hidden=0.5, cluttered=1)
    assert np.sum(np.all(spoilt == 0.5, axis=2)) == 20 * 20 / 2
    # The background shows where the object was before it shrank.
    assert np.all(spoilt[21:28, 21:59].sum(axis=2) > 0)


def test_the_table_has_a_can_at_each_stated_centre():
    scene, centres = cafe_table(datasets.load("products"))
    pasted = np.any(scene != images.as_float(data.coffee()), axis=2)
    assert len(centres) == 3
    for row, column in centres.astype(int):
        assert pasted[row - 10 : row + 10, column - 10 : column + 10].all()
