"""The spatial pyramid and Fisher vectors, against their formulas and scikit-image."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage import data, feature
from sklearn.base import clone
from sklearn.mixture import GaussianMixture

from coursekit import features, images, kernels, pipelines

WALL, LAWN = data.brick(), data.grass()
each_pipeline = pytest.mark.parametrize(
    "make", [pipelines.spatial_pyramid, pipelines.fisher_vector]
)


@given(st.integers(0, 1000), st.integers(0, 3))
def test_intersecting_two_pyramids_weighs_each_levels_new_matches(seed, levels):
    random = np.random.default_rng(seed)
    bags = [
        features.Occurrences(random.integers(3, size=20), random.random((20, 2)) * (79, 39), None)
        for _ in range(2)
    ]
    expected = matched = 0
    for level in range(levels, -1, -1):
        bins, ranges = (2**level, 2**level, 3), [(-0.5, 79.5), (-0.5, 39.5), (0, 3)]
        q, v = (np.histogramdd(np.c_[b.positions, b.words], bins, ranges)[0] for b in bags)
        expected += (np.minimum(q, v).sum() - matched) / 2 ** (levels - level)
        matched = np.minimum(q, v).sum()
    first, second = (features.pyramid_histogram(bag, (40, 80, 3), 3, levels) for bag in bags)
    assert kernels.intersection([first], [second]).item() == pytest.approx(expected / 20)


@each_pipeline
def test_it_tells_above_from_below(make):
    def stacked(at):
        wall, lawn = WALL[at : at + 32, :64], LAWN[at : at + 32, :64]
        return [np.vstack([wall, lawn]), np.vstack([lawn, wall])]

    model = make().fit(stacked(0) + stacked(40) + stacked(80), [0, 1] * 3)
    assert pickle.loads(pickle.dumps(model)).predict(stacked(200)).tolist() == [0, 1]


@pytest.mark.parametrize("origin", [0, 1000])
def test_the_fisher_vector_is_scikit_images(origin):
    random = np.random.default_rng(0)
    points = random.normal(size=(1500, 4)) * [1, 2, 3, 4] + origin
    mixture = GaussianMixture(3, covariance_type="diag", random_state=0).fit(points[:200])
    shifts, spreads = feature.fisher_vector(points, mixture)[3:].reshape(2, 3, 4)
    assert np.allclose(features.fisher_vector(points, mixture), [shifts, -spreads], atol=1e-4)


def test_an_importance_of_two_is_a_descriptor_given_twice():
    mixture = GaussianMixture(2, covariance_type="diag", random_state=0).fit([[0], [1], [3], [4]])
    twice = features.fisher_vector([[1], [2], [2]], mixture)
    assert np.allclose(features.fisher_vector([[1], [2]], mixture, [1, 2]), twice, atol=1e-5)
    with pytest.raises(ValueError, match="for each of 2"):
        features.fisher_vector([[1], [2]], mixture, [1])


def test_a_far_descriptor_gives_a_finite_vector_and_a_wrong_mixture_is_explained():
    mixture = GaussianMixture(covariance_type="diag").fit([[0], [1]])
    assert np.isfinite(features.fisher_vector([[1e6]], mixture)).all()
    with pytest.raises(ValueError, match=r"fitted on \(n, 2\)"):
        features.fisher_vector([[0, 0]], mixture)
    with pytest.raises(ValueError, match="this one is 'full'"):
        features.fisher_vector([[0]], GaussianMixture().fit([[0], [1]]))


def test_softness_takes_a_root_of_the_shares():
    points = np.random.default_rng(0).normal(size=(60, 2))
    mixture = GaussianMixture(3, covariance_type="diag", random_state=0).fit(points)
    shares = mixture.predict_proba(points) ** (1 / 3)
    shares /= shares.sum(axis=1, keepdims=True)
    z = (points[:, None] - mixture.means_) / np.sqrt(mixture.covariances_)
    shifts = (shares[..., None] * z).mean(axis=0) / np.sqrt(mixture.weights_)[:, None]
    assert np.allclose(features.fisher_vector(points, mixture, softness=3)[0], shifts, atol=1e-4)
    with pytest.raises(ValueError, match="softness is 0"):
        features.fisher_vector(points, mixture, softness=0)


def test_a_row_is_the_signed_root_of_the_fisher_vector_with_its_gaussians_evened_out():
    image = WALL[:64, :64]
    encoder = features.FisherVector(3, 10).fit([image, LAWN[:64, :64]])
    found = features.rich_sift(image)
    shortened = (found.descriptors - encoder.mean_) @ encoder.components_.T
    plain = features.fisher_vector(shortened, encoder.mixture_, found.sizes, encoder.softness)
    plain /= np.sqrt(np.abs(plain).sum(axis=(0, 2), keepdims=True))
    (row,) = encoder.transform([image])
    assert np.allclose(row * np.abs(row), plain.ravel() / np.abs(plain).sum(), atol=1e-5)


def test_rich_sift_ignores_a_mirror_and_reports_brightness_and_contrast():
    image = images.as_float(LAWN[:12, :12])
    (one,), (other,) = (features.rich_sift(each).descriptors for each in (image, image[:, ::-1]))
    assert np.allclose(one, other, atol=1e-3)
    assert not np.allclose(one, features.rich_sift(image[::-1]).descriptors, atol=1e-2)
    assert np.allclose(
        one[128:], [0, 0.5, 0, image.mean(), np.log(image.var() + 1e-4) / 10], atol=1e-4
    )


@each_pipeline
def test_the_number_of_cores_and_the_dtype_change_nothing(make):
    pictures = [WALL[:64, :64], LAWN[:50, :70]]
    encoder = make()[0]
    alone = clone(encoder).set_params(n_jobs=1).fit_transform(pictures)
    assert np.allclose(
        encoder.fit_transform([images.as_float(p) for p in pictures]), alone, atol=1e-3
    )


@each_pipeline
@pytest.mark.parametrize("training", [[WALL[:64, :64], LAWN[:64, :64]], np.zeros((2, 20, 20))])
def test_blank_tiny_and_coloured_images_get_a_prediction(make, training):
    awkward = [np.zeros((40, 40)), LAWN[:5, :5], LAWN[:1, :90], data.chelsea()[:60, :60]]
    model = make().fit(training, ["wall", "lawn"])
    assert np.isfinite(model.decision_function(awkward)).all()


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (pipelines.spatial_pyramid(levels=9), "levels is 9"),
        (pipelines.fisher_vector(n_gaussians=0), "n_gaussians"),
        (pipelines.fisher_vector(n_gaussians=5000), "5000 Gaussians, but there are only"),
    ],
)
def test_bad_settings_are_explained(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit([WALL[:32, :32], LAWN[:32, :32]], [0, 1])
