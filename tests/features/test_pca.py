import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import decomposition
from sklearn.base import clone

from coursekit import datasets, images
from coursekit.features import PCA


def cloud(n, d, rank=None, seed=0):
    random = np.random.default_rng(seed)
    rank = rank or d
    return random.normal(size=(n, rank)) @ random.normal(size=(rank, d)) + 5


@pytest.mark.parametrize(
    ("name", "n_components"), [("faces", None), ("faces", 7), ("faces", 0.9), ("digits", 40)]
)
def test_it_agrees_with_scikit_learn_signs_included(name, n_components):
    rows = images.as_rows(datasets.load(name).images[::4])
    ours = PCA(n_components).fit(rows)
    theirs = decomposition.PCA(n_components or len(rows) - 1, svd_solver="full").fit(rows)
    for result in "components_", "explained_variance_", "explained_variance_ratio_", "mean_":
        assert_allclose(getattr(ours, result), getattr(theirs, result), rtol=0, atol=1e-6)
    assert_allclose(ours.transform(rows), theirs.transform(rows), atol=1e-6)


@given(st.integers(2, 25), st.integers(1, 25), st.integers(1, 25), st.integers(0, 99))
def test_it_finds_exactly_the_real_directions(n, d, rank, seed):
    rows = np.tile(cloud(n, d, rank, seed), (2, 1))
    pca = PCA().fit(rows)
    assert pca.n_components_ == min(n - 1, d, rank)
    assert_allclose(pca.components_ @ pca.components_.T, np.eye(pca.n_components_), atol=1e-7)
    assert_allclose(pca.inverse_transform(pca.transform(rows)), rows, atol=1e-6)


@given(st.integers(6, 25), st.integers(5, 25), st.integers(1, 4))
def test_the_error_is_the_variance_left_out(n, d, k):
    rows = cloud(n, d)
    errors = PCA(k).fit(rows).reconstruction_error(rows)
    assert_allclose(np.sum(errors**2) / (n - 1), np.linalg.eigvalsh(np.cov(rows.T))[:-k].sum())


def test_both_eigenproblems_give_the_same_signs():
    wide = cloud(5, 8)
    tall = np.tile(wide, (2, 1))
    assert_allclose(PCA().fit(wide).components_, PCA().fit(tall).components_, atol=1e-9)
    assert_allclose(PCA().fit([[0, 0], [-0.1, 0.1]]).components_, [[0.5**0.5, -(0.5**0.5)]])


@pytest.mark.parametrize("shape", [(4, 200_000), (200_000, 4)])
def test_it_never_forms_the_larger_matrix(shape):
    # The other one would take 320 GB.
    assert PCA().fit(cloud(*shape, rank=3)).n_components_ == 3


def test_tiny_variances_keep_their_components_orthonormal():
    random = np.random.default_rng(0)
    rows = (random.normal(size=(9, 6)) * np.logspace(0, -5.5, 6)) @ random.normal(size=(6, 40))
    components = PCA().fit(rows).components_
    assert_allclose(components @ components.T, np.eye(6), atol=1e-9)


@pytest.mark.parametrize("shape", [(200, 300), (300, 200)])
@pytest.mark.parametrize("n_components", [None, 11])
def test_tiny_variances_are_as_accurate_as_by_a_full_svd(shape, n_components):
    random = np.random.default_rng(0)
    weights = random.normal(size=(shape[0], 12)) * np.logspace(0, -6, 12)
    rows = weights @ random.normal(size=(12, shape[1]))
    ours = PCA(n_components).fit(rows)
    theirs = decomposition.PCA(n_components or 12, svd_solver="full").fit(rows)
    assert_allclose(ours.explained_variance_, theirs.explained_variance_, rtol=1e-7)
    assert_allclose(ours.components_, theirs.components_, atol=1e-7)


def test_float32_rounding_is_not_a_direction():
    assert PCA().fit((cloud(30, 50, rank=2) + 1000).astype(np.float32)).n_components_ == 2


def test_bytes_are_taken_at_face_value_and_left_unchanged():
    rows = np.array([[0, 255], [255, 0]], np.uint8)
    assert_allclose(PCA().fit(rows).explained_variance_, [255**2])
    floats = cloud(6, 3)
    PCA().fit_transform(floats)
    assert np.array_equal(floats, cloud(6, 3))


def test_it_can_be_cloned_and_pickled():
    rows = cloud(9, 4)
    copy = pickle.loads(pickle.dumps(clone(PCA(2)).fit(rows)))
    assert_allclose(copy.transform(rows), PCA(2).fit_transform(rows))


@pytest.mark.parametrize(
    ("rows", "n_components", "words"),
    [
        (cloud(10, 6, rank=3), 4, "3 is the most"),
        (cloud(100, 90, rank=3), 4, "3 is the most"),
        (np.full((7, 3), 0.1), None, "all the same"),
        ([np.zeros((4, 5)), np.zeros((6, 5))], None, r"\(4, 5\) and \(6, 5\)"),
        (np.zeros((3, 4, 5)), None, "as_rows"),
        ([[1, 2], [np.nan, 3]], None, "NaN or infinity, first in row 1"),
        ([[1, 2]], None, "at least two rows"),
        (cloud(5, 3), 0, "whole number from 1"),
        (cloud(5, 3), 1.5, "whole number from 1"),
    ],
)
def test_bad_input_is_explained(rows, n_components, words):
    with pytest.raises(ValueError, match=words):
        PCA(n_components).fit(rows)


def test_rows_of_another_width_are_explained():
    with pytest.raises(ValueError, match=r"\(2, 4\).*\(n, 3\)"):
        PCA().fit(cloud(5, 3)).transform(cloud(2, 4))
