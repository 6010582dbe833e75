import colorsys

import numpy as np
import pytest

from coursekit import distances
from coursekit.features import colour_bins as colour

PIXELS = np.random.default_rng(0).integers(256, size=(120, 120, 3), dtype=np.uint8)


def test_chromaticity_is_each_channels_share_and_black_is_grey():
    np.testing.assert_allclose(
        colour.chromaticity(PIXELS), (PIXELS / PIXELS.sum(2)[..., None])[..., :2]
    )
    np.testing.assert_allclose(colour.chromaticity(np.uint8([[0, 90, 255]])), 1 / 3)


@pytest.mark.parametrize("space", ["rgb", "rg", "hsv"])
@pytest.mark.parametrize("bins", [3, 8, 15, 32, 256])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_bytes_and_floats_fall_in_the_same_bins(space, bins, dtype):
    np.testing.assert_array_equal(
        colour.colour_bin_indices(np.divide(PIXELS, 255, dtype=dtype), bins, space),
        colour.colour_bin_indices(PIXELS, bins, space),
    )


def test_hsv_bins_agree_with_the_standard_library():
    pixels = np.random.default_rng(0).random((1, 200, 3))
    steps = (np.array([colorsys.rgb_to_hsv(*pixel) for pixel in pixels[0]]) * (9, 4, 5)).astype(int)
    expected = np.ravel_multi_index(steps.T, (9, 4, 5))
    np.testing.assert_array_equal(colour.colour_bin_indices(pixels, (9, 4, 5), "hsv")[0], expected)


@pytest.mark.parametrize(("space", "bins"), [("rgb", (2, 3, 4)), ("hsv", (6, 3, 4)), ("rg", 5)])
def test_each_bins_colour_falls_in_that_bin(space, bins):
    indices = colour.colour_bin_indices([colour.colour_bin_colours(bins, space)], bins, space)[0]
    is_real = (colour.colour_bin_centres(bins, space).sum(axis=1) <= 1) | (space != "rg")
    np.testing.assert_array_equal(indices[is_real], np.flatnonzero(is_real))


def test_hues_either_side_of_red_are_neighbours():
    reds_and_cyan = [[colorsys.hsv_to_rgb(hue, 1, 1) for hue in (0.01, 0.99, 0.07, 0.5)]]
    red, *others = colour.colour_bin_indices(reds_and_cyan, (16, 4, 4), "hsv")[0]
    across, along, opposite = colour.colour_ground_distances((16, 4, 4), "hsv")[red, others]
    assert across == pytest.approx(along)
    assert across < opposite / 4


@pytest.mark.parametrize("space", ["rgb", "rg", "hsv"])
def test_the_similarity_of_bins_is_positive_semi_definite(space):
    similarity = distances.similarity_from(colour.colour_ground_distances(6, space))
    assert np.linalg.eigvalsh(similarity).min() > -1e-9


@pytest.mark.parametrize(
    ("bins", "space", "message"),
    [
        (8, "lab", "'rg' or 'hsv'"),
        (0, "rgb", "1 to 256"),
        (512, "rgb", "along each axis"),
        (2.5, "rgb", "whole number"),
        ((4, 4, 4), "rg", "2 such numbers"),
        (32, "rgb", "8.6 GB"),
    ],
)
def test_mistakes_are_explained(bins, space, message):
    with pytest.raises(ValueError, match=message):
        colour.colour_ground_distances(bins, space)


@pytest.mark.parametrize("bins", [1, 2, 3, 8, 15, 64, 256])
def test_every_byte_gets_the_bin_that_the_formula_gives(bins):
    ramp = np.arange(256)
    pixels = np.uint8([np.column_stack([ramp, ramp[::-1], np.roll(ramp, 99)])])
    steps = np.minimum(pixels[0].astype(int) * bins // 255, bins - 1)
    expected = np.ravel_multi_index(steps.T, (bins,) * 3)
    assert np.array_equal(colour.colour_bin_indices(pixels, bins)[0], expected)
