from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from scipy.special import softmax
from scipy.stats import norm

from coursekit import features
from coursekit._fast import clusters, colour, counters, eigen, mixtures, sift
from coursekit._fast.sift import padded_gradients

seeds = st.integers(0, 999)


@given(seeds)
def test_a_gradient_is_shared_between_its_two_nearest_directions(seed):
    right, down = np.random.default_rng(seed).integers(-9, 10, (2, 9, 11)).astype(np.float32)
    eighths = np.arctan2(down, right)[..., None] / (np.pi / 4)
    shares = np.maximum(0, 1 - np.abs((eighths - np.arange(8) + 4) % 8 - 4))
    expected = np.hypot(right, down)[..., None] * shares
    np.testing.assert_allclose(sift.direction_planes(right, down), expected, atol=4e-3)


@given(seeds, st.integers(1, 4), st.integers(0, 2))
def test_a_cell_is_a_weighted_sum_of_its_pixels(seed, step, border):
    random = np.random.default_rng(seed)
    planes, weights = random.random((14, 17, 8), np.float32), random.random((4, 6), np.float32)
    expected = [
        np.einsum("iy,jx,yxk->ijk", weights, weights, planes[y : y + 6, x : x + 6]).ravel()
        for y in range(border, 9 - border, step)
        for x in range(border, 12 - border, step)
    ]
    np.testing.assert_allclose(sift.pool_cells(planes, weights, step, border), expected, rtol=1e-5)


@given(seeds, st.integers(1, 9), st.sampled_from([1, 700]))
def test_points_join_their_nearest_centres(seed, k, n):
    centres, points = np.split(np.random.default_rng(seed).normal(size=(k + n, 3)), [k])
    nearest = clusters.nearest_centres(points, centres)
    np.testing.assert_array_equal(nearest, cdist(points, centres).argmin(axis=1))
    expected = [points[nearest == i].sum(axis=0) for i in range(k)]
    np.testing.assert_allclose(clusters.cluster_sums(points, nearest, k), expected)


@pytest.mark.parametrize("shape", [(1, 1, 1), (8, 8, 8), (2, 64, 4), (256, 1, 16)])
def test_opencv_counts_every_byte_in_the_bin_that_the_formula_gives(shape):
    pixels = np.random.default_rng(0).integers(256, size=(90, 90, 3), dtype=np.uint8)[::-1, ::2]
    assert colour.can_count(pixels, shape)
    indices = features.colour_bin_indices(pixels, shape).ravel()
    expected = np.bincount(indices, minlength=np.prod(shape))
    np.testing.assert_array_equal(colour.count_rgb(pixels, shape), expected)


histograms = st.lists(st.lists(st.sampled_from([b"a", b"b", b"c"])).map(Counter), min_size=1)


@given(histograms, histograms)
def test_intersections_are_those_of_counters(queries, references):
    expected = [[(q & v).total() for v in references] for q in queries]
    assert counters.intersections(queries, references).tolist() == expected


@pytest.mark.parametrize("shape", [(30, 50), (50, 30)])
@pytest.mark.parametrize("count", [2, 25])
def test_directions_are_the_svds_even_where_they_are_faint(shape, count):
    left, _, right = np.linalg.svd(np.random.default_rng(0).normal(size=shape), False)
    sizes = np.logspace(0, -6, 30)
    rows = left * sizes @ right
    scatter = rows @ rows.T if shape[0] < shape[1] else rows.T @ rows
    pairs = eigen.largest_eigenpairs(scatter, count)
    values, directions = eigen.directions_from(rows, *pairs, count)
    np.testing.assert_allclose(values, sizes[:count] ** 2, rtol=1e-6)
    np.testing.assert_allclose(np.abs(directions @ right[:count].T), np.eye(count), atol=1e-6)


@given(seeds, st.floats(1, 3))
def test_soft_sums_are_weighted_by_each_gaussians_share(seed, softness):
    random = np.random.default_rng(seed)
    x, importance = random.normal(size=(600, 3)), random.dirichlet(np.ones(600))
    weights, means = random.dirichlet(np.ones(4)), random.normal(size=(4, 3))
    variances = random.uniform(0.5, 2, (4, 3))
    logs = np.log(weights) + norm.logpdf(x[:, None], means, np.sqrt(variances)).sum(axis=2)
    r = softmax(logs / softness, axis=1).T * importance
    sums = mixtures.soft_sums(x, importance, weights[:, None], means, variances, softness)
    expected = [r.sum(axis=1, keepdims=True), r @ x, r @ x**2]
    np.testing.assert_allclose(np.hstack(sums), np.hstack(expected), atol=1e-5)


@pytest.mark.parametrize("shape", [(2, 2), (4, 9), (31, 5)])
def test_padded_gradients_are_numpys(shape):
    grey = np.random.default_rng(0).random(shape, np.float32)
    expected = [np.pad(part, 3) for part in np.gradient(grey)]
    np.testing.assert_array_equal(padded_gradients(grey, 3), expected)
