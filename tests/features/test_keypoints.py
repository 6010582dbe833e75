import numpy as np
import pytest
from skimage import data

from coursekit import features


@pytest.mark.parametrize("sigma", [3, 6])
def test_a_blob_is_found_at_its_own_place_and_size(sigma):
    y, x = np.indices((80, 100))
    found = features.keypoint_sift(np.exp(-((x - 60) ** 2 + (y - 32) ** 2) / (2 * sigma**2)))
    np.testing.assert_allclose(found.positions[0], [60, 32], atol=0.1)
    assert found.sizes[0] == pytest.approx(12 * sigma, rel=0.15)


def test_bytes_and_floats_give_the_same_rows_of_length_one():
    photo = data.astronaut()[:128, 130:290]
    descriptors = features.keypoint_sift(photo).descriptors
    np.testing.assert_array_equal(features.keypoint_sift(photo / 255).descriptors, descriptors)
    np.testing.assert_allclose(np.linalg.norm(descriptors, axis=1), 1, rtol=1e-5)
    assert len(descriptors) > 20
