import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit import features
from coursekit.features import Regions

CENTRE = [[100, 100]]


def seen_through(matrix):
    """Draw one pattern exactly, as a linear map about the image's centre would show it."""
    offsets = np.indices((201, 201))[::-1].reshape(2, -1) - 100
    x, y = np.linalg.solve(matrix, offsets).reshape(2, 201, 201)
    spots = [(0, 0, 7, 0.5), (8, 2, 3, 0.4), (-3, 7, 3, -0.2)]
    return 0.25 + sum(a * np.exp(-((x - u) ** 2 + (y - v) ** 2) / s**2 / 2) for u, v, s, a in spots)


def turn(degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def likeness(matrix, *steps):
    """Correlate the patch of the plain pattern with that of the mapped one."""
    patches = []
    for each in (np.eye(2), matrix):
        image = seen_through(each)
        region = Regions.squares(CENTRE, 44 * np.sqrt(np.linalg.det(each)))
        for step in steps:
            region = step(image, region)
        patches.append(features.cut_patches(image, region).ravel())
    return np.corrcoef(patches)[0, 1]


def test_patches_at_their_own_size_are_slices():
    image = np.random.default_rng(0).random((20, 30, 3))
    patches = features.cut_patches(image, features.sample_grid(image, 4, 8), 8)
    np.testing.assert_allclose(patches[8], image[4:12, 8:16])


def test_a_shrunk_patch_does_not_alias():
    stripes = np.tile(np.arange(200) % 2, (200, 1)).astype(float)
    np.testing.assert_allclose(
        features.cut_patches(stripes, Regions.squares(CENTRE, 96)), 0.5, atol=0.01
    )


@pytest.mark.parametrize("factor", [0.6, 2, 3])
def test_scale_is_undone(factor):
    assert likeness(factor * np.eye(2)) > 0.995


@pytest.mark.parametrize("degrees", [70, 180, 253])
def test_rotation_is_undone(degrees):
    assert likeness(turn(degrees)) < 0.9
    assert likeness(turn(degrees), features.normalise_rotation) > 0.995


@pytest.mark.parametrize("degrees", [0, 40, 115])
def test_a_slanted_view_is_undone(degrees):
    slant = turn(20) @ np.diag([1.5, 0.6]) @ turn(degrees)
    assert likeness(slant, features.normalise_rotation) < 0.9
    assert likeness(slant, features.normalise_viewpoint, features.normalise_rotation) > 0.99


@pytest.mark.parametrize("image", [np.zeros((201, 201)), np.tri(201)])
def test_flat_regions_and_edges_keep_their_area_and_a_bounded_shape(image):
    region = features.normalise_viewpoint(image, Regions.squares(CENTRE, 30))
    np.testing.assert_allclose(region.sizes, 30)
    assert np.linalg.cond(region.frames[0]) <= 6


@given(st.floats(0.1, 0.7), st.floats(0, 0.3))
def test_brightness_and_contrast_are_undone(gain, offset):
    patches = np.random.default_rng(0).random((3, 5, 5))
    expected = [(patch - patch.mean()) / patch.std() for patch in patches]
    np.testing.assert_allclose(features.normalise_brightness(gain * patches + offset), expected)


def test_pixel_descriptors_leave_out_flat_patches():
    image = np.zeros((16, 32))
    image[4, 20] = 1
    found = features.describe_pixels(image, features.sample_grid(image, 16))
    assert found.descriptors.shape == (1, 64)
    assert found.positions.tolist() == [[23.5, 7.5]]


def test_no_regions_give_no_patches():
    image, regions = np.zeros((9, 9)), Regions.squares([], 4)
    regions = features.normalise_rotation(image, features.normalise_viewpoint(image, regions))
    assert features.describe_pixels(image, regions).descriptors.shape == (0, 64)
