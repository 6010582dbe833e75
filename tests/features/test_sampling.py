import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit import features
from coursekit.features import Regions

SAMPLERS = [
    features.sample_grid,
    features.sample_random,
    features.sample_interest_points,
    features.sample_segments,
]


def blob(x, y, sigma, shape=(80, 120)):
    rows, columns = np.indices(shape)
    return np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / (2 * sigma**2))


@given(st.integers(1, 50), st.integers(1, 50), st.integers(1, 9), st.integers(1, 20))
def test_the_grid_holds_every_square_that_fits(height, width, step, patch):
    expected = [
        (np.mean(range(left, left + patch)), np.mean(range(top, top + patch)))
        for top in range(0, height, step)
        for left in range(0, width, step)
        if top + patch <= height and left + patch <= width
    ]
    grid = features.sample_grid(np.zeros((height, width)), step, patch)
    np.testing.assert_array_equal(grid.positions, np.reshape(expected, (-1, 2)))
    np.testing.assert_allclose(grid.sizes, patch)


@given(st.integers(12, 90), st.integers(12, 90), st.integers(0, 99))
def test_random_squares_lie_inside_the_image(height, width, seed):
    regions = features.sample_random(np.zeros((height, width)), 30, random_state=seed)
    assert len(regions) == 30
    assert (regions.outlines >= -0.501).all()
    assert (regions.outlines <= [width - 0.499, height - 0.499]).all()


@pytest.mark.parametrize("is_dark", [False, True])
def test_interest_points_find_blobs_at_their_own_size_strongest_first(is_dark):
    image = 0.5 * blob(25, 50, 3) + blob(80, 35, 6)
    found = features.sample_interest_points(1 - image if is_dark else image, 2)
    np.testing.assert_allclose(found.positions, [[80, 35], [25, 50]], atol=1)
    np.testing.assert_allclose(found.sizes, [8 * 6, 8 * 3], rtol=0.15)


def test_a_blank_image_has_no_interest_points():
    assert len(features.sample_interest_points(np.full((40, 40), 0.3))) == 0


def test_segments_follow_a_border_between_colours():
    image = np.zeros((40, 80, 3))
    image[:, :34, 0] = image[:, 34:, 2] = 1
    np.testing.assert_array_equal(
        features.segment(image, 2)[:, [0, 32, 35, 79]], [[0, 0, 1, 1]] * 40
    )


def test_a_segment_is_framed_by_its_centre_and_spread():
    image = np.zeros((40, 80, 3))
    image[:, :34, 0] = image[:, 34:, 2] = 1
    regions = features.sample_segments(image, 2)
    np.testing.assert_allclose(regions.positions, [[16.5, 19.5], [56.5, 19.5]], atol=0.6)
    np.testing.assert_allclose(regions.frames[0], np.diag([34, 40]) * 4 / 12**0.5, atol=1.2)


def test_a_quarter_turn_points_a_frame_downwards():
    turned = features.Regions.squares([[5, 5]], 4).turned(np.array([np.pi / 2]))
    np.testing.assert_allclose(turned.in_image(np.array([[0.5, 0]])), [[[5, 7]]])


@pytest.mark.parametrize("sample", SAMPLERS)
@pytest.mark.parametrize("shape", [(1, 1), (3, 40), (40, 50, 3), (40, 50, 4)])
def test_bytes_and_floats_give_the_same_regions_at_any_shape(sample, shape):
    image = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    regions = sample(image)
    np.testing.assert_allclose(regions.outlines, sample(image / 255).outlines)
    assert features.describe_sift(image, regions).descriptors.shape[1] == 128


def test_regions_can_be_picked():
    regions = Regions.squares([[1, 2], [3, 4], [5, 6]], [2, 4, 8])
    assert regions[1].positions.tolist() == [[3, 4]]
    np.testing.assert_allclose(regions[regions.sizes > 3].sizes, [4, 8])


@pytest.mark.parametrize(
    ("sample", "name", "value"),
    [
        (features.sample_grid, "step", 0),
        (features.sample_grid, "patch", 2.5),
        (features.sample_random, "sizes", 16),
        (features.sample_interest_points, "count", -1),
    ],
)
def test_a_bad_setting_is_named(sample, name, value):
    with pytest.raises(ValueError, match=f"{name}.*{value}"):
        sample(np.zeros((20, 20)), **{name: value})
