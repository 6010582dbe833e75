import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage import data

from coursekit import features

PHOTO = data.camera()[120:216, 200:320]


def plain_sift(image, x, y, patch):
    """Lowe's descriptor, one pixel and one bin at a time."""
    down, right = np.gradient(image)
    histogram = np.zeros((4, 4, 8))
    for row, column in np.ndindex(image.shape):
        angle = math.atan2(down[row, column], right[row, column]) / (math.pi / 4)
        vote = math.hypot(down[row, column], right[row, column])
        vote *= math.exp(-((row - y) ** 2 + (column - x) ** 2) / (2 * (patch / 2) ** 2))
        place = (4 * (row - y) / patch + 1.5, 4 * (column - x) / patch + 1.5, angle)
        for i, j, k in product(*((math.floor(p), math.floor(p) + 1) for p in place)):
            if 0 <= i < 4 and 0 <= j < 4:
                share = math.prod(1 - abs(p - bin) for p, bin in zip(place, (i, j, k)))
                histogram[i, j, k % 8] += vote * share
    capped = np.minimum(histogram / np.linalg.norm(histogram), 0.2)
    return capped.ravel() / np.linalg.norm(capped)


@given(st.integers(1, 9), st.integers(4, 20), st.integers(0, 9), st.integers(0, 999))
def test_dense_sift_equals_the_plain_loops(step, patch, spare, seed):
    random = np.random.default_rng(seed)
    image = random.random((patch + spare, patch + 9))
    found = features.dense_sift(image, step, patch)
    np.testing.assert_array_equal(
        found.positions, features.sample_grid(image, step, patch).positions
    )
    for index in (random.integers(len(found)), -1):
        expected = plain_sift(image, *found.positions[index], patch)
        np.testing.assert_allclose(found.descriptors[index], expected, atol=2e-4)


def test_gradients_along_the_axes_and_diagonals_fall_in_the_right_bin():
    image = np.pad(np.tri(8), 4)
    expected = plain_sift(image, 7.5, 7.5, 16)
    np.testing.assert_allclose(features.dense_sift(image).descriptors[0], expected, atol=2e-4)


@given(st.integers(1, 9), st.lists(st.integers(4, 44), min_size=1, max_size=4))
def test_several_sizes_at_once_are_each_size_in_turn(step, patches):
    image = PHOTO[:41, :50]
    alone = [features.root_sift(image, step, patch) for patch in patches]
    together = features.root_sift(image, step, patches)
    for field in ("descriptors", "positions", "sizes"):
        expected = np.concatenate([getattr(found, field) for found in alone])
        np.testing.assert_allclose(getattr(together, field), expected, atol=1e-6)


def test_any_regions_are_described_as_the_grid_is():
    dense = features.dense_sift(PHOTO)
    described = features.describe_sift(PHOTO, features.sample_grid(PHOTO))
    inside = ((dense.positions > 8) & (dense.positions < [111, 87])).all(axis=1)
    np.testing.assert_allclose(described.descriptors[inside], dense.descriptors[inside], atol=1e-4)


def test_normalised_interest_points_match_in_a_turned_image():
    def describe(image):
        regions = features.sample_interest_points(image, 20)
        return features.describe_sift(image, features.normalise_rotation(image, regions))

    upright, turned = describe(PHOTO), describe(np.rot90(PHOTO))
    x, y = turned.positions[(upright.descriptors @ turned.descriptors.T).argmax(axis=1)].T
    np.testing.assert_allclose(np.column_stack([119 - y, x]), upright.positions)


@pytest.mark.parametrize("image", [PHOTO, data.astronaut()[:64, 150:230]])
def test_bytes_and_floats_agree_exactly(image):
    np.testing.assert_array_equal(
        features.dense_sift(image).descriptors, features.dense_sift(image / 255).descriptors
    )


def test_brightness_and_contrast_do_not_matter():
    grass = data.grass()[:64, :64]
    np.testing.assert_allclose(
        features.dense_sift(grass / 255 * 0.5 + 0.3).descriptors,
        features.dense_sift(grass).descriptors,
        atol=1e-4,
    )


@pytest.mark.parametrize("describe", [features.dense_sift, features.root_sift])
@pytest.mark.parametrize(
    "image",
    [np.full((40, 40, 3), 0.3), 0.5 + PHOTO / 255e3, PHOTO[:15], PHOTO[:1, :1]],
    ids=["blank", "faint", "low", "one pixel"],
)
def test_featureless_images_have_no_descriptors(describe, image):
    found = describe(image)
    assert (found.descriptors.shape, found.positions.shape) == ((0, 128), (0, 2))


def test_root_sift_gives_the_hellinger_kernel():
    first, second = features.dense_sift(PHOTO).descriptors[:2]
    roots = features.root_sift(PHOTO, 8).descriptors
    expected = np.sqrt(first / first.sum() * second / second.sum()).sum()
    assert roots[0] @ roots[1] == pytest.approx(expected, rel=1e-5)


def test_a_patch_too_small_for_its_cells_is_refused():
    with pytest.raises(ValueError, match="4 pixels or more, not 3"):
        features.dense_sift(PHOTO, patch=3)
