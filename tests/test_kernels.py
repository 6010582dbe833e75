from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist
from sklearn.metrics import pairwise

from coursekit import distances, kernels

ROWS = np.random.default_rng(0).dirichlet(np.full(5, 0.3), 60)
STEPS = np.abs(np.subtract.outer(range(5), range(5)))
quadratic = partial(distances.quadratic_form, similarity=distances.similarity_from(STEPS))


@given(st.integers(0, 999), st.integers(1, 600))
def test_intersection_equals_its_formula(seed, size):
    counts = np.random.default_rng(seed).poisson(0.5, (size + 2, 601 - size)).astype(np.uint8)
    expected = np.minimum(counts[:2, None], counts[2:]).sum(axis=2)
    np.testing.assert_array_equal(kernels.intersection(counts[:2], counts[2:]), expected)


def test_linear_does_not_wrap_bytes():
    assert kernels.linear(np.uint8([[255, 2]]), np.uint8([[255, 3]])) == 255 * 255 + 6


@pytest.mark.parametrize("kernel", [kernels.linear, kernels.intersection])
def test_float32_is_kept_only_if_both_tables_have_it(kernel):
    narrow = ROWS.astype(np.float32)
    wide = narrow.astype(np.float64)
    assert kernel(narrow, narrow).dtype == np.float64
    np.testing.assert_allclose(kernel(narrow, narrow), kernel(wide, wide), 1e-6)
    np.testing.assert_allclose(kernel(narrow, ROWS), kernel(wide, ROWS), 1e-14)


@pytest.mark.parametrize(
    ("distance", "peer"),
    [
        (distances.squared_euclidean, pairwise.rbf_kernel),
        (distances.l1, pairwise.laplacian_kernel),
        (distances.chi_square, pairwise.chi2_kernel),
    ],
)
def test_gaussians_are_scikit_learns(distance, peer):
    ours = kernels.Gaussian(distance, width=4)(ROWS[:7], ROWS)
    np.testing.assert_allclose(ours, peer(ROWS[:7], ROWS, gamma=1 / 4))


@pytest.mark.parametrize(
    "distance",
    [distances.squared_euclidean, distances.l1, distances.chi_square, distances.jeffrey, quadratic],
)
@given(width=st.floats(0.01, 100))
def test_every_gaussian_on_offer_is_positive_semi_definite(distance, width):
    assert np.linalg.eigvalsh(kernels.Gaussian(distance, width)(ROWS, ROWS)).min() > -1e-10


@pytest.mark.parametrize("distance", [distances.l1, distances.chi_square])
def test_squaring_another_distance_would_not_be(distance):
    squares = distance(ROWS, ROWS) ** 2
    assert np.linalg.eigvalsh(np.exp(-squares / squares.mean())).min() < -0.1


@pytest.mark.parametrize(
    ("distance", "message"),
    [
        (distances.kl, "positive semi-definite"),
        (lambda q, v: distances.l1(q, v) ** 2, "positive semi-definite"),
        (partial(distances.quadratic_form, similarity=STEPS), "positive semi-definite"),
        (partial(distances.quadratic_form), "needs a similarity matrix"),
        (distances.quadratic_form, "needs a similarity matrix"),
        (kernels.intersection, "it is a similarity"),
        ("l1", "without quotes"),
    ],
)
def test_other_distances_are_refused(distance, message):
    with pytest.raises(ValueError, match=message):
        kernels.Gaussian(distance).fit(ROWS)
    with pytest.raises(ValueError, match=message):
        kernels.Gaussian(distance, width=1)(ROWS, ROWS)


def test_a_distance_of_ones_own_serves_like_the_packages():
    own = kernels.Gaussian(lambda q, v: cdist(q, v, "sqeuclidean")).fit(ROWS)
    np.testing.assert_allclose(own(ROWS, ROWS), kernels.Gaussian().fit(ROWS)(ROWS, ROWS))


def test_the_width_comes_from_the_training_rows_alone():
    kernel = kernels.Gaussian().fit(ROWS[:40])
    expected = np.exp(-cdist(ROWS[40:], ROWS, "sqeuclidean") / np.mean(pdist(ROWS[:40]) ** 2))
    np.testing.assert_allclose(kernel(ROWS[40:], ROWS), expected)
    with pytest.raises(ValueError, match="no width yet"):
        kernels.Gaussian()(ROWS, ROWS)


def test_identical_training_rows_give_a_finite_kernel():
    assert kernels.Gaussian().fit(np.ones((3, 2)))([[1, 1]], [[1, 1]]) == 1


def test_induced_distances():
    induced = partial(kernels.induced_distance, ROWS, ROWS)
    np.testing.assert_allclose(induced(kernels.intersection), cdist(ROWS, ROWS, "cityblock") / 2)
    np.testing.assert_allclose(induced(kernels.linear), cdist(ROWS, ROWS, "sqeuclidean") / 2)


def test_mistakes_are_explained():
    with pytest.raises(ValueError, match="0 or more"):
        kernels.intersection([[-1]], [[1]])
    with pytest.raises(ValueError, match="above 0"):
        kernels.Gaussian(width=0)(ROWS, ROWS)
