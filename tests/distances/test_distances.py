import subprocess
import sys
import tracemalloc
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, jensenshannon
from scipy.stats import entropy, wasserstein_distance
from sklearn.metrics.pairwise import additive_chi2_kernel

from coursekit import distances

BINS = np.arange(20)
STEPS = np.abs(BINS[:, None] - BINS)
ALIKE = distances.similarity_from(STEPS)
quadratic = partial(distances.quadratic_form, similarity=ALIKE)
earth_movers = partial(distances.earth_movers, ground=STEPS)
BIN_BY_BIN = {
    distances.euclidean: lambda q, v: np.sqrt(np.sum((q - v) ** 2)),
    distances.l1: lambda q, v: np.abs(q - v).sum(),
    distances.chi_square: lambda q, v: sum((a - b) ** 2 / (a + b) for a, b in zip(q, v) if a + b),
    distances.kl: entropy,
    distances.jeffrey: lambda q, v: 2 * jensenshannon(q, v) ** 2,
}
FORMULAS = BIN_BY_BIN | {
    quadratic: lambda q, v: (q - v) @ ALIKE @ (q - v),
    earth_movers: lambda q, v: wasserstein_distance(BINS, BINS, q, v),
}


def histograms(seed, n_rows, n_bins=20, empty=0.5):
    random = np.random.default_rng(seed)
    rows = random.random((n_rows, n_bins)) * (random.random((n_rows, n_bins)) >= empty)
    rows[np.arange(n_rows), random.integers(n_bins, size=n_rows)] += 0.1
    return rows / rows.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("distance", FORMULAS)
@given(seed=st.integers(0, 999), empty=st.sampled_from([0, 0.5, 0.95]))
def test_equals_its_formula(distance, seed, empty):
    queries, references = np.split(histograms(seed, 7, empty=empty), [3])
    expected = cdist(queries, references, FORMULAS[distance])
    np.testing.assert_allclose(distance(queries, references), expected, atol=1e-12)


def test_chi_square_across_many_tiles_is_scikit_learns_negated():
    queries, references = 50 * histograms(0, 3, 700), histograms(1, 1100, 700)
    expected = -additive_chi2_kernel(queries, references)
    np.testing.assert_allclose(distances.chi_square(queries, references), expected)


@pytest.mark.parametrize("distance", FORMULAS)
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_row_is_exactly_zero_from_itself_and_is_left_alone(distance, dtype):
    rows = histograms(0, 9).astype(dtype)
    rows.flags.writeable = False
    np.testing.assert_allclose(
        distance(rows, rows).diagonal(), 0, atol=1e-14 if distance is earth_movers else 0
    )


@pytest.mark.parametrize("distance", BIN_BY_BIN)
def test_bytes_are_taken_at_face_value_and_do_not_wrap(distance):
    rows = np.repeat([[0], [255], [200]], 20, axis=1).astype(np.uint8)
    np.testing.assert_array_equal(distance(rows, rows), distance(rows / 1, rows / 1))
    assert distances.l1(rows, rows)[0, 1] == 255 * 20


def test_near_twins_in_float32():
    rows = np.repeat(np.float32([[1], [1.001]]), 1000, axis=1)
    np.testing.assert_allclose(distances.euclidean(rows, rows), [[0, 0.0316], [0.0316, 0]], 1e-3)


def test_euclidean_far_from_the_origin():
    rows = 1e9 + histograms(0, 5)
    np.testing.assert_allclose(distances.euclidean(rows, rows), cdist(rows, rows))


def test_empty_bins():
    rows = [[1, 0, 0], [-0.0, 1, 0], [0, 0, 0]]
    expected = np.array([[0, 2, 1], [2, 0, 1], [1, 1, 0]])
    np.testing.assert_array_equal(distances.chi_square(rows, rows), expected)
    np.testing.assert_allclose(distances.jeffrey(rows, rows), expected * np.log(2))
    assert distances.kl(rows, rows)[0, 1] == np.inf


def test_smoothing_makes_kl_finite():
    smoothed = distances.kl([[1, 0]], [[0, 1]], smoothing=0.2)
    np.testing.assert_allclose(smoothed, entropy([0.9, 0.1], [0.1, 0.9]))


def test_hues_either_side_of_red_are_close():
    np.testing.assert_allclose(distances.circular([[0.99], [0.3]], [[0.01]]), [[0.02], [0.29]])


@given(st.integers(0, 999), st.integers(1, 14), st.sampled_from([0.5, 1, 2]))
def test_pruning_keeps_the_nearest_by_earth_movers_distance(seed, nearest, power):
    queries, references = np.split(histograms(seed, 14), [2])
    full = distances.earth_movers(queries, references, STEPS**power)
    pruned = distances.earth_movers(queries, references, STEPS**power, nearest)
    np.testing.assert_array_equal(pruned.argsort()[:, :nearest], full.argsort()[:, :nearest])
    np.testing.assert_allclose(pruned[pruned < np.inf], full[pruned < np.inf])


def test_pruning_skips_most_pairs():
    assert np.isinf(earth_movers(histograms(0, 3), histograms(1, 100), nearest=1)).mean() > 0.5


@pytest.mark.parametrize("distance", BIN_BY_BIN)
def test_memory_stays_near_the_inputs_and_the_result(distance):
    queries, references = histograms(0, 300, 400, 0.9), histograms(1, 300, 400, 0.9)
    tracemalloc.start()
    result = distance(queries, references)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * (queries.nbytes + references.nbytes + result.nbytes)


def test_pot_is_imported_late():
    code = "import sys, coursekit.models; sys.exit('ot' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("distance", "queries", "message"),
    [
        (distances.euclidean, [1, 0], r"\[sample\]"),
        (distances.l1, [[1, 0, 0]], "3 values.*has 2"),
        (distances.euclidean, [[1, np.nan]], "NaN"),
        (distances.chi_square, [[1, -1]], "down to -1"),
        (distances.jeffrey, [[1, -1]], "down to -1"),
        (partial(distances.kl, smoothing=2), [[1, 0]], "from 0 to 1"),
        (distances.earth_movers, [[1, 0]], "partial"),
        (quadratic, [[1, 0]], r"\(2, 2\).*\(20, 20\)"),
        (partial(distances.earth_movers, ground=1 - np.eye(2)), [[2, 0]], "by its sum"),
        (partial(distances.earth_movers, ground=1 - np.eye(2), nearest=0), [[1, 0]], "1 or more"),
        (partial(distances.quadratic_form, similarity=1 - np.eye(2)), [[1, 0]], "similarity_from"),
    ],
)
def test_mistakes_are_explained(distance, queries, message):
    with pytest.raises(ValueError, match=message):
        distance(queries, [[0, 1]])
