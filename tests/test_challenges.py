import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from coursekit import challenges

COLOUR = np.random.default_rng(0).integers(0, 100, (41, 41, 3), dtype=np.uint8)
DISC = np.hypot(*np.mgrid[-20:21, -20:21]) < 14
CHANGES = {
    "relight": lambda image, amount: challenges.relight(image, 1 + 3 * amount, amount),
    "rescale": lambda image, amount: challenges.rescale(image, 1 - amount),
    "rotate": lambda image, amount: challenges.rotate(image, 90 * amount),
    "shift": lambda image, amount: challenges.shift(image, 5 * amount, -amount),
    "occlude": lambda image, amount: challenges.occlude(image, amount, DISC),
    "clutter": lambda image, amount: challenges.clutter(image, DISC, amount),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
@pytest.mark.parametrize("image", [COLOUR, COLOUR[..., 0]], ids=["colour", "grey"])
def test_each_change_keeps_the_data_contract(change, image):
    floats = image / 255
    changed = change(floats, 0.5)
    assert_array_equal(floats, image / 255)
    assert_allclose(change(image, 0.5), changed)
    assert changed.shape == image.shape
    assert 0 <= changed.min() <= changed.max() <= 1
    assert not np.allclose(changed, floats)
    assert_allclose(change(image, 0), floats, atol=1e-12)


def test_moves_agree_with_numpy():
    assert_allclose(challenges.rotate(COLOUR, 90), np.rot90(COLOUR) / 255, atol=1e-9)
    assert_allclose(challenges.shift(COLOUR, 3, 2)[2:, 3:], COLOUR[:-2, :-3] / 255, atol=1e-9)


@given(st.floats(0.4, 1.3))
def test_area_grows_with_the_square_of_the_scale(factor):
    assert challenges.rescale(DISC, factor).sum() == pytest.approx(DISC.sum() * factor**2, rel=0.03)


def test_a_lamp_multiplies():
    assert_allclose(challenges.relight(np.full((1, 3), 0.4), 0.5, side=1), [[0, 0.2, 0.4]])
    assert_allclose(challenges.relight([[0.4]], tint=(1, 0.5, 3)), [[[0.4, 0.2, 1]]])


@given(st.floats(0, 1), st.integers(0, 20))
def test_the_occluder_hides_the_share_asked_for(fraction, seed):
    grey = 0.4321 * DISC
    hidden = challenges.occlude(grey, fraction, DISC, seed) != grey
    assert hidden[DISC].mean() == pytest.approx(fraction, abs=0.05)


def test_the_occluder_is_a_photograph_and_no_plain_card():
    assert challenges.occlude(np.zeros((40, 40, 3)), 1).std(axis=(0, 1)).min() > 0.02


def test_a_spoiled_object_keeps_its_pixels_where_it_is_moved_to():
    spoiled = challenges.spoil(COLOUR, DISC, cluttered=1, offset=(3, -2), warmth=0.5)
    moved = np.roll(DISC, (-2, 3), axis=(0, 1))
    assert_allclose(spoiled[moved], COLOUR[DISC] / 255 * [1.5, 1, 0.5], atol=1e-9)


def test_spoiling_changes_nothing_by_default():
    assert_array_equal(challenges.spoil(COLOUR, DISC), COLOUR / 255)


def test_clutter_follows_the_shrunken_object():
    square = np.pad(np.ones((40, 40), bool), 20)
    spoiled = challenges.spoil(np.dstack([square] * 3), square, size=0.5, cluttered=1)
    assert_allclose(spoiled[32:48, 32:48], 1)
    assert np.all(spoiled[21:28, 21:59].sum(axis=2) > 0)


def test_clutter_leaves_the_object_alone():
    assert_array_equal(challenges.clutter(COLOUR, DISC * 255)[DISC], COLOUR[DISC] / 255)


def test_bad_settings_are_explained():
    with pytest.raises(ValueError, match="between 0 and 1, but it is 30"):
        challenges.occlude(COLOUR, 30)
    with pytest.raises(ValueError, match=r"\(40, 41\).*\(41, 41\)"):
        challenges.clutter(COLOUR, DISC[1:])
