import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays
from skimage import feature, transform

from coursekit import features, images


@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=20)))
def test_the_integral_image_is_scikit_images_with_a_border(image):
    expected = np.pad(transform.integral_image(image), ((1, 0), (1, 0)))
    assert np.array_equal(features.integral_image(image), expected)


@pytest.mark.parametrize(("kind", "name"), [(0, "type-2-x"), (1, "type-2-y"), (4, "type-4")])
def test_values_agree_with_scikit_image(kind, name):
    window = np.random.default_rng(0).random((8, 8))
    pool = features.haar_features(8)
    (ours,) = features.Windows([window], 8, shrink=0.5).haar_values(pool[pool[:, 0] == kind])
    theirs = feature.haar_like_feature(transform.integral_image(window), 0, 0, 8, 8, name)
    assert np.allclose(np.sort(ours), np.sort(theirs) / window.std(), atol=1e-5)


def test_there_are_as_many_features_as_scikit_image_lists():
    assert len(features.haar_features(9)) == len(feature.haar_like_feature_coord(9, 9)[0])


def test_every_window_of_every_level_gives_the_masked_sum_under_its_box():
    random = np.random.default_rng(0)
    scenes = [random.random((16, 24)), random.random((20, 12))]
    pool = random.permutation(features.haar_features(6))[:60]
    masks = np.array([features.haar_mask(each, 6) for each in pool])
    expected = []
    for scene in scenes:
        for box in features.Windows([scene], 6, step=3, shrink=0.5).boxes:
            zoom = box[2] / 6
            level = images.resize(scene, np.divide(scene.shape, zoom).astype(int))
            window = level[int(box[0] / zoom) :, int(box[1] / zoom) :][:6, :6]
            expected.append((masks * window).sum(axis=(1, 2)) / window.std())
    windows = features.Windows(scenes, 6, step=3, shrink=0.5)
    assert len(windows) == 4 * 7 + 1 * 3 + 5 * 3 + 2 * 1
    assert np.allclose(windows.haar_values(pool), expected, atol=1e-4)


def test_flat_and_tiny_images():
    pool = features.haar_features()[::5000]
    assert np.allclose(features.Windows([np.full((30, 30), 0.3)]).haar_values(pool), 0, atol=1e-6)
    assert features.Windows([np.zeros((5, 50))]).haar_values(pool).shape == (0, len(pool))
    with pytest.raises(ValueError, match="shrink is 2"):
        features.Windows([np.eye(30)], shrink=2)
