"""pLSA, against EM written out in full and against topics that were planted."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from scipy.special import xlogy
from sklearn.base import clone

from coursekit.models import PLSA

tables = arrays(int, st.tuples(st.integers(1, 6), st.integers(1, 8)), elements=st.integers(0, 30))
COUNTS = np.random.default_rng(0).poisson(2, (12, 9))


@given(tables.filter(np.any), st.integers(1, 5), st.integers(0, 99))
def test_the_likelihood_never_falls(counts, n_topics, seed):
    model = PLSA(n_topics, n_rounds=15, n_starts=1, random_state=seed).fit(counts)
    assert (np.diff(model.log_likelihoods_) > -1e-9).all()
    fitted = model.mixtures_ @ model.topics_
    assert model.log_likelihoods_[-1] == pytest.approx(xlogy(counts, fitted).sum(), abs=1e-9)
    assert np.allclose(model.topics_.sum(axis=1), 1)
    assert np.allclose(model.mixtures_.sum(axis=1), 1)


def test_a_round_is_an_e_step_and_an_m_step():
    before, after = (PLSA(3, rounds, n_starts=1).fit(COUNTS) for rounds in (2, 3))
    joint = before.mixtures_[:, :, None] * before.topics_
    shared = COUNTS[:, None] * joint / joint.sum(axis=1, keepdims=True)
    assert np.allclose(after.topics_, shared.sum(axis=0) / shared.sum(axis=(0, 2))[:, None])
    assert np.allclose(after.mixtures_, shared.sum(axis=2) / COUNTS.sum(axis=1)[:, None])


@pytest.mark.parametrize("seed", range(5))
def test_planted_topics_and_mixtures_are_recovered(seed):
    random = np.random.default_rng(seed)
    topics, mixtures = random.dirichlet([0.1] * 40, 4), random.dirichlet([0.3] * 4, 200)
    counts = random.multinomial(300, mixtures @ topics)
    model = PLSA(4, n_rounds=100).fit(counts[:150])

    errors = cdist(topics, model.topics_, "cityblock")
    planted, found = linear_sum_assignment(errors)
    assert errors[planted, found].max() < 0.15  # Unrelated topics are nearly 2 apart.
    assert np.abs(model.transform(counts[150:])[:, found] - mixtures[150:]).mean() < 0.04


def test_the_likeliest_start_is_kept():
    random = np.random.default_rng(0)
    singles = [PLSA(3, 5, 1, random).fit(COUNTS).log_likelihoods_[-1] for _ in range(4)]
    assert PLSA(3, 5, 4).fit(COUNTS).log_likelihoods_[-1] == max(singles) > min(singles)


def test_sparse_and_dense_counts_agree():
    model = PLSA(2, 10)
    assert np.allclose(
        clone(model).fit(sparse.csc_matrix(COUNTS)).topics_, model.fit(COUNTS).topics_
    )


def test_empty_documents_and_unseen_words_say_nothing():
    model = PLSA(2).fit([[5, 0, 0], [0, 5, 0], [0, 0, 0]])
    assert np.allclose(model.transform([[0, 0, 0], [0, 0, 9]]), 0.5)
    assert np.allclose(model.transform([[3, 1, 9]]), model.transform([[3, 1, 0]]))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: PLSA().fit([[1, -2]]), "include -2"),
        (lambda: PLSA().fit([[0, 0]]), "Every count is 0"),
        (lambda: PLSA(0).fit(COUNTS), "n_topics should be"),
        (lambda: PLSA(2, 1).fit(COUNTS).transform([[1, 2]]), "of 2 words, but the topics are of 9"),
    ],
)
def test_bad_input_is_explained(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()
