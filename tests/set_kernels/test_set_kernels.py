"""Similarities between sets, against brute force, integration and the plain formulas."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from coursekit import set_kernels
from coursekit.set_kernels import pyramid

SIMILARITIES = [set_kernels.match_kernel, set_kernels.bhattacharyya, set_kernels.pyramid_match]
each_similarity = pytest.mark.parametrize("similarity", SIMILARITIES)
small_sets = st.lists(st.tuples(st.integers(0, 15), st.integers(0, 15)), min_size=1, max_size=5)


def random_sets(count, d=2, seed=0):
    random = np.random.default_rng(seed)
    return [random.random((random.integers(1, 12), d)) for _ in range(count)]


@given(small_sets, small_sets)
def test_the_optimal_matching_is_the_best_of_all_pairings(first, second):
    fewer, more = sorted([first, second], key=len)
    costs = [np.abs(np.subtract(fewer, some)).sum() for some in permutations(more, len(fewer))]
    pairs, cost = set_kernels.optimal_matching(first, second)
    assert (
        cost == min(costs) == sum(np.abs(np.subtract(first[i], second[j])).sum() for i, j in pairs)
    )


@given(small_sets, small_sets)
def test_the_pyramid_match_is_the_formula_on_whole_histograms(first, second):
    expected = matched = 0
    for level in range(5):
        edges = [np.arange(0, 17, 2**level)] * 2
        q, v = (np.histogramdd(np.array(each), edges)[0] for each in (first, second))
        expected += (np.minimum(q, v).sum() - matched) / 2**level
        matched = np.minimum(q, v).sum()
    assert set_kernels.pyramid_match([first], [second], 16, 4, normalise=False) == expected


@given(small_sets, small_sets)
def test_the_pyramid_never_undercuts_the_optimal_matching(first, second):
    _, optimal = set_kernels.optimal_matching(first, second)
    assert set_kernels.pyramid_match_cost([first], [second], 16, 4) >= optimal


def test_the_pyramid_ranks_sets_much_as_the_optimal_matching_does():
    random = np.random.default_rng(0)
    query = random.random((20, 2))
    others = [(query + random.normal(0, s, (20, 2))).clip(0, 1) for s in np.geomspace(0.01, 1, 40)]
    optimal = [set_kernels.optimal_matching(query, other)[1] for other in others]
    assert stats.spearmanr(optimal, set_kernels.pyramid_match_cost([query], others)[0])[0] > 0.9
    assert stats.spearmanr(optimal, set_kernels.pyramid_match([query], others)[0])[0] < -0.9


@pytest.mark.parametrize("m", [10, 1000])
def test_a_grid_holds_one_entry_for_each_feature_however_many_cells_it_has(m):
    features = np.random.default_rng(0).random((m, 128))
    histogram = pyramid._histogram(features, 1024)
    assert len(histogram) == histogram.total() == m


def test_the_affinity_is_the_integral_of_the_root_of_the_two_densities():
    random = np.random.default_rng(0)
    sets = [random.normal(size=(30, 2)) @ random.normal(size=(2, 2)) + shift for shift in (0, 1)]
    grid = np.mgrid[-12:12:0.05, -12:12:0.05].T
    p, q = (
        stats.multivariate_normal(each.mean(axis=0), np.cov(each.T) + 0.1 * np.eye(2)).pdf(grid)
        for each in sets
    )
    affinity = set_kernels.bhattacharyya(sets[:1], sets[1:], extra_variance=0.1)
    assert affinity.item() == pytest.approx(np.sqrt(p * q).sum() * 0.05**2)


def test_the_match_kernel_is_the_mean_best_match_both_ways():
    first, second = random_sets(2)
    alike = np.array([[np.exp(-np.sum((a - b) ** 2) / 0.3) for b in second] for a in first])
    expected = (alike.max(axis=0).mean() + alike.max(axis=1).mean()) / 2
    assert set_kernels.match_kernel([first], [second], 0.3).item() == pytest.approx(expected)


@each_similarity
def test_only_the_match_kernel_has_negative_eigenvalues(similarity):
    sets = random_sets(60)
    matrix = similarity(sets, [each[::-1] for each in sets])
    assert np.allclose(matrix, matrix.T) and np.allclose(matrix.diagonal(), 1)
    assert (np.linalg.eigvalsh(matrix)[0] < -1e-9) == (similarity is set_kernels.match_kernel)


@each_similarity
def test_a_score_does_not_depend_on_the_other_sets_and_an_empty_set_scores_0(similarity):
    sets = [*random_sets(3), np.empty((0, 2))]
    matrix = similarity(sets, sets)
    assert similarity(sets[:1], sets[1:2]).item() == pytest.approx(matrix[0, 1])
    assert not matrix[-1].any() and not matrix[:, -1].any()


@each_similarity
@pytest.mark.parametrize(
    ("queries", "setting", "message"),
    [
        (np.zeros((4, 2)), 1, r"write \[features\]"),
        ([np.zeros((4, 3))], 1, "2 values and some have 3"),
        ([], 1, "empty"),
        ([[[0, np.nan]]], 1, "NaN"),
        ([[[0, 0]]], 0, "above 0"),
    ],
)
def test_bad_input_is_explained(similarity, queries, setting, message):
    with pytest.raises(ValueError, match=message):
        similarity(queries, random_sets(1), setting)


def test_the_grids_must_cover_the_features():
    assert set_kernels.pyramid_match([[[1.0]]], [[[0.99]]]) == 1
    with pytest.raises(ValueError, match="from -1 to 3"):
        set_kernels.pyramid_match([[[-1], [3]]], [[[0]]])
    with pytest.raises(ValueError, match="whole number"):
        set_kernels.pyramid_match([[[0]]], [[[0]]], levels=-1)
