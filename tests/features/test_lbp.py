import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from skimage.feature import local_binary_pattern

from coursekit import challenges, datasets, evaluate, features, pipelines

pictures = arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=12))


@pytest.mark.parametrize(("radius", "diagonal"), [(1, 1), (2, 1), (3, 2), (4, 3)])
def test_codes_agree_with_scikit_image(radius, diagonal):
    # It interpolates, so ask twice, on circles whose straight or diagonal points are whole pixels.
    face = datasets.load("faces").images[0]
    straight = local_binary_pattern(face, 8, radius).astype(int) & 0b01010101
    slanting = local_binary_pattern(face, 8, diagonal * 2**0.5).astype(int) & 0b10101010
    inside = np.s_[radius:-radius, radius:-radius]
    assert np.array_equal(features.lbp_codes(face, radius)[inside], (straight | slanting)[inside])


def test_bins_group_the_codes_as_scikit_image_does():
    noise = np.random.default_rng(0).integers(256, size=(150, 150), dtype=np.uint8)
    codes = local_binary_pattern(noise, 8, 1).astype(int)
    theirs = local_binary_pattern(noise, 8, 1, "nri_uniform")
    assert len(np.unique(codes)) == 256
    assert len(set(zip(features.LBP_BINS[codes].flat, theirs.flat))) == 59
    assert np.array_equal(np.unique(features.LBP_BINS), np.arange(59))


@given(pictures, st.integers(1, 4), st.floats(0.3, 3))
def test_only_the_order_of_grey_levels_matters(image, radius, gamma):
    changed = 0.5 * (image / 255) ** gamma
    assert np.array_equal(features.lbp_codes(image, radius), features.lbp_codes(changed, radius))


def test_histograms_are_the_counts_of_each_cell():
    image = np.random.default_rng(0).random((20, 18))
    bins = features.LBP_BINS[features.lbp_codes(image, 3)]
    cells = [cell for band in np.split(bins, 5) for cell in np.split(band, 3, axis=1)]
    counts = np.concatenate([np.histogram(cell, np.arange(60))[0] for cell in cells])
    assert np.allclose(features.LBPHistograms().fit_transform([image])[0], counts / image.size)


@given(pictures, pictures)
def test_any_sizes_give_histograms(first, second):
    rows = features.LBPHistograms().fit([first]).transform([first, np.dstack([second] * 3)])
    assert np.allclose(rows.sum(axis=1), 1)


@pytest.mark.parametrize("setting", [{"grid": 4}, {"grid": (0, 2)}, {"radius": 1.5}])
def test_bad_settings_are_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        features.LBPHistograms(**setting).fit_transform([np.eye(9)])


def test_the_recogniser_ignores_dimming_and_can_reject():
    train, test = evaluate.split(datasets.load("faces").subset(slice(100)))
    model = pipelines.lbp(reject_beyond=0.5).fit(train.images, train.labels)
    assert model.score([challenges.relight(face, 0.3) for face in test.images], test.labels) > 0.95
    assert model.predict([np.zeros((50, 50))]).tolist() == ["unknown"]
