"""The lesson's quick detector, against scikit-image and the plain formulas."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import correlate
from skimage.feature import hog

from coursekit.lessons.pedestrians_and_parts import detector
from coursekit.models import overlaps


@given(st.integers(8, 30), st.integers(8, 30))
def test_hog_is_scikit_images(height, width):
    image = np.random.default_rng([height, width]).integers(0, 4, (height, width)) / 3
    theirs = hog(image, 9, (4, 4), (2, 2), "L2", feature_vector=False)
    assert np.allclose(detector.hog(image), theirs.reshape(*theirs.shape[:2], 36), atol=1e-5)


@given(st.integers(1, 6), st.integers(1, 7))
def test_sliding_is_a_correlation(height, width):
    random = np.random.default_rng([height, width])
    grid, template = random.random((6, 7, 3)), random.normal(size=(height, width, 3))
    assert np.allclose(detector.slide(grid, template), correlate(grid, template, "valid")[..., 0])


def test_a_search_returns_the_box_that_it_was_trained_on():
    random = np.random.default_rng(0)
    image, box = random.uniform(0.7, 0.8, (200, 240)), np.array([48.0, 120, 80, 32])
    image[48:128, 120:152] = 0.1
    others = [
        detector.cut(image, np.add(box, [y, x, 0, 0])) for y in (-30, 40) for x in (-90, -20, 20)
    ]
    model = detector.train(detector.hog, [detector.cut(image, box)], others, C=1)
    boxes, _ = model.search(image, heights=[60, 80, 110])
    assert overlaps(boxes[:1], [box]) > 0.99
    assert model.search(image[:40])[0].shape == (0, 4)
