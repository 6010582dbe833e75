from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import rel_entr

from coursekit import distances, kernels
from coursekit.distances import pairs

TERMS = {
    kernels.intersection: np.minimum,
    distances.chi_square: lambda q, v: (q - v) ** 2 / np.where(q + v > 0, q + v, 1),
    distances.jeffrey: lambda q, v: rel_entr(q, (q + v) / 2) + rel_entr(v, (q + v) / 2),
}


@pytest.fixture(autouse=True, scope="module")
def always_tuned():
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(pairs, "_MOST_TERMS", -1)
        yield


def plain(measure, queries, references):
    return np.array([TERMS[measure](q, references / 1).sum(axis=1) for q in queries.astype(float)])


def counts(seed, shape, mean, n_totals=1):
    random = np.random.default_rng(seed)
    return random.poisson(mean, shape) / random.integers(7, 7 + n_totals, (shape[0], 1))


@pytest.mark.parametrize("measure", TERMS)
@settings(max_examples=20)
@given(
    seed=st.integers(0, 999),
    n_queries=st.sampled_from([1, 8, 40]),
    n_references=st.sampled_from([1, 48, 140]),
    mean=st.sampled_from([0, 0.02, 0.5, 3]),
    n_totals=st.sampled_from([1, 1000]),
)
def test_counts_give_the_formula(measure, seed, n_queries, n_references, mean, n_totals):
    rows = counts(seed, (n_queries + n_references, 120), mean, n_totals)
    pair = np.split(rows, [n_queries])
    np.testing.assert_allclose(measure(*pair), plain(measure, *pair), rtol=1e-10)


@pytest.mark.parametrize("measure", TERMS)
@pytest.mark.parametrize(
    ("n_queries", "n_bins", "mean"), [(1505, 30, 0.2), (1600, 9, 3), (60, 5000, 0.5), (2, 45000, 3)]
)
def test_inputs_that_take_many_batches(measure, n_queries, n_bins, mean):
    queries, references = counts(0, (n_queries, n_bins), mean, 9), counts(1, (50, n_bins), mean)
    expected = plain(measure, queries[::-7], references)
    np.testing.assert_allclose(measure(queries, references)[::-7], expected, rtol=1e-10)


@pytest.mark.parametrize("measure", TERMS)
@pytest.mark.parametrize("mean", [0.3, 3])
def test_float32_is_good_to_five_digits_even_between_near_twins(measure, mean):
    rows = counts(0, (1, 2000), mean)
    changes = np.logspace(-5, 0, 60)[:, None] * np.random.default_rng(1).random((60, 2000))
    rows = (rows * (1 + 2 * changes)).astype(np.float32)
    result = measure(rows, rows)
    assert result.dtype == np.float64
    np.testing.assert_allclose(result, plain(measure, rows, rows.astype(float)), rtol=5e-5)


def test_values_too_close_for_the_sort_are_still_told_apart():
    queries = np.zeros((40, 900))
    queries[:, -1] = 1 + np.arange(40) % 3 * 2.0**-50
    result = kernels.intersection(queries, np.full((50, 900), 2))
    np.testing.assert_array_equal(result[:, 0], queries[:, -1])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_sparse_rows_are_exactly_zero_from_themselves(dtype):
    rows = counts(0, (60, 9000), 0.3).astype(dtype)
    rows.flags.writeable = False
    assert not distances.chi_square(rows, rows).diagonal().any()
    assert not distances.jeffrey(rows, rows).diagonal().any()
    assert not kernels.induced_distance(rows, rows, kernels.intersection).diagonal().any()


@pytest.mark.parametrize("measure", TERMS)
@pytest.mark.parametrize(("n_queries", "n_references"), [(0, 60), (60, 0)])
def test_no_rows_give_an_empty_table(measure, n_queries, n_references):
    result = measure(np.zeros((n_queries, 5)), np.zeros((n_references, 5)))
    assert result.shape == (n_queries, n_references)


ALIKE = distances.similarity_from(np.abs(np.subtract.outer(range(30), range(30))))


@pytest.mark.parametrize(
    "measure",
    [
        *TERMS,
        distances.euclidean,
        distances.kl,
        partial(distances.kl, smoothing=0.1),
        partial(distances.quadratic_form, similarity=ALIKE),
    ],
)
@settings(max_examples=20)
@given(seed=st.integers(0, 999), mean=st.sampled_from([0, 0.3, 9]), gap=st.integers(1, 12))
def test_large_tables_get_what_small_ones_do(measure, seed, mean, gap):
    queries = counts(seed, (9, 30), mean)
    references = np.vstack([queries, queries * (1 + 10.0**-gap), counts(seed + 1, (40, 30), mean)])
    tuned = measure(queries, references)
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(pairs, "_MOST_TERMS", np.inf)
        np.testing.assert_allclose(tuned, measure(queries, references), rtol=1e-7)
