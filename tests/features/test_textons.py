"""The filter bank, and the recogniser built on it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from coursekit import datasets, evaluate, features, pipelines

NOISE = np.random.default_rng(0).random((30, 24))


@given(st.floats(0.3, 3), st.integers(1, 6))
def test_no_filter_responds_to_brightness(scale, n_angles):
    bank = features.filter_bank([scale], n_angles)
    assert len(bank) == 2 * n_angles + 1
    assert np.allclose(bank.sum(axis=(1, 2)), 0)
    assert np.allclose(np.abs(bank).sum(axis=(1, 2)), 1)


def test_the_filters_are_scipys_derivatives_of_a_gaussian():
    edge, level_edge, bar, _, spot = features.filter_bank([2], 2)
    impulse = np.pad([[1.0]], 10)
    expected = [
        ndimage.gaussian_filter(impulse, (4, 2), order=(0, 1), mode="constant", truncate=8),
        ndimage.gaussian_filter(impulse, (2, 4), order=(1, 0), mode="constant", truncate=8),
        ndimage.gaussian_filter(impulse, (4, 2), order=(0, 2), mode="constant", truncate=8),
        ndimage.gaussian_laplace(impulse, 2, mode="constant", truncate=8),
    ]
    for ours, theirs in zip([edge, level_edge, bar, spot], expected):
        assert np.allclose(ours, -theirs / np.abs(theirs).sum(), atol=1e-5)


@pytest.mark.parametrize("step", [1, 3])
def test_responses_are_correlations_at_the_stated_positions(step):
    found = features.filter_responses(NOISE, step=step)
    x, y = found.positions.astype(int).T
    expected = [ndimage.correlate(NOISE, weights)[y, x] for weights in features.filter_bank()]
    assert len(found) == len(range(0, 20, step)) * len(range(0, 14, step))
    assert np.allclose(found.descriptors, np.transpose(expected) / NOISE.std(), atol=1e-5)


def test_responses_ignore_brightness_and_contrast():
    plain, dim = (features.filter_responses(image) for image in (NOISE, 0.2 * NOISE + 0.5))
    assert np.allclose(plain.descriptors, dim.descriptors, atol=1e-4)


@pytest.mark.parametrize("image", [np.full((40, 40), 0.7), NOISE[:5]], ids=["blank", "tiny"])
def test_an_image_without_texture_still_gets_a_prediction(image):
    assert features.filter_responses(image).descriptors.shape == (0, 18)
    model = pipelines.textons(8).fit([NOISE, NOISE.T**3], ["a", "b"])
    assert model.predict([image])[0] in ("a", "b")


def test_bad_settings_are_explained():
    with pytest.raises(ValueError, match="such as"):
        features.filter_bank(2)
    with pytest.raises(ValueError, match=r"write \[weights\]"):
        features.filter_responses(NOISE, np.ones((3, 3)))


def test_textons_recognise_the_materials():
    train, test = evaluate.split(datasets.load("textures"))
    model = pipelines.textons().fit(train.images, train.labels)
    assert model.score(test.images, test.labels) >= 0.94
